"""Backups: one ZIP file with the database, as SQLite whatever it runs on, and the workspace's plain files."""

import errno
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from core.files.held import patiently
from core.files.system_errors import naming
from ledger.errors import Refusal
from ledger.workspace.folders import DATABASE, private_folder, station_of
from ledger.workspace.manifest import read_manifest
from ledger.workspace.plain_files import plain_files
from ledger.workspace.settings import read_settings
from ledger.workspace.store.database import Database
from ledger.workspace.store.files import check_file, copy_to_file
from ledger.workspace.store.tables import now
from ledger.workspace.store.trouble import Damaged

Occasion = Literal["daily", "asked", "upgrade", "move", "replaced"]

OCCASION_WORDS: dict[str, str] = {
    "daily": "Daily",
    "asked": "Asked for",
    "upgrade": "Before an upgrade",
    "move": "Before a move",
    "replaced": "Replaced by a restore",
}
PLAIN_FILES = "files/"
_ABOUT = "backup.json"
_STAMP = "%Y-%m-%d_%H%M%S.%f"
_A_DAY = 24 * 3600


class About(BaseModel):
    format: int = 1
    made_at: datetime
    workspace: str
    sample: bool
    last_decision: int
    pages: int


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    occasion: str
    file: Path


def backup_folder(root: Path) -> Path:
    chosen = read_settings(root)[0].backup_folder
    return Path(chosen) if chosen else _own_folder(root)


def list_backups(root: Path) -> list[Backup]:
    """This workstation's, newest first. A folder may hold colleagues' and other workspaces' too."""
    named = re.compile(rf".*_(\d{{4}}-\d\d-\d\d_\d{{6}}\.\d{{3}})_([a-z]+)_{station_of(root)}\.zip")
    files = {file for folder in (backup_folder(root), _own_folder(root)) for file in folder.glob("*.zip")}
    found = filter(None, ((match := named.fullmatch(file.name)) and (match, file) for file in files))
    return sorted(
        (Backup(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), match[2], file) for match, file in found),
        reverse=True,
    )


def make_backup(root: Path, database: Database, occasion: Occasion, folder: Path | None = None) -> Path:
    """It takes its name only after it has been opened and checked, so what is listed is whole."""
    folder, made_at, manifest = folder or backup_folder(root), now(), read_manifest(root)[0]
    if not folder.is_dir() and occasion not in ("daily", "asked"):
        folder = _own_folder(root)  # an unplugged drive must not stop an upgrade or a restore
    if folder != _own_folder(root) and not folder.parent.is_dir():
        raise Refusal(f"The folder for backups, {folder}, is not there. Is its drive connected?")
    if folder.is_file():
        raise Refusal(f"{folder} is a file. Backups need a folder.")
    folder.mkdir(exist_ok=True)
    title = re.sub(r"\W+", "-", manifest.name).strip("-")[:40] or "workspace"
    file = folder / f"{title}_{made_at.strftime(_STAMP)[:-3]}_{occasion}_{station_of(root)}.zip"
    draft = file.with_suffix(".part")
    try:
        with naming(file), scratch_folder(root) as scratch, draft.open("wb") as stream:
            with database.snapshot() as source:
                counts = "SELECT (SELECT coalesce(max(id), 0) FROM decision), (SELECT count(*) FROM page)"
                last, pages = source.exec_driver_sql(counts).one()
                copy_to_file(source, scratch / DATABASE)
            facts = {"workspace": manifest.name, "sample": manifest.sample, "last_decision": last, "pages": pages}
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as packed:
                packed.writestr(_ABOUT, About(made_at=made_at, **facts).model_dump_json(indent=2))
                packed.write(scratch / DATABASE, DATABASE)
                for path in plain_files(root):
                    with suppress(FileNotFoundError):  # removed just now
                        packed.write(path, PLAIN_FILES + path.relative_to(root).as_posix())
            stream.flush()
            os.fsync(stream.fileno())
        with opened_backup(root, draft):
            pass
        patiently(draft.replace, file)
    finally:
        patiently(draft.unlink, missing_ok=True)
    return file


@contextmanager
def opened_backup(root: Path, file: Path) -> Iterator[tuple[About, Path]]:
    """Checks every checksum, and yields the backup's database, unpacked and brought up to date."""
    damaged = Refusal(f"{file.name} is not a recledger backup, or is damaged or cut short.")
    with scratch_folder(root) as scratch, naming(file):
        try:
            with zipfile.ZipFile(file) as packed:
                about = About.model_validate_json(packed.open(_ABOUT).read(100_000))
                if about.format > 1:
                    raise Refusal(f"{file.name} was made by a newer recledger. Update recledger to restore it.")
                if sum(member.file_size for member in packed.infolist()) > shutil.disk_usage(scratch).free:
                    raise Refusal(f"There is not enough room on the disk to open {file.name}.")
                if packed.testzip():
                    raise zipfile.BadZipFile
                with naming(scratch / DATABASE):
                    packed.extract(DATABASE, scratch)
            check_file(scratch / DATABASE)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise damaged from None
        except OSError as error:
            # With a piece missing from its middle, the archive's index points to before its start.
            raise (damaged if error.errno in (None, errno.EINVAL) else error) from None
        except Damaged as damage:
            raise Refusal(f"The database in {file.name} is damaged ({damage.cause}).") from None
        yield about, scratch / DATABASE


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    """On the database's own disk, so that a file made here can take the database's place by a rename."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=private_folder(root), ignore_cleanup_errors=True) as name:
        disk_time = Path(name).stat().st_mtime  # a share's clock need not be this computer's
        for left in private_folder(root).glob("scratch-*"):  # by a crash
            with suppress(FileNotFoundError):
                if left.stat().st_mtime < disk_time - _A_DAY:
                    shutil.rmtree(left, ignore_errors=True)
        yield Path(name)


def was_made_here(root: Path, file: Path) -> bool:
    return f"_{station_of(root)}" in file.name


def _own_folder(root: Path) -> Path:
    return private_folder(root) / "backups"
