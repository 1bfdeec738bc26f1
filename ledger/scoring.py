"""The boards of one workspace, scored: the one entry for the window and the command line."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from core.engine.board import score_board
from core.engine.cost import fresh_until
from core.engine.inputs import Changes, Inputs
from core.engine.instants import SECOND, end_of
from core.engine.results import BoardResult, StoppedBoard
from core.files.board_files import BoardFiles, in_file_order
from core.files.faults import Fault
from core.files.intervals import bootstrapped
from core.files.observations import BadCells
from core.files.rows import Line
from core.records.evidence import Evidence
from core.records.fields import to_instant


class UnknownBoard(LookupError):
    """The message names the boards that there are."""


class Scorer:
    """Keep one for as long as the workspace is open: each call reads only what changed. For one thread at a time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.progress: Callable[[str, int, int], object] = lambda text, done, total: None  # told of slow work
        self._files = BoardFiles(root)

    def score_all(self, as_of: datetime, include_private: bool = False) -> list[BoardResult | StoppedBoard]:
        self._files.refresh()
        return [self._score(board_id, as_of, include_private) for board_id in sorted(self._files.boards)]

    @property
    def files(self) -> BoardFiles:
        """The boards, rows and sources as they now stand on disk. For reading only."""
        self._files.refresh()
        return self._files

    def score(
        self, board_id: str, as_of: datetime, include_private: bool = False, changes: Changes | None = None
    ) -> BoardResult | StoppedBoard:
        """With `changes`, the board as it would be; if they hold its definition, it need not have a file."""
        self._files.refresh()
        if board_id not in self._files.boards and not (changes and changes.board):
            known = ", ".join(sorted(self._files.boards))
            hint = f"The boards are: {known}." if known else "This workspace has no boards yet."
            raise UnknownBoard(f'There is no board "{board_id}". {hint}')
        return self._score(board_id, as_of, include_private, changes)

    def faults(self) -> list[Fault]:
        """All faults in boards, evidence, prices, observations and the rights register. Runs no bootstrap."""
        self._files.refresh()
        return self._files.faults()

    def files_changed(self) -> bool:
        """Since the last call that read them. It opens no file, so it can be polled."""
        return self._files.changed()

    def next_change(self, as_of: datetime) -> datetime:
        """The first instant after `as_of` at which the files last read may score differently.

        Rows age at each UTC midnight; only prices arrive or go stale within a day.
        """
        as_of = to_instant(as_of)
        instants = [end_of(as_of.date()) + SECOND]
        for line in self._files.prices.lines.values():
            instants += line.row.verified_at, fresh_until(line.row) + SECOND
        return min(instant for instant in instants if instant > as_of)

    def _score(
        self, board_id: str, as_of: datetime, include_private: bool, changes: Changes | None = None
    ) -> BoardResult | StoppedBoard:
        files, changes = self._files, changes or Changes()
        board, own_faults = (changes.board, []) if changes.board else files.boards[board_id]
        if board is None:
            return StoppedBoard(board_id, board_id, tuple(own_faults))
        faults = files.faults_touching(board, include_private)

        def bootstrap(row: Evidence, seed: int) -> tuple[float, float] | None:
            if sample := changes.samples.get(row.id):
                return bootstrapped(sample, row, seed)
            try:
                line = files.evidence.lines.get(row.id)
                return files.observations.interval(line if line and line.row is row else Line(row, row.id, 0, ""), seed)
            except BadCells as error:
                faults.extend(error.faults)  # and go on, so that all are reported at once
                return None

        if not faults:
            sources, evidence, prices = files.register.sources, files.evidence_by_subject, files.prices_by_product
            inputs = Inputs(board, sources, evidence, prices, bootstrap, include_private)
            result = score_board(board_id, changes.applied_to(inputs), as_of)
            if not faults:
                return result
        return StoppedBoard(board_id, board.title, tuple(in_file_order(faults)))
