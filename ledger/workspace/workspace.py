"""An open workspace, which every action is given."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, Self, TypeVar

from core.files.conflicts import copy_faults
from core.files.faults import Fault
from core.files.sources import REGISTER
from ledger.workspace.folders import DATABASE, LAST_SYNC, find_private_folder, private_folder, station_of
from ledger.workspace.manifest import LOCAL, MANIFEST, Manifest, read_manifest
from ledger.workspace.server import read_server
from ledger.workspace.settings import Settings, read_settings
from ledger.workspace.sites import ALLOWLIST, Permissions, read_permissions
from ledger.workspace.store.database import Database
from ledger.workspace.store.trouble import Damaged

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
        if not (file.exists() and file.stat().st_size) and _had_database(self.root):
            raise Damaged("its file is missing or empty")  # an empty desk in its place would hide the loss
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
        stamps = [file_stamp(path) for path in self._paths]
        if self._last is None or self._last[0] != stamps:
            self._last = (stamps, self._read())
        return self._last[1]


def has_database(root: Path) -> bool:
    """Or should have: opening the workspace then says that it is damaged."""
    return (find_private_folder(root) / DATABASE).exists() or read_server(root) is not None or _had_database(root)


def _had_database(root: Path) -> bool:
    from ledger.workspace.backups import list_backups

    return (find_private_folder(root) / LAST_SYNC).exists() or bool((root / LOCAL).exists() and list_backups(root))


def workspace_faults(root: Path) -> list[Fault]:
    """The faults of every plain file but the boards' own."""
    copies = [*copy_faults(root, MANIFEST), *copy_faults(root, ALLOWLIST)]
    return [*copies, *read_manifest(root)[1], *read_permissions(root).faults, *read_settings(root)[1]]


def file_stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
