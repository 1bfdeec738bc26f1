"""A page's proposals as one table, each beside the page's own words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate

from core.text import shortened
from desktop import theme
from desktop.review.field_list import in_lines
from desktop.review.looks import STANCE_TONES, mark_for
from desktop.theme import GAP, Size, Tone
from desktop.widgets.tables import Column, Index, Table
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.review.sheet import Item, Sheet

_COLUMNS = (("", 2.2), ("Pick", None), ("Reasons, drawbacks", None), ("The page says", None))
_LONGEST_QUOTE = 170
_PADDING = 5
_WRAPPED = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute) | int(Qt.TextFlag.TextWordWrap)


class Paragraph(NamedTuple):
    text: str
    tone: Tone = "plain"
    size: Size = "small"


Cell = tuple[Paragraph, ...]
Pick = tuple[Cell, ...]


class PicksTable(Table[Pick]):
    """Rows are as tall as their text, so no field is cut off."""

    def __init__(self) -> None:
        def spoken(place: int) -> Column[Pick]:
            title, width = _COLUMNS[place]
            return Column(title, lambda pick: "\n".join(each.text for each in pick[place]), width)

        super().__init__("The page's picks", [spoken(place) for place in range(len(_COLUMNS))])
        self._painter = _CellPainter(self)
        self._measured: object = None
        self.setItemDelegate(self._painter)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the desk's keys move through it
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_sheet(self, sheet: Sheet, current: Item, captures: Mapping[int, Document]) -> None:
        picks = [_pick(sheet, item, captures.get(item.proposal.capture_id)) for item in sheet.items]
        self.show_records(picks, [item.proposal.id for item in sheet.items])
        self._fit_rows()
        position = next(at for at, item in enumerate(sheet.items) if item is current)
        self.select(position)
        for wanted in (min(position + 1, len(sheet.items) - 1), position):  # the next can be read before its turn
            self.scrollTo(self.model().index(wanted, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()
        self.scrollTo(self.currentIndex())  # or a key would decide a pick that is out of sight

    def _fit_rows(self) -> None:
        widths = [self.columnWidth(place) - 2 * GAP for place in range(1, len(_COLUMNS))]
        picks = [pick[1:] for pick in self.records]
        if (widths, picks) != self._measured:
            self._measured = (widths, picks)
            for position, pick in enumerate(picks):
                self.setRowHeight(position, max(map(self._painter.height, pick, widths)) + 2 * _PADDING)
            self.updateGeometries()


class _CellPainter(QStyledItemDelegate):
    def __init__(self, table: PicksTable) -> None:
        super().__init__(table)
        self._table = table
        self._fonts = {"small": theme.font("small"), "strong": theme.font("strong")}
        self._metrics = {size: QFontMetrics(font) for size, font in self._fonts.items()}

    def height(self, cell: Sequence[Paragraph], width: int) -> int:
        return sum(self._metrics[each.size].boundingRect(0, 0, width, 0, _WRAPPED, each.text).height() for each in cell)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        colours, box = theme.colours(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colours.wash("accent"))
            if index.column() == 0:
                painter.fillRect(QRect(box.x(), box.y(), 3, box.height()), colours.ink("accent"))
        painter.fillRect(QRect(box.x(), box.bottom(), box.width(), 1), colours.hover)
        box = box.adjusted(GAP, _PADDING, -GAP if index.column() else 0, 0)
        for each in self._table.records[index.row()][index.column()]:
            painter.setFont(self._fonts[each.size])
            painter.setPen(colours.ink(each.tone))
            painter.drawText(box, _WRAPPED, each.text)
            box.setTop(box.top() + self.height([each], box.width()))


def _pick(sheet: Sheet, item: Item, document: Document | None) -> Pick:
    fields, mark = item.amended, (Paragraph(*mark_for(item), "strong"),)
    if item.proposal.change == "interest":
        return mark, (Paragraph("The page's interest", size="strong"),), (), ()
    standing = [f"No. {fields.rank}" if fields.rank else "", fields.award, "Top pick" * fields.top_pick]
    own = [getattr(fields, name) for name in sheet.own_fields(item) if name in ("category", "reviewer", "date")]
    purpose = fields.job if fields.has_own_job else fields.use and f"for {fields.use}"
    if purpose and purpose.casefold() in (fields.award or "").casefold():
        purpose = ""
    stance = ": ".join(filter(None, (fields.in_words("stance"), fields.condition)))
    named = (
        Paragraph(fields.product, size="strong"),
        Paragraph(stance * (stance != "Pick"), STANCE_TONES[fields.stance]),
        Paragraph(" · ".join(filter(None, standing))),
        Paragraph(" · ".join(filter(None, (purpose, *own))), "muted"),
    )
    why = [Paragraph(line) for name in ("reasons", "drawbacks") for line in in_lines(fields, name)]
    said = (
        Paragraph(shortened(_passage(item, document), _LONGEST_QUOTE), "muted"),
        *(Paragraph(f"⚠ {warning}", "warn") for warning in item.warnings),
    )
    return mark, tuple(each for each in named if each.text), tuple(why), said


def _passage(item: Item, document: Document | None) -> str:
    """The words of the verdict. A heading says little alone, so what stands under it follows."""
    quotes = [quote for quote in item.evidence if quote["field"] == "stance"] or item.evidence[:1]
    texts, last = [quote["text"] for quote in quotes], quotes[-1]["block"]
    if document and document.blocks[last - 1].kind == "heading" and (under := document.block(last + 1)):
        texts += [under.text] * (under.kind != "heading")
    return " … ".join(dict.fromkeys(texts))
