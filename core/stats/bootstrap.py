"""A 95% interval for a mean or a ratio of sums, by the pigeonhole bootstrap."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core.stats.draws import level_picks
from core.stats.sample import FEWEST_LEVELS, Sample
from core.stats.student import Z_95, t_quantile

_WEIGHTS_PER_BATCH = 65_536

# A line's value is the real part and its denominator the imaginary one, so that one look-up fetches both.
Pairs = NDArray[np.complex128]
Codes = NDArray[np.intp]


def bootstrap_interval(sample: Sample, seed: int, row_id: str) -> tuple[float, float] | None:
    """None when the sample cannot support an interval: it has too few levels, or every draw is alike."""
    pairs = np.array(sample.values, dtype=np.complex128)
    pairs.imag = 1 if sample.denominators is None else sample.denominators
    # Sorted, so that the order of lines in the file changes neither the draws nor the rounding of any sum.
    order = np.argsort(pairs)
    pairs = pairs[order]
    columns = [level_codes(sample.clusters[name])[order] for name in sorted(sample.clusters)]
    columns = [codes for codes in columns if codes.any()] or [np.arange(len(pairs))]
    sizes = [int(codes.max(initial=0)) + 1 for codes in columns]
    if min(sizes) < FEWEST_LEVELS:
        return None

    resample = _sums_by_one_column if len(columns) == 1 else _sums_by_crossed_columns
    sums = np.concatenate(list(resample(pairs, columns, sizes, seed, row_id)))
    sums = sums[sums.imag > 0]
    if not len(sums):
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        low, high = (float(end) for end in np.quantile(sums.real / sums.imag, [0.025, 0.975]))
    # Equal values can leave a width of rounding error, which is no width.
    if not math.isfinite(high - low) or math.isclose(low, high, rel_tol=1e-12):
        return None
    estimate = math.fsum(pairs.real) / math.fsum(pairs.imag)
    stretch = small_sample_factor(min(sizes))
    return estimate + (low - estimate) * stretch, estimate + (high - estimate) * stretch


def small_sample_factor(levels: int) -> float:
    """How much too narrow a percentile interval over this many levels is."""
    return t_quantile(levels - 1, 0.975) / Z_95 * math.sqrt(levels / (levels - 1))


def level_codes(cells: Sequence[str]) -> Codes:
    position = {level: index for index, level in enumerate(sorted(set(cells)))}
    return np.array([position[cell] for cell in cells], dtype=np.intp)


def _totals(pairs: Pairs, groups: Codes) -> Pairs:
    totals = np.zeros(groups.max() + 1, dtype=np.complex128)
    np.add.at(totals, groups, pairs)
    return totals


def _sums_by_one_column(
    pairs: Pairs, columns: list[Codes], sizes: list[int], seed: int, row_id: str
) -> Iterator[Pairs]:
    by_level = _totals(pairs, columns[0])
    for picks in level_picks(seed, row_id, sizes):
        # Picks are always in range; "clip" only spares numpy its slower check of that.
        yield by_level.take(picks, mode="clip").sum(axis=1)


def _sums_by_crossed_columns(
    pairs: Pairs, columns: list[Codes], sizes: list[int], seed: int, row_id: str
) -> Iterator[Pairs]:
    # Lines that share all their levels always weigh the same, so each such cell is summed once.
    cells, cell_of_line = np.unique(np.column_stack(columns), axis=0, return_inverse=True)
    by_cell = _totals(pairs, cell_of_line.ravel()).view(np.float64).reshape(-1, 2)
    width = sum(sizes)
    starts = np.cumsum([0, *sizes[:-1]])
    cell_levels = np.ascontiguousarray((cells + starts).T)
    start_of_pick = np.repeat(starts, sizes)
    draws_per_batch = _WEIGHTS_PER_BATCH // max(len(cells), width)
    for picks in level_picks(seed, row_id, sizes, picks_per_batch=draws_per_batch * width):
        draws = len(picks)
        # Counted with a level to a row, which makes looking up a cell's levels a copy of whole rows.
        picks += start_of_pick
        picks *= draws
        picks += np.arange(draws)[:, np.newaxis]
        counts = np.bincount(picks.ravel(), minlength=width * draws).reshape(width, draws).astype(np.float64)
        weights = counts.take(cell_levels[0], axis=0)
        for levels in cell_levels[1:]:
            weights *= counts.take(levels, axis=0)
        yield (weights.T @ by_cell).view(np.complex128).ravel()
