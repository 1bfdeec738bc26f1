"""The verdict, from each product's bounds and standing."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.shadow.exact import TOLERANCE

MARGIN = 3


class Standing(NamedTuple):
    product: str
    eligibility: str
    low: Fraction
    high: Fraction
    fresh: bool
    corroborated: bool
    above_the_floor: bool
    measured: bool


@dataclass(frozen=True, slots=True)
class Decision:
    status: str
    best: str | None
    shortlist: frozenset[str]


def decide(standings: Sequence[Standing]) -> Decision:
    field = [each for each in standings if each.eligibility != "excluded"]
    if not field:
        return Decision("no_eligible_product", None, frozenset())
    # Whoever beats a product, the eligible one with the highest lower bound beats it too.
    lows = [each.low for each in field if each.eligibility == "eligible"]
    bar = max(lows, key=float) - MARGIN + TOLERANCE if lows else None
    unbeaten = [each for each in field if bar is None or each.high > bar]
    names = frozenset(each.product for each in unbeaten)
    first = unbeaten[0]
    sound = first.eligibility == "eligible" and first.fresh and first.corroborated and first.above_the_floor
    if len(unbeaten) == 1 and sound:
        return Decision("best", first.product, names)
    return Decision(
        "unresolved" if any(each.corroborated for each in unbeaten) else "insufficient_evidence", None, names
    )


def leaders(standings: Sequence[Standing]) -> list[Standing]:
    """Those who share the highest lower bound among the eligible or, with none, among the unconfirmed."""
    for wanted in ("eligible", "unconfirmed"):
        if group := [each for each in standings if each.eligibility == wanted]:
            level = max((each.low for each in group), key=float) - TOLERANCE
            return [each for each in group if each.low >= level]
    return []
