"""The right of the desk: one proposal, what is known about it, and the ways to decide it."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from core.text import shortened
from desktop import theme
from desktop.review.field_list import FieldList
from desktop.review.looks import heading_for
from desktop.theme import GAP, em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, column, panel, row, scrolling
from desktop.widgets.text import Chip, Label, Line, Notice
from ledger.recommendations.fields import FIELDS, REJECT_WORDS
from ledger.recommendations.review.sheet import Item, Sheet
from ledger.workspace.settings import BUILT_IN_READER, reader_name

_LONGEST_QUOTE = 400


class Verdicts(Protocol):
    def accept(self) -> None: ...
    def reject(self, reason: str = ...) -> None: ...
    def edit(self) -> None: ...
    def park(self) -> None: ...
    def merge_near_match(self) -> None: ...
    def show_runs(self) -> None: ...


class ProposalCard(QWidget):
    def __init__(self, verdicts: Verdicts) -> None:
        super().__init__()
        self.state = Chip()
        self.origin = Line(size="small", tone="muted")
        self.runs = button("Runs  I", verdicts.show_runs, "quiet")
        self.fields = FieldList()
        self.warnings = Notice()
        self.edits = Notice(tone="accent")
        self.change = Notice(tone="plain")
        self.notes = Notice(tone="accent")
        self.near = Label(size="small", wrap=True)
        self.merge = button("Same: merge  Y", verdicts.merge_near_match, "quiet")
        self.boards = Label(size="small", wrap=True)
        self._near_panel = panel(row((self.near, 1), self.merge))
        apart = Label("On the boards. No row ever changes a score.", "small", "muted", wrap=True)
        self._boards_panel = panel(column(apart, self.boards, gap=2))
        self._near_panel.setContentsMargins(GAP + 2, 0, 0, 0)  # in line with the fields
        self._boards_panel.setContentsMargins(GAP + 2, GAP, 0, 0)
        self.accept = button("", verdicts.accept, "primary")
        self.reject = button("", verdicts.reject)
        self.edit = button("Edit  E", verdicts.edit)
        self.park = button("", verdicts.park)
        self._reasons = _reason_buttons(verdicts.reject)
        self._actions = panel(column(row(self.accept, self.reject, self.edit, self.park, gap=4), self._reasons, gap=6))
        details = (self.change, self.fields, self.notes, self._near_panel, self._boards_panel)
        heading = row(self.state, (self.origin, 1), self.runs)
        self.setLayout(
            column(heading, (scrolling(column(*details, STRETCH)), 1), self.warnings, self.edits, self._actions)
        )
        for each in (self.accept, self.reject, self.edit, self.park):
            each.setProperty("narrow", True)
        self.setMinimumWidth(em(22.5))

    def show_item(self, sheet: Sheet, item: Item) -> None:
        proposal, edited = item.proposal, item.amended.differing_from(item.fields) if item.taken else []
        self.state.show_text(*heading_for(item))
        self.origin.setText(f"Found by {reader_name(proposal.model)}")
        self.runs.setVisible(proposal.model not in (None, BUILT_IN_READER) or proposal.disputed)
        self.fields.show_fields(item.amended, sheet.own_fields(item), edited)
        titles = ", ".join(FIELDS[name].title.lower() for name in edited)
        self.edits.show_text(titles and f"Edited: {titles}. A accepts it so; U takes the last edit back.")
        self.warnings.show_text("\n".join(f"⚠  {warning}" for warning in item.warnings))
        self.notes.show_text("\n".join(f"{note.author}: {note.text}" for note in item.notes))
        self.change.show_text(_before_and_after(item) or "\n".join(item.verdicts))
        accept, reject = ("Update", "Leave") if proposal.change else ("Accept", "Reject")
        accept = "Withdraw" if proposal.change == "gone" else accept
        self.accept.setText(f"{accept}  A")
        self.reject.setText(f"{reject}  R")
        self.park.setText("Unpark  P" if item.state == "parked" else "Park  P")
        self._actions.setEnabled(item.question is not None)
        self.park.setEnabled(item.question == "decide")
        self.edit.setEnabled(proposal.change != "gone")
        self._reasons.setVisible(proposal.change is None)

    def show_side_notes(self, near_match: str, boards: list[str]) -> None:
        self.near.setText(near_match)
        self._near_panel.setVisible(bool(near_match))
        self.boards.setText("\n".join(boards))
        self._boards_panel.setVisible(bool(boards))


def _before_and_after(item: Item) -> str:
    if item.change is None:
        return ""
    before, after = (shortened(text, _LONGEST_QUOTE) for text in (item.change.before, item.change.after))
    if item.proposal.change == "interest":
        return f"This page's rows say: {before}\n\nIs what follows true of the page? E removes or adds a signal."
    said = f"Before: “{before}”\n\n" if before else ""
    return f"{said}Now: " + (f"“{after}”" if after else "the page is gone, or no longer names this product.")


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
