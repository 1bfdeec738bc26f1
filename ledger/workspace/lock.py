"""Whoever changes a workspace's plain files holds this lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ledger.errors import Refusal
from ledger.workspace.manifest import make_local_folder


@contextmanager
def files_locked(root: Path) -> Iterator[None]:
    try:
        with FileLock(make_local_folder(root) / "files.lock", timeout=30):
            yield
    except Timeout as error:
        raise Refusal("Another program is changing this workspace's files. Try again in a moment.") from error
