"""The job queue. A job is leased, so that it outlives a crash of whoever took it; it must be safe to run twice."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, delete, func, or_, update
from sqlmodel import Session, col, select

from ledger.store.database import Database
from ledger.store.tables import Job, Page, Replay, now
from ledger.text import counted

JobKind = Literal["fetch", "read", "feed", "extract", "replay", "ask"]

KINDS: tuple[JobKind, ...] = get_args(JobKind)
LEASE = timedelta(seconds=60)
MAX_ATTEMPTS = 3


class TryLater(Exception):
    """Raised by a job whose trouble may pass. Raising it on the last attempt is a fault of the job."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def enqueue(session: Session, kind: JobKind, subject: int, *, lane: str | None = None, **options: Any) -> None:
    """The same work is never queued twice: a waiting job takes the new options."""
    job = session.exec(select(Job).where(Job.kind == kind, Job.subject == subject)).first()
    job = job or Job(kind=kind, subject=subject, lane=lane)
    job.options = options
    session.add(job)


def claim(database: Database, worker: str, kinds: Collection[str], *, idle: bool) -> Job | None:
    """Lease the oldest job that is ready. One that was running in a crash waits for an `idle` worker."""
    busy_lanes = select(Job.lane).where(col(Job.lane).is_not(None), col(Job.lease_until) >= now())
    ready = select(Job).where(
        col(Job.kind).in_(kinds),
        Job.not_before <= now(),
        _unleased(),
        or_(col(Job.lane).is_(None), col(Job.lane).not_in(busy_lanes)),
    )
    if not idle:
        ready = ready.where(Job.interruptions == 0, col(Job.worker).is_(None))
    ready = ready.order_by(col(Job.id)).limit(1)
    with database.read() as session:  # most polls find nothing, and should not take the writers' turn
        if session.exec(ready).first() is None:
            return None
    with database.write(quietly=True) as session:
        job = session.exec(ready).first()
        if job:
            job.interruptions += job.worker is not None
            job.worker, job.lease_until = worker, now() + LEASE
        return job


def renew_leases(database: Database, worker: str) -> None:
    with database.write(quietly=True) as session:
        session.exec(update(Job).where(col(Job.worker) == worker).values(lease_until=now() + LEASE))


def end_leases(database: Database, worker: str, *, crashed: bool) -> None:
    """Free a stopped worker's jobs now. After a crash they keep its name, which counts against them."""
    with database.write(quietly=True) as session:
        freed = update(Job).where(col(Job.worker) == worker)
        session.exec(freed.values(lease_until=None, worker=worker if crashed else None))


def finish(database: Database, job: Job) -> None:
    with database.write() as session:
        session.exec(delete(Job).where(col(Job.id) == job.id))


def postpone(database: Database, job: Job, seconds: float) -> None:
    later = now() + timedelta(seconds=seconds)
    with database.write() as session:
        waiting = update(Job).where(col(Job.id) == job.id)
        session.exec(waiting.values(attempts=job.attempts + 1, not_before=later, worker=None, lease_until=None))


def is_wanted(database: Database, job: Job) -> bool:
    """False once the job has been cancelled."""
    with database.read() as session:
        return session.get(Job, job.id) is not None


def cancel(database: Database, kinds: Collection[str] = KINDS) -> None:
    """Drop jobs. One that is running ends after its present step, and keeps what it has paid for."""
    with database.write() as session:
        session.exec(delete(Job).where(col(Job.kind).in_(kinds)))
        capturing = select(Job.subject).where(col(Job.kind).in_(["fetch", "read"]))
        stranded = update(Page).where(col(Page.status) == "queued", col(Page.id).not_in(capturing))
        session.exec(stranded.values(status="failed", problem="Cancelled before it was fetched."))
        if "replay" in kinds:
            session.exec(update(Replay).where(col(Replay.seconds).is_(None)).values(seconds=0, problem="Cancelled."))


def outstanding(database: Database) -> dict[str, int]:
    """How many jobs of each kind are waiting or running."""
    with database.read() as session:
        return dict(session.exec(select(Job.kind, func.count()).group_by(Job.kind)).all())


def in_words(waiting: Mapping[str, int]) -> list[str]:
    """What `outstanding` found: "Fetching 3 pages", "Asking 2 questions"."""
    doing = {
        ("Fetching", "page"): ("fetch", "read", "feed"),
        ("Reading", "page"): ("extract", "replay"),
        ("Asking", "question"): ("ask",),
    }
    counts = {words: sum(waiting.get(kind, 0) for kind in kinds) for words, kinds in doing.items()}
    return [f"{verb} {counted(count, noun)}" for (verb, noun), count in counts.items() if count]


def _unleased() -> ColumnElement[bool]:
    return or_(col(Job.lease_until).is_(None), col(Job.lease_until) < now())
