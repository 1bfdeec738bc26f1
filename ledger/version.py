"""Which code this is."""

import json
import subprocess
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

STAMP = "commit.json"  # in resources, where packaging/build_hook.py puts it

_CHECKOUT = Path(__file__).parents[1]


@cache
def application_version() -> str:
    return version("recledger")


@cache
def code_commit() -> tuple[str | None, bool]:
    """The commit, if it is known, and whether the files differed from it. A build carries both in its stamp."""
    stamp = files("resources") / STAMP
    if stamp.is_file():
        stamped = json.loads(stamp.read_text(encoding="utf-8"))
        return stamped["commit"], stamped["modified"]
    return checkout_commit(_CHECKOUT)


def checkout_commit(folder: Path) -> tuple[str | None, bool]:
    # Left to itself git would look upwards, and answer for whatever repository an environment happens to lie in.
    if not (folder / ".git").exists():
        return None, False

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "-C", str(folder), *arguments]
        return subprocess.run(command, capture_output=True, check=True, timeout=20).stdout.decode(errors="replace")

    try:
        return git("rev-parse", "HEAD").strip(), bool(git("status", "--porcelain", "--untracked-files=no"))
    except (OSError, subprocess.SubprocessError):
        return None, False
