"""What belongs to one person on one machine, whichever workspace is open."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs
from pydantic import BaseModel

from core.files.text import write_atomically


class Preferences(BaseModel):
    checker: str = ""
    recent_workspaces: list[str] = []  # the latest first
    geometry: str = ""
    pane_sizes: dict[str, list[list[int]]] = {}  # by screen
    ledger_columns: list[str] = []


def home() -> Path:
    """The folder for preferences and the sample workspace."""
    return Path(os.environ.get("RECLEDGER_HOME") or platformdirs.user_data_dir("recledger", appauthor=False))


def read_preferences() -> Preferences:
    try:
        return Preferences.model_validate_json(_file().read_bytes())
    except (OSError, ValueError):
        return Preferences()


def remember(**fields: object) -> None:
    current = read_preferences()
    changed = current.model_copy(update=fields)
    if changed != current:
        with suppress(OSError):  # a read-only home folder must not stop the work itself
            write_atomically(_file(), changed.model_dump_json(indent=2))


def _file() -> Path:
    return home() / "preferences.json"
