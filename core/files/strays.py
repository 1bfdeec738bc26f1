"""Rows saved where they would not be read: under another ending, or in a subfolder. One may be a retraction."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from core.files.faults import Fault
from core.files.rows import BrokenLine, Row, RowFile

Reader = Callable[[Path, str, RowFile[Row] | None], RowFile[Row]]

_OPENING_BYTES = 16_384
_FIELD_OF_A_ROW = re.compile(rb'"(?:supersedes|retrieved_at|verified_at|id)"\s*:')


def is_in_place(name: str) -> bool:
    return name.count("/") == 1 and name.lower().endswith(".jsonl")


def only_rows(read: Reader[Row]) -> Reader[Row]:
    """People also keep notes and spreadsheets in these folders."""

    def read_if_rows(root: Path, name: str, earlier: RowFile[Row] | None) -> RowFile[Row]:
        return read(root, name, earlier) if is_in_place(name) or _holds_rows(root / name) else RowFile()

    return read_if_rows


def stray_faults(strays: Mapping[str, RowFile[Row]], in_place: Sequence[RowFile[Row]]) -> RowFile[Row]:
    """A spare copy of rows that are read anyway is no fault."""
    found: RowFile[Row] = RowFile()
    strays = {name: file for name, file in strays.items() if file.lines or file.broken}
    known = {line.row.id: line.row for file in in_place for line in file.lines} if strays else {}
    for name, file in strays.items():
        folder = PurePosixPath(name).parts[0]
        cure = f"put them, one to a line, in a file directly in {folder}/ whose name ends in .jsonl"
        fault = Fault(name, None, None, f"the rows in this file are not read; {cure}")
        subjects = [line.subject for line in file.lines if known.get(line.row.id) != line.row]
        subjects += [bad.subject for bad in file.broken]
        found.broken += [BrokenLine((fault,), subject) for subject in dict.fromkeys(subjects)]
    return found


def _holds_rows(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
    except OSError:
        return ".json" in path.name.lower()
    return bool(_FIELD_OF_A_ROW.search(opening.replace(b"\0", b"")))  # UTF-16 has a zero byte with each letter
