"""Paints a chart's geometry: on the screen, and into SVG and PNG files."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QImage, QPainter, QPen
from PySide6.QtSvg import QSvgGenerator

from core.charts.shapes import Box, Chart, Font, Marker
from core.files.inert import fit_for_xml
from core.files.system_errors import cause_of
from core.files.text import write_atomically
from core.text import one_line
from desktop import theme
from desktop.theme import MARGIN, Colours, Tone
from ledger.errors import Refusal

_TONES: dict[str, Tone] = {
    "best": "good",
    "shortlisted": "accent",
    "unconfirmed": "warn",
    "threshold": "plain",
    "frontier": "good",
    "key": "good",
    "figure": "plain",
}
_DASHES = {"threshold": Qt.PenStyle.DashLine, "frontier": Qt.PenStyle.DotLine, "key": Qt.PenStyle.DotLine}
_HAIRLINES = ("grid", "axis", "threshold", "pointer")
_PNG_SCALE = 2
_LARGEST_IMAGE_SIDE = 32_000


def chart_font() -> QFont:
    """Sized in pixels, so that a file's text is as wide as it was measured, whatever that file's resolution."""
    font = theme.font()
    font.setPixelSize(QFontInfo(font).pixelSize())
    return font


def measured(font: QFont) -> Font:
    metrics = QFontMetricsF(font)
    return Font(cache(lambda text: metrics.horizontalAdvance(_printable(text))), math.ceil(metrics.height()))


def paint(painter: QPainter, chart: Chart, colours: Colours, within: Box | None = None, lit: Box | None = None) -> None:
    """`within` limits the work to what can be seen; `lit` is the box of the chosen product."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(chart_font())
    surface, wash = QColor(colours.surface), colours.wash("accent")
    if lit:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawRoundedRect(QRectF(*lit.grown(4, 0)), 4, 4)
    for line in chart.lines:
        heights = [y for _, y in line.points]
        if within is None or (min(heights) <= within.bottom and max(heights) >= within.y):
            colour = QColor(colours.line) if line.role == "grid" else colours.ink(_TONES.get(line.role, "muted"))
            width = 0.6 if line.role == "grid" else 1 if line.role in _HAIRLINES else 1.6
            painter.setPen(QPen(colour, width, _DASHES.get(line.role, Qt.PenStyle.SolidLine)))
            painter.drawPolyline([QPointF(*point) for point in line.points])
    for marker in (*chart.markers, *chart.key):
        if within is None or within.overlaps(Box.around(marker.x, marker.y, 2 * marker.radius)):
            _paint_marker(painter, marker, colours.ink(_TONES.get(marker.standing, "muted")), surface)
    ascent = QFontMetricsF(painter.font()).ascent()
    for label in chart.labels:
        if within is None or within.overlaps(label.box):
            painter.fillRect(QRectF(*label.box), wash if lit and lit.grown(1, 1).holds(label.box) else surface)
            painter.setPen(colours.ink("plain" if label.role == "beaten" else _TONES.get(label.role, "muted")))
            painter.drawText(QPointF(label.box.x, label.box.y + ascent), _printable(label.text))


def save_chart(chart: Chart, captions: Sequence[str], path: Path) -> None:
    """SVG or PNG, by the file's ending, under its captions and always on white."""
    ending, font = path.suffix.lower(), measured(chart_font())
    if ending not in (".svg", ".png"):
        raise Refusal("The file's name must end in .svg or .png.")
    bold = chart_font()
    bold.setBold(True)
    title = measured(bold).wrap(_printable(captions[0]), chart.width)
    lines = [*title, *(line for caption in captions[1:] for line in font.wrap(_printable(caption), chart.width))]
    step = 1.25 * font.line_height
    size = QSize(math.ceil(chart.width) + 2 * MARGIN, math.ceil(chart.height + step * len(lines)) + 3 * MARGIN)

    def draw(painter: QPainter) -> None:
        painter.fillRect(0, 0, size.width(), size.height(), QColor(theme.LIGHT.surface))
        painter.setPen(theme.LIGHT.ink("plain"))
        for number, line in enumerate(lines):
            painter.setFont(bold if number < len(title) else chart_font())
            painter.drawText(QPointF(MARGIN, MARGIN + font.line_height + number * step), line)
        painter.translate(MARGIN, 2 * MARGIN + step * len(lines))
        paint(painter, chart, theme.LIGHT)

    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    if ending == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(content)
        drawing.setResolution(96)
        drawing.setSize(size)
        drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
        drawing.setTitle(_printable(captions[0]))
        drawing.setDescription(_printable(" ".join(target.description for target in chart.one_target_each())))
        with QPainter(drawing) as painter:
            draw(painter)
    else:
        scale = min(_PNG_SCALE, _LARGEST_IMAGE_SIDE / size.height())
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        with QPainter(image) as painter:
            draw(painter)
        image.save(content, "PNG")  # type: ignore[call-overload]
    try:
        write_atomically(path, bytes(content.data().data()))
    except OSError as error:
        raise Refusal(f"{path} could not be written: {cause_of(error)}.") from error


def _printable(text: str) -> str:
    return text if text.isprintable() else fit_for_xml(one_line(text))


def _paint_marker(painter: QPainter, marker: Marker, ink: QColor, surface: QColor) -> None:
    x, y, radius = marker.x, marker.y, marker.radius - 0.8
    painter.setPen(QPen(ink, 1.6))
    painter.setBrush(ink if marker.shape in ("diamond", "dot") else surface)
    if marker.shape == "diamond":
        corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
        painter.drawPolygon([QPointF(x + 1.3 * radius * across, y + 1.3 * radius * down) for across, down in corners])
    elif marker.shape == "square":
        painter.drawRect(QRectF(*Box.around(x, y, 0.9 * radius)))
    elif marker.shape == "cross":
        for slope in (-1, 1):
            painter.drawLine(QPointF(x - radius, y - slope * radius), QPointF(x + radius, y + slope * radius))
    else:
        painter.drawEllipse(QPointF(x, y), radius, radius)
