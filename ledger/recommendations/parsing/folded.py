"""Tells text that a click or a scroll brings into view from text that a visitor never sees."""

import re
from itertools import islice

from ledger.recommendations.parsing.markup import Element, text_of
from ledger.recommendations.parsing.text import phrases
from ledger.recommendations.parsing.zones import names_of

_POINTERS = (
    "//@aria-controls | //@data-target | //@data-bs-target | //@data-tab | //@data-toggle-target"
    " | //a[@role or @data-toggle or @data-bs-toggle or ancestor-or-self::*[position() < 4][contains(@class, 'tab')]]"
    "/@href[starts-with(., '#')]"
)
_FOLD = phrases(
    r"tabs?, tab(?:pane|panel|content)\w*, accordions?\w*, collaps\w+, expand\w*, toggle\w*, spoiler, faqs?, foldable",
    r"(?:read|show|see|view) ?more, more (?:text|content), full (?:text|review|description), slides?, carousel",
    "load ?more, disclosure, disclaimer, tooltip, popover",
)
_OPENER = re.compile(r"title|head|toggle|trigger|question|nav|label|button|btn|more|next|arrow|icon")
_OPENING_WORDS = re.compile(
    r"\W*(?:(?:read|show|see|view|load) (?:more|all|full|the rest)|weiterlesen|lire la suite)\b", re.I
)
_ENTRANCE = re.compile(r"animat|reveal|fade|elementor-invisible|\bwow\b|lazy")
_ENTRANCE_ATTRIBUTES = ("data-aos", "data-w-id", "data-framer-appear-id", "data-sal", "data-animat", "data-scroll")
_NEARBY = 60  # elements


class Folds:
    """A page's tabs, accordions and "read more" texts."""

    def __init__(self, root: Element) -> None:
        self._opened = {name.lstrip("#") for value in root.xpath(_POINTERS) for name in str(value).split()}  # type: ignore[union-attr]

    def __contains__(self, element: Element) -> bool:
        if element.get("id") in self._opened or element.get("hidden") == "until-found":
            return True
        if element.get("role") == "tabpanel" or element.get("x-show") is not None:
            return True
        parent = element.getparent()
        if parent is None:
            return False
        beside = (element.getprevious(), element.getnext(), parent.getnext())
        controls = (each for near in beside if near is not None for each in islice(near.iter(), 3) if _is_control(each))
        if any(_OPENING_WORDS.match(text_of(control, 40)) for control in controls):
            return True
        if not _FOLD.search(f"{names_of(element)}, {names_of(parent)}"):
            return False
        # A name alone is not enough: something must be there to click.
        around = (each for holder in islice(element.iterancestors(), 2) for each in islice(holder.iter(), _NEARBY))
        return any(each is not element and (_is_control(each) or _OPENER.search(names_of(each))) for each in around)


def makes_an_entrance(element: Element) -> bool:
    """Whether it starts out faded only so that a script can animate it into view."""
    is_marked = any(str(name).startswith(_ENTRANCE_ATTRIBUTES) for name in element.attrib)
    return is_marked or bool(_ENTRANCE.search(element.get("class", "")))


def _is_control(element: Element) -> bool:
    is_inert_link = element.tag == "a" and element.get("href", "#").startswith(("#", "javascript:"))
    return is_inert_link or element.tag in ("button", "summary", "label") or element.get("role") in ("tab", "button")
