"""One product against another, and one origin against the rest, from sums over pairs rather than about a mean."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from core.records.board import Metric
from core.shadow.cells import Cell
from core.shadow.exact import FULL, NOTHING, TOLERANCE, written
from core.shadow.measurements import Measurement, weighted_sum


class Duel(NamedTuple):
    """On one metric."""

    gaps: list[Fraction]
    centre: Fraction | None  # None unless it is pooled
    low: Fraction
    high: Fraction
    caution: Fraction


def caution(one: Cell, other: Cell) -> Fraction:
    return one.caution + other.caution if True in (one.corroborated, other.corroborated) else NOTHING


def duel(metric: Metric, one: Cell, other: Cell) -> Duel:
    """Kept with the first cell, since most variations leave most cells as they are."""
    if (kept := one.duels.get(id(other))) is None:
        kept = one.duels[id(other)] = other, _duel(metric, one, other)
    found: Duel = kept[1]
    return found


def summed(weights: Sequence[Fraction], duels: Sequence[Duel], part: str) -> Fraction:
    return weighted_sum(zip(weights, [getattr(each, part) for each in duels], strict=True))


def _duel(metric: Metric, one: Cell, other: Cell) -> Duel:
    met = [(a, b) for a in one.rows for b in other.rows if a.row.origin_group == b.row.origin_group]
    gaps = [a.points - b.points for a, b in met]
    if len(met) > 1:
        per_unit = float(FULL / (written(metric.sufficient) - written(metric.unacceptable)))
        noises = [(_width(a) * per_unit / 3.92) ** 2 + (_width(b) * per_unit / 3.92) ** 2 for a, b in met]
        if len(met) == 2:
            arms = [Fraction(math.sqrt(1.96**2 * noise)) for noise in noises]
            low, high = min(gaps[0] - arms[0], gaps[1] - arms[1]), max(gaps[0] + arms[0], gaps[1] + arms[1])
            return Duel(gaps, None, max(low, -FULL), min(high, FULL), max(21 - arms[0], 21 - arms[1], NOTHING))
        all_known = all(a.span and b.span for a, b in met) and all(noise > TOLERANCE for noise in noises)
        if all_known or max(gaps) - min(gaps) > TOLERANCE:
            centre, arm = map(Fraction, _pool([float(gap) for gap in gaps], noises, all_known))
            return Duel(gaps, centre, max(centre - arm, -FULL), min(centre + arm, FULL), NOTHING)
    return Duel(gaps, None, one.low - other.high, one.high - other.low, caution(one, other))


def _width(each: Measurement) -> float:
    return float(each.span.ends[1] - each.span.ends[0]) if each.span else 0.0


def _pool(gaps: Sequence[float], noises: Sequence[float], all_known: bool) -> tuple[float, float]:
    k = len(gaps)
    if all_known:
        squares, products = over_pairs(gaps, [1 / noise for noise in noises])
        between = max(0.0, (squares - (k - 1) * sum(1 / noise for noise in noises)) / (2 * products))
        shares = [1 / (noise + between) for noise in noises]
        least = 1 / sum(shares)
    else:
        shares, least = [1.0] * k, sum(noises) / k**2
    whole = sum(shares)
    shares = [share / whole for share in shares]
    scattered = t_squared(k - 1) * over_pairs(gaps, shares)[0] / (k - 1)
    return sum(map(math.prod, zip(shares, gaps, strict=True))), math.sqrt(max(scattered, 1.96**2 * least))


def over_pairs(numbers: Sequence[float], weights: Sequence[float]) -> tuple[float, float]:
    squares = products = 0.0
    for (x, v), (y, w) in combinations(zip(numbers, weights, strict=True), 2):
        squares += v * w * (x - y) ** 2
        products += v * w
    return squares, products


@cache
def t_squared(freedom: int) -> float:
    """Of t(0.975): the 95% point of F with 1 and this many degrees of freedom."""
    from scipy.special import fdtri

    return float(fdtri(1, freedom, 0.95))


def record_figures(metric: Metric, cells: Iterable[Cell]) -> Iterator[dict[str, Any]]:
    offsets: dict[str, list[float]] = defaultdict(list)
    for cell in cells:
        rows = [each for each in cell.rows if not each.row.by_definition]
        scores = [float(each.points) for each in rows]
        for each, own in zip(rows, scores, strict=True) if len(scores) > 1 else ():
            offsets[each.row.origin_group].append(sum([own - score for score in scores]) / (len(scores) - 1))
    for origin, found in offsets.items():
        n, mean = len(found), sum(found) / len(found)
        figures = {"origin": origin, "metric": metric.id, "products": n, "offset": mean}
        if n == 1:
            yield figures | dict.fromkeys(("low", "high", "scatter"))
            continue
        variance = over_pairs(found, [1.0] * n)[0] / (n * (n - 1))
        arm = math.sqrt(t_squared(n - 1) * variance / n)
        yield figures | {"low": mean - arm, "high": mean + arm, "scatter": math.sqrt(variance)}
