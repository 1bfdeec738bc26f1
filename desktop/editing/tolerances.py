"""The tolerances that a source documents: each is the interval of its rows that give none."""

from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from core.records.source import Source
from desktop.context import Context
from desktop.editing.board.lists import Boxes, GrowingList
from desktop.editing.parts import text_box
from desktop.theme import em
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label
from ledger.boards.editing.sources import set_tolerances, tolerance_texts

_ADVICE = (
    "How far off the source says that its measurements may be. A row of that metric, in that unit, with no interval "
    "of its own gets this one."
)
_BOXES = {
    "metric": ("Metric", "As evidence names it", 3),
    "plus_minus": ("Plus or minus", "", 2),
    "unit": ("Unit", "As in its rows", 2),
    "url": ("Where it says so", "https://", 5),
}


def _line(remove: QPushButton) -> tuple[Boxes, QLayout]:
    boxes: Boxes = {name: text_box(label, hint) for name, (label, hint, _) in _BOXES.items()}
    return boxes, row(*((boxes[name], share) for name, (_, _, share) in _BOXES.items()), remove)


class TolerancesDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, source: Source) -> None:
        super().__init__(parent, f"Tolerances of {source.name or source.id}", 58)
        self.lines = GrowingList("tolerance", _line, [(label, share) for label, _, share in _BOXES.values()])
        self.lines.fill(tolerance_texts(source) or [{}])

        def save() -> None:
            context.done(set_tolerances(context.workspace.root, source.id, self.lines.texts()))

        lines = scrolling(column(self.lines, STRETCH))
        lines.setMinimumHeight(em(14))
        self.lay_out(Label(_ADVICE, tone="muted", wrap=True), (lines, 1), verb="Save tolerances", action=save)
