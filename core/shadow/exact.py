"""Numbers as exact fractions, so that the second calculator has no rounding of its own to hide behind."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

TOLERANCE = Fraction(1, 10**9)
CLOSE = 1e-6  # floats that lie further apart than this are in the same order as the fractions that they stand for
NOTHING, FULL = Fraction(0), Fraction(100)


@lru_cache(maxsize=32_768)
def written(number: float) -> Fraction:
    """The decimal that a file spelt, not the binary number nearest to it."""
    return Fraction(*Decimal(repr(number)).as_integer_ratio())


def rounded(number: Fraction) -> float:
    """As `float` gives it, in a third of the time."""
    top, bottom = number.as_integer_ratio()
    return top / bottom


def kind_of(fact: object) -> type:
    return float if type(fact) is int else type(fact)


def alike(one: object, other: object) -> bool:
    """Equal and of one kind: Python alone would take true for 1."""
    if kind_of(one) is not kind_of(other):
        return False
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(alike(one[key], other[key]) for key in one)
    return one == other
