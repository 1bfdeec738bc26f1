"""The scoring process: it answers a window's calls, and sends the boards again whenever a file or time moves one."""

import logging
import os
import queue
import threading
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from ledger.errors import Refusal, explain
from ledger.scoring import Scorer, UnknownBoard
from ledger.worker.frames import Answer, Call, Failure, Progress, frame, take_messages

_POLL_SECONDS = 0.05

log = logging.getLogger(__name__)


def serve(root: Path, requests: int, replies: int) -> None:
    """Runs until the window has closed the file descriptor `requests` and every call sent before is done."""
    calls: queue.SimpleQueue[Call | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    scorer, due = Scorer(root), datetime.now(UTC)
    with os.fdopen(replies, "wb", closefd=False) as window:
        while True:
            as_of = datetime.now(UTC)
            if as_of >= due or scorer.files_changed():
                scorer.progress = lambda text, done, total: None
                _send(window, frame(scorer.score_all(as_of)))
                due = scorer.next_change(as_of)
            try:
                call = calls.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if call is None:
                return
            _answer(scorer, call, window)


def _listen(requests: int, calls: "queue.SimpleQueue[Call | None]") -> None:
    received = bytearray()
    try:
        while data := os.read(requests, 1 << 20):
            received += data
            for message in take_messages(received):
                assert isinstance(message, Call)
                calls.put(message)
    finally:
        calls.put(None)


def _answer(scorer: Scorer, call: Call, window: BinaryIO) -> None:
    scorer.progress = lambda text, done, total: _send(window, frame(Progress(call.number, text, done, total)))
    try:
        reply = frame(Answer(call.number, call.function(scorer, *call.arguments)))
    except (Refusal, OSError) as error:
        reply = frame(Failure(call.number, explain(error)))
    except UnknownBoard as error:
        reply = frame(Failure(call.number, str(error)))
    except Exception as error:
        log.exception("A call failed")
        message = f"An unexpected error ({type(error).__name__}). The details are in the workspace's logs."
        reply = frame(Failure(call.number, message))
    _send(window, reply)


def _send(window: BinaryIO, message: bytes) -> None:
    window.write(message)
    window.flush()
