"""One board: its verdict, and beneath that every view of it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QTabWidget, QWidget

from core.engine import words
from core.engine.results import Subject
from core.engine.what_if import WhatIf
from core.files.faults import Fault
from core.text import counted, shortened
from desktop.boards import looks
from desktop.boards.chart_view import map_layout, ranking_layout
from desktop.boards.charts import ChartTab
from desktop.boards.comparisons import HeadToHeadTab, OriginsTab
from desktop.boards.cost import CostTab
from desktop.boards.evidence import EvidenceTab
from desktop.boards.history import HistoryTab
from desktop.boards.plan import PlanTab
from desktop.boards.table_tabs import ExpiriesTab, RecommendersTab, RobustnessTab, ValueTab
from desktop.boards.verdict import VerdictCard
from desktop.boards.views import Views
from desktop.boards.waiting import BoardsWaiting
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.boards.what_if import WhatIfTab
from desktop.widgets.controls import button, shortcut
from desktop.widgets.day_field import DayField
from desktop.widgets.layout import column, panel, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Chip, Label, Notice, set_tooltip
from ledger.boards.overview.seen import Change

_LONGEST_NOTICE = 330
_FAULT_COLUMNS: list[Column[Fault]] = [
    Column("File", lambda fault: fault.file, 17),
    Column("Line", lambda fault: str(fault.line or ""), 5, numeric=True),
    Column("Field", lambda fault: fault.field or "", 11),
    Column("Fault", lambda fault: fault.message),
]


class BoardPage(QWidget):
    def __init__(self, watch: BoardWatch, mark_seen: Callable[[], object]) -> None:
        super().__init__()
        self.watch = watch
        self._change: Change | None = None
        self.title, self.about = Label(size="strong", wrap=True), Label(size="small", tone="muted", wrap=True)
        self._draft = Chip("Draft")
        self.day = DayField("Show the board as of")
        self.day.dateChanged.connect(lambda: watch.adjust(day=self.day.past_day()))
        self.private = QCheckBox("Private sources")
        self.private.setToolTip("Also count sources that cannot be published")
        self.private.toggled.connect(lambda checked: watch.adjust(include_private=checked))
        edit = button("Edit board…", lambda: watch.editing.edit_board(watch.view.board_id))
        edit.setToolTip("Ctrl+E")
        names = column(self.title, self.about, gap=0)
        header = row((names, 1), self._draft, Label("As of", tone="muted"), self.day, self.private, edit)

        self.marks, self.changed = Notice(tone="warn"), Notice(tone="accent")
        self.what_if_notice = Notice(tone="warn")
        self.reset = button("", self._reset, "quiet")
        self._what_if_bar = panel(row((self.what_if_notice, 1), button("End the what-if", self._end_what_if, "quiet")))
        self.seen = button("Mark as seen", mark_seen, "quiet")
        self._marks = panel(row((self.marks, 1), self.reset))
        self.causes = button("What changed?", self._display_marks, "quiet")
        self.causes.setCheckable(True)
        self._changed = panel(row((self.changed, 1), self.causes, self.seen))
        self.verdict = VerdictCard(watch, self.open_tab)
        self.ranking, self.map = ChartTab(watch, "Ranking", ranking_layout), ChartTab(watch, "Map", map_layout)
        self.evidence, self.cost, self.what_if = EvidenceTab(watch), CostTab(watch), WhatIfTab(watch)
        self.recommenders = RecommendersTab(watch)
        tabs: dict[str, dict[str, BoardTab]] = {
            "Result": {
                "Ranking": self.ranking,
                "Head to head": HeadToHeadTab(watch),
                "What if": self.what_if,
                "Recommended by": self.recommenders,
            },
            "Evidence": {
                "Measurements": self.evidence,
                "By origin": OriginsTab(watch),
                "How firm": RobustnessTab(watch),
            },
            "Cost": {"Prices": self.cost, "Score against cost": self.map, "Value for money": ValueTab(watch)},
            "Plan": {"Next steps": PlanTab(watch), "Expiries": ExpiriesTab(watch)},
            "History": {"Publications": HistoryTab(watch)},
        }
        self.views = {name: view for views in tabs.values() for name, view in views.items()}
        self._groups = {name: Views(views) for name, views in tabs.items()}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Views of the board")
        for name, group in self._groups.items():
            self.tabs.addTab(group, name)
        self._scored = panel(column(self.verdict, (self.tabs, 1), gap=4))

        self.faults = Sentences("Faults", _FAULT_COLUMNS)
        stopped = Notice(
            "✕  This board has no verdict until these faults are mended. It is scored again once they are.",
            "bad",
        )
        self._stopped = panel(column(stopped, (self.faults, 1)))
        self.waiting = BoardsWaiting()
        self._body = QStackedWidget()
        for part in (self.waiting, self._scored, self._stopped):
            self._body.addWidget(part)
        # The what-if's notice stands below, where its coming does not move the control that is being dragged.
        self.setLayout(column(header, self._marks, self._changed, (self._body, 1), self._what_if_bar))
        self._display()

        watch.changed.connect(self._display)
        watch.slow.connect(self._wait)
        watch.failed.connect(self._fail)
        watch.evidence_wanted.connect(self._open_evidence)
        watch.cost_wanted.connect(self._open_cost)
        shortcut(self, "Escape", self._end_what_if)

    def open_tab(self, name: str) -> BoardTab:
        """A view by its name, or a tab's first view by the tab's."""
        group = self._groups.get(name) or next(each for each in self._groups.values() if name in each.views)
        name = name if name in group.views else next(iter(group.views))
        self.tabs.setCurrentWidget(group)
        group.open(name)
        return self.views[name]

    def step(self, by: int) -> None:
        """To the next view, in this tab or the next."""
        groups = list(self._groups.values())
        names = [name for group in groups for name, control in group.buttons.items() if not control.isHidden()]
        self.open_tab(names[(names.index(groups[self.tabs.currentIndex()].current) + by) % len(names)])

    def show_change(self, change: Change | None) -> None:
        self._change = change
        self._display_marks()

    def _display(self) -> None:
        shown, stopped = self.watch.shown, self.watch.stopped
        self.day.show_day(self.watch.view.day)
        self._draft.setVisible(bool(shown and shown.written.draft))
        self._display_marks()
        if shown:
            board = shown.result.board
            budget = f"{words.money(board.budget, board.currency)} over {counted(board.horizon_months, 'month')}"
            self.title.setText(board.title)
            self.about.setText(" · ".join([*[board.job] * (board.job != board.title), board.region, budget]))
            self._groups["Cost"].offer("Value for money", bool(shown.value))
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
        _show_shortened(self.what_if_notice, (shown and shown.what_if_in_words) or "")
        self._what_if_bar.setVisible(bool(self.what_if_notice.text()))
        change = None if any(marks) else self._change
        _show_shortened(self.changed, _news(change, in_full=self.causes.isChecked()) if change else "")
        self._changed.setVisible(change is not None)

    def _end_what_if(self) -> None:
        if self.watch.view.what_if:
            self.watch.adjust(what_if=WhatIf())

    def _reset(self) -> None:
        if self.watch.view.day:
            self.watch.adjust(day=None)
        else:
            self.private.setChecked(False)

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


def _news(change: Change, *, in_full: bool) -> str:
    news = f"{'A new verdict' if change.moves_verdict else 'Updated'} since {looks.day(change.since)}."
    return f"{news} {change.text}" if in_full else news


def _show_shortened(notice: Notice, text: str) -> None:
    notice.show_text(shortened(text, _LONGEST_NOTICE))
    set_tooltip(notice, text if len(text) > _LONGEST_NOTICE else "")
