"""Wilson intervals and badges, by exact fractions and search rather than by formula."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist

_Z_SQUARED = Fraction(NormalDist().inv_cdf(0.975)) ** 2
_HALVINGS = 50


def count(product: str, answers: Iterable[Collection[str] | None]) -> tuple[int, int]:
    """Successes and trials, from what each answer recommends. None is an answer that is left out."""
    misses = trials = 0
    for recommended in answers:
        if recommended is not None:
            trials += 1
            misses += product not in recommended
    return trials - misses, trials


@lru_cache(maxsize=4096)
def interval(successes: int, n: int) -> tuple[float, float]:
    """The shares that a score test at the 5% level would not reject."""
    observed = Fraction(successes, n)

    def edge(outside: Fraction) -> float:
        inside = observed
        for _ in range(_HALVINGS):
            middle = (inside + outside) / 2
            if n * (observed - middle) ** 2 <= _Z_SQUARED * middle * (1 - middle):
                inside = middle
            else:
                outside = middle
        return float(inside)

    return edge(Fraction(0)), edge(Fraction(1))


def badge(successes: int, n: int, conditions_hold: bool) -> str:
    if n <= 4:
        return "insufficient_data"
    low, high = interval(successes, n)
    return "verified" if conditions_hold and (high - low) * 100 <= 15 + 1e-9 else "provisional"
