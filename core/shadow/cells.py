"""One product's counted rows for one metric, and its bounds."""

from fractions import Fraction
from typing import Any

from core.shadow.exact import NOTHING, TOLERANCE
from core.shadow.measurements import Measurement, bounds


class Cell:
    __slots__ = ("above_the_floor", "caution", "corroborated", "duels", "high", "kind", "low", "rows")

    def __init__(self, rows: list[Measurement]) -> None:
        self.rows = rows
        self.low, self.high, self.kind = bounds(rows)
        self.corroborated = len(rows) > 1 or (bool(rows) and rows[0].stands_alone)
        self.above_the_floor = self.low > TOLERANCE
        self.caution = _caution(rows)
        self.duels: dict[int, Any] = {}

    def left_with(self, fewer: list[Measurement]) -> "Cell":
        return self if len(fewer) == len(self.rows) else Cell(fewer)


def _caution(rows: list[Measurement]) -> Fraction:
    if not any(each.span for each in rows) or rows[0].first_rules:
        return NOTHING
    if len(rows) == 1:
        return NOTHING if rows[0].stands_alone else Fraction(8)
    reaches = [each.reach for each in rows]
    first_to_end = min(reaches, key=lambda span: span.order[1])
    last_to_start = max(reaches, key=lambda span: span.order[0])
    if last_to_start.order[0] <= first_to_end.order[1]:
        return NOTHING
    if last_to_start.order[0] - first_to_end.order[1] > 4.1:
        return Fraction(8, len(rows) - 1)
    return min(last_to_start.points[0] - first_to_end.points[1], Fraction(4)) * 2 / (len(rows) - 1)
