"""The scoring process: it sends every board's result, and again whenever a file changes or time moves one."""

import os
import threading
from datetime import UTC, datetime
from pathlib import Path

from ledger.scoring import Scorer
from ledger.worker.frames import frame

_POLL_SECONDS = 0.05


def serve(root: Path, requests: int, replies: int) -> None:
    """Runs until the window closes the file descriptor `requests`."""
    stop = threading.Event()

    def wait_for_the_window() -> None:
        os.read(requests, 1)
        stop.set()

    threading.Thread(target=wait_for_the_window, daemon=True).start()
    scorer, due = Scorer(root), datetime.now(UTC)
    with os.fdopen(replies, "wb", closefd=False) as window:
        while not stop.is_set():
            as_of = datetime.now(UTC)
            if as_of >= due or scorer.files_changed():
                window.write(frame(scorer.score_all(as_of)))
                window.flush()
                due = scorer.next_change(as_of)
            stop.wait(_POLL_SECONDS)
