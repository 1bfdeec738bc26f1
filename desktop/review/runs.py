"""The model calls behind a proposal or a page, exactly as they were made."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from desktop.context import Context
from desktop.theme import em
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import column, panel, split
from desktop.widgets.runs import prompt_of, usage_of
from desktop.widgets.tables import ItemList, ListItem
from desktop.widgets.text import Label, Notice, local_time
from ledger.models.gate.hygiene import LEFT_OUT_WORDS
from ledger.models.history import runs_of_page
from ledger.workspace.store.tables import Run


def show_runs(context: Context, parent: QWidget, page_id: int, proposal_id: int | None = None) -> None:
    runs, own = runs_of_page(context.workspace, page_id, proposal_id)
    if runs:
        RunsDialog(parent, runs, own).open()
    else:
        context.told.emit("No model has read this page, so it has no runs.")


class RunsDialog(Dialog):
    def __init__(self, parent: QWidget, runs: list[Run], own: set[int]) -> None:
        super().__init__(parent, "Runs on this page", 72)
        self._own = own
        self.runs = ItemList("Runs", self._entry)
        self.facts, self.left_out = Label(wrap=True), Notice()
        self.reply, self.prompt = QPlainTextEdit(), QPlainTextEdit()
        tabs = QTabWidget()
        for title, text in (("Raw reply", self.reply), ("Exact prompt", self.prompt)):
            text.setReadOnly(True)
            text.setTabChangesFocus(True)
            text.setAccessibleName(title)
            text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            tabs.addTab(text, title)
        tabs.setMinimumHeight(em(22))
        self.lay_out((split((self.runs, 1), (panel(column(self.facts, self.left_out, (tabs, 1))), 3)), 1))
        self.runs.show_records(runs)
        self.runs.moved.connect(self._show_run)
        self._show_run()

    def _entry(self, run: Run) -> ListItem:
        title = f"Run {run.id}" + (", judge" if run.purpose == "judge" else "")
        if run.outcome != "ok":
            return ListItem(title, local_time(run.started_at), LEFT_OUT_WORDS[run.outcome], "warn")
        return ListItem(title, local_time(run.started_at), "This proposal" if run.id in self._own else "", "accent")

    def _show_run(self) -> None:
        if (run := self.runs.current()) is None:
            return
        self.facts.setText(
            f"Asked {run.model}; answered by {run.answered_by or 'nobody'}. Prompt {run.prompt_version}.\n"
            f"{usage_of(run)}"
        )
        dropped = [f"Dropped “{entry['product']}”: {entry['reason']}." for entry in run.dropped]
        self.left_out.show_text("\n".join([*([f"Left out. {run.problem}"] if run.problem else []), *dropped[:8]]))
        reasoning = (
            f"[reasoning, not used]\n{run.reply['reasoning']}\n\n[reply]\n" if run.reply.get("reasoning") else ""
        )
        self.reply.setPlainText(reasoning + (run.reply.get("text") or run.reply.get("refusal") or ""))
        self.prompt.setPlainText(prompt_of(run))
