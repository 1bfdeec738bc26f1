"""The scoring process: it answers a window's calls, and sends the boards again whenever a file or time moves one."""

import gc
import logging
import os
import queue
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from core.engine.results import BoardResult
from ledger.boards.overview.view import in_brief
from ledger.boards.scoring import BoardWorkspace, Steps, UnknownBoard
from ledger.errors import Refusal, explain
from ledger.worker.frames import AllScored, Call, Failure, Progress, Rescored, Returned, frame, take_messages

_SHORTEST_POLL_SECONDS = 0.015
_REST_PER_LOOK = 30  # so that watching a workspace of any size takes a few per cent of one core
_SLICE_SECONDS = 0.005

log = logging.getLogger(__name__)


def serve(root: Path, requests: int, replies: int) -> None:
    """Runs until the window has closed the file descriptor `requests` and every call sent before is done."""
    calls: queue.SimpleQueue[Call | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    # A full collection walks every row of the workspace, and would fall in the middle of someone's what-if.
    gc.set_threshold(50_000, 20, 100)
    with os.fdopen(replies, "wb", closefd=False) as window, suppress(BrokenPipeError):
        _Server(BoardWorkspace(root), window).run(calls)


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


class _Server:
    """New calls come first, then changed files, and what time is left goes to calls that are taken in steps."""

    def __init__(self, workspace: BoardWorkspace, window: BinaryIO) -> None:
        self._workspace, self._window = workspace, window
        self._waiting: list[Call] = []
        self._stepping: dict[str | int, tuple[Call, Steps[object]]] = {}
        self._sent: dict[str, object] = {}
        self._edition, self._due, self._next_look = -1, datetime.now(UTC), 0.0

    def run(self, calls: "queue.SimpleQueue[Call | None]") -> None:
        closing = False
        while self._waiting or not closing:
            if not closing:
                self._keep_current()
            rest = 0 if self._waiting or self._stepping else max(0, self._next_look - time.monotonic())
            with suppress(queue.Empty):
                while not closing:
                    if (call := calls.get(timeout=rest)) is None:
                        closing = True
                    else:
                        self._take(call)
                    rest = 0
            if self._waiting:
                self._start(self._waiting.pop(0))
            elif self._stepping:
                self._step()

    def _keep_current(self) -> None:
        workspace, as_of = self._workspace, datetime.now(UTC)
        outdated = as_of >= self._due or workspace.edition != self._edition  # a call may have read the change first
        if not outdated and (start := time.monotonic()) >= self._next_look:
            spent = time.thread_time()
            outdated = workspace.files_changed()
            self._next_look = start + max(_SHORTEST_POLL_SECONDS, _REST_PER_LOOK * (time.thread_time() - spent))
        if not outdated:
            return
        self._report_to(None)
        sent: dict[str, object] = {}
        for result in workspace.scorer.score_all(as_of):
            # The scorer hands out the same products for as long as a result stands.
            mark = sent[result.board_id] = result.products if isinstance(result, BoardResult) else result
            if mark is not self._sent.get(result.board_id) or not mark:
                self._send(frame(Rescored(in_brief(result) if isinstance(result, BoardResult) else result)))
        self._send(frame(AllScored(list(sent))))
        self._sent, self._edition, self._due = sent, workspace.edition, workspace.scorer.next_change(as_of)

    def _take(self, call: Call) -> None:
        if call.topic:
            self._waiting = [earlier for earlier in self._waiting if earlier.topic != call.topic]
            self._stepping.pop(call.topic, None)
        self._waiting.append(call)

    def _start(self, call: Call) -> None:
        self._report_to(call.number)
        try:
            value = call.function(self._workspace, *call.arguments)
            if isinstance(value, Generator):
                self._stepping[call.topic or call.number] = call, value
                return
            reply = frame(Returned(call.number, value))
        except Exception as error:
            reply = _failure(call, error)
        self._send(reply)

    def _step(self) -> None:
        """Each takes a slice in turn, so that a survey of every board does not hold up the one on screen."""
        key = next(iter(self._stepping))
        call, steps = self._stepping.pop(key)
        self._report_to(call.number)
        end = time.monotonic() + _SLICE_SECONDS
        try:
            while time.monotonic() < end:
                next(steps)
            self._stepping[key] = call, steps
        except StopIteration as done:
            self._send(frame(Returned(call.number, done.value)))
        except Exception as error:
            self._send(_failure(call, error))

    def _report_to(self, number: int | None) -> None:
        self._workspace.progress = lambda text, done, total: self._send(frame(Progress(number, text, done, total)))

    def _send(self, message: bytes) -> None:
        self._window.write(message)
        self._window.flush()


def _failure(call: Call, error: Exception) -> bytes:
    if isinstance(error, Refusal | OSError):
        return frame(Failure(call.number, explain(error)))
    if isinstance(error, UnknownBoard):
        return frame(Failure(call.number, str(error)))
    log.error("A call failed", exc_info=error)
    message = f"An unexpected error ({type(error).__name__}). The details are in the workspace's logs."
    return frame(Failure(call.number, message))
