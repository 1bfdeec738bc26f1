"""The AI answers screen: a list of boards beside what assistants say of the one that is chosen."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QTabWidget

from core.engine.results import BoardResult, StoppedBoard
from core.text import counted
from desktop.ai_answers.tab import AnswersTab, Chosen
from desktop.context import Context
from desktop.screen import Screen
from desktop.widgets.controls import button, shortcut
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel, split
from desktop.widgets.tables import ListItem, TitleList
from desktop.work import on_boards
from ledger.ai_answers.browse import Activity, activity_by_board
from ledger.ai_answers.keeping_current import read_latest_again

_TABS = ("Rates", "Side by side", "Disagreements", "Short names", "Other products", "Labelling")


def _make_tab(title: str, context: Context) -> AnswersTab:
    """Each loads when it is first shown."""
    match title:
        case "Rates":
            from desktop.ai_answers.rates import RatesTab

            return RatesTab(context)
        case "Side by side":
            from desktop.ai_answers.side_by_side import SideBySideTab

            return SideBySideTab(context)
        case "Disagreements":
            from desktop.ai_answers.settling import SettlingTab

            return SettlingTab(context)
        case "Short names":
            from desktop.ai_answers.short_names import ShortNamesTab

            return ShortNamesTab(context)
        case "Other products":
            from desktop.ai_answers.offers import OffersTab

            return OffersTab(context)
        case "Labelling":
            from desktop.ai_answers.labelling import LabellingTab

            return LabellingTab(context)
    raise LookupError(title)


class AnswersScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "AI answers")
        self.summary.setText("What assistants recommend. Nothing here changes a score.")
        self._boards: dict[str, BoardResult | StoppedBoard] = {}
        self._activity: dict[str, Activity] = {}
        self._made: dict[str, AnswersTab] = {}
        self._is_reading_again = False
        self._to_read_again: str | None = None
        self._wanted: str | None = None  # a board that was asked for before it was listed

        self.list = TitleList[str]("Boards", self._entry)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("View")
        for title in _TABS:
            self.tabs.addTab(panel(column()), title)
        self._to_boards = button("Go to Boards", lambda: context.screen_wanted.emit("Boards", None), "primary")
        self.body = OrEmpty(split((self.list, 2), (self.tabs, 9)), self._to_boards)
        self.stop = button("Stop", self._stop)
        self.ask = button("Ask…", self.open_asking, "primary")
        self.ask.setToolTip("Ctrl+N")
        self.lay_out((self.body, 1), tools=(self.stop, button("Models…", self._choose_models), self.ask))
        self.stop.hide()

        self.list.moved.connect(self._show_chosen)
        self.tabs.currentChanged.connect(lambda: self._show_chosen())
        context.boards.changed.connect(self.catch_up_if_shown)
        shortcut(self, "Ctrl+N", self.open_asking)
        shortcut(self, "Ctrl+L", self.list.setFocus)
        shortcut(self, "Ctrl+PgDown", lambda: self._step_tab(1))
        shortcut(self, "Ctrl+PgUp", lambda: self._step_tab(-1))

    @property
    def tab(self) -> AnswersTab:
        """The one in view."""
        title = _TABS[self.tabs.currentIndex()]
        if title not in self._made:
            self._made[title] = _make_tab(title, self.context)
            if layout := self.tabs.currentWidget().layout():
                layout.addWidget(self._made[title])
                self._made[title].show()  # at once, so that it can take the focus
        return self._made[title]

    def refresh(self) -> None:
        self.context.work.query(lambda: activity_by_board(self.workspace), self._list_boards, topic="answers")

    def reveal(self, subject: object) -> None:
        """A board's id and the title of a tab. With "Ask" for the title, it offers to ask."""
        if isinstance(subject, tuple):
            self._wanted, title = subject
            self.open_asking() if title == "Ask" else self.open_tab(title)
            self.refresh()

    def open_tab(self, title: str) -> AnswersTab:
        self.tabs.setCurrentIndex(list(_TABS).index(title))
        self.tab.setFocus()
        return self.tab

    def open_asking(self) -> None:
        from desktop.ai_answers.asking import ask_about

        if board_id := self.list.current():
            ask_about(self.context, self, board_id)

    def undo(self) -> None:
        self.tab.undo()

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.list.setFocus()

    def _list_boards(self, activity: dict[str, Activity]) -> None:
        results = self.context.boards.results
        self._boards, self._activity = {board.board_id: board for board in results or ()}, activity
        ids = sorted({*self._boards, *activity}, key=lambda each: (each not in activity, each))
        self.list.show_records(ids, ids)
        if self._wanted in ids:
            self.list.select(ids.index(self._wanted))
            self._wanted = None
        self.ask.setEnabled(bool(ids))
        self._to_boards.setVisible(results is not None)
        if ids:
            self.body.show_content()
            self._show_chosen()
        elif results is None:
            self.body.show_empty("Reading the boards…", "")
        else:
            advice = "Assistants are asked a board's buying questions, and their answers are searched for its products."
            self.body.show_empty("No boards yet", f"{advice} Make a board first.")

    def _show_chosen(self) -> None:
        if (board_id := self.list.current()) is None:
            return
        result, activity = self._boards.get(board_id), self._activity.get(board_id, Activity())
        self.stop.setVisible(activity.running > 0)
        waiting = f" ({activity.disputed:,})" if activity.disputed else ""
        self.tabs.setTabText(list(_TABS).index("Disagreements"), f"Disagreements{waiting}")
        self.tab.board = Chosen(board_id, result if isinstance(result, BoardResult) else None)
        self.tab.refresh()
        if activity.measurements:
            self._to_read_again = board_id
            self._read_again()

    def _read_again(self) -> None:
        """One board at a time. A name may change meanwhile, so a wish that comes then is kept."""
        if self._to_read_again and not self._is_reading_again:
            work = on_boards(read_latest_again, self._to_read_again)
            self._to_read_again, self._is_reading_again = None, True
            self.context.work.change(work, self._have_read_again, failed=self._give_up)

    def _have_read_again(self, measurements: int) -> None:
        self._is_reading_again = False
        self._read_again()
        if measurements:
            self.context.told.emit(f"Read the answers of {counted(measurements, 'measurement')} again, at no cost")
            self.refresh()

    def _give_up(self, cause: str) -> None:
        self._is_reading_again = False
        self.context.warned.emit(cause)

    def _entry(self, board_id: str) -> ListItem:
        title = self._boards[board_id].title if board_id in self._boards else board_id
        if (activity := self._activity.get(board_id)) is None:
            return ListItem(title, "Not asked yet", faded=True)
        if activity.running:
            return ListItem(title, f"Asking {counted(activity.running, 'question')}…")
        return ListItem(
            title,
            counted(activity.measurements, "measurement"),
            f"⚠ {activity.disputed}" * bool(activity.disputed),
            "warn",
        )

    def _step_tab(self, step: int) -> None:
        self.open_tab(_TABS[(self.tabs.currentIndex() + step) % len(_TABS)])

    def _choose_models(self) -> None:
        from desktop.ai_answers.models import choose_models

        choose_models(self.context, self)

    def _stop(self) -> None:
        from ledger.ai_answers.requests import stop_asking

        self.context.act(lambda: stop_asking(self.workspace, self.list.current() or ""))
