"""The entry point: turns what goes wrong into a message and an exit status."""

import gc
import io
import os
import sys

from desktop.cli.display import open_window
from ledger.errors import Refusal, explain
from ledger.workspace.machine import apply_network_defaults


def main() -> None:
    # Libraries make millions of lasting objects, which the collector would go through as they load and again at exit.
    gc.set_threshold(20_000, 20, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy console cannot show every title. Into a pipe or a file, Windows would use its local code page.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    try:
        _run()
    except (Refusal, OSError) as error:
        _fail(explain(error))
    except Exception as error:
        if os.environ.get("RECLEDGER_DEBUG"):
            raise
        _fail(f"An unexpected error: {error!r}. Set RECLEDGER_DEBUG=1 to see where it happened.")
    finally:
        gc.freeze()


def _run() -> None:
    apply_network_defaults()
    if sys.argv[1:]:
        from desktop.cli.commands import app

        app(prog_name="recledger")
    else:  # as from the menu: the window need not wait for the commands to load
        open_window(None)


def _fail(message: str) -> None:
    from desktop.cli.common import warn

    warn(message)
    sys.exit(1)
