"""A candidate that only a private source knows of. Its very name may be what must not be told."""

import re
from collections.abc import Collection

from core.records.board import Board
from core.records.snapshot import ChangesSince, Event, Move

_WITHHELD = Event(kind="source", what="Something may no longer be published")


def without_candidates(board: Board, withheld: Collection[str]) -> Board:
    kept = tuple(each for each in board.candidates if each.product not in withheld)
    names = [each.name for each in board.candidates if each.name and each.product in withheld]
    summary = None if board.summary and is_named(board.summary, [*withheld, *names]) else board.summary
    if (len(kept), summary) == (len(board.candidates), board.summary):
        return board
    return board.model_copy(update={"candidates": kept, "summary": summary})


def without_names(changes: ChangesSince, withheld: Collection[str]) -> ChangesSince:
    """For a candidate that was published before."""
    events = tuple(_WITHHELD if event.product in withheld else event for event in changes.events)
    moves = tuple(
        Move(product=None, text="The verdict changed.", causes=move.causes)
        if move.product is None and is_named(move.text, withheld)
        else move
        for move in changes.moves
        if move.product not in withheld
    )
    return changes.model_copy(update={"moves": moves, "events": events})


def is_named(text: str, withheld: Collection[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) for name in withheld)
