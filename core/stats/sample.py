"""Raw observations in plain lists, so that reading them needs no numpy."""

import hashlib
import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

FEWEST_LEVELS = 5  # of raters, items or lines, for an interval
_FEWEST_DIFFERENT = 3  # lines: separate tests that only pass or fail often do so in one proportion

Line = TypeVar("Line", tuple[float, float], tuple[str, str, float])


@dataclass(frozen=True)
class Sample:
    values: Sequence[float]
    denominators: Sequence[float] | None = None  # None for a mean
    clusters: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by column, the level of each line

    @cached_property
    def estimate(self) -> float:
        """The mean, or the ratio of sums. Not a number if the denominators are all 0."""
        total = math.fsum(self._denominators)
        return math.fsum(self.values) / total if total else math.nan

    @property
    def standard_error(self) -> float:
        """Of the estimate, as if the lines were independent."""
        misses = (value - self.estimate * each for value, each in zip(self.values, self._denominators, strict=True))
        return math.hypot(*misses) / math.fsum(self._denominators)

    @property
    def extremes(self) -> tuple[float, float]:
        """The least and the greatest that one line gives."""
        given = [value / each for value, each in zip(self.values, self._denominators, strict=True) if each]
        return min(given, default=math.nan), max(given, default=math.nan)

    @property
    def panel_size(self) -> tuple[int, float]:
        """The levels of its first cluster column, and Kish's effective size: one who answers twice weighs twice."""
        totals: dict[object, float] = {}
        respondents: Sequence[object] = next(iter(self.clusters.values()), range(len(self.values)))
        for respondent, weight in zip(respondents, self._denominators, strict=True):
            totals[respondent] = totals.get(respondent, 0.0) + weight
        squares = math.fsum(total * total for total in totals.values())
        return len(totals), math.fsum(totals.values()) ** 2 / squares if squares else 0.0

    @cached_property
    def digest(self) -> bytes:
        """Of its numbers alone, in any order, under any labels, and however many times over."""
        pairs = once_over(zip(self.values, self._denominators, strict=True))
        return hashlib.sha256(array("d", [number + 0.0 for pair in pairs for number in pair])).digest()

    @property
    def _denominators(self) -> Sequence[float]:
        return self.denominators or [1.0] * len(self.values)


def once_over(lines: Iterable[Line]) -> list[Line]:
    """Sorted, and with half as many of each if every line is there twice, and so on."""
    counts = Counter(lines)
    times = math.gcd(*counts.values()) if len(counts) >= _FEWEST_DIFFERENT else 1
    return [line for line in sorted(counts) for _ in range(counts[line] // times)]
