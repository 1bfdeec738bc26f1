"""Builds this system's installers into dist/, and checks them. Needs only the standard library."""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from common import CACHE, CHECKOUT, HERE, Failure, exit_with, expect, run, step
from environment import build_python, renew_lock


def main() -> None:
    options = _options()
    expect(sys.version_info >= (3, 11), "Building needs Python 3.11 or later.")
    if options.lock:
        with step("Renewing the locks in packaging/"):
            renew_lock()
        return
    with _alone_in_the_cache():
        python = build_python()
        source = _clone(options.source, options.commit) if options.commit else options.source.resolve()
        _stage(python, "-B", HERE / "assemble.py", source)
        if options.check:
            _stage(*_as_root(), python, "-B", HERE / "check.py", source)


@contextmanager
def _alone_in_the_cache() -> Iterator[None]:
    """SQLite's is the standard library's one file lock that works on every system."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(CACHE / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Failure(f"Another build is using {CACHE}. Wait for it to end.") from None
        yield


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run package", description="Build this system's installers into dist/.")
    parser.add_argument("--check", action="store_true", help="then install, use, upgrade and remove them")
    parser.add_argument("--source", type=Path, default=CHECKOUT, metavar="DIR", help="build this folder's application")
    parser.add_argument("--commit", metavar="REV", help="build this commit, whatever the work tree holds")
    parser.add_argument("--lock", action="store_true", help="renew the dependency lock, and build nothing")
    return parser.parse_args()


def _clone(repository: Path, revision: str) -> Path:
    commit = run("git", "-C", repository, "rev-parse", "--verify", f"{revision}^{{commit}}")
    clone = CACHE / "source"
    if not (clone / ".git").exists():
        run("git", "init", "--quiet", clone)
    run("git", "fetch", "--quiet", "--update-shallow", repository.resolve(), commit, cwd=clone)
    run("git", "checkout", "--quiet", "--force", "--detach", commit, cwd=clone)
    return clone


def _as_root() -> list[str]:
    """Entering a Debian root takes root. Without it the check does what it can, and says so."""
    if sys.platform != "linux" or os.geteuid() == 0 or not shutil.which("sudo"):
        return []
    granted = subprocess.run(["sudo", "--validate" if sys.stdin.isatty() else "-nv"]).returncode == 0
    return ["sudo", "env", f"RECLEDGER_BUILD_CACHE={CACHE}"] if granted else []


def _stage(*command: str | Path) -> None:
    """The later stages need the locked libraries, so they run in the build environment."""
    if status := subprocess.run(command, env={**os.environ, "PYTHONUTF8": "1"}).returncode:
        sys.exit(status)


if __name__ == "__main__":
    exit_with(main)
