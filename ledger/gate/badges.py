"""How far a rate about a model can be trusted. Each is computed twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.shadow import rates as shadow
from core.stats.proportions import Estimate, wilson
from ledger.text import counted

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


@dataclass(frozen=True)
class Rate:
    n: int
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
        return Rate(n, None, "insufficient_data", (f"It rests on {n}, and {FEWEST} are needed.",))
    return rate_with(successes, n, [text for text, holds in conditions.items() if not holds])


def rate_with(successes: int, n: int, faults: Sequence[str]) -> Rate:
    """The rate among `n` valid runs. `faults` are the gate's other conditions that do not hold, in words."""
    estimate = wilson(successes, n)
    if estimate is None or n < FEWEST:
        too_few = f"It rests on {counted(n, 'valid run')}, and {FEWEST} are needed."
        return Rate(n, None, "insufficient_data", (too_few, *faults))
    too_wide = f"Its interval is ±{_half_width(estimate) * 100:.1f} points, and ±{WIDEST_HALF * 100:g} is needed."
    failed = [*([] if is_narrow(successes, n) else [too_wide]), *faults]
    low, high = shadow.interval(successes, n)
    same_badge = shadow.badge(successes, n, not faults) == _badge(failed)
    if not same_badge or max(abs(low - estimate.low), abs(high - estimate.high)) > _EQUAL:
        failed.append(SHADOW_DIFFERS)
    return Rate(n, estimate, _badge(failed), tuple(failed))


def is_narrow(successes: int, n: int) -> bool:
    estimate = wilson(successes, n)
    return estimate is not None and _half_width(estimate) <= WIDEST_HALF + _EQUAL


def _half_width(estimate: Estimate) -> float:
    return (estimate.high - estimate.low) / 2


def _badge(failed: list[str]) -> Badge:
    return "provisional" if failed else "verified"
