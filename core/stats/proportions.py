"""Shares and agreement, each with a 95% interval."""

import math
from dataclasses import dataclass

_Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    n: int


def wilson(successes: int, n: int) -> Estimate | None:
    """None where there is nothing to count."""
    if n == 0:
        return None
    share, spread = successes / n, _Z**2 / n
    centre = (share + spread / 2) / (1 + spread)
    half_width = _Z * math.sqrt(share * (1 - share) / n + spread / (4 * n)) / (1 + spread)
    return Estimate(
        share, 0.0 if successes == 0 else centre - half_width, 1.0 if successes == n else centre + half_width, n
    )


def kappa(both_yes: int, only_first: int, only_second: int, both_no: int) -> Estimate | None:
    """Cohen's kappa for two yes-or-no raters. None where chance alone explains all agreement.

    The interval is Wilson's on the observed agreement, rescaled with the chance agreement held fixed.
    Unlike the large-sample formula, it keeps a width when a few raters agree every time.
    """
    n = both_yes + only_first + only_second + both_no
    observed = wilson(both_yes + both_no, n)
    if observed is None:
        return None
    first, second = (both_yes + only_first) / n, (both_yes + only_second) / n
    chance = first * second + (1 - first) * (1 - second)
    if chance == 1:
        return None
    value, low, high = (max(-1.0, (x - chance) / (1 - chance)) for x in (observed.value, observed.low, observed.high))
    return Estimate(value, low, high, n)
