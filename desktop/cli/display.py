"""The way from the command line to the window."""

import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from ledger.errors import Refusal


def open_window(folder: Path | None) -> None:
    if not has_display() and not os.environ.get("QT_QPA_PLATFORM"):
        raise Refusal("There is no display for the window. `recledger --help` lists the commands that need none.")
    load_window()(folder)


def load_window() -> Callable[[Path | None], None]:
    gc.disable()  # until the window is up: nearly all that starting makes is there to stay
    import_module(
        "ledger.recommendations.review.hints"
    )  # first, since PySide reads the source of every module loaded after it
    from desktop.application import run_window

    return run_window


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
