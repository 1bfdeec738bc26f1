"""Draws the manual's pictures from the sample. With a folder as its argument, draws every screen there instead."""

import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.application import Launcher
from desktop.screens import SCREENS
from ledger.sample.build import create_sample
from ledger.store.tables import now
from ledger.workspace.preferences import remember
from tests.benchmarks.timing import scratch

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def draw(window, file):
    pause(1)
    file.parent.mkdir(parents=True, exist_ok=True)
    window.grab().save(str(file))


def main(folder=None):
    application = QApplication([])
    theme.follow_system(application)
    with scratch() as place:
        remember(checker="Sample checker")
        create_sample(place / "sample", now().date())
        launcher = Launcher()
        launcher.open(place / "sample")
        window = launcher.window
        window.setFixedSize(1366, 768)
        while window.status.work.text() or not (window.current.desk.item and window.context.boards.results):
            pause(1)
        window.current.desk.open(1)
        window.current.show_desk()
        if folder is None:
            draw(window, IMAGES / "review.png")
            window.go_to("Boards", next(r.board_id for r in window.context.boards.results if r.status == "unresolved"))
            draw(window, IMAGES / "boards.png")
        for dark in (False, True) if folder else ():
            theme.apply(application, dark)
            for name in SCREENS:
                window.go_to(name)
                draw(window, Path(folder) / f"{name}-{'dark' if dark else 'light'}.png")
        window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
