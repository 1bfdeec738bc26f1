"""The worker that lives as long as a window: it runs jobs, and does the chores that need no asking."""

import logging
import threading
import time

from ledger.errors import Refusal
from ledger.pages.listing import update_sources
from ledger.pages.refresh import request_due
from ledger.review.export import last_decision, update_mirror
from ledger.worker.runner import Worker
from ledger.workspace.workspace import Workspace

_CHORE_SECONDS = 2.0
_SCHEDULE_SECONDS = 600.0

log = logging.getLogger(__name__)


def serve(workspace: Workspace, stop: threading.Event) -> None:
    chores = threading.Thread(target=_do_chores, args=(workspace, stop), daemon=True)
    chores.start()
    try:
        Worker(workspace).run_until(stop.is_set)
    finally:
        stop.set()
        chores.join()
    update_mirror(workspace)


def _do_chores(workspace: Workspace, stop: threading.Event) -> None:
    permissions, decision, next_round = None, -1, 0.0
    while not stop.wait(_CHORE_SECONDS):
        try:
            if permissions is not workspace.permissions:
                permissions = workspace.permissions
                update_sources(workspace)
            earlier, decision = decision, last_decision(workspace)
            if decision == earlier:  # in a pause, not after each of a checker's decisions
                update_mirror(workspace)
            if time.monotonic() >= next_round:
                next_round = time.monotonic() + _SCHEDULE_SECONDS
                request_due(workspace)
        except (Refusal, OSError):
            log.exception("A chore failed, and will be tried again")
