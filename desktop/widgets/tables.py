"""Tables and two-line lists of records. They ask only for the records on screen, so any length opens at once."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyle, QStyledItemDelegate, QTableView

from desktop import theme
from desktop.theme import GAP, Tone
from desktop.widgets.text import tooltip

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex

# Looking an enum up through Qt costs more than the rest of painting a cell.
_DISPLAY, _TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_INK, _ALIGNMENT = int(Qt.ItemDataRole.ForegroundRole), int(Qt.ItemDataRole.TextAlignmentRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SELECTED = QStyle.StateFlag.State_Selected
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.TextFlag.TextWordWrap
_INSET = (GAP + 2, 4, -GAP, -4)
_MOST_TITLE_LINES = 4
_BATCH = 30  # about a screenful


@dataclass(frozen=True)
class Column(Generic[R]):
    title: str
    text: Callable[[R], str]
    width: float | None = None  # in em; None shares the room that is left
    tone: Callable[[R], Tone] | None = None
    numeric: bool = False
    optional: bool = False  # hidden while no record has anything in it, for which every record is asked


@dataclass(frozen=True)
class ListItem:
    """How a record looks in a list."""

    title: str
    detail: str = ""
    badge: str = ""
    tone: Tone = "muted"  # of the badge
    faded: bool = False


class Paged(Sequence[R]):
    """Records known by id, loaded in batches as they are scrolled to."""

    def __init__(self, ids: Sequence[int], load: Callable[[Sequence[int]], Mapping[int, R]]) -> None:
        self.ids = ids
        self._load = load
        self._loaded: dict[int, R] = {}

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, position: int) -> R: ...
    @overload
    def __getitem__(self, position: slice) -> Sequence[R]: ...
    def __getitem__(self, position: int | slice) -> R | Sequence[R]:
        if isinstance(position, slice):
            return [self[each] for each in range(len(self))[position]]
        if self.ids[position] not in self._loaded:
            if len(self._loaded) > 10 * _BATCH:
                self._loaded.clear()
            start = position - position % _BATCH
            self._loaded.update(self._load(self.ids[start : start + _BATCH]))
        return self._loaded[self.ids[position]]


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView, columns: Sequence[Column[Any]]) -> None:
        super().__init__(parent)
        self.columns = columns
        self.records: Sequence[Any] = ()

    def rowCount(self, _parent: Index | None = None) -> int:
        return len(self.records)

    def columnCount(self, _parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _TOOLTIP, _INK, _ALIGNMENT):
            return None
        column, record = self.columns[index.column()], self.records[index.row()]
        if role == _INK:
            return theme.colours().ink(column.tone(record)) if column.tone else None
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else _LEFT
        return column.text(record) if role == _DISPLAY else tooltip(column.text(record))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        return column.title if role == _DISPLAY else _RIGHT if column.numeric else _LEFT


class Table(QTableView, Generic[R]):
    moved = Signal()  # a person chose another record

    def __init__(self, name: str, columns: Sequence[Column[R]], *, many: bool = False) -> None:
        super().__init__()
        self._model = _Model(self, columns)
        self._keys: Sequence[Hashable] = ()
        self._optional = {place: column for place, column in enumerate(columns) if column.optional}
        self._quiet = False
        self.placeholder = ""  # shown while there are no records
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        mode = QAbstractItemView.SelectionMode
        self.setSelectionMode(mode.ExtendedSelection if many else mode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.em(2.2))
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        for position, column in enumerate(columns):
            if column.width is None:
                header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
            else:
                header.resizeSection(position, theme.em(column.width))
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    @property
    def records(self) -> Sequence[R]:
        return self._model.records

    def show_records(self, records: Sequence[R], keys: Sequence[Hashable] | None = None) -> None:
        """With `keys`, one for each record, the selection stays on its record, or else where that was."""
        keys = range(len(records)) if keys is None else keys
        for place, column in self._optional.items():
            self.setColumnHidden(place, not any(map(column.text, records)))
        if keys == self._keys:
            self._model.records = records
            self.viewport().update()
            return
        position = self.currentIndex().row()
        chosen, scrolled = self._keys[position] if position >= 0 else None, self.verticalScrollBar().value()
        self._quiet = True
        self._model.beginResetModel()
        self._model.records, self._keys = records, keys
        self._model.endResetModel()
        self.select(keys.index(chosen) if position >= 0 and chosen in keys else min(max(position, 0), len(keys) - 1))
        self.verticalScrollBar().setValue(scrolled)

    def select(self, position: int) -> None:
        """Without announcing `moved`. A position of -1 selects nothing."""
        self._quiet = True
        if position < 0:
            self.selectionModel().clear()
        else:
            flag = self.selectionModel().SelectionFlag
            self.selectionModel().setCurrentIndex(self._model.index(position, 0), flag.ClearAndSelect | flag.Rows)
        self._quiet = False

    def current(self) -> R | None:
        position = self.currentIndex().row()
        return self.records[position] if 0 <= position < len(self.records) else None

    def selected(self) -> list[R]:
        return [self.records[position] for position in sorted(i.row() for i in self.selectionModel().selectedRows())]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.placeholder and not self.records:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colours().ink("muted"))
                box = self.viewport().rect().adjusted(GAP, GAP, -GAP, -GAP)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)

    def _selection_changed(self) -> None:
        if not self._quiet:
            self.moved.emit()


class ItemList(Table[R]):
    def __init__(self, name: str, entry: Callable[[R], ListItem], *, lines: int = 2, many: bool = False) -> None:
        def spoken(record: R) -> str:
            shown = entry(record)
            return "\n".join(filter(None, (shown.title, shown.detail, shown.badge)))

        super().__init__(name, [Column(name, spoken)], many=many)
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.em(3.4 if lines == 2 else 2.2))
        self.setItemDelegate(_ItemPainter(self, entry))


class TitleList(ItemList[R]):
    """For a short list whose titles tell its records apart only when read whole: they wrap."""

    def __init__(self, name: str, entry: Callable[[R], ListItem]) -> None:
        super().__init__(name, entry)
        self.setItemDelegate(_TitlePainter(self, entry))
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resizeRowsToContents()

    def show_records(self, records: Sequence[R], keys: Sequence[Hashable] | None = None) -> None:
        super().show_records(records, keys)
        self.resizeRowsToContents()


class _ItemPainter(QStyledItemDelegate):
    def __init__(self, view: Table[Any], entry: Callable[[Any], ListItem]) -> None:
        super().__init__(view)
        self._view, self._entry = view, entry
        self._body, self._small = theme.font(), theme.font("small")
        self._small_metrics = QFontMetrics(self._small)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        entry, colours, box = self._entry(self._view.records[index.row()]), theme.colours(), option.rect
        if option.state & _SELECTED:
            painter.fillRect(box, colours.wash("accent"))
            painter.fillRect(QRect(box.x(), box.y(), 3, box.height()), colours.ink("accent"))
        self._write(painter, box.adjusted(*_INSET), entry)

    def _write(self, painter: QPainter, box: QRect, entry: ListItem) -> None:
        colours = theme.colours()
        first = box.adjusted(0, 0, 0, -box.height() // 2) if entry.detail else box
        painter.setFont(self._small)
        if entry.detail:
            painter.setPen(colours.ink("muted"))
            _draw_fitted(painter, box.adjusted(0, box.height() // 2, 0, 0), entry.detail)
        if entry.badge:
            painter.setPen(colours.ink(entry.tone))
            painter.drawText(first, _RIGHT, entry.badge)
            first = first.adjusted(0, 0, -self._small_metrics.horizontalAdvance(entry.badge) - GAP, 0)
        painter.setFont(self._body)
        painter.setPen(colours.ink("muted" if entry.faded else "plain"))
        _draw_fitted(painter, first, entry.title)


class _TitlePainter(_ItemPainter):
    def sizeHint(self, _option: Any, index: Index) -> QSize:
        room = QRect(0, 0, self._view.viewport().width(), 0).adjusted(*_INSET)
        metrics, title = self._view.fontMetrics(), self._entry(self._view.records[index.row()]).title
        needed = min(metrics.boundingRect(room, _WRAPPED, title).height(), _MOST_TITLE_LINES * metrics.lineSpacing())
        return QSize(0, theme.em(3.4) + max(0, needed - metrics.height()))

    def _write(self, painter: QPainter, box: QRect, entry: ListItem) -> None:
        colours, last = theme.colours(), QRect(box)
        last.setTop(box.bottom() - theme.em(1.4))
        painter.setFont(self._body)
        painter.setPen(colours.ink("muted" if entry.faded else "plain"))
        painter.drawText(box.adjusted(0, 2, 0, -last.height() + 2), _WRAPPED, entry.title)
        painter.setFont(self._small)
        if entry.badge:
            painter.setPen(colours.ink(entry.tone))
            painter.drawText(last, _RIGHT, entry.badge)
            last.adjust(0, 0, -self._small_metrics.horizontalAdvance(entry.badge) - GAP, 0)
        painter.setPen(colours.ink("muted"))
        _draw_fitted(painter, last, entry.detail)


def _draw_fitted(painter: QPainter, box: QRect, text: str) -> None:
    painter.drawText(box, _LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width()))
