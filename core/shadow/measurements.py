"""Which rows count for one product and metric, and the score and bounds that they make."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from core.records.board import Board, Metric
from core.records.evidence import LEFT, RIGHT, Evidence
from core.records.fields import as_typed
from core.records.rules import FIRST_RULES, SECOND_RULES
from core.records.source import Source
from core.shadow.exact import FULL, NOTHING, TOLERANCE, alike, rounded, written
from core.shadow.lines import Lines

_KIND = attrgetter("kind")
BOTTOM, TOP, PRECEDENCE = attrgetter("bottom"), attrgetter("top"), attrgetter("precedence")


class Method(NamedTuple):
    """What all the rows of one board share."""

    rules: int
    half_life: int
    bootstrap: Callable[[Evidence], tuple[float, float] | None]
    lines_of: Callable[[Evidence], Lines]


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
    stated = row.conditions
    if (
        (row.unit != metric.unit and row.unit not in metric.convert)
        or (metric.protocols is not None and row.protocol not in metric.protocols)
        or not all(name in stated and alike(stated[name], wanted) for name, wanted in board.conditions.items())
    ):
        return "not_comparable"
    if row.value is None or row.sample_units == 0:
        return "no_value"
    if row.tested_at is None:
        return "undated"
    if row.claim_type != "MEASURED" or row.conflict == "vendor" or source.protocol_grade == "unsupported":
        return "no_weight"
    return None


class ScoredInterval(NamedTuple):
    """A row's interval in the metric's unit, and the scores of its two ends in rising order."""

    kind: str
    ends: tuple[Fraction, Fraction]
    points: tuple[Fraction, Fraction]
    bottom: float  # the points again, which sort far quicker as floats
    top: float
    rough: tuple[float, float]  # and the ends


class CountableRow:
    """A row that counts on any day on which it is neither expired nor outweighed."""

    def __init__(self, row: Evidence, source: Source, metric: Metric, method: Method) -> None:
        assert row.tested_at
        assert row.value is not None
        self.row, self._source, self._method = row, source, method
        self._half_life = half_life = method.half_life
        self.first_rules = method.rules == FIRST_RULES
        self.tested = row.tested_at.toordinal()
        self.last_day = self.tested + 2 * half_life
        # Half the weight is one half-life more of age, so weights compare as whole days.
        self.as_if_tested = self.tested - (half_life if source.protocol_grade == "documented" else 0)
        self._ruler = _ruler(metric.unacceptable, metric.sufficient)
        self._factor = None if row.unit == metric.unit else written(metric.convert[row.unit])
        self._stated = written(row.value)
        self.value = self._stated * self._factor if self._factor else self._stated
        self.points, self.rough = self._points(self.value), rounded(self.value)
        self.rough_points = rounded(self.points)
        self.may_have_a_twin = True
        self._reach: ScoredInterval | None = None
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

    @property
    def reach(self) -> ScoredInterval:
        """Its interval or, without one, its bare value."""
        if self._reach is None:
            kind, low, high = self._interval() or ("", self._stated, self._stated)
            if self._factor:
                low, high = low * self._factor, high * self._factor
            one, other = self._points(low), self._points(high)
            if self._ruler[1] < 0:
                one, other = other, one
            ends = rounded(low), rounded(high)
            self._reach = ScoredInterval(kind, (low, high), (one, other), rounded(one), rounded(other), ends)
        return self._reach

    @property
    def span(self) -> ScoredInterval | None:
        reach = self._reach or self.reach
        return reach if reach.kind else None

    def _interval(self) -> tuple[str, Fraction, Fraction] | None:
        """In the row's unit, and holding its value."""
        row, stated = self.row, self.row.uncertainty
        documented = self._source.tolerances.get(row.metric)
        if not self.first_rules:
            stated = None if stated and stated.low == stated.high else stated
            documented = None if documented and documented.plus_minus == 0 else documented
        if row.by_definition and not self.first_rules:
            return "tolerance", self._stated, self._stated
        if row.observations and (drawn := self._method.bootstrap(row)):
            return "ci95", min(Fraction(drawn[0]), self._stated), max(Fraction(drawn[1]), self._stated)
        if stated and stated.kind in ("ci95", "tolerance") and stated.low is not None and stated.high is not None:
            assert row.value is not None
            return stated.kind, written(min(stated.low, row.value)), written(max(stated.high, row.value))
        if documented and documented.unit == row.unit:
            reach = written(documented.plus_minus)
            return "tolerance", self._stated - reach, self._stated + reach
        return None

    @cached_property
    def tally(self) -> Counter[tuple[object, ...]]:
        """How often each value and denominator is among its observations."""
        lines = self._method.lines_of(self.row)
        if LEFT in lines.labels:
            return Counter(zip(lines.labels[LEFT], lines.labels[RIGHT], lines.values, strict=True))
        return Counter(zip(lines.values, lines.denominators or [1.0] * len(lines.values), strict=True))

    @property
    def panel(self) -> dict[str, float]:
        """Its respondents, and their effective number from how unequally they weigh. Empty unless it is a panel."""
        if not (self.row.is_a_panel and self.row.observations):
            return {}
        lines, columns = self._method.lines_of(self.row), self.row.observations.clusters
        people = lines.labels[as_typed(columns[0]).casefold()] if columns else map(str, range(len(lines.values)))
        weights: dict[str, Fraction] = {}
        for person, weight in zip(people, lines.denominators or [1.0] * len(lines.values), strict=True):
            weights[person] = weights.get(person, NOTHING) + Fraction(weight)
        mean = sum(weights.values(), NOTHING) / len(weights)
        unevenness = sum((weight / mean - 1) ** 2 for weight in weights.values()) / len(weights)
        return {"respondents": len(weights), "effective_sample_size": float(len(weights) / (1 + unevenness))}

    def is_twin_of(self, other: "CountableRow") -> bool:
        may_be_copy = not any(row.separate_test or row.by_definition for row in (self.row, other.row))
        if (here := self.row.observations) and (there := other.row.observations):
            if here.name == there.name and here.where == there.where:
                return True
            if may_be_copy and self._has_the_lines_of(other):
                return True
        if not may_be_copy or abs(self.rough - other.rough) > 1e-6 * abs(self.rough):
            return False
        ends = zip(self.span.ends, other.span.ends, strict=True) if self.span and other.span else ()
        return all(_indistinct(*pair) for pair in ((self.value, other.value), *ends))

    def _has_the_lines_of(self, other: "CountableRow") -> bool:
        ours, theirs = self.tally, other.tally
        if self._method.rules <= SECOND_RULES or len(ours) < 3 or ours.keys() != theirs.keys():
            return ours == theirs
        return len({Fraction(count, theirs[line]) for line, count in ours.items()}) == 1

    def scored(self, *values: Fraction) -> list[Fraction]:
        return [self._points(value) for value in values]

    def _points(self, value: Fraction) -> Fraction:
        # On numerators and denominators, which spares reducing three fractions on the way to one.
        zero, length, parts = self._ruler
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


def rule_out_twins(measurements: Sequence[CountableRow]) -> None:
    """Once, for rows that are then counted on many days: without observations, a twin needs a value near its own."""
    by_value = sorted(measurements, key=attrgetter("rough"))
    for each in by_value:
        each.may_have_a_twin = each.row.observations is not None
    for one, other in pairwise(by_value):
        if other.rough - one.rough <= 2e-6 * abs(one.rough):
            one.may_have_a_twin = other.may_have_a_twin = True


def counted(measurements: Iterable[CountableRow], day: int) -> list[CountableRow]:
    """Each origin's weightiest living row on the day with this ordinal, less twins. Give them in rising precedence."""
    best = list({each.row.origin_group: each for each in measurements if day <= each.last_day}.values())
    if len(best) < 2 or best[0].first_rules:
        return best
    best.sort(key=PRECEDENCE)
    return [
        each
        for place, each in enumerate(best, 1)
        if not (each.may_have_a_twin and any(map(each.is_twin_of, best[place:])))
    ]


def _indistinct(one: Fraction, other: Fraction) -> bool:
    return abs(one - other) <= TOLERANCE * max(abs(one), abs(other))


def bounds(rows: Sequence[CountableRow]) -> tuple[Fraction, Fraction, str, tuple[float, float]]:
    """With their kind, and again as floats."""
    reaches = [each.reach for each in rows]
    if not any(map(_KIND, reaches)):
        if len(rows) < 2:
            return NOTHING, FULL, "unknown" if rows else "missing", (0.0, 100.0)
        if not rows[0].first_rules:
            low, high, kind = _of_bare_values(rows)
            return low, high, kind, (rounded(low), rounded(high))
    lowest, highest = min(reaches, key=BOTTOM), max(reaches, key=TOP)
    kind = lowest.kind if len(rows) == 1 else "sensitivity_range"
    return lowest.points[0], highest.points[1], kind, (lowest.bottom, highest.top)


def _of_bare_values(rows: Sequence[CountableRow]) -> tuple[Fraction, Fraction, str]:
    values, k = sorted(each.value for each in rows), len(rows)
    if _indistinct(values[0], values[-1]):
        return NOTHING, FULL, "unknown"
    total, width = sum(values, NOTHING), values[-1] - values[0]
    variance_of_mean = (k * sum(value * value for value in values) - total * total) / (k * k * (k - 1))
    # In units of the values' own range, so that the one inexact step neither overflows nor vanishes.
    arm = width * Fraction(math.sqrt(_t_squared(k - 1) * (variance_of_mean / width**2)))
    points = rows[0].scored(values[0], values[-1], total / k - arm, total / k + arm)
    return min(points), max(points), "sensitivity_range"


@cache
def _t_squared(freedom: int) -> float:
    """Of t(0.90): the 80% point of F with 1 and this many degrees of freedom."""
    from scipy.special import fdtri

    return float(fdtri(1, freedom, 0.8))


def weighted_mean(terms: Iterable[tuple[Fraction, Fraction]]) -> Fraction:
    """Of (weight, number) pairs."""
    top, bottom, weights, parts = 0, 1, 0, 1
    for weight, number in terms:
        (a, b), (c, d) = weight.as_integer_ratio(), number.as_integer_ratio()
        top, bottom = top * b * d + a * c * bottom, bottom * b * d
        weights, parts = weights * b + a * parts, parts * b
    return Fraction(top * parts, bottom * weights)


def weighted_sum(terms: Iterable[tuple[Fraction, Fraction | float]]) -> Fraction:
    top, bottom = 0, 1
    for weight, number in terms:
        (a, b), (c, d) = weight.as_integer_ratio(), number.as_integer_ratio()
        top, bottom = top * b * d + a * c * bottom, bottom * b * d
    return Fraction(top, bottom)
