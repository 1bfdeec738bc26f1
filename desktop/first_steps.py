"""From a new workspace to its first page or its first board."""

from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from desktop.boards.editing import Editing
from desktop.context import Context
from desktop.settings.model_picker import ModelPicker
from desktop.widgets.controls import button, line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, column, row
from desktop.widgets.text import Label
from ledger.errors import Refusal
from ledger.recommendations.pages.lists import PageList, parse_list
from ledger.workspace.settings import save_settings


class FirstSteps(Dialog):
    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window, "First steps", 42)
        self._context = context
        self._listed: PageList | None = None
        self.name = line_edit("Your name", context.checker)
        self.name.setAccessibleName("Your name")
        self.reader = ModelPicker(context, "reader", "None for now: the built-in reader")
        self.reader.show_settings(context.workspace.settings)
        self.url = line_edit("https://…")
        self.url.setAccessibleName("The first page's URL")
        self.board = button("Make a board…", self._make_board, "quiet")
        self._wants_board = False
        self.lay_out(
            _step("1. Who is checking?", "Every decision is stored under the name of the person who made it."),
            self.name,
            _step("2. Who reads the pages?", "The built-in reader needs no key, and sends nothing anywhere."),
            self.reader,
            _step("3. The first page", "A review or a buying guide. You will be asked to allow its site."),
            self.url,
            row(Label("Or start from measurements:", "small", "muted"), self.board, STRETCH),
            verb="Start",
            action=self._apply,
        )
        self.cancel_button.setText("Later")
        self.reader.changed.connect(self.fit)
        self.accepted.connect(self._go_on)

    def _apply(self) -> None:
        workspace = self._context.workspace
        self._context.set_checker(self.name.text())
        if (settings := self.reader.applied_to(workspace.settings)) != workspace.settings:
            save_settings(workspace.root, settings)
        self._listed = parse_list(self.url.text(), Path.cwd()) if self.url.text().strip() else None
        if self._listed and not self._listed.pages:
            raise Refusal("That is not a page's address. Copy it from the browser's address bar.")

    def _make_board(self) -> None:
        self._wants_board = True
        self.submit()
        self._wants_board = False

    def _go_on(self) -> None:
        if self._wants_board and not self._listed:
            self._context.screen_wanted.emit("Boards", None)
            Editing(self._context, self.parentWidget() or self).new_board()
            return
        self._context.screen_wanted.emit("Pages", self._listed)


def _step(title: str, about: str) -> QLayout:
    return column(Label(title, "strong"), Label(about, "small", "muted", wrap=True), gap=2)
