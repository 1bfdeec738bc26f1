"""Draws the manual's pictures from the sample.

Given a folder, draws there instead every screen, full, narrow and empty, a board's views and the main dialogs.
"""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QDialog

from desktop import theme
from desktop.application import Launcher
from desktop.boards.editing import Editing
from desktop.screens import SCREENS
from ledger.recommendations.pages.lists import parse_list
from ledger.sample.build import create_sample
from ledger.workspace.manifest import create_workspace
from ledger.workspace.preferences import remember
from ledger.workspace.store.tables import now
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


def draw_screens(window, folder):
    for name in SCREENS:
        window.go_to(name)
        draw(window, folder / f"{name}.png")


def draw_board(window, folder):
    results = window.context.boards.results
    page = window.go_to("Boards", next(each.board_id for each in results if each.verdict.status == "unresolved")).page
    for name in page.views:
        page.open_tab(name)
        draw(window, folder / f"board-{name.lower().replace(' ', '-')}.png")


def draw_dialogs(launcher, folder):
    window = launcher.window
    context, board = window.context, window.context.boards.results[0].board_id
    editing = Editing(context, window)
    openers = {
        "workspaces": launcher.choose,
        "first-steps": window.help.show_first_steps,
        "manual": window.help.show_manual,
        "new-sites": lambda: window.go_to("Pages", parse_list("https://a.example/\nhttps://b.example/", folder)),
        "ask": lambda: window.go_to("Answers", (board, "Ask")),
        "past-imports": editing.past_imports,
        "add_measurement": partial(editing.add, "evidence", board),
        "correction": lambda: window.go_to("Publishing").corrections.record(),
    }
    for action in (editing.edit_board, editing.verify_prices, editing.own_tests):
        openers[action.__name__] = partial(action, board)
    for name, opener in openers.items():
        opener()
        while not (shown := [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]):
            pause(0.2)
        draw(shown[-1], folder / f"dialog-{name}.png")
        shown[-1].reject()


def main(folder=None):
    application = QApplication([])
    theme.follow_system(application)
    QCursor.setPos(0, 0)  # or whatever lies under it is drawn as pointed at
    with scratch() as place:
        remember(checker="Sample checker")
        create_sample(place / "sample", now().date())
        launcher = Launcher()
        launcher.open(place / "sample")
        window = launcher.window
        window.setFixedSize(1366, 768)
        while window.status.work.text() or not (window.current.desk.item and window.context.boards.results):
            pause(1)
        window.current.desk.open(1)  # whichever page was read first
        window.current.show_desk()
        if folder is None:
            draw(window, IMAGES / "review.png")
            results = window.context.boards.results
            window.go_to("Boards", next(each.board_id for each in results if each.verdict.status == "unresolved"))
            draw(window, IMAGES / "boards.png")
            window.go_to("Ledger").fill.click()
            while not window.current.consensus.headline.text():
                pause(1)
            draw(window, IMAGES / "consensus.png")
        else:
            window.go_to("Ledger").fill.click()
            for look in ("dark", "light"):
                theme.apply(application, look == "dark")
                draw_screens(window, Path(folder, look))
                draw_board(window, Path(folder, look))
                draw_dialogs(launcher, Path(folder, look))
            window.setFixedSize(1024, 600)
            draw_screens(window, Path(folder, "narrow"))
            draw_board(window, Path(folder, "narrow"))
            create_workspace(place / "empty")
            launcher.open(place / "empty")
            launcher.window.setFixedSize(1366, 768)
            draw_screens(launcher.window, Path(folder, "empty"))
        launcher.window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
