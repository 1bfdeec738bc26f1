"""Putting one folder in the place of another, so that no crash leaves a mixture of the two."""

import ctypes
import os
import sys
from pathlib import Path

from core.files.held import patiently

_CURRENT_FOLDER, _EXCHANGE = -100, 2


def replace_folder(new: Path, target: Path, aside: Path) -> None:
    """The old content ends up at `new` or at `aside`, for the caller to remove.

    Where the system cannot exchange two folders there is an instant with no `target`: see `put_back`.
    """
    if not target.exists():
        patiently(new.rename, target)
    elif not _exchange(new, target):
        patiently(target.rename, aside)
        try:
            patiently(new.rename, target)
        except BaseException:
            patiently(aside.rename, target)
            raise


def put_back(target: Path, aside: Path) -> None:
    """Mends a replacement that was killed between its two steps."""
    if aside.is_dir() and not target.exists():
        patiently(aside.rename, target)


def _exchange(one: Path, other: Path) -> bool:
    if sys.platform == "win32":
        return False
    system, names = ctypes.CDLL(None), (os.fsencode(one), os.fsencode(other))
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(_CURRENT_FOLDER, names[0], _CURRENT_FOLDER, names[1], _EXCHANGE) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(*names, _EXCHANGE) == 0
