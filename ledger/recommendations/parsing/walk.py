"""Lays a page out in one pass over its tree, keeping what a reader sees apart from what is hidden."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ledger.recommendations.parsing.css import Style, declarations_in
from ledger.recommendations.parsing.document import BlockKind, Unreadable
from ledger.recommendations.parsing.folded import Folds
from ledger.recommendations.parsing.layout import Layout, Passage, Region
from ledger.recommendations.parsing.markup import MOST_CHARACTERS, TOO_LARGE, Element, text_of
from ledger.recommendations.parsing.stylesheet import Node, Stylesheet
from ledger.recommendations.parsing.text import as_seen, lowered, raised, smuggled, word_count
from ledger.recommendations.parsing.visibility import WHITE, Look, is_white, look_of
from ledger.recommendations.parsing.zones import Zone, names_of, zone_of
from ledger.recommendations.parsing.zoning import settle_zones

_NOT_TEXT = """title script style svg iframe object canvas video audio select textarea datalist rt rp
    annotation noembed noframes"""
_INLINE = """a abbr acronym b bdi bdo big cite code data del dfn em font i img input ins kbd mark meta nobr picture q
    ruby s samp small source span strike strong sub sup time tt u var wbr br link noscript slot"""
_SKIPPED_TAGS = frozenset(_NOT_TEXT.split())
_INLINE_TAGS = frozenset(_INLINE.split())
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_LONGEST_NOTICE = 300
_LONGEST_CELL = 700
_NO_CHILDREN: Iterator[Node] = iter(())
_CELL_BREAK = "\x00|"  # no page text holds a NUL, so this cannot be forged


@dataclass(slots=True)
class _Frame:
    """The state inside one open element."""

    children: Iterator[Node]
    tail: str | None
    look: Look
    hidden: bool = False
    kind: BlockKind = "paragraph"
    level: int = 0
    zone: Zone = Zone.CONTENT  # of the nearest furniture; settled only once the whole page is known
    link: str | None = None
    bold: bool = False
    script: str = ""  # "sup" or "sub"
    breaks: bool = False
    region: Region | None = None


def lay_out(root: Element, stylesheet: Stylesheet, host: str) -> Layout:
    headline = next(root.iter("h1"), None)
    wrappers = set() if headline is None else set(headline.iterancestors())
    page = {root, *root.iter("body")}
    layout = _Walk(root, stylesheet, host, wrappers, always_shown=page).run()
    # Some sites hide the whole article until their scripts have loaded, and a visitor sees it all the same.
    content = (each for each in layout.passages if each.zone is Zone.CONTENT and each.linked < 0.5)
    prose = sum(len(passage.text) for passage in content if len(passage.text) > 60)
    if prose <= _LONGEST_NOTICE and sum(map(len, layout.hidden)) > max(_LONGEST_NOTICE, 3 * prose):
        stylesheet.is_complete = False  # nor is the page's background what it seemed
        curtains = wrappers | _around_most_paragraphs(root)
        layout = _Walk(root, stylesheet, host, wrappers, always_shown=page | curtains).run()
    shown = {passage.text for passage in layout.passages}
    layout.hidden = {text: in_content for text, in_content in layout.hidden.items() if text not in shown}
    return layout


def _around_most_paragraphs(root: Element) -> set[Element]:
    paragraphs = list(islice(root.iter("p"), 500))
    holders = Counter(parent for paragraph in paragraphs for parent in paragraph.iterancestors())
    return {holder for holder, count in holders.items() if count >= max(4, len(paragraphs) / 2)}


class _Walk:
    def __init__(
        self, root: Element, stylesheet: Stylesheet, host: str, wrappers: set[Element], always_shown: set[Element]
    ) -> None:
        self.root = root
        self.stylesheet = stylesheet
        self.host = host
        self.wrappers = wrappers  # the elements around the headline, which are not furniture whatever their names
        self.always_shown = always_shown
        self.layout = Layout()
        self.stack = [_Frame(_NO_CHILDREN, None, Look(background=WHITE if stylesheet.is_complete else None))]
        self.folds = Folds(root)
        self.pieces: list[str] = []
        self.hidden_pieces: list[str] = []
        self.length = 0
        self.linked_length = 0
        self.links_away = False
        self.is_bold = True
        self.lead_in = 0
        self.after_element = False

    def run(self) -> Layout:
        self._open(Node(self.root, None, 0, None, self.stylesheet))
        while len(self.stack) > 1:
            node = next(self.stack[-1].children, None)
            if node is None:
                self._close()
            elif node.local_name in _SKIPPED_TAGS:
                self._add(node.etree_element.tail)
            else:
                self._open(node)
        self._end_passage(self.stack[-1])
        settle_zones(self.layout)
        return self.layout

    def _open(self, node: Node) -> None:
        parent, element, tag = self.stack[-1], node.etree_element, node.local_name
        style = {} if parent.look.removed else self.stylesheet.style(node)
        look = self._look_of(node, style, parent)
        children = node.iter_children() if node.etree_children else _NO_CHILDREN
        frame = _Frame(children, element.tail, look, look.hidden, parent.kind, parent.level, parent.zone)
        frame.link = element.get("href", parent.link) if tag == "a" else parent.link
        frame.bold = parent.bold or tag in ("b", "strong")
        frame.script = tag if tag in ("sup", "sub") else parent.script

        if parent.kind == "table_row":
            if tag in ("td", "th"):
                self.pieces.append("" if look.removed else _CELL_BREAK)
            elif tag == "br" or tag not in _INLINE_TAGS:
                self._add(" ")
        elif tag == "br" and (element.tail or "").lstrip()[:1].islower():
            self._add(" ")  # a line wrapped by hand, in mid-sentence
        elif tag == "br" or not (tag in _INLINE_TAGS or (tag == "button" and parent.level)):
            frame.breaks = True
            self._end_passage(parent)
            if tag in _HEADING_LEVELS:
                frame.kind, frame.level = "heading", _HEADING_LEVELS[tag]
            elif tag == "tr" and _is_data_row(element):
                frame.kind, frame.level = "table_row", 0
            elif tag in ("li", "dt") and not parent.level:
                frame.kind = "list_item"
        elif style.get("display") in ("block", "flex", "grid"):  # on a line of its own, as an award in a heading
            self._add(" ")
            frame.tail = f" {frame.tail or ''}"
        elif (text := element.text or "")[:1].isupper() and (
            (self.after_element and (node.classes or node.id)) or text[-1] == ":"
        ):
            self._add(" ")  # labels set side by side are spaced by their stylesheet

        names = names_of(element)
        zone = zone_of(element, names) if frame.breaks or frame.hidden else Zone.CONTENT
        frame.zone = (zone if zone > parent.zone else parent.zone) if element not in self.wrappers else Zone.CONTENT
        if look.removed and not parent.look.removed:
            self.layout.unseen.append(element)
        elif not look.removed and (frame.breaks or names or tag in ("a", "time")):
            frame.region = Region(
                element, names, zone if frame.breaks else Zone.CONTENT, frame.breaks, len(self.layout.passages)
            )
            self.layout.regions.append(frame.region)
        self.stack.append(frame)
        self.layout.depth = max(self.layout.depth, len(self.stack))
        self._add(element.text)

    def _look_of(self, node: Node, style: Style, parent: _Frame) -> Look:
        if parent.look.removed:
            return parent.look
        element, inherited = node.etree_element, parent.look
        if inherited.background is None and "color" in style and _is_whitened_prose(element):
            inherited = inherited._replace(background=WHITE)
        look = look_of(element, node.classes, style, inherited)
        is_put_away = look.removed or look.invisible > inherited.invisible
        if element in self.always_shown or (is_put_away and element in self.folds):
            return look._replace(removed=False, invisible=False, tiny=False, transparent=False)
        return look

    def _close(self) -> None:
        frame = self.stack.pop()
        if frame.breaks:
            self._end_passage(frame)
        elif frame.hidden and not self.stack[-1].hidden:
            self.hidden_pieces.append(" ")
        if frame.region:
            frame.region.end = len(self.layout.passages) + bool(self.pieces)
        self.after_element = True
        self._add(frame.tail)

    def _add(self, text: str | None) -> None:
        if not text:
            return
        frame = self.stack[-1]
        self.after_element = False
        if not text.isascii():
            self.layout.hidden.update(dict.fromkeys(smuggled(text), True))
        if frame.hidden:
            self.hidden_pieces.append(text)
        elif not frame.look.struck and (self.pieces or not text.isspace()):
            if frame.script:
                text = raised(text) if frame.script == "sup" else lowered(text)
            if self.is_bold and not frame.bold and text.strip(" :\n\t\xa0"):
                self.is_bold, self.lead_in = False, len(as_seen("".join(self.pieces)))
            if frame.link is not None:
                self.links_away |= frame.link.startswith(("http", "//")) and self.host not in frame.link[:80]
                self.linked_length += len(text.strip())
            self.pieces.append(text)

    def _end_passage(self, frame: _Frame) -> None:
        if self.hidden_pieces:
            hidden = as_seen("".join(self.hidden_pieces))
            self.layout.hidden[hidden] = self.layout.hidden.get(hidden) or frame.zone is Zone.CONTENT
            self.hidden_pieces = []
        if not self.pieces:
            return
        cells = [as_seen(cell) for cell in "".join(self.pieces).split(_CELL_BREAK)]
        if any(cells):
            text = " | ".join(cells[1:] if len(cells) > 1 and not cells[0] else cells).strip()
            self.length += len(text)
            if self.length > MOST_CHARACTERS:
                raise Unreadable(TOO_LARGE)
            linked = min(1, self.linked_length / len(text))
            passage = Passage(frame.kind, text, frame.level, linked, self.is_bold, self.lead_in, self.links_away)
            self.layout.passages.append(passage)
        self.pieces, self.linked_length, self.is_bold, self.lead_in, self.links_away = [], 0, True, 0, False


def _is_whitened_prose(element: Element) -> bool:
    """White text of some length, with no class that a linked stylesheet could give a background."""
    white = is_white(declarations_in(element.get("style", ""))[0].get("color", ""))
    return white and not element.get("class") and word_count(text_of(element, 200)) >= 8


def _is_data_row(row: Element) -> bool:
    """False for a row of a table that only arranges the page."""
    if next(row.iterdescendants("table", "tr", "h1"), None) is not None:
        return False
    return len(row) > 1 and all(len(as_seen(text_of(cell))) <= _LONGEST_CELL for cell in row)
