"""The verdict above every view of a board: one sentence and one next step, with the rest a click away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from core.engine import words
from core.engine.planning.wording import advice
from core.engine.results import NextStep
from core.engine.robustness import real_doubt
from core.engine.words import Condition
from desktop.boards import looks
from desktop.boards.watch import BoardWatch
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, Card, column, panel, row
from desktop.widgets.text import Chip, Label, set_tooltip
from ledger.boards.overview.testing_costs import costs_of_testing
from ledger.boards.overview.view import FollowUp, ShownBoard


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
    def __init__(self, watch: BoardWatch, open_tab: Callable[[str], object]) -> None:
        self.headline = Label(size="heading", wrap=True)
        self.what_if = Chip("WHAT IF", "warn")
        self.lapsing, self.fragile = _Link(lambda: open_tab("Expiries")), _Link(lambda: open_tab("How firm"))
        self.why = button("Why?", self._unfold, "quiet")
        self.why.setCheckable(True)
        self.next_step = Label(wrap=True)
        self.remedy = button("", self._settle, "quiet")
        self.explanation = Label(wrap=True)
        self.checks = {condition: _Link(partial(self._open_check, condition)) for condition in words.CONDITION}
        self.holds = _Link(lambda: open_tab("Expiries"))
        self.notes = Label(size="small", tone="muted", wrap=True)
        chips = row(*self.checks.values(), self.holds, STRETCH, gap=6)
        self.reasons = panel(column(self.explanation, chips, self.notes, gap=6))
        heading = row(self.what_if, (self.headline, 1), self.fragile, self.lapsing, self.why)
        super().__init__(column(heading, row((self.next_step, 1), self.remedy), self.reasons, gap=4), margin=10)
        self.reasons.hide()
        self.setAccessibleName("Verdict")
        self._watch, self._open_tab = watch, open_tab
        self._step: NextStep | None = None  # the next step, unless that is in the test plan
        watch.changed.connect(self._display)
        watch.followed.connect(self._display_follow_up)

    def _display(self) -> None:
        if (shown := self._watch.shown) is None:
            return
        verdict = shown.result.verdict
        self.headline.show_text(verdict.sentence, "good" if verdict.best else "plain")
        self.what_if.setVisible(bool(shown.view.what_if))
        self.explanation.setText(self._watch.worded(verdict.explanation))
        for chip in () if verdict.checks else self.checks.values():
            chip.hide()
        for check in verdict.checks:
            chip, name = self.checks[check.condition], words.CONDITION[check.condition]
            chip.show_text(f"{'✓' if check.met else '✕'} {name}", "good" if check.met else "bad")
            chip.setAccessibleName(f"{name}: {'met' if check.met else 'not met'}. {check.text}")
            set_tooltip(chip, self._watch.worded(check.text))
        self._display_follow_up()

    def _display_follow_up(self) -> None:
        shown, found = self._watch.shown, self._watch.follow_up
        if shown is None:
            return
        self._display_next_step(shown, found)
        if found is None:
            self.holds.show_text("Looking ahead…", "muted")
            self.lapsing.hide()
            self.fragile.hide()
            self.notes.show_text("Checking how firm this is…" if self.notes.text() else "")
            return
        until = found.outlook.valid_until
        self.holds.show_text(f"Holds through {looks.last_moment(until)}" if until else "Holds until the data changes")
        is_soon = until and looks.lapses_soon(found.outlook, shown.result.as_of.date())
        self.lapsing.show_text(f"⚠ Lapses after {until.day} {until:%b}" if until and is_soon else "", "warn")
        doubt = real_doubt(shown.result.verdict.best, found.robustness.variations)
        self.fragile.show_text("⚠ Fragile" if doubt else "", "warn")
        set_tooltip(self.fragile, doubt or "")
        self.notes.show_text(found.robustness.note or "")

    def _display_next_step(self, shown: ShownBoard, found: FollowUp | None) -> None:
        step = next(iter(shown.result.verdict.to_settle), None)
        self.remedy.setVisible(step is not None)
        if step and step.kind == "margin" and (found is None or found.plan):
            self._step = None
            self.remedy.setText("See the plan")
            if found and found.plan:
                self.next_step.setMinimumHeight(0)
                self.next_step.show_text(
                    self._watch.worded(f"Next: {advice(found.plan, costs_of_testing(shown.written))}")
                )
            else:  # its lines are held open, so that the tabs below do not jump each time
                self.next_step.setMinimumHeight(self.next_step.height() if self.next_step.isVisible() else 0)
                self.next_step.show_text("Working out what would settle it…")
        else:
            self._step = step
            self.next_step.setMinimumHeight(0)
            self.next_step.show_text(self._watch.worded(f"Next: {step.text}") if step else "")
            self.remedy.setText(f"{words.REMEDY[step.remedy]}…" if step else "")

    def _unfold(self) -> None:
        self.reasons.setVisible(self.why.isChecked())
        self.why.setText("Less" if self.why.isChecked() else "Why?")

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
        if self._step:
            self._watch.editing.settle(self._watch.view.board_id, self._step)
        else:
            self._open_tab("Plan")
