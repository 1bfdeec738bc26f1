"""The hidden commands by which a window starts its two helper processes. Each ends when its input closes."""

import os
import sys
import threading

import typer

from desktop.logs import log_to_file


def work(context: typer.Context) -> None:
    from ledger.worker.resident import serve
    from ledger.workspace.workspace import Workspace

    _give_way_to_the_window()
    stop = threading.Event()

    def wait_for_the_window() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        stop.set()

    threading.Thread(target=wait_for_the_window, daemon=True).start()
    with Workspace(context.obj) as workspace:
        log_to_file(workspace.local, "worker")
        serve(workspace, stop)


def score(context: typer.Context) -> None:
    from ledger.worker.live_boards import serve

    from ledger.workspace.manifest import make_local_folder

    _give_way_to_the_window()
    log_to_file(make_local_folder(context.obj), "scorer")
    serve(context.obj, sys.stdin.fileno(), sys.stdout.fileno())


def _give_way_to_the_window() -> None:
    if sys.platform != "win32":
        os.nice(5)
