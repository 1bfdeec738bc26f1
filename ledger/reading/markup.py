"""Parses HTML into a tree of a size that can be read in reasonable time."""

import re
from typing import TypeAlias

from lxml import etree, html

from ledger.reading.document import Unreadable

Element: TypeAlias = etree._Element

MOST_TAGS = 300_000
MOST_CHARACTERS = 2_000_000  # of visible text: several novels
EMPTY_PAGE = "The page is empty: it has no text to read."
TOO_LARGE = "The page is too large to read: it is far longer than any article."

# Browsers read on past these; libxml2 puts what follows outside the body, or drops it.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
# libxml2 takes quadratic time over the attributes of one tag.
_ENDLESS_TAG = re.compile(r"""<[a-zA-Z][^\s<>]*+(?:\s++(?:[^\s<>"']++|"[^"<]*+"|'[^'<]*+')++){2000}""")
# lxml refuses to copy these, so they would stop trafilatura.
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ufffe\uffff]")


def parse(markup: str) -> Element:
    if markup.count("<") > MOST_TAGS or _ENDLESS_TAG.search(markup):
        raise Unreadable(TOO_LARGE)
    # A parser must not be shared between threads. huge_tree lifts the depth limit from 256, which unclosed tags reach.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False)
    markup = _NOT_XML.sub("", _EARLY_END.sub("", markup))
    root: Element | None = etree.fromstring(markup.encode("utf-8", "replace"), parser)
    if any("depth" in fault.message for fault in parser.error_log.filter_from_fatals()):
        raise Unreadable("The page is nested too deeply to read.")
    if root is None:
        raise Unreadable(EMPTY_PAGE)
    return root


def text_of(element: Element, limit: int = 2000) -> str:
    """The start of all the text within an element, shown or not."""
    pieces: list[str] = []
    length = 0
    for piece in element.itertext():
        pieces.append(str(piece))
        length += len(piece.strip()) + 1
        if length > limit:
            break
    return "".join(pieces)
