"""The task queue. A task is leased, so that it outlives a crash of whoever took it; it must be safe to run twice."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, delete, func, or_, true, update
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from core.text import counted
from ledger.workspace.store.database import Database
from ledger.workspace.store.sessions import common_time, is_shared, station_of
from ledger.workspace.store.tables import Page, RestingLane, Task, TrialPage

TaskKind = Literal["fetch", "read", "feed", "extract", "replay", "ask"]

KINDS: tuple[TaskKind, ...] = get_args(TaskKind)
LEASE = timedelta(seconds=60)
LONGEST_WAIT = timedelta(seconds=150)
MAX_ATTEMPTS = 3
_NEEDING_NO_MODEL = ("fetch", "read", "feed")


class TryLater(Exception):
    """Raised by a task whose trouble may pass. Raising it on the last attempt is a fault of the task."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def enqueue(
    session: Session,
    kind: TaskKind,
    subject: int,
    *,
    lane: str | None = None,
    models: str | None = None,
    **options: Any,
) -> None:
    """The same work is never queued twice: a waiting task takes the new options."""
    task = session.exec(select(Task).where(Task.kind == kind, Task.subject == subject)).first()
    task = task or Task(kind=kind, subject=subject, lane=lane)
    task.options, task.models, task.station = options, models, station_of(session)
    session.add(task)


def claim(database: Database, worker: str, kinds: Collection[str], *, idle: bool, models: str = "") -> Task | None:
    """Lease the oldest task that is ready. One that was running in a crash waits for an `idle` worker.

    A colleague's task that calls models is taken only if `models`, this workstation's own, are the same.
    """
    with database.read() as session:  # most polls find nothing, and should not take the writers' turn
        if session.exec(_next_ready(session, kinds, idle, models)).first() is None:
            return None
    with database.write(quietly=True) as session:
        task = session.exec(_next_ready(session, kinds, idle, models)).first()
        if task:
            task.interruptions += task.worker is not None
            task.worker, task.lease_until = worker, common_time(session) + LEASE
        return task


def renew_leases(database: Database, worker: str) -> None:
    with database.write(quietly=True) as session:
        session.exec(update(Task).where(col(Task.worker) == worker).values(lease_until=common_time(session) + LEASE))


def end_leases(database: Database, worker: str, *, crashed: bool) -> None:
    """Free a stopped worker's tasks now. After a crash they keep its name, which counts against them."""
    with database.write(quietly=True) as session:
        freed = update(Task).where(col(Task.worker) == worker)
        session.exec(freed.values(lease_until=None, worker=worker if crashed else None))


def finish(database: Database, task: Task) -> None:
    """If it was asked for again in another way while it ran, it goes back in the queue."""
    with database.write() as session:
        stored = session.get(Task, task.id)
        if stored and stored.options == task.options:
            session.delete(stored)
        elif stored:
            stored.worker, stored.lease_until = None, None


def postpone(database: Database, task: Task, seconds: float) -> None:
    with database.write() as session:
        later = common_time(session) + min(timedelta(seconds=seconds), LONGEST_WAIT)
        waiting = update(Task).where(col(Task.id) == task.id)
        session.exec(waiting.values(attempts=task.attempts + 1, not_before=later, worker=None, lease_until=None))


def rest_lane(database: Database, lane: str, seconds: float) -> None:
    """Keep other machines' workers out of a lane for a while. Call it while the lane's task is still leased."""
    if database.is_shared and seconds > 0:
        with database.write(quietly=True) as session:
            instant = common_time(session)
            session.exec(delete(RestingLane).where(col(RestingLane.until) < instant))
            session.merge(RestingLane(lane=lane, until=instant + min(timedelta(seconds=seconds), LONGEST_WAIT)))


def is_wanted(database: Database, task: Task) -> bool:
    """False once the task has been cancelled."""
    with database.read() as session:
        return session.get(Task, task.id) is not None


def cancel(database: Database, kinds: Collection[str] = KINDS) -> None:
    """Drop this workstation's tasks. One that is running ends after its present step, and keeps what it paid for."""
    with database.write() as session:
        session.exec(delete(Task).where(col(Task.kind).in_(kinds), _own(session)))
        capturing = select(Task.subject).where(col(Task.kind).in_(["fetch", "read"]))
        stranded = update(Page).where(col(Page.status) == "queued", col(Page.id).not_in(capturing))
        session.exec(stranded.values(status="failed", problem="Cancelled before it was fetched."))
        if "replay" in kinds:
            dropped = col(TrialPage.id).not_in(select(Task.subject).where(Task.kind == "replay"))
            unread = update(TrialPage).where(col(TrialPage.seconds).is_(None), dropped)
            session.exec(unread.values(seconds=0, problem="Cancelled."))


def outstanding(database: Database) -> dict[str, int]:
    """How many of the tasks that this workstation asked for are waiting or running, by kind."""
    with database.read() as session:
        return dict(session.exec(select(Task.kind, func.count()).where(_own(session)).group_by(Task.kind)).all())


def in_words(waiting: Mapping[str, int]) -> list[str]:
    """What `outstanding` found: "Fetching 3 pages", "Asking 2 questions"."""
    doing = {
        ("Fetching", "page"): ("fetch", "feed"),
        ("Opening", "saved page"): ("read",),
        ("Reading", "page"): ("extract", "replay"),
        ("Asking", "question"): ("ask",),
    }
    counts = {words: sum(waiting.get(kind, 0) for kind in kinds) for words, kinds in doing.items()}
    return [f"{verb} {counted(count, noun)}" for (verb, noun), count in counts.items() if count]


def _next_ready(session: Session, kinds: Collection[str], idle: bool, models: str) -> SelectOfScalar[Task]:
    instant = common_time(session)
    busy = select(Task.lane).where(col(Task.lane).is_not(None), _ahead(col(Task.lease_until), instant))
    resting = select(RestingLane.lane).where(_ahead(col(RestingLane.until), instant))
    ready = select(Task).where(
        col(Task.kind).in_(kinds),
        ~_ahead(col(Task.not_before), instant),
        ~_ahead(col(Task.lease_until), instant),
        col(Task.lane).is_(None) | (col(Task.lane).not_in(busy) & col(Task.lane).not_in(resting)),
        or_(_own(session), col(Task.kind).in_(_NEEDING_NO_MODEL), col(Task.models) == models),
    )
    if not idle:
        ready = ready.where(Task.interruptions == 0, col(Task.worker).is_(None))
    return ready.order_by(col(Task.id)).limit(1)


def _ahead(moment: Mapped[Any], instant: datetime) -> ColumnElement[bool]:
    """A moment further off than any wait can be dates from before the clock was set back, and counts as past."""
    return moment.is_not(None) & moment.between(instant, instant + LONGEST_WAIT)


def _own(session: Session) -> ColumnElement[bool]:
    return col(Task.station) == station_of(session) if is_shared(session) else true()
