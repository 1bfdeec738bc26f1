"""The sample moves its rows' dates forward each day. Those that a snapshot has sealed are kept here as they were."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from core.files.appending import append_lines
from core.files.rows import Line, Row, RowFile, read_evidence_file, read_price_file
from core.files.sealing import row_hash
from core.files.snapshots import all_snapshots, read_snapshot
from ledger.workspace.manifest import read_manifest

_FILE = "snapshots/sample-{}.jsonl"


def keep_if_sealed(root: Path, folder: str, lines: Iterable[str]) -> None:
    """Call before these lines of `evidence` or `prices` are replaced."""
    sealed: set[str] = set()
    for path in all_snapshots(root):
        with suppress(ValueError):
            sealed.update(getattr(read_snapshot(path).inputs, folder).values())
    kept = []
    for line in sorted(lines) if sealed else ():
        with suppress(ValueError):
            kept += [line] if row_hash(line) in sealed else []
    if kept:
        append_lines(root / _FILE.format(folder), kept)


class Redated:
    """By hash. Empty in any workspace but a sample, where it would let an edit pass."""

    def __init__(self, root: Path) -> None:
        is_sample = read_manifest(root)[0].sample
        self.evidence = _read(root, "evidence", read_evidence_file) if is_sample else {}
        self.prices = _read(root, "prices", read_price_file) if is_sample else {}


def _read(root: Path, folder: str, read: Callable[[Path, str], RowFile[Row]]) -> dict[str, Line[Row]]:
    return {row_hash(line.text): line for line in read(root, _FILE.format(folder)).lines}
