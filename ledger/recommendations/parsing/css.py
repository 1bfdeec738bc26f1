"""Reads a stylesheet's text into the rules that bear on whether text shows on a desktop screen."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import tinycss2

Style = dict[str, str]
Declarations = tuple[Style, Style]  # the plain ones, and the !important ones

_PROPERTIES = """display visibility content-visibility opacity font font-size color background background-color
    background-image position left right top margin-left margin-top text-indent width height max-width max-height
    overflow overflow-y clip clip-path transform text-decoration text-decoration-line animation animation-name"""
_RELEVANT = frozenset(_PROPERTIES.split())
_LONGEST_VALUE = 200
_DEEPEST = 8  # of rules within rules
_SCREEN_WIDTH = 1366
_SIZE = r"(\d{1,5}(?:\.\d+)?)(px|r?em)"
_WIDTH_CONDITION = re.compile(rf"\(\s*(min-width\s*:|max-width\s*:|width\s*[<>]=?)\s*{_SIZE}\s*\)")
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s]{1,2000})["']?\s*\)?([^;{}]{0,200});""", re.IGNORECASE)

# A comment, a string, or a rule without either. Anything less plain is left for the parser.
_PLAIN_RULE = re.compile(
    r"""/\*.*?(?:\*/|\Z)|"[^"\n]*+"|'[^'\n]*+'|(?:(?<=[{}/])|\A)([^{}"'@/;]*+)\{((?:[^{}"'/]++|/(?!\*))*+)\}""",
    re.DOTALL,
)
_BRACKETED = re.compile(r"(?<!\\)(?:\([^()]*+\)|\[[^\[\]]*+\])")
_COMMA = re.compile(r"(?<!\\),(?![^()]{0,200}\))")
_CLASS_OR_ID = re.compile(r"[.#](?:[\w-]|\\.)++")
_NUMBERED_ESCAPE = re.compile(r"\\[0-9a-fA-F]")
_PROPERTY = re.compile(r"([\w-]++)\s*+:")
_FROM_VARIABLE = re.compile(r"(?<![\w-])([\w-]++)\s*+:\s*+var\(\s*+(--[\w-]++)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*+(?:\([^()]*+\)[^()]*+)?))?\)")


def rules_in(css: str, names_in_page: set[str], variables: set[str]) -> Iterator[tuple[str, Declarations]]:
    """Each selector list with its declarations. `names_in_page` has the page's classes and ids: ".note", "#intro"."""
    relevant = _RELEVANT | variables

    # Nine rules in ten are for other pages, and parsing them would take longer than all the rest of reading.
    def if_needed(found: re.Match[str]) -> str:
        if found[1] is None or "\\" in found[2]:
            return found[0]
        is_relevant = not relevant.isdisjoint(_PROPERTY.findall(found[2].lower()))
        return found[0] if is_relevant and may_match(found[1], names_in_page) else ""

    return _rules(tinycss2.parse_stylesheet(_PLAIN_RULE.sub(if_needed, css), True, True), "", 0)


def variables_in(texts: Iterable[str]) -> set[str]:
    """The custom properties that bear on whether text shows. Most are for other things, and are never parsed."""
    uses = {use for text in texts if "var(" in text for use in _FROM_VARIABLE.findall(text.lower())}
    needed = set(_RELEVANT)
    for _ in range(_DEEPEST):
        needed |= {variable for name, variable in uses if name in needed}
    return needed - _RELEVANT


def resolved(value: str, variables: Mapping[str, str], *, knows_all: bool) -> str:
    """A fallback counts only if no sheet is missing, since that one may set the variable."""

    def substitute(found: re.Match[str]) -> str:
        return variables.get(found[1]) or (knows_all and (found[2] or "").strip()) or found[0]

    for _ in range(_DEEPEST):
        if "var(" not in value:
            break
        value = _VARIABLE.sub(substitute, value)[:_LONGEST_VALUE]
    return value


def may_match(selectors: str, names_in_page: set[str]) -> bool:
    """False only where each selector needs a class or id that the page does not have."""
    outside = _BRACKETED.sub("", selectors) if "(" in selectors or "[" in selectors else selectors
    if "(" in outside or _NUMBERED_ESCAPE.search(outside):
        return True
    return any(
        names_in_page.issuperset(name.replace("\\", "") for name in _CLASS_OR_ID.findall(selector))
        for selector in split_list(outside)
    )


def split_list(selectors: str) -> list[str]:
    return _COMMA.split(selectors)


def imports_in(css: str) -> list[str]:
    """The addresses, as written, of the sheets that this one brings in for the screen."""
    return [address for address, media in _IMPORT.findall(css) if "layer" in media or applies_to_screen(media)]


@lru_cache(maxsize=4096)
def declarations_in(text: str) -> Declarations:
    try:
        return _declarations(tinycss2.parse_blocks_contents(text, True, True))
    except RecursionError:
        return {}, {}


def applies_to_screen(media_queries: str) -> bool:
    for query in media_queries.lower().split(","):
        widths_fit = all(
            (float(size) * (1 if unit == "px" else 16) <= _SCREEN_WIDTH) == (bound.startswith("min") or ">" in bound)
            for bound, size, unit in _WIDTH_CONDITION.findall(query)
        )
        words = set(_WIDTH_CONDITION.sub(" ", query).split())
        if (widths_fit and words <= {"only", "screen", "all", "and"}) or words == {"not", "print"}:
            return True
    return False


def _rules(nodes: Iterable[Any], outer: str, depth: int) -> Iterator[tuple[str, Declarations]]:
    for node in nodes:
        if node.type not in ("qualified-rule", "at-rule") or node.content is None or depth > _DEEPEST:
            continue
        selectors = tinycss2.serialize(node.prelude).strip()
        if node.type == "at-rule":
            if not _is_in_force(node.lower_at_keyword, selectors):
                continue
            selectors = outer
        elif outer:
            selectors = (selectors if "&" in selectors else f"& :is({selectors})").replace("&", f":is({outer})")[:2000]
        contents = tinycss2.parse_blocks_contents(node.content, True, True)
        if selectors and any(declarations := _declarations(contents)):
            yield selectors, declarations
        yield from _rules(contents, selectors, depth + 1)


def _is_in_force(keyword: str, condition: str) -> bool:
    if keyword == "media":
        return applies_to_screen(condition)
    return keyword in ("layer", "supports") and "not" not in condition.lower().split()


def _declarations(nodes: Iterable[Any]) -> Declarations:
    both: Declarations = ({}, {})
    for node in nodes:
        if node.type == "declaration" and (node.lower_name in _RELEVANT or node.name.startswith("--")):
            both[bool(node.important)][node.lower_name] = (
                tinycss2.serialize(node.value).strip().lower()[:_LONGEST_VALUE]
            )
    return both
