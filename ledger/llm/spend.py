"""The daily spend cap. A call's worst case is reserved in its run before the call is made."""

from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import Session, col, select

from ledger.llm.exchange import ModelTrouble
from ledger.store.database import Database
from ledger.store.tables import Run, now
from ledger.workspace.settings import Settings


@dataclass(frozen=True)
class Spend:
    dollars: float
    unpriced_tokens: int


def spent_today(database: Database) -> Spend:
    with database.read() as session:
        return _spent(session)


def reserve(session: Session, run: Run, settings: Settings) -> None:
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
    midnight = now().replace(hour=0, minute=0, second=0, microsecond=0)
    microdollars, tokens = session.exec(
        select(func.sum(Run.microdollars), unpriced).where(Run.started_at >= midnight)
    ).one()
    return Spend(int(microdollars or 0) / 1e6, int(tokens or 0))
