"""Turns one board into its snapshot, without writing anything."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from core.engine.instants import iso
from core.engine.words import SAMPLE_IN_BRIEF
from core.files.board_files import BoardFiles
from core.files.earlier_rows import EarlierRows
from core.files.observations import BadCells
from core.files.rankings import read_rankings
from core.files.sealing import Json, declared, sealed_file
from core.files.snapshots import MAX_SNAPSHOT_BYTES, next_path, parse_snapshot, read_snapshot
from core.records.board import Board
from core.records.snapshot import ChangesSince, Hashes, Snapshot
from core.shadow import backtest as shadow_backtest
from core.shadow.compare import differences
from ledger.publishing.blockers import Blocked, Blocker, mismatches
from ledger.publishing.causes import changes_since
from ledger.publishing.events import EventFinder
from ledger.publishing.history import Publication
from ledger.publishing.material import Material, Observed
from ledger.publishing.replay import Replay
from ledger.publishing.withheld import without_names
from ledger.version import application_version, code_commit


@dataclass(frozen=True)
class BoardOnSite:
    """What the site is to show of one board."""

    board_id: str
    history: Sequence[Publication]  # oldest first, ending with the one shown
    packed: bytes | None = None  # of a snapshot that is still to be written; a hundred would fill much memory

    @property
    def shown(self) -> Publication:
        return self.history[-1]

    def path(self, root: Path, publication: Publication) -> Path:
        return root / "snapshots" / publication.folder / f"{self.board_id}.json"

    def new_content(self) -> bytes | None:
        return None if self.packed is None else zlib.decompress(self.packed)


class Sealer:
    def __init__(
        self,
        root: Path,
        files: BoardFiles,
        as_of: datetime,
        sample: bool,
        withheld: Collection[str],
        earlier: EarlierRows,
    ) -> None:
        self._root, self._files, self._as_of, self._sample = root, files, as_of, sample
        self._withheld = withheld
        self._observed = Observed(root, files.observations)
        self._earlier = earlier.evidence.keys() | earlier.prices.keys()

    def sealed(self, board_id: str, board: Board, history: Sequence[Publication]) -> BoardOnSite:
        """Raises Blocked. A board with nothing new since its last snapshot of the same day keeps that one."""
        as_of, day = self._as_of, self._as_of.date()
        try:
            rankings = read_rankings(self._root, board_id, is_sample=self._sample)
            material = Material.gather(self._files, self._observed, board, as_of, rankings)
            result = material.compute(board_id, as_of)
            found = material.check(result, as_of)
        except BadCells as error:
            raise Blocked([Blocker(board_id, str(fault), "open_board", board_id) for fault in error.faults]) from None
        earlier = [each for each in history if each.as_of.date() <= day]
        for past in earlier:
            if (test := past.backtest(board, result)).compared is not None:
                counts = dict(zip(("compared", "outside"), shadow_backtest.counts(past.result, result), strict=True))
                place = f"backtest[{past.folder}]"
                found += differences({place: {"compared": test.compared, "outside": len(test.strays)}}, {place: counts})
        if found:
            raise Blocked(list(mismatches(board_id, found)))

        hashes, changes = material.hashes(), None
        definition, sources = declared(board), declared(dict(material.sources))
        if earlier:
            last = earlier[-1]
            before = read_snapshot(BoardOnSite(board_id, earlier).path(self._root, last))
            content = (definition, sources, hashes, self._sample, material.rules, result | {"as_of": None})
            is_repeat = before.as_of.date() == day and content == _content(before)
            is_repeat = is_repeat and declared(material.rankings) == declared(before.rankings)
            if is_repeat and last.is_open(self._files.register.sources):
                return BoardOnSite(board_id, earlier)
            changes = without_names(self._changes(before, last.folder, material, result, hashes), self._withheld)
        commit, modified = code_commit()
        document = {
            "format": 1,
            "board": board_id,
            "as_of": iso(as_of),
            "sample": self._sample,
            **({"notice": SAMPLE_IN_BRIEF} if self._sample else {}),
            "code": {"version": application_version(), "commit": commit, "modified": modified},
            "rules": material.rules,
            "definition": definition,
            "sources": sources,
            **({"rankings": declared(material.rankings)} if material.rankings else {}),
            "inputs": hashes.model_dump(),
            "result": result,
            "changes": changes and changes.model_dump(mode="json"),
        }
        seal, written = sealed_file(document, depth=3)
        if len(written) > MAX_SNAPSHOT_BYTES:
            raise Blocked([Blocker(board_id, "It has too many rows for one snapshot. Split the board.")])
        publication = Publication.of(
            parse_snapshot(document | {"seal": seal}), next_path(self._root, board_id, day).parent.name
        )
        return BoardOnSite(board_id, [*earlier, publication], zlib.compress(written, 1))

    def _changes(self, before: Snapshot, folder: str, material: Material, result: Json, hashes: Hashes) -> ChangesSince:
        found = EventFinder(before, material, result, hashes, self._files.register.sources, self._earlier).found()
        return changes_since(before, folder, result, found, lambda: Replay(before, material, self._files, self._as_of))


def _content(snapshot: Snapshot) -> tuple[object, ...]:
    definition, sources = declared(snapshot.definition), declared(snapshot.sources)
    return definition, sources, snapshot.inputs, snapshot.sample, snapshot.rules, snapshot.result | {"as_of": None}
