"""Puts a table with citations on the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from desktop.context import Context
from ledger.recommendations.consensus.table_formats import CitedTable

Maker = Callable[[], CitedTable]

_FORMATS = {"document": "For a document", "markdown": "As Markdown", "html": "As HTML"}


class CopyButton(QPushButton):
    def __init__(self, context: Context, maker: Callable[[], Maker]) -> None:
        """`maker` is asked at the click, and what it returns runs off the window's thread."""
        super().__init__("Copy table")
        self._context, self._maker = context, maker
        self.setProperty("kind", "plain")
        menu = QMenu(self)
        for form, words in _FORMATS.items():
            menu.addAction(words, partial(self.copy, form))
        self.setMenu(menu)

    def copy(self, form: str = "document") -> None:
        context = self._context
        context.attempt(lambda: context.work.query(self._maker(), partial(self._put, form), topic="copy"))

    def _put(self, form: str, table: CitedTable) -> None:
        if form == "document":
            data = QMimeData()
            data.setHtml(table.as_html())
            data.setText(table.as_text())
            QApplication.clipboard().setMimeData(data)
        else:
            QApplication.clipboard().setText(table.as_html() if form == "html" else table.as_markdown())
        (self._context.cautioned if table.left_out else self._context.told).emit(table.summary)
