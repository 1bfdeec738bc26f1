"""Opens the dialogs that change a board's files. They load on first use, which keeps this screen quick to open."""

from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from PySide6.QtWidgets import QWidget

from core.engine.results import NextStep
from desktop.context import Context
from desktop.editing.working import now
from desktop.work import on_boards

if TYPE_CHECKING:
    from core.records.board import Board
    from desktop.editing.entries import CorrectEntry, RetractEntry
    from ledger.boards.editing.fields import Kind

_PART_TO_EDIT = {"candidates": "candidates", "eligibility": "candidates", "inseparable": "metrics"}


class Editing:
    def __init__(self, context: Context, parent: QWidget) -> None:
        self._context, self._parent = context, parent

    def new_board(self) -> None:
        from desktop.editing.board.editor import BoardEditor

        editor = BoardEditor(self._context, self._parent)
        editor.created.connect(lambda board_id: self._context.screen_wanted.emit("Boards", board_id))
        editor.open()

    def edit_board(self, board_id: str, at: str = "title") -> None:
        from desktop.editing.board.editor import BoardEditor
        from ledger.boards.editing.boards import open_board

        def edit() -> None:
            editor = BoardEditor(self._context, self._parent, open_board(self._context.workspace.root, board_id))
            editor.open()
            editor.turn_to(at)

        self._context.attempt(edit)

    def import_file(self, board_id: str | None = None, path: Path | str | None = None) -> None:
        from desktop.editing.importing.dialog import ImportDialog, choose_table

        if path is None:
            choose_table(self._parent, lambda chosen: self.import_file(board_id, chosen))
        else:
            ImportDialog(self._context, self._parent, Path(path), board_id).open()

    def past_imports(self) -> None:
        from desktop.editing.past_imports import PastImports

        PastImports(self._context, self._parent).open()

    def own_tests(self, board_id: str) -> None:
        from desktop.editing.own_tests.listing import OwnTests
        from ledger.boards.editing.entries import board_to_enter

        self._context.work.query(
            on_boards(board_to_enter, board_id),
            lambda board: OwnTests(self._context, self._parent, board_id, board).open(),
        )

    def add(self, kind: "Kind", board_id: str, product: str | None = None, metric: str | None = None) -> None:
        from desktop.editing.entries import AddEntry
        from ledger.boards.editing.entries import board_to_enter, last_offer

        def ask(board: "Board") -> None:
            dialog = AddEntry(self._context, self._parent, kind, board, product, metric)
            dialog.open()
            if kind == "prices":
                dialog.ask("", last_offer, board_id, then=dialog.suggest)

        self._context.work.query(on_boards(board_to_enter, board_id), ask)

    def correct(self, kind: "Kind", row_id: str) -> None:
        from desktop.editing.entries import CorrectEntry

        self._change(CorrectEntry, kind, row_id)

    def retract(self, kind: "Kind", row_id: str) -> None:
        from desktop.editing.entries import RetractEntry

        self._change(RetractEntry, kind, row_id)

    def verify_prices(self, board_id: str) -> None:
        from desktop.editing.price_sheet import PriceSheetDialog

        PriceSheetDialog(self._context, self._parent, board_id).open()

    def settle(self, board_id: str, step: NextStep) -> None:
        match step.remedy:
            case "add_measurement":
                self.add("evidence", board_id, step.product, step.metric)
            case "add_price":
                self.add("prices", board_id, step.product)
            case "correct_price":
                self.correct("prices", step.price_id or "")
            case "verify_prices":
                self.verify_prices(board_id)
            case "edit_board":
                self.edit_board(board_id, _PART_TO_EDIT.get(step.kind, "title"))
            case unknown:
                assert_never(unknown)

    def _change(self, dialog: "type[CorrectEntry | RetractEntry]", kind: "Kind", row_id: str) -> None:
        from ledger.boards.editing.entries import open_entry

        self._context.work.query(
            on_boards(open_entry, kind, row_id, now()), lambda entry: dialog(self._context, self._parent, entry).open()
        )
