"""The team's own guidelines for checkers: one plain file."""

from importlib.resources import files
from pathlib import Path

from core.files.text import MEGABYTE, decode, read_bytes, write_atomically
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked

GUIDELINES = "guidelines.txt"


def read_guidelines(root: Path) -> str:
    """The team's text, or a starting point until it has one."""
    if not (root / GUIDELINES).exists():
        return files("resources").joinpath(GUIDELINES).read_text(encoding="utf-8")
    try:
        return decode(read_bytes(root / GUIDELINES, MEGABYTE))
    except ValueError as error:
        raise Refusal(f"{GUIDELINES}: {error}.") from None


def save_guidelines(root: Path, text: str) -> None:
    with files_locked(root):
        write_atomically(root / GUIDELINES, text)
