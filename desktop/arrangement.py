"""Remembers the window's size and place, and how each screen's panes share the room."""

from collections.abc import Mapping

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter, QWidget

from ledger.workspace.preferences import read_preferences, remember


def recall_geometry(window: QWidget) -> None:
    window.restoreGeometry(QByteArray.fromBase64(read_preferences().geometry.encode()))


def recall_panes(name: str, screen: QWidget) -> None:
    kept = read_preferences().pane_sizes.get(name, [])
    for splitter, sizes in zip(screen.findChildren(QSplitter), kept, strict=False):
        if len(sizes) == splitter.count():
            splitter.setSizes(sizes)
            _note(splitter, sizes)
    for splitter in screen.findChildren(QSplitter):
        splitter.splitterMoved.connect(lambda *_, splitter=splitter: _note(splitter, splitter.sizes()))


def remember_arrangement(window: QWidget, screens: Mapping[str, QWidget]) -> None:
    panes = {
        name: [splitter.property("chosen") or [] for splitter in screen.findChildren(QSplitter)]
        for name, screen in screens.items()
    }
    geometry = bytes(window.saveGeometry().toBase64().data()).decode()
    remember(geometry=geometry, pane_sizes=read_preferences().pane_sizes | panes)


def _note(splitter: QSplitter, sizes: list[int]) -> None:
    """Only what a person has dragged is kept: a pane that is hidden at closing time reports no size."""
    splitter.setProperty("chosen", sizes)
