"""All that a board is scored from. A what-if, or a run without one origin, is a `dataclasses.replace` of this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from core.records.board import Board
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import Source

# A row's interval from its observations, in the row's unit, for a seed. Handed in: it is slow, and so is cached.
Bootstrap = Callable[[Evidence, int], tuple[float, float] | None]


@dataclass(frozen=True, slots=True)
class Inputs:
    board: Board
    sources: Mapping[str, Source]
    # A correction never crosses to another product or metric, so each of these groups stands alone.
    evidence: Mapping[tuple[str, str], Sequence[Evidence]]  # by product and metric
    prices: Mapping[str, Sequence[Price]]  # by product
    bootstrap: Bootstrap
    include_private: bool = False
