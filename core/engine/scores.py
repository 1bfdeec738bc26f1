"""From counted rows to a metric's score and bounds, and from those to a product's."""

from collections.abc import Sequence
from datetime import date, timedelta
from math import fsum, hypot, sqrt
from typing import Literal

from core.engine.admission import Admitted, admit
from core.engine.inputs import Inputs
from core.engine.results import CountedRow, Interval, LeftOutRow, MetricResult, Pricing, ProductResult
from core.engine.student import t_quantile
from core.engine.twins import same_number, twins
from core.engine.words import BoundsKind, IntervalBasis
from core.records.board import Metric
from core.records.evidence import Evidence
from core.records.rules import FIRST_RULES
from core.records.source import Source

MOST_CAUTION = 8.0


def utility(metric: Metric, value: float) -> float:
    """0 at the unacceptable anchor, 100 at the sufficient one, and no further either way."""
    share = (value - metric.unacceptable) / (metric.sufficient - metric.unacceptable)
    return 0.0 if share <= 0 else 100.0 if share >= 1 else 100 * share


def score_metric(inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date) -> MetricResult:
    admitted, left_out = admit(inputs, metric, version, rows, today)
    life = timedelta(days=2 * inputs.board.half_life)
    counted = [_count(inputs, metric, entry, life) for entry in admitted]
    if inputs.rules > FIRST_RULES and len(counted) > 1 and (copies := list(twins(counted, inputs.observed))):
        dropped = {each.row.id for each in copies}
        counted = [each for each in counted if each.row.id not in dropped]
        left_out = sorted(left_out + copies, key=lambda each: each.row.id)
    return combine(metric, tuple(counted), tuple(left_out), inputs.rules)


def combine(
    metric: Metric, counted: tuple[CountedRow, ...], left_out: tuple[LeftOutRow, ...], rules: int
) -> MetricResult:
    is_bare = rules > FIRST_RULES and len(counted) > 1 and not any(row.interval for row in counted)
    low, high, bounds = _bare_bounds(metric, [row.value for row in counted]) if is_bare else _bounds(counted)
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
        caution=_caution(counted) if rules > FIRST_RULES and any(row.interval for row in counted) else 0.0,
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
    tolerance = source.tolerances.get(row.metric)
    if row.by_definition and inputs.rules > FIRST_RULES:
        low, high, kind, basis = value, value, "tolerance", "stated"
    elif row.observations and (observed := inputs.bootstrap(row, inputs.board.seed)):
        (low, high), kind, basis = observed, "ci95", "observations"
    elif stated := _stated_ends(row, inputs.rules):
        (low, high, kind), basis = stated, "stated"
    elif tolerance and tolerance.unit == row.unit and (tolerance.plus_minus or inputs.rules == FIRST_RULES):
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


def _bare_bounds(metric: Metric, values: Sequence[float]) -> tuple[float, float, BoundsKind]:
    """A few values often lie close together by luck, so their own range is too narrow to decide on."""
    least, most, count = min(values), max(values), len(values)
    if same_number(least, most):
        return 0.0, 100.0, "unknown"
    mean = fsum(values) / count
    reach = t_quantile(count - 1, 0.9) * hypot(*(value - mean for value in values)) / sqrt(count * (count - 1))
    low, high = sorted((utility(metric, min(least, mean - reach)), utility(metric, max(most, mean + reach))))
    return low, high, "sensitivity_range"


def _stated_ends(row: Evidence, rules: int) -> tuple[float, float, Literal["ci95", "tolerance"]] | None:
    stated = row.uncertainty
    if not (stated and stated.kind in ("ci95", "tolerance") and stated.low is not None and stated.high is not None):
        return None
    return (stated.low, stated.high, stated.kind) if stated.low < stated.high or rules == FIRST_RULES else None


def _caution(counted: Sequence[CountedRow]) -> float:
    """Intervals that do not overlap leave out some of the noise, and the range of a few origins may miss it too."""
    if len(counted) == 1:  # nothing shows how far another origin would differ
        return 0.0 if counted[0].source.is_safeguarded_own_test else MOST_CAUTION
    apart = max([row.low for row in counted]) - min([row.high for row in counted])
    return min(MOST_CAUTION, 2 * apart) / (len(counted) - 1) if apart > 0 else 0.0
