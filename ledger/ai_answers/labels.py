"""People's readings of answers: settling the readers' disagreements, and labelling blind to measure the readers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select

from ledger.ai_answers.browse import AnswerWithRuns, with_runs
from ledger.ai_answers.stances import STANCE_WORDS, Stances, disagreements
from ledger.ai_answers.tally import recount
from ledger.errors import Refusal
from ledger.recommendations.review.journal import checker_name
from ledger.workspace.store.answer_tables import Answer, AnswerLabel, Measurement
from ledger.workspace.workspace import Workspace


class ToRead(NamedTuple):
    shown: AnswerWithRuns
    measurement: Measurement


def disputed_ids(workspace: Workspace, board_id: str) -> list[int]:
    disputed = select(Answer.id).join(Measurement).where(Answer.state == "disputed", Measurement.board == board_id)
    with workspace.database.read() as session:
        return list(session.exec(disputed.order_by(col(Answer.measurement_id), col(Answer.number))))


def to_read(workspace: Workspace, answer_ids: Sequence[int]) -> dict[int, ToRead]:
    with workspace.database.read() as session:
        return _to_read(session, answer_ids)


def next_to_label(workspace: Workspace, checker: str) -> ToRead | None:
    """First what one colleague has labelled, then any answer by lot. Never one that this person has read before."""
    unread = select(Answer.id).where(Answer.state != "left_out", ~_has_label(col(AnswerLabel.checker) == checker))
    with workspace.database.read() as session:
        labelled = session.exec(select(AnswerLabel.answer_id).where(AnswerLabel.blind, AnswerLabel.stands)).all()
        once = [answer_id for answer_id, count in Counter(labelled).items() if count == 1]
        for wanted in (col(Answer.id).in_(once), ~_has_label(col(AnswerLabel.blind))):
            if answer_id := session.exec(unread.where(wanted).order_by(col(Answer.lot)).limit(1)).first():
                return _to_read(session, [answer_id])[answer_id]
    return None


def settle(workspace: Workspace, answer_id: int, stances: Stances, checker: str) -> str:
    """From now on the answer counts, as this person reads it."""
    with workspace.database.write() as session:
        answer, measurement = _add_label(session, answer_id, stances, checker, blind=False)
        if answer.state != "disputed":
            raise Refusal("This answer no longer waits for a decision: a colleague has settled it.")
        answer.state, answer.settled = "settled", dict(stances)
        recount(session, measurement)
    if not measurement.disputed:  # or else at the next publication: an edition for each decision would be too many
        _seal_again(workspace, measurement)
    return f"Settled run {answer.number} of {measurement.model}"


def label_blind(workspace: Workspace, answer_id: int, stances: Stances, checker: str) -> str:
    """It measures the readers, and changes no rate."""
    with workspace.database.write() as session:
        earlier = select(AnswerLabel).where(AnswerLabel.answer_id == answer_id, AnswerLabel.stands)
        if session.exec(earlier.where(AnswerLabel.checker == checker_name(checker))).first():
            raise Refusal("You have read this answer before. Its second label must be someone else's.")
        _add_label(session, answer_id, stances, checker, blind=True)
    return "Labelled"


def undo_label(workspace: Workspace, checker: str, *, blind: bool) -> int:
    """Take back this person's latest settlement, or blind label. Returns the id of its answer."""
    checker = checker_name(checker)
    standing = select(AnswerLabel).where(AnswerLabel.checker == checker, AnswerLabel.blind == blind, AnswerLabel.stands)
    with workspace.database.write() as session:
        label = session.exec(standing.order_by(col(AnswerLabel.id).desc()).limit(1)).first()
        if label is None:
            raise Refusal(f"{checker} has {'labelled' if blind else 'settled'} no answer, so there is none to undo.")
        label.stands = False
        if blind:
            return label.answer_id
        answer = session.get_one(Answer, label.answer_id)
        measurement = session.get_one(Measurement, answer.measurement_id)
        answer.state, answer.settled = "disputed", None
        recount(session, measurement)
    _seal_again(workspace, measurement)
    return answer.id


def settlers(workspace: Workspace, measurement_id: int) -> dict[int, str]:
    """By answer, who settled it."""
    labels = (
        select(AnswerLabel.answer_id, AnswerLabel.checker).join(Answer).where(Answer.measurement_id == measurement_id)
    )
    with workspace.database.read() as session:
        return dict(session.exec(labels.where(AnswerLabel.stands, ~col(AnswerLabel.blind))).all())


def in_dispute(answer: Answer) -> list[str]:
    """The products that a person must decide. Without a judge's reading, those that the parser found."""
    return list(answer.parsed) if answer.judged is None else disagreements(answer.parsed, answer.judged)


def _to_read(session: Session, answer_ids: Sequence[int]) -> dict[int, ToRead]:
    answers = session.exec(select(Answer, Measurement).join(Measurement).where(col(Answer.id).in_(answer_ids))).all()
    shown = with_runs(session, [answer for answer, _ in answers])
    return {each.answer.id: ToRead(each, measurement) for each, (_, measurement) in zip(shown, answers, strict=True)}


def _has_label(condition: ColumnElement[bool] | Mapped[bool]) -> ColumnElement[bool]:
    return exists().where(col(AnswerLabel.answer_id) == Answer.id, col(AnswerLabel.stands), condition)


def _add_label(
    session: Session, answer_id: int, stances: Stances, checker: str, *, blind: bool
) -> tuple[Answer, Measurement]:
    answer = session.get_one(Answer, answer_id)
    measurement = session.get_one(Measurement, answer.measurement_id)
    for product, stance in stances.items():
        if product not in measurement.products or stance not in STANCE_WORDS:
            raise Refusal(f"“{product}: {stance}” is not a reading of this answer.")
    session.add(AnswerLabel(answer_id=answer_id, blind=blind, checker=checker_name(checker), stances=dict(stances)))
    return answer, measurement


def _seal_again(workspace: Workspace, measurement: Measurement) -> None:
    if measurement.sealed_as:
        from ledger.ai_answers.seals import seal_measurement

        seal_measurement(workspace, measurement.id)
