"""One measurement of one product, as a line of evidence/*.jsonl gives it."""

from collections.abc import Iterable
from dataclasses import field
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic.dataclasses import dataclass

from core.records.fields import (
    ROW,
    BlankIsAbsent,
    BrokenRule,
    Count,
    Day,
    Facts,
    Name,
    NullIsEmpty,
    Number,
    OptionalName,
    Text,
)

ClaimType = Literal["MEASURED", "STATED", "OPINION"]
Conflict = Literal["vendor", "affiliate", "sponsored", "none", "unknown"]


def _as_cell(value: object) -> object:
    return str(value).lower() if isinstance(value, int | float) else value


@dataclass(frozen=True, slots=True, kw_only=True, config=ROW)
class Uncertainty:
    low: Number | None = None
    high: Number | None = None
    kind: Literal["ci95", "tolerance", "unknown"] | None = None

    @model_validator(mode="after")
    def _ends_are_in_order(self) -> Self:
        if self.kind in ("ci95", "tolerance"):
            if self.low is None or self.high is None:
                raise BrokenRule(f"a {self.kind} needs both ends", "low" if self.low is None else "high")
            if self.low > self.high:
                raise BrokenRule(f"the ends are reversed: low ({self.low:g}) is above high ({self.high:g})")
        return self


@dataclass(frozen=True, slots=True, kw_only=True, config=ROW)
class Observations:
    """Where the raw lines behind a value are."""

    file: Text
    sha256: OptionalName = None
    where: Annotated[dict[str, Annotated[str, BeforeValidator(_as_cell)]], NullIsEmpty] = field(default_factory=dict)
    clusters: tuple[Text, ...] | None = None  # None asks for the default columns; () for none
    scale: Annotated[Number, Field(gt=0)] | None = None


@dataclass(frozen=True, slots=True, kw_only=True, config=ROW)
class Evidence:
    id: Name
    product: Name
    version: Name
    metric: Name
    unit: Name
    value: Number | None = None
    uncertainty: Uncertainty | None = None
    sample_units: Count | None = None
    repeats: Count | None = None
    protocol: OptionalName = None
    conditions: Facts = field(default_factory=dict)
    tested_at: Annotated[Day | None, BlankIsAbsent] = None
    retrieved_at: Day
    source_url: str | None = None
    source_id: Name
    origin_group: Name
    claim_type: ClaimType
    conflict: Conflict
    supersedes: OptionalName = None
    retracted: bool | None = None
    observations: Observations | None = None

    @model_validator(mode="after")
    def _tested_before_retrieval(self) -> Self:
        if self.tested_at and self.tested_at > self.retrieved_at:
            raise BrokenRule(
                f"the test ({self.tested_at}) is dated after its retrieval ({self.retrieved_at})", "tested_at"
            )
        return self


def by_subject(rows: Iterable[Evidence]) -> dict[tuple[str, str], list[Evidence]]:
    grouped: dict[tuple[str, str], list[Evidence]] = {}
    for row in rows:
        grouped.setdefault((row.product, row.metric), []).append(row)
    return grouped
