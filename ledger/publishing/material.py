"""All that one board's publication is made from. No row of a private or forbidden source gets this far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from core.engine.board import score_board
from core.engine.inputs import Inputs
from core.engine.outlook import lapses
from core.engine.planning.plan import find_plan
from core.engine.published import Json, published_json
from core.engine.results import BoardResult, Outlook, Robustness
from core.engine.robustness import fragility, reliability, variations
from core.files.board_files import BoardFiles
from core.files.intervals import ObservationFiles
from core.files.observations import RETEST_COLUMNS, BadCells, ObservationTable
from core.files.rows import RowLine
from core.files.sealing import digest, row_hash
from core.records.board import Board
from core.records.evidence import Evidence, by_subject
from core.records.price import Price, by_product
from core.records.rankings import Rankings
from core.records.snapshot import Hashes
from core.records.source import Source, may_publish
from core.shadow.board import Shadow
from core.shadow.compare import Difference, differences
from core.shadow.lines import Lines
from ledger.boards.scoring import finished
from ledger.publishing.public_links import make_links_public, with_public_links


class Observed:
    """Reads the lines behind rows afresh, so that neither the shadow nor a seal relies on the engine's cache."""

    def __init__(self, root: Path, files: ObservationFiles) -> None:
        self.files, self._root = files, root
        self._tables: dict[str, ObservationTable] = {}
        self._by_rules = {files.rules: self}

    def under(self, rules: int) -> "Observed":
        """As that edition of the rules reads them."""
        if rules not in self._by_rules:
            self._by_rules[rules] = Observed(self._root, ObservationFiles(self._root, rules))
        return self._by_rules[rules]

    def lines(self, line: RowLine[Evidence]) -> Lines:
        """Raises BadCells if they are missing, altered or faulty."""
        wanted = line.row.observations
        assert wanted
        if faults := self.files.faults(line):  # which include a path that leaves the workspace
            raise BadCells(faults)
        name = wanted.name
        try:
            if name not in self._tables:
                self._tables = dict(
                    [*list(self._tables.items())[-3:], (name, ObservationTable(self._root / name, name))]
                )
            sample = self._tables[name].select(wanted, self.files.rules, RETEST_COLUMNS)
        except ValueError as error:
            raise BadCells([line.fault("observations.file", f"{name}: {error}")]) from None
        return Lines(sample.values, sample.denominators, sample.clusters)


def lines_hash(lines: Lines) -> str:
    """The same in whatever order the file has them, and whatever else it holds."""
    names = sorted(lines.labels)
    columns = [lines.values, lines.denominators or [1.0] * len(lines.values), *(lines.labels[name] for name in names)]
    return digest([names, sorted(zip(*columns, strict=True))])


@dataclass
class Material:
    board: Board
    sources: Mapping[str, Source]
    evidence: dict[str, RowLine[Evidence]]
    prices: dict[str, RowLine[Price]]
    observed: Observed
    rankings: Sequence[Rankings] = ()
    scored: tuple[BoardResult, Inputs] | None = None  # by the last `compute`
    _read: dict[str, Lines] = field(default_factory=dict)

    @classmethod
    def gather(
        cls, files: BoardFiles, observed: Observed, board: Board, as_of: datetime, rankings: Sequence[Rankings] = ()
    ) -> "Material":
        register, today = files.register.sources, as_of.date()
        open_ids = {source.id for source in register.values() if may_publish(source)}
        evidence = {
            row.id: files.evidence.lines[row.id]
            for candidate in board.candidates
            for metric in board.metrics
            for row in files.evidence_by_subject.get((candidate.product, metric.id), ())
            if row.source_id in open_ids and row.retrieved_at <= today
        }
        # A row that offers nothing here is still needed if it withdraws one that did.
        prices = {
            price.id: files.prices.lines[price.id]
            for candidate in board.candidates
            for price in files.prices_by_product.get(candidate.product, ())
            if price.verified_at <= as_of
            and (price.supersedes or board.covers(price.region))
            and may_publish(register.get(price.source_id), linked_fact=bool(price.source_url or price.supersedes))
        }
        cited = {line.row.source_id for line in evidence.values()} | {line.row.source_id for line in prices.values()}
        sources = {source_id: with_public_links(register[source_id]) for source_id in sorted(cited)}
        versions = {candidate.product: candidate.version for candidate in board.candidates}
        rankings = [own for each in rankings if each.ranked_on <= today and (own := each.among(versions)).versions]
        return cls(board, sources, dict(sorted(evidence.items())), dict(sorted(prices.items())), observed, rankings)

    @property
    def rules(self) -> int:
        return self.observed.files.rules

    def compute(self, board_id: str, as_of: datetime) -> Json:
        """By the engine. Raises BadCells for faulty observations."""
        files = self.observed.files
        inputs = Inputs(
            self.board,
            self.sources,
            by_subject(line.row for line in self.evidence.values()),
            by_product(line.row for line in self.prices.values()),
            lambda row, seed: files.interval(self.evidence[row.id], seed),
            observed=files.digest,
            rules=self.rules,
        )
        result = score_board(board_id, inputs, as_of)
        self.scored = result, inputs
        varied, repeats = tuple(variations(result)), tuple(reliability(result, files.by_listener_and_item))
        outlook = Outlook(tuple(lapses(inputs, result.products)))
        plan = finished(find_plan(result, files.by_listener_and_item))
        whole = published_json(result, outlook, Robustness(varied, repeats, fragility(varied)), plan, self.rankings)
        make_links_public(whole)
        return whole

    def check(self, result: Json, as_of: datetime) -> list[Difference]:
        """Where the shadow calculator disagrees with this result."""
        evidence, prices = [line.row for line in self.evidence.values()], [line.row for line in self.prices.values()]
        shadow = Shadow(self.board, evidence, prices, self.sources, self._lines_of, as_of, self.rules, self.rankings)
        return differences(result, shadow.figures(result))

    def hashes(self) -> Hashes:
        """After `check`, which finds the observations that the result depends on."""
        return Hashes(
            evidence={row_id: row_hash(line.text) for row_id, line in self.evidence.items()},
            prices={row_id: row_hash(line.text) for row_id, line in self.prices.items()},
            observations={row_id: lines_hash(self._read[row_id]) for row_id in sorted(self._read)},
        )

    def _lines_of(self, row: Evidence) -> Lines:
        if row.id not in self._read:
            self._read[row.id] = self.observed.lines(self.evidence[row.id])
        return self._read[row.id]
