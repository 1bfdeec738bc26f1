"""What the plain files say about a board's definition. It is gathered in the scoring process, and is small."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from core.engine.cost import asked
from core.engine.inputs import Changes
from core.engine.results import BoardResult, CountedRow, StoppedBoard
from core.files.board_files import BoardFiles
from core.files.rows import Row, RowLine
from core.files.snapshots import published_definition
from core.records.board import Board
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import Source
from core.text import counted
from ledger.boards.editing.entries import is_typed
from ledger.boards.scoring import BoardWorkspace, UnknownBoard
from ledger.errors import Refusal


@dataclass(frozen=True)
class SourceRecord:
    """One source, with all its rows in the workspace, on whichever board."""

    source: Source
    rows: int  # not counting those that correct or retract another
    corrections: int
    retractions: int

    @property
    def name(self) -> str:
        return self.source.name or self.source.id


@dataclass(frozen=True)
class Overlap:
    """A product and metric that several origins have measured."""

    product: str
    metric: str
    weight: float
    spread: float  # from the lowest origin's score to the highest's, in points


@dataclass(frozen=True)
class Dossier:
    board: Board
    as_of: datetime
    sources: tuple[SourceRecord, ...]
    origins: tuple[str, ...]
    overlaps: tuple[Overlap, ...]
    published_anchors: dict[str, tuple[float, float]]
    description: str  # all that a model is shown


def gather(workspace: BoardWorkspace, board_id: str, as_of: datetime, unsaved: Board | None = None) -> Dossier:
    register = workspace.files.register.sources
    # Before the rights rule: a forbidden source must be seen, so that its gate can fail.
    unbarred = [
        each.model_copy(update={"status": "private"}) for each in register.values() if each.status == "forbidden"
    ]
    changes = Changes(board=unsaved, sources=unbarred) if unsaved or unbarred else None
    try:
        result = workspace.scorer.score(board_id, as_of, True, changes)
        published = published_definition(workspace.root, board_id)
    except (UnknownBoard, ValueError) as error:
        raise Refusal(str(error)) from None
    if isinstance(result, StoppedBoard):
        raise Refusal(
            "\n".join([f"{result.title} cannot be rated until its faults are mended.", *map(str, result.faults)])
        )
    rows = [row for product in result.products for scored in product.metrics for row in scored.counted]
    pricings = [product.pricing for product in result.products]
    ids = {row.source.id for row in rows} | {each.chosen.price.source_id for each in pricings if each.chosen}
    records = _records(
        workspace, [register.get(each) or Source(id=each, status="private") for each in sorted(ids)], result.as_of
    )
    return Dossier(
        result.board,
        result.as_of,
        records,
        tuple(sorted({row.row.origin_group for row in rows})),
        tuple(
            Overlap(product.product, scored.metric.id, scored.metric.weight, max(scores) - min(scores))
            for product in result.products
            for scored in product.metrics
            if len(scores := [row.score for row in scored.counted]) > 1
        ),
        {each.id: (each.unacceptable, each.sufficient) for each in published.metrics} if published else {},
        _description(result, records, rows),
    )


def _records(workspace: BoardWorkspace, sources: list[Source], as_of: datetime) -> tuple[SourceRecord, ...]:
    files, today = workspace.files, as_of.date()
    rows: list[Evidence | Price] = []
    rows += _not_ours([line for line in files.evidence.lines.values() if line.row.retrieved_at <= today])
    rows += _not_ours([line for line in files.prices.lines.values() if line.row.verified_at <= as_of])
    kinds = Counter(
        (row.source_id, "retraction" if row.retracted else "correction" if row.supersedes else "row")
        for row in rows
        if not _adds_raters(row, files)
    )
    return tuple(
        SourceRecord(each, *(kinds[each.id, kind] for kind in ("row", "correction", "retraction"))) for each in sources
    )


def _not_ours(lines: list[RowLine[Row]]) -> list[Row]:
    """Without the corrections of our own errors, or a correction that was itself one."""

    def is_ours(line: RowLine[Row]) -> bool:
        # One that was typed in the window and does not say is not known to be the source's.
        return line.content().get("own_error", is_typed(line)) is True

    ours = {
        name for line in lines if line.row.supersedes and is_ours(line) for name in (line.row.id, line.row.supersedes)
    }
    return [line.row for line in lines if not (line.row.supersedes and line.row.id in ours)]


def _adds_raters(row: Evidence | Price, files: BoardFiles) -> bool:
    """A sheet that comes late makes a round of our own test larger. Nothing in it was wrong."""
    if not isinstance(row, Evidence) or row.retracted or not (line := files.evidence.lines.get(row.supersedes or "")):
        return False
    source = files.register.sources.get(row.source_id)
    return bool(source and source.own_test) and (row.sample_units or 0) > (line.row.sample_units or math.inf)


def _description(result: BoardResult, records: tuple[SourceRecord, ...], rows: list[CountedRow]) -> str:
    """No measured value and no price is in it: some may not leave the desk, and the criteria need none."""
    board = result.board
    lines = [
        f"As of: {result.as_of.date()}",
        f"Title: {board.title}",
        f"Job: {board.job}",
        f"Region: {board.region}. Budget: {board.budget} {board.currency}.",
        f"Horizon: {board.horizon_months} months. Evidence loses half its weight every {board.half_life} days.",
        f"Requirements: {'; '.join(_requirement(*each) for each in board.requirements.items()) or 'none'}",
        f"Evidence must state: {'; '.join(_requirement(*each) for each in board.conditions.items()) or 'nothing'}",
        "Metrics:",
        *(
            f"- {each.id} ({each.unit}), weight {each.weight:.0%}. {each.rationale or ''}".strip()
            for each in board.metrics
        ),
        "Sources:" if records else "Sources: none",
    ]
    for record in records:
        own, source = [each.row for each in rows if each.source.id == record.source.id], record.source
        supplies = ", ".join(source.supplies) if isinstance(source.supplies, list) else source.supplies
        line = f"- {record.name}, {source.protocol_grade}." + (f" It supplies: {supplies}." if supplies else "")
        if days := sorted(row.tested_at for row in own if row.tested_at):
            line += f" It measured: {', '.join(sorted({row.metric for row in own}))}."
            line += f" Protocols: {', '.join(sorted({row.protocol or 'not named' for row in own}))}."
            line += f" {counted(len(own), 'row')}, tested {days[0]} to {days[-1]}."
        lines.append(line if days else f"{line} It gives only prices here.")
    return "\n".join(lines)


def _requirement(name: str, wanted: object) -> str:
    return f"{name} {asked(wanted)}" if isinstance(wanted, dict) else f"{name} = {asked(wanted)}"
