"""A board's result as JSON. Other programs rely on every key here: add rarely, and never rename."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from core.engine.comparisons import origin_records, pairs
from core.engine.instants import iso
from core.engine.planning.wording import advice
from core.engine.results import (
    BoardResult,
    Lead,
    MetricResult,
    Outlook,
    Plan,
    Pricing,
    ProductResult,
    Robustness,
    StoppedBoard,
)
from core.engine.words import SAMPLE


def board_json(
    result: BoardResult, outlook: Outlook, robustness: Robustness, plan: Plan | None = None
) -> dict[str, Any]:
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
        "notes": [robustness.note] if robustness.note else [],
        "valid_until": iso(outlook.valid_until) if outlook.valid_until else None,
        "to_settle": [
            {"kind": step.kind, "product": step.product, "metric": step.metric, "text": step.text}
            for step in verdict.to_settle
        ],
        "currency": result.board.currency,
        "products": [_product(product) for product in result.products],
        "plan": plan and _plan(plan),
        "method": result.board.method,
        "head_to_head": [_lead(lead, result) for lead in pairs(result)],
        "origins": [record._asdict() | {"text": record.text} for record in origin_records(result)],
    }


def stopped_json(stopped: StoppedBoard, as_of: datetime) -> dict[str, Any]:
    """With the keys of a scored board, so that a program can read the two alike."""
    return {
        "board": stopped.board_id,
        "title": stopped.title,
        "as_of": iso(as_of),
        "publishable": False,
        "status": "stopped",
        "best": None,
        "shortlist": [],
        "explanation": "It is not scored until its faults are mended.",
        "notes": [],
        "valid_until": None,
        "to_settle": [],
        "currency": None,
        "products": [],
        "plan": None,
        "method": None,
        "head_to_head": [],
        "origins": [],
        "faults": [asdict(fault) for fault in stopped.faults],
    }


def marked(board: dict[str, Any], *, sample: bool) -> dict[str, Any]:
    """For a board that stands alone. A snapshot says around its result whether it is a sample."""
    return board | {"sample": sample, "notes": [*board["notes"], SAMPLE] if sample else board["notes"]}


def _product(product: ProductResult) -> dict[str, Any]:
    return {
        "product": product.product,
        "version": product.version,
        "eligibility": product.eligibility,
        "rank": product.rank,
        "rank_range": product.rank_range and list(product.rank_range),
        "q": product.q,
        "low": product.low,
        "high": product.high,
        "on_frontier": product.on_frontier,
        "cost": _cost(product.pricing),
        "metrics": {result.metric.id: _metric(result) for result in product.metrics},
    }


def _plan(plan: Plan) -> dict[str, Any]:
    return {
        "products": list(plan.products),
        "basis": list(plan.basis),
        "tie": plan.tie,
        "obstacle": plan.obstacle,
        "steps": [
            step._asdict() | {"metrics": list(step.metrics), "amounts": dict(step.amounts)} for step in plan.steps
        ],
        "text": advice(plan, {}),
    }


def _lead(lead: Lead, result: BoardResult) -> dict[str, Any]:
    by_metric = {metric.id: part._asdict() for metric, part in zip(result.board.metrics, lead.metrics, strict=True)}
    return lead._asdict() | {"metrics": by_metric}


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
