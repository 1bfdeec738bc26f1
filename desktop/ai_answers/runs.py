"""The runs behind a rate, exactly as they were made."""

from PySide6.QtWidgets import QTabWidget, QWidget

from core.text import shortened
from desktop.ai_answers.answer_text import AnswerText
from desktop.context import Context
from desktop.theme import Tone, em
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import column, panel, split
from desktop.widgets.runs import prompt_of, usage_of
from desktop.widgets.tables import ItemList, ListItem
from desktop.widgets.text import Label, Notice, local_time
from ledger.ai_answers.browse import AnswerWithRuns, answers_of
from ledger.ai_answers.labels import settlers
from ledger.ai_answers.stances import AGAINST, RECOMMENDS, STANCE_WORDS, Stances
from ledger.ai_answers.tally import STATE_WORDS
from ledger.models.gate.hygiene import LEFT_OUT_WORDS
from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.store.answer_tables import Measurement

STANCE_TONES: dict[str | None, Tone] = {RECOMMENDS: "good", AGAINST: "bad"}


def show_runs(
    context: Context,
    parent: QWidget,
    measurement: Measurement,
    product: str | None = None,
    *,
    number: int = 1,
    other: str = "",
) -> None:
    """It opens at the run with this `number`, or else at the first that recommends the untracked product `other`."""

    def show(found: tuple[list[AnswerWithRuns], dict[int, str]]) -> None:
        if found[0]:
            naming = (each.answer.number for each in found[0] if name_key(other) in map(name_key, each.answer.others))
            AnswersDialog(parent, measurement, product, *found, next(naming, number)).open()
        else:
            context.told.emit(f"{measurement.model} has given no answer to this question, so there are no runs.")

    workspace = context.workspace
    context.work.query(
        lambda: (answers_of(workspace, measurement.id), settlers(workspace, measurement.id)), show, topic="runs"
    )


class AnswersDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        measurement: Measurement,
        product: str | None,
        answers: list[AnswerWithRuns],
        settled_by: dict[int, str],
        number: int,
    ) -> None:
        super().__init__(
            parent, shortened(f"Runs of {measurement.model}" + (f", on {product}" if product else ""), 90), 76
        )
        self._measurement, self._product, self._settled_by = measurement, product, settled_by
        self.runs = ItemList("Runs", self._entry)
        self.facts, self.standing = Label(size="small", tone="muted", wrap=True), Notice()
        self.texts = {title: AnswerText(title) for title in ("Raw answer", "Exact prompt", "Cited URLs", "Readings")}
        self.tabs = QTabWidget()
        for title, text in self.texts.items():
            self.tabs.addTab(text, title)
        self.tabs.setMinimumHeight(em(25))
        sealed = f"Sealed in {measurement.sealed_as}." if measurement.sealed_as else "Not sealed until it is finished."
        detail = panel(column(self.facts, self.standing, (self.tabs, 1)))
        self.lay_out((split((self.runs, 1), (detail, 3)), 1), Label(sealed, "small", "muted", wrap=True))
        self.runs.show_records(answers)
        self.runs.select(min(number, len(answers)) - 1)
        self.runs.moved.connect(self._show_run)
        self._show_run()

    def _entry(self, shown: AnswerWithRuns) -> ListItem:
        title, version = f"Run {shown.answer.number}", shown.run.answered_by or "No reply"
        if (reading := shown.reading) is None:
            return ListItem(title, version, LEFT_OUT_WORDS.get(shown.run.outcome, "Disputed"), "warn", faded=True)
        stance = reading.get(self._product or "")
        return ListItem(
            title, version, STANCE_WORDS[stance] if self._product else "", STANCE_TONES.get(stance, "muted")
        )

    def _show_run(self) -> None:
        if (shown := self.runs.current()) is None:
            return
        answer, run, _ = shown
        self.facts.setText(
            f"Answered by {run.answered_by or 'nobody'} at {local_time(run.started_at)}. {usage_of(run)}"
        )
        state = (
            f"Settled by {self._settled_by[answer.id]}" if answer.id in self._settled_by else STATE_WORDS[answer.state]
        )
        self.standing.show_text(f"{state}. {answer.reason or ''}".strip(), "warn" if shown.reading is None else "plain")
        self.texts["Raw answer"].show_answer(shown.raw_text, self._measurement.products)
        self.texts["Raw answer"].light(self._product)
        self.texts["Exact prompt"].show_answer(prompt_of(run))
        self.texts["Cited URLs"].show_answer("\n".join(shown.cited_urls) or "It cites none.")
        self.texts["Readings"].show_answer(_readings(shown))
        self.tabs.setTabText(2, f"Cited URLs ({len(shown.cited_urls)})")


def _readings(shown: AnswerWithRuns) -> str:
    def in_words(stances: Stances) -> str:
        return "\n".join(f"  {name}: {STANCE_WORDS[each].lower()}" for name, each in stances.items()) or "  Names none."

    answer, _, judge_run = shown
    if answer.state == "left_out":
        return "It was left out before anyone read it."
    readers = {"The parser": answer.parsed, "The judge": answer.judged, "The person who settled it": answer.settled}
    parts = [f"{reader}\n{in_words(stances)}" for reader, stances in readers.items() if stances is not None]
    if judge_run:
        reply = judge_run.reply.get("text") or judge_run.problem or ""
        parts += [
            f"Raw reply of {judge_run.answered_by or judge_run.model}\n{reply}",
            f"Its prompt\n{prompt_of(judge_run)}",
        ]
    return "\n\n".join(parts)
