"""A capture as a Qt document, and the one place where code points become Qt's UTF-16 positions."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument

from desktop import theme
from ledger.recommendations.parsing.document import Block, Document, SetAside, Span

GUTTER_EM = 2.9
_BULLET = "•  "
# Qt would start a new paragraph at each of these, and every later block would then be off by one.
_PARAGRAPH_BREAKS = str.maketrans(dict.fromkeys("\r\n\u2029\ufdd0\ufdd1", " "))
_HEADING_SCALE = {1: 1.5, 2: 1.25}
_BODY_SCALE = 1.06
_CAPTION_EM = 2.4
_SET_ASIDE_AS: dict[SetAside, str] = {
    "margin": "Set aside: around the article",
    "navigation": "Set aside: navigation",
    "dialog": "Set aside: a notice",
    "advert": "Set aside: an advert",
    "comments": "Set aside: readers' comments",
    "other_article": "Set aside: another article",
    "quotation": "Set aside: quoted in a post",
    "signature": "Set aside: a signature",
}


class PageText:
    """Qt's paragraph n - 1 is block n. The blocks that were set aside come last, and are there only once opened."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.set_aside = [block for block in document.blocks if block.set_aside]
        self.captions: dict[int, str] = {}  # by block: whose words begin there, and where they stand
        self.qt = QTextDocument()
        self.qt.setUndoRedoEnabled(False)
        frame = self.qt.rootFrame().frameFormat()
        frame.setMargin(theme.MARGIN)
        frame.setLeftMargin(theme.em(GUTTER_EM))
        self.qt.rootFrame().setFrameFormat(frame)
        self._append(document.blocks[: len(document.blocks) - len(self.set_aside)])

    @property
    def shows_all(self) -> bool:
        return self.qt.blockCount() >= len(self.document.blocks)

    def open_set_aside(self) -> None:
        self._append(self.document.blocks[self.qt.blockCount() :])

    def close_set_aside(self) -> None:
        last = self.qt.findBlockByNumber(len(self.document.blocks) - len(self.set_aside) - 1)
        cursor = QTextCursor(last)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()

    def _append(self, blocks: Sequence[Block]) -> None:
        cursor, formats = QTextCursor(self.qt), {}
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for block in blocks:
            caption = _caption(block)
            if caption and caption != _caption(self.document.block(block.number - 1)):
                self.captions[block.number] = caption
            look = (block.kind, block.level, block.in_article, block.number in self.captions)
            if look not in formats:
                formats[look] = _formats(block, has_caption=block.number in self.captions)
            if block.number == 1:
                cursor.setBlockFormat(formats[look][0])
                cursor.setCharFormat(formats[look][1])
            else:
                cursor.insertBlock(*formats[look])
            cursor.insertText(_lead(block) + block.text.translate(_PARAGRAPH_BREAKS))
        if 1 in self.captions:  # Qt gives the first paragraph no margin of its own
            frame = self.qt.rootFrame().frameFormat()
            frame.setTopMargin(theme.em(_CAPTION_EM))
            self.qt.rootFrame().setFrameFormat(frame)
        cursor.endEditBlock()

    def cursor(self, span: Span) -> QTextCursor:
        block = self.document.blocks[span.block - 1]
        if span.block > self.qt.blockCount():
            self.open_set_aside()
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


def _caption(block: Block | None) -> str:
    if block is None:
        return ""
    parts = (block.set_aside and _SET_ASIDE_AS[block.set_aside], block.poster, block.posted, block.place)
    return "  ·  ".join(filter(None, parts))


def _formats(block: Block, has_caption: bool) -> tuple[QTextBlockFormat, QTextCharFormat]:
    paragraph, letters, font = QTextBlockFormat(), QTextCharFormat(), theme.font()
    is_heading = block.kind == "heading"
    scale = 0.9 if not block.in_article else _HEADING_SCALE.get(block.level, 1.12) if is_heading else _BODY_SCALE
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.Bold if is_heading else QFont.Weight.Normal)
    font.setItalic(not block.in_article)
    letters.setFont(font)
    if block.kind == "list_item":  # its further lines start under its first word
        hanging = QFontMetricsF(font).horizontalAdvance(_BULLET)
        paragraph.setLeftMargin(hanging)
        paragraph.setTextIndent(-hanging)
    paragraph.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    paragraph.setLineHeight(theme.em(0.3), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    paragraph.setTopMargin(theme.em(_CAPTION_EM if has_caption else 1.0 if is_heading and block.number > 1 else 0))
    paragraph.setBottomMargin(theme.em(0.25 if block.kind in ("list_item", "table_row") else 0.6))
    return paragraph, letters
