"""Starts this program again, for work that must stay out of the window's process."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from ledger.workspace.secrets import environment_with_secrets

_MOST_RESTARTS = 10
_PATIENCE_SECONDS = 20  # the worker's last act is to write the mirror


def own_command(root: Path, *arguments: str) -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, "-w", str(root), *arguments]
    # -P keeps the current folder off the import path: a workspace has a `ledger` folder of its own.
    return [sys.executable, "-P", "-c", "from desktop.cli.main import main; main()", "-w", str(root), *arguments]


class WorkerProcess:
    """Fetches, reads and calls models. It talks to the window only through the database."""

    def __init__(self, root: Path) -> None:
        self._command = own_command(root, "_work")
        self._process: subprocess.Popen[bytes] | None = None
        self._starts = 0

    @property
    def has_given_up(self) -> bool:
        return self._starts > _MOST_RESTARTS and not self._is_running()

    def keep_running(self) -> None:
        if not self._is_running() and not self.has_given_up:
            self.stop()
            self._starts += 1
            # A windowed program on Windows has no standard error, and would hand down a broken pipe in its place.
            errors = None if sys.__stderr__ else subprocess.DEVNULL
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=environment_with_secrets(),
            )

    def restart(self) -> None:
        """So that it takes up a key that has been entered. Its tasks go on where they were."""
        self.stop()
        self._starts = 0

    def stop(self) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.communicate(timeout=_PATIENCE_SECONDS)
            self._process.kill()
            self._process.wait()
            self._process = None

    def _is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None
