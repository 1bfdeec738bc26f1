"""The verdict, which stands above every view of a board with all that qualifies it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from core.engine import words
from core.engine.words import Condition
from desktop.boards import looks
from desktop.boards.watch import Watch
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, Card, panel, row
from desktop.widgets.text import Chip, Label, Line, set_tooltip


class _Link(Chip):
    """A chip that opens what it rests on."""

    def __init__(self, opened: Callable[[], object]) -> None:
        super().__init__()
        self._opened = opened
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            font = self.font()
            font.setUnderline(event.type() == QEvent.Type.FocusIn)
            self.setFont(font)
        return super().event(event)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._opened()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._opened()
        else:
            super().keyPressEvent(event)


class VerdictCard(Card):
    def __init__(self, watch: Watch, open_tab: Callable[[str], object]) -> None:
        self.headline = Line(size="heading")
        self.trial = Chip("TRIAL", "warn")
        self.explanation = Label(wrap=True)
        self.checks = {condition: _Link(partial(self._open_check, condition)) for condition in words.CONDITION}
        self.holds = _Link(lambda: open_tab("Outlook"))
        self.robust = _Link(lambda: open_tab("Robustness"))
        self.notes = Label(size="small", tone="warn", wrap=True)
        self.next_task = Line()
        self.remedy = button("", self._settle, "quiet")
        self._next = panel(row(Label("To settle it", "strong"), (self.next_task, 1), self.remedy))
        heading = row(self.trial, (self.headline, 1), self.robust, self.holds)
        super().__init__(
            heading, self.explanation, row(*self.checks.values(), STRETCH, gap=6), self.notes, self._next, margin=12
        )
        self.setAccessibleName("Verdict")
        self._watch = watch
        watch.changed.connect(self._display)
        watch.followed.connect(self._display_follow_up)

    def _display(self) -> None:
        if (shown := self._watch.shown) is None:
            return
        verdict = shown.result.verdict
        self.headline.show_text(verdict.headline, looks.STATUS_TONES[verdict.status])
        self.trial.setVisible(bool(shown.view.trial))
        self.explanation.setText(verdict.explanation)
        for chip in () if verdict.checks else self.checks.values():
            chip.hide()
        for check in verdict.checks:
            chip, name = self.checks[check.condition], words.CONDITION[check.condition]
            chip.show_text(f"{'✓' if check.met else '✕'} {name}", "good" if check.met else "bad")
            chip.setAccessibleName(f"{name}: {'met' if check.met else 'not met'}. {check.text}")
            set_tooltip(chip, check.text)
        self._next.setVisible(bool(verdict.to_settle))
        if verdict.to_settle:
            self.next_task.setText(verdict.to_settle[0].text)
            self.remedy.setText(f"{words.REMEDY[verdict.to_settle[0].remedy]}…")
        self._display_follow_up()

    def _display_follow_up(self) -> None:
        shown, found = self._watch.shown, self._watch.follow_up
        if shown is None:
            return
        notes = list(shown.result.verdict.notes)
        if found is None:
            self.holds.show_text("Looking ahead…", "muted")
            self.robust.hide()
            # Its line is held open, so that the tabs below do not jump each time it is worked out again.
            notes += ["Checking how robust this is…"] if self.notes.text() and not notes else []
        else:
            until, start, note = found.outlook.valid_until, shown.result.as_of.date(), found.robustness.note
            soon = looks.lapses_soon(found.outlook, start)
            text = f"Holds through {looks.last_moment(until)}" if until else "Holds until the data changes"
            self.holds.show_text(f"⚠ {text}" if soon else text, "warn" if soon else "muted")
            if note or (found.robustness.variations and shown.result.verdict.best):  # no praise for an abstention
                self.robust.show_text("⚠ Fragile" if note else "✓ Robust", "warn" if note else "muted")
            notes += [note] if note else []
        self.notes.show_text(" ".join(notes))

    def _open_check(self, condition: Condition) -> None:
        shown = self._watch.shown
        if shown is None or (leader := shown.result.verdict.leader) is None:
            return
        if condition == "price":
            self._watch.cost_wanted.emit(leader)
        else:
            rivals = shown.result.verdict.shortlist if condition == "margin" else ()
            self._watch.evidence_wanted.emit(shown.subjects_of(leader, *rivals))

    def _settle(self) -> None:
        if shown := self._watch.shown:
            self._watch.editing.settle(shown.view.board_id, shown.result.verdict.to_settle[0])
