"""From counted rows to a metric's score and bounds, and from those to a product's."""

from collections.abc import Sequence
from datetime import date, timedelta
from math import fsum
from typing import Literal

from core.engine.admission import Admitted, admit
from core.engine.inputs import Inputs
from core.engine.results import CountedRow, Interval, LeftOutRow, MetricResult, Pricing, ProductResult
from core.engine.words import BoundsKind, IntervalBasis
from core.records.board import Metric
from core.records.evidence import Evidence
from core.records.fields import EPSILON
from core.records.source import Source


def utility(metric: Metric, value: float) -> float:
    """0 at the unacceptable anchor, 100 at the sufficient one, and no further either way."""
    share = (value - metric.unacceptable) / (metric.sufficient - metric.unacceptable)
    return 0.0 if share <= 0 else 100.0 if share >= 1 else 100 * share


def score_metric(inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date) -> MetricResult:
    admitted, left_out = admit(inputs, metric, version, rows, today)
    life = timedelta(days=2 * inputs.board.half_life)
    return combine(metric, tuple([_count(inputs, metric, entry, life) for entry in admitted]), tuple(left_out))


def combine(metric: Metric, counted: tuple[CountedRow, ...], left_out: tuple[LeftOutRow, ...]) -> MetricResult:
    low, high, bounds = _bounds(counted)
    score = None
    if counted:
        mean = fsum([row.weight * row.score for row in counted]) / fsum([row.weight for row in counted])
        score = min(max(mean, low), high)  # rounding must not put a score outside its bounds
    return MetricResult(
        metric=metric,
        score=score,
        low=low,
        high=high,
        bounds=bounds,
        counted=counted,
        left_out=left_out,
        corroborated=len(counted) > 1 or any(row.source.is_safeguarded_own_test for row in counted),
        bare_envelope=bounds == "sensitivity_range" and not _intervals_span(counted, low, high),
    )


def score_product(product: str, version: str, metrics: tuple[MetricResult, ...], pricing: Pricing) -> ProductResult:
    parts = [result.metric.weight * result.score for result in metrics if result.score is not None]
    return ProductResult(
        product=product,
        version=version,
        q=fsum(parts) if len(parts) == len(metrics) else None,
        low=fsum(result.metric.weight * result.low for result in metrics),
        high=fsum(result.metric.weight * result.high for result in metrics),
        metrics=metrics,
        pricing=pricing,
    )


def _count(inputs: Inputs, metric: Metric, entry: Admitted, life: timedelta) -> CountedRow:
    row, source, value, factor, tested_at, age, weight = entry
    interval = _interval(inputs, row, source, value, factor)
    value *= factor
    score = low = high = utility(metric, value)
    if interval:
        low, high = utility(metric, interval.low), utility(metric, interval.high)
        if low > high:
            low, high = high, low
    return CountedRow(row, source, value, interval, score, low, high, weight, age, tested_at + life)


def _interval(inputs: Inputs, row: Evidence, source: Source, value: float, factor: float) -> Interval | None:
    kind: Literal["ci95", "tolerance"]
    basis: IntervalBasis
    stated = row.uncertainty
    if row.observations and (observed := inputs.bootstrap(row, inputs.board.seed)):
        (low, high), kind, basis = observed, "ci95", "observations"
    elif stated and stated.kind in ("ci95", "tolerance") and stated.low is not None and stated.high is not None:
        low, high, kind, basis = stated.low, stated.high, stated.kind, "stated"
    elif (tolerance := source.tolerances.get(row.metric)) and tolerance.unit == row.unit:
        low, high = value - tolerance.plus_minus, value + tolerance.plus_minus
        kind, basis = "tolerance", "source_tolerance"
    else:
        return None
    return Interval((low if low < value else value) * factor, (high if high > value else value) * factor, kind, basis)


def _bounds(counted: Sequence[CountedRow]) -> tuple[float, float, BoundsKind]:
    if not counted:
        return 0.0, 100.0, "missing"
    if len(counted) > 1:
        return min([row.low for row in counted]), max([row.high for row in counted]), "sensitivity_range"
    (only,) = counted
    return (only.low, only.high, only.interval.kind) if only.interval else (0.0, 100.0, "unknown")


def _intervals_span(counted: Sequence[CountedRow], low: float, high: float) -> bool:
    bounded = [row for row in counted if row.interval]
    if len(bounded) == len(counted):
        return True
    return any(row.low <= low + EPSILON for row in bounded) and any(row.high >= high - EPSILON for row in bounded)
