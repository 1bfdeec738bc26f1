"""Enough of CSS to tell which declarations apply to an element on a desktop screen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ledger.reading.document import Unreadable
from ledger.reading.markup import TOO_LARGE, Element

Style = dict[str, str]

_PROPERTIES = """display visibility content-visibility opacity font font-size color background background-color
    background-image position left right top margin-left margin-top text-indent width height max-width max-height
    overflow overflow-y clip clip-path transform text-decoration text-decoration-line animation animation-name"""
_RELEVANT = frozenset(_PROPERTIES.split())
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_COMPOUND = re.compile(r"(?:[a-zA-Z][\w-]*+|\*)?(?:[.#](?:[\w-]|\\.)++)*+")
_KEY = re.compile(r"[.#]?(?:[\w-]|\\.)+")
_WIDTH_CONDITION = re.compile(r"\(\s*(min|max)-width\s*:\s*(\d{1,5}(?:\.\d+)?)(px|r?em)\s*\)")
_SCREEN_WIDTH = 1366
_MOST_RULES = 150_000
# Bounds the work for each element. The latest rules are kept, as they win ties.
_MOST_RULES_FOR_A_KEY = 32


@dataclass(frozen=True, slots=True)
class _Rule:
    rank: tuple[int, int, int, int]  # ids, classes, tags, place in the sheet
    own: frozenset[str]
    parent: frozenset[str]
    ancestors: frozenset[str]
    style: Style


@lru_cache(maxsize=4096)
def selector_keys(tag: str, classes: str, identifier: str) -> frozenset[str]:
    """The simple selectors that an element answers to: "p", ".note", "#intro"."""
    keys = [tag, *(f".{name}" for name in classes.split())]
    return frozenset([*keys, f"#{identifier}"] if identifier else keys)


class Stylesheet:
    """A page's rules whose selectors are made of tags, classes and ids. Any other rule is ignored."""

    def __init__(self, sheets: Iterable[str], keys_in_page: set[str], *, is_complete: bool) -> None:
        self.is_complete = is_complete  # False if the page links to styles that the capture does not hold
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self.ancestor_keys: set[str] = set()
        for place, (selectors, declarations) in enumerate(rule for css in sheets for rule in _rules_in(css)):
            style: Style | None = None
            for selector in selectors.split(","):
                if not keys_in_page.issuperset(_keys_of(selector)):
                    continue
                style = parse_declarations(declarations) if style is None else style
                if style and (rule := _compile(selector, place, style)):
                    rules = self._rules[min(rule.own)]  # "#" and "." sort before the far commoner tag names
                    rules.append(rule)
                    self.ancestor_keys |= rule.ancestors
                    del rules[:-_MOST_RULES_FOR_A_KEY]

    def style(self, keys: frozenset[str], parent: frozenset[str], ancestors: Counter[str], inline: str) -> Style:
        matching = [
            rule
            for key in keys
            for rule in self._rules.get(key, ())
            if rule.own <= keys and rule.parent <= parent and all(ancestors[name] for name in rule.ancestors)
        ]
        if not matching and not inline:
            return {}
        style: Style = {}
        important: Style = {}
        for layer in (*(rule.style for rule in sorted(matching, key=lambda r: r.rank)), parse_declarations(inline)):
            for name, value in layer.items():
                plain, mark, _ = value.partition("!")
                (important if mark else style)[name] = plain.strip()
        return style | important


def stylesheet_of(root: Element, saved: tuple[str, ...]) -> Stylesheet:
    sheets = [*saved]
    for style in root.iter("style"):
        needs_scripts_off = any(parent.tag == "noscript" for parent in islice(style.iterancestors(), 3))
        if style.text and applies_to_screen(style.get("media", "")) and not needs_scripts_off:
            sheets.append(style.text)
    if sum(css.count("{") for css in sheets) > _MOST_RULES:
        raise Unreadable(TOO_LARGE)
    # Every card may bring its own copy of one sheet. The last copy overrides the others.
    sheets = list(dict.fromkeys(reversed(sheets)))[::-1]
    kinds = {(e.tag, e.get("class", ""), e.get("id", "")) for e in root.iter()} if sheets else set()
    is_linked = any("stylesheet" in link.get("rel", "").lower() for link in root.iter("link"))
    keys = {key for kind in kinds for key in selector_keys(*kind)}
    return Stylesheet(sheets, keys, is_complete=bool(saved) or not is_linked)


def parse_declarations(declarations: str) -> Style:
    pairs = (declaration.partition(":") for declaration in _COMMENT.sub("", declarations).lower().split(";"))
    return {name.strip(): value.strip()[:200] for name, _, value in pairs if name.strip() in _RELEVANT}


def _rules_in(css: str) -> Iterator[tuple[str, str]]:
    open_blocks: list[tuple[str, bool]] = []  # each block's prelude, and whether rules inside it apply
    for token in _UP_TO_BRACE.finditer(_COMMENT.sub("", css)):
        text, brace = token.groups()
        if brace == "{":
            prelude = text.rpartition(";")[2].strip()
            open_blocks.append((prelude, (not open_blocks or open_blocks[-1][1]) and _is_in_force(prelude)))
        elif open_blocks:
            prelude, _ = open_blocks.pop()
            if not prelude.startswith("@") and (not open_blocks or open_blocks[-1][1]):
                yield prelude, text


def _is_in_force(prelude: str) -> bool:
    prelude = prelude.lower()
    if prelude.startswith("@media"):
        return applies_to_screen(prelude.removeprefix("@media"))
    return prelude.startswith(("@layer", "@supports")) and " not " not in prelude


def applies_to_screen(media_queries: str) -> bool:
    for query in media_queries.lower().split(","):
        widths_fit = all(
            (float(size) * (1 if unit == "px" else 16) <= _SCREEN_WIDTH) == (bound == "min")
            for bound, size, unit in _WIDTH_CONDITION.findall(query)
        )
        if widths_fit and set(_WIDTH_CONDITION.sub(" ", query).split()) <= {"only", "screen", "all", "and"}:
            return True
    return False


def _keys_of(selector: str) -> Iterator[str]:
    for found in _KEY.finditer(selector):
        key = found[0]
        yield key.replace("\\", "") if key[0] in ".#" else key.lower()


def _compile(selector: str, place: int, style: Style) -> _Rule | None:
    steps = selector.replace(">", " > ").split()
    if not steps or not all(step == ">" or _COMPOUND.fullmatch(step) for step in steps):
        return None
    own = frozenset(_keys_of(steps[-1]))
    if not own:
        return None
    parent = frozenset(_keys_of(steps[-3])) if len(steps) > 2 and steps[-2] == ">" else frozenset()
    kinds = Counter(key[0] if key[0] in ".#" else "tag" for key in _keys_of(selector))
    ancestors = frozenset(_keys_of(" ".join(steps[:-1])))
    return _Rule((kinds["#"], kinds["."], kinds["tag"], place), own, parent, ancestors, style)
