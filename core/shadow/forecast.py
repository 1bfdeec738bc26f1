"""A test plan's chances again: by the covariance between rows, and with a grid of products by origin for each future.

It shares the plan's raw draws, so the two calculators must count the very same futures as settled.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dposv, dpotrs
from scipy.special import erfc, fdtri

from core.records.board import HEAD_TO_HEAD, Board
from core.records.evidence import Evidence
from core.shadow import decision
from core.shadow.cells import Cell
from core.shadow.entrant import Entrant
from core.shadow.lines import Lines
from core.stats.draws import normals

Array = NDArray[np.float64]
Figures = dict[str, Any]
_FUTURES, _NEW, _NEAR = 500, 8, 1e-9
# How far apart origins see one product, how harsh they are, and how widely products differ.
_SPREADS = np.array(list(product([2.0**power for power in range(-2, 4)], (0.5, 2, 5, 10, 20), (6, 18))))
_SQUARES = np.column_stack([_SPREADS**2, np.ones(len(_SPREADS))])


class _Mark(NamedTuple):
    """One row in every future, in points that are not cut off."""

    value: Array
    arms: tuple[float, float] | None
    can_grow: bool = False

    @property
    def error(self) -> float:
        return sum(self.arms) / 3.92 if self.arms else 0.0


_Marks = dict[str | int, _Mark]


class _Prospect(NamedTuple):
    marks: _Marks
    low: Any
    high: Any
    caution: Any
    corroborated: bool


def plan_figures(
    claimed: Figures, board: Board, entrants: dict[str, Entrant], lines_of: Callable[[Evidence], Lines]
) -> Figures:
    """Which products and steps to try is the plan's own choice."""
    tested = {name: entrants[name] for name in claimed["products"]}
    places = {metric.id: n for n, metric in enumerate(board.metrics) if metric.critical or metric.weight}
    worlds = {n: _World(board, n, [entrants[name] for name in sorted(claimed["basis"])]) for n in places.values()}
    truths = np.array(
        [
            sum(board.metrics[n].weight * world.levels[name].clip(0, 100) for n, world in worlds.items())
            for name in tested
        ]
    )
    ties = int(((truths > truths.max(0) - decision.MARGIN).sum(0) > 1).sum())
    today = {
        name: [_as_it_stands(cell, _marks(board, n, cell)) for n, cell in enumerate(entrant.cells)]
        for name, entrant in entrants.items()
        if claimed["steps"] and entrant.standing.eligibility != "excluded"
    }
    steps = []
    for step in claimed["steps"]:
        chosen, later = [places[name] for name in step["metrics"]], {name: list(own) for name, own in today.items()}
        filled = set()
        for n in chosen:
            used: set[str | int] = {origin for name in tested for origin in today[name][n].marks}
            for name in tested:
                before = today[name][n]
                if step["kind"] == "samples":
                    marks = worlds[n].resampled(name, step["size"])
                else:
                    wanted = used - before.marks.keys() if step["kind"] == "gaps" else range(int(step["size"]))
                    marks = before.marks | {origin: worlds[n].measured(name, origin) for origin in wanted}
                    filled |= {(name, origin) for origin in wanted}
                later[name][n] = _with_marks(before, marks)
        able = [name for name in later if entrants[name].standing.eligibility == "eligible"]
        wins = sum(_wins(board, name, later, step["method"] == HEAD_TO_HEAD) for name in able)
        amounts = {"origin": int(step["size"])} if step["kind"] == "origins" else {"test": len(filled)}
        if step["kind"] == "samples":
            amounts = _samples([each.cells[n] for each in tested.values() for n in chosen], step["size"], lines_of)
        steps.append({"size": step["size"], "method": step["method"], "amounts": amounts, "chance": wins / _FUTURES})
    return {"tie": ties / _FUTURES, "steps": steps}


class _World:
    """What may be true of one metric."""

    def __init__(self, board: Board, place: int, entrants: Sequence[Entrant]) -> None:
        self._names = [each.candidate.product for each in entrants]
        self._marks = {each.candidate.product: _marks(board, place, each.cells[place]) for each in entrants}
        rows = [(name, origin, mark) for name, own in self._marks.items() for origin, mark in own.items()]
        self._origins: list[str | int] = [*sorted({str(origin) for _, origin, _ in rows}), *range(_NEW)]
        self._raw = normals(board.seed, f"plan:{place}", (len(self._origins) + 1, 19, _FUTURES))
        errors = [mark.error for _, _, mark in rows if mark.error]
        self._error = float(np.median(errors)) if errors else None

        names = np.array([self._names.index(name) for name, _, _ in rows])
        origins = np.array([self._origins.index(origin) for _, origin, _ in rows])
        seen, stated = np.array([mark.value[0] for *_, mark in rows]), np.array([mark.error for *_, mark in rows])
        kin, alike = 1.0 * (names[:, None] == names), 1.0 * (origins[:, None] == origins)
        mean = float(seen.mean())
        centred = seen - mean
        parts = np.array([np.eye(len(rows)), alike, kin, np.diag(stated**2)])
        covariances = (_SQUARES @ parts.reshape(4, -1)).reshape(-1, *kin.shape)
        # LAPACK itself, since scipy's checks take longer than the factoring of such small matrices.
        roots, solved, _ = zip(*[dposv(each.T, centred, overwrite_a=True) for each in covariances], strict=True)
        fits = -(np.array(solved) @ centred) / 2 - np.log([root.diagonal() for root in roots]).sum(1)
        odds = np.exp(fits - fits.max())
        lots = erfc(-self._raw[0, 0] / math.sqrt(2)) / 2 * odds.sum()
        picked = np.digitize(lots, np.cumsum(odds)[:-1], right=True)
        self._apart, harsh, wide = _SPREADS[picked].T

        levels, harshness = mean + wide * self._raw[0, 1 : 1 + len(self._names)], harsh * self._raw[1:, 0]
        error, luck = stated[:, None], self._raw[1 + origins, 7 + names]
        drawn = levels[names] + harshness[origins] + self._apart * self._raw[1 + origins, 1 + names] + error * luck
        in_turn, ends = np.argsort(picked), np.cumsum(np.bincount(picked)).tolist()
        misses, pulls = (seen[:, None] - drawn).T[in_turn], np.empty((_FUTURES, len(rows)))
        for root, (start, end) in zip(roots, pairwise([0, *ends]), strict=False):
            if end > start:
                misses[start:end] = dpotrs(root, misses[start:end].T)[0].T
        pulls[in_turn] = misses
        truths = seen[:, None] - error * (luck + error * pulls.T)
        levels += wide**2 * (pulls @ np.eye(len(levels))[names]).T
        harshness += harsh**2 * (pulls @ np.eye(len(harshness))[origins]).T
        self._truths = {(name, origin): truth for (name, origin, _), truth in zip(rows, truths, strict=True)}
        self.levels = dict(zip(self._names, levels, strict=True))
        self._harshness = dict(zip(self._origins, harshness, strict=True))

    def measured(self, name: str, origin: str | int) -> _Mark:
        arms = None if self._error is None else (1.96 * self._error, 1.96 * self._error)
        return _Mark(self._drawn(name, origin, self._error or 0.0), arms)

    def resampled(self, name: str, times: float) -> _Marks:
        marks = dict(self._marks[name])
        for origin, old in self._marks[name].items():
            if old.can_grow and old.arms:
                added = self._truths[name, origin] + old.error / math.sqrt(times - 1) * self._noise(name, origin, 2)
                arms = old.arms[0] / math.sqrt(times), old.arms[1] / math.sqrt(times)
                marks[origin] = _Mark((old.value + (times - 1) * added) / times, arms)
        return marks

    def _drawn(self, name: str, origin: str | int, error: float) -> Array:
        own = self._apart * self._noise(name, origin, 0) + error * self._noise(name, origin, 1)
        drawn: Array = self.levels[name] + self._harshness[origin] + own
        return drawn

    def _noise(self, name: str, origin: str | int, part: int) -> Array:
        drawn: Array = self._raw[1 + self._origins.index(origin), 1 + 6 * part + self._names.index(name)]
        return drawn


def _marks(board: Board, place: int, cell: Cell) -> _Marks:
    metric, marks = board.metrics[place], _Marks()
    step = (metric.sufficient - metric.unacceptable) / 100
    for each in cell.rows:
        arms = None
        if span := each.span:
            under, over = abs((span.rough[0] - each.rough) / step), abs((span.rough[1] - each.rough) / step)
            arms = (under, over) if step > 0 else (over, under)
        value = np.array([(each.rough - metric.unacceptable) / step])
        marks[each.row.origin_group] = _Mark(value, arms, span is not None and span.kind == "ci95")
    return marks


def _as_it_stands(cell: Cell, marks: _Marks) -> _Prospect:
    return _Prospect(marks, *cell.rough, float(cell.caution), cell.corroborated)


def _with_marks(before: _Prospect, marks: _Marks) -> _Prospect:
    values, k = np.array(np.broadcast_arrays(*(mark.value for mark in marks.values()))), len(marks)
    if any(mark.arms for mark in marks.values()):
        arms = np.array([mark.arms or (0, 0) for mark in marks.values()])
        lows, highs = (np.sort(ends.clip(0, 100), 0) for ends in (values - arms[:, :1], values + arms[:, 1:]))
        caution = 2 * (lows[-1] - highs[0]).clip(0, 4) / (k - 1) if k > 1 else before.caution
        return _Prospect(marks, lows[0], highs[-1], caution, before.corroborated or k > 1)
    if k == len(before.marks):
        return before
    arm = np.sqrt(fdtri(1, k - 1, 0.8) * values.var(0) / (k - 1))
    ends = np.vstack([values, values.mean(0) - arm, values.mean(0) + arm]).clip(0, 100)
    return _Prospect(marks, ends.min(0), ends.max(0), 0.0, True)


def _wins(board: Board, name: str, outcomes: dict[str, list[_Prospect]], paired: bool) -> int:
    own, alive = outcomes[name], np.full(_FUTURES, True)
    for metric, cell in zip(board.metrics, own, strict=True):
        if metric.critical:
            alive &= np.logical_and(cell.corroborated, cell.low > _NEAR)
    for rival, theirs in outcomes.items():
        if rival == name or not alive.any():
            continue
        terms = [(metric.weight, a, b) for metric, a, b in zip(board.metrics, own, theirs, strict=True)]
        clear = sum(weight * _by_bounds(a, b) for weight, a, b in terms) + _NEAR >= decision.MARGIN
        if paired and not np.all(clear):
            clear = clear | (sum(weight * _paired(a, b) for weight, a, b in terms) + _NEAR >= decision.MARGIN)
        alive &= clear
    return int(alive.sum())


def _by_bounds(a: _Prospect, b: _Prospect) -> Any:
    if not (a.corroborated or b.corroborated):
        return a.low - b.high
    return (a.low - a.caution) - (b.high + b.caution)


def _paired(a: _Prospect, b: _Prospect) -> Any:
    met = [(mark, b.marks[origin]) for origin, mark in a.marks.items() if origin in b.marks]
    if (k := len(met)) < 2:
        return _by_bounds(a, b)
    gaps = np.array(np.broadcast_arrays(*(x.value.clip(0, 100) - y.value.clip(0, 100) for x, y in met)))
    noises = np.array([[x.error**2 + y.error**2] for x, y in met])
    if k == 2:
        return np.minimum(*(gaps - 1.96 * noises**0.5)).clip(-100) - (21 - 1.96 * noises.min() ** 0.5).clip(0)
    shares, least = np.full((k, 1), 1 / k), noises.sum() / k**2
    known = all(x.arms and y.arms for x, y in met) and bool((noises > _NEAR).all())
    if known:
        first, second = (1 / noises).sum(), (1 / noises**2).sum()
        excess = first * ((gaps**2 / noises).sum(0) - k + 1) - (gaps / noises).sum(0) ** 2
        shares = 1 / (noises + excess.clip(0) / (first**2 - second))
        least = 1 / shares.sum(0)
        shares = shares * least
    centre = (shares * gaps).sum(0)
    scattered = fdtri(1, k - 1, 0.95) * (shares * (gaps - centre) ** 2).sum(0) / (k - 1)
    low = (centre - np.sqrt(np.maximum(scattered, 1.96**2 * least))).clip(-100)
    return low if known else np.where(gaps.max(0) - gaps.min(0) > _NEAR, low, _by_bounds(a, b))


def _samples(cells: Sequence[Cell], times: float, lines_of: Callable[[Evidence], Lines]) -> dict[str, int]:
    sizes: Counter[tuple[str, ...]] = Counter()
    for row in (each.row for cell in cells for each in cell.rows if each.span and each.span.kind == "ci95"):
        labels = lines_of(row).labels if row.observations else {}
        if {"listener", "item"} <= labels.keys():
            for unit, column in (("rater", "listener"), ("item", "item")):
                sizes |= Counter({(unit, row.origin_group): len(set(labels[column]))})
        elif not row.sample_units:
            return {}
        else:
            sizes |= Counter({("sample", row.origin_group, row.product): row.sample_units})
    return {
        unit: sum(math.ceil(size * times) - size for key, size in sizes.items() if key[0] == unit) for unit, *_ in sizes
    }
