"""The captured page, with evidence lit, possible misses underlined, and proposals marked in the margin."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from desktop import theme
from desktop.review.page_text import GUTTER_EM, PageText
from desktop.theme import Tone
from ledger.recommendations.parsing.document import Span


@dataclass(frozen=True)
class Mark:
    span: Span
    sign: str
    tone: Tone
    proposal_id: int | None
    current: bool = False


class PageView(QTextEdit):
    """Text goes in through cursors only, so nothing that a page says is parsed or loaded."""

    mark_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Captured page")
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # one width, so one layout
        self.text: PageText | None = None
        self.lit: Sequence[Span] = ()
        self._faint: Sequence[Span] = ()
        self._underlined: Sequence[Span] = ()
        self._marks: Sequence[Mark] = ()
        self._mark_boxes: list[tuple[QRect, Mark]] = []

    def show_text(self, text: PageText) -> None:
        if text is not self.text:
            self.setExtraSelections([])
            self.setDocument(text.qt)
            self.text, self.lit, self._faint, self._underlined, self._marks = text, (), (), (), ()

    def light(self, lit: Sequence[Span], faint: Sequence[Span] = ()) -> None:
        self.lit, self._faint = lit, faint
        self._paint_spans()

    def underline(self, spans: Sequence[Span]) -> None:
        if spans != self._underlined:
            self._underlined = spans
            self._paint_spans()

    def mark(self, marks: Sequence[Mark]) -> None:
        self._marks = marks
        self.viewport().update()

    def select(self, span: Span) -> None:
        if self.text:
            self.bring_into_view(span)
            self.setTextCursor(self.text.cursor(span))

    def selected_span(self) -> Span | None:
        return self.text.span(self.textCursor()) if self.text else None

    def bring_into_view(self, span: Span) -> None:
        """Scrolls only if it must, and then leaves room below for what the page goes on to say."""
        if self.text is None:
            return
        cursor, bar, height = self.text.cursor(span), self.verticalScrollBar(), self.viewport().height()
        cursor.setPosition(cursor.selectionStart())
        top = self.cursorRect(cursor).top()
        if not 0 <= top <= height * 0.6:
            wanted = bar.value() + top - height // 6
            if wanted > bar.maximum():
                self.document().size()  # layout is lazy, and the scroll bar knows only what is laid out
            bar.setValue(wanted)
        scrolled = bar.value()
        self.setTextCursor(cursor)  # so that moving into the page starts at the evidence
        bar.setValue(scrolled)

    def find_next(self, wanted: str, *, from_selection_start: bool = False) -> bool:
        """Selects the next match, starting again from the top at the end."""
        cursor = self.textCursor()
        if from_selection_start:
            cursor.setPosition(cursor.selectionStart())
        found = self.document().find(wanted, cursor)
        found = self.document().find(wanted) if found.isNull() else found
        if (
            found.isNull()
            and self.text
            and any(wanted.casefold() in each.text.casefold() for each in self.text.set_aside)
        ):
            self.text.open_set_aside()
            found = self.document().find(wanted)
        if not found.isNull():
            self.setTextCursor(found)
        return not found.isNull()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._paint_spans()  # in the new theme's colours

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._paint_spans()  # the theme may have changed while another screen was in front

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        in_view = self._blocks_in_view()
        self._mark_boxes = self._place_marks(in_view)
        colours = theme.colours()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font("small"))
            self._paint_captions(painter, in_view)
            for box, mark in self._mark_boxes:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colours.ink("accent") if mark.current else colours.wash(mark.tone))
                painter.drawRoundedRect(box, 5, 5)
                painter.setPen(colours.on_accent if mark.current else colours.ink(mark.tone))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, mark.sign)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        mark = next((mark for box, mark in self._mark_boxes if box.contains(event.position().toPoint())), None)
        if mark and mark.proposal_id:
            self.mark_chosen.emit(mark.proposal_id)
        else:
            super().mousePressEvent(event)

    def _blocks_in_view(self) -> range:
        first, last = (self.cursorForPosition(QPoint(0, y)).blockNumber() + 1 for y in (0, self.viewport().height()))
        return range(first, last + 1)

    def _paint_captions(self, painter: QPainter, in_view: range) -> None:
        """Painted, not typed into the text, so that they are never selected or found as the page's words."""
        if self.text is None or not self.text.captions:
            return
        left, height = theme.em(GUTTER_EM), theme.em(1.4)
        width = self.viewport().width() - left - theme.MARGIN
        painter.setPen(theme.colours().ink("accent"))
        for number in self.text.captions.keys() & in_view:
            top = self.cursorRect(self.text.cursor(Span(number, 0, 0))).top()
            caption = painter.fontMetrics().elidedText(self.text.captions[number], Qt.TextElideMode.ElideRight, width)
            painter.drawText(QRect(left, top - height, width, height), Qt.AlignmentFlag.AlignVCenter, caption)

    def _place_marks(self, in_view: range) -> list[tuple[QRect, Mark]]:
        if self.text is None:
            return []
        boxes: list[tuple[QRect, Mark]] = []
        width, height = theme.em(1.8), theme.em(1.35)
        for mark in sorted(self._marks, key=lambda mark: (mark.span.block, mark.span.start)):
            if mark.span.block in in_view:
                line = self.cursorRect(self.text.cursor(Span(mark.span.block, mark.span.start, mark.span.start)))
                top = max(line.center().y() - height // 2, boxes[-1][0].bottom() + 3 if boxes else -height)
                boxes.append((QRect(theme.em(0.5), top, width, height), mark))
        return boxes

    def _paint_spans(self) -> None:
        if self.text is None:
            return
        colours, faint, lit, miss = theme.colours(), QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        faint.setBackground(QColor(colours.lit_faintly))
        lit.setBackground(QColor(colours.lit))
        lit.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)  # not by colour alone
        miss.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        miss.setUnderlineColor(colours.ink("accent"))
        miss.setForeground(colours.ink("accent"))
        layers = ((self._faint, faint), (self._underlined, miss), (self.lit, lit))
        self.setExtraSelections([_painted(self.text.cursor(span), look) for spans, look in layers for span in spans])


def _painted(cursor: QTextCursor, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, look
    return selection
