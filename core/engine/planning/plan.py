"""Whether a board has a test plan. The simulation, and numpy with it, loads only for one that has."""

from collections.abc import Callable, Generator

from core.engine.results import BoardResult, Plan
from core.engine.settle import unbeaten_by
from core.records.evidence import Evidence
from core.records.rules import FIRST_RULES
from core.stats.sample import Sample


def find_plan(
    result: BoardResult, ratings_of: Callable[[Evidence], Sample | None]
) -> Generator[None, None, Plan | None]:
    """None unless an eligible leader has rivals that it does not beat, and all of them have been measured."""
    leader = next((product for product in result.products if product.product == result.verdict.leader), None)
    if result.rules == FIRST_RULES or leader is None or leader.eligibility != "eligible":
        return None
    rivals = [each for each in unbeaten_by(leader, result.products, result.board.method) if each is not leader]
    close = [leader, *sorted(rivals, key=lambda product: -round(product.high, 9))]
    needed = [each for product in close for each in product.metrics if each.metric.weight or each.metric.critical]
    if not rivals or not all(each.counted for each in needed):
        return None
    from core.engine.planning.steps import Planner

    return (yield from Planner(result, close, ratings_of).plan())
