"""Someone who has installed recledger."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

import psutil

from common import Failure, expect, run

T = TypeVar("T")

NAME = "Zoë O'Hara Müller"  # and so the home folder's name
PATIENCE_SECONDS = 240


@dataclass(frozen=True)
class Person:
    command: Sequence[str | Path]
    environment: dict[str, str]
    home: Path  # as the program sees it
    root: Path | None = None  # the folder that the program takes for /

    @property
    def sample(self) -> Path:
        return self.home / "Échantillon n° 1"

    def outside(self, path: Path) -> Path:
        """Where the check finds what the program calls `path`."""
        return self.root / path.relative_to("/") if self.root else path

    def run(self, *arguments: str | Path, given: bytes = b"") -> str:
        environment = self.environment | {"RECLEDGER_DEBUG": "1"}
        try:
            return run(*self.command, *arguments, env=environment, given=given, timeout=PATIENCE_SECONDS)
        except Failure as failure:
            raise Failure(f"recledger {' '.join(map(str, arguments))}\n{failure}") from None

    def listed(self, workspace: Path, what: str) -> Any:
        return json.loads(self.run("-w", workspace, what, "--json"))

    @contextmanager
    def started(self, *arguments: str | Path, **variables: str) -> Iterator[subprocess.Popen[bytes]]:
        with TemporaryFile() as output:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            process = subprocess.Popen([*self.command, *arguments], env=self.environment | variables, **streams)
            try:
                yield process
            except Failure as failure:
                output.seek(0)
                raise Failure(f"{failure}\n{output.read().decode('utf-8', 'replace')}") from None
            finally:
                _end_with_its_helpers(process)
            output.seek(0)
            said = output.read().decode("utf-8", "replace")  # by the helpers too, which share its standard error
            expect(not re.search("Traceback|unexpected error", said), f"The window or a helper has failed:\n{said}")

    def expect_empty_logs(self, workspace: Path) -> None:
        for log in self.outside(workspace).glob(".local/logs/*.log"):
            said = log.read_text(encoding="utf-8")
            expect(not said, f"{log.name} holds an error:\n{said}")


def wait_for(what: str, look: Callable[[], T], process: subprocess.Popen[bytes], pause: float = 1.0) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        expect(process.poll() is None, f"The program ended with status {process.returncode}, before {what}.")
        expect(time.monotonic() < deadline, f"Gave up waiting for {what}.")
        time.sleep(pause)
    return found


def _end_with_its_helpers(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        helpers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for helper in helpers:
            with suppress(psutil.NoSuchProcess):
                helper.kill()
        psutil.wait_procs(helpers, timeout=2)
    process.wait()
