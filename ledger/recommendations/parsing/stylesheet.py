"""Finds a page's stylesheets, and tells which of their declarations apply to an element."""

import time
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, cast
from urllib.parse import urldefrag, urljoin

import cssselect2

from ledger.recommendations.parsing import css
from ledger.recommendations.parsing.css import Style
from ledger.recommendations.parsing.document import Unreadable
from ledger.recommendations.parsing.markup import TOO_LARGE, Element, is_shadow_root

_MOST_RULES = 150_000
_MOST_SECONDS = 10  # of processor time: a few selectors can be made to take for ever
_SECONDS_FOR_AN_ELEMENT = 0.0003  # so that a page is not refused for being long
_TOO_INTRICATE = "The page's styles are too intricate to tell what it shows."
_STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 256


class Stylesheet:
    def __init__(self, root: Element, url: str, linked: Mapping[str, str]) -> None:
        self.is_complete = True  # False if the page links to styles that could not be had
        self._steps, self._deadline = 0, time.thread_time() + _MOST_SECONDS
        sheets: dict[Element | None, list[str]] = defaultdict(list)
        for owner, _, text in _sheets(root, url, linked):
            self.is_complete &= text is not None
            sheets[next(filter(is_shadow_root, owner.iterancestors("template")), None)].append(text or "")
        # Every card may bring its own copy of one sheet. The last copy overrides the others.
        scopes = {scope: tuple(dict.fromkeys(reversed(texts)))[::-1] for scope, texts in sheets.items()}
        if sum(text.count("{") for texts in set(scopes.values()) for text in texts) > _MOST_RULES:
            raise Unreadable(TOO_LARGE)
        names = _names_in(root) if scopes else set()
        inline = ";".join(cast("list[str]", root.xpath("//@style[contains(., 'var(')]")))
        self._variables = css.variables_in({inline, *(text for texts in scopes.values() for text in texts)})
        try:
            matchers = {texts: self._matcher(texts, names) for texts in set(scopes.values())}
        except (RecursionError, MemoryError):  # the second is how Python's compiler refuses deep nesting
            raise Unreadable(_TOO_INTRICATE) from None
        self._matchers = {scope: matchers[texts] for scope, texts in scopes.items() if matchers[texts].order}

    def style(self, node: "Node") -> Style:
        matcher = self._matchers.get(node.scopes[-1])
        layers = [match[3] for match in matcher.match(node)] if matcher else []
        if inline := node.etree_element.get("style"):
            layers.append(css.declarations_in(inline))
        self._deadline += _SECONDS_FOR_AN_ELEMENT
        self.count_step()
        if not layers:
            return {}
        style = {name: value for important in (0, 1) for layer in layers for name, value in layer[important].items()}
        if own := {name: style[name] for name in self._variables.intersection(style)}:
            node.variables = node.variables.new_child(own)
        return {
            name: css.resolved(value, node.variables, knows_all=self.is_complete)
            for name, value in style.items()
            if not name.startswith("--")
        }

    def count_step(self) -> None:
        self._steps += 1
        if self._steps % _STEPS_BETWEEN_LOOKS_AT_THE_CLOCK == 0 and time.thread_time() > self._deadline:
            raise Unreadable(_TOO_INTRICATE)

    def _matcher(self, texts: tuple[str, ...], names: set[str]) -> Any:
        matcher = cssselect2.Matcher()
        for text in texts:
            for selectors, declarations in css.rules_in(text, names, self._variables):
                for selector in _compiled(selectors) if css.may_match(selectors, names) else ():
                    self.count_step()
                    matcher.add_selector(selector, declarations)
        return matcher


class Node(cssselect2.ElementWrapper):  # type: ignore[misc]
    """An element as selectors see it. The library keeps a tuple of relatives for each, which is quadratic."""

    in_html_document, transport_content_language, namespace_url = True, None, "http://www.w3.org/1999/xhtml"

    def __init__(self, element: Element, parent: Any, index: int, previous: Any, stylesheet: Stylesheet) -> None:
        self.etree_element, self.parent, self.index, self.previous = element, parent, index, previous
        self.local_name, self.id, self.classes = element.tag, element.get("id"), _classes(element.get("class", ""))
        self.etree_children = list(element)
        self.etree_siblings: list[Element] = parent.etree_children if parent else [element]
        self.stylesheet = stylesheet
        self.variables: ChainMap[str, str] = parent.variables if parent else ChainMap()  # `style` adds its own
        # A shadow root's styles reach neither out of it nor into what fills its slots.
        self.scopes: tuple[Element | None, ...] = parent.scopes if parent else (None,)
        if parent and parent.local_name == "template":
            self.scopes += (parent.etree_element,)
        elif parent and parent.local_name == "slot":
            self.scopes = self.scopes[:-1] or (None,)

    @property
    def ancestors(self) -> Iterator["Node"]:
        return self._along("parent")

    @property
    def previous_siblings(self) -> Iterator["Node"]:
        return self._along("previous")

    def iter_children(self) -> Iterator["Node"]:
        self.stylesheet.count_step()
        child = None
        for index, element in enumerate(self.etree_children):
            child = Node(element, self, index, child, self.stylesheet)
            yield child

    def _along(self, relation: str) -> Iterator["Node"]:
        self.stylesheet.count_step()
        node = self
        while node := getattr(node, relation):
            yield node


@lru_cache(maxsize=4096)
def _classes(attribute: str) -> frozenset[str]:
    return frozenset(attribute.split())


def stylesheet_urls(root: Element, url: str, linked: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(address for _, address, _ in _sheets(root, url, linked) if address))


def _sheets(root: Element, url: str, linked: Mapping[str, str]) -> Iterator[tuple[Element, str, str | None]]:
    """Each sheet for the screen, in the cascade's order: its element, its URL if linked, and its text if known."""
    base = _joined(url, next((each.get("href", "") for each in root.iter("base")), ""))
    imported: set[str] = set()

    def with_imports(address: str, text: str | None) -> Iterator[tuple[str, str | None]]:
        for target in (_joined(address or base, each) for each in css.imports_in(text or "")):
            if target not in imported:
                imported.add(target)
                yield from with_imports(target, linked.get(target))
        yield address, text

    for element in root.iter("style", "link"):
        is_style = element.tag == "style"
        # What a <noscript> styles is most often a curtain over the page.
        is_curtain = is_style and any(parent.tag == "noscript" for parent in islice(element.iterancestors(), 3))
        # A sheet that is loaded late starts as one for print, and says so.
        is_late = "media" in element.get("onload", "")
        if (
            is_curtain
            or "disabled" in element.attrib
            or not (is_late or css.applies_to_screen(element.get("media", "")))
        ):
            continue
        relations = element.get("rel", "").lower().split()
        if is_style:
            yield from ((element, *sheet) for sheet in with_imports("", element.text or ""))
        elif "stylesheet" in relations and "alternate" not in relations and (href := element.get("href")):
            address = _joined(base, href)
            yield from ((element, *sheet) for sheet in with_imports(address, linked.get(address)))


def _joined(base: str, address: str) -> str:
    try:
        return urldefrag(urljoin(base, address.strip())).url
    except ValueError:
        return ""


def _names_in(root: Element) -> set[str]:
    classes, ids = ({str(value) for value in root.xpath(f"//@{name}")} for name in ("class", "id"))  # type: ignore[union-attr]
    return {f".{name}" for names in classes for name in names.split()} | {f"#{name}" for name in ids}


@lru_cache(maxsize=8192)
def _compiled(selectors: str) -> tuple[Any, ...]:
    """A selector that the library does not know, such as a browser's own, must not take the rest of its list along."""
    try:
        compiled = cssselect2.compile_selector_list(selectors)
    except (cssselect2.SelectorError, SyntaxError, ValueError, TypeError, NotImplementedError):
        parts = css.split_list(selectors)
        return tuple(selector for part in parts for selector in _compiled(part)) if len(parts) > 1 else ()
    return tuple(selector for selector in compiled if not selector.pseudo_element)
