"""Asks for a board's questions to be put. Light enough for the window to import."""

import hashlib
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlalchemy import delete
from sqlmodel import Session, col, select

from core.records.board import Board
from core.text import one_line
from ledger.ai_answers.choices import Choices
from ledger.ai_answers.naming import candidates_of, tracked_products
from ledger.errors import Refusal
from ledger.models.keys import provider_of
from ledger.workspace import tasks
from ledger.workspace.store.answer_tables import Measurement
from ledger.workspace.store.tables import Task
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from ledger.boards.scoring import BoardWorkspace

LONGEST_QUESTION = 1000


def board_to_ask(workspace: "BoardWorkspace", board_id: str) -> Board:
    """Only its definition is needed, so faults in its evidence do not stand in the way."""
    boards = workspace.files.boards
    if board_id not in boards:
        hint = f"The boards are: {', '.join(sorted(boards))}." if boards else "This workspace has no boards yet."
        raise Refusal(f'There is no board "{board_id}". {hint}')
    board, faults = boards[board_id]
    if board is None:
        raise Refusal("\n".join(map(str, faults)))
    return board


def plan_measurements(
    workspace: Workspace, board_id: str, board: Board, questions: Sequence[str], choices: Choices
) -> list[Measurement]:
    """One for each question and assistant. Nothing is stored; one that has an id was interrupted, and will go on."""
    questions = _checked(questions, board, choices)
    products = tracked_products(workspace, board_id, candidates_of(board))
    unfinished = select(Measurement).where(Measurement.board == board_id, col(Measurement.finished_at).is_(None))
    with workspace.database.read() as session:
        interrupted = {_identity(each): each for each in session.exec(unfinished.order_by(col(Measurement.id)))}
    planned = []
    for question in questions:
        for assistant in dict.fromkeys(choices.assistants):
            judge = choices.judge_of(assistant)
            new = Measurement(
                board=board_id,
                series=hashlib.sha256(json.dumps([question, assistant.model, assistant.api_base]).encode()).hexdigest(),
                question=question,
                model=assistant.model,
                api_base=assistant.api_base,
                judge=judge.model if judge else None,
                judge_api_base=judge.api_base if judge else None,
                most_runs=choices.most_runs,
                products=products,
            )
            planned.append(interrupted.get(_identity(new), new))
            planned[-1].most_runs = choices.most_runs
    return planned


def request_measurements(workspace: Workspace, planned: Sequence[Measurement]) -> list[int]:
    with workspace.database.write() as session:
        ids = []
        for plan in planned:
            measurement = session.get_one(Measurement, plan.id) if plan.id else Measurement(**plan.model_dump())
            measurement.most_runs = plan.most_runs
            session.add(measurement)
            session.flush()
            _queue(session, measurement)
            ids.append(measurement.id)
        return ids


def stop_asking(workspace: Workspace, board_id: str) -> str:
    of_board = select(Measurement.id).where(Measurement.board == board_id)
    with workspace.database.write() as session:
        session.exec(delete(Task).where(col(Task.kind) == "ask", col(Task.subject).in_(of_board)))
    return "Stopped. The answers so far are kept, and asking again goes on from them."


def _checked(questions: Sequence[str], board: Board, choices: Choices) -> list[str]:
    asked = list(dict.fromkeys(filter(None, map(one_line, questions))))
    if not asked:
        raise Refusal(f"There is no question to ask. Give one, or add buying questions to {board.title}.")
    if max(map(len, asked)) > LONGEST_QUESTION:
        raise Refusal(f"A question may have at most {LONGEST_QUESTION:,} characters.")
    if not board.candidates:
        raise Refusal(f"{board.title} has no candidates yet, so there is nothing to look for in the answers.")
    if not choices.assistants:
        raise Refusal("No model is chosen to answer.")
    if choices.judges and not any(map(choices.judge_of, choices.assistants)):
        provider = provider_of(choices.judges[0].model)
        raise Refusal(f"The judge must come from another provider: both models are from {provider}.")
    return asked


def _identity(measurement: Measurement) -> str:
    return json.dumps([measurement.series, measurement.judge, measurement.judge_api_base, list(measurement.products)])


def _queue(session: Session, measurement: Measurement) -> None:
    measurement.problem = None
    # Ollama answers one call at a time, and a measurement is better finished than interleaved with others.
    tasks.enqueue(session, "ask", measurement.id, lane="ollama" if provider_of(measurement.model) == "ollama" else None)
