"""Control tasks with known answers, run before a model's first work each UTC day."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sqlmodel import Session, select

from ledger.models.gate.drift import present_period
from ledger.workspace.store.database import Database
from ledger.workspace.store.tables import CanaryDay, now

_turns: dict[tuple[str, str | None], threading.Lock] = defaultdict(threading.Lock)


@dataclass(frozen=True)
class CanaryResult:
    failures: list[str]
    behaviour: str
    version: str | None


def failures_today(
    database: Database, model: str, api_base: str | None, task: str, run_canaries: Callable[[], CanaryResult]
) -> list[str]:
    """Empty if the model may work today. A failure stands for the day; being unreachable is not one."""
    with _turns[model, api_base]:
        with database.read() as session:
            day = today(session, model, api_base, task)
        if day is None:
            result = run_canaries()
            with database.write() as session:
                day = today(session, model, api_base, task)  # another process may have been quicker
                if day is None:
                    day = CanaryDay(day=_date(), model=model, api_base=api_base, task=task, failures=result.failures)
                    session.add(day)
                    present_period(session, model, api_base, version=result.version, behaviour=result.behaviour)
    return day.failures


def quarantined(database: Database, models: Iterable[tuple[str, str | None]], task: str) -> list[str]:
    """A sentence for each of these models that has failed today."""
    with database.read() as session:
        days = [today(session, model, api_base, task) for model, api_base in models]
    return [quarantine_notice(day.model, day.failures) for day in days if day and day.failures]


def quarantine_notice(model: str, failures: list[str]) -> str:
    return f"{model} failed today's canaries, and is quarantined until midnight UTC. {' '.join(failures)}"


def today(session: Session, model: str, api_base: str | None, task: str) -> CanaryDay | None:
    days = select(CanaryDay).where(CanaryDay.model == model, CanaryDay.api_base == api_base, CanaryDay.task == task)
    return session.exec(days.where(CanaryDay.day == _date())).first()


def _date() -> str:
    return now().date().isoformat()
