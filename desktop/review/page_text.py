"""A capture as a Qt document, and the one place where code points become Qt's UTF-16 positions."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument

from desktop import theme
from ledger.reading.document import Block, Document, Span

GUTTER_EM = 2.9
_BULLET = "•  "
# Qt would start a new paragraph at each of these, and every later block would then be off by one.
_PARAGRAPH_BREAKS = str.maketrans(dict.fromkeys("\r\n\u2029\ufdd0\ufdd1", " "))
_HEADING_SCALE = {1: 1.5, 2: 1.25}
_BODY_SCALE = 1.06


class PageText:
    """Qt's paragraph n - 1 is block n."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.qt = QTextDocument()
        self.qt.setUndoRedoEnabled(False)
        frame = self.qt.rootFrame().frameFormat()
        frame.setMargin(theme.MARGIN)
        frame.setLeftMargin(theme.em(GUTTER_EM))
        self.qt.rootFrame().setFrameFormat(frame)
        cursor, formats = QTextCursor(self.qt), {}
        cursor.beginEditBlock()
        for block in document.blocks:
            look = (block.kind, block.level, block.in_article)
            if look not in formats:
                formats[look] = _formats(block)
            if block.number == 1:
                cursor.setBlockFormat(formats[look][0])
                cursor.setCharFormat(formats[look][1])
            else:
                cursor.insertBlock(*formats[look])
            cursor.insertText(_lead(block) + block.text.translate(_PARAGRAPH_BREAKS))
        cursor.endEditBlock()

    def cursor(self, span: Span) -> QTextCursor:
        block = self.document.blocks[span.block - 1]
        origin = self.qt.findBlockByNumber(span.block - 1).position() + len(_lead(block))
        cursor = QTextCursor(self.qt)
        cursor.setPosition(origin + _units(block.text[: span.start]))
        cursor.setPosition(origin + _units(block.text[: span.end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def span(self, cursor: QTextCursor) -> Span | None:
        """The selection without surrounding spaces, and only as far as its first block goes."""
        paragraph = self.qt.findBlock(cursor.selectionStart())
        block = self.document.blocks[paragraph.blockNumber()]
        origin = paragraph.position() + len(_lead(block))
        start, end = (_code_points(block.text, at - origin) for at in (cursor.selectionStart(), cursor.selectionEnd()))
        selected = block.text[start:end]
        start += len(selected) - len(selected.lstrip())
        return Span(block.number, start, start + len(selected.strip())) if selected.strip() else None


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _code_points(text: str, units: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * max(units, 0)].decode("utf-16-le", "ignore"))


def _lead(block: Block) -> str:
    return _BULLET if block.kind == "list_item" else ""


def _formats(block: Block) -> tuple[QTextBlockFormat, QTextCharFormat]:
    paragraph, letters, font = QTextBlockFormat(), QTextCharFormat(), theme.font()
    is_heading = block.kind == "heading"
    scale = _HEADING_SCALE.get(block.level, 1.12) if is_heading else _BODY_SCALE if block.in_article else 0.9
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.Bold if is_heading else QFont.Weight.Normal)
    font.setItalic(not block.in_article)
    letters.setFont(font)
    paragraph.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    paragraph.setLineHeight(theme.em(0.3), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    paragraph.setTopMargin(theme.em(1.0) if is_heading and block.number > 1 else 0)
    paragraph.setBottomMargin(theme.em(0.25 if block.kind in ("list_item", "table_row") else 0.6))
    return paragraph, letters
