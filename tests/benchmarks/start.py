"""From the start of the process to a painted window with a proposal in it, and the window's memory."""

import subprocess
import sys
import time

from ledger.sample.build import create_sample, serving
from ledger.worker.runner import Worker
from ledger.workspace.store.tables import now
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import scratch

_BARE = """
import os, sqlmodel
from PySide6.QtWidgets import QApplication, QWidget
class Window(QWidget):
    def paintEvent(self, _):
        print(flush=True)
        os._exit(0)
application, window = QApplication([]), Window()
window.show()
application.exec()
"""
# The real entry point, with no arguments, as the menu starts it. The page's view says when it has first painted.
_OURS = """
import sys
from desktop.cli.main import main
from desktop.cli.display import load_window
load_window()  # as main does
from desktop.review.page_view import PageView
from PySide6.QtCore import QTimer
paint = PageView.paintEvent
def first_paint(view, event):
    paint(view, event)
    PageView.paintEvent = paint
    if not hasattr(sys, "painted"):
        sys.painted = print(flush=True)
        QTimer.singleShot(0, lambda: tour(view.window(), list(SCREENS) if sys.argv.pop(0) == "tour" else []))
def tour(window, left):
    if left:
        window.go_to(left.pop(0))
        QTimer.singleShot(1000, lambda: tour(window, left))
    else:
        import psutil
        print(psutil.Process().memory_info().rss / 1e6, flush=True)
        window.close()
from desktop.screens import SCREENS
PageView.paintEvent = first_paint
sys.argv[0] = sys.argv.pop(1)
main()
"""


def measure():
    with scratch() as folder:
        create_sample(root := folder / "sample", now().date())
        with Workspace(root) as workspace, serving(workspace, now().date()):
            Worker(workspace).drain()
        turns = [(_run(root, _OURS, "start")[0], _run(root, _BARE)[0]) for _ in range(7)]
        ours, bare = (min(times) for times in zip(*turns, strict=True))
        megabytes = float(_run(root, _OURS, "tour")[1])
    return [
        ("start to a painted proposal", f"{ours / bare:.2f} times a bare window ({ours:.2f} s, {bare:.2f} s)", "2"),
        ("memory of the window on the sample, after every screen", f"{megabytes:.0f} MB", "under 200 MB"),
    ]


def _run(root, script, *arguments):
    command = [sys.executable, "-P", "-c", script, *arguments]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        return time.perf_counter() - start, process.stdout.read()
