"""The Windows installer. It really installs for the present user, so it refuses where recledger is installed."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

from checks import files, journey
from checks.person import NAME, PATIENCE_SECONDS, Person
from common import emptied, expect, step
from release import Release

_IS_OPEN = 3  # the installer's exit status


def check(release: Release, scratch: Path) -> None:
    shortcut = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/recledger.lnk")
    expect(not shortcut.exists(), "recledger is installed for this user, and the check would remove its menu entry.")
    home, folder = emptied(scratch / NAME), scratch / "Programmes installés" / "recledger"
    person = Person([folder / "recledger.exe"], {**os.environ, "RECLEDGER_HOME": str(home / "recledger")}, home)
    # NSIS takes the rest of the line as the folder, and so allows no quotes around it.
    install = f'"{release.file("-setup.exe")}" /S /D={folder}'
    with step("Installing silently"):
        expect(_status(install) == 0, "The installer has failed.")
        expect(shortcut.exists(), "There is no entry in the Start menu.")
    try:
        files.check_installation(folder)
        with step("Running the demo's window"):
            windowed = replace(person, command=[folder / "recledger-window.exe"])
            with windowed.started("-w", person.sample, "demo") as window:
                journey.wait_for_proposals(person, window)
                expect(_status(install) == _IS_OPEN, "The installer did not notice that recledger is open.")
            person.expect_empty_logs(person.sample)
        journey.check_commands(person, release)
        journey.check_publishing(person, release)
        with step("Installing over it"):
            (folder / "_internal/outdated.dll").touch()
            expect(_status(install) == 0, "The upgrade has failed.")
            expect(not (folder / "_internal/outdated.dll").exists(), "The upgrade has kept an earlier release's file.")
            journey.expect_the_row(person)
        before = files.fingerprint(home)
    finally:
        # With _?= the uninstaller works where it lies, and so can be waited for, but cannot delete itself.
        removal = _status(f'"{folder / "uninstall.exe"}" /S _?={folder}')
    left = [file.name for file in folder.iterdir() if file.name != "uninstall.exe"]
    expect(removal == 0 and not left and not shortcut.exists(), f"Removing has failed, and left {left}.")
    expect(files.fingerprint(home) == before, "Removing has changed the workspaces.")


def _status(command_line: str) -> int:
    return subprocess.run(command_line, timeout=2 * PATIENCE_SECONDS).returncode
