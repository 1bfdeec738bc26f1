"""The archive for Linux that runs wherever it is unpacked, and needs no root."""

import shutil
from pathlib import Path

from common import CACHE, HERE, emptied
from linux_tree import copy_program, pack_archive, write
from release import ICONS, Release, filled


def make(release: Release, licences: Path) -> None:
    staging = emptied(CACHE / "portable")
    folder = staging / f"recledger-{release.version}"
    copy_program(folder, licences)
    shutil.copy(HERE / "linux/add-to-menu", folder)
    shutil.copy(ICONS / "recledger.svg", folder)
    write(folder / "_internal/recledger.desktop", (HERE / "linux/recledger.desktop").read_bytes())
    write(folder / "README.txt", filled("linux/README.txt", version=release.version))
    pack_archive(folder, release.file(".tar.xz"), release, folder / "recledger", folder / "add-to-menu")
    shutil.rmtree(staging)
