"""Parses HTML into a tree of a size that can be read in reasonable time."""

import re
from typing import TypeAlias

from lxml import etree

from ledger.recommendations.parsing.document import Unreadable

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
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    markup = _NOT_XML.sub("", _EARLY_END.sub("", markup))
    root: Element | None = etree.fromstring(markup.encode("utf-8", "replace"), parser)
    if any("depth" in fault.message for fault in parser.error_log.filter_from_fatals()):
        raise Unreadable("The page is nested too deeply to read.")
    if root is None:
        raise Unreadable(EMPTY_PAGE)
    for shadow_root in list(filter(is_shadow_root, root.iter("template"))):
        _fill_slots(shadow_root)
    _finish_loading(root)
    return root


def _finish_loading(root: Element) -> None:
    """Does what the common frameworks do at once: put streamed parts in their places, and lift their cloaks."""
    etree.strip_attributes(root, "v-cloak", "ng-cloak")
    places = {
        place.get("id", "")[2:]: place for place in root.iter("template") if place.get("id", "")[:2] in ("B:", "P:")
    }
    for part in [each for each in root.iter("div") if each.get("id", "").startswith("S:")] if places else ():
        place = places.pop(part.get("id", "")[2:], None)
        if place is not None and part not in place.iterancestors():
            part.attrib.clear()
            place.addnext(part)


def is_shadow_root(element: Element) -> bool:
    return element.tag == "template" and ("shadowrootmode" in element.attrib or "shadowroot" in element.attrib)


def _fill_slots(shadow_root: Element) -> None:
    """A browser shows a host's children in its shadow root's slots, and nowhere else."""
    host = shadow_root.getparent()
    if (
        host is None
        or host.tag in ("html", "head")
        or any(map(is_shadow_root, shadow_root.itersiblings(preceding=True)))
    ):
        return
    own = (slot for slot in shadow_root.iter("slot") if next(slot.iterancestors("template")) is shadow_root)
    slots = {slot.get("name", ""): slot for slot in reversed(list(own))}
    loose_text, host.text, shadow_root.tail = (host.text or "") + (shadow_root.tail or ""), None, None
    children = [(child.get("slot", ""), child) for child in host if child is not shadow_root]
    for name in ({name for name, _ in children} | ({""} if loose_text.strip() else set())) & slots.keys():
        del slots[name][:]
        slots[name].text = None if name else loose_text
    for name, child in children:
        if name in slots:
            slots[name].append(child)
        else:
            child.set("hidden", "")
            child.tail = None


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
