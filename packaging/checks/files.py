"""What can be told of an installer or an installation without running it."""

import json
from pathlib import Path

from common import DIST, expect, files_in, say, sha256

_MOST_TO_DOWNLOAD = 150e6
_MOST_INSTALLED = 450e6


def check_downloads() -> None:
    listed = dict(line.split("  ")[::-1] for line in (DIST / "SHA256SUMS").read_text(encoding="utf-8").splitlines())
    for file in files_in(DIST):
        if not file.name.startswith("SHA256SUMS"):
            expect(listed.get(file.name) == sha256(file), f"SHA256SUMS does not match {file.name}.")
            _within(f"{file.name} to download", file.stat().st_size, _MOST_TO_DOWNLOAD)


def check_installation(folder: Path, licences: str = "licences") -> None:
    installed = files_in(folder)
    _within("Installed", sum(file.stat().st_size for file in installed), _MOST_INSTALLED)
    listed = json.loads((folder / licences / "components.cdx.json").read_text(encoding="utf-8"))["components"]
    names = {component["name"] for component in listed}
    expect({"litellm", "python", "qt"} <= names, f"The list of components is incomplete: {sorted(names)}")
    for name in names:
        expect(files_in(folder / licences / name), f"No licence of {name} is installed.")
    is_apart = any(file.name in ("libQt6Core.so.6", "Qt6Core.dll", "QtCore") for file in installed)
    expect(is_apart, "Qt is not installed as shared libraries, which could be replaced.")


def fingerprint(folder: Path) -> dict[Path, str]:
    return {file: sha256(file) for file in files_in(folder)}


def _within(what: str, size: int, limit: float) -> None:
    say(f"{what}: {size / 1e6:.1f} MB (at most {limit / 1e6:.0f})")
    expect(size <= limit, "That is too large.")
