"""From counted rows to a metric's score and bounds, and from those to a product's."""

from collections.abc import Sequence
from datetime import date, timedelta
from math import fsum, hypot, sqrt

from core.engine.admission import Admitted, admit
from core.engine.inputs import Inputs
from core.engine.results import CountedRow, Interval, LeftOutRow, MetricResult, Pricing, ProductResult
from core.engine.twins import same_number, twins
from core.engine.words import BoundsKind
from core.records.board import Metric
from core.records.evidence import Evidence
from core.records.rules import FIRST_RULES
from core.records.source import Source
from core.stats.student import t_quantile

MOST_CAUTION = 8.0

_made = tuple.__new__  # for what is made for every row: a named tuple's own constructor takes twice as long


def utility(metric: Metric, value: float) -> float:
    """0 at the unacceptable anchor, 100 at the sufficient one, and no further either way."""
    return _cut((value - metric.unacceptable) / (metric.sufficient - metric.unacceptable))


def _cut(share: float) -> float:
    return 0.0 if share <= 0.0 else 100.0 if share >= 1.0 else 100.0 * share


def score_metric(inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date) -> MetricResult:
    admitted, left_out = admit(inputs, metric, version, rows, today)
    counted = _count(inputs, metric, admitted)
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


def _count(inputs: Inputs, metric: Metric, admitted: Sequence[Admitted]) -> list[CountedRow]:
    life, unit, counted = timedelta(days=2 * inputs.board.half_life), metric.unit, []
    zero, length = metric.unacceptable, metric.sufficient - metric.unacceptable
    for row, source, age, weight in admitted:
        assert row.value is not None
        assert row.tested_at is not None
        factor = 1.0 if row.unit == unit else metric.convert[row.unit]
        interval, value = _interval(inputs, row, source, row.value, factor), row.value * factor
        score = low = high = _cut((value - zero) / length)
        if interval:
            low, high = _cut((interval[0] - zero) / length), _cut((interval[1] - zero) / length)
            if low > high:
                low, high = high, low
        fields = row, source, value, interval, score, low, high, weight, age, row.tested_at + life
        counted.append(_made(CountedRow, fields))
    return counted


def _interval(inputs: Inputs, row: Evidence, source: Source, value: float, factor: float) -> Interval | None:
    stated, needs_no_width = row.uncertainty, inputs.rules == FIRST_RULES
    if row.by_definition and not needs_no_width:
        low, high, kind, basis = value, value, "tolerance", "stated"
    elif row.observations and (observed := inputs.bootstrap(row, inputs.board.seed)):
        (low, high), kind, basis = observed, "ci95", "observations"
    elif (
        stated
        and stated.kind in ("ci95", "tolerance")
        and stated.low is not None
        and stated.high is not None
        and (stated.low < stated.high or needs_no_width)
    ):
        low, high, kind, basis = stated.low, stated.high, stated.kind, "stated"
    elif (
        (tolerance := source.tolerances.get(row.metric))
        and tolerance.unit == row.unit
        and (tolerance.plus_minus or needs_no_width)
    ):
        low, high = value - tolerance.plus_minus, value + tolerance.plus_minus
        kind, basis = "tolerance", "source_tolerance"
    else:
        return None
    low, high = (low if low < value else value) * factor, (high if high > value else value) * factor
    return _made(Interval, (low, high, kind, basis))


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


def _caution(counted: Sequence[CountedRow]) -> float:
    """Intervals that do not overlap leave out some of the noise, and the range of a few origins may miss it too."""
    if len(counted) == 1:  # nothing shows how far another origin would differ
        return 0.0 if counted[0].source.is_safeguarded_own_test else MOST_CAUTION
    apart = max([row.low for row in counted]) - min([row.high for row in counted])
    return min(MOST_CAUTION, 2 * apart) / (len(counted) - 1) if apart > 0 else 0.0
