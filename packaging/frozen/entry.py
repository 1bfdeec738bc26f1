"""Where the frozen program starts."""

import os
import sys


def _leave_no_trace_in_the_environment() -> None:
    """A browser or git that this program starts must load the system's libraries, and not the bundled ones."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so our own helper processes set theirs up again


def _provide_missing_streams() -> None:
    """A windowed program on Windows has none, and libraries write to them without looking."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    _leave_no_trace_in_the_environment()
    _provide_missing_streams()

    from desktop.cli.main import main

    main()
