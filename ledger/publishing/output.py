"""The folder that holds the site. It is replaced whole, and only if it is ours."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from core.files.replacing import put_back, replace_folder
from core.files.sealing import as_bytes
from core.files.system_errors import naming
from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.workspace.folders import SITE_CHOICE, find_private_folder, private_folder
from ledger.workspace.manifest import read_manifest

MARKER = ".recledger-site.json"

# A folder that holds only these is a web host's checkout, waiting for a site.
_HOSTING = {".git", ".gitignore", ".gitkeep", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini"}
_WORKSPACE_FOLDERS = {
    "boards",
    "evidence",
    "prices",
    "observations",
    "rights",
    "snapshots",
    "answers",
    "ledger",
    ".local",
}


def chosen_folder(root: Path) -> Path:
    """Where the window publishes this workspace, on this computer."""
    try:
        return root / ((find_private_folder(root) / SITE_CHOICE).read_text(encoding="utf-8") or "site")
    except (OSError, ValueError):
        return root / "site"


def choose_folder(root: Path, folder: Path) -> None:
    Output(root, folder, read_manifest(root)[0].sample)  # refuses one that could never be published to
    write_atomically(private_folder(root) / SITE_CHOICE, str(folder))


class Contents(BaseModel):
    sample: bool
    boards: dict[str, str] = {}  # the folder of the snapshot that each shows
    files: list[str] = []


class Output:
    def __init__(self, root: Path, folder: Path, sample: bool) -> None:
        """Raises Refusal for a folder that must not be replaced."""
        self.folder, self._sample = folder.expanduser().resolve(), sample
        root = root.resolve()
        inner = self.folder.relative_to(root).parts if self.folder.is_relative_to(root) else ()
        if root.is_relative_to(self.folder) or (inner and inner[0].casefold() in _WORKSPACE_FOLDERS):
            raise Refusal(f"{folder} holds the workspace's own files. Give the site a folder of its own.")
        self._draft = self.folder.with_name(f".{self.folder.name}.recledger-new")
        self._aside = self.folder.with_name(f".{self.folder.name}.recledger-old")
        self.present = self._look()

    @contextmanager
    def drafting(self) -> Iterator[Path]:
        """A new folder beside the site. Whatever is still in it at the end is removed."""
        made = [each for each in self.folder.parents if not each.exists()]
        put_back(self.folder, self._aside)
        self._tidy()
        try:
            with naming(self.folder):
                self._draft.mkdir(parents=True)
                yield self._draft
        finally:
            self._tidy()
            for parent in () if self.folder.exists() else filter(Path.is_dir, made):
                parent.rmdir()

    def finish_draft(self, boards: Mapping[str, str], files: Sequence[str]) -> None:
        contents = Contents(sample=self._sample, boards=dict(boards), files=sorted(files))
        (self._draft / MARKER).write_bytes(as_bytes(contents.model_dump(), depth=2))
        if self.folder.exists():
            self._carry_over(self.folder, {MARKER, *self._look().files})
            shutil.copymode(self.folder, self._draft)

    def replace(self) -> None:
        replace_folder(self._draft, self.folder, self._aside)

    def _look(self) -> Contents:
        folder = self.folder if self.folder.exists() or not self._aside.is_dir() else self._aside
        if not folder.exists():
            return Contents(sample=self._sample)
        if not folder.is_dir():
            raise Refusal(f"{folder} is a file, not a folder.")
        if os.path.ismount(folder):
            raise Refusal(f"{folder} is the top of a drive, which cannot be replaced. Use a folder inside it.")
        if {entry.name for entry in folder.iterdir()} <= _HOSTING:
            return Contents(sample=self._sample)
        try:
            contents = Contents.model_validate_json((folder / MARKER).read_bytes())
        except (OSError, ValueError):
            advice = "Choose an empty folder, or a new one."
            raise Refusal(f"{folder} is not empty, and is not a site that recledger built. {advice}") from None
        if self._sample and not contents.sample:
            raise Refusal(f"{folder} holds a real site, which a SAMPLE workspace may not replace.")
        return contents

    def _carry_over(self, folder: Path, ours: set[str]) -> None:
        """What people have added to the site, such as a CNAME or a .git folder, stays in it."""
        entries = list(folder.iterdir())
        if not entries and folder != self.folder:
            (self._draft / folder.relative_to(self.folder)).mkdir(parents=True, exist_ok=True)
        for entry in entries:
            name = entry.relative_to(self.folder)
            target = self._draft / name
            if entry.is_dir() and not entry.is_symlink():
                self._carry_over(entry, ours)
            elif name.as_posix() not in ours:
                if target.exists():
                    raise Refusal(f"{entry} was not written by recledger, and the site needs its name. Move it away.")
                target.parent.mkdir(parents=True, exist_ok=True)
                try:
                    os.link(entry, target, follow_symlinks=False)
                except (OSError, NotImplementedError):
                    shutil.copy2(entry, target, follow_symlinks=False)

    def _tidy(self) -> None:
        shutil.rmtree(self._draft, ignore_errors=True)
        if self.folder.exists():
            shutil.rmtree(self._aside, ignore_errors=True)
