"""Numbers as exact fractions, so that the second calculator has no rounding of its own to hide behind."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

TOLERANCE = Fraction(1, 10**9)
NOTHING, FULL = Fraction(0), Fraction(100)


@lru_cache(maxsize=4096)
def written(number: float) -> Fraction:
    """The decimal that a file spelt, not the binary number nearest to it."""
    return Fraction(*Decimal(repr(number)).as_integer_ratio())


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
