"""Which of a workspace's plain files a backup holds: only ours, since its folder may hold much else."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.files.text import decode
from ledger.workspace.manifest import LOCAL, MANIFEST

_OWN_TEST_KEYS = f"{LOCAL}/own-tests"  # without them, filled rating sheets mean nothing
_STANDARD = (
    *(MANIFEST, ".gitattributes", "allowlist.toml", "corrections.jsonl", "guidelines.txt"),
    *("rights", "boards", "evidence", "prices", "observations", "snapshots", "answers", "ledger"),
    _OWN_TEST_KEYS,
)


def plain_files(root: Path) -> list[Path]:
    standard = (path for name in _STANDARD for path in (root / name, *(root / name).rglob("*")))
    found = {path for path in standard if path.suffix != ".tmp"} | cited_observations(root)
    return sorted(filter(os.path.isfile, found))


def is_standard(root: Path, path: Path) -> bool:
    return any(path.is_relative_to(root / name) for name in _STANDARD)


def cited_observations(root: Path) -> set[Path]:
    """Wherever in the workspace they lie. Rows come from outside, so none may name git's files or this computer's."""
    cited, inside = set(), root.resolve()
    for name in set(_cited_names(root)):
        with suppress(OSError, RuntimeError, ValueError):
            path = Path(os.path.normpath(root / name.strip().replace("\\", "/")))
            parts = (*path.relative_to(root).parts, *path.resolve().relative_to(inside).parts)
            if {".git", LOCAL}.isdisjoint(part.lower() for part in parts):
                cited.add(path)
    return cited


def _cited_names(root: Path) -> Iterator[str]:
    """Also those of rows that are faulty or corrected: the first may be mended, and snapshots rest on the second."""
    for file in (root / "evidence").rglob("*"):
        with suppress(OSError, ValueError):
            for line in decode(file.read_bytes()).split("\n") if file.is_file() else ():
                if '"observations"' in line:
                    with suppress(ValueError, LookupError, TypeError, RecursionError):
                        yield str(json.loads(line)["observations"]["file"])
