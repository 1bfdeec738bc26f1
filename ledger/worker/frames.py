"""Messages between a window and the scoring process that it started: pickles, each led by its length."""

import pickle
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from core.engine.results import BoardResult, StoppedBoard

_HEADER = 8


class Call(NamedTuple):
    number: int
    function: Callable[..., object]
    arguments: tuple[object, ...]
    topic: str | None  # a later call on the same topic makes this one needless


class Returned(NamedTuple):
    number: int
    value: object


class Failure(NamedTuple):
    number: int
    message: str


class Progress(NamedTuple):
    number: int | None  # None for the scoring that nobody asked for
    text: str
    done: int
    total: int


class Rescored(NamedTuple):
    """One board's new result. Each comes alone, so that the window can paint between them."""

    result: "BoardResult | StoppedBoard"


class AllScored(NamedTuple):
    """Ends a round, which follows every change to a file even if no public result differs for it."""

    board_ids: list[str]


def frame(message: object) -> bytes:
    payload = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(payload).to_bytes(_HEADER) + payload


def take_messages(received: bytearray) -> Iterator[object]:
    """Removes each whole message from the front of `received`."""
    while len(received) >= _HEADER and len(received) >= (end := _HEADER + int.from_bytes(received[:_HEADER])):
        payload = received[_HEADER:end]
        del received[:end]
        yield pickle.loads(payload)
