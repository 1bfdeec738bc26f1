"""Writes the rows in force to a file for people, within each source's rights."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from core.files.inert import inert_csv, inert_xlsx
from core.files.text import write_atomically
from core.text import counted
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import KINDS
from ledger.recommendations.fields import FIELDS
from ledger.recommendations.review.listing import rows_json
from ledger.recommendations.review.mirror import json_lines
from ledger.recommendations.review.publishers import owners_of, source_name
from ledger.recommendations.review.syncing import sync
from ledger.workspace.workspace import Workspace

# Programs may read these by position, so further columns follow them.
_FIRST_COLUMNS = (
    *("id", "reviewer", "product", "job", "stance", "reasons", "date", "url", "source"),
    *("disclosed_interest", "disclosure", "evidence", "model", "checked_by", "checked_at", "rights"),
)
_FURTHER_COLUMNS = (
    *(field.key for field in FIELDS.values()),
    *(f"merged_{kind}" for kind in KINDS),
    "interests",
    "source_name",
    "owner",
)
COLUMNS = tuple(dict.fromkeys([*_FIRST_COLUMNS, *_FURTHER_COLUMNS]))


def export_from(root: Path, path: Path, ids: Sequence[int] | None = None, columns: Sequence[str] = COLUMNS) -> str:
    with Workspace(root) as workspace:
        sync(workspace)
        return f"Exported {counted(export_rows(workspace, path, ids, columns), 'row')} to {path}."


def export_rows(
    workspace: Workspace, path: Path, ids: Sequence[int] | None = None, columns: Sequence[str] = COLUMNS
) -> int:
    """Write CSV, XLSX or JSON Lines, by the file's ending. Returns the number of rows. JSON has every key."""
    writer = _WRITERS.get(path.suffix.lower())
    if writer is None:
        raise Refusal(f"The file's name must end in one of: {', '.join(_WRITERS)}.")
    rows, register = list(rows_json(workspace, to_hand_on=True, ids=ids)), workspace.permissions.sources
    owners = owners_of(register) | owners_of(register, publishable=True)
    for row in rows:
        name = source_name(row["source"], row["url"], register)
        row |= {"source_name": name, "owner": owners.get(row["source"], name)}
    write_atomically(path, writer(rows, columns, workspace.manifest.sample))
    return len(rows)


def _cells(rows: Iterable[dict[str, Any]], wanted: Sequence[str], sample: bool) -> Iterator[list[str]]:
    columns = ["sample"] * sample + list(wanted)
    yield columns
    for row in rows:
        passage = " ".join(quote["text"] for quote in row["evidence"] if quote["field"] == "stance")
        yield [passage if column == "evidence" else _cell(row[column]) for column in columns]


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(part["text"] if isinstance(part, dict) else part for part in value)
    return json.dumps(value) if isinstance(value, bool) else "" if value is None else str(value)


_WRITERS: dict[str, Callable[[Iterable[dict[str, Any]], Sequence[str], bool], str | bytes]] = {
    ".csv": lambda rows, columns, sample: inert_csv(_cells(rows, columns, sample)),
    ".xlsx": lambda rows, columns, sample: inert_xlsx(
        _cells(rows, columns, sample), "SAMPLE rows" if sample else "Rows"
    ),
    ".jsonl": lambda rows, *_: json_lines(rows),
}
