"""The archive for Linux that runs wherever it is unpacked, and needs no root."""

import shutil
from pathlib import Path

from common import CACHE, HERE, emptied, run
from linux_tree import copy_program, even_out, write, xz_level
from release import ICONS, Release, filled


def make(release: Release, licences: Path, quick: bool) -> None:
    staging = emptied(CACHE / "portable")
    folder = staging / f"recledger-{release.version}"
    copy_program(folder, licences)
    shutil.copy(HERE / "linux/add-to-menu", folder)
    shutil.copy(ICONS / "recledger.svg", folder)
    write(folder / "_internal/recledger.desktop", (HERE / "linux/recledger.desktop").read_bytes())
    write(folder / "README.txt", filled("linux/README.txt", version=release.version))
    even_out(folder, release, [folder / "recledger", folder / "add-to-menu"])
    same_anywhere = ("--sort=name", "--owner=0", "--group=0", "--numeric-owner")
    compress = f"--use-compress-program=xz --threads=0 -{xz_level(quick)}"
    run("tar", "--create", *same_anywhere, compress, "--file", release.file(".tar.xz"), folder.name, cwd=staging)
    shutil.rmtree(staging)
