"""One product's rate over a series of measurements. No line may be drawn across a change of model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, Protocol, TypeVar

from core.stats.proportions import Estimate, wilson
from ledger.answers.tally import in_per_cent
from ledger.gate.badges import FEWEST


class Dated(Protocol):
    @property
    def started_at(self) -> datetime: ...
    @property
    def era_id(self) -> int | None: ...
    @property
    def versions(self) -> Sequence[str]: ...
    @property
    def valid(self) -> int: ...
    @property
    def recommended(self) -> dict[str, int]: ...


M = TypeVar("M", bound=Dated)


@dataclass(frozen=True)
class Point(Generic[M]):
    measurement: M
    estimate: Estimate
    model_changed: bool  # since the point before, or during either

    @property
    def in_words(self) -> str:
        change = "Model changed. " if self.model_changed else ""
        return f"{change}{self.measurement.started_at.date()}: {in_per_cent(self.estimate)}."


def trend_of(series: Iterable[M], product: str) -> list[Point[M]]:
    """Oldest first, as the series is. A measurement that may show no percentage gives no point."""
    points: list[Point[M]] = []
    for each in series:
        if (
            each.valid >= FEWEST
            and product in each.recommended
            and (estimate := wilson(each.recommended[product], each.valid))
        ):
            points.append(Point(each, estimate, bool(points) and has_model_changed(points[-1].measurement, each)))
    return points


def has_model_changed(earlier: Dated, later: Dated) -> bool:
    return earlier.era_id != later.era_id or len({*earlier.versions, *later.versions}) > 1
