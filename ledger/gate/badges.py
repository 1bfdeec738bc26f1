"""How far a rate about a model can be trusted. Each is computed twice."""

from dataclasses import dataclass
from typing import Literal

from core.shadow import rates as shadow
from core.stats.proportions import Estimate, wilson

Badge = Literal["verified", "provisional", "insufficient_data"]

BADGE_WORDS: dict[Badge, str] = {
    "verified": "Verified",
    "provisional": "Provisional",
    "insufficient_data": "Insufficient data",
}
FEWEST = 5
WIDEST_HALF = 0.075
_EQUAL = 1e-9


@dataclass(frozen=True)
class Rate:
    n: int
    estimate: Estimate | None  # None with insufficient data: no percentage may be shown
    badge: Badge
    failed: tuple[str, ...]


def rate(successes: int, n: int, *, canaries_passed: bool, drifted: bool, readers_agreed: bool) -> Rate:
    estimate = wilson(successes, n)
    if estimate is None or n < FEWEST:
        return Rate(n, None, "insufficient_data", (f"It rests on {n}, and {FEWEST} are needed.",))
    half_width = (estimate.high - estimate.low) / 2
    conditions = {
        f"Its interval is ±{half_width * 100:.1f} points, and ±{WIDEST_HALF * 100:g} is needed.": half_width
        <= WIDEST_HALF + _EQUAL,
        "The model failed its canaries.": canaries_passed,
        "The model changed while it was measured.": not drifted,
        "No second reader agreed.": readers_agreed,
    }
    failed = [text for text, holds in conditions.items() if not holds]
    low, high = shadow.interval(successes, n)
    same_badge = shadow.badge(successes, n, canaries_passed and readers_agreed and not drifted) == _badge(failed)
    if not same_badge or max(abs(low - estimate.low), abs(high - estimate.high)) > _EQUAL:
        failed.append("The shadow calculator did not match.")
    return Rate(n, estimate, _badge(failed), tuple(failed))


def _badge(failed: list[str]) -> Badge:
    return "provisional" if failed else "verified"
