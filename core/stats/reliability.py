"""Test-retest reliability: how far repeated ratings of one thing by one person agree."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from statistics import fmean

from core.stats.sample import Sample


def repeated_ratings(sample: Sample) -> list[list[float]]:
    """The values of each combination of cluster levels that occurs more than once."""
    cells: dict[tuple[str, ...], list[float]] = {}
    denominators = sample.denominators or [1.0] * len(sample.values)
    for value, denominator, *levels in zip(sample.values, denominators, *sample.clusters.values(), strict=True):
        if denominator:
            cells.setdefault(tuple(levels), []).append(value / denominator)
    return [values for values in cells.values() if len(values) > 1]


def intraclass_correlation(groups: Sequence[Sequence[float]]) -> float | None:
    """One-way ICC(1). Unlike Pearson's r it needs no first and second rating, which the files do not tell apart."""
    if len(groups) < 2 or len({value for group in groups for value in group}) < 2:
        return None
    total, means = sum(map(len, groups)), [fmean(group) for group in groups]
    overall = fsum(map(fsum, groups)) / total
    pairs = list(zip(groups, means, strict=True))
    between = fsum(len(group) * (mean - overall) ** 2 for group, mean in pairs) / (len(groups) - 1)
    within = fsum((value - mean) ** 2 for group, mean in pairs for value in group) / (total - len(groups))
    typical_size = (total - sum(len(group) ** 2 for group in groups) / total) / (len(groups) - 1)
    spread = between + (typical_size - 1) * within
    return (between - within) / spread if spread else None


def mean_difference(groups: Sequence[Sequence[float]]) -> float:
    """The mean distance between two ratings of one group, each group counting once."""

    def within(group: Sequence[float]) -> float:
        # The gap above the k-th smallest of n values lies between k * (n - k) pairs.
        size, gaps = len(group), enumerate(pairwise(sorted(group)), start=1)
        return fsum((high - low) * below * (size - below) for below, (low, high) in gaps) / (size * (size - 1) / 2)

    return fmean(map(within, groups))
