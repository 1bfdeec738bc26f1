"""The raw observations behind a row, and the test-retest reliability of those that repeat."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.records.evidence import LEFT
from core.shadow.exact import written


@dataclass(frozen=True)
class Lines:
    """The lines behind one row, column by column. `labels` holds the columns that may group them, by name."""

    values: Sequence[float]
    denominators: Sequence[float] | None
    labels: Mapping[str, Sequence[str]]


def repeats(lines: Lines) -> list[list[Fraction]]:
    """The ratings of each listener and item that occur together more than once."""
    if LEFT in lines.labels or not {"listener", "item"} <= lines.labels.keys():
        return []
    bottoms = lines.denominators or [1.0] * len(lines.values)
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for line, pair in enumerate(zip(lines.labels["listener"], lines.labels["item"], strict=True)):
        if bottoms[line]:
            groups[pair].append(line)
    repeated = (group for group in groups.values() if len(group) > 1)
    return [[written(lines.values[line] / bottoms[line]) for line in group] for group in repeated]


def reliability(groups: Sequence[Sequence[Fraction]]) -> tuple[float | None, float]:
    """ICC(1), or None where it is undefined, and the mean distance between two ratings in a group."""
    distances = Fraction(0)
    for group in groups:
        # In sorted order a rating is the greater of as many pairs as stand before it, and the lesser of the rest.
        apart = sum(rating * (2 * place - len(group) + 1) for place, rating in enumerate(sorted(group)))
        distances += Fraction(apart, math.comb(len(group), 2))
    mean_distance = float(distances / len(groups))
    if len(groups) < 2:
        return None, mean_distance

    count = sum(map(len, groups))
    squares = sum(rating * rating for group in groups for rating in group)
    by_group = sum(Fraction(sum(group)) ** 2 / len(group) for group in groups)
    overall = Fraction(sum(map(sum, groups))) ** 2 / count
    between = (by_group - overall) / (len(groups) - 1)
    within = (squares - by_group) / (count - len(groups))
    usual_size = (count - Fraction(sum(len(group) ** 2 for group in groups), count)) / (len(groups) - 1)
    spread = between + (usual_size - 1) * within
    return (float((between - within) / spread) if spread else None), mean_distance
