"""Above the page: what holds for all of its rows. Open until the first decision confirms it, then folded."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from desktop.review.field_list import FieldGrid
from desktop.theme import GAP, em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, Card, column, panel, row
from desktop.widgets.text import Label, Line, Notice
from ledger.recommendations.fields import Fields
from ledger.recommendations.review.sheet import Sheet

_ACROSS = ("category", "reviewer", "date")
_BETWEEN = "  ·  "


class PageFacts(Card):
    def __init__(self, correct: Callable[[], object]) -> None:
        self.fields = FieldGrid((*_ACROSS, "interest", "signals"))
        grid = self.fields.grid
        for position, name in enumerate(self.fields.shown):
            line, place, width = (0, 2 * position, 1) if name in _ACROSS else (position - 2, 0, 5)
            grid.addWidget(self.fields.captions[name], line, place)
            grid.addWidget(self.fields.values[name], line, place + 1, 1, width)
        for place, share in ((1, 4), (3, 3), (5, 2)):
            grid.setColumnStretch(place, share)
        self.fields.values["date"].setMinimumWidth(em(6))  # it cannot wrap
        self.summary = Line(size="small")
        self.interest = Label(size="small", wrap=True)
        self._folded = panel(column(self.summary, self.interest, gap=2))
        self._folded.setContentsMargins(GAP + 2, 0, 0, 0)
        self._hint = Label("Your first decision\nconfirms these", "small", "muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._hint.setContentsMargins(0, 0, 7, 0)
        self.correct = button("Correct  C", correct, "quiet")
        self.notices = Notice()
        beside = column(row(STRETCH, self.correct), self._hint, STRETCH, gap=0)
        super().__init__(row((self.fields, 1), (self._folded, 1), beside), self.notices, margin=6)
        self._is_confirmed = False
        self._sheet: Sheet | None = None
        self._notices: Sequence[str] = ()

    @property
    def is_folded(self) -> bool:
        return self._is_confirmed and self.fields.selected not in self.fields.shown

    def show_sheet(self, sheet: Sheet, notices: Sequence[str]) -> None:
        if sheet is self._sheet and (sheet.is_confirmed, notices) == (self._is_confirmed, self._notices):
            return
        self._sheet, self._is_confirmed, self._notices = sheet, sheet.is_confirmed, notices
        facts = Fields.blank(sheet.page)
        words = {name: facts.in_words(name, _BETWEEN) for name in self.fields.shown}
        interest = words["interest"]
        words["interest"] += f": “{facts.disclosure}”" if facts.disclosure else ""
        for name, text in words.items():
            empty = "None found" if name == "signals" else "Not given"
            self.fields.values[name].show_text(text or empty, "plain" if text else "muted")
        known = (facts.category or "No category", facts.reviewer or "no byline", facts.date or "no date")
        self.summary.setText(f"✓  {_BETWEEN.join(known)}")
        self.interest.setText(f"Interest: {interest.lower()}{_BETWEEN}{words['signals'] or 'No signals'}")
        self.notices.show_text("\n".join(f"⚠  {notice}" for notice in notices))
        self._fold()

    def select(self, field: str) -> None:
        self.fields.select(field)
        self._fold()

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        if self.is_folded:
            self.fields.chosen.emit("interest")

    def _fold(self) -> None:
        self.fields.setVisible(not self.is_folded)
        self._folded.setVisible(self.is_folded)
        self._hint.setVisible(not self._is_confirmed)
