"""Where a build keeps things, and how it runs other programs. Needs only the standard library."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
DIST = CHECKOUT / "dist"
# Outside the checkout, since it holds a whole Debian system that linters and editors would walk through.
CACHE = Path(os.environ.get("RECLEDGER_BUILD_CACHE") or Path.home() / ".cache" / "recledger-build").resolve()

_LINES_OF_A_FAILURE = 40


class Failure(Exception):
    """Ends the build or the check with a message, and no traceback."""


def run(
    *command: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    given: bytes = b"",
    timeout: float | None = None,
) -> str:
    """The program's standard output. What else it says is shown only if it fails."""
    name = Path(command[0]).name  # never the arguments, which may hold a signing password
    try:
        ended = subprocess.run(command, cwd=cwd, env=env, input=given, capture_output=True, timeout=timeout)
    except FileNotFoundError:
        raise Failure(f"{name} is needed, and is not installed.") from None
    except subprocess.TimeoutExpired:
        raise Failure(f"{name} had not finished after {timeout} seconds.") from None
    if ended.returncode:
        said = (ended.stdout + ended.stderr).decode("utf-8", "replace").splitlines()[-_LINES_OF_A_FAILURE:]
        raise Failure("\n".join([f"{name} ended with status {ended.returncode}:", *said]))
    return ended.stdout.decode("utf-8", "replace").strip()


@contextmanager
def step(title: str) -> Iterator[None]:
    say(f"{title}...")
    start = time.monotonic()
    yield
    say(f"  done in {time.monotonic() - start:.0f} s")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def exit_with(main: Callable[[], None]) -> None:
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def sha256(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
