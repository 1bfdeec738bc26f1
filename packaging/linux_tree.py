"""What the Debian package and the portable archive share."""

import os
import shutil
from pathlib import Path

from common import files_in
from release import FROZEN, Release


def copy_program(target: Path, licences: Path) -> None:
    shutil.copytree(FROZEN / "recledger", target, symlinks=True)
    shutil.copytree(licences, target / "licences")


def write(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def even_out(folder: Path, release: Release, programs: list[Path]) -> None:
    """Gives every file the same mode and date, whatever the builder's umask and clock."""
    files, moment = set(files_in(folder)), release.made.timestamp()
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o644 if path in files and path not in programs else 0o755)
        os.utime(path, (moment, moment), follow_symlinks=False)


def xz_level(quick: bool) -> int:
    return 0 if quick else 3
