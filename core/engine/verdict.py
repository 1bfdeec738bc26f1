"""The rule that names a Best, or declines to."""

from collections.abc import Sequence
from math import fsum, inf
from typing import NamedTuple

from core.engine.head_to_head import joint_caution, lead_of
from core.engine.results import BareVerdict, MetricResult, ProductResult
from core.engine.scores import MOST_CAUTION
from core.records.board import BY_BOUNDS, HEAD_TO_HEAD
from core.records.fields import EPSILON
from core.records.rules import SECOND_RULES

MARGIN = 3


class Edge(NamedTuple):
    """The least by which one product leads another."""

    least: float
    caution: float  # what lone or disagreeing origins add to the margin
    is_head_to_head: bool = False

    @property
    def clear(self) -> float:
        return self.least - self.caution


def decide(products: Sequence[ProductResult], method: int) -> BareVerdict:
    field = competitors(products)
    if not field:
        return BareVerdict("no_eligible_product", None, ())
    shortlist = _unbeaten(field, method)
    names, first = tuple(product.product for product in shortlist), shortlist[0]
    is_sound = len(names) == 1 and has_fresh_price(first) and not uncorroborated(first) and not at_the_floor(first)
    if is_sound and all(beats(first, other, method) for other in field if other is not first):
        return BareVerdict("best", first.product, names)
    return BareVerdict("insufficient_evidence" if all(map(uncorroborated, shortlist)) else "unresolved", None, names)


def competitors(products: Sequence[ProductResult]) -> list[ProductResult]:
    return [product for product in products if product.eligibility != "excluded"]


def leader_of(
    products: Sequence[ProductResult], decision: BareVerdict, method: int, rules: int
) -> ProductResult | None:
    """The shortlisted product nearest to being Best; of equals, the first."""
    shortlist = [product for product in products if product.product in decision.shortlist]
    able = [product for product in shortlist if product.eligibility == "eligible"] or shortlist
    if rules > SECOND_RULES:
        able = [product for product in able if not _is_an_outscored_baseline(product, able)]

    def nearness(one: ProductResult) -> tuple[float, float, float]:
        rivals = [other for other in shortlist if other is not one] if method == HEAD_TO_HEAD else ()
        worst = min([edge(one, other, method).clear for other in rivals], default=0.0)
        return round(worst, 9), one.low, _tiebreak(one)

    return max(able, key=nearness, default=None)


def beats(one: ProductResult, other: ProductResult, method: int) -> bool:
    return one.eligibility == "eligible" and clears(one, other, method)


def clears(one: ProductResult, other: ProductResult, method: int) -> bool:
    gap, needed = one.low - other.high, MARGIN - EPSILON
    if gap >= MARGIN + 2 * MOST_CAUTION:
        return True
    # No lead head to head lies outside the difference of the bounds.
    at_most = one.high - other.low if method == HEAD_TO_HEAD else gap
    return at_most >= needed and edge(one, other, method).clear >= needed


def edge(one: ProductResult, other: ProductResult, method: int) -> Edge:
    """By their bounds or, if the board allows it and it shows more, head to head."""
    both = zip(one.metrics, other.metrics, strict=True)
    found = Edge(
        one.low - other.high, fsum([ours.metric.weight * joint_caution(ours, theirs) for ours, theirs in both])
    )
    if method == HEAD_TO_HEAD and (lead := lead_of(one, other)).low - lead.caution > found.clear + EPSILON:
        return Edge(lead.low, lead.caution, True)
    return found


def has_fresh_price(product: ProductResult) -> bool:
    chosen = product.pricing.chosen
    return chosen is not None and chosen.within_budget and chosen.fresh


def uncorroborated(product: ProductResult) -> list[MetricResult]:
    return [result for result in product.metrics if result.metric.critical and not result.corroborated]


def at_the_floor(product: ProductResult) -> list[MetricResult]:
    """The critical metrics on which the product may be no better than unacceptable."""
    return [result for result in product.metrics if result.metric.critical and result.low <= EPSILON]


def _unbeaten(field: Sequence[ProductResult], method: int) -> list[ProductResult]:
    able = sorted([product for product in field if product.eligibility == "eligible"], key=lambda p: -p.low)

    # Caution guards the title of Best. To leave the shortlist, the plain margin between bounds is enough.
    bar = able[0].low - MARGIN + EPSILON if able else -inf

    def is_beaten(product: ProductResult) -> bool:
        rivals = (other for other in able if other is not product) if method == HEAD_TO_HEAD else ()
        return product.high <= bar or any(clears(other, product, method) for other in rivals)

    left = [product for product in field if not is_beaten(product)]
    if able and not any(product.eligibility == "eligible" for product in left):
        return _unbeaten(field, BY_BOUNDS)  # different origins have put them in a circle
    return left


def _is_an_outscored_baseline(product: ProductResult, others: Sequence[ProductResult]) -> bool:
    """A baseline's value is exact, so its lower bound flatters it beside products that were measured."""
    if not any(each.row.by_definition for result in product.metrics for each in result.counted):
        return False
    return any(other.q is not None and (product.q is None or other.q > product.q + EPSILON) for other in others)


def _tiebreak(product: ProductResult) -> float:
    """Any Q comes before part of the evidence, and that before none."""
    return product.q if product.q is not None else -1 if product.is_measured else -2
