"""One candidate with its rows and offers, on any day and under any variation."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from fractions import Fraction

from core.records.board import Board, Candidate
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import Source
from core.shadow import offers
from core.shadow.decision import Standing
from core.shadow.exact import TOLERANCE, written
from core.shadow.measurements import Bootstrap, Measurement, bounds, counted, objection, weighted_sum

Cell = tuple[list[Measurement], tuple[Fraction, Fraction, str]]


class Entrant:
    def __init__(
        self,
        board: Board,
        candidate: Candidate,
        evidence: Sequence[Evidence],
        prices: Sequence[Price],
        sources: Mapping[str, Source],
        bootstrap: Bootstrap,
    ) -> None:
        """`evidence` and `prices` are the rows of this product that exist."""
        self.board, self.candidate = board, candidate
        self.measurements: dict[str, list[Measurement]] = {metric.id: [] for metric in board.metrics}
        self.refused: dict[str, dict[str, str]] = {metric.id: {} for metric in board.metrics}
        self._admit(evidence, {row.supersedes for row in evidence if row.supersedes}, sources, bootstrap)
        in_force = offers.in_force(prices, board, sources)
        base, low = (board.workload.base, board.workload.low) if board.workload else (None, None)
        self.quotes = [offers.quote(price, board, candidate, base) for price in in_force]
        self.low_quotes = [offers.quote(price, board, candidate, low) for price in in_force]
        self._bounds: dict[tuple[Measurement, ...], tuple[Fraction, Fraction, str]] = {}

    def _admit(
        self, rows: Sequence[Evidence], replaced: Collection[str], sources: Mapping[str, Source], bootstrap: Bootstrap
    ) -> None:
        metrics = {metric.id: metric for metric in self.board.metrics}
        for row in rows:
            if (metric := metrics.get(row.metric)) is None:
                continue
            source = sources.get(row.source_id)
            if reason := objection(row, source, self.board, metric, self.candidate.version, replaced):
                self.refused[metric.id][row.id] = reason
            else:
                assert source
                self.measurements[metric.id].append(Measurement(row, source, metric, self.board.half_life, bootstrap))

    def cells(self, now: datetime, without: str | None = None) -> list[Cell]:
        """For each metric, its counted rows and its bounds."""
        cells = []
        for measurements in self.measurements.values():
            rows = counted(measurements, now.toordinal(), without)
            key = tuple(rows)
            if key not in self._bounds:
                self._bounds[key] = bounds(rows)
            cells.append((rows, self._bounds[key]))
        return cells

    def standing(self, now: datetime, cells: Sequence[Cell], weights: Sequence[Fraction] | None = None) -> Standing:
        metrics = self.board.metrics
        weighed = list(zip(weights or [written(metric.weight) for metric in metrics], cells, strict=True))
        critical = [cell for metric, cell in zip(metrics, cells, strict=True) if metric.critical]
        offer = offers.chosen(self.quotes, now)
        return Standing(
            product=self.candidate.product,
            eligibility=offers.eligibility(self.quotes, self.board, self.candidate, now),
            low=weighted_sum((weight, ends[0]) for weight, (_, ends) in weighed),
            high=weighted_sum((weight, ends[1]) for weight, (_, ends) in weighed),
            fresh=offer is not None and now <= offer.last_fresh,
            corroborated=all(len(rows) > 1 or any(row.stands_alone for row in rows) for rows, _ in critical),
            above_the_floor=all(ends[0] > TOLERANCE for _, ends in critical),
        )
