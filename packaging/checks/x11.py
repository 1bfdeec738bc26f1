"""The window on a virtual screen, worked from the keyboard. The X server stays outside the clean root."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from checks.journey import wait_for_proposals
from checks.person import NAME, PATIENCE_SECONDS, Person, wait_for
from common import Failure, expect, run
from desktop.screens import SCREENS


@dataclass(frozen=True)
class Display:
    name: str

    def xdotool(self, *arguments: str) -> str:
        return run("xdotool", *arguments, env={**os.environ, "DISPLAY": self.name, "LC_ALL": "C.UTF-8"})

    def window(self) -> str | None:
        try:
            return self.xdotool("search", "--onlyvisible", "--name", "SAMPLE.*recledger").split()[0]
        except Failure:
            return None

    def press(self, window: str, key: str) -> None:
        self.xdotool("windowfocus", "--sync", window, "sleep", "0.3", "key", key)


@contextmanager
def virtual_display() -> Iterator[Display]:
    command = ("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset", "-nolisten", "tcp")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            expect(number, "Xvfb did not start.")
            yield Display(f":{number}")
        finally:
            server.terminate()


def check_the_demo(person: Person, display: Display) -> None:
    """Waits for the proposals, accepts one, visits every screen and closes the window."""
    _give_a_name(person)
    with person.started("-w", person.sample, "demo", DISPLAY=display.name) as process:
        window = wait_for("the window", display.window, process)
        wait_for_proposals(person, process)

        def accept() -> object:
            display.press(window, "a")
            return person.listed(person.sample, "rows")

        wait_for("a row accepted in the window", accept, process)
        for number in range(2, len(SCREENS) + 1):
            display.press(window, f"ctrl+{number % 10}")
            time.sleep(1)  # for what the screen loads in the background, whose errors would reach the logs
        display.press(window, "ctrl+q")
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE_SECONDS)
        expect(process.returncode == 0, f"The window closed with status {process.returncode}.")
    person.expect_empty_logs(person.sample)


def seconds_to_start(person: Person, display: Display) -> float:
    start = time.perf_counter()
    with person.started("-w", person.sample, "demo", DISPLAY=display.name) as process:
        wait_for("the window", display.window, process, pause=0.02)
        return time.perf_counter() - start


def _give_a_name(person: Person) -> None:
    """As if this person had opened recledger before, so that nothing asks for it."""
    home = person.outside(person.home)
    preferences = Path(".local/share/recledger/preferences.json")
    (home / preferences).parent.mkdir(parents=True, exist_ok=True)
    (home / preferences).write_text(json.dumps({"checker": NAME}), encoding="utf-8")
    for made in (preferences, *preferences.parents):
        os.chown(home / made, home.stat().st_uid, home.stat().st_gid)
