"""Three views of how far the desk's work can be trusted."""

from PySide6.QtWidgets import QTabWidget

from desktop.context import Context
from desktop.quality.decisions import Decisions
from desktop.quality.trials import TrialsTab
from desktop.screen import Screen
from desktop.theme import Tone
from desktop.widgets.layout import column, panel
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label
from ledger.models.gate.record import DAYS_SHOWN, GateEvent, recent_events

_TONES: dict[str, Tone] = {
    "Canaries passed": "good",
    "Quarantined": "bad",
    "Model changed": "warn",
    "Left out": "plain",
}
_GATE = (
    Column[GateEvent]("Day (UTC)", lambda event: event.day, 8),
    Column[GateEvent]("Model", lambda event: event.model, 18),
    Column[GateEvent]("What happened", lambda event: event.kind, 11, lambda event: _TONES[event.kind]),
    Column[GateEvent]("Why", lambda event: event.detail),
)


class QualityScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Quality")
        self.summary.setText("From your team's own decisions, with 95% intervals.")
        self.decisions, self.trials = Decisions(context), TrialsTab(context)
        self.gate = Table("Checks on models", _GATE)
        self.gate.placeholder = f"No model has worked here in the last {DAYS_SHOWN} days."
        about = (
            "Each day a model must first read three control pages correctly. Answers that cannot be used are left out."
        )
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("View")
        self.tabs.addTab(self.decisions, "Checkers and readers")
        self.tabs.addTab(self.trials, "Compare models")
        self.tabs.addTab(panel(column(Label(about, tone="muted", wrap=True), (self.gate, 1))), "Checks on models")
        self.lay_out((self.tabs, 1))
        self.setFocusProxy(self.tabs)
        self.tabs.currentChanged.connect(lambda: self.refresh())

    def refresh(self) -> None:
        (self.decisions.refresh, self.trials.refresh, self._refresh_gate)[self.tabs.currentIndex()]()

    def _refresh_gate(self) -> None:
        self.context.work.query(lambda: recent_events(self.workspace), self.gate.show_records, topic="gate")
