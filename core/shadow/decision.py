"""The verdict, from each product's bounds and standing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from core.records.board import HEAD_TO_HEAD, Board
from core.records.rules import SECOND_RULES
from core.shadow import duels
from core.shadow.cells import Cell
from core.shadow.exact import CLOSE, TOLERANCE, rounded
from core.shadow.measurements import weighted_sum

MARGIN = 3
_ALL_CAUTION = 16.1


class Weights(NamedTuple):
    exact: Sequence[Fraction]
    rough: Sequence[float]

    @classmethod
    def of(cls, exact: Sequence[Fraction]) -> "Weights":
        return cls(exact, [rounded(each) for each in exact])


class Standing:
    """Its bounds are summed as fractions once they are published, or lie so close to a line that floats cannot tell."""

    def __init__(
        self,
        product: str,
        eligibility: str,
        fresh: bool,
        cells: tuple[Cell, ...],
        weights: Weights,
        critical: Sequence[int],
    ) -> None:
        self.product, self.eligibility, self.fresh = product, eligibility, fresh
        self.cells, self.weights, self._critical = cells, weights.exact, critical
        low = high = 0.0
        for weight, cell in zip(weights.rough, cells, strict=True):
            low += weight * cell.rough[0]
            high += weight * cell.rough[1]
        self.rough = low, high

    @cached_property
    def low(self) -> Fraction:
        return weighted_sum(zip(self.weights, [cell.low for cell in self.cells], strict=True))

    @cached_property
    def high(self) -> Fraction:
        return weighted_sum(zip(self.weights, [cell.high for cell in self.cells], strict=True))

    @property
    def corroborated(self) -> bool:
        return all(self.cells[place].corroborated for place in self._critical)

    @property
    def above_the_floor(self) -> bool:
        return all(self.cells[place].above_the_floor for place in self._critical)

    @property
    def measured(self) -> bool:
        return any(cell.rows for cell in self.cells)

    @property
    def is_a_baseline(self) -> bool:
        return any(each.row.by_definition for cell in self.cells for each in cell.rows)

    def score(self, day: date) -> Fraction:
        """Below any score, if it lacks a metric."""
        if not all(cell.rows for cell in self.cells):
            return Fraction(-1)
        return weighted_sum(zip(self.weights, [cell.score(day) for cell in self.cells], strict=True))

    def is_within_the_margin_of(self, other: "Standing") -> bool:
        room = self.rough[1] + MARGIN - other.rough[0]
        return room > 0 if abs(room) > CLOSE else self.high + MARGIN > other.low + TOLERANCE


@dataclass(frozen=True, slots=True)
class Ruling:
    status: str
    best: str | None
    shortlist: frozenset[str]


class Judge:
    def __init__(self, board: Board, rules: int, today: date) -> None:
        self._rules, self._today = rules, today
        self._metrics, self.paired = board.metrics, board.method == HEAD_TO_HEAD

    def decide(self, standings: Sequence[Standing]) -> Ruling:
        field = [each for each in standings if each.eligibility != "excluded"]
        if not field:
            return Ruling("no_eligible_product", None, frozenset())
        able = sorted((each for each in field if each.eligibility == "eligible"), key=lambda each: -each.rough[0])
        unbeaten = [each for each in field if not able or each.is_within_the_margin_of(able[0])]
        if self.paired:
            fewer = [each for each in unbeaten if not any(self._clears(one, each) for one in able)]
            unbeaten = fewer if any(each.eligibility == "eligible" for each in fewer) else unbeaten
        names, first = frozenset(each.product for each in unbeaten), unbeaten[0]
        sound = first.eligibility == "eligible" and first.fresh and first.corroborated and first.above_the_floor
        if sound and len(names) == 1 and sum(self._clears(first, each) for each in field) == len(field) - 1:
            return Ruling("best", first.product, names)
        status = "unresolved" if any(each.corroborated for each in unbeaten) else "insufficient_evidence"
        return Ruling(status, None, names)

    def leaders(self, standings: Sequence[Standing], decision: Ruling) -> list[Standing]:
        """The equals among whom the leader is: the eligible of the shortlist or, with none, the unconfirmed."""
        listed = [each for each in standings if each.product in decision.shortlist]
        group = [each for each in listed if each.eligibility == "eligible"] or listed
        if self._rules > SECOND_RULES and any(each.is_a_baseline for each in group):
            top = max(each.score(self._today) for each in group) - TOLERANCE
            group = [each for each in group if not each.is_a_baseline or each.score(self._today) >= top]
        if self.paired and len(listed) > 1:
            worst = [min(self.clear(one, other) for other in listed if other is not one) for one in group]
            return [one for one, own in zip(group, worst, strict=True) if own >= max(worst) - 2 * TOLERANCE]
        highest = max((each.rough[0] for each in group), default=0.0)
        group = [each for each in group if each.rough[0] > highest - CLOSE]
        if len(group) < 2:
            return group
        level = max((each.low for each in group), key=float, default=0) - TOLERANCE
        return [each for each in group if each.low >= level]

    def nearest(self, one: Standing, rivals: Sequence[Standing]) -> Sequence[Standing]:
        """Those over which its lead may be the least: on bounds, no caution makes up for more than this."""
        highest = max(each.rough[1] for each in rivals)
        return rivals if self.paired else [each for each in rivals if each.rough[1] > highest - _ALL_CAUTION]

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
        if one.rough[0] - other.rough[1] > 1e-9:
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
