"""The verdict, from each product's bounds and standing."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.records.board import HEAD_TO_HEAD, Board
from core.shadow import duels
from core.shadow.cells import Cell
from core.shadow.exact import TOLERANCE
from core.shadow.measurements import weighted_sum

MARGIN = 3
_ALL_CAUTION = 16.1


class Standing(NamedTuple):
    product: str
    eligibility: str
    low: Fraction
    high: Fraction
    fresh: bool
    corroborated: bool
    above_the_floor: bool
    measured: bool
    cells: tuple[Cell, ...]
    weights: Sequence[Fraction]
    rough: tuple[float, float]  # the bounds again, to pass quickly over pairs that are far from the margin


@dataclass(frozen=True, slots=True)
class Decision:
    status: str
    best: str | None
    shortlist: frozenset[str]


class Judge:
    def __init__(self, board: Board) -> None:
        self._metrics, self.paired = board.metrics, board.method == HEAD_TO_HEAD

    def decide(self, standings: Sequence[Standing]) -> Decision:
        field = [each for each in standings if each.eligibility != "excluded"]
        if not field:
            return Decision("no_eligible_product", None, frozenset())
        able = sorted((each for each in field if each.eligibility == "eligible"), key=lambda each: -each.rough[0])
        unbeaten = [each for each in field if not able or each.high + MARGIN > able[0].low + TOLERANCE]
        if self.paired:
            fewer = [each for each in unbeaten if not any(self._clears(one, each) for one in able)]
            unbeaten = fewer if any(each.eligibility == "eligible" for each in fewer) else unbeaten
        names, first = frozenset(each.product for each in unbeaten), unbeaten[0]
        sound = first.eligibility == "eligible" and first.fresh and first.corroborated and first.above_the_floor
        if sound and len(names) == 1 and sum(self._clears(first, each) for each in field) == len(field) - 1:
            return Decision("best", first.product, names)
        status = "unresolved" if any(each.corroborated for each in unbeaten) else "insufficient_evidence"
        return Decision(status, None, names)

    def leaders(self, standings: Sequence[Standing], decision: Decision) -> list[Standing]:
        """The equals among whom the leader is: the eligible of the shortlist or, with none, the unconfirmed."""
        listed = [each for each in standings if each.product in decision.shortlist]
        group = [each for each in listed if each.eligibility == "eligible"] or listed
        if self.paired and len(listed) > 1:
            worst = [min(self.clear(one, other) for other in listed if other is not one) for one in group]
            return [one for one, own in zip(group, worst, strict=True) if own >= max(worst) - 2 * TOLERANCE]
        level = max((each.low for each in group), key=float, default=0) - TOLERANCE
        return [each for each in group if each.low >= level]

    def duels(self, one: Standing, other: Standing) -> list[duels.Duel]:
        return list(map(duels.duel, self._metrics, one.cells, other.cells))

    def edge(self, one: Standing, other: Standing, paired: bool) -> tuple[Fraction, Fraction]:
        """The least lead, and the caution that is held against it."""
        cautions = map(duels.caution, one.cells, other.cells)
        gap, held = one.low - other.high, weighted_sum(zip(one.weights, cautions, strict=True))
        if paired:
            fought = self.duels(one, other)
            low, doubt = duels.summed(one.weights, fought, "low"), duels.summed(one.weights, fought, "caution")
            if low - doubt - TOLERANCE > gap - held:
                return low, doubt
        return gap, held

    def clear(self, one: Standing, other: Standing) -> Fraction:
        gap, held = self.edge(one, other, self.paired)
        return gap - held

    def is_above(self, one: Standing, other: Standing) -> bool:
        """Whether the evidence puts these two in order, by however little."""
        if one is other or one.rough[1] < other.rough[0]:
            return False
        if one.rough[0] - other.rough[1] > float(TOLERANCE):
            return True
        return self.paired and self.clear(one, other) > TOLERANCE

    def _clears(self, one: Standing, other: Standing) -> bool:
        paired = self.paired
        if one is other or (one.rough[1] - other.rough[0] if paired else one.rough[0] - other.rough[1]) < MARGIN - 0.1:
            return False
        if one.rough[0] - other.rough[1] > MARGIN + _ALL_CAUTION:
            return True
        gap, held = self.edge(one, other, paired)
        return gap + TOLERANCE >= MARGIN + held
