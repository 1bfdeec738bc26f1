"""Products against owners. The products' names stay in view however many owners there are."""

from dataclasses import dataclass, field

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.text import counted, shortened
from desktop import theme
from desktop.theme import Tone, em
from desktop.widgets.tables import Index
from desktop.widgets.text import tooltip
from ledger.recommendations.consensus.beside_board import Beside
from ledger.recommendations.consensus.counting import VERDICT_WORDS, Consensus, ProductCount, RowInForce
from ledger.recommendations.review.interests import INTEREST_KINDS, interest_in_words

Role = Qt.ItemDataRole

_LOOKS: dict[str, tuple[str, Tone]] = {
    "top_pick": ("★ Top pick", "good"),
    "pick": ("✓ Pick", "good"),
    "conditional": ("? Conditional", "warn"),
    "against": ("✕ Against", "bad"),
}
_COUNTS = {
    "Picked by": ("top_pick", "pick"),
    "Top": ("top_pick",),
    "Conditional": ("conditional",),
    "Against": ("against",),
}
_WIDTHS = {"Picked by": 5.6, "Top": 3, "Conditional": 6.2, "Against": 4.6, "Board": 7.2}
_OWNER_WIDTH = 7.6
_LONGEST_NAME = 32


@dataclass(frozen=True)
class MatrixCell:
    text: str = ""
    tone: Tone = "plain"
    opinions: list[RowInForce] = field(default_factory=list)  # that it stands for
    voice: RowInForce | None = None
    about: str = ""


@dataclass(frozen=True)
class _Heading:
    title: str
    owner: str | None = None
    interest: str = ""


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self._view = parent
        self.consensus = Consensus("", [], [], [])
        self.beside: Beside | None = None
        self.headings: list[_Heading] = []

    def take(self, consensus: Consensus, beside: Beside | None) -> None:
        self.beginResetModel()
        self.consensus, self.beside = consensus, beside
        self.headings = [_Heading(title) for title in (*_COUNTS, *["Board"] * bool(beside))]
        for owner in (*consensus.owners, *consensus.makers):
            kinds = {
                kind for each in consensus.products if owner in each.voices for kind in each.voices[owner].interests
            }
            own = any(each.voices[owner].is_own_product for each in consensus.products if owner in each.voices)
            kinds |= {"vendor_author"} if own else set()
            self.headings.append(
                _Heading(owner, owner, interest_in_words(kind for kind in INTEREST_KINDS if kind in kinds))
            )
        self.headings += [_Heading("Forums", None, "Not counted")] * any(each.posts for each in consensus.products)
        self.endResetModel()

    def rowCount(self, _parent: Index | None = None) -> int:
        return len(self.consensus.products)

    def columnCount(self, _parent: Index | None = None) -> int:
        return len(self.headings)

    def cell(self, index: Index) -> MatrixCell:
        standing, heading = self.consensus.products[index.row()], self.headings[index.column()]
        if heading.owner is not None:
            return _voice(standing, heading.owner)
        if heading.title == "Board":
            place = self.beside.places.get(standing.product) if self.beside else None
            return MatrixCell(place or "Not on it", "plain" if place else "muted", standing.rows)
        if heading.title == "Forums":
            said = ((_LOOKS[stance][0][0], standing.posters(stance)) for stance in ("pick", "conditional", "against"))
            text = "  ".join(f"{sign} {posters}" for sign, posters in said if posters)
            return MatrixCell(text, "muted", standing.posts, about=counted(len(standing.posts), "poster"))
        voices = standing.saying(*_COUNTS[heading.title])
        if heading.title == "Picked by":
            return MatrixCell(f"{len(voices)} of {len(self.consensus.owners)}", opinions=voices)
        words = VERDICT_WORDS[_COUNTS[heading.title][0]]
        return MatrixCell(str(len(voices) or ""), opinions=voices, about=f"{words}: {counted(len(voices), 'owner')}")

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role not in (Role.DisplayRole, Role.ToolTipRole, Role.ForegroundRole, Role.BackgroundRole):
            return None
        cell = self.cell(index)
        if role == Role.BackgroundRole:
            return theme.colours().wash(cell.tone) if cell.voice and cell.voice.verdict != "pick" else None
        if role == Role.ForegroundRole:
            return theme.colours().ink(cell.tone)
        return cell.text if role == Role.DisplayRole else tooltip(cell.about or cell.text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            name = self.consensus.products[section].product
            shown = {Role.DisplayRole: shortened(name, _LONGEST_NAME), Role.ToolTipRole: tooltip(name)}
            return shown.get(Role(role))
        heading = self.headings[section]
        if role == Role.ToolTipRole:
            return tooltip(f"{heading.title}\n{heading.interest or 'No interest found'}" if heading.owner else "")
        if role != Role.DisplayRole:
            return None
        room, metrics = self._view.columnWidth(section) - 6, self._view.horizontalHeader().fontMetrics()
        words = heading.title.split()
        fitting = (end for end in range(len(words), 0, -1) if metrics.horizontalAdvance(" ".join(words[:end])) <= room)
        end = next(fitting, 1)
        lines = (" ".join(words[:end]), " ".join(words[end:]), heading.interest)
        return "\n".join(metrics.elidedText(each, Qt.TextElideMode.ElideRight, room) for each in lines)


def _voice(standing: ProductCount, owner: str) -> MatrixCell:
    if (voice := standing.voices.get(owner)) is None:
        return MatrixCell()
    interest = interest_in_words(voice.interests, is_own_product=voice.is_own_product) or "No interest found"
    about = f"{VERDICT_WORDS[voice.verdict]} at {voice.source_name}, {voice.date or 'undated'}\n{interest}"
    rows = [each for each in standing.rows if each.owner == owner and not each.in_thread]
    if voice.is_own_product:
        return MatrixCell("Its own", "muted", rows, voice, f"{about}\nNot counted")
    return MatrixCell(*_LOOKS[voice.verdict], rows, voice, about)


class Matrix(QTableView):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName("Products against owners")
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(
            "QHeaderView::section:horizontal { padding: 4px 0; } QTableView::item { padding: 0; }"
            "QHeaderView::section:vertical { color: palette(text); border: 0; padding: 0 9px 3px 9px; }"
            "QTableView { gridline-color: palette(window); }"
            "QTableCornerButton::section { background: transparent; border: 0; }"
        )
        names = self.verticalHeader()
        names.setDefaultSectionSize(em(2.1))
        names.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        names.sectionClicked.connect(lambda place: self.select(place, 0))
        self.horizontalHeader().setSectionsClickable(False)
        for header in (names, self.horizontalHeader()):
            header.setHighlightSections(False)
        self.selectionModel().currentChanged.connect(lambda: self.moved.emit())

    def show_consensus(self, consensus: Consensus, beside: Beside | None) -> None:
        was, model = self.current(), self._model
        stays = was is not None and model.consensus.category == consensus.category
        heading = model.headings[self.currentIndex().column()].title if stays else None
        model.take(consensus, beside)
        self._share_width()
        products = [each.product for each in consensus.products]
        self.select(
            products.index(was[0].product) if was and stays and was[0].product in products else 0,
            next((place for place, each in enumerate(model.headings) if each.title == heading), 0),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        fixed = [0 if each.owner else em(_WIDTHS.get(each.title, 0)) for each in self._model.headings]
        share = (self.viewport().width() - sum(fixed)) // max(1, fixed.count(0))
        for place, width in enumerate(fixed):
            self.setColumnWidth(place, width or min(max(share, em(_OWNER_WIDTH)), em(2 * _OWNER_WIDTH)))

    def select(self, product: int, column: int) -> None:
        self.setCurrentIndex(self._model.index(product, column))

    def current(self) -> tuple[ProductCount, MatrixCell] | None:
        index = self.currentIndex()
        return (self._model.consensus.products[index.row()], self._model.cell(index)) if index.isValid() else None
