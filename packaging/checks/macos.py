"""The macOS disk image, and the application copied out of it."""

import os
from pathlib import Path

from checks import files, journey
from checks.person import NAME, Person
from common import emptied, run, step
from release import Release


def check(release: Release, scratch: Path) -> None:
    home, volume = emptied(scratch / NAME), emptied(scratch / "volume")
    application = home / "Applications/recledger.app"
    with step("Copying the application from the disk image"):
        run("hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint", volume, release.file(".dmg"))
        try:
            run("ditto", volume / application.name, application)
        finally:
            run("hdiutil", "detach", "-force", volume)
    files.check_installation(application, "Contents/Resources/licences")
    environment = {**os.environ, "PATH": "", "RECLEDGER_HOME": str(home / "recledger")}
    person = Person([application / "Contents/MacOS/recledger"], environment, home)
    with step("Running the demo's window"):
        with person.started("-w", person.sample, "demo") as window:
            journey.wait_for_proposals(person, window)
        person.expect_empty_logs(person.sample)
    journey.check_commands(person, release)
    journey.check_publishing(person, release)
    run("codesign", "--verify", "--deep", "--strict", application)  # so nothing was written into it
