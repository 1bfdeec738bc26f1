"""The last action, background work with its cancel button, and today's spend."""

from PySide6.QtWidgets import QFrame

from desktop.context import Context
from desktop.theme import MARGIN, em
from desktop.widgets.controls import ProgressBar, button
from desktop.widgets.layout import row
from desktop.widgets.text import Label, Line
from ledger.models.spend import Spend, spent_today
from ledger.workspace import tasks
from ledger.workspace.settings import BUILT_IN_READER, Settings


class StatusBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._most_tasks = 0
        self.message = Line(size="small")
        self.work = Label(size="small")
        self.spend = Label(size="small", tone="muted")
        self._progress = ProgressBar("Background work", 8)
        self.cancel = button("Cancel", lambda: context.act(self._cancel), "quiet")
        layout = row((self.message, 1), self.work, self._progress, self.cancel, self.spend, gap=12)
        layout.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self.setLayout(layout)
        self.setFixedHeight(em(2.2))
        self._show_work({})
        context.told.connect(self.message.setText)
        context.changed.connect(self.refresh)

    def refresh(self) -> None:
        workspace = self._context.workspace
        self._context.work.query(
            lambda: (tasks.outstanding(workspace.database), spent_today(workspace.database), workspace.settings),
            lambda found: self._show(*found),
            topic="status",
        )

    def _show(self, waiting: dict[str, int], spend: Spend, settings: Settings) -> None:
        self._show_work(waiting)
        spent = f"${spend.dollars:.2f} of ${settings.spend_cap:.2f} spent today"
        if spend.unpriced_tokens:
            spent += f", and {spend.unpriced_tokens:,} of {settings.token_cap:,} unpriced tokens"
        reader = "Built-in reader, no model" if settings.model == BUILT_IN_READER else settings.model
        self.spend.setText(f"{reader}  ·  {spent}")

    def _show_work(self, waiting: dict[str, int]) -> None:
        left = sum(waiting.values())
        self._most_tasks = max(self._most_tasks, left) if left else 0
        self.work.show_text("  ·  ".join(tasks.in_words(waiting)))
        if left:
            self._progress.show_progress(self._most_tasks - left + 1, self._most_tasks + 1)
        for widget in (self._progress, self.cancel):
            widget.setVisible(left > 0)

    def _cancel(self) -> str:
        tasks.cancel(self._context.workspace.database)
        return "Cancelled. What was finished is kept."
