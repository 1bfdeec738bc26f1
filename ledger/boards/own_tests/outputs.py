"""A folder of clips or outputs: one folder for each product, and in it one file for each script."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from core.engine.words import listed
from core.records.board import Board
from core.text import one_line
from ledger.boards.editing.fields import squashed
from ledger.errors import Refusal

MAX_FILES = 5000

_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True)
class Outputs:
    files: dict[str, dict[str, Path]]  # by product and script; an empty file is not among them
    scripts: list[str]

    @property
    def failed(self) -> list[tuple[str, str]]:
        """Each product and script that has nothing to show."""
        return [(product, each) for product, own in self.files.items() for each in self.scripts if each not in own]


def find_outputs(folder: Path, board: Board) -> Outputs:
    if not folder.is_dir():
        raise Refusal(f"There is no folder {folder}.")
    found = {product: _by_script(product, own) for product, own in _product_folders(folder, board).items()}
    scripts = sorted({script for own in found.values() for script in own})
    if len(scripts) * len(found) > MAX_FILES:
        raise Refusal(f"These products and scripts make more than {MAX_FILES:,} runs, which is the limit.")
    if len(scripts) == sum(map(len, found.values())):
        raise Refusal("No two products have a file of the same name. Name each file after its script, alike for all.")
    files = {
        product: {script: path for script, path in own.items() if path.stat().st_size} for product, own in found.items()
    }
    if not any(files.values()):
        raise Refusal("Every file is empty, so there is nothing to rate.")
    return Outputs(files, scripts)


def _product_folders(folder: Path, board: Board) -> dict[str, Path]:
    candidates = [each.product for each in board.candidates]
    found: dict[str, Path] = {}
    for path in sorted(each for each in folder.iterdir() if each.is_dir() and _is_wanted(each)):
        # A folder's name cannot hold all that a product's can, such as a slash.
        alike = (
            [path.name] if path.name in candidates else [p for p in candidates if squashed(p) == squashed(path.name)]
        )
        if len(alike) != 1:
            known = f"Its candidates are {listed(candidates, 8)}." if candidates else "It has none yet."
            raise Refusal(f"The folder {path.name} is not named after one candidate of {board.title}. {known}")
        if found.setdefault(alike[0], path) != path:
            raise Refusal(f"The folders {found[alike[0]].name} and {path.name} both stand for {alike[0]}.")
    if len(found) < 2:
        raise Refusal(f"{folder.name} must hold a folder for each product, named after it, and at least two of them.")
    return found


def _by_script(product: str, folder: Path) -> dict[str, Path]:
    own_name = re.compile(rf"(?<![^\W_])(?:{re.escape(folder.name)}|{re.escape(product)})(?![^\W_])", re.IGNORECASE)
    found: dict[str, Path] = {}
    for path in _files_in(folder):
        stem = path.relative_to(folder).with_suffix("").as_posix()
        script = one_line(own_name.sub("", stem)).strip("-_. ").casefold() or "script"
        if found.setdefault(script, path) != path:
            raise Refusal(f"{folder.name} has two files for one script: {found[script].name} and {path.name}.")
        if len(found) > MAX_FILES:
            raise Refusal(f"{folder.name} holds more than {MAX_FILES:,} files, which is the limit.")
    return dict(sorted(found.items()))


def _files_in(folder: Path) -> Iterator[Path]:
    for path in filter(_is_wanted, folder.iterdir()):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_in(path)


def _is_wanted(path: Path) -> bool:
    return path.name[0] not in ".~" and path.name.lower() not in _LITTER
