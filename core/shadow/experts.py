"""Agreement with experts, from counts of the pairs of products that two orders put alike, and from sums over pairs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import Any

from core.records.rankings import Rankings
from core.shadow.duels import over_pairs, t_squared

Precedence = set[tuple[str, str]]  # each product with each that it is ahead of


def expert_figures(
    rounds: Sequence[Rankings], scores: Mapping[tuple[str, str], float | None]
) -> Iterator[dict[str, Any]]:
    """`scores` are by product and version."""
    for each in rounds:
        merits = {name: q for name, version in each.versions.items() if (q := scores.get((name, version))) is not None}
        board = _precedence(merits)
        experts = [own for order in each.orders if (own := _precedence({name: -order[name] for name in merits}))]
        if len(merits) < 3 or not board or not experts:
            continue
        k, taus = len(experts), [_tau(board, own) for own in experts]
        mean, low, high = math.fsum(taus) / k, None, None
        if k > 2:
            one_swap = 4 / (len(merits) * (len(merits) - 1))
            variance = max(over_pairs(taus, [1.0] * k)[0] / (k - 1), one_swap**2) / k
            arm = math.sqrt(t_squared(k - 1) * variance / k)
            low, high = max(mean - arm, -1.0), min(mean + arm, 1.0)
        among = math.fsum(_tau(*pair) for pair in combinations(experts, 2)) / math.comb(k, 2) if k > 1 else None
        counts = {"ranked_on": each.ranked_on.isoformat(), "experts": k, "products": list(merits)}
        yield counts | {"tau": mean, "low": low, "high": high, "among_experts": among}


def _precedence(merits: Mapping[str, float]) -> Precedence:
    return {(one, other) for one, other in permutations(merits, 2) if merits[one] - merits[other] > 1e-9}


def _tau(one: Precedence, other: Precedence) -> float:
    opposed = one & {(lower, upper) for upper, lower in other}
    return (len(one & other) - len(opposed)) / math.sqrt(len(one) * len(other))
