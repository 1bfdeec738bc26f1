"""The daily backup, and the thinning of old ones."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout
from sqlmodel import select

from core.files.cache import stamp
from core.files.text import write_atomically
from ledger.errors import Refusal, explain
from ledger.workspace.backups import Backup, backup_folder, list_backups, make_backup
from ledger.workspace.folders import private_folder
from ledger.workspace.plain_files import plain_files
from ledger.workspace.store.tables import Page, now
from ledger.workspace.workspace import Workspace

_PROBLEM = "backup-problem.txt"
_BACKED_UP = "backed-up"
# A small backup is made in a moment, so it follows every change. A large one must not hold up every command.
_QUICK_BYTES, _PAUSE = 3_000_000, timedelta(hours=1)
# Counted in periods that have a backup, not in age: a long holiday or a wrong clock must not wipe them all out.
_KEPT = {"%Y-%m-%d": 7, "%G week %V": 8, "%Y-%m": 12, "%Y": 100}


def back_up_if_due(workspace: Workspace, *, thinning: bool = True) -> None:
    """Today's backup is made again as the day's work grows, and takes the place of the one before."""
    root, problem = workspace.root, workspace.local / _PROBLEM
    try:
        # Whoever holds the lock is making the backup.
        with suppress(Timeout), FileLock(workspace.local / "backup.lock", timeout=2):
            if state := _state_to_back_up(workspace, now()):
                make_backup(root, workspace.database, "daily")
                write_atomically(workspace.local / _BACKED_UP, state)
                for backup in surplus(list_backups(root)) if thinning else ():
                    backup.file.unlink(missing_ok=True)
            problem.unlink(missing_ok=True)
    except (Refusal, OSError) as error:
        write_atomically(problem, explain(error))


def backup_problem(root: Path) -> str:
    file = private_folder(root) / _PROBLEM
    return f"Today's backup could not be made. {file.read_text('utf-8', 'replace')}" if file.exists() else ""


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """The daily backups that are not the last of a recent day, week or month, or of a year. Other kinds all stay."""
    daily = sorted((backup for backup in backups if backup.occasion == "daily"), reverse=True)
    kept: set[Backup] = set()
    for period, count in _KEPT.items():
        latest: dict[str, Backup] = {}
        for backup in daily:
            latest.setdefault(backup.made_at.strftime(period), backup)
        kept.update(list(latest.values())[:count])
    return [backup for backup in daily if backup not in kept]


def _state_to_back_up(workspace: Workspace, instant: datetime) -> str | None:
    """A mark of the work as it stands, if a backup of it is due."""
    root, mark = workspace.root, workspace.local / _BACKED_UP
    if not workspace.settings.back_up_daily:
        return None
    with workspace.database.read() as session:
        if not (session.exec(select(Page.id).limit(1)).first() or any(root.glob("boards/*.toml"))):
            return None
    today = [each for each in list_backups(root) if each.occasion == "daily" and each.made_at.date() == instant.date()]
    if today and today[0].file.stat().st_size > _QUICK_BYTES and abs(instant - today[0].made_at) < _PAUSE:
        return None
    stamps = [(str(path), stamp(path)) for path in plain_files(root)]
    work = workspace.database.revision(), str(backup_folder(root)), stamps
    state = hashlib.sha256(ascii(work).encode()).hexdigest()
    return None if today and mark.exists() and mark.read_bytes() == state.encode() else state
