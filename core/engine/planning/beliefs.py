"""What the truth behind one metric's rows may be, and what further tests would then measure.

A row, in points and not cut off at the anchors, is its product's level, plus its origin's harshness, plus that
origin's own view of that product, plus the sampling error that its interval states.
"""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from core.engine.results import CountedRow, MetricResult
from core.records.board import Metric
from core.stats.draws import normals
from core.stats.student import Z_95

Array = NDArray[np.float64]

FUTURES = 500
MOST_PRODUCTS = 6
MOST_NEW_ORIGINS = 8
# Standard deviations in points. Before the rows are seen, each combination is as likely as any other.
_LEVELS = (6.0, 18.0)
_DISAGREEMENTS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_HARSHNESSES = (0.5, 2.0, 5.0, 10.0, 20.0)
_SPREADS = np.array([(d, h, level) for d in _DISAGREEMENTS for h in _HARSHNESSES for level in _LEVELS])


class FutureRows(NamedTuple):
    """One product's rows for one metric, in every future."""

    origins: list[str | int]  # a number is an origin that is still to come
    values: Array  # by origin and future; one column where they are the same in all
    below: Array  # by origin, in one column: how far its interval reaches, or 0 without one
    above: Array
    has_interval: list[bool]

    @classmethod
    def of(cls, result: MetricResult) -> "FutureRows":
        rows = sorted(result.counted, key=lambda each: each.row.origin_group)
        numbers = np.array([_in_points(result.metric, each) for each in rows]).reshape(-1, 3, 1)
        origins: list[str | int] = [each.row.origin_group for each in rows]
        return cls(origins, numbers[:, 0], numbers[:, 1], numbers[:, 2], [bool(each.interval) for each in rows])

    @property
    def errors(self) -> Array:
        return (self.below + self.above) / (2 * Z_95)


class Beliefs:
    def __init__(self, seed: int, place: int, results: Mapping[str, MetricResult]) -> None:
        """`place` is the metric's on the board. Each product has a counted row."""
        self._products = sorted(results)
        self.rows = {name: FutureRows.of(results[name]) for name in self._products}
        self._sampled = {
            name: {each.row.origin_group for each in result.counted if is_sampled(each)}
            for name, result in results.items()
        }
        self._origins = sorted({each.row.origin_group for result in results.values() for each in result.counted})
        stated = [float(error) for rows in self.rows.values() for error in rows.errors[:, 0] if error]
        self._usual_error = median(stated) if stated else None
        self._noise = normals(seed, f"plan:{place}", (len(self._origins) + MOST_NEW_ORIGINS + 1, 19, FUTURES))
        self._with_all_new: dict[str, FutureRows] = {}
        self._infer()

    def level(self, product: str) -> Array:
        found: Array = self._levels[self._products.index(product)]
        return found

    def with_more_samples(self, product: str, factor: float) -> FutureRows:
        """Each row with a 95% interval is measured again on `factor` times its sample, the old part included."""
        rows, own = self.rows[product], self._products.index(product)
        grows = np.array([[origin in self._sampled[product]] for origin in rows.origins])
        factors = np.where(grows, factor, 1.0)
        fresh = self._noise[[self._column(origin) for origin in rows.origins], 13 + own]
        moved = np.sqrt(factors - 1) * rows.errors * fresh - (factors - 1) * self._misses[product]
        shrink = np.sqrt(factors)
        return rows._replace(values=rows.values + moved / factors, below=rows.below / shrink, above=rows.above / shrink)

    def with_new_origins(self, product: str, count: int) -> FutureRows:
        if (rows := self._with_all_new.get(product)) is None:
            rows = self._with_all_new[product] = self.with_more_origins(product, range(MOST_NEW_ORIGINS))
        kept = len(self.rows[product].origins) + count
        return FutureRows._make([part[:kept] for part in rows]) if count else self.rows[product]

    def with_more_origins(self, product: str, origins: Sequence[str | int]) -> FutureRows:
        """Measured by these too, as precisely as the usual row."""
        rows, own = self.rows[product], self._products.index(product)
        if not (new := [origin for origin in origins if origin not in rows.origins]):
            return rows
        columns, error = [self._column(origin) for origin in new], self._usual_error or 0.0
        view = self._disagreement * self._noise[columns, 1 + own] + error * self._noise[columns, 7 + own]
        values = np.empty((len(rows.origins) + len(new), FUTURES))
        values[: -len(new)] = rows.values
        values[-len(new) :] = self._levels[own] + self._harshness[[column - 1 for column in columns]] + view
        arms = np.full((len(new), 1), Z_95 * error)
        return FutureRows(
            rows.origins + new,
            values,
            np.concatenate([rows.below, arms]),
            np.concatenate([rows.above, arms]),
            rows.has_interval + [self._usual_error is not None] * len(new),
        )

    def _column(self, origin: str | int) -> int:
        """In the noise, whose first is the products' own. Along its second axis lie the origin's harshness, then
        six products' views, their sampling errors, and those of further samples."""
        return 1 + (self._origins.index(origin) if isinstance(origin, str) else len(self._origins) + origin)

    def _infer(self) -> None:
        """Draws from the prior, each corrected by how far the rows that it would give miss the real ones."""
        noise, products, origins = self._noise, len(self._products), len(self._origins)
        own = np.array([n for n, name in enumerate(self._products) for _ in self.rows[name].origins])
        column = np.array([self._column(origin) for rows in self.rows.values() for origin in rows.origins])
        seen = np.concatenate([rows.values[:, 0] for rows in self.rows.values()])
        errors = np.concatenate([rows.errors for rows in self.rows.values()])
        design = np.hstack([np.eye(products)[own], np.eye(origins)[column - 1]])
        centred = seen - seen.mean()

        variances = _SPREADS[:, :1] ** 2 + errors.T**2
        priors = _SPREADS[:, [2] * products + [1] * origins] ** 2
        weighted = design.T / variances[:, None]
        precision = weighted @ design + np.eye(products + origins) / priors[:, None]
        covariances = np.linalg.inv(precision)
        fitted = (covariances @ (weighted @ centred[:, None]))[..., 0] @ design.T
        misfit = (centred * (centred - fitted) / variances).sum(1)
        misfit += np.log(variances).sum(1) + np.log(priors).sum(1) + np.linalg.slogdet(precision)[1]
        shares = np.cumsum(np.exp((misfit.min() - misfit) / 2))
        chosen = np.searchsorted(shares[:-1] / shares[-1], ndtr(noise[0, 0]))

        self._disagreement = _SPREADS[chosen, 0]
        self._levels = _SPREADS[chosen, 2] * noise[0, 1 : 1 + products]
        self._harshness = _SPREADS[chosen, 1] * noise[1:, 0]
        misses = errors * noise[column, 7 + own]
        views = self._disagreement * noise[column, 1 + own]
        unexplained = centred[:, None] - (self._levels[own] + self._harshness[column - 1] + views + misses)
        pressures = (unexplained.T / variances[chosen]) @ design
        effects = (covariances[chosen] @ pressures[..., None])[..., 0].T
        self._levels += seen.mean() + effects[:products]
        self._harshness[:origins] += effects[products:]
        misses += errors**2 * (unexplained - design @ effects) / variances[chosen].T
        self._misses = {name: misses[own == n] for n, name in enumerate(self._products)}


def is_sampled(row: CountedRow) -> bool:
    """More samples narrow a confidence interval, and never a tolerance."""
    return row.interval is not None and row.interval.kind == "ci95"


def _in_points(metric: Metric, row: CountedRow) -> tuple[float, float, float]:
    scale = 100 / (metric.sufficient - metric.unacceptable)
    ends = (row.interval.low, row.interval.high) if row.interval else (row.value, row.value)
    below, above = sorted(scale * (end - row.value) for end in ends)
    return scale * (row.value - metric.unacceptable), -below, above
