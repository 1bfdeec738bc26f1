"""What each kind of task does."""

import threading
import time
from typing import TYPE_CHECKING

from allowlist.errors import FetchError, Gone
from ledger.recommendations.pages.feeds import note_feed, read_feed
from ledger.recommendations.pages.fetching import new_fetcher
from ledger.recommendations.readers.requests import Request, queue_reading
from ledger.recommendations.review.interest_changes import ask_about_interest
from ledger.workspace import tasks
from ledger.workspace.store.answer_tables import Measurement
from ledger.workspace.store.tables import Page, Task, TrialPage
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetcher

_LONGEST_WAIT = 120.0
_SLOW_FAILURE = 10.0  # a fetch that took this long to fail is not worth repeating now


class Handlers:
    """Heavy libraries load with the first task that needs them, so an idle worker stays small."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._made_fetcher: Fetcher | None = None
        self._making_fetcher = threading.Lock()
        self._by_kind = {
            "fetch": self._fetch,
            "feed": self._feed,
            "read": self._read,
            "extract": self._extract,
            "replay": self._replay,
            "ask": self._ask,
        }

    def run(self, task: Task) -> None:
        """Raises TryLater if the task should be run again."""
        started = time.monotonic()
        try:
            self._by_kind[task.kind](task)
        except FetchError as error:
            wait = error.retry_after if error.retry_after is not None else 0.5 * 2**task.attempts
            hopeful = error.transient and wait <= _LONGEST_WAIT and time.monotonic() - started < _SLOW_FAILURE
            if hopeful and task.attempts + 1 < tasks.MAX_ATTEMPTS:
                raise tasks.TryLater(wait) from error
            self.give_up(task, str(error))

    def give_up(self, task: Task, problem: str) -> None:
        if task.kind == "feed":
            note_feed(self._workspace, task.subject, problem)
            return
        with self._workspace.database.write() as session:
            if task.kind == "replay":
                session.get_one(TrialPage, task.subject).sqlmodel_update({"problem": problem, "seconds": 0})
            elif task.kind == "ask":
                session.get_one(Measurement, task.subject).problem = problem
            elif task.kind == "extract":
                session.get_one(Page, task.subject).note_incomplete(problem)
            else:
                session.get_one(Page, task.subject).note_failed_fetch(problem)

    def close(self) -> None:
        if self._made_fetcher:
            self._made_fetcher.close()

    @property
    def _fetcher(self) -> "Fetcher":
        with self._making_fetcher:  # one for all threads: it keeps each host's polite gap
            self._made_fetcher = self._made_fetcher or new_fetcher()
            return self._made_fetcher

    def _fetch(self, task: Task) -> None:
        from ledger.recommendations.pages.capture import fetch_page
        from ledger.recommendations.review.recheck import note_page_gone

        try:
            fetch_page(self._workspace, self._fetcher, task.subject)
        except Gone:
            note_page_gone(self._workspace, task.subject)
            raise
        self._after_capture(task)

    def _read(self, task: Task) -> None:
        from ledger.recommendations.pages.capture import read_saved_copy

        read_saved_copy(self._workspace, task.subject)
        self._after_capture(task)

    def _feed(self, task: Task) -> None:
        read_feed(self._workspace, self._fetcher, task.subject, then_extract=task.options["then_extract"])

    def _extract(self, task: Task) -> None:
        from ledger.recommendations.readers.extract import extract_page

        extract_page(self._workspace, task.subject, Request(**task.options), lambda: self._is_wanted(task))
        ask_about_interest(self._workspace)  # a model may have found a disclosure

    def _replay(self, task: Task) -> None:
        from ledger.recommendations.review.replay import replay_page

        replay_page(self._workspace, task.subject, Request(**task.options), lambda: self._is_wanted(task))

    def _ask(self, task: Task) -> None:
        from ledger.ai_answers.measure import measure

        measure(self._workspace, task.subject, lambda: self._is_wanted(task))

    def _after_capture(self, task: Task) -> None:
        from ledger.recommendations.review.recheck import recheck_rows

        recheck_rows(self._workspace, task.subject)
        settings = self._workspace.settings
        # Text goes to a model only once a person has seen where, and at what cost, unless they chose otherwise.
        unasked = settings.read_unasked or not settings.calls_a_model
        if task.options["then_extract"] and unasked and self._is_wanted(task):
            with self._workspace.database.write() as session:
                if session.get_one(Page, task.subject).status == "fetched":
                    queue_reading(session, "extract", task.subject, Request(settings=settings))

    def _is_wanted(self, task: Task) -> bool:
        return tasks.is_wanted(self._workspace.database, task)
