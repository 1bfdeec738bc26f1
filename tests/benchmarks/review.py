"""The checker's desk in the real window, with its helper processes running."""

import gc
import itertools
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.application import Launcher
from ledger.recommendations.pages.lists import PageList, Wanted
from ledger.workspace import tasks
from ledger.workspace.preferences import remember
from ledger.workspace.workspace import Workspace
from tests.benchmarks.desks import fill, long_page
from tests.benchmarks.timing import milliseconds, new_workspace, p95, scratch
from tests.support.pages import allow
from tests.support.web import Web

_BETWEEN_KEYS_MS = 60  # far quicker than a person, yet the extras that follow a decision get their turn


def measure():
    theme.follow_system(QApplication([]))
    with scratch() as folder:
        remember(checker="Ada")
        medians = []
        for size in (10_000, 100_000):
            with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # the window never loads what reads pages
                apart.submit(_fill, root := new_workspace(folder / str(size)), size).result()
            launcher = Launcher()
            launcher.open(root)
            window = launcher.window
            gc.freeze()  # as the application does once it has started
            _wait_for_helpers(window)
            times = _decide(window, 400)
            medians.append(statistics.median(times))
            ratio = f"; {medians[-1] / medians[0]:.2f} times that at 10,000" if size > 10_000 else ""
            measured = f"median {medians[-1]:.1f} ms, p95 {p95(times):.1f} ms{ratio}"
            yield f"key press to next proposal painted, {size:,} proposals", measured, "16 ms, 33 ms; 1.5 times"
            yield f"opening and searching, {size:,} proposals and rows", _browse(window), "100 ms"
            if size == 10_000:
                memory = [_decide(window, 400) and psutil.Process().memory_info().rss / 1e6 for _ in range(4)]
                measured = ", ".join(f"{megabytes:.0f}" for megabytes in memory)
                yield "memory after 800, 1,200, 1,600 and 2,000 decisions", f"{measured} MB", "under 300 MB, level"
            yield f"longest gap in painting, 200 pages fetched and read, {size:,}", _longest_gap(window), "50 ms"
            window.close()


def _fill(root, size):
    with Workspace(root) as workspace:
        fill(workspace, size, rows=size)


def _pause(duration_ms):
    loop = QEventLoop()  # unlike QTest.qWait, this lets other threads run
    QTimer.singleShot(duration_ms, loop.quit)
    loop.exec()


def _wait_for_helpers(window):
    window.activateWindow()
    while not (any(window.context.workspace.local.glob("backups/*.zip")) and window.current.desk.item):
        _pause(200)
    _pause(8000)  # the mirror is written once too


def _decide(window, count):
    review, times = window.go_to("Review"), []
    settle(window)
    for key in itertools.islice(itertools.cycle([Qt.Key.Key_A, Qt.Key.Key_A, Qt.Key.Key_R]), count):
        before = review.desk.item

        def press(key=key if before else Qt.Key.Key_S):
            QTest.keyClick(review, key)
            QApplication.processEvents()  # which paints

        times.append(milliseconds(press))
        assert review.desk.item is not before
        _pause(_BETWEEN_KEYS_MS)
    return times


def settle(window):
    while not window.context.work.is_idle:
        _pause(1)
    QApplication.processEvents()


def _browse(window):
    def timed(step):
        return milliseconds(lambda: (step(), settle(window)))

    def search(screen, words):
        screen.search.blockSignals(True)  # the wait for typing to pause is not the search
        screen.search.setText(words)
        screen.search.blockSignals(False)
        screen.search.findChild(QTimer).timeout.emit()

    def view(name):
        review.filters.view.set_value(name)
        review.refresh()

    _pause(8000)
    ledger, review = window.go_to("Ledger"), window.go_to("Review")
    settle(window)
    steps = {
        "open Ledger": lambda: window.go_to("Ledger"),
        "search it": lambda: search(ledger, "birch 17"),
        "clear that": lambda: search(ledger, ""),
        "open Review": lambda: window.go_to("Review"),
        "search the queue": lambda: search(review.filters, "boil 7"),
        "clear it": lambda: search(review.filters, ""),
        "a filter": lambda: view("warned"),
        "back": lambda: view("open"),
    }
    rounds = [{name: timed(step) for name, step in steps.items()} for _ in range(5)]
    return ", ".join(f"{name} {statistics.median(each[name] for each in rounds):.0f}" for name in steps) + " ms"


def _longest_gap(window):
    workspace, beats = window.context.workspace, []
    with Web() as web:
        for number in range(200):
            web.serve(f"/{number}", long_page(f"Guide {number}"))
        allow(workspace.root, web.url("/"))
        window.go_to("Pages")
        _pause(1000)
        window.go_to("Pages", PageList([Wanted(web.url(f"/{number}")) for number in range(200)]))
        window.go_to("Review")
        QApplication.processEvents()
        frames = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
        frames.timeout.connect(lambda: (window.status.repaint(), beats.append(time.perf_counter())))
        frames.start()
        while len(web.requests) < 200 or window.status.work.text():
            _pause(500)
        frames.stop()
    assert not tasks.outstanding(workspace.database)
    gaps = sorted((later - earlier) * 1000 for earlier, later in itertools.pairwise(beats))
    return f"{gaps[-1]:.0f} ms; {sum(gap > 50 for gap in gaps)} of {len(gaps):,} frames over 50 ms"
