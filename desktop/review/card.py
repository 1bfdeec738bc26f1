"""The right of the desk: one proposal, what is known about it, and the ways to decide it."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop import theme
from desktop.review.looks import STANCE_TONES, heading_for
from desktop.theme import GAP, em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, column, panel, row, scrolling
from desktop.widgets.text import Chip, Label, Line, Notice
from ledger.review.fields import INTEREST_WORDS, REJECT_WORDS, STANCE_WORDS, Fields
from ledger.review.sheet import Item
from ledger.text import shortened
from ledger.workspace.settings import BUILT_IN_READER, reader_name

# By the name that evidence gives each field.
FIELD_TITLES = {
    "product": "Product",
    "job": "Job",
    "stance": "Stance",
    "reasons": "Reasons",
    "reviewer": "Recommended by",
    "date": "Date",
    "disclosed_interest": "Interest",
}
_VERBS = {None: ("Accept", "Reject"), "reworded": ("Keep row", "Withdraw"), "gone": ("Withdraw", "Keep row")}
_LONGEST_QUOTE = 400


class Verdicts(Protocol):
    def accept(self) -> None: ...
    def reject(self, reason: str = ...) -> None: ...
    def edit(self) -> None: ...
    def park(self) -> None: ...
    def merge_near_match(self) -> None: ...
    def show_runs(self) -> None: ...


def field_texts(fields: Fields) -> dict[str, str]:
    sentence = f": “{shortened(fields.disclosure, 110)}”" if fields.disclosure else ""
    return {
        "product": fields.product,
        "job": fields.job,
        "stance": STANCE_WORDS[fields.stance],
        "reasons": "\n".join(f"• {reason}" for reason in fields.reasons),
        "reviewer": fields.reviewer or "",
        "date": fields.date or "",
        "disclosed_interest": INTEREST_WORDS[fields.interest] + sentence,
    }


class FieldList(QWidget):
    """The selected field is the one whose evidence is lit."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.selected = "product"
        self.values = {name: Label(size="strong" if name == "product" else "body", wrap=True) for name in FIELD_TITLES}
        grid = QGridLayout(self)
        grid.setContentsMargins(GAP + 2, 4, 4, 4)
        grid.setSpacing(GAP)
        grid.setColumnStretch(1, 1)
        for position, (name, title) in enumerate(FIELD_TITLES.items()):
            caption = Label(title.replace(" ", "\n"), "small", "muted")
            caption.setAlignment(Qt.AlignmentFlag.AlignTop)
            caption.setContentsMargins(0, 1, 0, 0)
            self.values[name].setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignAbsolute)
            self.values[name].setAccessibleDescription(title)
            grid.addWidget(caption, position, 0)
            grid.addWidget(self.values[name], position, 1)

    def show_fields(self, fields: Fields) -> None:
        for name, text in field_texts(fields).items():
            tone = STANCE_TONES[fields.stance] if name == "stance" else "plain"
            self.values[name].show_text(text or "Not given", tone if text else "muted")

    def select(self, field: str) -> None:
        self.selected = field
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        box = self.values[self.selected].geometry().adjusted(0, -4, 0, 4)
        with QPainter(self) as painter:
            painter.fillRect(0, box.y(), self.width(), box.height(), theme.colours().lit_faintly)
            painter.fillRect(0, box.y(), 3, box.height(), theme.colours().ink("warn"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y()
        self.chosen.emit(min(self.values, key=lambda name: abs(self.values[name].geometry().center().y() - y)))


class ProposalCard(QWidget):
    def __init__(self, verdicts: Verdicts) -> None:
        super().__init__()
        self.state = Chip()
        self.origin = Line(size="small", tone="muted")
        self.runs = button("Runs  I", verdicts.show_runs, "quiet")
        self.fields = FieldList()
        self.warnings = Notice()
        self.change = Notice(tone="plain")
        self.notes = Notice(tone="accent")
        self.near = Label(size="small", wrap=True)
        self.merge = button("Same: merge  Y", verdicts.merge_near_match, "quiet")
        self.boards = Label(size="small", wrap=True)
        self._near_panel = panel(row((self.near, 1), self.merge))
        apart = Label("On the boards. No row ever changes a score.", "small", "muted", wrap=True)
        self._boards_panel = panel(column(apart, self.boards, gap=2))
        self.accept = button("", verdicts.accept, "primary")
        self.reject = button("", verdicts.reject)
        self.edit = button("Edit  E", verdicts.edit)
        self.park = button("", verdicts.park)
        self._reasons = _reason_buttons(verdicts.reject)
        self._actions = panel(column(row(self.accept, self.reject, self.edit, self.park, gap=4), self._reasons, gap=6))
        details = (self.change, self.fields, self.warnings, self.notes, self._near_panel, self._boards_panel)
        self.setLayout(
            column(
                row(self.state, (self.origin, 1), self.runs), (scrolling(column(*details, STRETCH)), 1), self._actions
            )
        )
        for each in (self.accept, self.reject, self.edit, self.park):
            each.setProperty("narrow", True)
        self.setMinimumWidth(em(24))

    def show_item(self, item: Item) -> None:
        proposal = item.proposal
        self.state.show_text(*heading_for(item))
        self.origin.setText(f"Found by {reader_name(proposal.model)}")
        self.runs.setVisible(proposal.model not in (None, BUILT_IN_READER) or proposal.disputed)
        self.fields.show_fields(item.fields)
        self.warnings.show_text("\n".join(f"⚠  {warning}" for warning in proposal.warnings))
        self.notes.show_text("\n".join(f"{note.author}: {note.text}" for note in item.notes))
        self.change.show_text(_before_and_after(item) or "\n".join(item.verdicts))
        accept, reject = _VERBS[proposal.change]
        self.accept.setText(f"{accept}  A")
        self.reject.setText(f"{reject}  R")
        self.park.setText("Unpark  P" if item.state == "parked" else "Park  P")
        self._actions.setEnabled(item.task is not None)
        self.park.setEnabled(item.task == "decide")
        for editing in (self.edit, self._reasons):
            editing.setEnabled(proposal.change != "gone")

    def show_surroundings(self, near_match: str, boards: list[str]) -> None:
        self.near.setText(near_match)
        self._near_panel.setVisible(bool(near_match))
        self.boards.setText("\n".join(boards))
        self._boards_panel.setVisible(bool(boards))


def _before_and_after(item: Item) -> str:
    if item.change is None:
        return ""
    before, after = (shortened(text, _LONGEST_QUOTE) for text in (item.change.before, item.change.after))
    return f"Before: “{before}”\n\nNow: " + (f"“{after}”" if after else "the page no longer names this product.")


def _reason_buttons(reject: Callable[[str], object]) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(0)
    grid.addWidget(Label("Or reject as", "small", "muted"), 0, 0)
    for number, (reason, words) in enumerate(REJECT_WORDS.items(), start=1):
        each = button(f"{number}  {words}", lambda reason=reason: reject(reason), "quiet")  # type: ignore[misc]
        each.setAccessibleName(f"Reject: {words}")
        each.setFont(theme.font("small"))
        each.setProperty("listed", True)
        each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has a key, and seven more stops would slow Tab down
        grid.addWidget(each, number % 4, number // 4)
    return panel(grid)
