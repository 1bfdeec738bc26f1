"""The published figures of each product, and of each row."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from fractions import Fraction
from operator import mul
from typing import Any

from core.records.evidence import Evidence
from core.shadow import offers
from core.shadow.cells import Cell
from core.shadow.decision import Judge
from core.shadow.entrant import Entrant
from core.shadow.exact import TOLERANCE, rounded
from core.shadow.measurements import CountableRow, weighted_mean, weighted_sum

Figures = dict[str, Any]

_PARTS = ("low", "high", "caution")
_OPINION_SCALES = {"elo", "mos", "star", "stars"}


def stamp(instant: datetime) -> str:
    return f"{instant.replace(tzinfo=None).isoformat()}Z"


def product_figures(entrants: Sequence[Entrant]) -> list[Figures]:
    listed = [_product(entrant) for entrant in entrants]
    near = float(TOLERANCE)
    ranked = [each["q"] for each in listed if each["q"] is not None and each["eligibility"] == "eligible"]
    prices = [offers.chosen(entrant.quotes, entrant.now) for entrant in entrants]
    points = [
        (price.cents, each["q"]) if price and price.cents is not None and each["q"] is not None else None
        for price, each in zip(prices, listed, strict=True)
    ]
    for each, point in zip(listed, points, strict=True):
        has_rank = each["q"] is not None and each["eligibility"] == "eligible"
        each["rank"] = 1 + sum(q - each["q"] > near for q in ranked) if has_rank else None
        each["on_frontier"] = point is not None and not any(
            (cents < point[0] and point[1] - q <= near) or (cents == point[0] and q - point[1] > near)
            for cents, q in filter(None, points)
        )
    return listed


def add_rank_ranges(listed: Sequence[Figures], entrants: Sequence[Entrant], judge: Judge) -> None:
    ranked = [entrant.standing for entrant, each in zip(entrants, listed, strict=True) if each["rank"]]
    order = [(one.product, other.product) for one in ranked for other in ranked if judge.is_above(one, other)]
    over, under = Counter(upper for upper, _ in order), Counter(lower for _, lower in order)
    for each in listed:
        each["rank_range"] = each["rank"] and [1 + under[each["product"]], len(ranked) - over[each["product"]]]


def pair_figures(one: Entrant, other: Entrant, judge: Judge) -> Figures:
    fought, day, metrics = judge.duels(one.standing, other.standing), one.now.date(), {}
    estimates = []
    for metric, duel, ours, theirs in zip(one.board.metrics, fought, one.cells, other.cells, strict=True):
        estimate = duel.centre
        if estimate is None and duel.gaps:
            estimate = sum(duel.gaps) / len(duel.gaps)
        elif estimate is None and ours.rows and theirs.rows:
            estimate = float(ours.score(day) - theirs.score(day))
        estimates += [] if estimate is None else [estimate]
        metrics[metric.id] = {
            "origins": len(duel.gaps),
            "ahead": sum([gap > 1e-9 for gap in duel.gaps]),
            "behind": sum([gap < -1e-9 for gap in duel.gaps]),
            "pooled": duel.centre is not None,
            "estimate": estimate,
        } | {part: float(getattr(duel, part)) for part in _PARTS}
    weights = one.weights.rough
    whole = math.fsum(map(mul, weights, estimates)) if len(estimates) == len(fought) else None
    names = {"product": one.candidate.product, "rival": other.candidate.product}
    totals = {part: math.fsum(map(mul, weights, [each[part] for each in metrics.values()])) for part in _PARTS}
    return names | totals | {"estimate": whole, "metrics": metrics}


def row_figures(entrant: Entrant) -> Iterator[Figures]:
    today = entrant.now.date()
    for metric, cell in zip(entrant.board.metrics, entrant.cells, strict=True):
        yield from (_quoted(row) | {"counted": None} for row, _ in _left_out(entrant, metric.id, cell))
        yield from (_quoted(each.row) | {"counted": _counted(each, today)} for each in cell.rows)


def value_figures(entrant: Entrant) -> Iterator[Figures]:
    board, price = entrant.board, offers.chosen(entrant.quotes, entrant.now)
    for metric, cell in zip(board.metrics, entrant.cells, strict=True):
        if not metric.yields or _OPINION_SCALES & set(re.split("[^a-z]+", f"{metric.id} {metric.unit}".lower())):
            continue
        value = total = ratio = None
        if cell.rows:
            value = weighted_mean((each.weight(entrant.now.date()), each.value) for each in cell.rows)
        if value is not None and board.workload:
            per = 100 if metric.unit.lower() in ("%", "percent", "per cent") else 1
            total = board.horizon_months * Fraction(board.workload.base) * value / per
        if total is not None and price and price.cents:
            ratio = 100 * total / price.cents
        numbers = {"value": value, "total": total, "ratio": ratio}
        names = {"product": entrant.candidate.product, "metric": metric.id}
        yield names | {name: None if number is None else float(number) for name, number in numbers.items()}


def _product(entrant: Entrant) -> Figures:
    now, standing = entrant.now, entrant.standing
    scores = [cell.score(now.date()) if cell.rows else None for cell in entrant.cells]
    terms = [(weight, score) for weight, score in zip(standing.weights, scores, strict=True) if score is not None]
    base, low = offers.chosen(entrant.quotes, now), offers.chosen(entrant.low_quotes, now)
    return {
        "product": standing.product,
        "eligibility": standing.eligibility,
        "q": float(weighted_sum(terms)) if len(terms) == len(scores) else None,
        "low": float(standing.low),
        "high": float(standing.high),
        "cost": base
        and {
            "base": base.amount,
            "low": low and low.amount,
            "plan": base.price.plan,
            "fresh": standing.fresh,
            "price_id": base.price.id,
            "low_price_id": low and low.price.id,
        },
        "offers": [
            {
                "id": quote.price.id,
                "outcome": quote.standing,
                "cost": quote.amount,
                "fresh": now <= quote.last_fresh,
                "fresh_until": stamp(quote.last_fresh),
            }
            for quote in entrant.quotes
        ],
        "metrics": {
            metric.id: {
                "score": None if score is None else float(score),
                "low": cell.rough[0],
                "high": cell.rough[1],
                "bounds": cell.kind,
                "evidence_ids": [each.row.id for each in cell.rows],
                "left_out": [{"id": row.id, "reason": why} for row, why in _left_out(entrant, metric.id, cell)],
            }
            for metric, cell, score in zip(entrant.board.metrics, entrant.cells, scores, strict=True)
        },
    }


def _left_out(entrant: Entrant, metric_id: str, cell: Cell) -> Iterator[tuple[Evidence, str]]:
    yield from entrant.refused[metric_id]
    for each in entrant.measurements[metric_id]:
        if each not in cell.rows:
            yield each.row, "expired" if each.last_day < entrant.now.toordinal() else "same_origin"


def _quoted(row: Evidence) -> Figures:
    return {"id": row.id, "value": row.value, "sample_units": row.sample_units}


def _counted(each: CountableRow, today: date) -> Figures:
    span = each.span
    return {
        "value": each.rough,
        "interval": span and {"low": span.rough[0], "high": span.rough[1], "kind": span.kind},
        **each.panel,
        "score": each.rough_points,
        "weight": rounded(each.weight(today)),
        "age_days": today.toordinal() - each.tested,
        "counts_through": date.fromordinal(each.last_day).isoformat(),
    }
