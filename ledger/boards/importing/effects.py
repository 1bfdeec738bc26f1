"""What a planned import would do to the boards: which rows count, why the rest do not, and how verdicts move."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from core.engine.admission import objections
from core.engine.cost import offer_name
from core.engine.inputs import Changes, Inputs
from core.engine.results import BoardResult, ProductResult, StoppedBoard
from core.engine.words import REASON, listed
from core.records.board import Board, Candidate
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import may_publish
from core.text import counted
from ledger.boards.editing.rows import AnyRow
from ledger.boards.importing.plan import ImportPlan
from ledger.boards.scoring import BoardWorkspace


class Objection(NamedTuple):
    reason: str
    detail: str


@dataclass(frozen=True)
class VerdictChange:
    title: str
    before: str
    after: str
    detail: str


class Effects:
    def __init__(self, workspace: BoardWorkspace, plan: ImportPlan, as_of: datetime) -> None:
        self.moves: list[VerdictChange] = []
        self._as_of, self._target = as_of, plan.recipe.board_id
        self._sources = workspace.files.register.sources
        self._boards = workspace.files.sound_boards
        self._after: dict[str, dict[str, ProductResult] | None] = {}  # None for a board that is stopped
        if self._target in self._boards:
            board = self._boards[self._target]
            added = [Candidate(product=name, version=version) for name, version in plan.recipe.candidates.items()]
            self._boards[self._target] = board.model_copy(update={"candidates": (*board.candidates, *added)})
        self._products = {name: {each.product for each in board.candidates} for name, board in self._boards.items()}
        rows = [line.row for line in plan.lines.values()]
        evidence, prices = [r for r in rows if isinstance(r, Evidence)], [r for r in rows if isinstance(r, Price)]
        for name, board in self._boards.items():
            if name == self._target or any(self._is_on(name, row) for row in rows):
                before = workspace.scorer.score(name, as_of)
                after = workspace.scorer.score(
                    name, as_of, changes=Changes(board, evidence, prices, samples=plan.samples)
                )
                self._after[name] = {p.product: p for p in after.products} if isinstance(after, BoardResult) else None
                self.moves.append(
                    VerdictChange(board.title, _headline(before), _headline(after), _detail(before, after))
                )

    def objections_to(self, row: AnyRow) -> list[Objection]:
        """Empty if the row counts: on the board that it is meant for or, without one, on any."""
        if row.retracted:
            return [Objection("A retraction", f"It withdraws {row.supersedes}.")]
        meant = [self._target] if self._target in self._boards else [n for n in self._after if self._is_on(n, row)]
        if not meant:
            subject = f"{row.product} as a candidate" + (
                f" and {row.metric} as a metric" if isinstance(row, Evidence) else ""
            )
            return [Objection("On no board", f"No board has {subject}.")]
        found = [list(self._on_board(name, row)) for name in meant]
        return list(dict.fromkeys(each for own in found for each in own)) if all(found) else []

    def _is_on(self, name: str, row: AnyRow) -> bool:
        metrics = self._boards[name].metrics
        return row.product in self._products[name] and (
            isinstance(row, Price) or any(m.id == row.metric for m in metrics)
        )

    def _on_board(self, name: str, row: AnyRow) -> Iterator[Objection]:
        board, after = self._boards[name], self._after[name]
        product = after.get(row.product) if after else None
        if after is None:
            yield Objection("Board stopped", f"{board.title} has faults that must be mended first.")
        if row.product not in self._products[name]:
            yield Objection("Not a candidate", f"{row.product} is not a candidate of {board.title}.")
        if isinstance(row, Evidence):
            yield from self._to_evidence(board, product, row)
        else:
            yield from self._to_price(board, product, row)

    def _to_evidence(self, board: Board, product: ProductResult | None, row: Evidence) -> Iterator[Objection]:
        metric = next((each for each in board.metrics if each.id == row.metric), None)
        if metric is None:
            yield Objection("Not a metric", f"{row.metric} is not a metric of {board.title}.")
            return
        today, inputs = self._as_of.date(), Inputs(board, self._sources, {}, {}, lambda row, seed: None)
        if row.retrieved_at > today:
            yield Objection("Not yet retrieved", f"It counts only from its retrieval on {row.retrieved_at}.")
        for reason, detail in objections(inputs, metric, product.version if product else row.version, row, today):
            yield Objection(REASON[reason], detail)
        for left in product.metrics[board.metrics.index(metric)].left_out if product else ():
            if left.row.id == row.id and left.reason in ("same_origin", "superseded"):
                yield Objection(REASON[left.reason], left.detail)

    def _to_price(self, board: Board, product: ProductResult | None, row: Price) -> Iterator[Objection]:
        offers = product.pricing.offers if product else ()
        if offer := next((each for each in offers if each.price.id == row.id), None):
            if offer.problems:
                reason = "Offer fails" if offer.outcome == "fails" else "Cannot be confirmed"
                yield from (Objection(reason, f"{text[0].upper()}{text[1:]}.") for text in offer.problems)
            if not offer.fresh:
                yield Objection("Stale", f"It was fresh until {offer.fresh_until.date()}, so it cannot back a Best.")
            return
        source, found = self._sources.get(row.source_id), []
        status = source.status if source else "not registered"
        if not may_publish(source, linked_fact=bool(row.source_url)):
            unlinked = ", and this price has no link" * (status == "facts-only")
            found.append(Objection(REASON["rights"], f"The source {row.source_id} is {status}{unlinked}."))
        if not board.covers(row.region):
            found.append(Objection("Another region", f"It is for {row.region}; the board is for {board.region}."))
        if row.verified_at > self._as_of:
            found.append(Objection("Not yet verified", f"It counts only from {row.verified_at:%Y-%m-%d %H:%M} UTC."))
        if product and not found:
            found.append(Objection("Not the latest", f"Another price stands for {offer_name(row)}."))
        yield from found


def _headline(result: BoardResult | StoppedBoard) -> str:
    return result.verdict.headline if isinstance(result, BoardResult) else "Stopped by faults"


def _detail(before: BoardResult | StoppedBoard, after: BoardResult | StoppedBoard) -> str:
    if isinstance(after, StoppedBoard):
        return str(after.faults[0])
    old = {each.product: each for each in before.products} if isinstance(before, BoardResult) else {}

    changes = [
        (sum(aspect(each) != aspect(old.get(each.product)) for each in after.products), noun)
        for aspect, noun in ((_scores, "score"), (_cost, "cost"), (_rank, "rank"))
    ]
    moved = [counted(number, noun) for number, noun in changes if number]
    return f"It changes {listed(moved)}." if moved else "No score, cost or rank changes."


def _scores(product: ProductResult | None) -> object:
    return [(each.score, each.low, each.high) for each in product.metrics if each.counted] if product else []


def _cost(product: ProductResult | None) -> object:
    return product and product.cost


def _rank(product: ProductResult | None) -> object:
    return product and product.rank
