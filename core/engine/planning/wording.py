"""A test plan in words, and its steps in the order of their cost."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from core.engine.results import Plan, PlanStep
from core.engine.verdict import MARGIN
from core.engine.words import Obstacle, Unit, listed
from core.records.board import Board

LIKELY = 0.5

RATES: dict[Unit, str] = {
    "sample": "A sample",
    "rater": "A rater",
    "item": "An item",
    "test": "A test of one product",
    "origin": "A new origin",
}
_OBSTACLES: dict[Obstacle, str] = {
    "origins": "More samples cannot help: the origins differ among themselves by more than sampling explains.",
    "no_samples": "More samples cannot help: no row has a 95% interval for them to narrow.",
    "one_origin": "More samples cannot help: a winner needs a second origin.",
}


def chance_in_words(chance: float) -> str:
    """To the nearest 5%, which is all that the simulation knows."""
    if chance in (0, 1) or not 0.05 <= chance <= 0.95:
        return "over 95%" if chance > LIKELY else "under 5%"
    return f"{5 * round(20 * chance)}%"


def step_text(step: PlanStep, products: Sequence[str], shortlist: Sequence[str], board: Board) -> str:
    is_the_shortlist = len(products) > 2 and set(products) == set(shortlist)
    names = "the shortlist" if is_the_shortlist else listed(products, at_most=len(products))
    metrics = f" on {listed(step.metrics)}" if len(step.metrics) < len(board.metrics) else ""
    if step.kind == "gaps":
        count = step.amounts[0][1]
        return f"Have each origin test what it has missed of {names}{metrics}: {count} more test{'s' * (count > 1)}"
    if step.kind == "samples":
        more = listed([f"{count:,} more {unit}{'s' * (count > 1)}" for unit, count in step.amounts])
        return f"Test {names}{metrics} on {step.size:g} times the sample at each origin" + (more and f": {more} in all")
    more = f"{step.size:g} more independent origin{'s' * (step.size > 1)} test {names}{metrics}"
    if step.method == board.method:
        return f"Have {more}"
    return "Change the board's method to head to head" + (f", and have {more}" if step.size else "")


def plan_text(products: Sequence[str], tie: float, obstacle: Obstacle | None) -> str | None:
    if obstacle != "equal":
        return obstacle and _OBSTACLES[obstacle]
    who = listed(products) if len(products) == 2 else f"The best two of {listed(products)}"
    return (
        f"More testing is unlikely to help. {who} are probably within {MARGIN} points ({chance_in_words(tie)} likely): "
        "choose on price, or add a metric that tells them apart."
    )


def cost_of(step: PlanStep, rates: Mapping[Unit, Decimal]) -> Decimal | None:
    if not step.amounts or any(count and unit not in rates for unit, count in step.amounts):
        return None
    return sum((count * rates[unit] for unit, count in step.amounts if count), Decimal(0))


def cheapest_first(plan: Plan, rates: Mapping[Unit, Decimal]) -> list[tuple[PlanStep, Decimal | None]]:
    """Steps without a cost come last."""
    costed = [(step, cost_of(step, rates)) for step in plan.steps]
    return sorted(costed, key=lambda each: (each[1] is None, each[1] or 0))


def next_test(plan: Plan, rates: Mapping[Unit, Decimal]) -> PlanStep | None:
    """The cheapest that is likely to do or, failing that, the most hopeful. None if testing is of no use."""
    steps = [step for step, _ in cheapest_first(plan, rates)] if plan.obstacle != "equal" else []
    hopeful = max(steps, key=lambda step: step.chance, default=None)
    return next((step for step in steps if step.chance >= LIKELY), hopeful)


def advice(plan: Plan, rates: Mapping[Unit, Decimal]) -> str:
    """The one thing to do next."""
    if plan.obstacle == "equal" and plan.text:
        return plan.text
    if (step := next_test(plan, rates)) is None:
        return "No test within reach is likely to settle it. Publish the shortlist, or add a metric that divides it."
    if not step.size and step.kind == "origins":
        return f"{step.text}, which already shows a clear lead."
    return f"{step.text}. The chance that this settles it is {chance_in_words(step.chance)}."
