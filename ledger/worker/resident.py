"""The worker that lives as long as a window: it runs tasks, and does the chores that need no asking."""

import logging
import threading
import time
from pathlib import Path

from ledger.errors import Refusal
from ledger.maintenance.daily import back_up_if_due
from ledger.recommendations.pages.refresh import request_due
from ledger.recommendations.review.syncing import last_decision, sync
from ledger.worker.runner import Worker
from ledger.workspace.workspace import Workspace

_CHORE_SECONDS = 2.0
_SCHEDULE_SECONDS = 600.0

log = logging.getLogger(__name__)


def serve(root: Path, stop: threading.Event) -> None:
    """Outlasts a lost server or a full disk: the tasks stay queued, and work goes on once the trouble has passed."""
    while not stop.is_set():
        try:
            with Workspace(root) as workspace:
                _serve(workspace, stop)
        except (Refusal, OSError) as trouble:
            log.error("Work is paused: %s", trouble)
            stop.wait(_CHORE_SECONDS)


def _serve(workspace: Workspace, stop: threading.Event) -> None:
    sync(workspace)  # first: a clone's rows are waited for, and no page is read before its rights are known
    ended = threading.Event()
    chores = threading.Thread(target=_do_chores, args=(workspace, ended), daemon=True)
    chores.start()
    try:
        Worker(workspace).run_until(stop.is_set)
    finally:
        ended.set()
        chores.join()
    sync(workspace)
    back_up_if_due(workspace, thinning=False)  # it may be stopping so that one of today's can be restored


def _do_chores(workspace: Workspace, stop: threading.Event) -> None:
    decision, next_round = -1, 0.0
    while not stop.wait(_CHORE_SECONDS):
        try:
            earlier, decision = decision, last_decision(workspace)
            if decision == earlier:  # in a pause, not after each of a checker's decisions
                sync(workspace)
            if time.monotonic() >= next_round:
                next_round = time.monotonic() + _SCHEDULE_SECONDS
                request_due(workspace)
                back_up_if_due(workspace)
        except (Refusal, OSError):
            log.exception("A chore failed, and will be tried again")
