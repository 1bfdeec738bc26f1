"""Two products compared within each origin, where an origin's harshness cancels out."""

from math import fsum, sqrt
from operator import add, mul, sub

from core.engine.results import CountedRow, Lead, MetricLead, MetricResult, ProductResult
from core.records.fields import EPSILON
from core.stats.student import Z_95, t_quantile

# Two differences agree by luck too often: pooling them crowns one of two equal products in over 5% of noisy boards.
FEWEST_ORIGINS = 3
ARM_OF_TWO = 21.0  # how far both of two differences are taken to be off, if their own intervals say less

Rows = tuple[CountedRow, ...]
Marks = dict[str, tuple[float, float | None]]  # by origin: the score, and the variance that its interval implies
_MOST_REMEMBERED = 20_000
# By the identity of products' rows, which a new row elsewhere or a moved weight leaves alone.
# Each entry holds those rows, so that no others can take their ids.
_leads: dict[tuple[int, int], tuple[Rows, Rows, MetricLead]] = {}
_marks: dict[int, tuple[Rows, Marks]] = {}


def lead_of(one: ProductResult, other: ProductResult) -> Lead:
    """How far `one` is ahead, in points. It depends on these two products' rows alone."""
    parts = tuple(map(metric_lead, one.metrics, other.metrics))
    weighted = [(result.metric.weight, part) for result, part in zip(one.metrics, parts, strict=True)]
    estimates = [weight * part.estimate for weight, part in weighted if part.estimate is not None]
    return Lead(
        one.product,
        other.product,
        estimate=fsum(estimates) if len(estimates) == len(parts) else None,
        low=fsum([weight * part.low for weight, part in weighted]),
        high=fsum([weight * part.high for weight, part in weighted]),
        caution=fsum([weight * part.caution for weight, part in weighted]),
        metrics=parts,
    )


def metric_lead(ours: MetricResult, theirs: MetricResult) -> MetricLead:
    key = id(ours.counted), id(theirs.counted)
    if known := _leads.get(key):
        return known[2]
    if known := _leads.get(key[::-1]):
        return _reversed(known[2])
    if len(_leads) >= _MOST_REMEMBERED:
        _leads.clear()
        _marks.clear()
    found = _compare(ours, theirs)
    _leads[key] = ours.counted, theirs.counted, found
    return found


def joint_caution(ours: MetricResult, theirs: MetricResult) -> float:
    """Where neither product has independent evidence, their lone intervals are all that there is to go by."""
    return ours.caution + theirs.caution if ours.corroborated or theirs.corroborated else 0.0


def _reversed(lead: MetricLead) -> MetricLead:
    origins, ahead, behind, pooled, estimate, low, high, caution = lead
    return MetricLead(origins, behind, ahead, pooled, estimate and -estimate, -high, -low, caution)


def _marks_of(result: MetricResult) -> Marks:
    if known := _marks.get(id(result.counted)):
        return known[1]
    metric, marks = result.metric, Marks()
    scale = 100 / (metric.sufficient - metric.unacceptable) / (2 * Z_95)  # before the anchors cut an interval off
    for each in result.counted:
        span = each.interval
        marks[each.row.origin_group] = each.score, (scale * (span.high - span.low)) ** 2 if span else None
    _marks[id(result.counted)] = result.counted, marks
    return marks


def _compare(ours: MetricResult, theirs: MetricResult) -> MetricLead:
    others, gaps, variances = _marks_of(theirs), [], []
    ahead, behind, is_known = 0, 0, True
    for origin, (score, variance) in _marks_of(ours).items():
        if other := others.get(origin):
            gaps.append(gap := score - other[0])
            variances.append(both := (variance or 0.0) + (other[1] or 0.0))
            ahead += gap > EPSILON
            behind += gap < -EPSILON
            if variance is None or other[1] is None or both <= EPSILON:
                is_known = False
    tally = len(gaps), ahead, behind
    if len(gaps) == FEWEST_ORIGINS - 1:
        arms = [Z_95 * sqrt(variance) for variance in variances]
        low, high = max(-100.0, min(map(sub, gaps, arms))), min(100.0, max(map(add, gaps, arms)))
        return MetricLead(*tally, False, fsum(gaps) / 2, low, high, max(0.0, ARM_OF_TWO - min(arms)))
    # Equal bare differences show nothing of their own noise.
    if len(gaps) >= FEWEST_ORIGINS and (is_known or max(gaps) - min(gaps) > EPSILON):
        centre, arm = _pooled(gaps, variances) if is_known else _averaged(gaps, variances)
        return MetricLead(*tally, True, centre, max(-100.0, centre - arm), min(100.0, centre + arm), 0.0)
    estimate = None
    if ours.score is not None and theirs.score is not None:
        estimate = fsum(gaps) / len(gaps) if gaps else ours.score - theirs.score
    return MetricLead(
        *tally, False, estimate, ours.low - theirs.high, ours.high - theirs.low, joint_caution(ours, theirs)
    )


def _pooled(gaps: list[float], variances: list[float]) -> tuple[float, float]:
    """DerSimonian and Laird's weights, with Hartung and Knapp's interval unless the ordinary one is wider."""
    freedom = len(gaps) - 1
    weights = [1 / variance for variance in variances]
    total, centre, scatter = _moments(gaps, weights)
    between = max(0.0, (scatter - freedom) / (total - sum(map(mul, weights, weights)) / total))
    if between:
        total, centre, scatter = _moments(gaps, [1 / (variance + between) for variance in variances])
    return centre, max(t_quantile(freedom, 0.975) * sqrt(scatter / freedom), Z_95) / sqrt(total)


def _averaged(gaps: list[float], variances: list[float]) -> tuple[float, float]:
    """The same with equal weights, for rows that do not all say how precise they are."""
    count, centre, scatter = _moments(gaps, [1.0] * len(gaps))
    spread = t_quantile(len(gaps) - 1, 0.975) * sqrt(scatter / (count * (count - 1)))
    return centre, max(spread, Z_95 * sqrt(fsum(variances)) / count)


def _moments(gaps: list[float], weights: list[float]) -> tuple[float, float, float]:
    total = sum(weights)
    centre = sum(map(mul, weights, gaps)) / total
    misses = [gap - centre for gap in gaps]
    return total, centre, sum(map(mul, weights, map(mul, misses, misses)))
