"""The rule for a Best, applied to many possible sets of rows at once. Prices are taken to be in order."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.engine import verdict
from core.engine.head_to_head import ARM_OF_TWO, FEWEST_ORIGINS
from core.engine.planning.beliefs import FUTURES, Array, Rows
from core.engine.results import MetricResult, ProductResult
from core.engine.scores import MOST_CAUTION
from core.engine.student import Z_95, t_quantile
from core.records.board import HEAD_TO_HEAD
from core.records.fields import EPSILON


class Cell:
    """One product and metric: as it stands or, with `rows`, as it may come to."""

    def __init__(self, result: MetricResult, rows: Rows | None = None) -> None:
        self._result, self._rows = result, rows
        self.count = len(rows.origins if rows else result.counted)
        self.corroborated = result.corroborated or self.count > 1
        self.low: Any = result.low
        self.high: Any = result.high
        self.caution: Any = result.caution
        if rows and any(rows.has_interval):
            lows, highs = _cut(rows.values - rows.below), _cut(rows.values + rows.above)
            self.low, self.high = lows.min(0), highs.max(0)
            if self.count > 1:
                self.caution = np.clip(2 * (lows.max(0) - highs.min(0)), 0, MOST_CAUTION) / (self.count - 1)
        elif rows and self.count > len(result.counted):
            mean = rows.values.mean(0)
            arm = t_quantile(self.count - 1, 0.9) * rows.values.std(0, ddof=1) / self.count**0.5
            self.low = _cut(np.minimum(rows.values.min(0), mean - arm))
            self.high = _cut(np.maximum(rows.values.max(0), mean + arm))

    @property
    def rows(self) -> Rows:
        self._rows = self._rows or Rows.of(self._result)
        return self._rows


def share_settled(field: Sequence[ProductResult], cells: Mapping[str, Sequence[Cell]], method: int) -> float:
    """Of the futures, in which one of the competitors is Best."""
    metrics = [result.metric for result in field[0].metrics]
    weights = [metric.weight for metric in metrics]
    lows = {name: _summed(weights, [cell.low for cell in own]) for name, own in cells.items()}
    highs = {name: _summed(weights, [cell.high for cell in own]) for name, own in cells.items()}
    rivals, settled = sorted(cells, key=lambda name: -np.mean(highs[name])), 0
    for name in (product.product for product in field if product.eligibility == "eligible"):
        wins = np.ones(FUTURES, dtype=bool)
        for cell in (cell for metric, cell in zip(metrics, cells[name], strict=True) if metric.critical):
            wins &= cell.corroborated & (cell.low > EPSILON)
        wins &= (highs if method == HEAD_TO_HEAD else lows)[name] - lows[rivals[rivals[0] == name]] > 0
        for rival in rivals:
            if not wins.any():
                break
            if rival != name and np.min(lows[name] - highs[rival]) < verdict.MARGIN + 2 * MOST_CAUTION:
                wins &= _clear(weights, cells[name], cells[rival], method) >= verdict.MARGIN - EPSILON
        settled += int(wins.sum())
    return settled / FUTURES


def _clear(weights: Sequence[float], ours: Sequence[Cell], theirs: Sequence[Cell], method: int) -> Any:
    pairs = list(zip(ours, theirs, strict=True))
    by_bounds = [
        one.low - other.high - (one.caution + other.caution) * (one.corroborated or other.corroborated)
        for one, other in pairs
    ]
    if method != HEAD_TO_HEAD:
        return _summed(weights, by_bounds)
    paired = [_pooled_low(one.rows, other.rows, low) for (one, other), low in zip(pairs, by_bounds, strict=True)]
    return np.maximum(_summed(weights, by_bounds), _summed(weights, paired))


def _pooled_low(one: Rows, other: Rows, otherwise: Any) -> Any:
    here = [place for place, origin in enumerate(one.origins) if origin in other.origins]
    there, freedom = [other.origins.index(one.origins[place]) for place in here], len(here) - 1
    if len(here) < FEWEST_ORIGINS - 1:
        return otherwise
    gaps = _cut(one.values[here]) - _cut(other.values[there])
    variances, t = one.errors[here] ** 2 + other.errors[there] ** 2, t_quantile(freedom, 0.975)
    if len(here) < FEWEST_ORIGINS:
        arms = Z_95 * np.sqrt(variances)
        return np.maximum(-100, (gaps - arms).min(0)) - max(0, ARM_OF_TWO - arms.min())
    stated = [one.has_interval[place] for place in here] + [other.has_interval[place] for place in there]
    if all(stated) and variances.min() > EPSILON:
        total, _, scatter = _moments(gaps, 1 / variances)
        between = np.maximum(0, (scatter - freedom) / (total - (variances**-2).sum() / total))
        total, centre, scatter = _moments(gaps, 1 / (variances + between))
        return np.maximum(-100, centre - np.maximum(t * np.sqrt(scatter / freedom), Z_95) / np.sqrt(total))
    arm = np.maximum(t * gaps.std(0, ddof=1) / len(here) ** 0.5, Z_95 * variances.sum() ** 0.5 / len(here))
    return np.where(np.ptp(gaps, axis=0) > EPSILON, np.maximum(-100, gaps.mean(0) - arm), otherwise)


def _moments(gaps: Array, weights: Array) -> tuple[Array, Array, Array]:
    total = weights.sum(0)
    centre = (weights * gaps).sum(0) / total
    return total, centre, (weights * (gaps - centre) ** 2).sum(0)


def _summed(weights: Sequence[float], parts: Sequence[Any]) -> Any:
    return sum(weight * part for weight, part in zip(weights, parts, strict=True))


def _cut(points: Array) -> NDArray[np.float64]:
    return np.minimum(np.maximum(points, 0), 100)
