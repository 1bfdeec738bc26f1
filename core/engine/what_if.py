"""A what-if: values to try on a board. It lives in memory only, and has no way into a file."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from core.engine.inputs import Changes
from core.engine.robustness import with_weight
from core.engine.words import money, quantity, share, use
from core.records.board import Board, Metric
from core.records.evidence import Evidence, Uncertainty
from core.records.fields import EPSILON
from core.records.source import Source

IMAGINED = Source(id="what-if", name="Imagined for this what-if", status="cleared", protocol_grade="auditable")


@dataclass(frozen=True, slots=True)
class Imagined:
    """A measurement made on the day shown, by an auditable origin that the board does not have yet."""

    product: str
    metric: str
    value: float
    plus_minus: float = 0  # 0 for no interval


@dataclass(frozen=True, slots=True)
class WhatIf:
    weights: tuple[tuple[str, float], ...] = ()  # for every metric, or none
    budget: Decimal | None = None
    workload: Decimal | None = None  # the base
    measurements: tuple[Imagined, ...] = ()

    def __bool__(self) -> bool:
        return self != WhatIf()

    def with_weight(self, board: Board, metric_id: str, weight: float) -> "WhatIf":
        """The other weights, as tried so far, are rescaled to make room."""
        moved = with_weight(self._metrics_for(board), metric_id, weight)
        as_written = all(abs(new.weight - old.weight) <= EPSILON for new, old in zip(moved, board.metrics, strict=True))
        return replace(self, weights=() if as_written else tuple((metric.id, metric.weight) for metric in moved))

    def changes(self, board: Board, today: date) -> Changes:
        """The board's file may have changed since the what-if began; what no longer fits it is passed over."""
        fields: dict[str, object] = {"metrics": self._metrics_for(board)}
        if self.budget is not None:
            fields["budget"] = self.budget
        if self.workload is not None and board.workload:
            low = min(board.workload.low, self.workload)
            fields["workload"] = board.workload.model_copy(update={"base": self.workload, "low": low})
        rows = [_row(board, number, *each, today) for number, each in enumerate(self._measurements_for(board), 1)]
        return Changes(board.model_copy(update=fields), rows, sources=[IMAGINED] if rows else [])

    def in_words(self, board: Board) -> list[str]:
        words = [f"{name} weighs {share(weight)}" for name, weight in self._weights_for(board).items()]
        if self.budget is not None:
            words.append(f"the budget is {money(self.budget, board.currency)}")
        if self.workload is not None and board.workload:
            words.append(f"the workload is {use(self.workload, board.workload.unit)} a month")
        for each, metric, _ in self._measurements_for(board):
            spread = f" ± {each.plus_minus:g}" if each.plus_minus else ""
            words.append(f"{each.product} measures {quantity(each.value, metric.unit)}{spread} on {metric.id}")
        return words

    def _metrics_for(self, board: Board) -> tuple[Metric, ...]:
        weights = self._weights_for(board)
        return tuple(each.model_copy(update={"weight": weights.get(each.id, each.weight)}) for each in board.metrics)

    def _weights_for(self, board: Board) -> dict[str, float]:
        weights = dict(self.weights)
        return weights if weights.keys() == {metric.id for metric in board.metrics} else {}

    def _measurements_for(self, board: Board) -> list[tuple[Imagined, Metric, str]]:
        metrics = {metric.id: metric for metric in board.metrics}
        versions = {candidate.product: candidate.version for candidate in board.candidates}
        fitting = [each for each in self.measurements if each.metric in metrics and each.product in versions]
        return [(each, metrics[each.metric], versions[each.product]) for each in fitting]


def _row(board: Board, number: int, imagined: Imagined, metric: Metric, version: str, today: date) -> Evidence:
    value, spread = imagined.value, imagined.plus_minus
    return Evidence(
        id=f"imagined {number}",
        product=imagined.product,
        version=version,
        metric=metric.id,
        unit=metric.unit,
        value=value,
        uncertainty=Uncertainty(low=value - spread, high=value + spread, kind="ci95") if spread else None,
        protocol=metric.protocols[0] if metric.protocols else None,
        conditions=board.conditions,
        tested_at=today,
        retrieved_at=today,
        source_id=IMAGINED.id,
        origin_group=f"imagined {number}",
        claim_type="MEASURED",
        conflict="none",
        separate_test=True,
    )
