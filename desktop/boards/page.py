"""One board: its verdict, and beneath that every view of it."""

from collections.abc import Callable, Sequence
from datetime import date

from PySide6.QtCore import QDate, QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from core.engine import words
from core.engine.results import Subject
from core.engine.trial import Trial
from core.files.faults import Fault
from desktop.boards import looks
from desktop.boards.chart_view import map_layout, ranking_layout
from desktop.boards.charts import ChartTab
from desktop.boards.cost import CostTab
from desktop.boards.day_field import day_field
from desktop.boards.evidence import EvidenceTab
from desktop.boards.history import HistoryTab
from desktop.boards.readings import OutlookTab, RecommendersTab, RobustnessTab, SettleTab, ValueTab
from desktop.boards.tables import Sentences
from desktop.boards.tabs import Tabs
from desktop.boards.verdict import VerdictCard
from desktop.boards.waiting import Waiting
from desktop.boards.watch import Tab, Watch
from desktop.boards.what_if import WhatIfTab
from desktop.theme import GAP
from desktop.widgets.controls import button, shortcut
from desktop.widgets.layout import column, panel, row
from desktop.widgets.tables import Column
from desktop.widgets.text import Chip, Label, Line, Notice, set_tooltip
from ledger.overview.seen import Change
from ledger.text import shortened

_LONGEST_NOTICE = 330
_FAULT_COLUMNS: list[Column[Fault]] = [
    Column("File", lambda fault: fault.file, 17),
    Column("Line", lambda fault: str(fault.line or ""), 5, numeric=True),
    Column("Field", lambda fault: fault.field or "", 11),
    Column("Fault", lambda fault: fault.message),
]


class BoardPage(QWidget):
    def __init__(self, watch: Watch, mark_seen: Callable[[], object]) -> None:
        super().__init__()
        self.watch = watch
        self._change: Change | None = None
        self.title, self.about = Line(size="heading"), Line(size="small", tone="muted")
        self._draft = Chip("Draft")
        self.day = day_field("Show the board as of")
        self.day.dateChanged.connect(self._day_chosen)
        self.private = QCheckBox("Include private sources")
        self.private.toggled.connect(lambda checked: watch.adjust(include_private=checked))
        edit = button("Edit board…", lambda: watch.editing.open("edit_board", watch.view.board_id))
        edit.setToolTip("Ctrl+E")
        names = column(self.title, self.about, gap=0)
        header = row((names, 1), self._draft, Label("As of", tone="muted"), self.day, self.private, edit)

        self.marks, self.changed = Notice(tone="warn"), Notice(tone="accent")
        self.trial = Notice(tone="warn")
        self.reset = button("", self._reset, "quiet")
        self._trial = panel(row((self.trial, 1), button("End the trial", self._end_trial, "quiet")))
        self.seen = button("Mark as seen", mark_seen, "quiet")
        self._marks = panel(row((self.marks, 1), self.reset))
        self._changed = panel(row((self.changed, 1), self.seen))
        self.verdict = VerdictCard(watch, self.open_tab)
        self.ranking, self.map = ChartTab(watch, "Ranking", ranking_layout), ChartTab(watch, "Map", map_layout)
        self.evidence, self.cost, self.what_if = EvidenceTab(watch), CostTab(watch), WhatIfTab(watch)
        self.views: dict[str, Tab] = {
            "Ranking": self.ranking,
            "Map": self.map,
            "To settle": SettleTab(watch),
            "Evidence": self.evidence,
            "Cost": self.cost,
            "Value": ValueTab(watch),
            "Robustness": RobustnessTab(watch),
            "Outlook": OutlookTab(watch),
            "History": HistoryTab(watch),
            "What if": self.what_if,
            "Recommended by": RecommendersTab(watch),
        }
        self.tabs = Tabs("Views of the board")
        for name, view in self.views.items():
            self.tabs.add(view, name, view.first)
        self.voices = button("Three voices", self._open_voices, "quiet")
        self.voices.setToolTip("Measurements, people and AI assistants, side by side")
        corner = panel(row(self.voices))
        corner.setContentsMargins(0, 0, 0, GAP)  # level with the tabs' text
        self.tabs.setCornerWidget(corner)
        self._scored = panel(column(self.verdict, (self.tabs, 1), gap=4))

        self.faults = Sentences("Faults", _FAULT_COLUMNS)
        stopped = Notice(
            "✕  This board has no verdict until these faults are mended. It is scored again once they are.",
            "bad",
        )
        self._stopped = panel(column(stopped, (self.faults, 1)))
        self.waiting = Waiting()
        self._body = QStackedWidget()
        for part in (self.waiting, self._scored, self._stopped):
            self._body.addWidget(part)
        # The trial's notice stands below, where its coming does not move the control that is being dragged.
        self.setLayout(column(header, self._marks, self._changed, (self._body, 1), self._trial))
        self._display()

        watch.changed.connect(self._display)
        watch.slow.connect(self._wait)
        watch.failed.connect(self._fail)
        watch.evidence_wanted.connect(self._open_evidence)
        watch.cost_wanted.connect(self._open_cost)
        shortcut(self, "Escape", self._end_trial)

    def open_tab(self, name: str) -> Tab:
        view = self.views[name]
        self.tabs.open(view)
        return view

    def show_change(self, change: Change | None) -> None:
        self._change = change
        self._display_marks()

    def _display(self) -> None:
        shown, stopped = self.watch.shown, self.watch.stopped
        with QSignalBlocker(self.day):
            self.day.setMaximumDate(_qt_date(looks.today()))
            if self.day.date() != (wanted := _qt_date(self.watch.view.day or looks.today())):
                self.day.setDate(wanted)
        self._draft.setVisible(bool(shown and shown.written.draft))
        self._display_marks()
        if shown:
            board = shown.result.board
            budget = f"{words.money(board.budget, board.currency)} over {words.counted(board.horizon_months, 'month')}"
            self.title.setText(board.title)
            self.about.setText(f"{board.job} · {board.region} · {budget}")
            self.tabs.setTabVisible(self.tabs.indexOf(self.views["Value"]), bool(shown.value))
            self._body.setCurrentWidget(self._scored)
        elif stopped:
            self.title.setText(stopped.title)
            self.about.setText("")
            self.faults.show_records(stopped.faults)
            self._body.setCurrentWidget(self._stopped)

    def _display_marks(self) -> None:
        """Whatever makes this other than the board as it would be published now."""
        shown = self.watch.shown
        view = shown.view if shown else self.watch.view
        marks = [
            view.day and f"The board as it stood at the end of {looks.day(view.day)}, under today's definition.",
            view.include_private and words.UNPUBLISHABLE,
        ]
        _show_shortened(self.marks, " ".join(mark for mark in marks if mark))
        self._marks.setVisible(any(marks))
        self.reset.setText("Back to today" if view.day else "Public view")
        _show_shortened(self.trial, (shown and shown.trial_in_words) or "")
        self._trial.setVisible(bool(self.trial.text()))
        change = None if any(marks) else self._change
        _show_shortened(
            self.changed, f"Since you last looked, on {looks.day(change.since)}: {change.text}" if change else ""
        )
        self._changed.setVisible(change is not None)

    def _open_voices(self) -> None:
        self.watch.context.screen_wanted.emit("Answers", (self.watch.view.board_id, "Three voices"))

    def _end_trial(self) -> None:
        if self.watch.view.trial:
            self.watch.adjust(trial=Trial())

    def _reset(self) -> None:
        if self.watch.view.day:
            self.watch.adjust(day=None)
        else:
            self.private.setChecked(False)

    def _day_chosen(self, chosen: QDate) -> None:
        day = date(chosen.year(), chosen.month(), chosen.day())
        self.watch.adjust(day=day if day < looks.today() else None)

    def _wait(self, text: str, done: int, total: int) -> None:
        self.waiting.show_progress(text, done, total)
        self._body.setCurrentWidget(self.waiting)

    def _fail(self, message: str) -> None:
        self.waiting.show_problem(message)
        self._body.setCurrentWidget(self.waiting)

    def _open_evidence(self, subjects: Sequence[Subject]) -> None:
        self.evidence.narrow_to(subjects)
        self.open_tab("Evidence")

    def _open_cost(self, product: str) -> None:
        self.open_tab("Cost")
        self.cost.select(product)


def _qt_date(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


def _show_shortened(notice: Notice, text: str) -> None:
    notice.show_text(shortened(text, _LONGEST_NOTICE))
    set_tooltip(notice, text if len(text) > _LONGEST_NOTICE else "")
