"""What the Debian package and the portable archive share."""

import shutil
from pathlib import Path

import tar_xz
from common import CACHE
from release import FROZEN, Release


def copy_program(target: Path, licences: Path) -> None:
    shutil.copytree(FROZEN / "recledger", target, symlinks=True)
    shutil.copytree(licences, target / "licences")


def write(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def pack(folder: Path, prefix: str, target: Path, release: Release, *programs: Path) -> None:
    mtime = int(release.made.timestamp())
    tar_xz.write(folder, prefix, target, mtime=mtime, programs=programs, cache=CACHE / "compressed")
