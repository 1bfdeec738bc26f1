"""What time alone will do to a verdict, if no new data arrives."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime

from core.engine.cost import price_product
from core.engine.explain import difference
from core.engine.inputs import Inputs
from core.engine.instants import SECOND, end_of
from core.engine.results import Lapse, MetricResult, ProductResult
from core.engine.scores import combine, score_metric, score_product
from core.engine.verdict import decide
from core.engine.words import listed
from core.records.board import Candidate
from core.records.evidence import Evidence
from core.records.price import Price


def lapses(inputs: Inputs, products: Sequence[ProductResult]) -> Iterator[Lapse]:
    """Every coming expiry and stale price, in order. Each step scores again only what it touches."""
    candidates = {candidate.product: candidate for candidate in inputs.board.candidates}
    standing = {product.product: product for product in products}
    due = {name: instant for name, product in standing.items() if (instant := _next_lapse(product))}
    before = decide(products)
    while due:
        last_instant = min(due.values())
        evidence: list[Evidence] = []
        prices: list[Price] = []
        for name in [name for name in standing if due.get(name) == last_instant]:
            product = standing[name]
            evidence += (row for result in product.metrics for row in _expiring(result, last_instant))
            prices += _going_stale(product, last_instant)
            standing[name] = _just_after(inputs, candidates[name], product, last_instant)
            del due[name]
            if instant := _next_lapse(standing[name]):
                due[name] = instant
        after = decide(list(standing.values()))
        changes = not after.same_as(before)
        subjects = tuple(dict.fromkeys((row.product, row.metric) for row in evidence))
        priced = tuple(dict.fromkeys(price.product for price in prices))
        yield Lapse(
            last_instant, subjects, priced, after, changes, f"{_cause(evidence, prices)} {difference(before, after)}"
        )
        before = after


def _next_lapse(product: ProductResult) -> datetime | None:
    instants = [offer.fresh_until for offer in product.pricing.offers if offer.fresh]
    if days := [row.counts_through for result in product.metrics for row in result.counted]:
        instants.append(end_of(min(days)))
    return min(instants, default=None)


def _expiring(result: MetricResult, last_instant: datetime) -> list[Evidence]:
    next_day = (last_instant + SECOND).date()
    return [counted.row for counted in result.counted if counted.counts_through < next_day]


def _going_stale(product: ProductResult, last_instant: datetime) -> list[Price]:
    return [offer.price for offer in product.pricing.offers if offer.fresh_until == last_instant]


def _just_after(inputs: Inputs, candidate: Candidate, product: ProductResult, last_instant: datetime) -> ProductResult:
    moment = last_instant + SECOND
    metrics = tuple(_after_expiry(inputs, product.version, result, moment.date()) for result in product.metrics)
    pricing = product.pricing
    if _going_stale(product, last_instant):
        pricing = price_product(inputs, candidate, [offer.price for offer in pricing.offers], moment)
    return score_product(product.product, product.version, metrics, pricing)


def _after_expiry(inputs: Inputs, version: str, result: MetricResult, day: date) -> MetricResult:
    lasting = tuple(counted for counted in result.counted if counted.counts_through >= day)
    if len(lasting) == len(result.counted):
        return result
    # A newer but lighter row of the same origin takes over when the counted one expires.
    expired = {counted.row.origin_group for counted in result.counted if counted.counts_through < day}
    reserves = [left.row for left in result.left_out if left.reason == "same_origin"]
    if any(row.origin_group in expired for row in reserves):
        return score_metric(inputs, result.metric, version, [counted.row for counted in lasting] + reserves, day)
    return combine(result.metric, lasting, result.left_out)  # rows all age at one rate, so their weights can stand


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
