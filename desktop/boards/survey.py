"""What the window knows of all boards: verdicts at once, then what changed, then what will."""

from collections.abc import Collection

from PySide6.QtCore import QObject, QTimer, Signal

from core.engine.results import BoardResult, StoppedBoard
from core.text import counted
from desktop.boards import looks
from desktop.context import Context
from desktop.widgets.day_field import today
from desktop.work import on_boards
from ledger.boards.overview.seen import Change
from ledger.boards.overview.survey import Prospect, Trouble, changes, mark_seen, prospects, troubles

_PAUSE_MS = 100  # the board on screen goes first


class Survey(QObject):
    changed = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.boards: list[BoardResult | StoppedBoard] = []
        self.changes: dict[str, Change] = {}
        self.prospects: dict[str, Prospect] | None = None  # None until first worked out
        self.troubles: list[Trouble] = []
        self._is_current = False  # of `changes`
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._ask)

    def refresh(self) -> None:
        earlier = {board.board_id: board for board in self.boards}
        self.boards = sorted(self._context.boards.results or [], key=lambda board: board.title.casefold())
        # The outlook of a board that has been scored again no longer describes it.
        same = {board.board_id for board in self.boards if earlier.get(board.board_id) is board}
        self._is_current = False
        if self.prospects:
            self.prospects = {key: prospect for key, prospect in self.prospects.items() if key in same} or None
        for topic in ("changes", "troubles", "prospects"):
            self._context.work.forget(topic)
        self._pause.start()
        self.changed.emit()

    def mark_seen(self, board_ids: Collection[str]) -> None:
        context = self._context
        context.work.change(on_boards(mark_seen, board_ids), lambda _: self._ask())

    def lapses_soon(self, board_id: str) -> bool:
        prospect = (self.prospects or {}).get(board_id)
        return prospect is not None and looks.lapses_soon(prospect.outlook, today())

    def briefing(self) -> str:
        if not self._is_current:
            return "Checking what has changed…"
        moved = sum(change.moves_verdict for change in self.changes.values())
        soon = sum(self.lapses_soon(board.board_id) for board in self.boards)
        stopped = sum(isinstance(board, StoppedBoard) for board in self.boards)
        sentences = [
            f"{counted(moved, 'verdict')} changed since you last looked."
            if moved
            else "No verdict has changed since you last looked.",
            soon and f"{counted(soon, 'verdict')} will lapse within a week.",
            stopped and f"{counted(stopped, 'board')} cannot be scored.",
            self.troubles and f"{counted(len(self.troubles), 'thing')} to look at under Files.",
        ]
        return " ".join(sentence for sentence in sentences if sentence)

    def _ask(self) -> None:
        self._context.work.query(on_boards(changes), self._show_changes, topic="changes")

    def _show_changes(self, found: dict[str, Change]) -> None:
        self.changes, self._is_current = found, True
        self._context.work.query(on_boards(troubles), self._show_troubles, topic="troubles")
        self.changed.emit()

    def _show_troubles(self, found: list[Trouble]) -> None:
        self.troubles = found
        self._context.work.query(on_boards(prospects), self._show_prospects, topic="prospects")
        self.changed.emit()

    def _show_prospects(self, found: dict[str, Prospect]) -> None:
        self.prospects = found
        self.changed.emit()
