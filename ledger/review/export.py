"""Writes the rows in force to files: an export for people, and the mirror for git."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import func
from sqlmodel import select

from core.files.inert import inert_csv, inert_xlsx
from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.review.listing import rows_json
from ledger.store.tables import Decision
from ledger.text import counted
from ledger.workspace.folders import private_folder
from ledger.workspace.lock import files_locked
from ledger.workspace.workspace import Workspace

MIRROR = "ledger/rows.jsonl"
_MIRRORED = "mirrored-decision"
COLUMNS = (
    *("id", "reviewer", "product", "job", "stance", "reasons", "date", "url", "source"),
    *("disclosed_interest", "disclosure", "evidence", "model", "checked_by", "checked_at"),
)


def export_from(root: Path, path: Path) -> str:
    with Workspace(root) as workspace:
        return f"Exported {counted(export_rows(workspace, path), 'row')} to {path}."


def export_rows(workspace: Workspace, path: Path) -> int:
    """Write CSV, XLSX or JSON Lines, by the file's ending. Returns the number of rows."""
    writer = _WRITERS.get(path.suffix.lower())
    if writer is None:
        raise Refusal(f"The file's name must end in one of: {', '.join(_WRITERS)}.")
    rows = list(rows_json(workspace))
    try:
        write_atomically(path, writer(rows, workspace.manifest.sample))
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from error
    return len(rows)


def last_decision(workspace: Workspace) -> int:
    with workspace.database.read() as session:
        return session.exec(select(func.max(Decision.id))).one() or 0


def update_mirror(workspace: Workspace) -> None:
    """Rewrite the mirror if it is missing, or a decision has been made since it was written."""
    root = workspace.root
    with files_locked(root):
        latest = last_decision(workspace)
        if latest and not (mirrored_decision(root) == latest and (root / MIRROR).exists()):
            write_atomically(root / MIRROR, _json_lines(rows_json(workspace), False))
            write_atomically(workspace.local / _MIRRORED, str(latest))


def mirrored_decision(root: Path) -> int:
    try:
        return int((private_folder(root) / _MIRRORED).read_bytes())
    except (OSError, ValueError):
        return 0


def forget_mirror(root: Path) -> None:
    """Once another database stands behind the workspace, the same number no longer means the same rows."""
    (private_folder(root) / _MIRRORED).unlink(missing_ok=True)


def _json_lines(rows: Iterable[dict[str, Any]], _sample: bool) -> str:
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return lines.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")  # some readers take these for line ends


def _cells(rows: Iterable[dict[str, Any]], sample: bool) -> Iterator[list[str]]:
    columns = ["sample", *COLUMNS] if sample else list(COLUMNS)
    yield columns
    for row in rows:
        passage = " ".join(quote["text"] for quote in row["evidence"] if quote["field"] == "stance")
        flat = row | {"reasons": "; ".join(row["reasons"]), "evidence": passage}
        yield ["" if flat[column] is None else str(flat[column]) for column in columns]


_WRITERS: dict[str, Callable[[Iterable[dict[str, Any]], bool], str | bytes]] = {
    ".csv": lambda rows, sample: inert_csv(_cells(rows, sample)),
    ".xlsx": lambda rows, sample: inert_xlsx(_cells(rows, sample), "SAMPLE rows" if sample else "Rows"),
    ".jsonl": _json_lines,
}
