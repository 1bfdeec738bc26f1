"""What the Debian package and the portable archive share."""

import os
import shutil
from pathlib import Path

from common import run
from release import FROZEN, Release


def copy_program(target: Path, licences: Path) -> None:
    shutil.copytree(FROZEN / "recledger", target, symlinks=True)
    shutil.copytree(licences, target / "licences")


def write(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def pack_archive(folder: Path, target: Path, release: Release, *programs: Path) -> None:
    _settle(folder, release, programs)
    alike_anywhere = ("--format=gnu", "--sort=name", "--owner=root:0", "--group=root:0")
    run("tar", "-c", *alike_anywhere, "--use-compress-program=xz -6 -T0", "-f", target, folder.name, cwd=folder.parent)


def pack_package(folder: Path, target: Path, release: Release, *programs: Path) -> None:
    _settle(folder, release, programs)
    dated = os.environ | {"SOURCE_DATE_EPOCH": str(int(release.made.timestamp()))}
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", folder, target, env=dated)


def _settle(folder: Path, release: Release, programs: tuple[Path, ...]) -> None:
    """Modes and dates are the same whoever builds; only `programs` are executable."""
    made = release.made.timestamp()
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path in programs else 0o644)
        os.utime(path, (made, made), follow_symlinks=False)
