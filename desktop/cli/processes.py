"""The hidden commands by which a window starts its helper processes."""

import os
import pickle
import sys
import threading

import typer

from desktop.logs import log_to_file


def work(context: typer.Context) -> None:
    from ledger.worker.resident import serve
    from ledger.workspace.folders import private_folder

    _give_way_to_the_window()
    stop = threading.Event()

    def wait_for_the_window() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        stop.set()

    threading.Thread(target=wait_for_the_window, daemon=True).start()
    log_to_file(private_folder(context.obj), "worker")
    serve(context.obj, stop)
    os._exit(0)  # a thread may still be waiting for a model, and its job is already free for the next start


def score(context: typer.Context) -> None:
    from ledger.worker.live_boards import serve
    from ledger.workspace.folders import private_folder

    _give_way_to_the_window()
    log_to_file(private_folder(context.obj), "scorer")
    serve(context.obj, sys.stdin.fileno(), sys.stdout.fileno())


def call() -> None:
    """Run one pickled function from standard input, and write back its result or its refusal."""
    from ledger.errors import Refusal

    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        answer = function(*arguments)
    except Refusal as refusal:
        answer = refusal
    sys.stdout.buffer.write(pickle.dumps(answer))


def _give_way_to_the_window() -> None:
    if sys.platform != "win32":
        os.nice(5)
