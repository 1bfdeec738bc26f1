"""One board as an editor chooses to see it. These functions run in the scoring process.

A large board's rows would take longer to send than to score, so they are sent only when someone opens them.
"""

from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from core.engine.cost import prices_left_out
from core.engine.inputs import Changes
from core.engine.instants import end_of
from core.engine.results import BoardResult, MetricResult, Outlook, Pricing, Robustness, StoppedBoard, Subject, Verdict
from core.engine.trial import Trial
from core.engine.value import ValueRatio, value_ratios
from core.records.board import Board
from core.records.price import Price
from ledger.errors import Refusal
from ledger.scoring import Scorer, Steps


@dataclass(frozen=True)
class View:
    board_id: str
    day: date | None = None  # None for now
    include_private: bool = False
    trial: Trial = field(default_factory=Trial)


class Shown(NamedTuple):
    view: View
    result: BoardResult  # without the rows of its metrics
    written: Board  # as its file has it, whatever the trial tries
    untried: Verdict  # without the trial
    tallies: dict[Subject, tuple[int, int]]  # rows that count, and rows left out
    value: tuple[ValueRatio, ...]

    @property
    def trial_in_words(self) -> str | None:
        if not self.view.trial:
            return None
        real, tried = self.untried, self.result.verdict
        same = (real.status, set(real.shortlist)) == (tried.status, set(tried.shortlist))
        outcome = "The real verdict is the same." if same else f"The real verdict is {real.headline}."
        return f"TRIAL, never stored. {outcome} Here {'; '.join(self.view.trial.in_words(self.written))}."

    def subjects_of(self, *products: str) -> list[Subject]:
        return [subject for subject in self.tallies if subject[0] in products]


class FollowUp(NamedTuple):
    outlook: Outlook
    robustness: Robustness


class Rows(NamedTuple):
    scored: MetricResult
    places: dict[str, str]  # by row id, its file and line


class UnusedPrice(NamedTuple):
    price: Price
    reason: str
    is_history: bool  # superseded or a retraction, and so past correcting


def show(scorer: Scorer, view: View) -> Shown | StoppedBoard:
    untried, result, _ = _score(scorer, view)
    if isinstance(result, StoppedBoard):
        return result
    assert isinstance(untried, BoardResult)
    tallies, products = {}, []
    for product in result.products:
        for scored in product.metrics:
            tallies[product.product, scored.metric.id] = len(scored.counted), len(scored.left_out)
        products.append(replace(product, metrics=tuple(replace(m, counted=(), left_out=()) for m in product.metrics)))
    light = replace(result, products=tuple(products))
    return Shown(view, light, untried.board, untried.verdict, tallies, value_ratios(result))


def follow_up(scorer: Scorer, view: View) -> Steps[FollowUp]:
    result, changes = _sound(scorer, view)
    outlook, robustness = scorer.outlook(result, changes), scorer.robustness(result, changes)
    return FollowUp((yield from outlook), (yield from robustness))


def rows_behind(scorer: Scorer, view: View, subject: Subject) -> Rows:
    result, _ = _sound(scorer, view)
    found = [m for p in result.products for m in p.metrics if (p.product, m.metric.id) == subject]
    if not found:
        raise Refusal("The board no longer has this product and metric.")
    lines, (scored,) = scorer.files.evidence.lines, found
    ids = [each.row.id for each in scored.counted] + [each.row.id for each in scored.left_out]
    return Rows(scored, {key: f"{lines[key].file}, line {lines[key].number}" for key in ids if key in lines})


def unused_prices(scorer: Scorer, view: View, product: str) -> list[UnusedPrice]:
    result, changes = _sound(scorer, view)
    inputs = scorer.inputs(result, changes)
    prices = inputs.prices.get(product, ())
    superseded = {price.supersedes for price in prices}
    unused = prices_left_out(inputs, prices, result.as_of)
    return [UnusedPrice(price, why, bool(price.retracted) or price.id in superseded) for price, why in unused]


def in_brief(result: BoardResult) -> BoardResult:
    """The verdict, and each product's rank, score, bounds and eligibility: no metrics, offers or costs."""
    products = tuple(
        replace(product, metrics=(), pricing=Pricing(product.eligibility, product.unranked_because, (), None, None))
        for product in result.products
    )
    return replace(result, products=products)


def _score(scorer: Scorer, view: View) -> tuple[BoardResult | StoppedBoard, BoardResult | StoppedBoard, Changes | None]:
    """Without the trial, with it, and the changes that make the difference."""
    as_of = end_of(view.day) if view.day else datetime.now(UTC)
    untried = scorer.score(view.board_id, as_of, view.include_private)
    if isinstance(untried, StoppedBoard) or not view.trial:
        return untried, untried, None
    changes = view.trial.changes(untried.board, as_of.date())
    return untried, scorer.score(view.board_id, as_of, view.include_private, changes), changes


def _sound(scorer: Scorer, view: View) -> tuple[BoardResult, Changes | None]:
    _, result, changes = _score(scorer, view)
    if isinstance(result, StoppedBoard):
        raise Refusal(f"{result.title} cannot be scored: {result.faults[0]}")
    return result, changes
