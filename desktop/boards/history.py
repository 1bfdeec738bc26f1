"""The History tab: the board's changelog as the site has it, and each publication against today's evidence."""

from typing import NamedTuple

from desktop.boards.watch import BoardTab, BoardWatch
from desktop.theme import Tone
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Notice
from desktop.work import on_boards
from ledger.boards.overview.view import ShownBoard
from ledger.publishing.history import PastVerdict, board_history


class HistoryLine(NamedTuple):
    published: str
    what: str
    why: str
    tone: Tone = "plain"


_COLUMNS: list[Column[HistoryLine]] = [
    Column("Published", lambda line: line.published, 8.5),
    Column("Verdict and changes", lambda line: line.what, tone=lambda line: line.tone),
    Column("Causes", lambda line: line.why),
]


class HistoryTab(BoardTab):
    def __init__(self, watch: BoardWatch) -> None:
        super().__init__(watch)
        self.table = Sentences("Past publications", _COLUMNS)
        publish = button("Go to Publishing", lambda: watch.context.screen_wanted.emit("Publishing", None))
        self.body, self.problems = OrEmpty(self.table, publish), Notice(tone="bad")
        self.setLayout(column(self.problems, (self.body, 1), gap=6))
        self.first = self.table
        self._board_id = ""

    def display(self, shown: ShownBoard) -> None:
        if shown.view.board_id != self._board_id:
            self._board_id = shown.view.board_id
            self.table.placeholder = "Reading the snapshots…"
            self.table.show_records([])
            self.body.show_content()
        work = self.watch.context.work
        work.query(
            on_boards(board_history, self._board_id), self._fill, topic="history", failed=self.problems.show_text
        )

    def _fill(self, found: tuple[list[PastVerdict], list[str]]) -> None:
        entries, problems = found
        self.problems.show_text(" ".join(problems[:3]))
        self.table.show_records([line for entry in entries for line in _lines(entry)])
        advice = "Each publication will be listed here, with what changed, why, and how it has held up."
        self.body.show_unless_empty(entries, "Not published yet", advice)


def _lines(entry: PastVerdict) -> list[HistoryLine]:
    lines = [HistoryLine(entry.folder, entry.headline, "", "accent")]
    lines += (HistoryLine("", change, why) for change, why in entry.story.lines)
    if test := entry.backtest:
        outcome = "✓ It holds" if test.held else "⚠ It does not hold"
        lines.append(
            HistoryLine("", f"{outcome} against today's evidence.", test.text, "good" if test.held else "warn")
        )
    return lines
