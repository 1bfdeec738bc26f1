"""Every figure that is published about one board, worked out from the records."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any

from core.records.board import Board, Metric
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import Source
from core.shadow import offers, resampling
from core.shadow.decision import Decision, decide, leaders
from core.shadow.entrant import Cell, Entrant
from core.shadow.exact import TOLERANCE, written
from core.shadow.measurements import Measurement, weighted_mean, weighted_sum

Figures = dict[str, Any]

_SECOND = timedelta(seconds=1)
_OPINION_SCALES = {"elo", "mos", "stars"}


class Shadow:
    def __init__(
        self,
        board: Board,
        evidence: Iterable[Evidence],
        prices: Iterable[Price],
        sources: Mapping[str, Source],
        lines_of: Callable[[Evidence], resampling.Lines],
        as_of: datetime,
    ) -> None:
        self.board, self.now, self._lines_of = board, as_of, lines_of
        rows: dict[str, list[Evidence]] = defaultdict(list)
        sold: dict[str, list[Price]] = defaultdict(list)
        for row in evidence:
            if row.retrieved_at <= as_of.date():
                rows[row.product].append(row)
        for price in prices:
            if price.verified_at <= as_of:
                sold[price.product].append(price)

        def bootstrap(row: Evidence) -> tuple[float, float] | None:
            return resampling.interval(row, lines_of(row), board.seed)

        self.entrants = [
            Entrant(board, each, rows[each.product], sold[each.product], sources, bootstrap) for each in board.candidates
        ]
        self.cells = [entrant.cells(as_of) for entrant in self.entrants]
        self.standings = [each.standing(as_of, cells) for each, cells in zip(self.entrants, self.cells, strict=True)]
        self.decision = decide(self.standings)

    def outlook(self) -> dict[datetime, Decision]:
        """The verdict from each instant at which a row expires or a price lapses."""
        touched: dict[datetime, set[int]] = defaultdict(set)
        for place, entrant in enumerate(self.entrants):
            for rows in entrant.measurements.values():
                for last_day in {row.last_day for row in rows}:
                    touched[datetime.fromordinal(last_day + 1).replace(tzinfo=UTC)].add(place)
            for quote in entrant.quotes:
                touched[quote.last_fresh + _SECOND].add(place)
        standings, verdicts = list(self.standings), {}
        for instant in sorted(instant for instant in touched if instant > self.now):
            for place in touched[instant]:
                standings[place] = self.entrants[place].standing(instant, self.entrants[place].cells(instant))
            verdicts[instant] = decide(standings)
        return verdicts

    def without(self, origin: str) -> list[Any]:
        return [
            entrant.standing(self.now, entrant.cells(self.now, origin))
            if any(row.row.origin_group == origin for rows, _ in cells for row in rows)
            else standing
            for entrant, cells, standing in zip(self.entrants, self.cells, self.standings, strict=True)
        ]
