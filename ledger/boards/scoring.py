"""The boards of one workspace, scored: the one entry for the window and the command line."""

import gc
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from operator import is_
from pathlib import Path
from typing import TypeVar

from core.engine.board import score_board, still_true
from core.engine.cost import fresh_until
from core.engine.inputs import Changes, Inputs
from core.engine.instants import SECOND, end_of
from core.engine.outlook import lapses
from core.engine.planning.plan import find_plan
from core.engine.results import BoardResult, MetricResult, Outlook, Plan, Robustness, StoppedBoard, Subject
from core.engine.robustness import fragility, reliability, variations
from core.files.board_files import BoardFiles, in_file_order
from core.files.faults import Fault
from core.files.intervals import Ends, ObservationFiles, bootstrapped
from core.files.observations import BadCells
from core.files.rankings import rankings_faults
from core.files.rows import RowLine
from core.files.vanished import SealedRows
from core.records.board import Board
from core.records.evidence import Evidence
from core.records.fields import to_instant
from ledger.workspace.manifest import read_manifest

T = TypeVar("T")
# Work that pauses often, so that whoever runs it can put something more urgent first. See `finished`.
Steps = Generator[None, None, T]
Progress = Callable[[str, int, int], object]

_MANY_OBJECTS = 100_000


class UnknownBoard(LookupError):
    """The message names the boards that there are."""


@dataclass
class _Kept:
    """A result, for as long as it is made of the very same objects and no row has aged."""

    parts: list[object]
    until: datetime
    observations: object
    result: BoardResult
    inputs: Inputs
    outlook: Outlook | None = None
    robustness: Robustness | None = None
    plan: tuple[Plan | None] | None = None  # wrapped, since a board may have none

    def stands(self, parts: list[object], until: datetime) -> bool:
        return (self.until, len(self.parts)) == (until, len(parts)) and all(map(is_, self.parts, parts))

    def find_outlook(self) -> Steps[Outlook]:
        if self.outlook is None:
            self.outlook = Outlook((yield from _gathered(lapses(self.inputs, self.result.products))))
        return self.outlook

    def find_robustness(self, observations: ObservationFiles) -> Steps[Robustness]:
        if self.robustness is None:
            varied = yield from _gathered(variations(self.result))
            repeats = yield from _gathered(reliability(self.result, observations.by_listener_and_item))
            self.robustness = Robustness(varied, repeats, fragility(varied))
        return self.robustness

    def find_plan(self, observations: ObservationFiles) -> Steps[Plan | None]:
        if self.plan is None:
            self.plan = ((yield from find_plan(self.result, observations.by_listener_and_item)),)
        return self.plan[0]


class BoardWorkspace:
    """A workspace's plain files, open for work on its boards. For one thread at a time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.progress: Progress = lambda text, done, total: None  # told of slow work
        self._files = BoardFiles(root)
        self.sealed = SealedRows(root)
        self.scorer = Scorer(self._files, lambda text, done, total: self.progress(text, done, total))

    @property
    def files(self) -> BoardFiles:
        """The boards, rows and sources as they now stand on disk. For reading only."""
        return _refreshed(self._files)

    @property
    def edition(self) -> int:
        """Rises whenever changed files have been read, by whichever call."""
        return self._files.edition

    def files_changed(self) -> bool:
        """Since the last call that read them. It opens no file, so it can be polled."""
        return self._files.changed()

    def faults(self) -> list[Fault]:
        """All faults in boards, evidence, prices, observations and the rights register. Runs no bootstrap."""
        files = self.files
        boards = files.sound_boards
        ranked = rankings_faults(self.root, boards, is_sample=read_manifest(self.root)[0].sample)
        return in_file_order([*files.faults(), *self.sealed.vanished(files, boards), *ranked])


class Scorer:
    """Scores the boards as their files now stand. Each call redoes only what changed."""

    def __init__(self, files: BoardFiles, progress: Progress) -> None:
        self._files, self._progress = files, progress
        self._kept: dict[tuple[str, bool], _Kept] = {}
        self._price_instants: tuple[object, list[datetime]] = None, []

    def score_all(self, as_of: datetime, include_private: bool = False) -> list[BoardResult | StoppedBoard]:
        with collector_paused():
            boards = _refreshed(self._files).boards
            self._kept = {key: kept for key, kept in self._kept.items() if key[0] in boards}
            return [self._score(board_id, as_of, include_private, None) for board_id in sorted(boards)]

    def score(
        self, board_id: str, as_of: datetime, include_private: bool = False, changes: Changes | None = None
    ) -> BoardResult | StoppedBoard:
        """With `changes`, the board as it would be; if they hold its definition, it need not have a file."""
        boards = _refreshed(self._files).boards
        if board_id not in boards and not (changes and changes.board):
            known = ", ".join(sorted(boards))
            hint = f"The boards are: {known}." if known else "This workspace has no boards yet."
            raise UnknownBoard(f'There is no board "{board_id}". {hint}')
        with collector_paused():
            return self._score(board_id, as_of, include_private, changes)

    def inputs(self, result: BoardResult, changes: Changes | None = None) -> Inputs:
        """What a result that was just returned was scored from."""
        return self._inputs(result.board, result.as_of, result.include_private, changes, [])

    def outlook(self, result: BoardResult, changes: Changes | None = None) -> Steps[Outlook]:
        """For a result that was just returned. The files may change while the steps are taken."""
        return self._kept_for(result, changes).find_outlook()

    def robustness(self, result: BoardResult, changes: Changes | None = None) -> Steps[Robustness]:
        return self._kept_for(result, changes).find_robustness(self._files.observations)

    def plan(self, result: BoardResult, changes: Changes | None = None) -> Steps[Plan | None]:
        return self._kept_for(result, changes).find_plan(self._files.observations)

    def next_change(self, as_of: datetime) -> datetime:
        """The first instant after `as_of` at which the files last read may score differently.

        Rows age at each UTC midnight; only prices arrive or go stale within a day.
        """
        as_of, prices = to_instant(as_of), self._files.prices
        if self._price_instants[0] is not prices:
            rows = [line.row for line in prices.lines.values()]
            arriving, going = {row.verified_at for row in rows}, {fresh_until(row) + SECOND for row in rows}
            self._price_instants = prices, sorted(arriving | going)
        instants = self._price_instants[1]
        position = bisect_right(instants, as_of)
        return min([end_of(as_of.date()) + SECOND, *instants[position : position + 1]])

    def _score(
        self, board_id: str, as_of: datetime, include_private: bool, changes: Changes | None
    ) -> BoardResult | StoppedBoard:
        board, own_faults = (changes.board, []) if changes and changes.board else self._files.boards[board_id]
        if board is None:
            return StoppedBoard(board_id, board_id, tuple(own_faults))
        files = self._files.in_view(include_private)
        if faults := files.faults_touching(board, include_private):
            return StoppedBoard(board_id, board.title, tuple(faults))
        parts, until = files.parts_of(board), self.next_change(as_of)
        kept, observations = self._kept.get((board_id, include_private)), self._files.observations.edition
        if kept and not changes and kept.stands(parts, until):
            return replace(kept.result, as_of=to_instant(as_of))
        inputs = self._inputs(board, to_instant(as_of), include_private, changes, faults)
        known = {}
        if kept and kept.observations is observations and not (changes and changes.samples):
            known = still_true(kept.result, kept.inputs, inputs, to_instant(as_of).date())
        result = self._score_with_progress(board_id, inputs, as_of, known)
        if faults:
            return StoppedBoard(board_id, board.title, tuple(in_file_order(faults)))
        if not changes:
            self._kept[board_id, include_private] = _Kept(parts, until, observations, result, inputs)
        return result

    def _score_with_progress(
        self, board_id: str, inputs: Inputs, as_of: datetime, known: dict[Subject, MetricResult]
    ) -> BoardResult:
        """A first pass finds the intervals that are still to be drawn, so that their progress can be told."""
        slow: list[Evidence] = []

        def if_drawn(row: Evidence, seed: int) -> Ends:
            if self._files.observations.knows(row, seed):
                return inputs.bootstrap(row, seed)
            slow.append(row)
            return None

        result = score_board(board_id, replace(inputs, bootstrap=if_drawn), as_of, known)
        if not slow:
            return result
        drawn: dict[str, Ends] = {}
        for done, row in enumerate(slow):
            self._progress(f"Drawing intervals for {inputs.board.title}", done, len(slow))
            drawn[row.id] = inputs.bootstrap(row, inputs.board.seed)
        at_hand = replace(inputs, bootstrap=lambda row, seed: drawn[row.id] if row.id in drawn else if_drawn(row, seed))
        return score_board(board_id, at_hand, as_of, known)

    def _inputs(
        self, board: Board, as_of: datetime, include_private: bool, changes: Changes | None, faults: list[Fault]
    ) -> Inputs:
        """Faulty observations are added to `faults` as scoring meets them."""
        files = self._files.in_view(include_private)

        def bootstrap(row: Evidence, seed: int) -> Ends:
            if changes and (sample := changes.samples.get(row.id)):
                return bootstrapped(sample, row, seed)
            line = files.evidence.lines.get(row.id)
            try:
                return files.observations.interval(
                    line if line and line.row is row else RowLine(row, row.id, 0, ""), seed
                )
            except BadCells as error:
                faults.extend(error.faults)  # and go on, so that all are reported at once
                return None

        def digest(row: Evidence) -> bytes | None:
            sample = changes.samples.get(row.id) if changes else None
            return sample.digest if sample else files.observations.digest(row)

        sources, evidence, prices = files.register.sources, files.evidence_by_subject, files.prices_by_product
        withheld = frozenset() if include_private else files.known_only_privately(as_of)
        inputs = Inputs(
            board, sources, evidence, prices, bootstrap, include_private, observed=digest, withheld=withheld
        )
        return changes.applied_to(inputs) if changes else inputs

    def _kept_for(self, result: BoardResult, changes: Changes | None) -> _Kept:
        kept = self._kept.get((result.board_id, result.include_private))
        if kept and kept.result.products is result.products:
            return kept
        return _Kept([], result.as_of, None, result, self.inputs(result, changes))


def finished(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        value: T = end.value
        return value


def _refreshed(files: BoardFiles) -> BoardFiles:
    with collector_paused():
        files.refresh()
    return files


def _gathered(found: Iterator[T]) -> Steps[tuple[T, ...]]:
    gathered = []
    for each in found:
        gathered.append(each)
        yield
    return tuple(gathered)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Rows and results hold no cycles, yet the collector would walk them all again and again while they are made."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY_OBJECTS:  # straight to the oldest generation, or resuming would walk them all
            gc.freeze()
            gc.unfreeze()
        if was_running:
            gc.enable()
