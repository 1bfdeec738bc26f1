"""workspace.toml, the one file that makes a folder a workspace."""

import re
from pathlib import Path

from pydantic import BaseModel, Field

from core.files.faults import Fault
from core.files.text import write_atomically
from core.files.toml import read_toml
from core.text import one_line
from ledger.errors import Refusal
from ledger.workspace.editing import update_toml

MANIFEST = "workspace.toml"
FORMAT = 1
LOCAL = ".local"
_GIT_ATTRIBUTES = """# Rows are only ever appended, so when two people add some at once git can keep both sets.
*.jsonl merge=union
"""


class _Format(BaseModel):
    format: int = Field(default=FORMAT, ge=1)


class _Marking(BaseModel):
    sample: bool = False


class Manifest(_Format, _Marking):
    name: str = ""  # on the public site, its publisher
    contact: str = ""  # where its readers send corrections
    url: str = ""  # where it is hosted, which a sitemap and link previews need
    second_check_share: float = Field(default=0.1, ge=0, le=1)
    named_checkers: list[str] = []  # those who have chosen to be named on the public site
    # These three are written when the workspace moves to a server.
    team_database: str | None = None  # a hint for colleagues; nothing connects to it unasked
    spend_cap: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    token_cap: int | None = Field(default=None, ge=0)

    @property
    def mark(self) -> dict[str, str]:
        """What every exported record carries."""
        return {"sample": "SAMPLE"} if self.sample else {}


def read_manifest(root: Path) -> tuple[Manifest, list[Fault]]:
    """A broken manifest gives its faults and stands in with defaults, so that the workspace still opens."""
    manifest, faults = read_toml(root, MANIFEST, Manifest)
    stated = manifest or read_toml(root, MANIFEST, _Format)[0]
    if stated and stated.format > FORMAT:
        raise Refusal(f"This workspace has format {stated.format}. Update recledger to open it.")
    if manifest is None:
        marking = read_toml(root, MANIFEST, _Marking)[0]
        manifest = Manifest(sample=bool(marking and marking.sample))
    manifest.name = manifest.name or root.resolve().name
    return manifest, faults


def create_workspace(root: Path, *, name: str | None = None, sample: bool = False) -> bool:
    """Make `root` a workspace. False if it already is one; nothing is ever overwritten."""
    if (root / MANIFEST).exists():
        return False
    if root.exists() and not root.is_dir():
        raise Refusal(f"{root} is a file, not a folder.")
    make_local_folder(root)
    if not (root / ".gitattributes").exists():
        write_atomically(root / ".gitattributes", _GIT_ATTRIBUTES)
    update_toml(root, MANIFEST, {"format": FORMAT, "name": name or root.resolve().name, "sample": sample})
    return True


def holds_other_things(folder: Path) -> bool:
    """If so, a new workspace's files would be strewn among them."""
    return not (folder / MANIFEST).exists() and (folder == Path.home() or any(folder.glob("[!.]*")))


def folder_named(parent: Path, name: str) -> Path:
    name = one_line(name)
    if not name or name.startswith(".") or any(mark in name for mark in '/\\:*?"<>|'):
        raise Refusal("Give a name that a folder can have: no slash, colon or the like, and no dot at its start.")
    return parent / name


def set_second_check_share(root: Path, share: float) -> None:
    update_toml(root, MANIFEST, {"second_check_share": share})


def set_publisher(root: Path, name: str, contact: str, url: str) -> None:
    name, contact, url = one_line(name), one_line(contact), url.strip()
    if not name:
        raise Refusal("Give the name under which you publish.")
    if not contact:
        raise Refusal("Give an email address, a web page or a postal address, so that errors can be reported.")
    if url and not site_address(url):
        raise Refusal("The site's address must be like https://example.org/advice/, or left blank.")
    update_toml(root, MANIFEST, {"name": name, "contact": contact, "url": site_address(url)})


def site_address(url: str) -> str | None:
    """Ending in a slash; None unless it is a web address of a folder, with no user name or parameter."""
    url = url.strip().removesuffix("index.html").rstrip("/")
    return f"{url}/" if re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url) else None


def set_named(root: Path, checker: str, named: bool) -> None:
    others = [name for name in read_manifest(root)[0].named_checkers if name != checker]
    update_toml(root, MANIFEST, {"named_checkers": [*others, *[checker] * named]})


def make_local_folder(root: Path) -> Path:
    local = root / LOCAL
    if not (local / ".gitignore").exists():
        write_atomically(local / ".gitignore", "*\n")
    return local
