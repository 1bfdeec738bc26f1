"""The Boards screen: a list of boards beside the overview, or beside the one that is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from core.engine import words
from core.engine.results import BoardResult, StoppedBoard
from core.text import counted
from desktop.boards.editing import Editing
from desktop.boards.overview import Overview
from desktop.boards.page import BoardPage
from desktop.boards.survey import Survey
from desktop.boards.waiting import BoardsWaiting
from desktop.boards.watch import BoardWatch
from desktop.context import Context
from desktop.screen import Screen
from desktop.widgets.controls import ProgressBar, button, search_box, shortcut
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel, split
from desktop.widgets.tables import ListItem, TitleList

_OVERVIEW = ""  # no board has this id


class BoardsScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Boards")
        self.editing = Editing(context, self)
        self.survey = Survey(context, self)
        self.watch = BoardWatch(context, self.editing, self)
        self._boards: dict[str, BoardResult | StoppedBoard] = {}
        self._taken: object = None  # the results that are on screen
        self._wanted: str | None = None  # a board that was asked for before it had been scored

        self.search = search_box("Find a board", self._list_boards)
        self.search.returnPressed.connect(self._open_first_match)
        self.list = TitleList[str]("Boards", self._entry)
        self.list.moved.connect(self._chosen_by_hand)
        self.overview = Overview(context, self.survey, self.editing)
        self.page = BoardPage(self.watch, lambda: self.survey.mark_seen([self.watch.view.board_id]))
        self._detail = QStackedWidget()
        self._detail.addWidget(self.overview)
        self._detail.addWidget(self.page)
        panes = split((panel(column(self.search, (self.list, 1), gap=6)), 2), (self._detail, 8))
        self.body = OrEmpty(panes, button("New board…", self._new, "primary"), button("Import a file…", self._import))
        self.waiting = BoardsWaiting()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.addWidget(self.body)
        self._progress = ProgressBar("Progress of the scoring", 10)
        self._progress.hide()
        new, bring_in = button("New board…", self._new), button("Import…", self._import)
        new.setToolTip("Ctrl+N")
        bring_in.setToolTip("Measurements, prices or ratings from a file (Ctrl+I)")
        past = button("Past imports…", lambda: self.editing.past_imports(), "quiet")
        self.lay_out((self._stack, 1), tools=(self._progress, past, bring_in, new))

        context.boards.changed.connect(self.catch_up_if_shown)
        context.boards.progressed.connect(self._show_progress)
        context.boards.gave_up.connect(self._give_up)
        self.survey.changed.connect(self._surveyed)
        self.overview.board_wanted.connect(self._open)
        for keys, action in {
            "Ctrl+N": self._new,
            "Ctrl+I": self._import,
            "Ctrl+E": lambda: self._edit(self.editing.edit_board),
            "Ctrl+M": lambda: self._edit(partial(self.editing.add, "evidence")),
            "Ctrl+P": lambda: self._edit(partial(self.editing.add, "prices")),
            "Ctrl+T": lambda: self.chosen and self.page.open_tab("What if"),
            "Ctrl+F": self.search.setFocus,
            "Ctrl+L": self.list.setFocus,
            "Ctrl+PgDown": lambda: self._step_tab(1),
            "Ctrl+PgUp": lambda: self._step_tab(-1),
        }.items():
            shortcut(self, keys, action)

    @property
    def chosen(self) -> str | None:
        """The id of the board on screen."""
        return self.list.current() or None

    def refresh(self) -> None:
        boards = self.context.boards
        boards.keep_running()
        if boards.results is None or boards.results is self._taken:
            return
        self._taken = boards.results
        self._boards = {board.board_id: board for board in boards.results}
        self._progress.hide()
        self._stack.setCurrentWidget(self.body)
        advice = "A board answers one buying decision from measurements and prices. Make one, then bring those in."
        self.body.show_unless_empty(self._boards, "No boards yet", advice)
        self.survey.refresh()
        self._list_boards()
        if self.hasFocus() and self._boards:
            self.list.setFocus()
        self.summary.setText(_tally(boards.results))

    def reveal(self, subject: object) -> None:
        """A board's id, or the path of a file to import."""
        if isinstance(subject, Path):
            self.editing.import_file(self.chosen, subject)
        elif isinstance(subject, str):
            self._wanted = subject
            with QSignalBlocker(self.search):
                self.search.clear()
            self._list_boards()

    def undo(self) -> None:
        self.context.told.emit("To take a row back, retract it; to take an import back, open Past imports.")

    def showEvent(self, event: QShowEvent) -> None:
        if self.survey.changes:  # a publication marks them as seen, and scores nothing again
            self.survey.refresh()
        super().showEvent(event)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        if self._boards:
            self.list.setFocus()

    def _list_boards(self) -> None:
        wanted = self.search.text().casefold().split()
        ids = [_OVERVIEW] + [
            board.board_id for board in self.survey.boards if all(word in _searchable(board) for word in wanted)
        ]
        self.list.show_records(ids, ids)
        if self._wanted in ids:
            self.list.select(ids.index(self._wanted))
            self._wanted = None
        self._show_chosen()

    def _open_first_match(self) -> None:
        self._list_boards()
        self.list.select(min(1, len(self.list.records) - 1))
        self.list.setFocus()
        self._chosen_by_hand()

    def _chosen_by_hand(self) -> None:
        self._wanted = None
        self._show_chosen()

    def _show_chosen(self) -> None:
        if board_id := self.chosen:
            self.watch.open(board_id)
            self.page.show_change(self.survey.changes.get(board_id))
        self._detail.setCurrentWidget(self.page if board_id else self.overview)

    def _surveyed(self) -> None:
        self.list.viewport().update()
        self.page.show_change(self.survey.changes.get(self.chosen or ""))

    def _entry(self, board_id: str) -> ListItem:
        board = self._boards.get(board_id)
        if board is None:
            return ListItem("Overview", "Changes, expiries and work")
        if isinstance(board, StoppedBoard):
            return ListItem(board.title, f"Not scored: {counted(len(board.faults), 'fault')}", "✕", "bad")
        change, verdict = self.survey.changes.get(board_id), board.verdict
        brief = verdict.headline if verdict.best or not verdict.shortlist else words.STATUS[verdict.status]
        if change and change.moves_verdict:
            return ListItem(board.title, brief, "Changed", "accent")
        if self.survey.prospects and self.survey.lapses_soon(board_id):
            until = self.survey.prospects[board_id].outlook.valid_until
            return ListItem(board.title, brief, f"⚠ {until.day} {until:%b}" if until else "", "warn")
        return ListItem(board.title, brief, "Draft" if board.board.draft else "")

    def _show_progress(self, text: str, done: int, total: int) -> None:
        self.waiting.show_progress(text, done, total)
        if self._taken is not None:
            self.summary.setText(self.waiting.text.text())
            self._progress.show_progress(done, total)

    def _give_up(self, message: str) -> None:
        self.waiting.show_problem(message)
        self._stack.setCurrentWidget(self.waiting)

    def _open(self, board_id: str, tab: str) -> None:
        self.reveal(board_id)
        self.page.open_tab(tab)

    def _step_tab(self, step: int) -> None:
        (self.page if self.chosen else self.overview.tabs).step(step)

    def _edit(self, action: Callable[[str], None]) -> None:
        if self.chosen:
            action(self.chosen)

    def _new(self) -> None:
        self.editing.new_board()

    def _import(self) -> None:
        self.editing.import_file(self.chosen)


def _searchable(board: BoardResult | StoppedBoard) -> str:
    more = [board.verdict.headline, *(p.product for p in board.products)] if isinstance(board, BoardResult) else []
    return " ".join((board.title, board.board_id, *more)).casefold()


def _tally(boards: list[BoardResult | StoppedBoard]) -> str:
    decided = sum(isinstance(board, BoardResult) and board.verdict.best is not None for board in boards)
    return f"{counted(len(boards), 'board')}, {decided or 'none'} with a winner" if boards else ""
