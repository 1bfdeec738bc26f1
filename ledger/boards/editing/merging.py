"""Settling a conflict in a file of rows. Rows are only ever appended, so the answer is always to keep both sides."""

from pathlib import Path, PurePosixPath

from core.files.appending import append_lines
from core.files.conflicts import MARKER, copied_from, marker_fault
from core.files.held import patiently
from core.files.rows import MAX_FILE_BYTES
from core.files.text import decode, read_bytes, write_atomically
from core.text import counted
from ledger.boards.editing.fields import FIELDS
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked


def can_keep_both(root: Path, name: str) -> bool:
    if PurePosixPath(name).parent.name not in FIELDS:
        return False
    try:
        return bool(_original_of(root, name) or marker_fault(name, _text(root / name)))
    except (ValueError, OSError):
        return False


def keep_both(workspace: BoardWorkspace, name: str) -> str:
    """Takes git's markers out of a file, or moves a conflicted copy's rows into its original and deletes it."""
    root = workspace.root
    with files_locked(root):
        if not can_keep_both(root, name):
            raise Refusal(f"{name} has no conflict left to settle.")
        try:
            lines = _both_sides(_text(root / name))
            if (original := _original_of(root, name)) is None:
                write_atomically(root / name, "".join(f"{line}\n" for line in lines))
                return f"Kept both sides' rows in {name}. Commit it to finish the merge."
            present = set(map(str.strip, _text(root / original).split("\n"))) if (root / original).exists() else set()
            missing = [line for line in lines if line not in present]
            append_lines(root / original, missing)
        except ValueError as error:
            raise Refusal(f"{name} cannot be merged: {error}.") from None
        patiently((root / name).unlink)
    return f"Moved {counted(len(missing), 'row')} into {original}, and deleted the copy."


def _original_of(root: Path, name: str) -> str | None:
    found = copied_from(name, {path.relative_to(root).as_posix() for path in (root / name).parent.iterdir()})
    return found[0] if found else None


def _text(path: Path) -> str:
    return decode(read_bytes(path, MAX_FILE_BYTES))


def _both_sides(text: str) -> list[str]:
    kept: list[str] = []
    ancestor: int | None = None  # where the lines that both sides started from begin
    for line in map(str.strip, text.split("\n")):
        if not MARKER.fullmatch(line):
            kept.append(line)
            continue
        if line[0] == "=" and ancestor is not None:
            del kept[ancestor:]
        ancestor = len(kept) if line[0] == "|" else None
    return list(dict.fromkeys(filter(None, kept)))
