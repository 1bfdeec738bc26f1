"""Every code that a result holds, with the words people read for it."""

from collections.abc import Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Literal

Status = Literal["best", "unresolved", "insufficient_evidence", "no_eligible_product"]
Eligibility = Literal["eligible", "unconfirmed", "excluded"]
BoundsKind = Literal["missing", "ci95", "tolerance", "unknown", "sensitivity_range"]
IntervalBasis = Literal["observations", "stated", "source_tolerance"]
Outcome = Literal["qualifies", "unknown", "fails"]
Condition = Literal["margin", "evidence", "price", "floor"]
NextStepKind = Literal["origin", "price", "eligibility", "margin", "floor", "inseparable", "candidates"]
StepKind = Literal["samples", "gaps", "origins"]
Unit = Literal["sample", "rater", "item", "test", "origin"]
Obstacle = Literal["equal", "origins", "no_samples", "one_origin"]
Remedy = Literal["add_measurement", "add_price", "verify_prices", "correct_price", "edit_board"]
Reason = Literal[
    "superseded",
    "rights",
    "other_version",
    "not_comparable",
    "no_value",
    "undated",
    "no_weight",
    "expired",
    "same_origin",
]

UNBOUNDED = ("missing", "unknown")

STATUS: dict[Status, str] = {
    "best": "Best",
    "unresolved": "No winner yet",
    "insufficient_evidence": "Too little evidence",
    "no_eligible_product": "Nothing fits",
}
NO_CANDIDATES = "Needs candidates"  # in place of a status, which would blame the budget
ELIGIBILITY: dict[Eligibility, str] = {"eligible": "Eligible", "unconfirmed": "Unconfirmed", "excluded": "Excluded"}
BOUNDS: dict[BoundsKind, str] = {
    "missing": "No evidence",
    "ci95": "95% confidence interval",
    "tolerance": "Tolerance",
    "unknown": "Uncertainty unknown",
    "sensitivity_range": "Sensitivity range",
}
OUTCOME: dict[Outcome, str] = {"qualifies": "Qualifies", "unknown": "Unknown", "fails": "Fails"}
CONDITION: dict[Condition, str] = {
    "margin": "Clear margin",
    "evidence": "Independent evidence",
    "price": "Fresh price",
    "floor": "Good enough",
}
STEP: dict[NextStepKind, str] = {
    "origin": "Find evidence",
    "price": "Verify a price",
    "eligibility": "Confirm eligibility",
    "margin": "Widen the margin",
    "floor": "Show it is good enough",
    "inseparable": "Cannot be separated",
    "candidates": "Add candidates",
}
REMEDY: dict[Remedy, str] = {
    "add_measurement": "Add a measurement",
    "add_price": "Add a price",
    "verify_prices": "Verify prices",
    "correct_price": "Correct the price",
    "edit_board": "Edit the board",
}
REASON: dict[Reason, str] = {
    "superseded": "Superseded",
    "rights": "No right to use",
    "other_version": "Another version",
    "not_comparable": "Not comparable",
    "no_value": "No value",
    "undated": "Undated",
    "no_weight": "Carries no weight",
    "expired": "Expired",
    "same_origin": "Same origin",
}
# The settings of a board that can move its result. The rest only describe it.
SETTINGS = {
    "region": "region",
    "category": "category",
    "currency": "currency",
    "budget": "budget",
    "horizon_months": "horizon",
    "seed": "seed",
    "method": "method",
    "workload": "workload",
    "requirements": "requirements",
    "conditions": "conditions",
    "exchange_rates": "exchange rates",
}

UNPUBLISHABLE = "UNPUBLISHABLE: this view may count sources that cannot be published."
SAMPLE = "SAMPLE: invented products and measurements, not buying advice."
SAMPLE_IN_BRIEF = "SAMPLE: not buying advice."
UNVALIDATED = "The method's thresholds are editorial choices that nobody has validated yet."


def money(amount: Decimal, currency: str) -> str:
    return f"{amount:,.2f} {currency}"


def amount(value: Decimal) -> str:
    """With the digits that it was given, and never an exponent."""
    return f"{value:,f}"


def is_a_batch(unit: str) -> bool:
    """Such as "1M input tokens", which a number before it would run into."""
    return unit[:1].isdigit()


def use(units: Decimal, unit: str) -> str:
    return f"{amount(units)} {'× ' * is_a_batch(unit)}{unit}"


def share(fraction: float) -> str:
    return f"{round(100 * fraction, 1):g}%"


def moment(instant: datetime) -> str:
    """An instant in UTC, worded to follow "until" or "after"."""
    if instant.time() == time(23, 59, 59):
        return f"the end of {instant.date()} UTC"
    return f"{instant:%Y-%m-%d %H:%M} UTC"


def points(score: float, unlike: float | None = None) -> str:
    """One decimal, or as many more as it takes not to read as the threshold that the score is `unlike`."""
    decimals = 1
    while unlike is not None and decimals < 9 and round(score, decimals) == unlike != round(score, 9):
        decimals += 1
    return f"{round(score, decimals) + 0.0:.{decimals}f}"


def places(rank_range: Sequence[int]) -> str:
    best, worst = rank_range
    return str(best) if best == worst else f"{best} to {worst}"


def agreement(metric: str, ahead: int, origins: int) -> str:
    return f"{ahead} of {origins} on {metric}" if origins else f"none measured both on {metric}"


def figure(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if 1_000 <= abs(value) < 1e15 else f"{value:.4g}"


def quantity(value: float, unit: str) -> str:
    return f"{figure(value)}%" if unit == "%" else f"{figure(value)} {unit}"


def fact(value: object) -> str:
    """A feature or condition, spelled as the files spell it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.12g}"
    return f'"{value}"' if isinstance(value, str) else str(value)


def listed(names: Sequence[str], at_most: int = 4, joined_by: str = "and") -> str:
    if len(names) > at_most:
        names = [*names[: at_most - 1], f"{'one of ' if joined_by == 'or' else ''}{len(names) - at_most + 1} others"]
    return f" {joined_by} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
