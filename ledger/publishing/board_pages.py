"""One board's folder on the site. But for its opinions, it is made from the board's snapshots alone."""

import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from core.charts.axes import tick_text
from core.charts.shapes import SHAPES
from core.charts.unranked import unranked_groups
from core.engine.names import Names
from core.files.observations import BadCells
from core.files.sealing import parse_document
from core.files.snapshots import MAX_SNAPSHOT_BYTES, parse_snapshot
from core.files.text import decode, read_bytes
from core.records.snapshot import Snapshot
from ledger.errors import Refusal
from ledger.publishing import downloads, drawings
from ledger.publishing.directory import Directory
from ledger.publishing.evidence_lines import evidence_lines
from ledger.publishing.history import KIND_WORDS
from ledger.publishing.material import Observed, lines_hash
from ledger.publishing.own_corrections import (
    Amendment,
    OwnCorrections,
    amendments_in,
    of_published_rows,
    withdrawals_in,
)
from ledger.publishing.pages import Pages, slug
from ledger.publishing.plan import PublicationPlan
from ledger.publishing.sealing import BoardOnSite
from ledger.publishing.showings import Showing, showings_of, what_it_rests_on


class BoardPages:
    def __init__(self, pages: Pages, plan: PublicationPlan, directory: Directory) -> None:
        self._pages, self._plan, self._directory = pages, plan, directory
        self.showings: list[Showing] = []  # these two are for the pages that span boards
        self.corrections: list[OwnCorrections] = []
        self._observed = Observed(plan.root, plan.files.observations)

    def write(self, on_site: BoardOnSite, sections: Callable[[Snapshot], Mapping[str, object]]) -> Snapshot:
        pages, register, shown = self._pages, self._plan.register, on_site.shown
        home = f"boards/{on_site.board_id}"
        snapshot = self._copy_snapshots(on_site, home)
        board, result = snapshot.definition, snapshot.result
        pages.write(f"{home}/board.json", downloads.twin(snapshot, shown.folder))
        pages.write(f"{home}/table.csv", downloads.table(snapshot))

        cited = {row["source_id"] for row in result["evidence"]}
        cited |= {offer["source_id"] for product in result["products"] for offer in product["offers"]}
        sources = {source_id: snapshot.sources[source_id] for source_id in sorted(cited)}
        common = {"board": board, "result": result, "snapshot": snapshot, "folder": shown.folder, "sources": sources}
        names, sentence = Names(board, sources.values()), shown.result["sentence"]
        common |= {"names": names, "sentence": sentence, "directory": self._directory}
        amendments, price_amendments = amendments_in(snapshot, self._plan), dict[str, list[Amendment]]()
        for each in (each for each in amendments if each.metric is None):
            price_amendments.setdefault(each.product, []).append(each)
        own = withdrawals_in(on_site.history, register), of_published_rows(amendments, on_site.history)
        self.corrections.append(OwnCorrections(on_site.board_id, board.title, names, *own))
        charted = drawings.sealed_board(snapshot)
        showings = showings_of(snapshot, charted, names, sentence)
        self.showings += showings.values()
        open_history = [each for each in on_site.history if each.is_open(register)]
        pages.render(
            f"{home}/index.html",
            "board.html",
            **common,
            showings=showings,
            rests_on=what_it_rests_on(result, names),
            price_amendments=price_amendments,
            shared_reasons=[group for group in unranked_groups(charted.products) if group.names[1:]],
            shapes=SHAPES,
            axis=drawings.ranking_axis(charted),
            tick_text=tick_text,
            maps=drawings.maps(charted),
            story=shown.story(register),
            backtests=[(each, each.backtest(board, result)) for each in open_history[-2::-1]],
            sections=sections(snapshot),
        )
        lines = evidence_lines(snapshot, names, dict(self._observations(snapshot, home)), amendments)
        pages.render(f"{home}/evidence.html", "evidence.html", **common, lines=lines)
        log = {
            "entries": [(each, each.story(register), each in open_history) for each in on_site.history[::-1]],
            "kinds": KIND_WORDS,
            "linked_rows": {row["id"] for row in result["evidence"]},
        }
        pages.render(f"{home}/changelog.html", "changelog.html", **common, **log)
        feed_id = uuid.uuid5(uuid.NAMESPACE_URL, f"recledger:{on_site.history[0].seal}").urn
        pages.render(f"{home}/feed.xml", "feed.xml", **common, **log, feed_id=feed_id)
        return snapshot

    def _copy_snapshots(self, on_site: BoardOnSite, home: str) -> Snapshot:
        """Returns the one that is shown. Any that draws on a source since barred is withheld."""
        for each in on_site.history:
            if each.is_open(self._plan.register):
                path = on_site.path(self._plan.root, each)
                try:
                    content = (each is on_site.shown and on_site.new_content()) or None
                    content = content or decode(read_bytes(path, MAX_SNAPSHOT_BYTES)).encode()
                except ValueError as error:
                    raise Refusal(f"{path} changed during the build: {error}.") from None
                self._pages.write(f"{home}/snapshots/{each.folder}.json", content)
        assert content
        return parse_snapshot(parse_document(content))

    def _observations(self, snapshot: Snapshot, home: str) -> Iterator[tuple[str, str]]:
        """Those of auditable sources, whose raw results are public, for as long as they are the ones sealed."""
        observed = self._observed.under(snapshot.rules)
        polls: dict[object, str] = {}  # all the products of one poll share its file
        for row_id, sealed in snapshot.inputs.observations.items():
            line = self._plan.files.evidence.lines.get(row_id)
            source = line and snapshot.sources.get(line.row.source_id)
            if line and line.row.observations and source and source.protocol_grade == "auditable":
                wanted = line.row.observations
                if wanted.votes_for and (name := polls.get((sealed, wanted.clusters))):
                    yield row_id, name
                    continue
                with suppress(BadCells):
                    if lines_hash(lines := observed.lines(line)) == sealed:
                        name = polls[sealed, wanted.clusters] = f"observations/{slug(row_id)}.csv"
                        self._pages.write(f"{home}/{name}", downloads.observations(lines, line.row, snapshot.sample))
                        yield row_id, name
