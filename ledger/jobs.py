"""The job queue. A job is leased, so that it outlives a crash of whoever took it; it must be safe to run twice."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, delete, func, or_, true, update
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from ledger.store.database import Database
from ledger.store.sessions import common_time, is_shared, station_of
from ledger.store.tables import Job, Page, Replay, RestingLane
from ledger.text import counted

JobKind = Literal["fetch", "read", "feed", "extract", "replay", "ask"]

KINDS: tuple[JobKind, ...] = get_args(JobKind)
LEASE = timedelta(seconds=60)
LONGEST_WAIT = timedelta(seconds=150)
MAX_ATTEMPTS = 3
_NEEDING_NO_MODEL = ("fetch", "read", "feed")


class TryLater(Exception):
    """Raised by a job whose trouble may pass. Raising it on the last attempt is a fault of the job."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def enqueue(
    session: Session, kind: JobKind, subject: int, *, lane: str | None = None, models: str | None = None, **options: Any
) -> None:
    """The same work is never queued twice: a waiting job takes the new options."""
    job = session.exec(select(Job).where(Job.kind == kind, Job.subject == subject)).first()
    job = job or Job(kind=kind, subject=subject, lane=lane)
    job.options, job.models, job.station = options, models, station_of(session)
    session.add(job)


def claim(database: Database, worker: str, kinds: Collection[str], *, idle: bool, models: str = "") -> Job | None:
    """Lease the oldest job that is ready. One that was running in a crash waits for an `idle` worker.

    A colleague's job that calls models is taken only if `models`, this workstation's own, are the same.
    """
    with database.read() as session:  # most polls find nothing, and should not take the writers' turn
        if session.exec(_next_ready(session, kinds, idle, models)).first() is None:
            return None
    with database.write(quietly=True) as session:
        job = session.exec(_next_ready(session, kinds, idle, models)).first()
        if job:
            job.interruptions += job.worker is not None
            job.worker, job.lease_until = worker, common_time(session) + LEASE
        return job


def renew_leases(database: Database, worker: str) -> None:
    with database.write(quietly=True) as session:
        session.exec(update(Job).where(col(Job.worker) == worker).values(lease_until=common_time(session) + LEASE))


def end_leases(database: Database, worker: str, *, crashed: bool) -> None:
    """Free a stopped worker's jobs now. After a crash they keep its name, which counts against them."""
    with database.write(quietly=True) as session:
        freed = update(Job).where(col(Job.worker) == worker)
        session.exec(freed.values(lease_until=None, worker=worker if crashed else None))


def finish(database: Database, job: Job) -> None:
    """If it was asked for again in another way while it ran, it goes back in the queue."""
    with database.write() as session:
        stored = session.get(Job, job.id)
        if stored and stored.options == job.options:
            session.delete(stored)
        elif stored:
            stored.worker, stored.lease_until = None, None


def postpone(database: Database, job: Job, seconds: float) -> None:
    with database.write() as session:
        later = common_time(session) + min(timedelta(seconds=seconds), LONGEST_WAIT)
        waiting = update(Job).where(col(Job.id) == job.id)
        session.exec(waiting.values(attempts=job.attempts + 1, not_before=later, worker=None, lease_until=None))


def rest_lane(database: Database, lane: str, seconds: float) -> None:
    """Keep other machines' workers out of a lane for a while. Call it while the lane's job is still leased."""
    if database.is_shared and seconds > 0:
        with database.write(quietly=True) as session:
            instant = common_time(session)
            session.exec(delete(RestingLane).where(col(RestingLane.until) < instant))
            session.merge(RestingLane(lane=lane, until=instant + min(timedelta(seconds=seconds), LONGEST_WAIT)))


def is_wanted(database: Database, job: Job) -> bool:
    """False once the job has been cancelled."""
    with database.read() as session:
        return session.get(Job, job.id) is not None


def cancel(database: Database, kinds: Collection[str] = KINDS) -> None:
    """Drop this workstation's jobs. One that is running ends after its present step, and keeps what it paid for."""
    with database.write() as session:
        session.exec(delete(Job).where(col(Job.kind).in_(kinds), _own(session)))
        capturing = select(Job.subject).where(col(Job.kind).in_(["fetch", "read"]))
        stranded = update(Page).where(col(Page.status) == "queued", col(Page.id).not_in(capturing))
        session.exec(stranded.values(status="failed", problem="Cancelled before it was fetched."))
        if "replay" in kinds:
            dropped = col(Replay.id).not_in(select(Job.subject).where(Job.kind == "replay"))
            unread = update(Replay).where(col(Replay.seconds).is_(None), dropped)
            session.exec(unread.values(seconds=0, problem="Cancelled."))


def outstanding(database: Database) -> dict[str, int]:
    """How many of the jobs that this workstation asked for are waiting or running, by kind."""
    with database.read() as session:
        return dict(session.exec(select(Job.kind, func.count()).where(_own(session)).group_by(Job.kind)).all())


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


def _next_ready(session: Session, kinds: Collection[str], idle: bool, models: str) -> SelectOfScalar[Job]:
    instant = common_time(session)
    busy = select(Job.lane).where(col(Job.lane).is_not(None), _ahead(col(Job.lease_until), instant))
    resting = select(RestingLane.lane).where(_ahead(col(RestingLane.until), instant))
    ready = select(Job).where(
        col(Job.kind).in_(kinds),
        ~_ahead(col(Job.not_before), instant),
        ~_ahead(col(Job.lease_until), instant),
        col(Job.lane).is_(None) | (col(Job.lane).not_in(busy) & col(Job.lane).not_in(resting)),
        or_(_own(session), col(Job.kind).in_(_NEEDING_NO_MODEL), col(Job.models) == models),
    )
    if not idle:
        ready = ready.where(Job.interruptions == 0, col(Job.worker).is_(None))
    return ready.order_by(col(Job.id)).limit(1)


def _ahead(moment: Mapped[Any], instant: datetime) -> ColumnElement[bool]:
    """A moment further off than any wait can be dates from before the clock was set back, and counts as past."""
    return moment.is_not(None) & moment.between(instant, instant + LONGEST_WAIT)


def _own(session: Session) -> ColumnElement[bool]:
    return col(Job.station) == station_of(session) if is_shared(session) else true()
