"""Applies boosted trees that were trained elsewhere."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]

_ROWS_AT_ONCE = 200  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class Trees:
    """All nodes in one list. A leaf's children are itself."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: NDArray[np.float64]
    children: NDArray[np.int32]  # for each node: where to go at or below the threshold, and above it
    value: NDArray[np.float32]

    def chances(self, table: Table) -> Table:
        """From 0 to 1, for each row."""
        sums = [self._sums(table[at : at + _ROWS_AT_ONCE]) for at in range(0, len(table), _ROWS_AT_ONCE)]
        return np.asarray(1 / (1 + np.exp(-np.concatenate([*sums, []]))), dtype=np.float32)

    def _sums(self, table: Table) -> Table:
        cells, children = table.ravel(), self.children.ravel()
        row_starts = np.arange(len(table))[:, None] * table.shape[1]
        nodes = np.tile(self.roots, (len(table), 1))
        while True:
            is_above = cells.take(row_starts + self.feature.take(nodes)) > self.threshold.take(nodes)
            below = children.take(2 * nodes + is_above)
            if np.array_equal(below, nodes):
                return np.asarray(self.value[nodes].sum(axis=1))
            nodes = below
