"""A board's result as JSON. Other programs rely on every key here: add rarely, and never rename."""

from typing import Any

from core.engine.instants import iso
from core.engine.results import BoardResult, MetricResult, Outlook, Pricing, ProductResult, Robustness


def board_json(result: BoardResult, outlook: Outlook, robustness: Robustness) -> dict[str, Any]:
    verdict = result.verdict
    return {
        "board": result.board_id,
        "title": result.title,
        "as_of": iso(result.as_of),
        "publishable": result.publishable,
        "status": verdict.status,
        "best": verdict.best,
        "shortlist": list(verdict.shortlist),
        "explanation": verdict.explanation,
        "notes": [*verdict.notes, *filter(None, [robustness.note])],
        "valid_until": iso(outlook.valid_until) if outlook.valid_until else None,
        "to_settle": [
            {"kind": task.kind, "product": task.product, "metric": task.metric, "text": task.text}
            for task in verdict.to_settle
        ],
        "currency": result.board.currency,
        "products": [_product(product) for product in result.products],
    }


def _product(product: ProductResult) -> dict[str, Any]:
    return {
        "product": product.product,
        "version": product.version,
        "eligibility": product.eligibility,
        "rank": product.rank,
        "q": product.q,
        "low": product.low,
        "high": product.high,
        "on_frontier": product.on_frontier,
        "cost": _cost(product.pricing),
        "metrics": {result.metric.id: _metric(result) for result in product.metrics},
    }


def _cost(pricing: Pricing) -> dict[str, Any] | None:
    if pricing.chosen is None:
        return None
    return {
        "low": None if pricing.low_cost is None else str(pricing.low_cost),
        "base": str(pricing.chosen.cost),
        "plan": pricing.chosen.price.plan,
        "fresh": pricing.chosen.fresh,
    }


def _metric(result: MetricResult) -> dict[str, Any]:
    return {
        "score": result.score,
        "low": result.low,
        "high": result.high,
        "bounds": result.bounds,
        "evidence_ids": [counted.row.id for counted in result.counted],
        "left_out": [{"id": left.row.id, "reason": left.reason} for left in result.left_out],
    }
