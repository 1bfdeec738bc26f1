"""The dependency lock, and the environment that is installed from it. Needs only the standard library."""

import hashlib
import shutil
import sys
import tomllib
import venv
from pathlib import Path

from common import CACHE, CHECKOUT, HERE, run, step

LOCK = HERE / "requirements.lock"
DEVELOPMENT_LOCK = HERE / "development.lock"  # apart, so that no tool of ours is frozen into an installer
_OLDEST_PYTHON = "3.11"


def build_python() -> Path:
    """The Python of an environment that holds exactly what the lock names. Made again when either changes."""
    folder = CACHE / "environment"
    stamp, wanted = folder / "made-from", f"{sys.base_prefix} {hashlib.sha256(LOCK.read_bytes()).hexdigest()}"
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == wanted):
        with step("Installing the locked dependencies"):
            # Wheels only: building a source archive would fetch tools that no hash covers.
            pip_install(_new_environment(folder), "--require-hashes", "--only-binary=:all:", "-r", LOCK)
        stamp.write_text(wanted, encoding="utf-8")
    return _python_in(folder)


def renew_lock() -> None:
    """For all three systems at once. A pin that pyproject.toml still allows stays; the rest are the newest."""
    folder = CACHE / "resolver"
    python = _new_environment(folder)
    pip_install(python, "uv")
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    tools = "\n".join(project["optional-dependencies"]["dev"]).encode()
    options = ("--universal", "--generate-hashes", "--no-header", "--only-binary=:all:", "--no-config", "--quiet")
    resolve = (python, "-m", "uv", "pip", "compile", *options, f"--python-version={_OLDEST_PYTHON}")
    run(*resolve, "pyproject.toml", "packaging/tools.in", "-o", LOCK, cwd=CHECKOUT)
    run(*resolve, "-", "--constraint=packaging/requirements.lock", "-o", DEVELOPMENT_LOCK, cwd=CHECKOUT, given=tools)
    for lock in (LOCK, DEVELOPMENT_LOCK):
        pins = lock.read_text(encoding="utf-8")
        lock.write_text(f"# Written by ./run package --lock\n{pins}", encoding="utf-8", newline="\n")
    shutil.rmtree(folder)


def pip_install(python: Path, *arguments: str | Path) -> None:
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def _new_environment(folder: Path) -> Path:
    venv.create(folder, clear=True, with_pip=True, symlinks=sys.platform != "win32")
    return _python_in(folder)


def _python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
