"""Sealed rows as they were before the program itself rewrote them, which it does only in a sample."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from core.files.appending import append_lines
from core.files.rows import Row, RowFile, RowLine, read_evidence_file, read_price_file
from core.files.sealing import row_hash
from core.files.snapshots import all_snapshots, read_snapshot
from core.records.evidence import Evidence
from core.records.price import Price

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


@dataclass(frozen=True)
class EarlierRows:
    """By hash."""

    evidence: dict[str, RowLine[Evidence]] = field(default_factory=dict)
    prices: dict[str, RowLine[Price]] = field(default_factory=dict)

    @classmethod
    def read(cls, root: Path, *, is_sample: bool) -> "EarlierRows":
        """None are read in a real workspace, where they would let an edit pass."""
        if not is_sample:
            return cls()
        return cls(_read(root, "evidence", read_evidence_file), _read(root, "prices", read_price_file))


def _read(root: Path, folder: str, read: Callable[[Path, str], RowFile[Row]]) -> dict[str, RowLine[Row]]:
    return {row_hash(line.text): line for line in read(root, _FILE.format(folder)).lines}
