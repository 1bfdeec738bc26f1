"""All boards at a glance, in the public view as of now. These functions run in the scoring process."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from core.engine.results import BoardResult, Outlook
from core.files.faults import Fault
from core.files.near_misses import near_misses
from ledger.editing.merging import can_keep_both
from ledger.overview.seen import Change, change_since, last_seen, note_as_seen
from ledger.scoring import Scorer, Steps

_MOST_TROUBLES = 2000


class Prospect(NamedTuple):
    outlook: Outlook  # without the rows and prices of each lapse, which a hundred boards have too many of
    fragility: str | None


class Trouble(NamedTuple):
    fault: Fault
    is_a_doubt: bool = False  # the file is sound, but may not say what was meant
    can_keep_both: bool = False


def troubles(scorer: Scorer) -> list[Trouble]:
    """In the files of boards, whether or not they stop one."""
    faults = scorer.faults()[:_MOST_TROUBLES]
    mergeable = {name for name in {fault.file for fault in faults} if can_keep_both(scorer.root, name)}
    doubts = [Trouble(each, is_a_doubt=True) for each in near_misses(scorer.files)[:_MOST_TROUBLES]]
    return [Trouble(fault, can_keep_both=fault.file in mergeable) for fault in faults] + doubts


def changes(scorer: Scorer) -> Steps[dict[str, Change]]:
    """By board. A board that was never seen has not changed: how it stands now is what later looks are held against."""
    found = {}
    for result in _present(scorer):
        if (then := last_seen(scorer.root, result.board_id)) is None:
            with suppress(OSError):  # a workspace that cannot be written can still be read
                note_as_seen(scorer.root, result)
        elif change := change_since(then, result):
            found[result.board_id] = change
        yield
    return found


def mark_seen(scorer: Scorer, board_ids: Collection[str]) -> None:
    for result in _present(scorer):
        if result.board_id in board_ids:
            note_as_seen(scorer.root, result)


def prospects(scorer: Scorer) -> Steps[dict[str, Prospect]]:
    work = [(result.board_id, scorer.outlook(result), scorer.robustness(result)) for result in _present(scorer)]
    found = {}
    for board_id, outlook, robustness in work:
        lapses = tuple(replace(lapse, evidence=(), prices=()) for lapse in (yield from outlook).lapses)
        found[board_id] = Prospect(Outlook(lapses), (yield from robustness).note)
    return found


def _present(scorer: Scorer) -> list[BoardResult]:
    return [result for result in scorer.score_all(datetime.now(UTC)) if isinstance(result, BoardResult)]
