"""What the Boards screen calls. Each function opens its dialog, once the scoring process has given what it needs."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from desktop.context import Context
from desktop.editing.board.editor import BoardEditor
from desktop.editing.entries import AddEntry, CorrectEntry, RetractEntry
from desktop.editing.importing.dialog import ImportDialog, choose_table
from desktop.editing.own_tests.listing import OwnTests
from desktop.editing.past_imports import PastImports
from desktop.editing.price_sheet import PriceSheetDialog
from desktop.editing.working import now
from ledger.editing.boards import open_board
from ledger.editing.entries import board_to_enter, open_entry
from ledger.editing.fields import Kind

T = TypeVar("T")


def new_board(context: Context, parent: QWidget) -> None:
    editor = BoardEditor(context, parent)
    editor.created.connect(lambda board_id: context.screen_wanted.emit("Boards", board_id))
    editor.open()


def edit_board(context: Context, parent: QWidget, board_id: str) -> None:
    context.attempt(lambda: BoardEditor(context, parent, open_board(context.workspace.root, board_id)).open())


def import_file(context: Context, parent: QWidget, board_id: str | None = None, path: Path | str | None = None) -> None:
    if path is None:
        choose_table(parent, lambda chosen: import_file(context, parent, board_id, chosen))
    else:
        ImportDialog(context, parent, Path(path), board_id).open()


def past_imports(context: Context, parent: QWidget) -> None:
    PastImports(context, parent).open()


def own_tests(context: Context, parent: QWidget, board_id: str) -> None:
    _open(context, lambda board: OwnTests(context, parent, board_id, board), board_to_enter, board_id)


def add_measurement(
    context: Context, parent: QWidget, board_id: str, product: str | None = None, metric: str | None = None
) -> None:
    _open(
        context, lambda board: AddEntry(context, parent, "evidence", board, product, metric), board_to_enter, board_id
    )


def correct_measurement(context: Context, parent: QWidget, row_id: str) -> None:
    _change(context, parent, CorrectEntry, "evidence", row_id)


def retract_measurement(context: Context, parent: QWidget, row_id: str) -> None:
    _change(context, parent, RetractEntry, "evidence", row_id)


def add_price(context: Context, parent: QWidget, board_id: str, product: str | None = None) -> None:
    _open(context, lambda board: AddEntry(context, parent, "prices", board, product), board_to_enter, board_id)


def correct_price(context: Context, parent: QWidget, row_id: str) -> None:
    _change(context, parent, CorrectEntry, "prices", row_id)


def retract_price(context: Context, parent: QWidget, row_id: str) -> None:
    _change(context, parent, RetractEntry, "prices", row_id)


def verify_prices(context: Context, parent: QWidget, board_id: str) -> None:
    PriceSheetDialog(context, parent, board_id).open()


def _change(
    context: Context, parent: QWidget, dialog: type[CorrectEntry | RetractEntry], kind: Kind, row_id: str
) -> None:
    _open(context, lambda entry: dialog(context, parent, entry), open_entry, kind, row_id, now())


def _open(context: Context, dialog: Callable[[T], QDialog], fetch: Callable[..., T], *arguments: object) -> None:
    context.boards.call(fetch, *arguments, then=lambda found: dialog(found).open(), failed=context.warned.emit)
