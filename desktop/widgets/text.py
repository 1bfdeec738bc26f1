"""Labels. Qt's own guess at whether a string is HTML is never used."""

import html
from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from desktop import theme
from desktop.theme import Size, Tone


class Label(QLabel):
    def __init__(self, text: str = "", size: Size = "body", tone: Tone = "plain", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter)
        self.setText(text)
        self.setFont(theme.font(size))
        self.setProperty("tone", tone)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # one endless word from a page must not widen the window

    def set_tone(self, tone: Tone) -> None:
        if self.property("tone") != tone:
            self.setProperty("tone", tone)
            self.style().unpolish(self)
            self.style().polish(self)

    def show_text(self, text: str, tone: Tone | None = None) -> None:
        """An empty text takes no room."""
        self.setText(text)
        if tone:
            self.set_tone(tone)
        if self.parentWidget() or not text:  # a widget with no parent yet would open as a window
            self.setVisible(bool(text))


class Line(Label):
    """One line that ends in … where it does not fit, with the whole text as its tooltip."""

    def __init__(self, text: str = "", size: Size = "body", tone: Tone = "plain") -> None:
        super().__init__(text, size, tone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(text)
        set_tooltip(self, text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colours().ink(self.property("tone")))
            fitted = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), fitted)


class Chip(Label):
    """A state in a word or two. The words carry it; the colour only helps."""

    def __init__(self, text: str = "", tone: Tone = "muted") -> None:
        super().__init__(text, "small", tone)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class Notice(Label):
    """A warning, an error or a note in sentences. Hidden while it has nothing to say."""

    def __init__(self, text: str = "", tone: Tone = "warn") -> None:
        super().__init__("", "body", tone, wrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.show_text(text)


def first_lines(lines: Sequence[str], most: int) -> str:
    more = [f"…and {len(lines) - most:,} more."] if len(lines) > most else []
    return "\n".join([*lines[:most], *more])


def local_time(instant: datetime) -> str:
    return f"{instant.astimezone():%Y-%m-%d %H:%M}"


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def set_tooltip(widget: QWidget, text: str) -> None:
    widget.setToolTip(tooltip(text))


def without_mnemonics(text: str) -> str:
    """For buttons, tabs and menus, where & would vanish and underline the next letter."""
    return text.replace("&", "&&")
