"""Measurements and their runs, for people to read. Lists use the tallies, and never open a run."""

from collections.abc import Collection
from datetime import UTC
from typing import NamedTuple

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from core.text import counted, one_line
from ledger.ai_answers.stances import Stances
from ledger.ai_answers.tally import reading_that_counts
from ledger.ai_answers.urls import urls_in
from ledger.models.gate.badges import FEWEST
from ledger.models.gate.canaries import quarantine_notice
from ledger.models.gate.hygiene import LEFT_OUT_WORDS
from ledger.models.replies import without_reasoning
from ledger.workspace.store.answer_tables import Answer, Measurement
from ledger.workspace.store.tables import Run, Task, now
from ledger.workspace.workspace import Workspace

_LONGEST_TREND = 30


class AnswerWithRuns(NamedTuple):
    answer: Answer
    run: Run
    judge_run: Run | None

    @property
    def raw_text(self) -> str:
        text: str = self.run.reply.get("text") or self.run.reply.get("refusal") or ""
        return text.encode("utf-8", "replace").decode()  # half a surrogate pair can be neither shown nor published

    @property
    def text(self) -> str:
        """What the readers read."""
        return without_reasoning(self.raw_text)

    @property
    def cited_urls(self) -> list[str]:
        return list(dict.fromkeys(map(one_line, (*self.run.reply.get("citations", ()), *urls_in(self.text)))))

    @property
    def reading(self) -> Stances | None:
        return reading_that_counts(self.answer.state, self.answer.parsed, self.answer.settled)


class Activity(NamedTuple):
    measurements: int = 0
    running: int = 0
    disputed: int = 0  # answers


class ListedMeasurement(NamedTuple):
    measurement: Measurement
    is_running: bool

    @property
    def state(self) -> str:
        measurement = self.measurement
        if self.is_running:
            return "Asking…"
        if measurement.canary_failures:
            return "Quarantined"
        if measurement.finished_at is None:
            return "Stopped"
        return f"{measurement.disputed} to settle" if measurement.disputed else "Sealed"


def latest_measurements(workspace: Workspace, board_id: str) -> list[ListedMeasurement]:
    """The latest for each question and model."""
    with workspace.database.read() as session:
        running = set(session.exec(select(Task.subject).where(Task.kind == "ask")))
        return [ListedMeasurement(each, each.id in running) for each in _latest(session, board_id)]


def latest_with_rates(workspace: Workspace, board_id: str) -> list[Measurement]:
    """The same, of those that are finished and have enough valid runs."""
    with workspace.database.read() as session:
        return _latest(session, board_id, col(Measurement.finished_at).is_not(None), col(Measurement.valid) >= FEWEST)


def measurements_by_id(workspace: Workspace, ids: Collection[int]) -> list[Measurement]:
    with workspace.database.read() as session:
        found = {each.id: each for each in session.exec(select(Measurement).where(col(Measurement.id).in_(ids)))}
    return [found[each] for each in ids]


def series_of(workspace: Workspace, measurement: Measurement) -> list[Measurement]:
    """The latest measurements of the same question and model, oldest first."""
    same = select(Measurement).where(Measurement.board == measurement.board, Measurement.series == measurement.series)
    with workspace.database.read() as session:
        return list(session.exec(same.order_by(col(Measurement.id).desc()).limit(_LONGEST_TREND)))[::-1]


def activity_by_board(workspace: Workspace) -> dict[str, Activity]:
    """Of the boards that have been asked about."""
    by_board = select(Measurement.board, func.count()).group_by(Measurement.board)
    with workspace.database.read() as session:
        made = dict(session.exec(by_board).all())
        running = dict(
            session.exec(by_board.join(Task, col(Task.subject) == Measurement.id).where(Task.kind == "ask")).all()
        )
        disputed = dict(session.exec(by_board.join(Answer).where(Answer.state == "disputed")).all())
    return {board: Activity(count, running.get(board, 0), disputed.get(board, 0)) for board, count in made.items()}


def answers_of(workspace: Workspace, measurement_id: int) -> list[AnswerWithRuns]:
    with workspace.database.read() as session:
        answers = select(Answer).where(Answer.measurement_id == measurement_id).order_by(col(Answer.number))
        return with_runs(session, session.exec(answers).all())


def with_runs(session: Session, answers: Collection[Answer]) -> list[AnswerWithRuns]:
    ids = [run_id for answer in answers for run_id in (answer.run_id, answer.judge_run_id) if run_id]
    runs = {run.id: run for run in session.exec(select(Run).where(col(Run.id).in_(ids)))}
    return [AnswerWithRuns(answer, runs[answer.run_id], runs.get(answer.judge_run_id or 0)) for answer in answers]


def left_out_in_words(workspace: Workspace, measurement: Measurement) -> str:
    """Empty if hygiene has left nothing out."""
    outcomes = select(Run.outcome, func.count()).join(Answer, col(Run.id) == Answer.run_id).group_by(Run.outcome)
    with workspace.database.read() as session:
        found = session.exec(outcomes.where(Answer.measurement_id == measurement.id, Run.outcome != "ok")).all()
    causes = ", ".join(f"{count} {LEFT_OUT_WORDS[outcome].lower()}" for outcome, count in sorted(found))
    return f"{counted(sum(count for _, count in found), 'run')} left out: {causes}." if found else ""


def problem_of(measurement: Measurement) -> str | None:
    """Why a measurement that is no longer running did not go as it was asked for."""
    if measurement.canary_failures:
        return _quarantine(measurement, measurement.model, measurement.canary_failures)
    if measurement.finished_at is None:
        cause = measurement.problem or "It was interrupted."
        return f"The asking of {measurement.model} stopped. {cause} Asking again goes on from the answers so far."
    if measurement.judge and measurement.judge_failures:
        return f"The judge was not used. {_quarantine(measurement, measurement.judge, measurement.judge_failures)}"
    return None


def _quarantine(measurement: Measurement, model: str, failures: list[str]) -> str:
    day = measurement.started_at.astimezone(UTC).date()
    return quarantine_notice(model, failures) if day == now().date() else f"{model} failed its canaries on {day}."


def _latest(session: Session, board_id: str, *conditions: ColumnElement[bool]) -> list[Measurement]:
    newest = select(func.max(Measurement.id)).where(Measurement.board == board_id, *conditions)
    found = session.exec(select(Measurement).where(col(Measurement.id).in_(newest.group_by(Measurement.series))))
    return sorted(found, key=lambda each: (each.question.casefold(), each.model, each.id))
