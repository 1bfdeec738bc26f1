"""How far a rate about a model can be trusted. Each is computed twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.shadow import rates as shadow
from core.stats.proportions import Estimate, wilson
from core.text import counted

Badge = Literal["verified", "provisional", "insufficient_data"]

BADGE_WORDS: dict[Badge, str] = {
    "verified": "Verified",
    "provisional": "Provisional",
    "insufficient_data": "Insufficient data",
}
FEWEST = 5
WIDEST_HALF = 0.075
SHADOW_DIFFERS = "The shadow calculator did not match."
_EQUAL = 1e-9


class Count(NamedTuple):
    """A disputed run stays in the count: leaving it out would favour whatever the readers find easy to read."""

    successes: int
    runs: int  # the valid ones and the disputed
    undecided: int = 0  # disputed runs that may yet be successes

    @property
    def estimate(self) -> Estimate | None:
        """The interval holds however the undecided runs end, and the value is midway between the two ends."""
        fewest, most = wilson(self.successes, self.runs), wilson(self.successes + self.undecided, self.runs)
        return Estimate((fewest.value + most.value) / 2, fewest.low, most.high, self.runs) if fewest and most else None

    @property
    def is_narrow(self) -> bool:
        return (estimate := self.estimate) is not None and _half_width(estimate) <= WIDEST_HALF + _EQUAL

    def __str__(self) -> str:
        return f"{self.successes}{f' to {self.successes + self.undecided}' * bool(self.undecided)} of {self.runs}"


@dataclass(frozen=True)
class Rate:
    n: int  # valid runs
    counted: Count
    estimate: Estimate | None  # None with insufficient data: no percentage may be shown
    badge: Badge
    failed: tuple[str, ...]


def rate(successes: int, n: int, *, canaries_passed: bool, drifted: bool, readers_agreed: bool) -> Rate:
    conditions = {
        "The model failed its canaries.": canaries_passed,
        "The model changed while it was measured.": not drifted,
        "No second reader agreed.": readers_agreed,
    }
    if n < FEWEST:
        return Rate(n, Count(successes, n), None, "insufficient_data", (f"It rests on {n}, and {FEWEST} are needed.",))
    return rate_with(Count(successes, n), n, [text for text, holds in conditions.items() if not holds])


def rate_with(count: Count, n: int, faults: Sequence[str]) -> Rate:
    """`n` runs are valid. `faults` are the gate's other conditions that do not hold, in words."""
    estimate = count.estimate
    if estimate is None or n < FEWEST:
        too_few = f"It rests on {counted(n, 'valid run')}, and {FEWEST} are needed."
        return Rate(n, count, None, "insufficient_data", (too_few, *faults))
    too_wide = f"Its interval is ±{_half_width(estimate) * 100:.1f} points, and ±{WIDEST_HALF * 100:g} is needed."
    failed = [*([] if count.is_narrow else [too_wide]), *faults]
    low, high = shadow.interval(count.successes, count.runs, count.undecided)
    same_badge = shadow.badge(count.successes, count.runs, not faults, count.undecided) == _badge(failed)
    if not same_badge or max(abs(low - estimate.low), abs(high - estimate.high)) > _EQUAL:
        failed.append(SHADOW_DIFFERS)
    return Rate(n, count, estimate, _badge(failed), tuple(failed))


def _half_width(estimate: Estimate) -> float:
    return (estimate.high - estimate.low) / 2


def _badge(failed: list[str]) -> Badge:
    return "provisional" if failed else "verified"
