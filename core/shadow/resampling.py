"""A row's interval from its observations: the bootstrap, from sums by cluster."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.records.evidence import LEFT, RIGHT, Evidence
from core.records.fields import as_typed
from core.shadow.contests import contest
from core.shadow.lines import Lines
from core.stats.draws import level_picks

_USUAL_CLUSTERS = ("listener", "item", "unit")
_FEWEST_LEVELS = 5
_LARGEST_GRID = 4_000_000

Floats = NDArray[np.float64]
Level = TypeVar("Level", str, tuple[float, float, int])


def interval(row: Evidence, lines: Lines, seed: int) -> tuple[float, float] | None:
    """In the row's unit."""
    assert row.observations
    if (ends := _unlimited(row, lines, seed)) is None:
        return None
    (low, high), floor, ceiling = ends, row.observations.lowest, row.observations.highest
    return (
        floor if floor is not None and low < floor else low,
        ceiling if ceiling is not None and high > ceiling else high,
    )


def _unlimited(row: Evidence, lines: Lines, seed: int) -> tuple[float, float] | None:
    assert row.observations
    tops = list(lines.values)
    bottoms = [1.0] * len(tops) if lines.denominators is None else list(lines.denominators)
    named = _USUAL_CLUSTERS if row.observations.clusters is None else row.observations.clusters
    headings = sorted({as_typed(name).casefold() for name in named} & lines.labels.keys())
    columns = [lines.labels[name] for name in headings]
    if row.observations.votes_for and row.observations.against:
        ends = _from_votes(lines, columns, row.observations.votes_for, row.observations.against)
        return ends and (ends[0] * (row.observations.scale or 1.0), ends[1] * (row.observations.scale or 1.0))
    places = [_places(column) for column in columns if len(set(column)) > 1]
    if not places:
        places = [_places(list(zip(tops, bottoms, range(len(tops)), strict=True)))]
    sizes = [max(column, default=-1) + 1 for column in places]
    fewest = min(sizes)
    if fewest < _FEWEST_LEVELS or math.fsum(bottoms) == 0:
        return None

    cells: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for line, cell in enumerate(zip(*places, strict=True)):
        cells[cell].append(line)
    order = sorted(cells)
    sums = np.array([[math.fsum(part[line] for line in cells[cell]) for cell in order] for part in (tops, bottoms)])
    totals = np.concatenate(list(_drawn_totals(seed, row.id, sizes, np.array(order), sums)), axis=1)
    ratios = sorted((totals[0, totals[1] != 0] / totals[1, totals[1] != 0]).tolist())
    if not ratios:
        return None
    low, high = _quantile(ratios, Fraction(1, 40)), _quantile(ratios, Fraction(39, 40))
    if high - low <= 1e-12 * max(abs(low), abs(high)):
        return None

    estimate = math.fsum(tops) / math.fsum(bottoms)
    stretch = _student(fewest - 1) / 1.96 * math.sqrt(fewest / (fewest - 1))
    scale = row.observations.scale or 1.0
    return (estimate + (low - estimate) * stretch) * scale, (estimate + (high - estimate) * stretch) * scale


def _from_votes(
    lines: Lines, columns: Sequence[Sequence[str]], product: str, reference: str
) -> tuple[float, float] | None:
    left, right = tuple(lines.labels[LEFT]), tuple(lines.labels[RIGHT])
    found = contest(left, right, tuple(lines.values), tuple(map(tuple, columns)), reference).log_odds(product)
    if found is None:
        return None
    odds, error, fewest = found
    low, high = (0.5 + math.tanh((odds + way * _student(fewest - 1) * error) / 2) / 2 for way in (-1, 1))
    return low, high


def _places(column: Sequence[Level]) -> list[int]:
    place = {level: number for number, level in enumerate(sorted(set(column)))}
    return [place[level] for level in column]


def _drawn_totals(
    seed: int, row_id: str, sizes: Sequence[int], cells: NDArray[np.int64], sums: Floats
) -> Iterable[Floats]:
    """For each batch of draws, the weighted totals of values and of denominators."""
    grid = None
    if len(sizes) == 2 and sizes[0] * sizes[1] <= _LARGEST_GRID:
        grid = np.zeros((2, *sizes))
        grid[:, cells[:, 0], cells[:, 1]] = sums
    for picks in level_picks(seed, row_id, sizes):
        if len(sizes) == 1:
            yield np.array([part.take(picks).sum(axis=1) for part in sums])
            continue
        times = [
            _times_picked(column, size)
            for column, size in zip(np.split(picks, np.cumsum(sizes)[:-1], axis=1), sizes, strict=True)
        ]
        if grid is not None:
            yield ((times[0] @ grid) * times[1]).sum(axis=2)
            continue
        totals = np.empty((2, len(picks)))
        step = max(1, _LARGEST_GRID // len(cells))
        for start in range(0, len(picks), step):
            draws = slice(start, start + step)
            weights = math.prod(column[draws][:, cells[:, number]] for number, column in enumerate(times))
            totals[:, draws] = sums @ np.transpose(weights)
        yield totals


def _times_picked(picks: NDArray[np.int64], levels: int) -> Floats:
    slots = picks + levels * np.arange(len(picks))[:, None]
    return np.bincount(slots.ravel(), minlength=picks.size).reshape(picks.shape).astype(np.float64)


def _quantile(ordered: Sequence[float], share: Fraction) -> float:
    below, part = divmod(share * (len(ordered) - 1), 1)
    above = min(below + 1, len(ordered) - 1)
    return float(Fraction(ordered[below]) * (1 - part) + Fraction(ordered[above]) * part)


def _student(freedom: int) -> float:
    """t(0.975), through the beta distribution that t² / (t² + freedom) follows."""
    from scipy.special import betaincinv

    share = float(betaincinv(0.5, freedom / 2, 0.95))
    return math.sqrt(freedom * share / (1 - share))
