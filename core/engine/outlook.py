"""What time alone will do to a verdict, if no new data arrives."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from core.engine.cost import price_product
from core.engine.explain import difference
from core.engine.inputs import Inputs
from core.engine.instants import SECOND, end_of
from core.engine.results import Lapse, MetricResult, ProductResult
from core.engine.scores import combine, score_metric, score_product
from core.engine.verdict import decide
from core.engine.words import listed
from core.records.evidence import Evidence
from core.records.price import Price

_DAY = timedelta(days=1)


def lapses(inputs: Inputs, products: Sequence[ProductResult]) -> Iterator[Lapse]:
    """Every coming expiry and stale price, in order. Each step scores again only what it touches."""
    candidates = {candidate.product: candidate for candidate in inputs.board.candidates}
    standing = {product.product: product for product in products}
    days = {name: [_last_day(inputs, p.version, each) for each in p.metrics] for name, p in standing.items()}
    due = {name: instant for name, product in standing.items() if (instant := _next_lapse(product, days[name]))}
    before = decide(products, inputs.board.method)
    while due:
        last_instant = min(due.values())
        evidence: list[Evidence] = []
        prices: list[Price] = []
        for name in [name for name in standing if due.get(name) == last_instant]:
            product, metrics = standing[name], list(standing[name].metrics)
            for place, day in enumerate(days[name]):
                if day and end_of(day) == last_instant:
                    evidence += _expiring(inputs, metrics[place], day)
                    metrics[place] = _after_expiry(inputs, product.version, metrics[place], day + _DAY)
                    days[name][place] = _last_day(inputs, product.version, metrics[place])
            pricing = product.pricing
            if stale := _going_stale(product, last_instant):
                prices += stale
                offered = [offer.price for offer in pricing.offers]
                pricing = price_product(inputs, candidates[name], offered, last_instant + SECOND)
            standing[name] = score_product(name, product.version, tuple(metrics), pricing)
            del due[name]
            if instant := _next_lapse(standing[name], days[name]):
                due[name] = instant
        after = decide(list(standing.values()), inputs.board.method)
        changes = not after.same_as(before)
        subjects = tuple(dict.fromkeys((row.product, row.metric) for row in evidence))
        priced = tuple(dict.fromkeys(price.product for price in prices))
        yield Lapse(
            last_instant, subjects, priced, after, changes, f"{_cause(evidence, prices)} {difference(before, after)}"
        )
        before = after


def _next_lapse(product: ProductResult, last_days: Sequence[date | None]) -> datetime | None:
    instants = [offer.fresh_until for offer in product.pricing.offers if offer.fresh]
    if day := min(filter(None, last_days), default=None):
        instants.append(end_of(day))
    return min(instants, default=None)


def _last_day(inputs: Inputs, version: str, result: MetricResult) -> date | None:
    """On which these very rows count. A twin does not count itself, yet its expiry may let another row in."""
    if not result.counted:
        return None
    last = min([row.counts_through for row in result.counted])
    for day in sorted({day for row in _twins(result) if (day := _counts_through(inputs, row)) < last}):
        later = _scored_again(inputs, version, result, day + _DAY)
        if [each.row.id for each in later.counted] != [each.row.id for each in result.counted]:
            return day
    return last


def _twins(result: MetricResult) -> list[Evidence]:
    """With the reserves of their origins."""
    reserves = _reserves(result)
    origins = {each.row.origin_group for each in result.counted} if reserves else ()
    return [row for row in reserves if row.origin_group not in origins]


def _reserves(result: MetricResult) -> list[Evidence]:
    return [left.row for left in result.left_out if left.reason == "same_origin"]


def _counts_through(inputs: Inputs, row: Evidence) -> date:
    assert row.tested_at
    return row.tested_at + timedelta(days=2 * inputs.board.half_life)


def _scored_again(inputs: Inputs, version: str, result: MetricResult, day: date) -> MetricResult:
    return score_metric(inputs, result.metric, version, [each.row for each in result.counted] + _reserves(result), day)


def _expiring(inputs: Inputs, result: MetricResult, day: date) -> list[Evidence]:
    counted = [each.row for each in result.counted if each.counts_through == day]
    return counted or [row for row in _twins(result) if _counts_through(inputs, row) == day]


def _going_stale(product: ProductResult, last_instant: datetime) -> list[Price]:
    return [offer.price for offer in product.pricing.offers if offer.fresh_until == last_instant]


def _after_expiry(inputs: Inputs, version: str, result: MetricResult, day: date) -> MetricResult:
    lasting = tuple(counted for counted in result.counted if counted.counts_through >= day)
    # A twin, or a newer but lighter row of the same origin, takes over when the counted one expires.
    expired = {counted.row.origin_group for counted in result.counted if counted.counts_through < day}
    if _twins(result) or any(row.origin_group in expired for row in _reserves(result)):
        return _scored_again(inputs, version, result, day)
    # Rows all age at one rate, so their weights can stand.
    return combine(result.metric, lasting, result.left_out, inputs.rules)


def _cause(evidence: Sequence[Evidence], prices: Sequence[Price]) -> str:
    sentences = []
    if evidence:
        origins = listed(sorted({row.origin_group for row in evidence}))
        products = listed(list(dict.fromkeys(row.product for row in evidence)))
        metrics = listed(list(dict.fromkeys(row.metric for row in evidence)))
        sentences.append(f"Evidence from {origins} on {metrics} expires for {products}.")
    if prices:
        products = listed(list(dict.fromkeys(price.product for price in prices)))
        sentences.append(f"{'A price goes' if len(prices) == 1 else 'Prices go'} stale for {products}.")
    return " ".join(sentences)
