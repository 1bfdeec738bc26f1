"""Rows and sources that a board's last snapshot sealed, and that the files no longer hold.

Nothing else shows that a file has been emptied or deleted: what is left reads as sound.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from core.engine.words import listed
from core.files.board_files import BoardFiles
from core.files.cache import Stamp, stamp
from core.files.faults import Fault
from core.files.snapshots import read_snapshot, same_scale, snapshots_of
from core.files.sources import REGISTER
from core.records.board import Board
from core.text import counted


class _Sealed(NamedTuple):
    name: str
    definition: Board
    sources: tuple[str, ...]
    rows: dict[str, dict[str, str | None]]  # by folder and id, its source where the snapshot says


class SealedRows:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._read: dict[str, tuple[Path, Stamp, _Sealed | None]] = {}

    def vanished(self, files: BoardFiles, boards: Mapping[str, Board]) -> Iterator[Fault]:
        """`files` hold private rows too: a source may have turned private since."""
        register = files.register
        for board_id, board in boards.items():
            if (sealed := self._last(board_id)) is None:
                continue
            # The way out when no copy is left. The revision that new anchors or weights need does not cover this.
            revision = sealed.definition.revision + (1 if same_scale(sealed.definition, board) else 2)
            if board.revision >= revision:
                continue
            cure = (
                "restore the file from version control or a backup. "
                f"If that cannot be done, raise the revision of {board_id} to {revision}"
            )
            # Whoever loses the right to a source's rows may have to delete them.
            barred = {
                key
                for key in sealed.sources
                if key in register.sources and register.sources[key].status in ("private", "forbidden")
            }
            present = {"evidence": files.evidence.ids, "prices": files.prices.ids}
            for folder, rows in sealed.rows.items():
                lost = {key: source for key, source in rows.items() if key not in present[folder]}
                if gone := [key for key, source in lost.items() if not (source in barred if source else barred)]:
                    named = f"{counted(len(gone), 'row')} that {sealed.name} sealed ({listed(gone)})"
                    yield Fault(folder, None, None, f"no file here holds {named}; {cure}")
            if not register.faults and (gone := [key for key in sealed.sources if key not in register.sources]):
                named = f"{counted(len(gone), 'source')} that {sealed.name} sealed ({listed(gone)})"
                yield Fault(REGISTER, None, None, f"it lacks {named}; {cure}")

    def _last(self, board_id: str) -> _Sealed | None:
        if not (paths := snapshots_of(self._root, board_id)):
            return None
        path, now = paths[-1], stamp(paths[-1])
        if self._read.get(board_id, ())[:2] != (path, now):
            try:
                self._read[board_id] = path, now, self._sealed_in(path)
            except (ValueError, KeyError, TypeError):  # verifying and publishing report a damaged snapshot
                self._read[board_id] = path, now, None
        return self._read[board_id][2]

    def _sealed_in(self, path: Path) -> _Sealed:
        snapshot = read_snapshot(path)
        offers = (offer for product in snapshot.result["products"] for offer in product["offers"])
        rows = {
            "evidence": {row["id"]: row["source_id"] for row in snapshot.result["evidence"]},
            "prices": dict.fromkeys(snapshot.inputs.prices) | {offer["id"]: offer["source_id"] for offer in offers},
        }
        return _Sealed(path.relative_to(self._root).as_posix(), snapshot.definition, tuple(snapshot.sources), rows)
