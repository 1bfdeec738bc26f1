"""Everything that a workspace's boards are scored from, kept parsed, and which faults touch which board."""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import UTC, datetime, time
from operator import is_not
from pathlib import Path, PurePosixPath

from core.files.cache import Folder, stamp
from core.files.conflicts import copied_from, copy_fault, copy_faults
from core.files.faults import Fault
from core.files.intervals import ObservationFiles
from core.files.rows import NO_BOARD, BrokenLine, Row, RowFile, Subject, read_evidence_file, read_price_file
from core.files.rowset import RowSet
from core.files.sources import REGISTER, Register, read_register
from core.files.strays import is_in_place, only_rows, stray_faults
from core.files.toml import read_toml
from core.records.board import Board
from core.records.evidence import Evidence, by_subject
from core.records.price import Price, by_product

ReadBoard = tuple[Board | None, list[Fault]]

_MOVE_ROWS = "the rows of both count for now, but paste all of its lines"


class BoardFiles:
    """Empty until the first `refresh`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._board_folder = Folder(root, "boards", ".toml", _read_board)
        self._evidence_folder = Folder(root, "evidence", "", only_rows(read_evidence_file), nested=True)
        self._price_folder = Folder(root, "prices", "", only_rows(read_price_file), nested=True)
        self._register_stamp: object = None
        self.register = Register()
        self.boards: dict[str, ReadBoard] = {}
        self.evidence: RowSet[Evidence] = RowSet([])
        self.prices: RowSet[Price] = RowSet([])
        self.evidence_by_subject: dict[tuple[str, str], list[Evidence]] = {}
        self.prices_by_product: dict[str, list[Price]] = {}
        self.observations = ObservationFiles(root)
        self.edition = 0
        self._public_view: BoardFiles | None = None
        self._private_spells: dict[str, tuple[datetime, datetime]] = {}  # by product, from and until when

    @property
    def sound_boards(self) -> dict[str, Board]:
        """Those whose own file has no fault."""
        return {board_id: board for board_id, (board, _) in self.boards.items() if board}

    def changed(self) -> bool:
        """Whether `refresh` has anything to do. Opens no file."""
        parts = (self._board_folder, self._evidence_folder, self._price_folder, self.observations)
        return self._stamp_register() != self._register_stamp or any(part.changed() for part in parts)

    def refresh(self) -> None:
        before = self._readings()
        if (now := self._stamp_register()) != self._register_stamp:
            self.register, self._register_stamp = read_register(self._root), now
        if self._board_folder.refresh():
            self.boards = _boards_by_id(self._board_folder.files)
        if self._evidence_folder.refresh():
            self._hold_evidence(_row_set(self._evidence_folder, "evidence"))
        if self._price_folder.refresh():
            self._hold_prices(_row_set(self._price_folder, "prices"))
        self.observations.refresh()
        if any(map(is_not, before, self._readings())):
            self.edition += 1
            if (spells := self._find_private_spells()) != self._private_spells:
                self._private_spells = spells

    def for_publication(self) -> "BoardFiles":
        """As last read, without the rows of private and forbidden sources, whatever ids they take or supersede.

        The copy is for reading only, and is never refreshed.
        """
        public = copy(self)
        if dropped := self._sources_marked("private", "forbidden"):
            public._hold_evidence(self.evidence.without(dropped))
            public._hold_prices(self.prices.without(dropped))
        return public

    def in_view(self, include_private: bool) -> "BoardFiles":
        """The public view is scored as a publication is. It keeps private rows only to show that they are left out."""
        if include_private or not (self.evidence.faults or self.prices.faults):
            return self  # without a fault, no private row takes or supersedes a public one's id
        if self._public_view is None or self._public_view.edition != self.edition:
            self._public_view = None  # or each copy would hold on to the one before
            view = self.for_publication()
            view.evidence_by_subject = by_subject(_rows_beside(view.evidence, self.evidence))
            view.prices_by_product = by_product(_rows_beside(view.prices, self.prices))
            self._public_view = view
        return self._public_view

    def known_only_privately(self, as_of: datetime) -> frozenset[str]:
        """The products that a private source has rows for, and no source that may be named has any yet."""
        return frozenset(name for name, (start, end) in self._private_spells.items() if start <= as_of < end)

    def parts_of(self, board: Board) -> list[object]:
        """All that this board is scored from. A part stays the same object for as long as it is unchanged."""
        parts: list[object] = [board, self.register, self.observations.edition, self._private_spells]
        for candidate in board.candidates:
            parts += self.prices_by_product.get(candidate.product, ())
            for metric in board.metrics:
                parts += self.evidence_by_subject.get((candidate.product, metric.id), ())
        return parts

    def faults(self) -> list[Fault]:
        """Every fault, whether or not it touches a board."""
        found = [*self.register.all_faults, *(fault for _, faults in self.boards.values() for fault in faults)]
        if self._board_folder.unlistable:
            found.append(Fault("boards", None, None, self._board_folder.unlistable))
        found += (fault for _, faults in self._row_faults() for fault in faults)
        for line in self.evidence.in_force():  # a corrected row's file may rightly have been replaced
            found += self.observations.faults(line)
        return in_file_order(found)

    def faults_touching(self, board: Board, include_private: bool) -> list[Fault]:
        """Apart from faults in observations, which touch a board only once it counts their row."""
        # Rows that this view may not use must not decide whether it has a result.
        unused = self._sources_marked("forbidden") if include_private else self._sources_marked("forbidden", "private")
        found = [
            fault
            for subject, faults in self._row_faults()
            if subject.source_id not in unused and subject.is_on(board)
            for fault in faults
        ]
        if self.register.faults:
            for source_id in self._sources_cited(board) - self.register.sources.keys():
                found += self.register.faults.get(source_id) or self.register.faults.get(None, [])
        return in_file_order(found)

    def _hold_evidence(self, rows: RowSet[Evidence]) -> None:
        self.evidence, self.evidence_by_subject = rows, by_subject(line.row for line in rows.lines.values())

    def _hold_prices(self, rows: RowSet[Price]) -> None:
        self.prices, self.prices_by_product = rows, by_product(line.row for line in rows.lines.values())

    def _find_private_spells(self) -> dict[str, tuple[datetime, datetime]]:
        if not (private := self._sources_marked("private")):
            return {}
        rows: list[Evidence | Price] = [*self.evidence.every_row(), *self.prices.every_row()]
        names = {row.product for row in rows if row.source_id in private}
        names |= {about.product for about, _ in self._row_faults() if about.product and about.source_id in private}
        forbidden = self._sources_marked("forbidden")
        first: dict[tuple[str, bool], datetime] = {}
        for row in rows:
            if row.product in names and row.source_id not in forbidden:
                known = row.verified_at if isinstance(row, Price) else datetime.combine(row.retrieved_at, time(), UTC)
                key = row.product, row.source_id in private
                first[key] = min(known, first.get(key, known))
        always = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
        return {
            name: (first.get((name, True), always[1]), first[name, False]) if (name, False) in first else always
            for name in names
        }

    def _sources_marked(self, *statuses: str) -> set[str]:
        return {source.id for source in self.register.sources.values() if source.status in statuses}

    def _stamp_register(self) -> object:
        names = (REGISTER, *(fault.file for fault in copy_faults(self._root, REGISTER)))
        return [(name, stamp(self._root / name)) for name in names]

    def _readings(self) -> tuple[object, ...]:
        return self.register, self.boards, self.evidence, self.prices, self.observations.edition

    def _row_faults(self) -> Iterator[tuple[Subject, list[Fault]]]:
        yield from self.evidence.faults.items()
        yield from self.prices.faults.items()

    def _sources_cited(self, board: Board) -> set[str]:
        cited: set[str] = set()
        for candidate in board.candidates:
            prices = self.prices_by_product.get(candidate.product, ())
            cited.update(price.source_id for price in prices if board.covers(price.region))
            for metric in board.metrics:
                cited.update(row.source_id for row in self.evidence_by_subject.get((candidate.product, metric.id), ()))
        return cited


def in_file_order(faults: Iterable[Fault]) -> list[Fault]:
    return sorted(dict.fromkeys(faults), key=lambda fault: (fault.file, fault.line or 0))


def _rows_beside(public: RowSet[Row], whole: RowSet[Row]) -> list[Row]:
    """The public rows, and the others that leave them alone."""
    rows = [line.row for line in public.lines.values()]
    others = (line.row for line in whole.lines.values())
    return rows + [row for row in others if row.id not in public.lines and row.supersedes not in public.lines]


def _read_board(root: Path, name: str, _earlier: object) -> ReadBoard:
    return read_toml(root, name, Board)


def _boards_by_id(files: dict[str, ReadBoard]) -> dict[str, ReadBoard]:
    """A conflicted copy is no board of its own. It stops the original, whose definition is now in doubt."""
    copies = {name: found for name in files if (found := copied_from(name, files))}
    boards = {PurePosixPath(name).stem: read for name, read in files.items() if name not in copies}
    for name, (original, tool) in copies.items():
        board_id = PurePosixPath(original).stem
        boards[board_id] = None, [*boards.get(board_id, (None, []))[1], copy_fault(name, original, tool)]
    return boards


def _row_set(folder: Folder[RowFile[Row]], name: str) -> RowSet[Row]:
    if folder.unlistable:
        return RowSet([RowFile(broken=[BrokenLine((Fault(name, None, None, folder.unlistable),), Subject())])])
    # A copy's rows count, so that nobody's work goes missing. It is read last: a shared row belongs to the original.
    originals: list[RowFile[Row]] = []
    copies: list[RowFile[Row]] = []
    strays = {name: file for name, file in folder.files.items() if not is_in_place(name)}
    for file_name, file in folder.files.items():
        if file_name in strays:
            continue
        if found := copied_from(file_name, folder.files):
            copies += file, RowFile(broken=[BrokenLine((copy_fault(file_name, *found, _MOVE_ROWS),), NO_BOARD)])
        else:
            originals.append(file)
    files = originals + copies
    files.append(stray_faults(strays, files))
    return RowSet(files)
