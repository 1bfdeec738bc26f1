"""An open workspace, which every action is given."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, Self, TypeVar

from core.files.conflicts import copy_faults
from core.files.faults import Fault
from core.files.sources import REGISTER
from ledger.store.database import Database
from ledger.store.trouble import Damaged
from ledger.workspace.folders import DATABASE, private_folder, station_of
from ledger.workspace.manifest import MANIFEST, Manifest, read_manifest
from ledger.workspace.server import read_server
from ledger.workspace.settings import Settings, read_settings
from ledger.workspace.sites import ALLOWLIST, Permissions, read_permissions

T = TypeVar("T")


class Workspace:
    def __init__(self, root: Path, database_url: str | None = None) -> None:
        self.root = root
        self._manifest = _Watched(root, [MANIFEST], lambda: read_manifest(root)[0])
        self._permissions = _Watched(root, [ALLOWLIST, REGISTER], lambda: read_permissions(root))
        self._manifest.value()  # refuses a newer format before anything is written
        self.local = private_folder(root)
        self.server = read_server(root)
        location = database_url or (self.server.url() if self.server else self._database_file())
        self.database = Database(location, station=station_of(root), before_migrating=self._back_up)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def settings(self) -> Settings:
        return read_settings(self.root)[0]

    @property
    def permissions(self) -> Permissions:
        return self._permissions.value()

    @property
    def manifest(self) -> Manifest:
        return self._manifest.value()

    def _database_file(self) -> Path:
        file = self.local / DATABASE
        if not (file.exists() and file.stat().st_size):
            from ledger.workspace.backups import list_backups

            if list_backups(self.root):  # so there was one: an empty desk in its place would hide the loss
                raise Damaged("its file is missing or empty")
        return file

    def _back_up(self, database: Database) -> None:
        from ledger.workspace.backups import make_backup

        make_backup(self.root, database, "upgrade")


class _Watched(Generic[T]):
    """What some files say now: a person may edit them while the application is open."""

    def __init__(self, root: Path, names: Sequence[str], read: Callable[[], T]) -> None:
        self._paths = [root / name for name in names]
        self._read = read
        self._last: tuple[object, T] | None = None

    def value(self) -> T:
        stamps = [_stamp(path) for path in self._paths]
        if self._last is None or self._last[0] != stamps:
            self._last = (stamps, self._read())
        return self._last[1]


def workspace_faults(root: Path) -> list[Fault]:
    """The faults of every plain file but the boards' own."""
    copies = [*copy_faults(root, MANIFEST), *copy_faults(root, ALLOWLIST)]
    return [*copies, *read_manifest(root)[1], *read_permissions(root).faults, *read_settings(root)[1]]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
