"""Reads stored answers again when the names or the parser have changed. No model is called."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import String, cast, update
from sqlmodel import Session, col, select

from core.files.sealing import seal_holds
from ledger.ai_answers.browse import AnswerWithRuns, answers_of
from ledger.ai_answers.judge import stored_judgement
from ledger.ai_answers.labels import in_dispute
from ledger.ai_answers.naming import candidates_of, tracked_products
from ledger.ai_answers.parser.reader import PARSER_VERSION, read_answer
from ledger.ai_answers.parser.short_names import own_names
from ledger.ai_answers.requests import board_to_ask
from ledger.ai_answers.sealed import latest_editions, measurement_of, read_sealed, sealed_files, withheld_mark
from ledger.ai_answers.seals import seal_measurement
from ledger.ai_answers.stances import disagreements
from ledger.ai_answers.tally import note_judgement, recount
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.store.answer_tables import Answer, AnswerLabel, Measurement
from ledger.workspace.workspace import Workspace

Products = dict[str, list[str]]


class _Finished(NamedTuple):
    id: int
    products: str  # these two as JSON, which for most is never read
    recommended: str
    sealed_as: str | None
    disputed: int
    started_at: datetime


class _Seal(NamedTuple):
    parser: object  # its version
    recommended: dict[str, int]
    disputed: int

    def counts_as(self, measurement: _Finished) -> bool:
        return (self.recommended, self.disputed) == (json.loads(measurement.recommended), measurement.disputed)


def catch_up(workspace: Workspace, boards: BoardWorkspace, board_id: str, *, to_publish: bool = False) -> int:
    """Returns how many of the board's finished measurements were read again. Each gets a new seal if it differs.

    `to_publish`, so does any whose counts are not its seal's: some disputes were settled, or a crash came between.
    """
    return sum(catching_up(workspace, boards, board_id, to_publish))


def catching_up(
    workspace: Workspace, boards: BoardWorkspace, board_id: str, to_publish: bool = False
) -> Iterator[bool]:
    """For each measurement, the latest first, whether it has been read again."""
    if not (measurements := _finished(workspace, board_id)):
        return
    on_board: Products = {}
    with suppress(Refusal):  # a board with faults still has its measurements
        on_board = candidates_of(board_to_ask(boards, board_id))

    @cache
    def names_then_and_now(stored: str) -> tuple[Products, Products]:
        # Candidates are only ever added: colleagues whose board files differ must not undo each other's reading.
        candidates = _candidates_among(then := json.loads(stored))
        candidates |= {product: names for product, names in on_board.items() if product not in candidates}
        return then, tracked_products(workspace, board_id, candidates)

    for measurement in measurements:
        then, now = names_then_and_now(measurement.products)
        file = workspace.root / (measurement.sealed_as or "")
        seal = _as_sealed(file) if file.is_file() else None
        if is_stale := now != then or (seal is not None and seal.parser != PARSER_VERSION):
            _read_again(workspace, measurement.id, now)
        # A seal that was taken out of a workstation's folder stays out, and a damaged one is left for a person to see.
        is_wanted = seal or (workspace.database.is_shared and not file.exists())
        if is_wanted and (is_stale or (to_publish and seal and not seal.counts_as(measurement))):
            seal_measurement(workspace, measurement.id)
        yield is_stale


def seals_not_here(workspace: Workspace, board_id: str, as_of: datetime) -> list[str]:
    """The latest seals that the database knows and this folder lacks."""
    here = latest_editions(sealed_files(workspace.root))
    return [
        file
        for measurement in _finished(workspace, board_id)
        if (file := measurement.sealed_as) and measurement.started_at <= as_of
        if not ((workspace.root / file).exists() or withheld_mark(workspace.root, file).exists())
        if workspace.database.is_shared or measurement_of(file) in here
    ]


def _finished(workspace: Workspace, board_id: str) -> list[_Finished]:
    texts = cast(Measurement.products, String), cast(Measurement.recommended, String)
    columns: Any = Measurement.id, *texts, Measurement.sealed_as, Measurement.disputed, Measurement.started_at
    query = select(*columns).order_by(col(Measurement.id).desc())
    query = query.where(Measurement.board == board_id, col(Measurement.finished_at).is_not(None))
    with workspace.database.read() as session:
        return [_Finished(*each) for each in session.exec(query)]


def _candidates_among(products: Products) -> Products:
    """A candidate, unlike a product that is only tied to the board, has its version as the last of its names."""
    last = {product: own_names(names)[-1:] for product, names in products.items()}
    return {product: names for product, names in last.items() if names and names[0].startswith(f"{product} ")}


@lru_cache(maxsize=8192)  # a seal never changes
def _as_sealed(path: Path) -> _Seal | None:
    """None if it is damaged."""
    try:
        sealed, document = read_sealed(path)
    except ValueError:
        return None
    return _Seal(sealed.code.get("parser"), sealed.recommended, len(sealed.disputes)) if seal_holds(document) else None


def _read_again(workspace: Workspace, measurement_id: int, products: Products) -> None:
    # The reading comes first, so that nobody waits for the database meanwhile.
    found = {
        shown.answer.id: _readings(shown, products)
        for shown in answers_of(workspace, measurement_id)
        if shown.answer.state != "left_out"
    }
    with workspace.database.write() as session:
        for answer_id, readings in found.items():
            _note(session, session.get_one(Answer, answer_id), *readings, products)
        measurement = session.get_one(Measurement, measurement_id)
        measurement.products = products
        recount(session, measurement)


def _readings(shown: AnswerWithRuns, products: Products) -> tuple[dict[str, str], dict[str, str] | None, list[str]]:
    parsed = read_answer(shown.text, products)
    judgement = shown.judge_run and stored_judgement(shown.judge_run, shown.text, products)
    return (parsed.stances, judgement.stances, judgement.others) if judgement else (parsed.stances, None, parsed.others)


def _note(
    session: Session,
    answer: Answer,
    parsed: dict[str, str],
    judged: dict[str, str] | None,
    others: list[str],
    products: Products,
) -> None:
    """A person's decision stands for the products that they were asked about. A new disagreement goes back to them."""
    decided = set(in_dispute(answer))
    changed = {*disagreements(answer.parsed, parsed), *disagreements(answer.judged or {}, judged or {})} - decided
    answer.parsed, answer.others = parsed, others
    if answer.settled is not None:
        if changed.isdisjoint(parsed if judged is None else disagreements(parsed, judged)):
            kept = {name: stance for name, stance in answer.settled.items() if name in products.keys() - changed}
            answer.judged, answer.settled = judged, kept | {name: parsed[name] for name in parsed if name in changed}
            return
        settling = update(AnswerLabel).where(col(AnswerLabel.answer_id) == answer.id, ~col(AnswerLabel.blind))
        session.exec(settling.values(stands=False))
        answer.state, answer.settled = "disputed", None
    if judged is not None:
        note_judgement(answer, judged)
