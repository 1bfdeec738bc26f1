"""Checks this system's installers in dist/. Runs in the build environment."""

import sys
import tempfile
from pathlib import Path

from common import exit_with, say
from release import APPLICATION, Release


def main() -> None:
    source = Path(sys.argv[1])
    sys.path += [str(APPLICATION), str(source)]  # for the tests' scripted model, which knows the canaries
    from checks import files, linux, macos, windows

    release = Release.of(source)
    with tempfile.TemporaryDirectory(prefix="recledger-check-", ignore_cleanup_errors=True) as scratch:
        {"win32": windows, "darwin": macos}.get(sys.platform, linux).check(release, Path(scratch).resolve())
    files.check_downloads()
    say("The check has passed.")


if __name__ == "__main__":
    exit_with(main)
