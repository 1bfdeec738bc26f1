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

# Among the labels of a row's lines, the two products of each vote. Headings are read in lower case, so none clashes.
LEFT, RIGHT = "Left", "Right"


def _as_cell(value: object) -> object:
    return str(value).lower() if isinstance(value, int | float) else value


@dataclass(frozen=True, slots=True, kw_only=True, config=ROW)
class Uncertainty:
    low: Number | None = None
    high: Number | None = None
    kind: Literal["ci95", "tolerance", "unknown"] | None = None
    derived_from: dict[str, Number] | None = None  # what the source published, such as a standard error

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
    lowest: Number | None = None  # the ends of a rating scale, in the row's unit, where an interval stops
    highest: Number | None = None
    votes_for: OptionalName = None  # the lines are pairwise votes, and the value is this product's chance
    against: OptionalName = None  # of beating this one

    @model_validator(mode="after")
    def _votes_have_two_sides(self) -> Self:
        if (self.votes_for is None) != (self.against is None):
            raise BrokenRule("votes need both votes_for and against", "against" if self.votes_for else "votes_for")
        return self

    @property
    def name(self) -> str:
        """Of its file, with forward slashes."""
        return self.file.replace("\\", "/")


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
    effective_sample_size: Annotated[Number, Field(gt=0)] | None = None  # of a panel, whose units are respondents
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
    separate_test: bool | None = None  # its value equals another origin's by chance
    by_definition: bool | None = None  # a baseline that the others are measured against, so its value is exact
    observations: Observations | None = None

    @property
    def is_a_panel(self) -> bool:
        """With its answers at hand. The first of their cluster columns is the respondent; with none, each line is."""
        has_lines = self.observations is not None and self.observations.clusters is not None
        return has_lines and self.effective_sample_size is not None

    @property
    def grounds(self) -> str:
        """What its value and interval rest on, in words; empty for a plain measurement."""
        if self.by_definition:
            return "A baseline, fixed by definition"
        if self.observations and self.observations.against:
            votes = f"{self.sample_units:,} votes" if self.sample_units else "votes"
            return f"Chance of beating {self.observations.against}, from {votes}"
        if self.effective_sample_size and self.sample_units:
            return f"{self.sample_units:,} respondents; effective sample size {self.effective_sample_size:,.1f}"
        given = (self.uncertainty and self.uncertainty.derived_from) or {}
        parts = [f"{name.replace('_', ' ')} {number:.6g}" for name, number in given.items()]
        return f"Interval from {' and '.join(parts)}" if parts else ""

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
