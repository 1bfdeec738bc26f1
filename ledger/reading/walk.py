"""Lays a page out in one pass over its tree, keeping what a reader sees apart from what is hidden."""

import re
from collections import Counter
from dataclasses import dataclass

from lxml import etree

from ledger.reading.document import BlockKind, Unreadable
from ledger.reading.furniture import settle_zones
from ledger.reading.layout import Layout, Passage, Region
from ledger.reading.markup import MOST_CHARACTERS, TOO_LARGE, Element, text_of
from ledger.reading.stylesheet import Stylesheet, parse_declarations, selector_keys, stylesheet_of
from ledger.reading.text import lowered, one_line, raised, smuggled, word_count
from ledger.reading.visibility import WHITE, Look, is_white, look_of
from ledger.reading.zones import Zone, names_of, zone_of

_NOT_TEXT = """title script style noscript svg iframe object canvas video audio select textarea datalist rt rp
    annotation noembed noframes"""
_INLINE = """a abbr acronym b bdi bdo big cite code data del dfn em font i img input ins kbd mark meta nobr picture q
    ruby s samp small source span strike strong sub sup time tt u var wbr br link"""
_SKIPPED_TAGS = frozenset(_NOT_TEXT.split())
_INLINE_TAGS = frozenset(_INLINE.split())
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_LONGEST_CELL = 700
_FEWEST_HIDDEN_WORDS = 4
# In a menu or a dialog hidden text is normal, and so only a good deal of it is worth a warning.
_FEWEST_HIDDEN_WORDS_IN_FURNITURE = 40
_SCREEN_READER_LABEL = re.compile(r"\W*(?:skip to|opens? in|(?:click to )?share on) .{0,40}|https?:\S+", re.IGNORECASE)
_CELL_BREAK = "\x00|"  # no page text holds a NUL, so this cannot be forged


@dataclass(slots=True)
class _Frame:
    """The state inside one open element."""

    keys: frozenset[str]
    look: Look
    hidden: bool = False
    kind: BlockKind = "paragraph"
    level: int = 0
    zone: Zone = Zone.CONTENT  # of the nearest furniture; settled only once the whole page is known
    in_link: bool = False
    bold: bool = False
    script: str = ""  # "sup" or "sub"
    breaks: bool = False
    region: Region | None = None


def lay_out(root: Element, saved_stylesheets: tuple[str, ...] = ()) -> Layout:
    stylesheet = stylesheet_of(root, saved_stylesheets)
    headline = next(root.iter("h1"), None)
    wrappers = set() if headline is None else set(headline.iterancestors())
    page = {root, *root.iter("body")}
    layout = _Walk(root, stylesheet, wrappers, always_shown=page).run()
    # Some sites hide the whole article until their scripts have loaded, and a reader sees it all the same.
    if not wrappers.isdisjoint(layout.unseen) and not any(
        passage.zone is Zone.CONTENT and len(passage.text) > 60 and passage.linked < 0.5 for passage in layout.passages
    ):
        layout = _Walk(root, stylesheet, wrappers, always_shown=page | wrappers).run()
    shown = {passage.text for passage in layout.passages}
    layout.hidden = [text for text in dict.fromkeys(layout.hidden) if text not in shown]
    return layout


class _Walk:
    def __init__(
        self, root: Element, stylesheet: Stylesheet, wrappers: set[Element], always_shown: set[Element]
    ) -> None:
        self.root = root
        self.stylesheet = stylesheet
        self.wrappers = wrappers  # the elements around the headline, which are not furniture whatever their names
        self.always_shown = always_shown
        self.layout = Layout()
        self.stack = [_Frame(frozenset(), Look(background=WHITE if stylesheet.is_complete else None))]
        self.ancestors: Counter[str] = Counter()  # how many open elements answer to each key that a rule asks about
        self.pieces: list[str] = []
        self.hidden_pieces: list[str] = []
        self.length = 0
        self.linked_length = 0
        self.is_bold = True
        self.lead_in = 0
        self.after_element = False

    def run(self) -> Layout:
        walker = etree.iterwalk(self.root, events=("start", "end"))
        for event, element in walker:
            skipped = element.tag in _SKIPPED_TAGS
            if event == "end":
                if not skipped:
                    self._close()
                self._add(element.tail)
            elif skipped:
                walker.skip_subtree()
            else:
                self._open(element)
                self._add(element.text)
        self._end_passage(self.stack[-1])
        settle_zones(self.layout)
        return self.layout

    def _open(self, element: Element) -> None:
        parent, tag = self.stack[-1], element.tag
        keys = selector_keys(tag, element.get("class", ""), element.get("id", ""))
        look = self._look_of(element, keys, parent)
        frame = _Frame(keys, look, look.hidden, parent.kind, parent.level, parent.zone)
        frame.in_link = parent.in_link or (tag == "a" and element.get("href") is not None)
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
        elif (text := element.text or "")[:1].isupper() and ((self.after_element and len(keys) > 1) or text[-1] == ":"):
            self._add(" ")  # labels set side by side are spaced by their stylesheet

        names = names_of(element)
        zone = zone_of(element, names) if frame.breaks or frame.hidden else Zone.CONTENT
        frame.zone = max(zone, parent.zone) if element not in self.wrappers else Zone.CONTENT
        if look.removed and not parent.look.removed:
            self.layout.unseen.append(element)
        elif not look.removed and (frame.breaks or names or tag in ("a", "time")):
            frame.region = Region(element, names, zone if frame.breaks else Zone.CONTENT, len(self.layout.passages))
            self.layout.regions.append(frame.region)
        self.stack.append(frame)
        for key in keys & self.stylesheet.ancestor_keys:
            self.ancestors[key] += 1
        self.layout.depth = max(self.layout.depth, len(self.stack))

    def _look_of(self, element: Element, keys: frozenset[str], parent: _Frame) -> Look:
        if parent.look.removed:
            return parent.look
        inline = element.get("style", "")
        style = self.stylesheet.style(keys, parent.keys, self.ancestors, inline)
        inherited = parent.look
        if inherited.background is None and "color" in style and _is_whitened_prose(element, inline):
            inherited = inherited._replace(background=WHITE)
        look = look_of(element, keys, style, inherited)
        if element in self.always_shown:
            return look._replace(removed=False, invisible=False, tiny=False)
        return look

    def _close(self) -> None:
        frame = self.stack.pop()
        for key in frame.keys & self.stylesheet.ancestor_keys:
            self.ancestors[key] -= 1
        if frame.breaks:
            self._end_passage(frame)
        elif frame.hidden and not self.stack[-1].hidden:
            self.hidden_pieces.append(" ")
        if frame.region:
            frame.region.end = len(self.layout.passages) + bool(self.pieces)
        self.after_element = True

    def _add(self, text: str | None) -> None:
        if not text:
            return
        frame = self.stack[-1]
        self.after_element = False
        self.layout.hidden += smuggled(text)
        if frame.hidden:
            self.hidden_pieces.append(text)
        elif not frame.look.struck and (self.pieces or not text.isspace()):
            if frame.script:
                text = raised(text) if frame.script == "sup" else lowered(text)
            if self.is_bold and not frame.bold and text.strip(" :\n\t\xa0"):
                self.is_bold, self.lead_in = False, len(one_line("".join(self.pieces)))
            if frame.in_link:
                self.linked_length += len(text.strip())
            self.pieces.append(text)

    def _end_passage(self, frame: _Frame) -> None:
        if self.hidden_pieces:
            hidden = one_line("".join(self.hidden_pieces))
            is_furniture = frame.zone >= Zone.WIDGET or (frame.in_link and len(hidden) < 100)
            is_furniture = is_furniture or bool(_SCREEN_READER_LABEL.fullmatch(hidden))
            if word_count(hidden) >= (_FEWEST_HIDDEN_WORDS_IN_FURNITURE if is_furniture else _FEWEST_HIDDEN_WORDS):
                self.layout.hidden.append(hidden)
            self.hidden_pieces = []
        if not self.pieces:
            return
        cells = [one_line(cell) for cell in "".join(self.pieces).split(_CELL_BREAK)]
        if any(cells):
            text = " | ".join(cells[1:] if len(cells) > 1 and not cells[0] else cells).strip()
            self.length += len(text)
            if self.length > MOST_CHARACTERS:
                raise Unreadable(TOO_LARGE)
            linked = min(1, self.linked_length / len(text))
            self.layout.passages.append(Passage(frame.kind, text, frame.level, linked, self.is_bold, self.lead_in))
        self.pieces, self.linked_length, self.is_bold, self.lead_in = [], 0, True, 0


def _is_whitened_prose(element: Element, inline: str) -> bool:
    """White text of some length, with no class that a linked stylesheet could give a background."""
    white = is_white(parse_declarations(inline).get("color", ""))
    return white and not element.get("class") and word_count(text_of(element, 200)) >= 8


def _is_data_row(row: Element) -> bool:
    """False for a row of a table that only arranges the page."""
    if next(row.iterdescendants("table", "tr", "h1"), None) is not None:
        return False
    return len(row) > 1 and all(len(one_line(text_of(cell))) <= _LONGEST_CELL for cell in row)
