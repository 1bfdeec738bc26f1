"""Each product's Bradley-Terry chance of beating a reference, with an interval clustered by rater and item."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, stdtrit

from core.stats.bootstrap import Codes, level_codes
from core.stats.sample import FEWEST_LEVELS

MOST_PRODUCTS = 500

_LONGEST_STEP = 2.0  # in log odds: a longer Newton step can overshoot
_MOST_STEPS = 2_000

Floats = NDArray[np.float64]


class Chance(NamedTuple):
    value: float
    ends: tuple[float, float] | None
    votes: int  # in which the product took part


def chances(
    left: Sequence[str],
    right: Sequence[str],
    shares: Sequence[float],
    clusters: Mapping[str, Sequence[str]],
    reference: str,
) -> dict[str, Chance]:
    """A share is the left product's: 1, 0, or 0.5 for a tie. Raises ValueError for too many products.

    Only for products with a chain of wins to the reference and one back: the others' odds have no finite estimate.
    """
    names = [reference, *sorted({*left, *right} - {reference})]
    if len(names) > MOST_PRODUCTS:
        raise ValueError(f"the votes name {len(names):,} products; the limit is {MOST_PRODUCTS}")
    place = {name: number for number, name in enumerate(names)}
    first, second = (np.array([place[name] for name in side], dtype=np.intp) for side in (left, right))
    won = np.array(shares, dtype=np.float64)
    wins = _table(first, second, won, len(names)) + _table(second, first, 1 - won, len(names))
    groups = connected_components(wins > 0, connection="strong")[1]
    linked = groups == groups[0]
    if linked.sum() < 2:
        return {}
    kept, renumbered = linked[first] & linked[second], np.cumsum(linked) - 1
    first, second, won = renumbered[first[kept]], renumbered[second[kept]], won[kept]
    strengths, inverse = _fit(wins[np.ix_(linked, linked)])

    misses = won - expit(strengths[first] - strengths[second])
    columns = [level_codes(cells)[kept] for cells in clusters.values()]
    columns = [codes for codes in columns if codes.min() < codes.max()] or [np.arange(len(won))]
    variances = np.max([inverse.diagonal(), *_clustered_variances(first, second, misses, inverse, columns)], axis=0)
    both = np.concatenate([first, second])
    met = np.min([_levels_met(both, np.tile(codes, 2)) for codes in columns], axis=0)
    met = np.minimum(met, met[0])  # every chance rests on the reference's votes too
    reach = stdtrit(np.maximum(met - 1, 1), 0.975) * np.sqrt(variances)
    values, lows, highs = (expit(strengths + way * reach).tolist() for way in (0, -1, 1))
    votes = np.bincount(both).tolist()
    return {
        name: Chance(values[at], (lows[at], highs[at]) if at and met[at] >= FEWEST_LEVELS else None, votes[at])
        for at, name in enumerate(name for name, is_linked in zip(names, linked, strict=True) if is_linked)
    }


def _table(rows: Codes, columns: Codes, amounts: Floats, size: int) -> Floats:
    return np.bincount(rows * size + columns, amounts, size * size).reshape(size, size).astype(np.float64)


def _fit(wins: Floats) -> tuple[Floats, Floats]:
    """Log strengths by Newton's method, the first held at 0, and the inverse of their information."""
    games, strengths, inverse = wins + wins.T, np.zeros(len(wins)), np.zeros_like(wins)
    for _ in range(_MOST_STEPS):
        chance = expit(strengths[:, np.newaxis] - strengths)
        weights = games * chance * chance.T
        inverse[1:, 1:] = np.linalg.inv((np.diag(weights.sum(axis=1)) - weights)[1:, 1:])
        step = inverse @ (wins * chance.T - wins.T * chance).sum(axis=1)
        length = float(np.abs(step).max())
        strengths += step / max(1.0, length / _LONGEST_STEP)
        if length < 1e-11:
            break
    return strengths, inverse


def _clustered_variances(
    first: Codes, second: Codes, misses: Floats, inverse: Floats, columns: list[Codes]
) -> Iterator[Floats]:
    """The sandwich estimate for each column alone, and for all together, with what they share counted once."""

    def by(codes: Codes) -> Floats:
        levels = len(np.unique(codes))
        where = np.tile(codes, 2), np.concatenate([first, second])
        scores = coo_array((np.concatenate([misses, -misses]), where)).tocsr()
        spread: Floats = (inverse @ (scores.T @ scores).toarray() * inverse).sum(axis=1)
        return spread * levels / (levels - 1)

    alone = [by(codes) for codes in columns]
    yield from alone
    if len(columns) > 1:
        cells = columns[0]
        for codes in columns[1:]:
            cells = np.unique(cells * (codes.max() + 1) + codes, return_inverse=True)[1]
        yield np.sum(alone, axis=0) - (len(columns) - 1) * by(cells)


def _levels_met(products: Codes, codes: Codes) -> Codes:
    size = codes.max() + 1
    return np.bincount(np.unique(products * size + codes) // size)
