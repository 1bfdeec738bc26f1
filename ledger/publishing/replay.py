"""A board scored with only some of what has happened to it since its last snapshot."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from core.engine.board import still_true
from core.engine.cost import price_product
from core.engine.inputs import Inputs
from core.engine.results import MetricResult, Pricing, ProductResult
from core.engine.scores import score_metric, score_product
from core.engine.views import arrange
from core.files.board_files import BoardFiles
from core.files.intervals import Ends, ObservationFiles
from core.files.observations import BadCells
from core.records.evidence import Evidence, by_subject
from core.records.price import by_product
from core.records.snapshot import Snapshot
from core.records.source import may_publish
from ledger.publishing.events import Factor, first_of
from ledger.publishing.material import Material


class Replay:
    def __init__(self, before: Snapshot, material: Material, files: BoardFiles, as_of: datetime) -> None:
        self._before, self._material, self._as_of = before, material, as_of
        register, sealed = files.register.sources, before.inputs
        self._lines = {
            row_id: line
            for row_id in sealed.evidence
            if (line := files.evidence.lines.get(row_id)) and may_publish(register.get(line.row.source_id))
        } | material.evidence
        prices = {
            price_id: offer
            for price_id in sealed.prices
            if (offer := files.prices.lines.get(price_id))
            and may_publish(register.get(offer.row.source_id), linked_fact=True)
        } | material.prices
        self._evidence = by_subject(line.row for line in self._lines.values())
        self._prices = by_product(line.row for line in prices.values())
        self._sources_now = {**before.sources, **material.sources}
        self._sources_then = {**material.sources, **before.sources}
        self._cells: dict[tuple[object, ...], MetricResult] = {}
        self._pricings: dict[tuple[object, ...], Pricing] = {}

        # What only the new definition calls for has not arrived: it comes with that definition.
        products = {candidate.product for candidate in before.definition.candidates}
        metrics = {metric.id for metric in before.definition.metrics}
        self._arrivals: dict[str, Factor] = {
            row_id: "corrections" if first_of(row_id, self._lines, sealed.evidence) in sealed.evidence else "new_rows"
            for row_id, line in material.evidence.items()
            if row_id not in sealed.evidence and line.row.product in products and line.row.metric in metrics
        }
        self._new_prices = {
            price_id
            for price_id, line in material.prices.items()
            if price_id not in sealed.prices and line.row.product in products
        }

    def method(self, factors: Collection[Factor]) -> int:
        return (self._material.board if "definition" in factors else self._before.definition).method

    def products(self, factors: Collection[Factor]) -> tuple[ProductResult, ...]:
        then = self._before
        board = self._material.board if "definition" in factors else then.definition
        sources = self._sources_now if "grades" in factors else self._sources_then
        day = (self._as_of if "expiry" in factors else then.as_of).date()
        instant = self._as_of if "lapses" in factors else then.as_of
        rules = self._material.rules if "rules" in factors else then.rules
        files = self._material.observed.under(rules).files
        bootstrap = partial(self._bootstrap, files)
        absent = {row_id for row_id in self._arrivals if not self._is_there(self._lines[row_id].row, factors)}
        evidence = {about: [row for row in rows if row.id not in absent] for about, rows in self._evidence.items()}
        inputs = Inputs(board, sources, evidence, {}, bootstrap, foresight=True, observed=files.digest, rules=rules)
        today = self._material.scored if rules == self._material.rules else None
        known = still_true(*today, inputs, day) if today else {}
        scored = []
        for candidate in board.candidates:
            name, cells = candidate.product, []
            for metric in board.metrics:
                rows = evidence.get(about := (name, metric.id), [])
                key: tuple[object, ...] = (id(board), id(sources), rules, day, name, metric.id, *map(id, rows))
                if key not in self._cells:
                    self._cells[key] = known.get(about) or score_metric(inputs, metric, candidate.version, rows, day)
                cells.append(self._cells[key])
            prices = [p for p in self._prices.get(name, ()) if "prices" in factors or p.id not in self._new_prices]
            if (key := (id(board), id(sources), instant, name, len(prices))) not in self._pricings:
                self._pricings[key] = price_product(inputs, candidate, prices, instant)
            scored.append(score_product(name, candidate.version, tuple(cells), self._pricings[key]))
        return arrange(scored, board.method)

    def _is_there(self, row: Evidence, factors: Collection[Factor]) -> bool:
        arrival = self._arrivals[row.id]
        if arrival == "new_rows" and row.tested_at and not row.supersedes:
            # One that came and expired between the two snapshots has moved nothing.
            lasts = (self._as_of.date() - row.tested_at).days <= 2 * self._material.board.half_life
            return lasts and arrival in factors
        return arrival in factors

    def _bootstrap(self, files: ObservationFiles, row: Evidence, seed: int) -> Ends:
        try:
            return files.interval(self._lines[row.id], seed)
        except BadCells:
            return self._sealed_interval(row)

    def _sealed_interval(self, row: Evidence) -> Ends:
        """The file of a row that has been corrected may rightly be gone."""
        counted = next((each["counted"] for each in self._before.result["evidence"] if each["id"] == row.id), None)
        factors = [
            metric.factor_from(row.unit) for metric in self._before.definition.metrics if metric.id == row.metric
        ]
        if not (counted and counted["interval"] and factors and factors[0]):
            return None
        return counted["interval"]["low"] / factors[0], counted["interval"]["high"] / factors[0]
