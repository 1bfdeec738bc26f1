"""From source to installers: wheel, frozen program, licences, packages, checksums. Runs in the build environment."""

import hashlib
import os
import sys
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import debian_package
import disk_image
import icons
import notices
import portable_archive
import sbom
import windows_installer
from common import CACHE, DIST, HERE, emptied, exit_with, expect, files_in, run, say, sha256, step
from components import bundled_components
from environment import LOCK
from pins import unmet_requirements
from release import APPLICATION, FROZEN, ICONS, WORK, Release

CHECKSUMS = DIST / "SHA256SUMS"

_FREEZE_INPUTS = ("recledger.spec", "contents.py", "frozen/entry.py", "icons.py", "publisher.toml", LOCK.name)
_SIGNING = ("RECLEDGER_GPG_KEY", "RECLEDGER_WINDOWS_CERTIFICATE", "RECLEDGER_NOTARY_KEY")


def main() -> None:
    source = Path(sys.argv[1])
    release = Release.of(source)
    with step("Building the wheel"):
        wheel = _unpack_wheel(source)
    identity = os.environ.get("RECLEDGER_MACOS_IDENTITY")  # PyInstaller signs as it goes
    frozen_from = _digest([wheel, *(HERE / name for name in _FREEZE_INPUTS)], sys.version, identity)
    if not _was_made("frozen", frozen_from, FROZEN):
        with step("Freezing"):
            _freeze()
        _note("frozen", frozen_from, FROZEN)
    recipes = [file for file in files_in(HERE) if not {"__pycache__", "checks"} & {*file.relative_to(HERE).parts}]
    packed_from = _digest(recipes, frozen_from, release, *map(os.environ.get, _SIGNING))
    if not _was_made("packed", packed_from, DIST):
        _pack(release)
        _note("packed", packed_from, DIST)
    for file in files_in(DIST):
        say(f"{file.stat().st_size / 1e6:7.1f} MB  {file}")


def _unpack_wheel(source: Path) -> Path:
    """The program is frozen from a wheel, so that it holds what pip would install, and the stamp of its commit."""
    folder = emptied(CACHE / "wheel")
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=source)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(emptied(APPLICATION))
    [metadata] = APPLICATION.glob("*.dist-info")
    unmet = unmet_requirements(PathDistribution(metadata).requires or [])
    expect(not unmet, f"The lock does not provide {', '.join(unmet)}. Renew it with ./run package --lock.")
    return wheel


def _freeze() -> None:
    icons.draw(APPLICATION / "resources/icons/recledger.svg", emptied(ICONS))
    folders = (f"--workpath={emptied(WORK)}", f"--distpath={emptied(FROZEN)}")
    # A fixed hash seed gives the same bytecode each time.
    environment = {**os.environ, "PYTHONPATH": str(APPLICATION), "PYTHONHASHSEED": "1"}
    # On Windows PyInstaller imports every package, and litellm would download its prices.
    environment |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true"}
    run(sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", *folders, HERE / "recledger.spec", env=environment)


def _pack(release: Release) -> None:
    emptied(DIST)
    with step("Gathering licences and the list of components"):
        components, licences = bundled_components(), emptied(CACHE / "licences")
        notices.write(components, licences)
        for file in (licences / "components.cdx.json", release.file(".cdx.json")):
            sbom.write(release, components, file)
    if sys.platform == "win32":
        with step("Making the Windows installer"):
            windows_installer.make(release, licences)
    elif sys.platform == "darwin":
        with step("Making the disk image"):
            disk_image.make(release, licences)
    else:
        with step("Making the Debian package"):
            debian_package.make(release, licences)
        with step("Making the portable archive"):
            portable_archive.make(release, licences)
    lines = [f"{sha256(file)}  {file.name}\n" for file in files_in(DIST)]
    CHECKSUMS.write_text("".join(lines), encoding="utf-8", newline="\n")
    if key := os.environ.get("RECLEDGER_GPG_KEY"):
        run("gpg", "--batch", "--local-user", key, "--armor", "--detach-sign", CHECKSUMS)


def _digest(files: list[Path], *facts: object) -> str:
    return hashlib.sha256(repr([*map(sha256, files), *facts]).encode()).hexdigest()


def _was_made(stage: str, inputs: str, folder: Path) -> bool:
    note = CACHE / f"{stage}-from"
    return note.exists() and note.read_text(encoding="utf-8") == _digest(files_in(folder), inputs)


def _note(stage: str, inputs: str, folder: Path) -> None:
    (CACHE / f"{stage}-from").write_text(_digest(files_in(folder), inputs), encoding="utf-8")


if __name__ == "__main__":
    exit_with(main)
