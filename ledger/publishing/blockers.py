"""What stands between a board and its publication, each with the way to its cure."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from core.engine.cost import latest_offers
from core.files.board_files import BoardFiles
from core.files.snapshots import frozen_changes
from core.records.board import Board
from core.records.evidence import Evidence
from core.records.source import may_publish
from core.shadow.compare import Difference
from core.text import counted
from ledger.errors import Refusal

Cure = Literal["edit_source", "correct_price", "edit_board", "open_board", "publish_too"]

_MOST_MISMATCHES = 50


class Blocker(NamedTuple):
    board_id: str | None
    text: str
    cure: Cure | None = None
    subject: str = ""  # the id of the source, price or board to go to

    def __str__(self) -> str:
        return f"{self.board_id}: {self.text}" if self.board_id else self.text


class Blocked(Refusal):
    def __init__(self, blockers: Sequence[Blocker]) -> None:
        heading = f"Nothing was published, because of {counted(len(blockers), 'blocker')}:"
        super().__init__("\n  ".join([heading, *map(str, blockers)]))
        self.blockers = tuple(blockers)


class BlockerFinder:
    def __init__(self, files: BoardFiles, as_of: datetime) -> None:
        """`files` are those for publication, which have no private or forbidden rows."""
        self._as_of, self._register = as_of, files.register
        self._prices = files.prices_by_product
        # Only these can block, so the many other rows are looked at once and not for each board.
        self._doubtful: dict[str, list[Evidence]] = {}
        settled = {key for key, each in files.register.sources.items() if may_publish(each)}
        for line in files.evidence.lines.values():
            if line.row.source_id not in settled and line.row.retrieved_at <= as_of.date():
                self._doubtful.setdefault(line.row.product, []).append(line.row)

    def blockers(self, board_id: str, board: Board, earlier: Sequence[Board]) -> Iterator[Blocker]:
        """`earlier` are its published definitions, oldest first."""
        if board.draft:
            text = "It is a draft, and a draft is never published. Edit the board to end that."
            yield Blocker(board_id, text, "edit_board", board_id)
        published = max(reversed(earlier), key=lambda each: each.revision, default=None)
        if published and (changes := frozen_changes(published, board)):
            text = f"Since it was published, {' and '.join(changes)}. Raise its revision to {published.revision + 1}."
            yield Blocker(board_id, text, "edit_board", board_id)
        yield from self._unlicensed(board_id, board)

    def _unlicensed(self, board_id: str, board: Board) -> Iterator[Blocker]:
        by_source: dict[str, list[str]] = {}
        for candidate in board.candidates:
            rows = self._doubtful.get(candidate.product, [])
            replaced = {row.supersedes for row in rows}
            for row in rows:
                if not row.retracted and row.id not in replaced:
                    by_source.setdefault(row.source_id, []).append(row.id)
            existing = [each for each in self._prices.get(candidate.product, ()) if each.verified_at <= self._as_of]
            for price in latest_offers(board, existing, allowed=lambda _: True):
                source = self._register.sources.get(price.source_id)
                if source is None:
                    by_source.setdefault(price.source_id, []).append(price.id)
                elif not may_publish(source, linked_fact=bool(price.source_url)):
                    text = (
                        f'The price {price.id} has no link, which a price from the facts-only source "{source.id}" '
                        "needs. Correct it with its source_url, or retract it."
                    )
                    yield Blocker(board_id, text, "correct_price", price.id)
        for source_id, ids in sorted(by_source.items()):
            rows_named = f"{counted(len(ids), 'row')}: {', '.join(sorted(ids))}"
            if source_id in self._register.sources:
                text = (
                    f'The source "{source_id}" is facts-only, which allows linked prices and no measurements. '
                    f"Record a licence for it, mark it private, or retract {rows_named}"
                )
            else:
                text = (
                    f'The source "{source_id}" is not registered. Register it with its rights, or retract {rows_named}'
                )
            yield Blocker(board_id, text, "edit_source", source_id)


def mismatches(board_id: str, found: Sequence[Difference]) -> Iterator[Blocker]:
    cure = "This is a fault in recledger, not in your data: please report it."
    for number, (place, claimed, shadow) in enumerate(found[:_MOST_MISMATCHES]):
        text = f"The two calculators disagree on {place}: the engine has {claimed}, the shadow {shadow}."
        yield Blocker(board_id, text if number else f"{text} {cure}")
    if len(found) > _MOST_MISMATCHES:
        yield Blocker(board_id, f"They disagree on {len(found) - _MOST_MISMATCHES:,} more.")
