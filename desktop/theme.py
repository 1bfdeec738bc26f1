"""One set of colours, type sizes and icons, in a light and a dark form that follow the system."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Literal, cast

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

Tone = Literal["plain", "muted", "accent", "good", "warn", "bad"]
Size = Literal["small", "body", "strong", "heading", "title"]

GAP = 8
MARGIN = 16
_SMALLEST_POINTS = 10
_SCALE: dict[Size, float] = {"small": 0.9, "body": 1.0, "strong": 1.0, "heading": 1.15, "title": 1.45}


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    line: str
    hover: str
    plain: str
    muted: str
    accent: str
    on_accent: str
    good: str
    warn: str
    bad: str
    muted_wash: str
    accent_wash: str
    good_wash: str
    warn_wash: str
    bad_wash: str
    lit: str  # evidence for the selected field
    lit_faintly: str

    def ink(self, tone: Tone) -> QColor:
        return _colour(getattr(self, tone))

    def wash(self, tone: Tone) -> QColor:
        return _colour(getattr(self, f"{'muted' if tone == 'plain' else tone}_wash"))


_colour = cache(QColor)  # asked for many times in every frame

LIGHT = Colours(
    window="#f4f5f7", surface="#ffffff", line="#d5d9e0", hover="#e9ebef",
    plain="#1b2028", muted="#59626f", accent="#2458c6", on_accent="#ffffff",
    good="#176b3a", warn="#7d5200", bad="#b0271e",
    muted_wash="#e9ebef", accent_wash="#e1eafc", good_wash="#dff3e6", warn_wash="#fdf0cf", bad_wash="#fce5e2",
    lit="#ffdf70", lit_faintly="#fff6d6",
)  # fmt: skip
DARK = Colours(
    window="#1b1e23", surface="#24282f", line="#3c424c", hover="#30353e",
    plain="#e7eaee", muted="#a2abb8", accent="#8ab2ff", on_accent="#101828",
    good="#7ad69c", warn="#f0c368", bad="#ff9c92",
    muted_wash="#323741", accent_wash="#2a3a58", good_wash="#203c2c", warn_wash="#40351b", bad_wash="#482826",
    lit="#77600f", lit_faintly="#3d3822",
)  # fmt: skip

_current = LIGHT


def colours() -> Colours:
    """Ask each time you paint: the system may change its theme while the window is open."""
    return _current


def font(size: Size = "body") -> QFont:
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * _SCALE[size])
    sized.setBold(size in ("strong", "heading", "title"))
    return sized


def em(count: float) -> int:
    """A length that grows with large type."""
    return round(count * QApplication.font().pointSizeF() * 4 / 3)


def follow_system(application: QApplication) -> None:
    application.setStyle("Fusion")
    base = application.font()
    base.setPointSizeF(max(base.pointSizeF(), _SMALLEST_POINTS))
    application.setFont(base)
    hints = application.styleHints()
    hints.colorSchemeChanged.connect(lambda scheme: apply(application, scheme == Qt.ColorScheme.Dark))
    apply(application, hints.colorScheme() == Qt.ColorScheme.Dark)


def apply(application: QApplication, dark: bool) -> None:
    global _current
    _current = DARK if dark else LIGHT
    application.setPalette(_palette(_current))
    sheet = files("resources").joinpath("window.qss").read_text(encoding="utf-8")
    icons = str(files("resources").joinpath("icons")).replace("\\", "/")
    application.setStyleSheet(Template(sheet).substitute(asdict(_current), icons=icons))


@contextmanager
def styled_afterwards() -> Iterator[None]:
    """For building the first window: under a style sheet, Qt styles a widget again each time it gains a parent."""
    application = cast(QApplication, QApplication.instance())
    if application.topLevelWidgets():  # they would be seen without it
        yield
        return
    sheet = application.styleSheet()
    application.setStyleSheet("")
    try:
        yield
    finally:
        application.setStyleSheet(sheet)


def icon(name: str, tone: Tone = "muted") -> QIcon:
    return _icon(name, getattr(_current, tone))


@cache
def _icon(name: str, colour: str) -> QIcon:
    drawing = files("resources").joinpath(f"icons/{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    drawn = QIcon(pixmap)
    drawn.addPixmap(pixmap, QIcon.Mode.Selected)
    return drawn


def _palette(of: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(of.surface), QColor(of.window))
    for colour, roles in (
        (of.surface, (role.Base, role.Button, role.ToolTipBase)),
        (of.window, (role.Window, role.AlternateBase)),
        (of.plain, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (of.muted, (role.PlaceholderText,)),
        (of.accent, (role.Highlight, role.Link, role.Accent)),
        (of.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(of.muted))
    return palette
