"""The boards to publish, and what the next publication would change on each."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from core.engine.results import BoardResult, StoppedBoard
from desktop.widgets.controls import button, check_box, shortcut
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel, row, split
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column, ListItem, TitleList
from desktop.widgets.text import Label, Line
from ledger.publishing.publish import PublicationPreview

_COLUMNS: list[Column[tuple[str, str]]] = [
    Column("Change", lambda line: line[0]),
    Column("Causes", lambda line: line[1]),
]


class ChangesView(QWidget):
    def __init__(self, choice_changed: Callable[[], object], edit_board: Callable[[str], object]) -> None:
        super().__init__()
        self._choice_changed = choice_changed
        self._titles: dict[str, str] = {}
        self._drafts: set[str] = set()
        self._left_out: set[str] = set()
        self._preview: PublicationPreview | None = None
        self.boards = TitleList[str]("Boards to publish", self._entry)
        self.boards.moved.connect(self._show_board)
        self.title, self.sentence = Line(size="heading"), Label(wrap=True)
        self.included = check_box("Publish this board", toggled=self._toggle)
        self.alone = button("Only this one", self._only_this, "quiet")
        self.everything = button("All boards", lambda: self._leave_out(set()), "quiet")
        self.edit_draft = button("Edit the board…", lambda: edit_board(self.boards.current() or ""))
        self.lines = Sentences("What would change", _COLUMNS)
        self.footer = Label(size="small", tone="muted", wrap=True)
        heading = row((self.title, 1), self.everything, self.alone, self.included, self.edit_draft)
        detail = panel(column(heading, self.sentence, (self.lines, 1), self.footer))
        self.body = OrEmpty(split((self.boards, 1), (detail, 3)))
        self.setLayout(column(self.body))
        shortcut(self.boards, "Space", self.included.click)

    @property
    def wanted(self) -> list[str] | None:
        """None for every board that is not a draft."""
        return sorted(self._titles.keys() - self._drafts - self._left_out) if self._left_out else None

    def list_boards(self, boards: Sequence[BoardResult | StoppedBoard]) -> None:
        self._titles = {board.board_id: board.title for board in boards}
        self._drafts = {board.board_id for board in boards if isinstance(board, BoardResult) and board.board.draft}
        ids = sorted(self._titles, key=lambda board_id: self._titles[board_id].casefold())
        self.boards.show_records(ids, ids)
        self._show_board()

    def show_preview(self, preview: PublicationPreview | None) -> None:
        self._preview = preview
        self.body.show_unless_empty(
            self._titles or preview is None,
            "No boards yet",
            "Make one on the Boards screen, or publish the ledger alone.",
        )
        self.boards.viewport().update()
        self._show_board()

    def include(self, board_id: str) -> None:
        self._leave_out(self._left_out - {board_id})

    def _toggle(self) -> None:
        if board_id := self.boards.current():
            self._leave_out(self._left_out ^ {board_id})

    def _only_this(self) -> None:
        self._leave_out(self._titles.keys() - {self.boards.current()})

    def _leave_out(self, board_ids: set[str]) -> None:
        self._left_out = board_ids
        self._choice_changed()

    def _entry(self, board_id: str) -> ListItem:
        title, preview = self._titles[board_id], self._preview
        if board_id in self._drafts:
            return ListItem(title, "A draft is never published", faded=True)
        if board_id in self._left_out:
            return ListItem(title, "Left as it is on the site", faded=True)
        if preview is None:
            return ListItem(title, "Checking…")
        if any(blocker.board_id == board_id for blocker in preview.blockers) or board_id not in preview.boards:
            return ListItem(title, "Cannot be published yet", "✕ Blocked", "bad")
        board = preview.boards[board_id]
        if not board.is_new:
            return ListItem(title, "Unchanged since it was published")
        badge = "New" if board.story.since is None else "Changes" if board.story.moves else ""
        return ListItem(title, board.story.summary, badge, "accent")

    def _show_board(self) -> None:
        board_id, preview = self.boards.current() or "", self._preview
        may_choose = bool(board_id) and board_id not in self._drafts
        self.title.setText(self._titles.get(board_id, ""))
        self.included.setVisible(may_choose)
        self.included.setEnabled(may_choose)
        self.edit_draft.setVisible(board_id in self._drafts)
        self.included.setChecked(may_choose and board_id not in self._left_out)
        self.alone.setVisible(may_choose and len(self._titles) > 1)
        self.everything.setVisible(bool(self._left_out))
        board = preview.boards.get(board_id) if preview else None
        self.sentence.show_text(board.sentence if board else "")
        self.lines.show_records(board.story.lines if board and board.is_new else [])
        self.lines.placeholder = self._entry(board_id).detail if board_id else ""
        if board_id in self._drafts:
            self.lines.placeholder += ". When it is ready, edit the board and clear Draft."
        self.lines.viewport().update()
        if board and board.is_new:
            since = f"Compared with its publication of {board.story.since}. " if board.story.since else ""
            self.footer.setText(f"{since}It will be sealed as {board.snapshot}, which is never overwritten.")
        elif board:
            self.footer.setText(f"It is sealed as {board.snapshot}.")
        else:
            kept = preview.kept.get(board_id) if preview else None
            self.footer.setText(f"The site keeps its publication of {kept}." if kept else "")
