"""The value ratio: how much of a physical yield a unit of money buys."""

import re
from dataclasses import dataclass
from decimal import Decimal
from math import fsum

from core.engine.results import BoardResult, MetricResult, ProductResult
from core.engine.words import figure, money, quantity, use
from core.records.board import Board, Metric
from core.text import counted

# A scale with no true zero cannot be divided by money, whatever its board declares.
_RATING = re.compile(r"(?<![a-z])(elo|mos|stars?)(?![a-z])", re.IGNORECASE)
_PER_CENT = ("%", "percent", "per cent")


@dataclass(frozen=True, slots=True)
class ValueRatio:
    product: str
    metric: Metric
    value: float | None  # the weighted mean of the counted rows, in the metric's unit and not cut off at its anchors
    total: float | None  # the yield over the horizon, at the base workload
    cost: Decimal | None
    ratio: float | None
    sum: str  # how the ratio comes about
    caveat: str  # why there is no ratio, or why it is no reason to buy


def yielding_metrics(board: Board) -> list[Metric]:
    return [metric for metric in board.metrics if metric.yields and not _RATING.search(f"{metric.id} {metric.unit}")]


def value_ratios(result: BoardResult) -> tuple[ValueRatio, ...]:
    """Metric by metric, the highest ratio first."""
    found: list[ValueRatio] = []
    for metric in yielding_metrics(result.board):
        position = result.board.metrics.index(metric)
        ratios = [_ratio(result.board, product, product.metrics[position]) for product in result.products]
        found += sorted(ratios, key=lambda each: (each.ratio is None, -(each.ratio or 0)))
    return tuple(found)


def _ratio(board: Board, product: ProductResult, scored: MetricResult) -> ValueRatio:
    metric, rows, cost = scored.metric, scored.counted, product.cost
    value = total = ratio = None
    written = ""
    if rows:
        value = fsum(row.weight * row.value for row in rows) / fsum(row.weight for row in rows)
    if value is not None and board.workload:
        per_unit = value / 100 if metric.unit.casefold() in _PER_CENT else value
        total = per_unit * float(board.workload.base) * board.horizon_months
    if total is None:
        caveat = "The board has no workload." if rows else "No evidence counts."
    elif cost is None:
        caveat = product.pricing.reason or ""
    elif not cost:
        caveat = "It is free, so there is nothing to divide by."
    else:
        ratio, caveat = total / float(cost), product.pricing.reason or ""
    if board.workload and value is not None and cost:
        written = (
            f"{quantity(value, metric.unit)} × {use(board.workload.base, board.workload.unit)} × "
            f"{counted(board.horizon_months, 'month')} = {figure(total)} {metric.yields}, "
            f"for {money(cost, board.currency)}."
        )
    return ValueRatio(product.product, metric, value, total, cost, ratio, written, caveat)
