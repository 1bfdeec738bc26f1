"""What testing costs the team, as `test_costs` in a board's file. It orders the test plan and is never published."""

from decimal import Decimal

from core.engine.planning.wording import RATES
from core.engine.words import Unit
from core.records.board import Board

COSTS_FIELD = "test_costs"
DEAREST = 10**12


def costs_of_testing(board: Board) -> dict[Unit, Decimal]:
    """In the board's currency. What is no amount is passed over, and shows as a blank."""
    table = (board.model_extra or {}).get(COSTS_FIELD)
    given = {unit: table.get(unit) for unit in RATES} if isinstance(table, dict) else {}
    rates = {unit: Decimal(str(rate)) for unit, rate in given.items() if type(rate) in (int, float, Decimal)}
    return {unit: rate for unit, rate in rates.items() if rate.is_finite() and 0 <= rate <= DEAREST}
