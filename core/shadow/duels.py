"""One product against another, and one origin against the rest, from sums over pairs rather than about a mean."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from core.records.board import Metric
from core.shadow.cells import Cell
from core.shadow.exact import FULL, NOTHING, written
from core.shadow.measurements import weighted_sum


class Duel(NamedTuple):
    """On one metric."""

    gaps: list[float]
    centre: float | None  # None unless it is pooled
    low: Fraction | float  # these three are exact unless a root enters them
    high: Fraction | float
    caution: Fraction | float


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
    theirs = {each.row.origin_group: each for each in other.rows}
    met = [(a, b) for a in one.rows if (b := theirs.get(a.row.origin_group))]
    gaps = [a.rough_points - b.rough_points for a, b in met]
    if len(met) > 1:
        per_unit, spans = _points_per_unit(metric.unacceptable, metric.sufficient), [(a.reach, b.reach) for a, b in met]
        noises = [
            ((a.rough[1] - a.rough[0]) * per_unit / 3.92) ** 2 + ((b.rough[1] - b.rough[0]) * per_unit / 3.92) ** 2
            for a, b in spans
        ]
        if len(met) == 2:
            arms = [math.sqrt(1.96**2 * noise) for noise in noises]
            low, high = min(gaps[0] - arms[0], gaps[1] - arms[1]), max(gaps[0] + arms[0], gaps[1] + arms[1])
            return Duel(gaps, None, max(low, -100.0), min(high, 100.0), max(21 - arms[0], 21 - arms[1], 0.0))
        all_known = all(a.kind and b.kind for a, b in spans) and min(noises) > 1e-9
        if all_known or max(gaps) - min(gaps) > 1e-9:
            centre, arm = _pool(gaps, noises, all_known)
            return Duel(gaps, centre, max(centre - arm, -100.0), min(centre + arm, 100.0), 0.0)
    return Duel(gaps, None, one.low - other.high, one.high - other.low, caution(one, other))


@lru_cache(maxsize=256)
def _points_per_unit(unacceptable: float, sufficient: float) -> float:
    return float(FULL / (written(sufficient) - written(unacceptable)))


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
        scores = [each.rough_points for each in rows]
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
