"""The daily backup, and the thinning of old ones."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from sqlmodel import select

from core.files.text import write_atomically
from ledger.errors import Refusal, explain
from ledger.store.tables import Page, now
from ledger.workspace.backups import Backup, list_backups, make_backup
from ledger.workspace.folders import private_folder
from ledger.workspace.workspace import Workspace

_PROBLEM = "backup-problem.txt"
# Counted in periods that have a backup, not in age: a long holiday or a wrong clock must not wipe them all out.
_KEPT = {"%Y-%m-%d": 7, "%G week %V": 8, "%Y-%m": 12, "%Y": 100}


def back_up_if_due(workspace: Workspace) -> None:
    root, problem = workspace.root, workspace.local / _PROBLEM
    try:
        if _is_due(workspace, now()):
            make_backup(root, workspace.database, "daily")
            for backup in surplus(list_backups(root)):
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


def _is_due(workspace: Workspace, instant: datetime) -> bool:
    if not workspace.settings.back_up_daily:
        return False
    with workspace.database.read() as session:
        has_work = session.exec(select(Page.id).limit(1)).first() or any(workspace.root.glob("boards/*.toml"))
    days = {backup.made_at.date() for backup in list_backups(workspace.root) if backup.occasion == "daily"}
    return bool(has_work) and instant.date() not in days
