"""The rule for a Best, applied to many possible sets of rows at once. Prices are taken to be in order."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import mul, or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.engine import verdict
from core.engine.head_to_head import ARM_OF_TWO, FEWEST_ORIGINS
from core.engine.planning.beliefs import FUTURES, Array, FutureRows
from core.engine.results import MetricResult, ProductResult
from core.engine.scores import MOST_CAUTION
from core.records.board import HEAD_TO_HEAD
from core.records.fields import EPSILON
from core.stats.student import Z_95, t_quantile

_least, _most, _total = np.minimum.reduce, np.maximum.reduce, np.add.reduce  # over origins


class _Marks(NamedTuple):
    """A cell's rows as they enter a lead head to head."""

    origins: list[str | int]
    scores: Array
    variances: Array
    has_interval: list[bool]

    def of(self, origins: list[str | int]) -> "_Marks":
        if origins == self.origins:
            return self
        places = [self.origins.index(origin) for origin in origins]
        return _Marks(origins, self.scores[places], self.variances[places], [self.has_interval[n] for n in places])


class FutureCell:
    """One product and metric: as it stands or, with `rows`, as it may come to."""

    def __init__(self, result: MetricResult, rows: FutureRows | None = None) -> None:
        self._result, self._rows = result, rows
        self.count = len(rows.origins if rows else result.counted)
        self.corroborated = result.corroborated or self.count > 1
        self.low: Any = result.low
        self.high: Any = result.high
        self._caution: Any = result.caution
        self._marks: _Marks | None = None
        if rows and any(rows.has_interval):
            self.low, self.high = _cut(_least(rows.values - rows.below)), _cut(_most(rows.values + rows.above))
            if self.count > 1:
                self._caution = None  # until a lead comes near enough to need it
        elif rows and self.count > len(result.counted):
            mean = rows.values.mean(0)
            arm = t_quantile(self.count - 1, 0.9) * rows.values.std(0, ddof=1) / self.count**0.5
            self.low = _cut(np.minimum(rows.values.min(0), mean - arm))
            self.high = _cut(np.maximum(rows.values.max(0), mean + arm))

    @property
    def caution(self) -> Any:
        if self._caution is None and (rows := self._rows):
            apart = _cut(_most(rows.values - rows.below)) - _cut(_least(rows.values + rows.above))
            self._caution = np.minimum(np.maximum(2 * apart, 0), MOST_CAUTION) / (self.count - 1)
        return self._caution

    @property
    def marks(self) -> _Marks:
        if self._marks is None:
            rows = self._rows or FutureRows.of(self._result)
            self._marks = _Marks(rows.origins, _cut(rows.values), rows.errors**2, rows.has_interval)
        return self._marks


def share_settled(field: Sequence[ProductResult], cells: Mapping[str, Sequence[FutureCell]], method: int) -> float:
    """Of the futures, in which one of the competitors is Best."""
    metrics = [result.metric for result in field[0].metrics]
    weights = [metric.weight for metric in metrics]
    listed = [cells[product.product] for product in field]
    lows, highs = np.empty((2, len(field), FUTURES))
    for place, own in enumerate(listed):
        lows[place] = _summed(weights, [cell.low for cell in own])
        highs[place] = _summed(weights, [cell.high for cell in own])
    # No lead is greater than the bounds allow, which rules out most products in every future.
    ours, theirs = (highs, lows) if method == HEAD_TO_HEAD else (lows, highs)
    needed = verdict.MARGIN - EPSILON
    is_first = theirs == (first := _most(theirs))
    second = _most(np.where(is_first, -np.inf, theirs))
    hopes = ours - np.where(is_first, second, first) >= needed - EPSILON
    rivals, settled = np.argsort(-highs.sum(1)).tolist(), 0
    for place in np.flatnonzero(hopes.any(1)).tolist():
        wins = hopes[place] & (field[place].eligibility == "eligible")
        for cell in (cell for metric, cell in zip(metrics, listed[place], strict=True) if metric.critical):
            wins &= cell.corroborated & (cell.low > EPSILON)
        gaps = lows[place] - highs
        least, most = gaps.min(1).tolist(), gaps.max(1).tolist()
        for rival in (each for each in rivals if each != place and least[each] < verdict.MARGIN + 2 * MOST_CAUTION):
            if not wins.any():
                break
            rules = [_by_bounds] * (most[rival] >= needed - EPSILON) + [_head_to_head] * (method == HEAD_TO_HEAD)
            leads = (_summed(weights, list(map(rule, listed[place], listed[rival]))) for rule in rules)
            wins &= reduce(or_, (lead >= needed for lead in leads), False)
        settled += int(wins.sum())
    return settled / FUTURES


def _by_bounds(one: FutureCell, other: FutureCell) -> Any:
    gap = one.low - other.high
    return gap - (one.caution + other.caution) if one.corroborated or other.corroborated else gap


def _head_to_head(ours: FutureCell, theirs: FutureCell) -> Any:
    one, other = ours.marks, theirs.marks
    common = [origin for origin in one.origins if origin in other.origins]
    count, freedom = len(common), len(common) - 1
    if count < FEWEST_ORIGINS - 1:
        return _by_bounds(ours, theirs)
    one, other, t = one.of(common), other.of(common), t_quantile(freedom, 0.975)
    gaps, variances = one.scores - other.scores, one.variances + other.variances
    if count < FEWEST_ORIGINS:
        arms = Z_95 * np.sqrt(variances)
        return np.maximum(-100, _least(gaps - arms)) - max(0, ARM_OF_TWO - min(arms.flat))
    if all(one.has_interval) and all(other.has_interval) and min(variances.flat) > EPSILON:
        weights = 1 / variances[:, 0]
        total = sum(weights.tolist())
        scatter = weights @ (gaps - weights @ gaps / total) ** 2
        weights = 1 / (variances + np.maximum(0, (scatter - freedom) / (total - weights @ weights / total)))
        totals = _total(weights)
        centre = _total(weights * gaps) / totals
        spread = np.maximum(t * t / freedom * _total(weights * (gaps - centre) ** 2), Z_95**2)
        return np.maximum(-100, centre - np.sqrt(spread / totals))
    arm = np.maximum(t * gaps.std(0, ddof=1) / count**0.5, Z_95 * variances.sum() ** 0.5 / count)
    return np.where(np.ptp(gaps, axis=0) > EPSILON, np.maximum(-100, gaps.mean(0) - arm), _by_bounds(ours, theirs))


def _summed(weights: Sequence[float], parts: Sequence[Any]) -> Any:
    return sum(map(mul, weights, parts))


def _cut(points: Array) -> NDArray[np.float64]:
    return np.minimum(np.maximum(points, 0), 100)
