"""Wilson intervals and badges, by exact fractions and search rather than by formula."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from statistics import NormalDist

_Z_SQUARED = Fraction(NormalDist().inv_cdf(0.975)) ** 2
_STEPS = 2**50


def count(product: str, answers: Iterable[Collection[str] | None]) -> tuple[int, int]:
    """Successes and trials, from what each answer recommends. None is an answer that is left out."""
    misses = trials = 0
    for recommended in answers:
        if recommended is not None:
            trials += 1
            misses += product not in recommended
    return trials - misses, trials


def interval(successes: int, n: int) -> tuple[float, float]:
    """The shares that a score test at the 5% level would not reject."""

    def is_kept(steps: int) -> bool:
        # n (successes / n - p)² <= z² p (1 - p) for p = steps / _STEPS, multiplied out into whole numbers.
        distance = (successes * _STEPS - n * steps) ** 2
        return distance * _Z_SQUARED.denominator <= _Z_SQUARED.numerator * n * steps * (_STEPS - steps)

    def edge(outside: int) -> float:
        inside = successes * _STEPS // n
        while abs(inside - outside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if is_kept(middle) else (inside, middle)
        return inside / _STEPS

    return edge(0), edge(_STEPS)


def badge(successes: int, n: int, conditions_hold: bool) -> str:
    if n <= 4:
        return "insufficient_data"
    low, high = interval(successes, n)
    return "verified" if conditions_hold and (high - low) * 100 <= 15 + 1e-9 else "provisional"
