"""A chance from pairwise votes, as a logistic regression, with each vote's influence summed by cluster."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Column = tuple[str, ...]

_FEWEST_LEVELS = 5


class Contest:
    def __init__(self, votes: Sequence[tuple[str, str, float]], columns: Sequence[Column], reference: str) -> None:
        beaten, beaten_by = defaultdict(set), defaultdict(set)
        for left, right, share in votes:
            for winner, loser in [(left, right)] * (share > 0) + [(right, left)] * (share < 1):
                beaten[winner].add(loser)
                beaten_by[loser].add(winner)
        rivals = (_reached(reference, beaten) & _reached(reference, beaten_by)) - {reference}
        self._place = {name: number for number, name in enumerate([*sorted(rivals), reference])}
        kept = [line for line, vote in enumerate(votes) if vote[0] in self._place and vote[1] in self._place]
        self._left = np.array([self._place[votes[line][0]] for line in kept])
        self._right = np.array([self._place[votes[line][1]] for line in kept])
        self._shares = np.array([votes[line][2] for line in kept])
        labels = [own for column in columns if len(set(own := [column[line] for line in kept])) > 1]
        self._groups = [_numbered(own) for own in labels] or [np.arange(len(kept))]
        self._cells = _numbered(list(zip(*labels, strict=True)))
        self._odds = self._regression() if rivals else np.zeros(1)

    def log_odds(self, product: str) -> tuple[float, float, int] | None:
        """With their standard error, and the fewest levels behind them. None where there is no interval."""
        at, last = self._place.get(product), len(self._place) - 1
        if at is None or at == last:
            return None
        parts = [(self._left == each) | (self._right == each) for each in (at, last)]
        fewest = min(len(set(group[part].tolist())) for group in self._groups for part in parts)
        if fewest < _FEWEST_LEVELS:
            return None
        pull = self._solved(self._odds, np.eye(last + 1)[at])
        influence = (pull[self._left] - pull[self._right]) * (self._shares - self._expected(self._odds))
        variances = [_between(group, influence) for group in self._groups]
        if len(variances) > 1:
            variances.append(math.fsum(variances) - (len(variances) - 1) * _between(self._cells, influence))
        return float(self._odds[at]), math.sqrt(max(float(pull[at]), *variances)), fewest

    def _regression(self) -> Floats:
        """Zermelo's iteration comes near, and reweighted least squares finishes."""
        wins, strength = self._by_product(self._shares, 1 - self._shares), np.ones(len(self._place))
        for _ in range(30):
            each = 1 / (strength[self._left] + strength[self._right])
            strength = wins / self._by_product(each, each)
        odds: Floats = np.log(strength / strength[-1])
        for _ in range(4_000):
            misses = self._shares - self._expected(odds)
            change = self._solved(odds, self._by_product(misses, -misses))
            odds += change / max(1.0, largest := float(np.abs(change).max()))
            if largest < 1e-11:
                break
        return odds

    def _expected(self, odds: Floats) -> Floats:
        chances: Floats = 0.5 + 0.5 * np.tanh((odds[self._left] - odds[self._right]) / 2)
        return chances

    def _by_product(self, for_left: Floats, for_right: Floats) -> Floats:
        totals = np.zeros(len(self._place))
        np.add.at(totals, self._left, for_left)
        np.add.at(totals, self._right, for_right)
        return totals

    def _solved(self, odds: Floats, wanted: Floats) -> Floats:
        """The normal equations, with the reference, which comes last, held at 0."""
        weights = 0.25 / np.cosh((odds[self._left] - odds[self._right]) / 2) ** 2
        normal = np.diag(self._by_product(weights, weights))
        np.subtract.at(normal, (self._left, self._right), weights)
        np.subtract.at(normal, (self._right, self._left), weights)
        return np.append(np.linalg.solve(normal[:-1, :-1], wanted[:-1]), 0.0)


@lru_cache(maxsize=4)  # every product of a poll has a row of its own
def contest(left: Column, right: Column, shares: tuple[float, ...], columns: tuple[Column, ...], base: str) -> Contest:
    return Contest(list(zip(left, right, shares, strict=True)), columns, base)


def _reached(start: str, links: dict[str, set[str]]) -> set[str]:
    found, waiting = {start}, [start]
    while waiting:
        waiting += (new := links[waiting.pop()] - found)
        found |= new
    return found


def _numbered(labels: Sequence[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], dtype=np.intp)


def _between(group: NDArray[np.intp], influence: Floats) -> float:
    totals = np.bincount(group, influence)
    return float(totals @ totals) * len(totals) / (len(totals) - 1)
