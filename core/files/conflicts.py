"""What two people's changes to one file leave behind: git's markers, and a sync tool's second copy."""

import re
from collections.abc import Container
from pathlib import Path, PurePosixPath

from core.files.faults import Fault

MARKER = re.compile(r"(?:<{7}|>{7}|\|{7})(?: .*)?|={7}")
MARKERS_CURE = "keep the right lines, and delete those that begin with <<<<<<<, ======= and >>>>>>>"

_OUTER_MARKER = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)
# Dropbox and Nextcloud translate the word, so its stem is matched in their commoner languages.
_CONFLICT_WORD = "confli[ct]|konfli[kc]t|конфликт|競合|冲突|衝突|충돌"
_COPY_NAMES = (
    ("Syncthing", re.compile(r"(.+?)\.sync-conflict-\d{8}-\d{6}.*")),
    ("Nextcloud", re.compile(r"(.+?)_conflict-\d{8}-\d{6}.*")),
    ("Dropbox or Nextcloud", re.compile(rf"(.+?) \([^()]*(?:{_CONFLICT_WORD}).*\)(?: \(?\d+\)?)?", re.IGNORECASE)),
    ("OneDrive", re.compile(r"(.+?)-(?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{7,11}(?:-\d+)?")),
)
# OneDrive adds only the computer's name. That shows where the name is a Mac's, or the file's own name is ours.
_AFTER_A_COMPUTER = (
    re.compile(r"(.+)-[^-]+(?:['’]s |s-)(?:MacBook|iMac|Mac[ -]).*"),
    re.compile(r"(entries-\d{4}-\d\d|sources|allowlist|workspace|settings|corrections)-[A-Z].*"),
)


def marker_fault(name: str, text: str) -> Fault | None:
    """The fault of a text that still holds a merge's markers. Ask only once the text has failed to parse."""
    if (found := _OUTER_MARKER.search(text)) is None:
        return None
    return markers_at(name, text.count("\n", 0, found.start()) + 1)


def markers_at(name: str, line: int, cure: str = MARKERS_CURE) -> Fault:
    return Fault(name, line, None, f"two people changed this file, and git left its conflict markers in it; {cure}")


def copied_from(name: str, beside: Container[str]) -> tuple[str, str] | None:
    """The file that `name` is a conflicted copy of, and the tool that names copies so. `beside` are its neighbours."""
    path = PurePosixPath(name)
    for tool, pattern in _COPY_NAMES:
        if found := pattern.fullmatch(path.stem):
            return str(path.with_name(found[1] + path.suffix)), tool
    for pattern in _AFTER_A_COMPUTER:
        if (found := pattern.fullmatch(path.stem)) and (
            original := str(path.with_name(found[1] + path.suffix))
        ) in beside:
            return original, "OneDrive"
    return None


def copy_fault(name: str, original: str, tool: str, cure: str = "carry over what should stay") -> Fault:
    made = f"this is a conflicted copy of {original}, which {tool} made when two people changed that file at once"
    return Fault(name, None, None, f"{made}; {cure} into {PurePosixPath(original).name}, then delete the copy")


def copy_faults(root: Path, name: str) -> list[Fault]:
    """One for each conflicted copy that lies beside the workspace's file `name`."""
    path = PurePosixPath(name)
    try:
        others = sorted(str(path.with_name(each.name)) for each in (root / path.parent).iterdir())
    except OSError:
        return []
    copies = ((other, copied_from(other, others)) for other in others if other.startswith(str(path.with_suffix(""))))
    return [copy_fault(other, *found) for other, found in copies if found and found[0] == name]
