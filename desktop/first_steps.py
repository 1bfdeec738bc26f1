"""From a new workspace to its first page: a name, a reader, and a URL."""

from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from desktop.context import Context
from desktop.settings.model_picker import ModelPicker
from desktop.widgets.controls import line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import column
from desktop.widgets.text import Label
from ledger.errors import Refusal
from ledger.pages.lists import PageList, parse_list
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
        self.lay_out(
            _step("1. Who is checking?", "Every decision is stored under the name of the person who made it."),
            self.name,
            _step("2. Who reads the pages?", "The built-in reader needs no key, and sends nothing anywhere."),
            self.reader,
            _step("3. The first page", "A review or a buying guide. You will be asked to allow its site."),
            self.url,
            verb="Start",
            action=self._apply,
        )
        self.cancel_button.setText("Later")
        self.reader.changed.connect(self.fit)
        self.accepted.connect(self._add_page)

    def _apply(self) -> None:
        workspace = self._context.workspace
        self._context.set_checker(self.name.text())
        if (settings := self.reader.applied_to(workspace.settings)) != workspace.settings:
            save_settings(workspace.root, settings)
        self._listed = parse_list(self.url.text(), Path.cwd()) if self.url.text().strip() else None
        if self._listed and not self._listed.pages:
            raise Refusal("That is not a page's address. Copy it from the browser's address bar.")

    def _add_page(self) -> None:
        self._context.screen_wanted.emit("Pages", self._listed)


def _step(title: str, about: str) -> QLayout:
    return column(Label(title, "strong"), Label(about, "small", "muted", wrap=True), gap=2)
