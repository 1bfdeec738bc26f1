"""Fields with their captions. The selected one is that whose evidence is lit on the page."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop import theme
from desktop.review.looks import STANCE_TONES
from desktop.theme import GAP
from desktop.widgets.text import Label
from ledger.recommendations.fields import FIELDS, Fields

_TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignAbsolute


class FieldGrid(QWidget):
    chosen = Signal(str)

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        self.selected = ""
        self.shown = list(names)
        self.values = {name: Label(wrap=True) for name in self.shown}
        self.captions = {name: Label(FIELDS[name].title, "small", "muted") for name in self.shown}
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(GAP + 2, 3, 4, 3)
        self.grid.setHorizontalSpacing(GAP + 2)
        self.grid.setVerticalSpacing(6)
        for name, caption in self.captions.items():
            caption.setAlignment(_TOP_LEFT)
            caption.setContentsMargins(0, 1, 0, 0)
            self.values[name].setAlignment(_TOP_LEFT)
            self.values[name].setAccessibleDescription(FIELDS[name].title)

    def select(self, field: str) -> None:
        if field != self.selected:
            self.selected = field
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.selected in self.shown:
            box = self._box(self.selected)
            with QPainter(self) as painter:
                painter.fillRect(box, theme.colours().lit_faintly)
                painter.fillRect(box.x(), box.y(), 3, box.height(), theme.colours().ink("warn"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if name := next((name for name in self.shown if self._box(name).contains(event.position().toPoint())), None):
            self.chosen.emit(name)

    def _box(self, name: str) -> QRect:
        parts = [part.geometry() for part in (self.captions[name], self.values[name]) if not part.isHidden()]
        return parts[0].united(parts[-1]).adjusted(-GAP - 2, -3, 4, 3)


class FieldList(FieldGrid):
    """One proposal: its product as a heading, then what is said of it, and last whose word it is."""

    def __init__(self) -> None:
        first = ("product", "stance", "condition", "award", "rank", "top_pick")
        super().__init__(dict.fromkeys((*first, *FIELDS)))
        self.grid.setColumnStretch(1, 1)
        self.values["product"].setFont(theme.font("heading"))
        self.captions["reviewer"].setText("By")
        self.captions["product"].setParent(self)
        self.captions["product"].hide()
        self.grid.addWidget(self.values["product"], 0, 0, 1, 2)
        for position, name in enumerate(self.shown[1:], start=1):
            self.grid.addWidget(self.captions[name], position, 0)
            self.grid.addWidget(self.values[name], position, 1)

    def show_fields(self, fields: Fields, names: Collection[str], edited: Collection[str] = ()) -> None:
        worth_showing = (name for name in names if FIELDS[name].is_shown_empty or getattr(fields, name))
        wanted = {name for name in worth_showing if name != "job" or fields.has_own_job}
        toggled, self.shown = wanted ^ {*self.shown}, [name for name in self.values if name in wanted]
        for name, value in self.values.items():
            if name in wanted:
                text = "\n".join(in_lines(fields, name))
                tone = STANCE_TONES[fields.stance] if name == "stance" else "accent" if name in edited else "plain"
                value.show_text(text or "Not given", tone if text else "muted")
            if name in toggled:
                value.setVisible(name in wanted)
                self.captions[name].setVisible(name in wanted and name != "product")
        self.update()


def in_lines(fields: Fields, name: str) -> list[str]:
    """Whole, since all of it may be published."""
    lead = {"reasons": "+ ", "drawbacks": "\N{MINUS SIGN} ", "signals": "• "}.get(name, "")
    return [lead + part for part in FIELDS[name].parts(getattr(fields, name))]
