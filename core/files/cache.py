"""Read a file again only when it has changed."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")
Stamp = tuple[int, int, int, int] | None

_DEEPEST = 5  # subfolders, which links could make endless


def stamp(path: Path | os.DirEntry[str]) -> Stamp:
    """Changes when the file does; None when there is none. The inode betrays an editor's save-and-rename."""
    try:
        status = os.stat(path)  # noqa: PTH116 - on Windows a listing's own figures lag behind the file
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class Folder(Generic[T]):
    """The files of one kind in one folder of the workspace, parsed."""

    def __init__(
        self, root: Path, folder: str, suffix: str, read: Callable[[Path, str, T | None], T], *, nested: bool = False
    ) -> None:
        """`read` is also given what it made of the file last time."""
        self._root, self._folder, self._suffix, self._read = root, folder, suffix, read
        self._depth = _DEEPEST if nested else 0
        self._stamps: dict[str, Stamp] = {}
        self.files: dict[str, T] = {}
        self.unlistable: str | None = None  # why the folder could not be listed

    def changed(self) -> bool:
        return self._look() != (self._stamps, self.unlistable)

    def refresh(self) -> bool:
        """Whether anything had changed."""
        # Stamped before reading, so that a write during the read is noticed next time.
        stamps, unlistable = self._look()
        if (stamps, unlistable) == (self._stamps, self.unlistable):
            return False
        self.files = {
            name: self.files[name]
            if (name, now) in self._stamps.items()
            else self._read(self._root, name, self.files.get(name))
            for name, now in stamps.items()
        }
        self._stamps, self.unlistable = stamps, unlistable
        return True

    def _look(self) -> tuple[dict[str, Stamp], str | None]:
        try:
            return dict(self._listed(self._folder, self._depth)), None
        except FileNotFoundError:
            return {}, None
        except OSError as error:
            return {}, f"the folder cannot be read: {error.strerror}"

    def _listed(self, folder: str, depth: int) -> Iterator[tuple[str, Stamp]]:
        with os.scandir(self._root / folder) as listing:
            # Editors and file managers leave hidden companions such as "._rows.jsonl" and "~$rows.jsonl".
            paths = sorted((path for path in listing if path.name[0] not in ".~"), key=lambda path: path.name)
        for path in paths:
            if path.name.lower().endswith(self._suffix):
                yield f"{folder}/{path.name}", stamp(path)
            with suppress(OSError):
                if depth and path.is_dir():
                    yield from self._listed(f"{folder}/{path.name}", depth - 1)
