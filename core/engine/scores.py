"""From counted rows to a metric's score and bounds, and from those to a product's."""

from collections.abc import Sequence
from datetime import date
from math import fsum

from core.engine.admission import Admitted, admit, counts_through
from core.engine.inputs import Inputs
from core.engine.results import CountedRow, Interval, MetricResult, Pricing, ProductResult
from core.engine.words import BoundsKind
from core.records.board import Metric
from core.records.evidence import Evidence
from core.records.fields import EPSILON


def utility(metric: Metric, value: float) -> float:
    """0 at the unacceptable anchor, 100 at the sufficient one, and no further either way."""
    share = (value - metric.unacceptable) / (metric.sufficient - metric.unacceptable)
    return 0.0 if share <= 0 else 100.0 if share >= 1 else 100 * share


def score_metric(inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date) -> MetricResult:
    admitted, left_out = admit(inputs, metric, version, rows, today)
    counted = tuple(_count(inputs, metric, entry, today) for entry in admitted)
    low, high, bounds = _bounds(counted)
    score = None
    if counted:
        mean = fsum(row.weight * row.score for row in counted) / fsum(row.weight for row in counted)
        score = min(max(mean, low), high)  # rounding must not put a score outside its bounds
    return MetricResult(
        metric=metric,
        score=score,
        low=low,
        high=high,
        bounds=bounds,
        counted=counted,
        left_out=tuple(left_out),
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


def _count(inputs: Inputs, metric: Metric, entry: Admitted, today: date) -> CountedRow:
    value = entry.value * entry.factor
    score = low = high = utility(metric, value)
    interval = _interval(inputs, entry)
    if interval:
        low, high = sorted((utility(metric, interval.low), utility(metric, interval.high)))
    return CountedRow(
        row=entry.row,
        source=entry.source,
        value=value,
        interval=interval,
        score=score,
        low=low,
        high=high,
        weight=entry.weight,
        age_days=(today - entry.tested_at).days,
        counts_through=counts_through(entry.tested_at, inputs.board),
    )


def _interval(inputs: Inputs, entry: Admitted) -> Interval | None:
    row, value, stated = entry.row, entry.value, entry.row.uncertainty

    def ends(low: float, high: float) -> tuple[float, float]:
        return min(low, value) * entry.factor, max(high, value) * entry.factor

    if row.observations and (observed := inputs.bootstrap(row, inputs.board.seed)):
        return Interval(*ends(*observed), "ci95", "observations")
    if stated and stated.kind in ("ci95", "tolerance") and stated.low is not None and stated.high is not None:
        return Interval(*ends(stated.low, stated.high), stated.kind, "stated")
    tolerance = entry.source.tolerances.get(row.metric)
    if tolerance and tolerance.unit == row.unit:
        low, high = value - tolerance.plus_minus, value + tolerance.plus_minus
        return Interval(*ends(low, high), "tolerance", "source_tolerance")
    return None


def _bounds(counted: Sequence[CountedRow]) -> tuple[float, float, BoundsKind]:
    if not counted:
        return 0.0, 100.0, "missing"
    if len(counted) > 1:
        return min(row.low for row in counted), max(row.high for row in counted), "sensitivity_range"
    (only,) = counted
    return (only.low, only.high, only.interval.kind) if only.interval else (0.0, 100.0, "unknown")


def _intervals_span(counted: Sequence[CountedRow], low: float, high: float) -> bool:
    bounded = [row for row in counted if row.interval]
    return any(row.low <= low + EPSILON for row in bounded) and any(row.high >= high - EPSILON for row in bounded)
