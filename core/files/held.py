"""Windows will not move or remove a file while any program has it open, and scanners open each new one at once."""

import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2.0)  # seconds


def patiently(action: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """A held file gives the same error as a forbidden one, so only waiting tells them apart."""
    for pause in _PAUSES:
        try:
            return action(*arguments, **options)
        except PermissionError:
            threading.Event().wait(pause)
    return action(*arguments, **options)
