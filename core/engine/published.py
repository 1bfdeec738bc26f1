"""A board's result in full, as it is sealed and published: `board_json` with all that a page shows.

resources/site/board.schema.json describes it to other programs. A number added here needs its twin in core/shadow.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from core.engine.as_json import board_json
from core.engine.experts import check_against
from core.engine.instants import iso
from core.engine.results import (
    BareVerdict,
    BoardResult,
    CountedRow,
    Figures,
    Offer,
    Outlook,
    Plan,
    ProductResult,
    Robustness,
    Variation,
)
from core.engine.value import value_ratios
from core.engine.workings import written_out
from core.records.board import Board
from core.records.evidence import Evidence
from core.records.rankings import Rankings
from core.records.rules import FIRST_RULES

Json = dict[str, Any]

DECIMALS = 9


def published_json(
    result: BoardResult, outlook: Outlook, robustness: Robustness, plan: Plan | None, rankings: Sequence[Rankings] = ()
) -> Json:
    whole, verdict, board = board_json(result, outlook, robustness, plan), result.verdict, result.board
    for entry, step in zip(whole["to_settle"], verdict.to_settle, strict=True):
        entry |= {"rival": step.rival, "figures": _figures(step.figures)}
    for entry, product in zip(whole["products"], result.products, strict=True):
        _complete(entry, product, board)
    for lead in whole["head_to_head"]:
        for part in (lead, *lead["metrics"].values()):
            part |= _rounded(**{name: part[name] for name in ("estimate", "low", "high", "caution")})
    for record in whole["origins"]:
        record |= _rounded(**{name: record[name] for name in ("offset", "low", "high", "scatter")})
    whole |= {
        "headline": verdict.headline,
        "leader": verdict.leader,
        "checks": [
            {"condition": check.condition, "met": check.met, "text": check.text, "figures": _figures(check.figures)}
            | {"rival": check.rival}
            for check in verdict.checks
        ],
        "value": [
            {"product": each.product, "metric": each.metric.id, "text": f"{each.sum} {each.caveat}".strip()}
            | _rounded(value=each.value, total=each.total, ratio=each.ratio)
            for each in value_ratios(result)
        ],
        "outlook": [
            {"last_instant": iso(each.last_instant), "changes_verdict": each.changes_verdict, "text": each.text}
            | _decision(each.after)
            for each in outlook.lapses
        ],
        "variations": [_variation(each, board) for each in robustness.variations],
        "reliability": [
            {"origin": each.origin, "metric": each.metric.id, "repeats": each.repeats, "text": each.text}
            | _rounded(correlation=each.correlation, mean_difference=each.mean_difference)
            for each in robustness.reliability
        ],
        "evidence": [row for product in result.products for row in _rows(product)],
    }
    if experts := list(_experts(result, rankings)):
        whole["experts"] = experts
    return _as_first_sealed(whole) if result.rules == FIRST_RULES else whole


def _as_first_sealed(whole: Json) -> Json:
    """Snapshots of the first edition hold none of these, and are compared key by key."""
    for product in whole["products"]:
        del product["rank_range"]
    for check in whole["checks"]:
        del check["rival"]
    return {name: part for name, part in whole.items() if name not in ("plan", "method", "head_to_head", "origins")}


def _complete(entry: Json, product: ProductResult, board: Board) -> None:
    pricing = product.pricing
    entry |= _rounded(q=product.q, low=product.low, high=product.high)
    for scored in product.metrics:
        entry["metrics"][scored.metric.id] |= _rounded(score=scored.score, low=scored.low, high=scored.high)
    entry["unranked_because"] = product.unranked_because
    entry["offers"] = [_offer(offer, board) for offer in pricing.offers]
    if pricing.chosen:
        low = pricing.chosen_for_low
        entry["cost"] |= {
            "price_id": pricing.chosen.price.id,
            "low_price_id": low and low.price.id,
            "low_text": written_out(board, low, board.workload.low) if low and board.workload else None,
        }


def _offer(offer: Offer, board: Board) -> Json:
    price, workload = offer.price, board.workload.base if board.workload else Decimal(0)
    return {
        "id": price.id,
        "plan": price.plan,
        "seller": price.seller,
        "kind": price.kind,
        "verified_at": iso(price.verified_at),
        "source_id": price.source_id,
        "source_url": price.source_url,
        "outcome": offer.outcome,
        "cost": None if offer.cost is None else str(offer.cost),
        "fresh": offer.fresh,
        "fresh_until": iso(offer.fresh_until),
        "text": "; ".join(offer.problems) if offer.cost is None else written_out(board, offer, workload),
    }


def _rows(product: ProductResult) -> list[Json]:
    rows = []
    for scored in product.metrics:
        rows += [_row(each.row, _counted(each), None) for each in scored.counted]
        # An expired row's dates say enough, and its sentence holds a number that nothing would check.
        rows += [_row(row, None, None if reason == "expired" else why) for row, reason, why in scored.left_out]
    return rows


def _row(row: Evidence, counted: Json | None, detail: str | None) -> Json:
    return {
        "id": row.id,
        "product": row.product,
        "version": row.version,
        "metric": row.metric,
        "value": row.value,
        "unit": row.unit,
        "sample_units": row.sample_units,
        **({"grounds": row.grounds} if row.grounds else {}),
        "protocol": row.protocol,
        "tested_at": row.tested_at and row.tested_at.isoformat(),
        "retrieved_at": row.retrieved_at.isoformat(),
        "origin_group": row.origin_group,
        "source_id": row.source_id,
        "source_url": row.source_url,
        "conflict": row.conflict,
        "counted": counted,
        "text": detail,
    }


def _counted(each: CountedRow) -> Json:
    span = each.interval
    return {
        "value": round(each.value, DECIMALS),
        "interval": span
        and {
            "low": round(span.low, DECIMALS),
            "high": round(span.high, DECIMALS),
            "kind": span.kind,
            "basis": span.basis,
        },
        **(
            {"respondents": each.row.sample_units, "effective_sample_size": each.row.effective_sample_size}
            if each.row.is_a_panel
            else {}
        ),
        "score": round(each.score, DECIMALS),
        "weight": round(each.weight, DECIMALS),
        "age_days": each.age_days,
        "counts_through": each.counts_through.isoformat(),
    }


def _variation(each: Variation, board: Board) -> Json:
    direction = None
    if each.weight is not None:
        stated = next(metric.weight for metric in board.metrics if metric.id == each.name)
        direction = "up" if each.weight > stated else "down"
    test = {"kind": each.kind, "name": each.name, "direction": direction, "text": each.text}
    outcome = {"leader": each.leader, "changes_verdict": each.changes_verdict, "effect": each.effect}
    return test | _rounded(weight=each.weight) | _decision(each.decision) | outcome


def _experts(result: BoardResult, rankings: Sequence[Rankings]) -> Iterator[Json]:
    for each in rankings:
        scores, figures, text = check_against(each, result.products)
        if figures:
            low, high = figures.ends or (None, None)
            about = {"ranked_on": each.ranked_on.isoformat(), "experts": figures.experts, "products": list(scores)}
            numbers = _rounded(tau=figures.tau, low=low, high=high, among_experts=figures.among_experts)
            yield about | numbers | {"text": text}


def _decision(decision: BareVerdict) -> Json:
    return {"status": decision.status, "best": decision.best, "shortlist": list(decision.shortlist)}


def _figures(figures: Figures) -> Json:
    return _rounded(**dict(figures))


def _rounded(**numbers: float | None) -> Json:
    return {name: None if number is None else round(number, DECIMALS) + 0.0 for name, number in numbers.items()}
