"""One board's folder on the site. But for its three voices, it is made from the board's snapshots alone."""

import json
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from core.charts.axes import tick_text
from core.charts.products import LEGEND, standing_of
from core.charts.shapes import SHAPES
from core.charts.unranked import unranked_groups
from core.engine import words
from core.engine.published import Json
from core.files.observations import BadCells
from core.files.snapshots import MAX_SNAPSHOT_BYTES, parse_snapshot
from core.files.text import decode, read_bytes
from core.records.board import Metric
from core.records.snapshot import Snapshot
from ledger.errors import Refusal
from ledger.publishing import downloads, drawings
from ledger.publishing.history import KIND_WORDS
from ledger.publishing.material import Observed, lines_hash
from ledger.publishing.pages import Pages, anchor, slug, web_address
from ledger.publishing.plan import Plan
from ledger.publishing.sealing import Edition

_CONFLICTS = {"vendor": "Measured by a vendor", "affiliate": "Has affiliate links", "sponsored": "Sponsored"}
_BASES = {"observations": "bootstrapped", "stated": "as stated", "source_tolerance": "the source's"}


class EvidenceLine(NamedTuple):
    """Worded here and not in the template, which would take several times as long over a large board."""

    id: str
    anchor: str
    counts: bool
    origin: str
    about: str
    url: str | None
    value: str
    interval: str
    observations: str | None
    tested: str
    outcome: str
    detail: str


class BoardPages:
    def __init__(self, pages: Pages, plan: Plan) -> None:
        self._pages, self._plan = pages, plan
        self._observed = Observed(plan.root, plan.files.observations)

    def write(self, edition: Edition, sections: Callable[[Snapshot], Mapping[str, object]]) -> Snapshot:
        pages, register, shown = self._pages, self._plan.register, edition.shown
        home = f"boards/{edition.board_id}"
        snapshot = self._copy_snapshots(edition, home)
        board, result = snapshot.definition, snapshot.result
        pages.write(f"{home}/board.json", downloads.twin(snapshot, shown.folder))
        pages.write(f"{home}/table.csv", downloads.table(snapshot))

        cited = {row["source_id"] for row in result["evidence"]}
        cited |= {offer["source_id"] for product in result["products"] for offer in product["offers"]}
        sources = {source_id: snapshot.sources[source_id] for source_id in sorted(cited)}
        common = {"board": board, "result": result, "snapshot": snapshot, "folder": shown.folder, "sources": sources}
        charted = drawings.sealed_board(snapshot)
        open_history = [each for each in edition.history if not each.barred_sources(register)]
        pages.render(
            f"{home}/index.html",
            "board.html",
            **common,
            standings={each.product: standing_of(charted, each) for each in charted.products},
            shared_reasons=[group for group in unranked_groups(charted.products) if group.names[1:]],
            legend=LEGEND,
            shapes=SHAPES,
            axis=drawings.ranking_axis(charted),
            tick_text=tick_text,
            maps=drawings.maps(charted),
            story=shown.story(register),
            backtests=[(each, each.backtest(board, result)) for each in open_history[-2::-1]],
            sections=sections(snapshot),
        )
        lines = _evidence_lines(snapshot, dict(self._observations(snapshot, home)))
        pages.render(f"{home}/evidence.html", "evidence.html", **common, lines=lines)
        log = {
            "entries": [(each, each.story(register), each in open_history) for each in edition.history[::-1]],
            "kinds": KIND_WORDS,
            "linked_rows": {row["id"] for row in result["evidence"]},
        }
        pages.render(f"{home}/changelog.html", "changelog.html", **common, **log)
        feed_id = uuid.uuid5(uuid.NAMESPACE_URL, f"recledger:{edition.history[0].seal}").urn
        pages.render(f"{home}/feed.xml", "feed.xml", **common, **log, feed_id=feed_id)
        return snapshot

    def _copy_snapshots(self, edition: Edition, home: str) -> Snapshot:
        """Returns the one that is shown. Any that draws on a source since barred is withheld."""
        for each in edition.history:
            if not each.barred_sources(self._plan.register):
                path = edition.path(self._plan.root, each)
                try:
                    content = (each is edition.shown and edition.new_content()) or None
                    content = content or decode(read_bytes(path, MAX_SNAPSHOT_BYTES)).encode()
                except ValueError as error:
                    raise Refusal(f"{path} changed during the build: {error}.") from None
                self._pages.write(f"{home}/snapshots/{each.folder}.json", content)
        assert content
        return parse_snapshot(json.loads(content))

    def _observations(self, snapshot: Snapshot, home: str) -> Iterator[tuple[str, str]]:
        """Those of auditable sources, whose raw results are public, for as long as they are the ones sealed."""
        for row_id, sealed in snapshot.inputs.observations.items():
            line = self._plan.files.evidence.lines.get(row_id)
            source = line and snapshot.sources.get(line.row.source_id)
            if line and line.row.observations and source and source.protocol_grade == "auditable":
                with suppress(BadCells):
                    if lines_hash(lines := self._observed.lines(line)) == sealed:
                        name = f"observations/{slug(row_id)}.csv"
                        content = downloads.observations(lines, line.row.observations, snapshot.sample)
                        self._pages.write(f"{home}/{name}", content)
                        yield row_id, name


def _evidence_lines(snapshot: Snapshot, observations: Mapping[str, str]) -> dict[tuple[str, str], list[EvidenceLine]]:
    """By product and metric."""
    metrics = {metric.id: metric for metric in snapshot.definition.metrics}
    names = {source.id: source.name or source.id for source in snapshot.sources.values()}
    cells = [cell for product in snapshot.result["products"] for cell in product["metrics"].values()]
    reasons = {row["id"]: words.REASON[row["reason"]] for cell in cells for row in cell["left_out"]}
    lines: dict[tuple[str, str], list[EvidenceLine]] = {}
    for row in snapshot.result["evidence"]:
        counted, row_id = row["counted"], row["id"]
        stated = "No value" if row["value"] is None else _exactly(row["value"], row["unit"])
        sampled = row["sample_units"] and f"n = {row['sample_units']:,}"
        about = (row["protocol"], sampled, _CONFLICTS.get(row["conflict"]))
        is_reprint = row["origin_group"] != row["source_id"]
        line = EvidenceLine(
            id=row_id,
            anchor=anchor(row_id),
            counts=counted is not None,
            origin=f"{row['origin_group']}, in {names[row['source_id']]}" if is_reprint else names[row["source_id"]],
            about=" · ".join(filter(None, about)),
            url=web_address(row["source_url"]),
            value=stated,
            interval=_interval(row, metrics[row["metric"]]) if counted else "",
            observations=observations.get(row_id),
            tested=row["tested_at"] or "Undated",
            outcome=f"Scores {words.points(counted['score'])}" if counted else f"Left out: {reasons[row_id].lower()}",
            detail=f"Weighs {counted['weight']:.3f}; counts to {counted['counts_through']}"
            if counted
            else row["text"] or "",
        )
        lines.setdefault((row["product"], row["metric"]), []).append(line)
    return lines


def _exactly(value: float, unit: str) -> str:
    return f"{value:.12g}%" if unit == "%" else f"{value:.12g} {unit}"


def _interval(row: Json, metric: Metric) -> str:
    counted = row["counted"]
    converted = "" if row["unit"] == metric.unit else f"= {words.quantity(counted['value'], metric.unit)}; "
    if (span := counted["interval"]) is None:
        return f"{converted}no interval"
    kind = "95% interval" if span["kind"] == "ci95" else "tolerance"
    ends = f"{words.figure(span['low'])} to {words.quantity(span['high'], metric.unit)}"
    return f"{converted}{ends} ({kind}, {_BASES[span['basis']]})"
