"""Puts one question to one model behind the runtime gate, batch by batch. Only a worker imports this."""

import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from sqlmodel import Session, col, select

from ledger.ai_answers.browse import AnswerWithRuns
from ledger.ai_answers.canaries import ANSWERING, JUDGING, QUESTION_VERSION, assistant_canaries, judge_canaries
from ledger.ai_answers.estimate import client_for
from ledger.ai_answers.judge import judge_answer
from ledger.ai_answers.parser.reader import read_answer
from ledger.ai_answers.seals import seal_measurement
from ledger.ai_answers.tally import count_of, note_judgement, recount
from ledger.errors import Cancelled, explain
from ledger.models.exchange import ModelReply, ModelTrouble
from ledger.models.gate.canaries import CanaryResult, failures_today, quarantine_notice
from ledger.models.gate.drift import change_today, present_period
from ledger.models.gate.hygiene import Duplicates, reads_as_refusal
from ledger.models.gate.replication import BATCH, next_batch
from ledger.models.replies import REFUSED_TO_ANSWER
from ledger.models.runs import Asker
from ledger.workspace.store.answer_tables import Answer, Measurement
from ledger.workspace.store.tables import ModelPeriod, Run, now
from ledger.workspace.workspace import Workspace

_STILL_WANTED_SECONDS = 2.0

# A measurement that is stopped and started again waits for the calls that are still on their way.
_turns: dict[tuple[object, int], threading.Lock] = defaultdict(threading.Lock)


def measure(workspace: Workspace, measurement_id: int, is_wanted: Callable[[], bool]) -> None:
    """Safe to run twice: it goes on from the runs that are stored. Trouble is noted on the measurement."""
    with _turns[workspace.root, measurement_id]:
        try:
            _Measuring(workspace, measurement_id, is_wanted).run()
        except (ModelTrouble, OSError) as trouble:
            with workspace.database.write() as session:
                problem = explain(trouble) if isinstance(trouble, OSError) else str(trouble)
                session.get_one(Measurement, measurement_id).problem = problem


class _Measuring:
    def __init__(self, workspace: Workspace, measurement_id: int, is_wanted: Callable[[], bool]) -> None:
        self._workspace, self._database, self._is_wanted = workspace, workspace.database, is_wanted
        self._was_lately_wanted = _seldom(is_wanted)
        self._duplicates = Duplicates()
        earlier = select(Answer.number, Run.reply).join(Run, col(Run.id) == Answer.run_id)
        earlier = earlier.where(Answer.measurement_id == measurement_id, Answer.state != "left_out")
        with self._database.read() as session:
            self._measurement = measurement = session.get_one(Measurement, measurement_id)
            for number, reply in session.exec(earlier.order_by(col(Answer.number))):
                self._duplicates(number, ModelReply(**reply))
        self._assistant = self._asker(measurement.model, measurement.api_base, "reader", "answer")
        self._judge: Asker | None = None

    def run(self) -> None:
        if self._measurement.finished_at is None and self._passes_gate():
            with ThreadPoolExecutor(BATCH) as pool:
                while numbers := self._next_batch():
                    self._ask_batch(pool, numbers)
        # Sealed first: a measurement that could not be sealed is still unfinished, and asking again seals it.
        seal_measurement(self._workspace, self._measurement.id)
        with self._database.write() as session:
            measurement = session.get_one(Measurement, self._measurement.id)
            measurement.finished_at = measurement.finished_at or now()

    def _asker(self, model: str, api_base: str | None, role: str, purpose: str) -> Asker:
        settings = self._workspace.settings
        client = client_for(model, api_base, settings, role)
        return Asker(self._database, client, settings, purpose, is_wanted=self._was_lately_wanted)

    def _canary_failures(self, asker: Asker, task: str, canaries: Callable[[Asker], CanaryResult]) -> list[str]:
        today = replace(asker, purpose="canary", occasion=now().date().isoformat())
        return failures_today(self._database, asker.client.model, asker.client.api_base, task, lambda: canaries(today))

    def _passes_gate(self) -> bool:
        known, judge_failures = self._measurement, []
        failures = self._canary_failures(self._assistant, ANSWERING, assistant_canaries)
        if failures and known.asked:  # its runs so far are sound, and it may go on another day
            raise ModelTrouble(quarantine_notice(known.model, failures))
        if known.judge and not failures:
            judge = self._asker(known.judge, known.judge_api_base, "judge", "judge")
            judge_failures = self._canary_failures(judge, JUDGING, judge_canaries)
            self._judge = None if judge_failures else judge
        with self._database.write() as session:
            self._measurement = measurement = session.get_one(Measurement, known.id)
            measurement.canary_failures = failures
            measurement.judge_failures = judge_failures or measurement.judge_failures
            _note_period(measurement, present_period(session, known.model, known.api_base, version=None))
            recount(session, measurement)
        return not failures

    def _next_batch(self) -> range:
        known = self._measurement
        return next_batch((count_of(known, product) for product in known.products), known.asked, known.most_runs)

    def _ask_batch(self, pool: ThreadPoolExecutor, numbers: range) -> None:
        if not self._is_wanted():
            raise Cancelled
        # Every call is seen to its end before any trouble is raised, so that all that is paid for is stored.
        asking = [pool.submit(self._put_question, number) for number in numbers]
        for call in asking:
            call.exception()
        runs = [call.result() for call in asking]
        answers = [self._parse(number, run) for number, run in zip(numbers, runs, strict=True)]
        list(pool.map(self._have_judged, answers, runs))
        self._store(answers, runs)
        if all(run.outcome == "error" for run in runs) and self._next_batch():
            raise ModelTrouble(f"A whole batch failed. {runs[-1].problem}")

    def _occasion(self, number: int) -> str:
        return f"measurement {self._measurement.id}, run {number}"

    def _put_question(self, number: int) -> Run:
        """As a person would put it: with no instructions, and at the provider's own temperature."""
        asker = replace(self._assistant, occasion=self._occasion(number))
        try:
            return asker.listen(
                [{"role": "user", "content": self._measurement.question}], QUESTION_VERSION, sampled=True
            )
        except ModelTrouble as trouble:
            if trouble.general or trouble.run_id is None:
                raise
            with self._database.read() as session:
                return session.get_one(Run, trouble.run_id)

    def _parse(self, number: int, run: Run) -> Answer:
        answer = Answer(
            measurement_id=self._measurement.id, number=number, run_id=run.id, state="parsed", lot=secrets.randbits(31)
        )
        if run.outcome == "ok":
            text = AnswerWithRuns(answer, run, None).text
            parsed = read_answer(text, self._measurement.products)
            if not (parsed.stances or parsed.others) and reads_as_refusal(text):
                run.outcome, run.problem = "refused", REFUSED_TO_ANSWER
            elif repeat := self._duplicates(number, ModelReply(**run.reply)):
                run.outcome, run.problem = "duplicate", f"The model's reply is a duplicate. {repeat.reason}"
            else:
                answer.parsed, answer.others = parsed.stances, parsed.others
        if run.outcome != "ok":
            answer.state, answer.reason = "left_out", run.problem
        return answer

    def _have_judged(self, answer: Answer, run: Run) -> None:
        if self._judge is None or answer.state == "left_out":
            return
        asker = replace(self._judge, occasion=self._occasion(answer.number))
        try:
            judgement = judge_answer(asker, AnswerWithRuns(answer, run, None).text, self._measurement.products)
        except ModelTrouble as trouble:
            if trouble.general:
                raise
            answer.state, answer.reason, answer.judge_run_id = "disputed", "The judge gave no reading.", trouble.run_id
            return
        answer.others, answer.judge_run_id = judgement.others, judgement.run_id
        note_judgement(answer, judgement.stances)

    def _store(self, answers: list[Answer], runs: list[Run]) -> None:
        with self._database.write() as session:
            self._measurement = measurement = session.get_one(Measurement, self._measurement.id)
            if measurement.asked >= answers[0].number:
                return  # stored by a process that had been stopped, and saw its last batch through
            session.add_all(answers)
            for run in runs:
                if run.outcome != "ok":
                    session.get_one(Run, run.id).sqlmodel_update({"outcome": run.outcome, "problem": run.problem})
                _note_version(session, measurement, run.answered_by)
            recount(session, measurement)


def _note_version(session: Session, measurement: Measurement, version: str | None) -> None:
    # Only one that is new to it: answers that arrive out of order must not seem to change the model back.
    if version and version not in measurement.versions:
        if measurement.versions:
            measurement.drift = f"it now reports itself as {version}, not {measurement.versions[-1]}"
        measurement.versions = [*measurement.versions, version]
        _note_period(measurement, present_period(session, measurement.model, measurement.api_base, version=version))


def _note_period(measurement: Measurement, period: ModelPeriod) -> None:
    has_changed = measurement.era_id not in (None, period.id)
    measurement.drift = measurement.drift or (period.change if has_changed else change_today(period))
    measurement.era_id = period.id


def _seldom(is_wanted: Callable[[], bool]) -> Callable[[], bool]:
    """Calls that wait their turn keep asking, and each time would cost a query."""
    due, wanted = 0.0, True

    def remembered() -> bool:
        nonlocal due, wanted
        if time.monotonic() >= due:
            due = time.monotonic() + _STILL_WANTED_SECONDS  # first, so that the others do not ask meanwhile
            wanted = is_wanted()
        return wanted

    return remembered
