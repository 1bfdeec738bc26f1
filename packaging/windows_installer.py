"""The Windows installer, made with NSIS. Signed if there is a certificate. Run as a script, it signs one file."""

import os
import shutil
import sys
from pathlib import Path

from common import CACHE, HERE, Failure, emptied, exit_with, files_in, run
from release import FROZEN, ICONS, Release

_CERTIFICATE = "RECLEDGER_WINDOWS_CERTIFICATE"


def make(release: Release, licences: Path) -> None:
    program, installer = emptied(CACHE / "setup") / "recledger", release.file("-setup.exe")
    shutil.copytree(FROZEN / "recledger", program)
    shutil.copytree(licences, program / "licences")
    if signed := bool(os.environ.get(_CERTIFICATE)):
        _sign(*program.glob("*.exe"))
    compile_script(release, program, installer, signed=signed)
    if signed:
        _sign(installer)
    shutil.rmtree(program)


def compile_script(release: Release, program: Path, installer: Path, *, signed: bool = False) -> None:
    numbers = [*(part for part in release.version.split(".") if part.isdigit()), "0", "0", "0"][:4]
    defined = {
        "VERSION": release.version,
        "VERSION_NUMBERS": ".".join(numbers),
        "PUBLISHER": release.publisher.name,
        "PROGRAM": program,
        "KILOBYTES": sum(file.stat().st_size for file in files_in(program)) // 1024,
        "ICON": ICONS / "recledger.ico",
        "INSTALLER": installer,
        # The uninstaller exists only inside makensis, which calls back to have it signed.
        **({"PYTHON": sys.executable, "SIGNER": __file__} if signed else {}),
    }
    options = (f"-D{name}={value}" for name, value in defined.items())
    run(_tool("makensis", "NSIS/makensis.exe"), "-WX", "-V2", *options, HERE / "windows/installer.nsi")


def _sign(*files: Path) -> None:
    key = ["/f", os.environ[_CERTIFICATE]]
    if password := os.environ.get("RECLEDGER_WINDOWS_PASSWORD"):
        key += ["/p", password]
    if clock := os.environ.get("RECLEDGER_WINDOWS_TIMESTAMP_URL"):
        key += ["/tr", clock, "/td", "sha256"]
    run(_tool("signtool", "Windows Kits/10/bin/*/x64/signtool.exe"), "sign", "/fd", "sha256", *key, *files)


def _tool(name: str, usual_place: str) -> str | Path:
    """Neither NSIS nor the Windows SDK puts itself on the PATH."""
    installed = sorted(Path(folder).glob(usual_place)) if (folder := os.environ.get("PROGRAMFILES(X86)")) else []
    if found := shutil.which(name) or next(reversed(installed), None):
        return found
    raise Failure(f"{name} is needed, and is not installed.")


if __name__ == "__main__":
    exit_with(lambda: _sign(Path(sys.argv[1])))
