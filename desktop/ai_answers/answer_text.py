"""An assistant's answer, as plain text, with the tracked products' names lit."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from desktop import theme


class AnswerText(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(12)
        self._text = ""
        self._places: list[tuple[str, int, int]] = []

    def show_answer(self, text: str, products: Mapping[str, Sequence[str]] | None = None) -> None:
        """Without `products` nothing can be lit, as blind labelling needs."""
        self._text = text = text.replace("\r\n", "\n")  # Qt would count the pair as one position
        self._places = []
        if products:
            from ledger.ai_answers.parser.reader import read_answer

            self._places = [(place.name, place.start, place.end) for place in read_answer(text, products).places]
        self.setPlainText(text)
        self.light(None)

    def light(self, product: str | None) -> None:
        """This product's names brightly, and in view; the others' faintly."""
        colours, marks = theme.colours(), []
        for name, start, end in self._places:
            mark = QTextEdit.ExtraSelection()
            cursor = QTextCursor(self.document())
            cursor.setPosition(self._position(start))
            cursor.setPosition(self._position(end), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor = cursor
            mark.format.setBackground(QColor(colours.lit if name == product else colours.lit_faintly))
            marks.append(mark)
        self.setExtraSelections(marks)
        if starts := [start for name, start, _ in self._places if name == product]:
            cursor = QTextCursor(self.document())
            cursor.setPosition(self._position(starts[0]))
            self.setTextCursor(cursor)

    def _position(self, offset: int) -> int:
        """Qt counts UTF-16 units."""
        return len(self._text[:offset].encode("utf-16-le", "surrogatepass")) // 2
