"""What testing costs the team, as `test_costs` in a board's file. It orders the test plan and is never published."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

from core.engine.planning.wording import RATES
from core.engine.words import Unit
from core.records.board import Board
from ledger.boards.editing.board_form import FormField, read_box
from ledger.boards.editing.board_text import pin_first_comment, put
from ledger.boards.editing.boards import board_file
from ledger.boards.editing.cells import typed_number
from ledger.boards.editing.facts import as_number
from ledger.errors import Refusal
from ledger.workspace.editing import editing_toml
from ledger.workspace.lock import files_locked

_FIELD = "test_costs"
_DEAREST = 10**12


def costs_of_testing(board: Board) -> dict[Unit, Decimal]:
    """In the board's currency. What is no amount is passed over, and shows as a blank."""
    table = (board.model_extra or {}).get(_FIELD)
    given = {unit: table.get(unit) for unit in RATES} if isinstance(table, dict) else {}
    rates = {unit: Decimal(str(rate)) for unit, rate in given.items() if type(rate) in (int, float, Decimal)}
    return {unit: rate for unit, rate in rates.items() if rate.is_finite() and 0 <= rate <= _DEAREST}


def save_costs_of_testing(root: Path, board_id: str, typed: Mapping[Unit, str]) -> str:
    """A blank removes its rate."""
    try:
        rates = {unit: read_box(FormField(RATES[unit], typed_number), text) for unit, text in typed.items()}
    except ValueError as error:
        raise Refusal(str(error)) from None
    if any(rate is not None and not 0 <= rate <= _DEAREST for rate in rates.values()):
        raise Refusal(f"A cost must be from 0 to {_DEAREST:,}.")
    with files_locked(root), editing_toml(root, board_file(board_id)) as document:
        pin_first_comment(document)
        for unit, rate in rates.items():
            put(document, f"{_FIELD}.{unit}", None if rate is None else as_number(rate))
    return "Saved what testing costs."
