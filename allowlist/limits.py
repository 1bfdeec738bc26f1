"""How much one fetch may cost."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    """For one page: its decoded size, the seconds spent on the network, and the redirects followed."""

    body_bytes: int = 10_000_000
    seconds: float = 30.0
    redirects: int = 5


class TimeBudget:
    """The network time left to one fetch. It runs down only while being spent, so politeness costs nothing."""

    def __init__(self, seconds: float) -> None:
        self.total = seconds
        self._left = seconds

    @contextmanager
    def spending(self) -> Iterator[float]:
        """Yield the seconds left, and deduct the time that the block takes."""
        started = time.monotonic()
        try:
            yield max(self._left, 0.0)
        finally:
            self._left -= time.monotonic() - started
