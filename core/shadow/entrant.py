"""One candidate with its rows and offers: how it stands today, later, and under each variation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from core.records.board import Board, Candidate
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import Source
from core.shadow import offers
from core.shadow.cells import Cell
from core.shadow.decision import Standing, Weights
from core.shadow.exact import written
from core.shadow.measurements import PRECEDENCE, CountableRow, Method, counted, objection, rule_out_twins

SECOND = timedelta(seconds=1)


class Entrant:
    def __init__(
        self,
        board: Board,
        candidate: Candidate,
        evidence: Sequence[Evidence],
        prices: Sequence[Price],
        sources: Mapping[str, Source],
        method: Method,
        now: datetime,
    ) -> None:
        """`evidence` and `prices` are the rows of this product that exist."""
        self.board, self.candidate, self.now = board, candidate, now
        self.weights = Weights.of([written(metric.weight) for metric in board.metrics])
        self.measurements: dict[str, list[CountableRow]] = {metric.id: [] for metric in board.metrics}
        self.refused: dict[str, list[tuple[Evidence, str]]] = {metric.id: [] for metric in board.metrics}
        self._admit(evidence, sources, method)
        for rows in self.measurements.values():
            rows.sort(key=PRECEDENCE)
            rule_out_twins(rows)
        self._critical = [place for place, metric in enumerate(board.metrics) if metric.critical]
        in_force = offers.in_force(prices, board, sources)
        base, low = (board.workload.base, board.workload.low) if board.workload else (None, None)
        self.quotes = [offers.quote(price, board, candidate, base) for price in in_force]
        self.low_quotes = [
            offers.quote(each.price, board, candidate, low) if each.price.unit or each.price.unit_prices else each
            for each in self.quotes
        ]
        self.cells = [Cell(counted(rows, now.toordinal())) for rows in self.measurements.values()]
        self._market = self._market_at(now)
        self.standing = self._stand(self.cells, self.weights, self._market)

    def reweighted(self, weights: Weights) -> Standing:
        return self._stand(self.cells, weights, self._market)

    def without(self, origin: str) -> Standing:
        cells = [cell.left_with([each for each in cell.rows if each.row.origin_group != origin]) for cell in self.cells]
        return self._stand(cells, self.weights, self._market)

    def future(self) -> Iterator[tuple[datetime, Standing]]:
        """From each instant at which an expiry has changed which rows count, or a price has lapsed."""
        expiries: dict[int, list[tuple[int, Cell]]] = defaultdict(list)
        for place, (cell, rows) in enumerate(zip(self.cells, self.measurements.values(), strict=True)):
            for day in sorted({each.last_day + 1 for each in rows if each.last_day >= self.now.toordinal()}):
                if set(left := counted(rows, day)) != set(cell.rows):
                    cell = Cell(left)
                    expiries[day].append((place, cell))
        by_instant = {datetime.fromordinal(day).replace(tzinfo=UTC): changed for day, changed in expiries.items()}
        lapses = {quote.last_fresh + SECOND for quote in self.quotes if quote.last_fresh >= self.now}
        cells, market = list(self.cells), self._market
        for instant in sorted(lapses | by_instant.keys()):
            for place, cell in by_instant.get(instant, ()):
                cells[place] = cell
            market = self._market_at(instant) if instant in lapses else market
            yield instant, self._stand(cells, self.weights, market)

    def _admit(self, rows: Sequence[Evidence], sources: Mapping[str, Source], method: Method) -> None:
        metrics = {metric.id: metric for metric in self.board.metrics}
        replaced = {row.supersedes for row in rows if row.supersedes}
        for row in rows:
            if (metric := metrics.get(row.metric)) is None:
                continue
            source = sources.get(row.source_id)
            if reason := objection(row, source, self.board, metric, self.candidate.version, replaced):
                self.refused[metric.id].append((row, reason))
            else:
                assert source
                self.measurements[metric.id].append(CountableRow(row, source, metric, method))

    def _market_at(self, instant: datetime) -> tuple[str, bool]:
        """Its eligibility, and whether its chosen price is fresh."""
        offer = offers.chosen(self.quotes, instant)
        fresh = offer is not None and instant <= offer.last_fresh
        return offers.eligibility(self.quotes, self.board, self.candidate, instant), fresh

    def _stand(self, cells: Sequence[Cell], weights: Weights, market: tuple[str, bool]) -> Standing:
        return Standing(self.candidate.product, *market, tuple(cells), weights, self._critical)
