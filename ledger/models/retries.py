"""When a call is made again."""

from ledger.models.exchange import ModelTrouble
from ledger.models.throttle import Throttle

ATTEMPTS = 3
WAITS = 5  # doubling, they outlast a limit by the minute
_MENDS = 10
_FIRST_PAUSE = 0.5
_FIRST_WAIT = 2.0
_LONGEST_WAIT = 120.0


class Attempts:
    """At one question. Waiting for a busy provider and rewording a request use up none."""

    def __init__(self, throttle: Throttle, server: str) -> None:
        self._throttle, self._server = throttle, server
        self._failures = self._waits = self._mends = self._answers_seen = 0

    def pause_after(self, trouble: ModelTrouble) -> float:
        """Seconds until the next attempt. Raises if there is to be none."""
        if trouble.mended and self._mends < _MENDS:
            self._mends += 1
            return 0
        if trouble.retry_after and trouble.retry_after > _LONGEST_WAIT:
            raise ModelTrouble(f"{trouble} It asks for a wait of {trouble.retry_after:.0f} s.", general=True) from None
        if trouble.busy:
            self._wait(trouble)
            return 0
        if trouble.retry_after:
            self._throttle.rest(self._server, trouble.retry_after)
        self._failures += 1
        if not trouble.transient or self._failures == ATTEMPTS:
            raise trouble
        return _FIRST_PAUSE * 2.0 ** (self._failures - 1) if trouble.retry_after is None else 0

    def _wait(self, trouble: ModelTrouble) -> None:
        """For as long as other calls get through. If none does, the batch stops, and can go on later."""
        if (answers := self._throttle.answers(self._server)) != self._answers_seen:
            self._answers_seen, self._waits = answers, 0
        if self._waits == WAITS:
            raise ModelTrouble(f"{trouble} Waiting has not helped; go on later.", general=True) from None
        self._throttle.rest(self._server, trouble.retry_after or _FIRST_WAIT * 2**self._waits)
        self._waits += 1
