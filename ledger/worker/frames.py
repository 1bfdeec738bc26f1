"""Messages between a window and the scoring process that it started: pickles, each led by its length."""

import pickle
from collections.abc import Iterator

_HEADER = 8


def frame(message: object) -> bytes:
    payload = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(payload).to_bytes(_HEADER) + payload


def take_messages(received: bytearray) -> Iterator[object]:
    """Removes each whole message from the front of `received`."""
    while len(received) >= _HEADER and len(received) >= (end := _HEADER + int.from_bytes(received[:_HEADER])):
        payload = received[_HEADER:end]
        del received[:end]
        yield pickle.loads(payload)
