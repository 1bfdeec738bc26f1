"""Takes tasks from the queue and runs them in threads."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Collection
from contextlib import suppress

from filelock import FileLock, Timeout

from core.text import one_line, shortened
from ledger.errors import Cancelled, Refusal
from ledger.worker.handlers import Handlers
from ledger.workspace import tasks
from ledger.workspace.store.tables import Task
from ledger.workspace.workspace import Workspace

# More readings than a provider takes calls, so that the next page is ready when a call ends.
_AT_ONCE = {"fetch": 6, "feed": 2, "read": 1, "extract": 20, "replay": 8, "ask": 48}
_POLL_SECONDS = 0.2
_LEASE_CHECK_SECONDS = 5.0

log = logging.getLogger(__name__)


class Worker:
    """Several may serve one workspace, as when a command runs while the window is open."""

    def __init__(self, workspace: Workspace, kinds: Collection[str] = tasks.KINDS) -> None:
        self._workspace = workspace
        self._kinds = kinds
        self._name = uuid.uuid4().hex
        self._handlers = Handlers(workspace)
        self._running: dict[int, Task] = {}
        self._woken = threading.Event()
        self._stopped = threading.Event()
        self._trouble: Refusal | None = None
        self._presences = workspace.local / "workers"

    def drain(self, progress: Callable[[int], None] = lambda _left: None) -> None:
        """Work until no task of these kinds is left, whoever runs it."""

        def is_done() -> bool:
            waiting = tasks.outstanding(self._workspace.database)
            left = sum(waiting.get(kind, 0) for kind in self._kinds)
            progress(left)
            return not left and not self._running

        self.run_until(is_done)

    def run_until(self, is_done: Callable[[], bool]) -> None:
        self._presences.mkdir(exist_ok=True)
        presence = self._presences / f"{self._name}.lock"
        try:
            with FileLock(presence):
                self._work(is_done)
        finally:
            self._stopped.set()
            self._handlers.close()
        with suppress(PermissionError):  # on Windows, while another worker looks at it; that one removes it
            presence.unlink(missing_ok=True)

    def _work(self, is_done: Callable[[], bool]) -> None:
        next_lease_check = 0.0
        try:
            while not is_done():
                if self._trouble:
                    raise self._trouble
                if time.monotonic() >= next_lease_check:
                    self._check_leases()
                    next_lease_check = time.monotonic() + _LEASE_CHECK_SECONDS
                self._woken.clear()
                while task := self._claim():
                    self._running[task.id] = task
                    # A daemon, so that closing the window never waits for a slow model.
                    threading.Thread(target=self._run, args=(task,), daemon=True).start()
                self._woken.wait(_POLL_SECONDS)
        finally:
            self._stopped.set()
            tasks.end_leases(self._workspace.database, self._name, crashed=False)

    def _claim(self) -> Task | None:
        running = list(self._running.values())
        if any(task.interruptions for task in running):
            return None  # it runs alone, so that a second crash is known to be its own
        kinds = [kind for kind in self._kinds if sum(task.kind == kind for task in running) < _AT_ONCE[kind]]
        database = self._workspace.database
        models = self._workspace.settings.fingerprint if database.is_shared else ""
        return tasks.claim(database, self._name, kinds, idle=not running, models=models)

    def _run(self, task: Task) -> None:
        try:
            self._attempt(task)
        except Refusal as trouble:  # the database itself: the task stays queued, and the worker stops
            self._trouble = trouble
        finally:
            del self._running[task.id]
            self._woken.set()

    def _attempt(self, task: Task) -> None:
        try:
            if task.interruptions >= tasks.MAX_ATTEMPTS:
                self._handlers.give_up(task, f"Work on this stopped the program {task.interruptions} times.")
            else:
                self._handlers.run(task)
        except tasks.TryLater as later:
            if not self._stopped.is_set():
                tasks.postpone(self._workspace.database, task, later.seconds)
            return
        except Cancelled:
            return
        except Refusal:
            raise
        except Exception as error:  # one bad page must not block the rest
            log.exception("The %s task for %s failed", task.kind, task.subject)
            self._handlers.give_up(task, f"An unexpected error: {shortened(one_line(repr(error)), 200)}")
        tasks.finish(self._workspace.database, task)

    def _check_leases(self) -> None:
        if self._running:
            tasks.renew_leases(self._workspace.database, self._name)
        # The system frees a dead worker's lock at once, so its tasks need not wait for their leases to run out.
        for presence in self._presences.glob("*.lock"):
            if presence.stem != self._name:
                with suppress(Timeout, PermissionError):
                    with FileLock(presence, timeout=0):
                        tasks.end_leases(self._workspace.database, presence.stem, crashed=True)
                    presence.unlink(missing_ok=True)
