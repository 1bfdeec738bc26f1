"""Which workspace a command means."""

from pathlib import Path

from ledger.errors import Refusal
from ledger.workspace.manifest import MANIFEST, read_manifest
from ledger.workspace.preferences import read_preferences, remember

_MOST_RECENT = 6


class NoWorkspace(Refusal):
    pass


def find_workspace(given: Path | None) -> Path:
    """The folder given, else the current one if it is a workspace, else the last one opened."""
    recent = read_preferences().recent_workspaces
    choices = [given] if given else [Path.cwd(), *map(Path, recent[:1])]
    root = next((folder.resolve() for folder in choices if (folder / MANIFEST).is_file()), None)
    if root is None and given:
        raise Refusal(f"{given} is not a workspace: it has no {MANIFEST}. `recledger -w DIR init` makes one.")
    if root is None:
        raise NoWorkspace("There is no workspace here. Name one with -w DIR, or make one with `recledger init`.")
    read_manifest(root)  # refuses a newer format
    remember(recent_workspaces=list(dict.fromkeys([str(root), *recent]))[:_MOST_RECENT])
    return root


def recent_workspaces() -> list[Path]:
    return [root for root in map(Path, read_preferences().recent_workspaces) if (root / MANIFEST).is_file()]
