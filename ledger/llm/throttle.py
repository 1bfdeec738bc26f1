"""Keeps this process's calls within what each provider allows."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ledger.errors import Cancelled

_LOOK_UP_SECONDS = 0.5


@dataclass
class _Server:
    calls: int = 0
    rests_until: float = 0.0


class Throttle:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._servers: dict[str, _Server] = {}

    @contextmanager
    def turn(self, server: str, at_once: int, is_wanted: Callable[[], bool]) -> Iterator[None]:
        state = self._servers.setdefault(server, _Server())
        while not self._take(state, at_once):
            if not is_wanted():
                raise Cancelled
        try:
            if not is_wanted():
                raise Cancelled
            yield
        finally:
            with self._changed:
                state.calls -= 1
                self._changed.notify_all()

    def rest(self, server: str, seconds: float) -> None:
        """A Retry-After is meant for all our calls, not only the one that got it."""
        with self._changed:
            state = self._servers[server]
            state.rests_until = max(state.rests_until, time.monotonic() + seconds)

    def _take(self, state: _Server, at_once: int) -> bool:
        with self._changed:
            rest = state.rests_until - time.monotonic()
            if rest <= 0 and state.calls < at_once:
                state.calls += 1
                return True
            self._changed.wait(min(rest, _LOOK_UP_SECONDS) if rest > 0 else _LOOK_UP_SECONDS)
            return False
