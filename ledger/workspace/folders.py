"""Where one workstation keeps its own part of a workspace: the database, settings, backups and logs."""

import hashlib
import uuid
from pathlib import Path

from core.files.text import write_atomically
from ledger.workspace.manifest import LOCAL, make_local_folder
from ledger.workspace.preferences import home

DATABASE = "ledger.sqlite3"
LAST_SYNC = "last-sync.json"
SETTINGS_FILE, ASSISTANTS_FILE, SITE_CHOICE = CHOICES_OF_A_WORKSTATION = "settings.toml", "answers.toml", "site-folder"


def private_folder(root: Path) -> Path:
    """The workspace's own `.local`, unless this computer keeps its part apart from a shared folder."""
    make_local_folder(root)
    return find_private_folder(root)


def find_private_folder(root: Path) -> Path:
    """As `private_folder`, but makes nothing."""
    if (root / LOCAL / "id").exists() and (apart := folder_apart(root)).is_dir():
        return apart
    return root / LOCAL


def folder_apart(root: Path) -> Path:
    """Found by an id and not by the workspace's path, so that the workspace can be renamed."""
    return home() / "workspaces" / _token(root / LOCAL / "id")


def station_of(root: Path) -> str:
    """Tells this workstation's tasks, leases and backups from its colleagues'."""
    return _token(private_folder(root) / "station")


def _token(file: Path) -> str:
    if not file.exists():
        write_atomically(file, uuid.uuid4().hex)
    return hashlib.sha256(file.read_bytes()).hexdigest()[:12]  # fit for a file name, whatever the file holds
