"""One buying decision, as boards/<id>.toml defines it."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationInfo, field_validator, model_validator

from core.records.fields import (
    EPSILON,
    LARGEST_NUMBER,
    RECORD,
    Amount,
    BrokenRule,
    Count,
    Currency,
    Day,
    Facts,
    Name,
    Number,
    OptionalName,
    Text,
    refuse_all,
)

Category = Literal["ai_service", "hardware"]
HALF_LIFE_DAYS: dict[Category, int] = {"ai_service": 30, "hardware": 365}
BY_BOUNDS, HEAD_TO_HEAD = 1, 2  # the methods by which one product may beat another
SEALED = object()  # the context in which a snapshot's definition is read: what was published must stay readable

# As a share of their size. Any closer, and the rounding of a value shows in its score.
_CLOSEST_ANCHORS = 1e-5


class Workload(BaseModel):
    """Use in a month."""

    model_config = RECORD

    unit: Name
    low: Amount
    base: Amount
    meters: dict[Name, Amount] = Field(default_factory=dict)  # further units, with how many go with one `unit`


class ExchangeRate(BaseModel):
    model_config = RECORD

    rate: Annotated[Amount, Field(gt=0)]  # the board's currency for one unit of the other
    date: Day | None = None


class Metric(BaseModel):
    model_config = RECORD

    id: Name
    name: OptionalName = None  # for readers, as is unit_name
    unit: Name
    unit_name: OptionalName = None
    unacceptable: Number
    sufficient: Number
    weight: Annotated[Number, Field(ge=0)]
    critical: bool = False
    protocols: tuple[Name, ...] | None = None
    convert: dict[Name, Annotated[Number, Field(gt=0)]] = Field(default_factory=dict)
    rationale: str | None = None
    yields: str | None = None

    @field_validator("sufficient")
    @classmethod
    def _anchors_differ(cls, sufficient: float, known: ValidationInfo) -> float:
        if sufficient == known.data.get("unacceptable"):
            raise ValueError(f"the anchors must differ, but sufficient and unacceptable are both {sufficient:g}")
        if (other := known.data.get("unacceptable")) is not None and known.context is not SEALED:
            least = max(_CLOSEST_ANCHORS * max(abs(sufficient), abs(other)), 1 / LARGEST_NUMBER)
            if abs(sufficient - other) < least:
                raise ValueError(f"is too close to unacceptable to score by: set them at least {least:.2g} apart")
        return sufficient

    def factor_from(self, unit: str) -> float | None:
        """What turns a value in `unit` into this metric's unit; None if the board names no way."""
        return 1.0 if unit == self.unit else self.convert.get(unit)


class Candidate(BaseModel):
    model_config = RECORD

    product: Name
    name: OptionalName = None  # for readers
    version: Name
    features: Facts = Field(default_factory=dict)


class Board(BaseModel):
    model_config = RECORD

    title: Text
    job: Text
    summary: str | None = None  # the editors' own words, published as such
    region: Text
    category: Category
    currency: Currency
    budget: Amount
    horizon_months: Annotated[Count, Field(gt=0)]
    seed: int = 0
    revision: Count = 1
    method: int = BY_BOUNDS
    draft: bool = False
    workload: Workload | None = Field(default=None, validate_default=True)
    requirements: Facts = Field(default_factory=dict)
    conditions: Facts = Field(default_factory=dict)
    questions: tuple[str, ...] = ()
    exchange_rates: dict[Currency, ExchangeRate] = Field(default_factory=dict)
    metrics: tuple[Metric, ...]
    candidates: tuple[Candidate, ...] = ()

    @property
    def half_life(self) -> int:
        return HALF_LIFE_DAYS[self.category]

    def covers(self, region: str | None) -> bool:
        """Whether an offer for this region, or with None for anywhere, applies here."""
        return region is None or region.casefold() == self.region.casefold()

    # Each rule hangs on its own field, so that a fault elsewhere in the file does not hide it.

    @field_validator("workload")
    @classmethod
    def _services_have_a_workload(cls, workload: Workload | None, known: ValidationInfo) -> Workload | None:
        if workload is None and known.data.get("category") == "ai_service":
            raise ValueError('is required for an ai_service, such as { unit = "audio_hour", low = 50, base = 200 }')
        return workload

    @field_validator("method", mode="before")
    @classmethod
    def _method_is_known(cls, method: object) -> object:
        if type(method) is not int or method not in (BY_BOUNDS, HEAD_TO_HEAD):
            raise ValueError("must be 1, to compare products by their bounds, or 2, to compare them head to head too")
        return method

    @field_validator("requirements")
    @classmethod
    def _limits_are_numbers(cls, requirements: dict[str, Any]) -> dict[str, Any]:
        refuse_all(_broken_limits(requirements))
        return requirements

    @field_validator("metrics")
    @classmethod
    def _metrics_make_a_score(cls, metrics: tuple[Metric, ...]) -> tuple[Metric, ...]:
        refuse_all(_broken_metrics(metrics))
        return metrics

    @field_validator("candidates")
    @classmethod
    def _candidates_appear_once(cls, candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
        refuse_all(_repeats([candidate.product for candidate in candidates], "product"))
        return candidates

    @model_validator(mode="after")
    def _settings_stand_above_the_tables(self) -> Self:
        # In TOML a line added at the end of the file joins the last table, where it would silently do nothing.
        refuse_all(
            BrokenRule("belongs to the whole board: move it above the first [[table]]", table, position, name)
            for table, entries in (("metrics", self.metrics), ("candidates", self.candidates))
            for position, entry in enumerate(entries)
            for name in entry.model_extra or ()
            if name in ("requirements", "conditions", "exchange_rates", "workload", "draft", "budget", "method")
        )
        return self


def _broken_metrics(metrics: Sequence[Metric]) -> Iterator[BrokenRule]:
    if not metrics:
        yield BrokenRule("a board needs at least one metric")
        return
    yield from _repeats([metric.id for metric in metrics], "id")
    total = math.fsum(metric.weight for metric in metrics)
    if abs(total - 1) > EPSILON:
        yield BrokenRule(f"the weights must sum to 1, not {total:.12g}", len(metrics) - 1, "weight")
    if not any(metric.critical for metric in metrics):
        yield BrokenRule("at least one metric must have critical = true", 0, "critical")


def _repeats(names: Sequence[str], field: str) -> Iterator[BrokenRule]:
    seen = set()
    for position, name in enumerate(names):
        if name in seen:
            yield BrokenRule(f'"{name}" is repeated: it may appear only once on a board', position, field)
        seen.add(name)


def _broken_limits(requirements: dict[str, Any]) -> Iterator[BrokenRule]:
    for name, limits in requirements.items():
        if not isinstance(limits, dict):
            continue
        ends = [limits[end] for end in ("min", "max") if end in limits]
        if not ends or any(type(end) not in (int, float) for end in ends):
            yield BrokenRule("must be a value, or numbers for min or max such as { min = 8 }", name)
        elif ends[0] > ends[-1]:
            yield BrokenRule("min is above max, so nothing could meet it", name)
