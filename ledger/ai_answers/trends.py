"""One product's rate over a series of measurements. No line may be drawn across a change of model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, Protocol, TypeVar

from core.stats.proportions import Estimate
from ledger.ai_answers.tally import Tallied, rate_in_words, rate_of


class DatedRate(Tallied, Protocol):
    @property
    def started_at(self) -> datetime: ...
    @property
    def era_id(self) -> int | None: ...
    @property
    def versions(self) -> Sequence[str]: ...


M = TypeVar("M", bound=DatedRate)


@dataclass(frozen=True)
class TrendPoint(Generic[M]):
    measurement: M
    product: str
    estimate: Estimate
    model_changed: bool  # since the point before, or during either

    @property
    def in_words(self) -> str:
        change = "Model changed. " if self.model_changed else ""
        return (
            f"{change}{self.measurement.started_at.date()}: {rate_in_words(rate_of(self.measurement, self.product))}."
        )


def trend_of(series: Iterable[M], product: str) -> list[TrendPoint[M]]:
    """Oldest first, as the series is. A measurement that may show no percentage gives no point."""
    points: list[TrendPoint[M]] = []
    for each in series:
        if product in each.recommended and (estimate := rate_of(each, product).estimate):
            points.append(
                TrendPoint(each, product, estimate, bool(points) and has_model_changed(points[-1].measurement, each))
            )
    return points


def has_model_changed(earlier: DatedRate, later: DatedRate) -> bool:
    return earlier.era_id != later.era_id or len({*earlier.versions, *later.versions}) > 1
