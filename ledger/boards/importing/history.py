"""Past imports. Each is one file of rows, and is taken back by a second file that retracts them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Any

from core.files.rows import IMPORTED_FROM, RowLine
from core.files.rowset import RowSet
from core.text import counted
from ledger.boards.editing.entries import append_rows
from ledger.boards.editing.fields import FIELDS, NOUN, Kind
from ledger.boards.editing.rows import Fields, dated_after, retraction, rows_of, slug, stored, unused
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked

_IMPORT = re.compile(r"(?:evidence|prices)/import-(\d{8}T\d{6}Z)[^.]*\.jsonl")
_TAKEN_BACK = ".taken-back.jsonl"


@dataclass(frozen=True)
class PastImport:
    kind: Kind
    name: str  # of its file in the workspace
    at: datetime
    original: str  # the name of the file that was imported
    sources: list[str]
    rows: int
    taken_back: bool


def import_file_name(root: Path, kind: Kind, original: Path, now: datetime) -> str:
    taken = {path.stem for path in root.glob(f"{kind}/import-*")}
    return f"{kind}/{unused(f'import-{now:%Y%m%dT%H%M%SZ}-{slug(original.stem)}'.rstrip('-'), taken)}.jsonl"


def void_files(root: Path, kind: Kind) -> set[str]:
    """Imports that were taken back, and the files that did it: together they say nothing."""
    undoing = {f"{kind}/{path.name}" for path in root.glob(f"{kind}/import-*{_TAKEN_BACK}")}
    return undoing | {name.removesuffix(_TAKEN_BACK) + ".jsonl" for name in undoing}


def past_imports(workspace: BoardWorkspace) -> list[PastImport]:
    """The latest first."""
    return sorted(
        (each for kind in FIELDS for each in _imports(workspace, kind)), key=lambda each: each.at, reverse=True
    )


def past_import(workspace: BoardWorkspace, wanted: str) -> PastImport:
    """By its id, which is the name of its file in the workspace, or as the latest import of a file with that name."""
    standing = {Path(each.name).stem: each for each in past_imports(workspace) if not each.taken_back}
    named = (each for key, each in standing.items() if Path(wanted).name in (key, f"{key}.jsonl", each.original))
    if found := next(named, None):
        return found
    listed = "".join(f"\n  {key}  ({each.original})" for key, each in standing.items())
    raise Refusal(f'There is no import "{wanted}" to take back.' + (f" These stand:{listed}" if listed else ""))


def take_back(workspace: BoardWorkspace, past: PastImport, now: datetime) -> str:
    """Retract what the import added, and restore what it corrected. Corrections made since then stay."""
    kind = past.kind
    with files_locked(workspace.root):
        rows, void = rows_of(workspace.files, kind), void_files(workspace.root, kind)
        if past.name in void:
            raise Refusal("This import has already been taken back.")
        undoing, overtaken = [], 0
        for line in [line for line in rows.lines.values() if line.file == past.name]:
            later = rows.corrections_of(line)
            if any(each.file not in void for each in later):
                overtaken += all(each.file != past.name for each in later)
            elif fields := _undoing(kind, rows, later[-1] if later else line, void | {past.name}, now):
                undoing.append(fields | {"own_error": True, "reason": "An import was taken back."})
        if not undoing:
            raise Refusal("None of this import's rows is still in force, so there is nothing to take back.")
        append_rows(workspace, kind, undoing, workspace.root / (past.name.removesuffix(".jsonl") + _TAKEN_BACK))
    stay = f" {counted(overtaken, 'later change')} to them will stay." if overtaken else ""
    return f"Took back {counted(len(undoing), NOUN[kind])} from {past.original}.{stay}"


def _imports(workspace: BoardWorkspace, kind: Kind) -> Iterator[PastImport]:
    by_file: dict[str, list[RowLine[Any]]] = {}
    for line in rows_of(workspace.files, kind).lines.values():
        by_file.setdefault(line.file, []).append(line)
    void = void_files(workspace.root, kind)
    names = {source.id: source.name for source in workspace.files.register.sources.values()}
    for name, lines in by_file.items():
        try:
            at = datetime.strptime(found[1] if (found := _IMPORT.fullmatch(name)) else "", "%Y%m%dT%H%M%S%z")
        except ValueError:
            continue
        origin = json.loads(lines[0].text).get(IMPORTED_FROM)
        original = origin.get("file") if isinstance(origin, dict) else None
        sources = sorted(names.get(source_id) or source_id for source_id in {line.row.source_id for line in lines})
        yield PastImport(
            kind, name, at.astimezone(UTC), str(original or PurePosixPath(name).name), sources, len(lines), name in void
        )


def _undoing(kind: Kind, rows: RowSet[Any], newest: RowLine[Any], void: set[str], now: datetime) -> Fields | None:
    earlier: RowLine[Any] | None = newest
    while earlier and earlier.file in void:
        earlier = rows.lines.get(earlier.row.supersedes or "")
    if earlier is None or earlier.row.retracted:
        return None if newest.row.retracted else retraction(kind, newest, now)
    # A price keeps its date, since a newer one would make it look freshly verified.
    dated = dated_after(newest.row, now) if kind == "evidence" else {}
    return stored(earlier) | dated | {"supersedes": newest.row.id}
