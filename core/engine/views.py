"""The ranking and the map's frontier: the only places where one product's result depends on another's."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from core.engine.head_to_head import lead_of
from core.engine.results import ProductResult
from core.records.board import HEAD_TO_HEAD
from core.records.fields import EPSILON

_ELIGIBILITY_ORDER = ("eligible", "unconfirmed", "excluded")


def arrange(products: Sequence[ProductResult], method: int) -> tuple[ProductResult, ...]:
    """With ranks and frontier filled in, and in the order of display."""
    ranked, ranges = _ranked_scores(products), _rank_ranges(products, method)
    mapped = [(p.cost, p.q) for p in products if p.cost is not None and p.q is not None]
    placed = [
        replace(p, rank=_rank(p, ranked), rank_range=ranges.get(p.product), on_frontier=_on_frontier(p, mapped))
        for p in products
    ]
    placed.sort(key=lambda product: _display_order(product, product.rank))
    if method == HEAD_TO_HEAD:  # where a product that only harsh origins measured may be ahead with a lower Q
        placed[: len(ranges)] = sorted(placed[: len(ranges)], key=lambda product: sum(ranges[product.product]))
    return tuple(placed)


def in_order(products: Sequence[ProductResult]) -> list[ProductResult]:
    """Best first, for deciding a variation that shows neither ranks nor a frontier."""
    return sorted(products, key=lambda product: _display_order(product, None))


def rank_among(product: ProductResult, products: Sequence[ProductResult]) -> int | None:
    """One product's rank, without the work of arranging them all."""
    return _rank(product, _ranked_scores(products))


def _ranked_scores(products: Sequence[ProductResult]) -> list[float]:
    return sorted([p.q for p in products if p.q is not None and p.eligibility == "eligible"])


def _rank(product: ProductResult, ascending_scores: Sequence[float]) -> int | None:
    if product.q is None or product.eligibility != "eligible":
        return None
    return 1 + len(ascending_scores) - bisect_right(ascending_scores, product.q + EPSILON)


def _rank_ranges(products: Sequence[ProductResult], method: int) -> dict[str, tuple[int, int]]:
    ranked = [p for p in products if p.q is not None and p.eligibility == "eligible"]
    ranked.sort(key=lambda product: -product.low)
    best, worst = [1] * len(ranked), [len(ranked)] * len(ranked)
    for (upper, one), (lower, other) in combinations(enumerate(ranked), 2):
        if one.low - other.high <= EPSILON:
            if method != HEAD_TO_HEAD:
                continue
            lead = lead_of(one, other)
            if lead.high + lead.caution < -EPSILON:
                upper, lower = lower, upper
            elif lead.low - lead.caution <= EPSILON:
                continue
        worst[upper] -= 1
        best[lower] += 1
    return {product.product: ends for product, ends in zip(ranked, zip(best, worst, strict=True), strict=True)}


def _on_frontier(product: ProductResult, mapped: Sequence[tuple[Decimal, float]]) -> bool:
    own_cost, own_q = product.cost, product.q
    if own_cost is None or own_q is None:
        return False
    return not any(
        cost <= own_cost and q >= own_q - EPSILON and (cost < own_cost or q > own_q + EPSILON) for cost, q in mapped
    )


def _display_order(product: ProductResult, rank: int | None) -> tuple[int, bool, float, str]:
    group = _ELIGIBILITY_ORDER.index(product.eligibility)
    place = rank or -(product.low if product.q is None else product.q)
    return group, product.q is None, place, product.product
