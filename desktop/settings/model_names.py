"""A field for a model's name, which also lists the provider's own, with price and context."""

from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeView

from desktop.widgets.controls import line_edit
from ledger.models.listing import Offered

_ROOM_FOR_A_SCROLL_BAR = 32


class ModelNames(QComboBox):
    def __init__(self) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=14)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.text = line_edit()
        self.setLineEdit(self.text)
        self.setCompleter(None)  # type: ignore[arg-type]  # it would turn a name into a longer one that starts alike
        self._abouts: dict[str, str] = {}
        self._rows = QStandardItemModel(0, 2, self)
        self._list = QTreeView(rootIsDecorated=False, headerHidden=True, allColumnsShowFocus=True)
        self.setModel(self._rows)
        self.setView(self._list)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    @property
    def about(self) -> str:
        return self._abouts.get(self.currentText().strip(), "")

    def offer(self, offers: list[Offered]) -> None:
        """What is typed stays."""
        typed, cursor = self.currentText(), self.text.cursorPosition()
        self._abouts = {offer.name: offer.about for offer in offers}
        self._rows.setRowCount(0)
        for offer in offers:
            self._rows.appendRow([QStandardItem(offer.name), QStandardItem(offer.about)])
        self.setCurrentIndex(self.findText(typed))
        self.setEditText(typed)
        self.text.setCursorPosition(cursor)

    def showPopup(self) -> None:
        self._list.setMinimumWidth(sum(map(self._list.sizeHintForColumn, (0, 1))) + _ROOM_FOR_A_SCROLL_BAR)
        super().showPopup()
