"""All boards at a glance, in the public view as of now. These functions run in the scoring process."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from core.engine.results import BoardResult, Outlook, Plan
from core.engine.robustness import real_doubt
from core.files.faults import Fault
from core.files.near_misses import near_misses
from ledger.boards.editing.merging import can_keep_both
from ledger.boards.overview.seen import Change, change_since, last_seen, note_as_seen
from ledger.boards.scoring import BoardWorkspace, Steps

_MOST_TROUBLES = 2000


class Prospect(NamedTuple):
    outlook: Outlook  # without the rows and prices of each lapse, which a hundred boards have too many of
    fragility: str | None
    plan: Plan | None


class Trouble(NamedTuple):
    fault: Fault
    is_a_doubt: bool = False  # the file is sound, but may not say what was meant
    can_keep_both: bool = False


def troubles(workspace: BoardWorkspace) -> list[Trouble]:
    """In the files of boards, whether or not they stop one."""
    faults = workspace.faults()[:_MOST_TROUBLES]
    mergeable = {name for name in {fault.file for fault in faults} if can_keep_both(workspace.root, name)}
    doubts = [Trouble(each, is_a_doubt=True) for each in near_misses(workspace.files)[:_MOST_TROUBLES]]
    return [Trouble(fault, can_keep_both=fault.file in mergeable) for fault in faults] + doubts


def changes(workspace: BoardWorkspace) -> Steps[dict[str, Change]]:
    """By board. A board that was never seen has not changed: how it stands now is what later looks are held against."""
    found = {}
    for result in _present(workspace):
        then = last_seen(workspace.root, result.board_id)
        if then is None or (result.products and not then.products):  # its first candidates change no verdict
            with suppress(OSError):  # a workspace that cannot be written can still be read
                note_as_seen(workspace.root, result)
        elif change := change_since(then, result):
            found[result.board_id] = change
        yield
    return found


def mark_seen(workspace: BoardWorkspace, board_ids: Collection[str]) -> None:
    for result in _present(workspace):
        if result.board_id in board_ids:
            note_as_seen(workspace.root, result)


def prospects(workspace: BoardWorkspace) -> Steps[dict[str, Prospect]]:
    scorer, found = workspace.scorer, {}
    work = [(each, scorer.outlook(each), scorer.robustness(each), scorer.plan(each)) for each in _present(workspace)]
    for result, outlook, robustness, plan in work:
        lapses = tuple(replace(lapse, evidence=(), prices=()) for lapse in (yield from outlook).lapses)
        doubt = real_doubt(result.verdict.best, (yield from robustness).variations)
        found[result.board_id] = Prospect(Outlook(lapses), doubt, (yield from plan))
    return found


def _present(workspace: BoardWorkspace) -> list[BoardResult]:
    return [result for result in workspace.scorer.score_all(datetime.now(UTC)) if isinstance(result, BoardResult)]
