"""What scoring a board gives: plain frozen values that cross a process boundary and need no numpy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from datetime import date, datetime
    from decimal import Decimal

    from core.engine.words import (
        BoundsKind,
        Condition,
        Eligibility,
        IntervalBasis,
        NextStepKind,
        Obstacle,
        Outcome,
        Reason,
        Remedy,
        Status,
        StepKind,
        Unit,
    )
    from core.files.faults import Fault
    from core.records.board import Board, Metric
    from core.records.evidence import Evidence
    from core.records.price import Price
    from core.records.source import Source

Subject = tuple[str, str]  # a product and a metric
# By name, the numbers that a sentence works out for itself, so that they can be checked like any other.
Figures = tuple[tuple[str, float], ...]


# What is made once for each row is a tuple, which is several times quicker to build than a frozen dataclass.
class Interval(NamedTuple):
    """In the metric's unit."""

    low: float
    high: float
    kind: Literal["ci95", "tolerance"]
    basis: IntervalBasis


class CountedRow(NamedTuple):
    row: Evidence
    source: Source
    value: float  # in the metric's unit
    interval: Interval | None
    score: float
    low: float  # the interval as scores, or the score itself without one
    high: float
    weight: float
    age_days: int
    counts_through: date


class LeftOutRow(NamedTuple):
    row: Evidence
    reason: Reason
    detail: str  # the reason, for this row


@dataclass(frozen=True, slots=True)
class MetricResult:
    metric: Metric
    score: float | None
    low: float
    high: float
    bounds: BoundsKind
    counted: tuple[CountedRow, ...]  # one for each origin
    left_out: tuple[LeftOutRow, ...]
    corroborated: bool  # by a second origin, or by a safeguarded own test
    caution: float = 0.0  # points added to the margin, because its origins disagree or it has only one

    def under(self, metric: Metric) -> MetricResult:
        """With another weight. Spelt out, since robustness does this very often and `replace` is slow."""
        figures = self.score, self.low, self.high, self.bounds
        return MetricResult(metric, *figures, self.counted, self.left_out, self.corroborated, self.caution)


@dataclass(frozen=True, slots=True)
class Offer:
    """A price in force, tried against one workload."""

    price: Price
    outcome: Outcome
    problems: tuple[str, ...]  # why it fails or is unknown
    cost: Decimal | None
    within_budget: bool
    fresh: bool
    fresh_until: datetime


@dataclass(frozen=True, slots=True)
class Pricing:
    eligibility: Eligibility
    reason: str | None  # why it is excluded or unconfirmed
    offers: tuple[Offer, ...]
    chosen: Offer | None
    chosen_for_low: Offer | None  # the low workload chooses its own offer

    @property
    def low_cost(self) -> Decimal | None:
        return self.chosen_for_low.cost if self.chosen_for_low else None


@dataclass(frozen=True, slots=True)
class ProductResult:
    product: str
    version: str
    q: float | None
    low: float
    high: float
    metrics: tuple[MetricResult, ...]  # in the board's order
    pricing: Pricing
    rank: int | None = None
    rank_range: tuple[int, int] | None = None  # the best and worst place that the evidence allows
    on_frontier: bool = False

    @property
    def eligibility(self) -> Eligibility:
        return self.pricing.eligibility

    @property
    def cost(self) -> Decimal | None:
        """Over the horizon, at the base workload, in the board's currency."""
        return self.pricing.chosen.cost if self.pricing.chosen else None

    @property
    def is_measured(self) -> bool:
        return any(result.counted for result in self.metrics)

    @property
    def unranked_because(self) -> str | None:
        missing = [result.metric.id for result in self.metrics if result.score is None]
        no_score = f"No evidence counts for {', '.join(missing)}." if missing else None
        return " ".join(filter(None, (self.pricing.reason, no_score))) or None


class MetricLead(NamedTuple):
    """One product's score less another's, on one metric."""

    origins: int  # that measured both
    ahead: int  # of those, how many put it ahead
    behind: int
    pooled: bool  # from those origins' differences; else the range of two of them, or the difference of the bounds
    estimate: float | None
    low: float
    high: float
    caution: float


class Lead(NamedTuple):
    product: str
    rival: str
    estimate: float | None
    low: float
    high: float
    caution: float
    metrics: tuple[MetricLead, ...]  # in the board's order


@dataclass(frozen=True, slots=True)
class BareVerdict:
    """A verdict without its explanation."""

    status: Status
    best: str | None
    shortlist: tuple[str, ...]

    def same_as(self, other: BareVerdict) -> bool:
        return (self.status, self.best, set(self.shortlist)) == (other.status, other.best, set(other.shortlist))


@dataclass(frozen=True, slots=True)
class Check:
    condition: Condition
    met: bool
    text: str
    figures: Figures = ()
    rival: str | None = None  # the nearest, of a margin


@dataclass(frozen=True, slots=True)
class NextStep:
    kind: NextStepKind
    product: str | None
    metric: str | None
    text: str
    remedy: Remedy  # where its outcome is entered
    price_id: str | None = None  # of the price to correct
    rival: str | None = None  # of a margin
    figures: Figures = ()


class PlanStep(NamedTuple):
    """A further test of a plan's products."""

    kind: StepKind
    metrics: tuple[str, ...]
    size: float  # times the present sample, or how many new origins
    method: int  # by which the board is then decided
    amounts: tuple[tuple[Unit, int], ...]  # what has to be paid for
    chance: float  # that the board then has a Best
    text: str


class Plan(NamedTuple):
    products: tuple[str, ...]  # to test
    basis: tuple[str, ...]  # whose rows the chances are drawn from
    tie: float  # the chance that none of the products truly leads by the margin
    obstacle: Obstacle | None  # why more samples cannot help
    steps: tuple[PlanStep, ...]
    text: str | None  # the obstacle


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    best: str | None
    shortlist: tuple[str, ...]
    leader: str | None  # the Best, or the competitor nearest to it
    headline: str  # for lists: "No winner yet: Aster and Birch"
    sentence: str
    explanation: str
    checks: tuple[Check, ...]  # the four conditions, for the leader; empty without one
    to_settle: tuple[NextStep, ...]


@dataclass(frozen=True, slots=True)
class Lapse:
    """Rows that expire and prices that go stale together, and the verdict that follows."""

    last_instant: datetime  # at which they still hold
    evidence: tuple[Subject, ...]  # where rows expire
    prices: tuple[str, ...]  # the products whose prices go stale
    after: BareVerdict
    changes_verdict: bool  # from the one just before
    text: str


@dataclass(frozen=True, slots=True)
class Outlook:
    lapses: tuple[Lapse, ...]

    @property
    def valid_until(self) -> datetime | None:
        return next((lapse.last_instant for lapse in self.lapses if lapse.changes_verdict), None)


@dataclass(frozen=True, slots=True)
class Variation:
    """The board decided again without one origin, or with one weight moved."""

    kind: Literal["origin", "weight"]
    name: str  # of the origin or the metric
    text: str
    subjects: tuple[Subject, ...]  # what it touches
    decision: BareVerdict
    leader: str | None
    changes_verdict: bool
    effect: str
    weight: float | None = None  # what it was moved to


@dataclass(frozen=True, slots=True)
class Reliability:
    """How well one origin's listeners agree with themselves when they rate an item again."""

    origin: str
    metric: Metric
    repeats: int  # pairs of listener and item that were rated more than once
    correlation: float | None  # None if no rating differs from any other, or there is only one such pair
    mean_difference: float  # in the metric's unit
    subjects: tuple[Subject, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Robustness:
    variations: tuple[Variation, ...]
    reliability: tuple[Reliability, ...]
    note: str | None  # to stand beside the verdict, if any variation changes it


@dataclass(frozen=True, slots=True)
class BoardResult:
    board_id: str
    board: Board
    as_of: datetime
    include_private: bool
    verdict: Verdict
    products: tuple[ProductResult, ...]  # the ranking, then the rest
    rules: int

    @property
    def title(self) -> str:
        return self.board.title

    @property
    def publishable(self) -> bool:
        return not (self.include_private or self.board.draft)


@dataclass(frozen=True, slots=True)
class StoppedBoard:
    """A board that has no result until its faults are mended."""

    board_id: str
    title: str  # its id, if its own file cannot be read
    faults: tuple[Fault, ...]
