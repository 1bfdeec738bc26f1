"""Wilson intervals and badges, by exact fractions and search rather than by formula."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from statistics import NormalDist

_Z_SQUARED = Fraction(NormalDist().inv_cdf(0.975)) ** 2
_STEPS = 2**50


def count(product: str, answers: Iterable[Sequence[Collection[str] | None]]) -> tuple[int, int, int]:
    """Sure successes, undecided trials and all trials.

    An answer is what each of its readers found it to recommend, and None for a reader that gave no reading.
    """
    fewest = most = trials = 0
    for readers in answers:
        trials += 1
        fewest += all(found is not None and product in found for found in readers)
        most += any(found is None or product in found for found in readers)
    return fewest, most - fewest, trials


def interval(successes: int, n: int, undecided: int = 0) -> tuple[float, float]:
    """The shares that a score test at the 5% level would not reject, however the undecided trials end."""

    def is_kept(hits: int, steps: int) -> bool:
        # n (hits / n - p)² <= z² p (1 - p) for p = steps / _STEPS, multiplied out into whole numbers.
        distance = (hits * _STEPS - n * steps) ** 2
        return distance * _Z_SQUARED.denominator <= _Z_SQUARED.numerator * n * steps * (_STEPS - steps)

    def edge(hits: int, outside: int) -> float:
        inside = hits * _STEPS // n
        while abs(inside - outside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if is_kept(hits, middle) else (inside, middle)
        return inside / _STEPS

    return edge(successes, 0), edge(successes + undecided, _STEPS)


def badge(successes: int, n: int, conditions_hold: bool, undecided: int = 0) -> str:
    if n <= 4:
        return "insufficient_data"
    low, high = interval(successes, n, undecided)
    return "verified" if conditions_hold and not undecided and (high - low) * 100 <= 15 + 1e-9 else "provisional"
