"""Which rows count for one product and metric, and the score and bounds that they make."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from core.records.board import Board, Metric
from core.records.evidence import Evidence
from core.records.source import Source
from core.shadow.exact import FULL, NOTHING, alike, written

_ONE = Fraction(1)

Bootstrap = Callable[[Evidence], tuple[float, float] | None]


def objection(
    row: Evidence, source: Source | None, board: Board, metric: Metric, version: str, replaced: Collection[str]
) -> str | None:
    """The first reason against a row that does not depend on the day or on other rows."""
    if row.retracted or row.id in replaced:
        return "superseded"
    if source is None or source.status not in ("cleared", "attribution"):
        return "rights"
    if row.version != version:
        return "other_version"
    if (
        (row.unit != metric.unit and row.unit not in metric.convert)
        or (metric.protocols is not None and row.protocol not in metric.protocols)
        or not all(
            name in row.conditions and alike(row.conditions[name], board.conditions[name]) for name in board.conditions
        )
    ):
        return "not_comparable"
    if row.value is None or row.sample_units == 0:
        return "no_value"
    if row.tested_at is None:
        return "undated"
    if row.claim_type != "MEASURED" or row.conflict == "vendor" or source.protocol_grade == "unsupported":
        return "no_weight"
    return None


class Span(NamedTuple):
    """A row's interval in the metric's unit, and the scores of its two ends in rising order."""

    kind: str
    ends: tuple[Fraction, Fraction]
    points: tuple[Fraction, Fraction]
    order: tuple[float, float]  # the points again, which sort far quicker as floats


class Measurement:
    """A row that counts on any day on which it is neither expired nor outweighed."""

    def __init__(self, row: Evidence, source: Source, metric: Metric, half_life: int, bootstrap: Bootstrap) -> None:
        assert row.tested_at
        assert row.value is not None
        self.row, self._source, self._metric, self._bootstrap = row, source, metric, bootstrap
        self._half_life = half_life
        self.tested = row.tested_at.toordinal()
        self.last_day = self.tested + 2 * half_life
        # Half the weight is one half-life more of age, so weights compare as whole days.
        self.as_if_tested = self.tested - (half_life if source.protocol_grade == "documented" else 0)
        self._stated = written(row.value)
        self.value = self._converted(self._stated)
        self.points = self._points(self.value)
        self.precedence = self.as_if_tested, self.tested, row.id

    def weight(self, day: date) -> Fraction:
        return _halved(day.toordinal() - self.as_if_tested, self._half_life)

    @property
    def stands_alone(self) -> bool:
        """Whether it is an own test so well guarded that it needs no second origin."""
        guards = self._source.safeguards
        kept = (guards.identities_hidden, guards.scripts_rotated, guards.failed_runs_kept, guards.public_endpoint)
        auditable = self._source.protocol_grade == "auditable"
        return self._source.own_test and auditable and all(guard is True or guard == "n/a" for guard in kept)

    @cached_property
    def reach(self) -> Span:
        """Its interval or, without one, its bare value."""
        return self.span or Span("", (self.value, self.value), (self.points, self.points), (float(self.points),) * 2)

    @cached_property
    def span(self) -> Span | None:
        row, stated = self.row, self.row.uncertainty
        documented = self._source.tolerances.get(row.metric)
        if row.observations and (drawn := self._bootstrap(row)):
            kind, low, high = "ci95", Fraction(drawn[0]), Fraction(drawn[1])
        elif stated and stated.kind in ("ci95", "tolerance") and stated.low is not None and stated.high is not None:
            kind, low, high = stated.kind, written(stated.low), written(stated.high)
        elif documented and documented.unit == row.unit:
            reach = written(documented.plus_minus)
            kind, low, high = "tolerance", self._stated - reach, self._stated + reach
        else:
            return None
        low, high = self._converted(min(low, self._stated)), self._converted(max(high, self._stated))
        one, other = self._points(low), self._points(high)
        if self._metric.sufficient < self._metric.unacceptable:
            one, other = other, one
        return Span(kind, (low, high), (one, other), (float(one), float(other)))

    def _converted(self, number: Fraction) -> Fraction:
        return number if self.row.unit == self._metric.unit else number * written(self._metric.convert[self.row.unit])

    def _points(self, value: Fraction) -> Fraction:
        # On numerators and denominators, which spares reducing three fractions on the way to one.
        zero, length, parts = _ruler(self._metric.unacceptable, self._metric.sufficient)
        top, bottom = value.as_integer_ratio()
        gone, whole = top * parts - zero * bottom, length * bottom
        if gone * whole <= 0:
            return NOTHING
        return FULL if abs(gone) >= abs(whole) else Fraction(100 * gone, whole)


@lru_cache(maxsize=256)
def _ruler(unacceptable: float, sufficient: float) -> tuple[int, int, int]:
    """Where the scale starts and how long it is, as numerators over the third number."""
    zero, full = written(unacceptable), written(sufficient)
    parts = zero.denominator * full.denominator
    return int(zero * parts), int((full - zero) * parts), parts


@cache
def _halved(days: int, half_life: int) -> Fraction:
    halvings, rest = divmod(days, half_life)
    return Fraction(0.5 ** (rest / half_life)) * Fraction(1, 2) ** halvings


def counted(measurements: Iterable[Measurement], day: int) -> list[Measurement]:
    """The weightiest living row of each origin, on the day with this ordinal. They come in order of precedence."""
    living = [each for each in measurements if day <= each.last_day]
    return list({each.row.origin_group: each for each in living}.values())


def bounds(rows: Sequence[Measurement]) -> tuple[Fraction, Fraction, str]:
    if not rows:
        return NOTHING, FULL, "missing"
    if len(rows) == 1:
        span = rows[0].span
        return (*span.points, span.kind) if span else (NOTHING, FULL, "unknown")
    reaches = [each.reach for each in rows]
    lows, highs = [span.order[0] for span in reaches], [span.order[1] for span in reaches]
    return reaches[lows.index(min(lows))].points[0], reaches[highs.index(max(highs))].points[1], "sensitivity_range"


def weighted_mean(terms: Iterable[tuple[Fraction, Fraction]]) -> Fraction:
    """Of (weight, number) pairs."""
    listed = list(terms)
    return weighted_sum(listed) / weighted_sum((weight, _ONE) for weight, _ in listed)


def weighted_sum(terms: Iterable[tuple[Fraction, Fraction]]) -> Fraction:
    top, bottom = 0, 1
    for weight, number in terms:
        (a, b), (c, d) = weight.as_integer_ratio(), number.as_integer_ratio()
        top, bottom = top * b * d + a * c * bottom, bottom * b * d
    return Fraction(top, bottom)
