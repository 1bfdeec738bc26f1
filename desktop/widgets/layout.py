"""Rows, columns and cards with one spacing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from desktop.theme import GAP, MARGIN
from desktop.widgets.text import Label

STRETCH = None
# A part, a part with its share of the spare room, or STRETCH for empty room.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


class Card(QFrame):
    def __init__(self, *parts: Part, margin: int = MARGIN) -> None:
        super().__init__()
        self.setLayout(column(*parts, margin=margin))


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def form(fields: dict[str, QWidget]) -> QFormLayout:
    """Each field takes its label as its accessible name."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields.items():
        field.setAccessibleName(field.accessibleName() or name)
        layout.addRow(Label(name, tone="muted"), field)
    return layout


def scrolling(layout: QLayout) -> QScrollArea:
    content = panel(layout)
    content.setObjectName("content")
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def split(*panes: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Panes with their shares of the room."""
    splitter = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(GAP + 2)
    for pane, _ in panes:
        splitter.addWidget(pane)
    splitter.setSizes([share * 1000 for _, share in panes])
    return splitter


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margin: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        content, share = part if isinstance(part, tuple) else (part, 0)
        if content is None:
            layout.addStretch(1)
        elif isinstance(content, QLayout):
            layout.addLayout(content, share)
        else:
            layout.addWidget(content, share)
    return layout
