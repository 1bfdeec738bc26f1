"""One window to a workspace. A second start knocks, and the first window comes to the front."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ledger.errors import Refusal
from ledger.workspace.folders import private_folder

_KNOCK = "window.knock"


class AlreadyOpen(Refusal):
    pass


@contextmanager
def only_window(root: Path) -> Iterator[None]:
    """The system frees the lock if the program dies, so a crash never shuts a person out."""
    folder = private_folder(root)
    try:
        held = FileLock(folder / "window.lock").acquire(timeout=0)
    except Timeout:
        (folder / _KNOCK).touch()
        raise AlreadyOpen(f"{root} is already open in another window.") from None
    with held:
        yield


def take_knock(folder: Path) -> bool:
    with suppress(OSError):
        (folder / _KNOCK).unlink()
        return True
    return False
