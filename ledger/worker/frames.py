"""Messages between a window and the scoring process that it started: pickles, each led by its length."""

import pickle
from collections.abc import Callable, Iterator
from typing import NamedTuple

_HEADER = 8


class Call(NamedTuple):
    number: int
    function: Callable[..., object]
    arguments: tuple[object, ...]


class Answer(NamedTuple):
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


def frame(message: object) -> bytes:
    payload = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(payload).to_bytes(_HEADER) + payload


def take_messages(received: bytearray) -> Iterator[object]:
    """Removes each whole message from the front of `received`."""
    while len(received) >= _HEADER and len(received) >= (end := _HEADER + int.from_bytes(received[:_HEADER])):
        payload = received[_HEADER:end]
        del received[:end]
        yield pickle.loads(payload)
