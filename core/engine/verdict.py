"""The rule that names a Best, or declines to."""

from collections.abc import Sequence

from core.engine.results import Decision, MetricResult, ProductResult
from core.records.fields import EPSILON

MARGIN = 3


def decide(products: Sequence[ProductResult]) -> Decision:
    field = competitors(products)
    if not field:
        return Decision("no_eligible_product", None, ())
    # Whoever is beaten at all is beaten by the leader, who has the highest lower bound of the eligible.
    leader = leader_of(field)
    shortlist = [product for product in field if not beats(leader, product)]
    names = tuple(product.product for product in shortlist)
    if len(shortlist) == 1 and has_fresh_price(leader) and not uncorroborated(leader) and not at_the_floor(leader):
        return Decision("best", leader.product, names)
    return Decision("insufficient_evidence" if all(map(uncorroborated, shortlist)) else "unresolved", None, names)


def competitors(products: Sequence[ProductResult]) -> list[ProductResult]:
    return [product for product in products if product.eligibility != "excluded"]


def leader_of(field: Sequence[ProductResult]) -> ProductResult:
    """The competitor nearest to being Best; of equals, the first."""
    return max(field, key=lambda p: (p.eligibility == "eligible", p.low, _tiebreak(p)))


def beats(one: ProductResult, other: ProductResult) -> bool:
    return one.eligibility == "eligible" and clears(one, other)


def clears(one: ProductResult, other: ProductResult) -> bool:
    return one.low - other.high >= MARGIN - EPSILON


def has_fresh_price(product: ProductResult) -> bool:
    chosen = product.pricing.chosen
    return chosen is not None and chosen.within_budget and chosen.fresh


def uncorroborated(product: ProductResult) -> list[MetricResult]:
    return [result for result in product.metrics if result.metric.critical and not result.corroborated]


def at_the_floor(product: ProductResult) -> list[MetricResult]:
    """The critical metrics on which the product may be no better than unacceptable."""
    return [result for result in product.metrics if result.metric.critical and result.low <= EPSILON]


def _tiebreak(product: ProductResult) -> float:
    """Any Q comes before part of the evidence, and that before none."""
    return product.q if product.q is not None else -1 if product.is_measured else -2
