"""The hidden commands by which a window starts its helper processes."""

import io
import os
import pickle
import sys
import threading
from pathlib import Path

import typer

from desktop.logs import log_to_file


def work(context: typer.Context) -> None:
    from ledger.worker.resident import serve
    from ledger.workspace.folders import private_folder

    _give_way_to_the_window()
    requests, _ = _take_the_pipes()
    stop = threading.Event()

    def wait_for_the_window() -> None:
        while os.read(requests, 1024):
            pass
        stop.set()

    threading.Thread(target=wait_for_the_window, daemon=True).start()
    log_to_file(private_folder(context.obj), "worker")
    serve(context.obj, stop)
    os._exit(0)  # a thread may still be waiting for a model, and its task is already free for the next start


def score(context: typer.Context) -> None:
    from ledger.worker.live_boards import serve
    from ledger.workspace.folders import private_folder

    _give_way_to_the_window()
    log_to_file(private_folder(context.obj), "workspace")
    serve(context.obj, *_take_the_pipes())


def call() -> None:
    """Run one pickled function from standard input, and write back its result or its refusal."""
    from ledger.errors import Refusal, explain

    requests, replies = _take_the_pipes()
    with os.fdopen(requests, "rb") as window:
        function, arguments = pickle.load(window)
    try:
        answer = function(*arguments)
    except Refusal as refusal:
        answer = refusal
    except OSError as error:
        answer = Refusal(explain(error))
    with os.fdopen(replies, "wb") as window:
        window.write(pickle.dumps(answer))


def _take_the_pipes() -> tuple[int, int]:
    """Moves the window's pipes off standard input and output, and returns their new file descriptors.

    A library that prints must not corrupt a reply. And on Windows, loading a library that looks at standard input,
    as scipy's Fortran runtime does, hangs for as long as another thread is reading from it.
    """
    pipes = os.dup(0), os.dup(1)
    with Path(os.devnull).open("r+b", buffering=0) as nothing:
        for standard in (0, 1):
            os.dup2(nothing.fileno(), standard)
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        for standard, role in ((0, -10), (1, -11)):  # dup2 tells Windows itself only in a program with a console
            ctypes.windll.kernel32.SetStdHandle(role, ctypes.c_void_p(msvcrt.get_osfhandle(standard)))
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # as the window reads it, whatever the locale
    return pipes


def _give_way_to_the_window() -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
