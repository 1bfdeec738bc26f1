"""One entry of the rights register. Each change is written as soon as it is made."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.records.source import Source
from desktop.context import Context
from desktop.editing.tolerances import TolerancesDialog
from desktop.sources.words import GRADE_WORDS, RIGHTS_WORDS
from desktop.widgets.controls import Choice, button, check_box, line_edit
from desktop.widgets.layout import column, form, panel, row
from desktop.widgets.text import Label
from ledger.boards.editing.sources import SAFEGUARD_WORDS
from ledger.workspace.sites import update_source

_TEXTS = {
    "name": ("Name", "As readers should see it"),
    "owner": ("Owner", "The company behind it. Sources with one owner count once in a consensus"),
    "url": ("Home page", "https://…"),
    "licence": ("Licence", "Such as CC BY 4.0, or the terms agreed"),
    "attribution": ("Credit line", "The words that it asks us to print"),
    "supplies": ("Supplies", "What we take from it"),
}
_KEPT: dict[bool | str, str] = {False: "No", True: "Yes", "n/a": "Does not apply"}


class SourceForm(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._source: Source | None = None
        self.rights = Choice(RIGHTS_WORDS)
        self.grade = Choice(GRADE_WORDS)
        self.texts = {name: line_edit(hint) for name, (_, hint) in _TEXTS.items()}
        titled = {_TEXTS[name][0]: field for name, field in self.texts.items()}
        self.own_test = check_box(
            "It is a test of our own", toggled=lambda: self._save("own_test", self.own_test.isChecked())
        )
        self.local_only = check_box(
            "Stays on this computer: only the built-in reader or a local model reads it",
            toggled=lambda: self._save("local_only", self.local_only.isChecked()),
        )
        self.safeguards = {name: Choice(_KEPT, words, self._save_safeguards) for name, words in SAFEGUARD_WORDS.items()}
        captioned = (
            column(Label(SAFEGUARD_WORDS[name], "small", "muted"), kept, gap=2)
            for name, kept in self.safeguards.items()
        )
        self._safeguards_panel = panel(row(*captioned))
        self.tolerances = button("Tolerances…", self._edit_tolerances, "quiet")
        measurements = panel(column(row((self.grade, 1), self.tolerances, self.own_test), self._safeguards_panel))
        self.grade.setAccessibleName("Grade of its measurements")
        self.setLayout(
            form({"Rights": self.rights, "Its pages": self.local_only, **titled, "Its measurements": measurements})
        )
        self.rights.activated.connect(lambda: self._save("status", self.rights.value()))
        self.grade.activated.connect(lambda: self._save("protocol_grade", self.grade.value()))
        for name, field in self.texts.items():
            field.editingFinished.connect(partial(self._save_text, name))

    def show_source(self, source: Source) -> None:
        same, self._source = self._source is not None and self._source.id == source.id, source
        self.rights.set_value(source.status)
        self.grade.set_value(source.protocol_grade)
        self.tolerances.setText(f"Tolerances ({len(source.tolerances)})…" if source.tolerances else "Tolerances…")
        self.local_only.setChecked(source.local_only)
        self.own_test.setChecked(source.own_test)
        self._safeguards_panel.setVisible(source.own_test)
        for name, kept in self.safeguards.items():
            kept.set_value(getattr(source.safeguards, name) or False)
        for name, field in self.texts.items():
            value = getattr(source, name) or ""
            if not (same and field.isModified()):
                field.setText(value if isinstance(value, str) else ", ".join(value))

    def _edit_tolerances(self) -> None:
        if self._source:
            TolerancesDialog(self._context, self, self._source).open()

    def _save_safeguards(self) -> None:
        self._save("safeguards", {name: kept.value() for name, kept in self.safeguards.items()})

    def _save_text(self, name: str) -> None:
        field = self.texts[name]
        if field.isModified() and self._save(name, field.text().strip() or None):
            field.setModified(False)

    def _save(self, name: str, value: object) -> bool:
        if (source := self._source) is None:
            return False
        fields = {"id": source.id, "status": source.status, name: value}

        def save() -> str:
            update_source(self._context.workspace.root, fields)
            return f"Changed {source.name or source.id} in the rights register"

        return self._context.act(save)
