"""One board as an editor chooses to see it. These functions run in the scoring process.

A large board's rows would take longer to send than to score, so they are sent only when someone opens them.
"""

from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from core.engine.as_json import board_json, marked, stopped_json
from core.engine.comparisons import OriginGrid, OriginRecord, grids, origin_records, pairs
from core.engine.cost import prices_left_out
from core.engine.inputs import Changes
from core.engine.instants import end_of
from core.engine.results import (
    BoardResult,
    Lead,
    MetricResult,
    Outlook,
    Plan,
    Pricing,
    Robustness,
    StoppedBoard,
    Subject,
    Verdict,
)
from core.engine.value import ValueRatio, value_ratios
from core.engine.what_if import WhatIf
from core.records.board import Board
from core.records.fields import to_instant
from core.records.price import Price
from ledger.boards.scoring import BoardWorkspace, Steps, finished
from ledger.errors import Refusal
from ledger.workspace.manifest import read_manifest


@dataclass(frozen=True)
class View:
    board_id: str
    day: date | None = None  # None for now
    include_private: bool = False
    what_if: WhatIf = field(default_factory=WhatIf)


class ShownBoard(NamedTuple):
    view: View
    result: BoardResult  # without the rows of its metrics
    written: Board  # as its file has it, whatever the what-if tries
    untried: Verdict  # without the what-if
    tallies: dict[Subject, tuple[int, int]]  # rows that count, and rows left out
    value: tuple[ValueRatio, ...]

    @property
    def what_if_in_words(self) -> str | None:
        if not self.view.what_if:
            return None
        real, tried = self.untried, self.result.verdict
        same = (real.status, set(real.shortlist)) == (tried.status, set(tried.shortlist))
        outcome = "The real verdict is the same." if same else f"The real verdict is “{real.headline}”."
        return f"WHAT IF, never stored. {outcome} Here {'; '.join(self.view.what_if.in_words(self.written))}."

    def subjects_of(self, *products: str) -> list[Subject]:
        return [subject for subject in self.tallies if subject[0] in products]


class FollowUp(NamedTuple):
    outlook: Outlook
    robustness: Robustness
    plan: Plan | None


class Comparisons(NamedTuple):
    pairs: tuple[Lead, ...]
    grids: tuple[OriginGrid, ...]
    records: tuple[OriginRecord, ...]


class Rows(NamedTuple):
    scored: MetricResult
    places: dict[str, str]  # by row id, its file and line


class UnusedPrice(NamedTuple):
    price: Price
    reason: str
    is_history: bool  # superseded or a retraction, and so past correcting


def show(workspace: BoardWorkspace, view: View) -> ShownBoard | StoppedBoard:
    untried, result, _ = _score(workspace, view)
    if isinstance(result, StoppedBoard):
        return result
    assert isinstance(untried, BoardResult)
    tallies, products = {}, []
    for product in result.products:
        for scored in product.metrics:
            tallies[product.product, scored.metric.id] = len(scored.counted), len(scored.left_out)
        products.append(replace(product, metrics=tuple(replace(m, counted=(), left_out=()) for m in product.metrics)))
    light = replace(result, products=tuple(products))
    return ShownBoard(view, light, untried.board, untried.verdict, tallies, value_ratios(result))


def follow_up(workspace: BoardWorkspace, view: View) -> Steps[FollowUp]:
    result, changes = _sound(workspace, view)
    outlook, robustness = workspace.scorer.outlook(result, changes), workspace.scorer.robustness(result, changes)
    plan = workspace.scorer.plan(result, changes)
    return FollowUp((yield from outlook), (yield from robustness), (yield from plan))


def comparisons(workspace: BoardWorkspace, view: View) -> Comparisons:
    result, _ = _sound(workspace, view)
    return Comparisons(tuple(pairs(result)), tuple(grids(result)), tuple(origin_records(result)))


def rows_behind(workspace: BoardWorkspace, view: View, subject: Subject) -> Rows:
    result, _ = _sound(workspace, view)
    found = [m for p in result.products for m in p.metrics if (p.product, m.metric.id) == subject]
    if not found:
        raise Refusal("The board no longer has this product and metric.")
    lines, (scored,) = workspace.files.in_view(view.include_private).evidence.lines, found
    ids = [each.row.id for each in scored.counted] + [each.row.id for each in scored.left_out]
    return Rows(scored, {key: f"{lines[key].file}, line {lines[key].number}" for key in ids if key in lines})


def unused_prices(workspace: BoardWorkspace, view: View, product: str) -> list[UnusedPrice]:
    result, changes = _sound(workspace, view)
    inputs = workspace.scorer.inputs(result, changes)
    prices = inputs.prices.get(product, ())
    superseded = {price.supersedes for price in prices}
    unused = prices_left_out(inputs, prices, result.as_of)
    return [UnusedPrice(price, why, bool(price.retracted) or price.id in superseded) for price, why in unused]


def as_json(workspace: BoardWorkspace, outcome: BoardResult | StoppedBoard, as_of: datetime) -> dict[str, object]:
    if isinstance(outcome, StoppedBoard):
        board = stopped_json(outcome, to_instant(as_of))
    else:
        scorer = workspace.scorer
        later = finished(scorer.outlook(outcome)), finished(scorer.robustness(outcome)), finished(scorer.plan(outcome))
        board = board_json(outcome, *later)
    return marked(board, sample=read_manifest(workspace.root)[0].sample)


def in_brief(result: BoardResult) -> BoardResult:
    """The verdict, and each product's rank, score, bounds and eligibility: no metrics, offers or costs."""
    products = tuple(
        replace(product, metrics=(), pricing=Pricing(product.eligibility, product.unranked_because, (), None, None))
        for product in result.products
    )
    return replace(result, products=products)


def _score(
    workspace: BoardWorkspace, view: View
) -> tuple[BoardResult | StoppedBoard, BoardResult | StoppedBoard, Changes | None]:
    """Without the what-if, with it, and the changes that make the difference."""
    as_of = end_of(view.day) if view.day else datetime.now(UTC)
    untried = workspace.scorer.score(view.board_id, as_of, view.include_private)
    if isinstance(untried, StoppedBoard) or not view.what_if:
        return untried, untried, None
    changes = view.what_if.changes(untried.board, as_of.date())
    return untried, workspace.scorer.score(view.board_id, as_of, view.include_private, changes), changes


def _sound(workspace: BoardWorkspace, view: View) -> tuple[BoardResult, Changes | None]:
    _, result, changes = _score(workspace, view)
    if isinstance(result, StoppedBoard):
        raise Refusal(f"{result.title} cannot be scored: {result.faults[0]}")
    return result, changes
