"""The folder of third-party licences that ships with the program."""

import shutil
import sys
from pathlib import Path

from components import Component
from release import filled

_QT_FOLDERS = {"win32": r"_internal\PySide6", "darwin": "recledger.app/Contents/Frameworks/PySide6/Qt"}


def write(components: list[Component], folder: Path) -> None:
    for component in components:
        for name, source in component.notices.items():
            target = folder / component.name / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    text = filled(
        "licences/README.txt",
        qt_version=next(component.version for component in components if component.name == "qt"),
        qt_folder=_QT_FOLDERS.get(sys.platform, "_internal/PySide6/Qt"),
        components="\n".join(f"{c.name} {c.version}: {c.licence}  {c.homepage}".rstrip() for c in components),
    )
    (folder / "README.txt").write_text(text, encoding="utf-8")
