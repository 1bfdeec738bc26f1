"""The daily spend cap. A call's worst case is reserved in its run before the call is made."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from ledger.models.exchange import ModelTrouble
from ledger.workspace.settings import Settings
from ledger.workspace.store.database import Database
from ledger.workspace.store.tables import Run, now


@dataclass(frozen=True)
class Spend:
    dollars: float
    unpriced_tokens: int


def spent_today(database: Database) -> Spend:
    with database.read() as session:
        return _spent(session)


class _CallsInFlight:
    """Lets a call that meets the cap wait for others, whose reservations shrink once they are answered."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.count = 0


_in_flight = _CallsInFlight()


@contextmanager
def reserved(database: Database, run: Run, settings: Settings, *, searches: bool = False) -> Iterator[None]:
    """Store the run with its worst case now, and again as it stands when the block ends, however it ends."""
    if searches or run.microdollars is None:
        _allow_for_the_dearest(database, run)
    with _in_flight.changed:
        while True:
            try:
                with database.write() as session:
                    _reserve(session, run, settings)
                break
            except OverCap:
                if not _in_flight.count:
                    raise
                _in_flight.changed.wait()
        _in_flight.count += 1
    try:
        yield
    finally:
        try:
            with database.write() as session:
                session.add(run)
        finally:
            with _in_flight.changed:
                _in_flight.count -= 1
                _in_flight.changed.notify_all()


def _allow_for_the_dearest(database: Database, run: Run) -> None:
    """Where the table cannot bound a call's cost, what the provider has charged today is the better guide."""
    answered = (Run.model == run.model, Run.started_at >= _midnight(), col(Run.outcome).not_in(("pending", "error")))
    with database.read() as session:
        if dearest := session.exec(select(func.max(Run.microdollars)).where(*answered)).one():
            run.microdollars = 2 * dearest if run.microdollars is None else max(run.microdollars, dearest)


def _reserve(session: Session, run: Run, settings: Settings) -> None:
    """Store the run, or raise ModelTrouble if its worst case would pass the cap."""
    spent = _spent(session)
    if run.microdollars is None:
        needed = run.input_tokens + run.output_tokens
        if spent.unpriced_tokens + needed > settings.token_cap:
            used = f"{spent.unpriced_tokens:,} used, and the next call could take {needed:,}"
            raise _over_cap(f"{settings.token_cap:,} tokens", used)
    elif run.microdollars and spent.dollars + run.microdollars / 1e6 > settings.spend_cap:
        used = f"${spent.dollars:.4f} spent, and the next call could cost ${run.microdollars / 1e6:.4f}"
        raise _over_cap(f"${settings.spend_cap:g}", used)
    session.add(run)


class OverCap(ModelTrouble):
    pass


def _over_cap(cap: str, used: str) -> OverCap:
    message = f"Today's spend cap of {cap} would be passed ({used}). Raise it in Settings, or go on tomorrow."
    return OverCap(message, general=True)


def _spent(session: Session) -> Spend:
    unpriced = func.sum(col(Run.input_tokens) + col(Run.output_tokens)).filter(col(Run.microdollars).is_(None))
    microdollars, tokens = session.exec(
        select(func.sum(Run.microdollars), unpriced).where(Run.started_at >= _midnight())
    ).one()
    return Spend(int(microdollars or 0) / 1e6, int(tokens or 0))


def _midnight() -> datetime:
    return now().replace(hour=0, minute=0, second=0, microsecond=0)
