"""One queue for each host: one request at a time, a gap between them, and a rest when the host asks for one."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from allowlist.errors import FetchError

LONGEST_WAIT = 30.0  # A longer rest is for the caller to schedule; it should not hold a thread.
LONGEST_REST = 24 * 3600.0


class Clock:
    """Monotonic time, and a sleep that can be cut short."""

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float, interrupt: threading.Event) -> None:
        interrupt.wait(seconds)


@dataclass(slots=True)
class _Queue:
    lock: threading.Lock = field(default_factory=threading.Lock)
    last_finished: float = -math.inf
    last_gap: float = 0.0
    rests_until: float = -math.inf


class HostQueues:
    """Thread-safe. Hosts never wait for one another."""

    def __init__(self, clock: Clock, closed: threading.Event) -> None:
        self._clock = clock
        self._closed = closed
        self._queues: dict[str, _Queue] = {}

    @contextmanager
    def turn(self, host: str, gap: float) -> Iterator[None]:
        """Hold `host` for one request, starting at least `gap` seconds after its last one ended."""
        queue = self._queues.setdefault(host, _Queue())
        with queue.lock:
            now = self._clock.now()
            rest = queue.rests_until - now
            if rest > LONGEST_WAIT:
                message = f"{host} asked not to be contacted for another {_in_words(rest)}."
                raise FetchError(message, transient=True, retry_after=rest)
            if (wait := max(rest, queue.last_finished + gap - now)) > 0:
                self._clock.sleep(wait, self._closed)
            try:
                yield
            finally:
                queue.last_finished, queue.last_gap = self._clock.now(), gap

    def wait_left(self, host: str) -> float:
        queue = self._queues.get(host, _Queue())
        return max(0.0, max(queue.rests_until, queue.last_finished + queue.last_gap) - self._clock.now())

    def rest(self, host: str, seconds: float) -> None:
        """Hold back `host`'s later requests. Call it during a turn, so that the next in line cannot slip past."""
        self._queues[host].rests_until = self._clock.now() + seconds


def retry_after_seconds(retry_after: str | None, server_date: str | None = None) -> float | None:
    """A Retry-After header as seconds from now; None if it is absent or unreadable."""
    if retry_after is None:
        return None
    if retry_after.isascii() and retry_after.isdigit():
        return min(float(retry_after), LONGEST_REST)
    moment = _http_date(retry_after)
    if moment is None:
        return None
    # The server's own date cancels out any difference between its clock and ours.
    now = _http_date(server_date or "") or datetime.now(UTC)
    return min(max((moment - now).total_seconds(), 0.0), LONGEST_REST)


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _in_words(seconds: float) -> str:
    if seconds < 120:
        return f"{math.ceil(seconds)} seconds"
    if seconds < 7200:
        return f"{math.ceil(seconds / 60)} minutes"
    return f"{math.ceil(seconds / 3600)} hours"
