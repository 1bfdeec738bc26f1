"""How far experts' orders agree with a board's, and with each other, by Kendall's tau-b."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, stdev

from core.records.fields import EPSILON
from core.stats.student import t_quantile

FEWEST_FOR_AN_INTERVAL = 3


@dataclass(frozen=True)
class Concordance:
    tau: float  # the mean of the experts' own
    ends: tuple[float, float] | None  # 95%, over experts: it speaks of these products alone
    among_experts: float | None  # the mean over pairs of them
    experts: int


def kendall_tau(one: Sequence[float], other: Sequence[float]) -> float | None:
    """None if either order is all ties."""
    ours, theirs = ([(a - b > EPSILON) - (b - a > EPSILON) for a, b in combinations(each, 2)] for each in (one, other))
    untied = sum(map(abs, ours)) * sum(map(abs, theirs))
    return sum(a * b for a, b in zip(ours, theirs, strict=True)) / math.sqrt(untied) if untied else None


def concordance(board: Sequence[float], experts: Sequence[Sequence[float]]) -> Concordance | None:
    """In every order, higher is better. None if no expert's order can be compared with the board's."""
    taus = [tau for expert in experts if (tau := kendall_tau(board, expert)) is not None]
    if not taus:
        return None
    among = [tau for pair in combinations(experts, 2) if (tau := kendall_tau(*pair)) is not None]
    mean, count, ends = fmean(taus), len(taus), None
    if count >= FEWEST_FOR_AN_INTERVAL:
        # A few experts can agree exactly by luck. The spread is at least that of one who swaps one pair.
        least = 2 / math.comb(len(board), 2) / math.sqrt(count)
        reach = t_quantile(count - 1, 0.975) * max(stdev(taus), least) / math.sqrt(count)
        ends = max(-1.0, mean - reach), min(1.0, mean + reach)
    return Concordance(mean, ends, fmean(among) if among else None, count)
