"""One product's counted rows for one metric, and its bounds."""

from datetime import date
from fractions import Fraction
from typing import Any

from core.shadow.exact import CLOSE, NOTHING, TOLERANCE
from core.shadow.measurements import BOTTOM, TOP, CountableRow, bounds, weighted_mean


class Cell:
    __slots__ = ("_caution", "above_the_floor", "corroborated", "duels", "high", "kind", "low", "rough", "rows")

    def __init__(self, rows: list[CountableRow]) -> None:
        self.rows = rows
        self.low, self.high, self.kind, self.rough = bounds(rows)
        self.corroborated = len(rows) > 1 or (bool(rows) and rows[0].stands_alone)
        self.above_the_floor = self.rough[0] > CLOSE or self.low > TOLERANCE
        self._caution: Fraction | None = None
        self.duels: dict[int, Any] = {}

    @property
    def caution(self) -> Fraction:
        """Few verdicts turn on it, so it waits to be asked for."""
        if self._caution is None:
            self._caution = _caution(self.rows)
        return self._caution

    def score(self, day: date) -> Fraction:
        """It must have a row."""
        return weighted_mean((each.weight(day), each.points) for each in self.rows)

    def left_with(self, fewer: list[CountableRow]) -> "Cell":
        return self if len(fewer) == len(self.rows) else Cell(fewer)


def _caution(rows: list[CountableRow]) -> Fraction:
    if not any(each.span for each in rows) or rows[0].first_rules:
        return NOTHING
    if len(rows) == 1:
        return NOTHING if rows[0].stands_alone else Fraction(8)
    reaches = [each.reach for each in rows]
    first_to_end, last_to_start = min(reaches, key=TOP), max(reaches, key=BOTTOM)
    if last_to_start.bottom <= first_to_end.top:
        return NOTHING
    if last_to_start.bottom - first_to_end.top > 4.1:
        return Fraction(8, len(rows) - 1)
    return min(last_to_start.points[0] - first_to_end.points[1], Fraction(4)) * Fraction(2, len(rows) - 1)
