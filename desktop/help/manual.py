"""Shows the README and the pages under docs/, which are installed with the program."""

import re
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from desktop import theme
from desktop.theme import MARGIN, em
from desktop.widgets.controls import search_box, shortcut
from desktop.widgets.layout import column, panel, split
from desktop.widgets.tables import ItemList, ListItem

_PAGE_LINK = re.compile(r"\]\((docs/[\w-]+\.md)\)")


def manual_pages() -> list[Path]:
    """The README, and then the pages in the order that it lists them."""
    resources = Path(str(files("resources")))
    folder = resources / "manual" if (resources / "manual").is_dir() else resources.parent  # the latter: a checkout
    listing = (folder / "README.md").read_text("utf-8").rpartition("## Manual")[2]
    return [folder / "README.md", *(folder / name for name in dict.fromkeys(_PAGE_LINK.findall(listing)))]


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual – recledger")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._texts = {page.resolve(): page.read_text("utf-8") for page in manual_pages() if page.is_file()}
        self.search = search_box("Search the manual", self._list_pages)
        self.pages = ItemList[Path]("Pages", self._entry, lines=1)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("The page")
        self.text.document().setDocumentMargin(MARGIN)
        self.setLayout(column(split((panel(column(self.search, self.pages)), 1), (self.text, 3)), margin=MARGIN))
        self.resize(parent.size() * 0.9)
        self.pages.moved.connect(self._show_page)
        self.text.anchorClicked.connect(self.follow)
        shortcut(self, "Ctrl+F", self.search.setFocus)
        self._list_pages()

    def follow(self, link: QUrl) -> None:
        if (shown := self.pages.current()) is None:
            return
        page = (shown.parent / link.path()).resolve() if link.path() else shown
        if page in self._texts:
            self.turn_to(page.name, link.fragment())

    def turn_to(self, name: str, anchor: str = "") -> None:
        self.search.clear()
        self._list_pages(next((page for page in self._texts if page.name == name), None))
        headings = (block for block in _blocks(self.text.document()) if block.blockFormat().headingLevel())
        if found := next((block for block in headings if _anchor(block.text()) == anchor), None):
            self.text.moveCursor(QTextCursor.MoveOperation.End)  # so that the heading comes in at the top
            self.text.setTextCursor(QTextCursor(found))

    def _entry(self, page: Path) -> ListItem:
        return ListItem(self._texts[page].partition("\n")[0].lstrip("# "))

    def _list_pages(self, wanted: Path | None = None) -> None:
        words, wanted = self.search.text().casefold().strip(), wanted or self.pages.current()
        pages = [page for page, text in self._texts.items() if words in text.casefold()]
        self.pages.show_records(pages)
        self.pages.select(pages.index(wanted) if wanted in pages else 0)
        self._show_page()

    def _show_page(self) -> None:
        page, document = self.pages.current(), self.text.document()
        text = self._texts[page] if page else "No page has those words."
        document.setMarkdown(text, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        for name in re.findall(r"!\[[^\]]*\]\(([^)]+)\)", text) if page else ():
            whole, ratio = QImage(str(page.parent / name)) if page else QImage(), self.devicePixelRatioF()
            picture = whole.scaledToWidth(round(em(56) * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        _space_out(document)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        if words := self.search.text().strip():
            self.text.find(words)


def _space_out(document: QTextDocument) -> None:
    """Qt sets Markdown tight, and its tables in heavy double lines."""
    for block in _blocks(document):
        if block.blockFormat().headingLevel():
            spaced = block.blockFormat()
            spaced.setTopMargin(em(1.4))
            spaced.setBottomMargin(em(0.5))
            QTextCursor(block).setBlockFormat(spaced)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            ruled = table.format()
            ruled.setBorderCollapse(True)
            ruled.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            ruled.setBorderBrush(theme.colours().wash("muted"))
            ruled.setCellPadding(em(0.4))
            ruled.setTopMargin(em(0.5))
            ruled.setBottomMargin(em(0.5))
            table.setFormat(ruled)


def _blocks(document: QTextDocument) -> list[QTextBlock]:
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
