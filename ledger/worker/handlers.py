"""What each kind of job does."""

import threading
import time
from typing import TYPE_CHECKING

from allowlist.errors import FetchError
from ledger import jobs
from ledger.extraction.requests import Request, queue_reading
from ledger.pages.feeds import note_feed, read_feed
from ledger.review.recheck import recheck_rows
from ledger.store.answer_tables import Measurement
from ledger.store.tables import Job, Page, Replay
from ledger.version import application_version
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetcher

_LONGEST_WAIT = 120.0
_SLOW_FAILURE = 10.0  # a fetch that took this long to fail is not worth repeating now


class Handlers:
    """Heavy libraries load with the first job that needs them, so an idle worker stays small."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._made_fetcher: Fetcher | None = None
        self._making_fetcher = threading.Lock()

    def run(self, job: Job) -> None:
        """Raises TryLater if the job should be run again."""
        started = time.monotonic()
        try:
            getattr(self, f"_{job.kind}")(job)
        except FetchError as error:
            wait = error.retry_after if error.retry_after is not None else 0.5 * 2**job.attempts
            hopeful = error.transient and wait <= _LONGEST_WAIT and time.monotonic() - started < _SLOW_FAILURE
            if hopeful and job.attempts + 1 < jobs.MAX_ATTEMPTS:
                raise jobs.TryLater(wait) from error
            self.give_up(job, str(error))

    def give_up(self, job: Job, problem: str) -> None:
        if job.kind == "feed":
            note_feed(self._workspace, job.subject, problem)
            return
        with self._workspace.database.write() as session:
            if job.kind == "replay":
                session.get_one(Replay, job.subject).sqlmodel_update({"problem": problem, "seconds": 0})
            elif job.kind == "ask":
                session.get_one(Measurement, job.subject).problem = problem
            elif job.kind == "extract":
                session.get_one(Page, job.subject).note_incomplete(problem)
            else:
                session.get_one(Page, job.subject).note_failed_fetch(problem)

    def close(self) -> None:
        if self._made_fetcher:
            self._made_fetcher.close()

    @property
    def _fetcher(self) -> "Fetcher":
        from allowlist.fetcher import Fetcher

        with self._making_fetcher:  # one for all threads: it keeps each host's polite gap
            agent = f"recledger/{application_version()} (fetches allowlisted pages for an editorial team)"
            self._made_fetcher = self._made_fetcher or Fetcher(agent)
            return self._made_fetcher

    def _fetch(self, job: Job) -> None:
        from ledger.pages.capture import fetch_page

        fetch_page(self._workspace, self._fetcher, job.subject)
        self._after_capture(job)

    def _read(self, job: Job) -> None:
        from ledger.pages.capture import read_saved_copy

        read_saved_copy(self._workspace, job.subject)
        self._after_capture(job)

    def _feed(self, job: Job) -> None:
        read_feed(self._workspace, self._fetcher, job.subject, then_extract=job.options["then_extract"])

    def _extract(self, job: Job) -> None:
        from ledger.extraction.extract import extract_page

        extract_page(self._workspace, job.subject, Request(**job.options), lambda: self._is_wanted(job))

    def _replay(self, job: Job) -> None:
        from ledger.review.replay import replay_page

        replay_page(self._workspace, job.subject, Request(**job.options), lambda: self._is_wanted(job))

    def _ask(self, job: Job) -> None:
        from ledger.answers.measure import measure

        measure(self._workspace, job.subject, lambda: self._is_wanted(job))

    def _after_capture(self, job: Job) -> None:
        recheck_rows(self._workspace, job.subject)
        settings = self._workspace.settings
        # Text goes to a model only once a person has seen where, and at what cost, unless they chose otherwise.
        unasked = settings.read_unasked or not settings.calls_a_model
        if job.options["then_extract"] and unasked and self._is_wanted(job):
            with self._workspace.database.write() as session:
                if session.get_one(Page, job.subject).status == "fetched":
                    queue_reading(session, "extract", job.subject, Request(settings=settings))

    def _is_wanted(self, job: Job) -> bool:
        return jobs.is_wanted(self._workspace.database, job)
