"""Keeps this process's calls within what each provider allows."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ledger.errors import Cancelled

_LOOK_UP_SECONDS = 0.5


@dataclass
class _Server:
    calls: int = 0
    answers: int = 0
    rests_until: float = 0.0
    line: deque[threading.Event] = field(default_factory=deque)


class Throttle:
    """Calls go in the order in which they came: a batch that waits for its last call must not be overtaken for ever."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._servers: dict[str, _Server] = {}

    @contextmanager
    def turn(self, server: str, at_once: int, is_wanted: Callable[[], bool]) -> Iterator[None]:
        state = self._servers.setdefault(server, _Server())
        self._wait(state, at_once, is_wanted)
        try:
            if not is_wanted():
                raise Cancelled
            yield
        finally:
            with self._lock:
                state.calls -= 1
                _wake_first(state)

    def note_answer(self, server: str) -> None:
        with self._lock:
            self._servers[server].answers += 1

    def answers(self, server: str) -> int:
        return self._servers[server].answers

    def rest(self, server: str, seconds: float) -> None:
        """A Retry-After is meant for all our calls, not only the one that got it."""
        with self._lock:
            state = self._servers[server]
            state.rests_until = max(state.rests_until, time.monotonic() + seconds)

    def _wait(self, state: _Server, at_once: int, is_wanted: Callable[[], bool]) -> None:
        place = threading.Event()
        with self._lock:
            state.line.append(place)
        try:
            while True:
                with self._lock:
                    place.clear()
                    rest = state.rests_until - time.monotonic()
                    if rest <= 0 and state.calls < at_once and state.line[0] is place:
                        state.calls += 1
                        return
                woken = place.wait(min(rest, _LOOK_UP_SECONDS) if rest > 0 else _LOOK_UP_SECONDS)
                if not (woken or is_wanted()):
                    raise Cancelled
        finally:
            with self._lock:
                state.line.remove(place)
                _wake_first(state)


def _wake_first(state: _Server) -> None:
    if state.line:
        state.line[0].set()
