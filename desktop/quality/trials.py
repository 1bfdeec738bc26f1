"""Trials of models and prompts on signed-off pages, side by side."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.text import counted
from desktop.context import Context
from desktop.pages.batch import confirm_batch
from desktop.quality.decisions import share
from desktop.settings.model_picker import ModelPicker
from desktop.theme import Tone, em
from desktop.widgets.controls import Choice, button
from desktop.widgets.dialog import Dialog
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, form, panel, row
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, local_time
from ledger.models.gate.badges import BADGE_WORDS, Rate
from ledger.recommendations.readers.prompt import instructions
from ledger.recommendations.readers.requests import check_judge
from ledger.recommendations.review.trials import (
    TrialResult,
    signed_off_pages,
    start_trial,
    trial_results,
)
from ledger.workspace.settings import save_settings
from ledger.workspace.store.tables import TrialPage

Replayed = tuple[TrialPage, str]

_SIZES = {10: "The latest 10", 30: "The latest 30", 100: "The latest 100", 1000: "The latest 1,000"}
_BADGE_TONES: dict[str, Tone] = {"verified": "good", "provisional": "plain", "insufficient_data": "muted"}


def _rate(rate: Rate) -> str:
    return f"{share(rate.estimate)}, n = {rate.n}" if rate.estimate else BADGE_WORDS[rate.badge]


def _standing(name: str, rate: Rate) -> str:
    return " ".join([f"{name}: {BADGE_WORDS[rate.badge]}.", *rate.failed])


def _cost(result: TrialResult) -> str:
    return f"{result.tokens:,} tokens" if result.dollars is None else f"${result.dollars:.3f}"


_TRIALS = (
    Column[TrialResult]("Reader", lambda t: t.settings.reader + (", own prompt" if t.settings.prompt else "")),
    Column[TrialResult]("Started", lambda t: local_time(t.trial.started_at), 10.5),
    Column[TrialResult]("Pages", lambda t: f"{len(t.finished)} of {len(t.replays)}", 6.5, numeric=True),
    Column[TrialResult]("Precision", lambda t: _rate(t.precision), 17, lambda t: _BADGE_TONES[t.precision.badge], True),
    Column[TrialResult]("Recall", lambda t: _rate(t.recall), 17, lambda t: _BADGE_TONES[t.recall.badge], True),
    Column[TrialResult]("Cost", _cost, 9, numeric=True),
    Column[TrialResult](
        "Time a page", lambda t: "" if t.seconds_a_page is None else f"{t.seconds_a_page:.1f} s", 7.5, numeric=True
    ),
)
_PAGES = (
    Column[Replayed]("Page", lambda page: page[1]),
    Column[Replayed](
        "Right", lambda page: "…" if page[0].seconds is None else str(len(page[0].right)), 5, numeric=True
    ),
    Column[Replayed]("Proposed, but no row", lambda page: ", ".join(page[0].wrong)),
    Column[Replayed](
        "Missed",
        lambda page: page[0].problem or ", ".join(page[0].missed),
        tone=lambda page: "warn" if page[0].problem else "plain",
    ),
)


class TrialsTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self.trials, self.pages = Table("Trials", _TRIALS), Table("The trial's pages", _PAGES)
        self.badges = Label(wrap=True)
        self.new = button("New trial…", self._ask, "primary")
        self.adopt = button("Read with this from now on", lambda: context.act(self._adopt))
        results = panel(column((self.trials, 2), row((self.badges, 1), self.adopt), (self.pages, 3)))
        self.body = OrEmpty(results)
        about = (
            "Signed-off pages are read again and compared with the checkers' rows; the queue is not touched. "
            "The reader that first proposed those rows has an advantage."
        )
        self.setLayout(column(row((Label(about, tone="muted", wrap=True), 1), self.new, gap=24), (self.body, 1)))
        self.trials.moved.connect(self._show_trial)

    def refresh(self) -> None:
        self._context.work.query(
            lambda: (trial_results(self._workspace), bool(signed_off_pages(self._workspace, 1))),
            lambda found: self._show(*found),
            topic="trials",
        )

    def _show(self, results: list[TrialResult], possible: bool) -> None:
        self.new.setEnabled(possible)
        self.trials.show_records(results, [result.trial.id for result in results])
        self._show_trial()
        advice = (
            "Start a trial to see how a model does on your own pages."
            if possible
            else "Sign some pages off in Review first."
        )
        self.body.show_unless_empty(results, "Not measured", advice)

    def _show_trial(self) -> None:
        if result := self.trials.current():
            self.pages.show_records(result.replays)
            self.badges.setText(f"{_standing('Precision', result.precision)}\n{_standing('Recall', result.recall)}")

    def _adopt(self) -> str:
        if (result := self.trials.current()) is None:
            return ""
        settings = self._workspace.settings.changed(
            **result.settings.model_dump(include={"model", "api_base", "prompt"})
        )
        check_judge(settings)
        save_settings(self._workspace.root, settings)
        return f"Pages are now read by {settings.reader}"

    def _ask(self) -> None:
        current = self._workspace.settings
        dialog, picker = Dialog(self, "New trial", 52), ModelPicker(self._context, "reader", "The built-in reader")
        size, prompt = Choice(_SIZES), QPlainTextEdit(tabChangesFocus=True)
        prompt.setPlainText(current.prompt or instructions())
        prompt.setMinimumHeight(em(12))
        prompting = form({"Signed-off pages": size, "Prompt": prompt})

        def go_on() -> None:
            own = prompt.toPlainText().strip()
            settings = picker.applied_to(current).changed(judge=None, judge_api_base=None)
            settings = settings.changed(
                prompt=own if settings.calls_a_model and own not in ("", instructions().strip()) else None
            )
            ids = signed_off_pages(self._workspace, size.value())

            def start(despite_canary: bool) -> str:
                start_trial(self._workspace, ids, settings, despite_canary=despite_canary)
                return f"Replaying {counted(len(ids), 'page')} through {settings.reader}"

            dialog.accepted.connect(lambda: confirm_batch(self._context, self, ids, settings, start))

        dialog.lay_out(picker, prompting, verb="Continue", action=go_on)
        picker.changed.connect(lambda: prompt.setEnabled(picker.provider.currentIndex() > 0))
        picker.show_settings(current)
        prompt.setEnabled(picker.provider.currentIndex() > 0)
        dialog.finished.connect(picker.stop_test)
        dialog.open()
