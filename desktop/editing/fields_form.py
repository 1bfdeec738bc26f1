"""Boxes for the fields of a measurement or a price."""

from collections.abc import Iterable, Mapping

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget
from shiboken6 import isValid

from desktop.context import Context
from desktop.editing.parts import UNCHOSEN, Input, OpenChoice, offer, set_text, text_box, text_of
from desktop.editing.sources import SourcePicker
from desktop.widgets.controls import check_box
from desktop.widgets.layout import form
from desktop.work import on_boards
from ledger.boards.editing.entries import known_origins
from ledger.boards.editing.fields import FIELDS, Kind


class FieldBoxes:
    def __init__(self, context: Context, kind: Kind, choices: Mapping[str, Iterable[str]] | None = None) -> None:
        """`choices` turns the boxes of those fields into lists."""
        self._context, self._fields, self._choices = context, FIELDS[kind], choices or {}
        self.boxes: dict[str, Input] = {}
        self.widgets: dict[str, QWidget] = {}

    def form(self, names: Iterable[str]) -> QFormLayout:
        return form({self._fields[name].label: self._made(name) for name in names})

    def texts(self) -> dict[str, str]:
        return {name: text_of(box) for name, box in self.boxes.items()}

    def fill(self, texts: Mapping[str, str]) -> None:
        for name, text in texts.items():
            if name in self.boxes:
                set_text(self.boxes[name], text)

    def hint(self, name: str, text: str) -> None:
        if text and isinstance(box := self.boxes.get(name), QLineEdit):
            box.setPlaceholderText(text)

    def _made(self, name: str) -> QWidget:
        field = self._fields[name]
        if name == "source_id":
            picker = self.widgets[name] = SourcePicker(self._context)
            self.boxes[name] = picker.pick
            return picker
        if field.shape == "flag":
            flag = self.boxes[name] = self.widgets[name] = check_box(field.hint)
            flag.setAccessibleName(field.label)
            return flag
        choices = {each: each for each in self._choices.get(name, ())} or dict(field.choices)
        box = OpenChoice(UNCHOSEN | choices, field.label) if choices else text_box(field.label, field.hint)
        self.boxes[name] = self.widgets[name] = box
        if name == "origin_group" and isinstance(box, QLineEdit):
            self._offer_origins(box)
        return box

    def _offer_origins(self, box: QLineEdit) -> None:
        self._context.work.query(
            on_boards(known_origins), lambda names: offer(box, names) if isValid(box) else None, failed=lambda _: None
        )
