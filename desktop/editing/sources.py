"""Choosing a source, or registering one without leaving the form."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.files.sources import read_sources
from desktop.context import Context
from desktop.editing.parts import UNCHOSEN, Input, OpenChoice, set_text, text_box, text_of
from desktop.sources.words import GRADE_WORDS, RIGHTS_WORDS
from desktop.widgets.controls import button
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import form, row
from desktop.widgets.text import Label
from ledger.boards.editing.sources import register_source

_ADVICE = "Its measurements count only if we may publish them, and its method is at least documented."


class SourceDialog(Dialog):
    """With `source_id`, it registers or changes that source; otherwise it makes a new one."""

    def __init__(
        self, context: Context, parent: QWidget, then: Callable[[str], object], source_id: str | None = None
    ) -> None:
        known = read_sources(context.workspace.root)[0].get(source_id or "")
        super().__init__(parent, "Change a source" if known else "Register a source", 40)
        self.boxes: dict[str, Input] = {
            "name": text_box("Name", "Who publishes the data"),
            "url": text_box("Home page", "https://"),
            "status": OpenChoice(UNCHOSEN | {str(code): words for code, words in RIGHTS_WORDS.items()}, "Rights"),
            "protocol_grade": OpenChoice(UNCHOSEN | {str(code): words for code, words in GRADE_WORDS.items()}, "Grade"),
            "licence": text_box("Licence", "Such as CC BY 4.0"),
            "attribution": text_box("Credit line", "Printed wherever its data is published"),
        }
        for name, box in self.boxes.items():
            set_text(box, getattr(known, name, None) or ((source_id or "") if name == "name" else ""))

        def register() -> None:
            texts = {name: text_of(box) for name, box in self.boxes.items()}
            registered = register_source(context.workspace.root, texts, source_id)
            context.changed.emit()
            then(registered)

        fields = form({box.accessibleName(): box for box in self.boxes.values()})
        self.lay_out(Label(_ADVICE, tone="muted", wrap=True), fields, verb="Save source", action=register)


class SourcePicker(QWidget):
    chosen = Signal()

    def __init__(self, context: Context, unchosen: str = UNCHOSEN[""]) -> None:
        super().__init__()
        self._context, self._unchosen = context, unchosen
        self.pick = OpenChoice({"": unchosen}, "Source")
        self.pick.activated.connect(lambda: self.chosen.emit())
        self.new_button = button("New…", lambda: SourceDialog(context, self, self._registered).open(), "quiet")
        self.new_button.setAccessibleName("Register a new source")
        self.setLayout(row((self.pick, 1), self.new_button, gap=4))
        self._list()

    def choose(self, source_id: str) -> None:
        self._list()
        self.pick.choose(source_id)

    def _list(self) -> None:
        sources = read_sources(self._context.workspace.root)[0].values()
        names = sorted(((source.id, source.name or source.id) for source in sources), key=lambda each: each[1].lower())
        self.pick.set_options({"": self._unchosen} | dict(names))

    def _registered(self, source_id: str) -> None:
        self.choose(source_id)
        self.chosen.emit()
