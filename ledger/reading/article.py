"""Decides which passages are the article.

Trafilatura says where the article lies. The text itself comes from the page's own passages, so that the headings,
product cards and tables which trafilatura drops along the way are kept.
"""

import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate

from ledger.reading.layout import Layout, Passage
from ledger.reading.markup import Element
from ledger.reading.text import one_line, squashed
from ledger.reading.zones import Zone

with warnings.catch_warnings():
    # Its downloader, which we never use, complains on import when PySocks is absent.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    import trafilatura

# Beyond these, trafilatura's time is no longer linear, and the page's own landmarks decide alone.
_MOST_REGIONS = 6000
_DEEPEST = 100
_MOST_CHARACTERS = 500_000

_FEWEST_ANCHORS = 4
_SEPARATORS = " •·|/»›-–—"
_KEY_LENGTH = 40
_PROSE_LENGTH = 60
_SHARE_IN_CONTAINER = 0.85
_FARTHEST_HEADLINE = 40


def find_article(root: Element, layout: Layout, titles: Sequence[str]) -> list[int]:
    """The indices of the article's passages."""
    passages = layout.passages
    content = [
        index
        for index, passage in enumerate(passages)
        if passage.zone is Zone.CONTENT and passage.text.strip(_SEPARATORS)
    ]
    prose = [index for index in content if _is_prose(passages[index])]
    if len(prose) < _FEWEST_ANCHORS:
        return _all_of_a_short_page(layout, content)
    anchors = _found_by_trafilatura(root, layout, prose) or prose

    start, end = _container(layout, anchors)
    headlines = [index for index in content if passages[index].level == 1]
    headlines = [index for index in headlines if repeats_title(passages[index].text, titles)] or headlines
    position = bisect_left(headlines, start)
    if position < len(headlines) and headlines[position] <= anchors[min(1, len(anchors) - 1)]:
        start = min(headlines[position], max(start, anchors[0]))
    elif position and bisect_left(content, start) - bisect_left(content, headlines[position - 1]) <= _FARTHEST_HEADLINE:
        start = headlines[position - 1]
    # The article may go on in another element, and its headings and lists there come with it.
    end = max(end, anchors[-1] + 1)
    return [index for index in content if start <= index < end]


def repeats_title(heading: str, titles: Sequence[str]) -> bool:
    key = squashed(heading)
    return any(key in title and len(key) * 2 > len(title) for title in map(squashed, titles))


def _all_of_a_short_page(layout: Layout, content: list[int]) -> list[int]:
    """Too little prose to weigh, so everything but the bare links above the headline is kept."""
    passages = layout.passages
    start = next((index for index in content if passages[index].level or passages[index].linked < 0.9), len(passages))
    return [index for index in content if index >= start]


def _is_prose(passage: Passage) -> bool:
    return len(passage.text) >= _PROSE_LENGTH and passage.linked < 0.7


def _found_by_trafilatura(root: Element, layout: Layout, prose: list[int]) -> list[int]:
    too_long = sum(len(passage.text) for passage in layout.passages) > _MOST_CHARACTERS
    if too_long or len(layout.regions) > _MOST_REGIONS or layout.depth > _DEEPEST:
        return []
    found = trafilatura.extract(_without_furniture(root, layout), fast=True, include_comments=False)
    keys = {_key(line) for line in (found or "").splitlines()}
    anchors = [index for index in prose if _key(layout.passages[index].text) in keys]
    # On a page built of many like sections, trafilatura can settle on just one of them.
    is_fragment = _length(layout, anchors) * 3 < _length(layout, prose)
    return [] if is_fragment else anchors


def _without_furniture(root: Element, layout: Layout) -> Element:
    unwanted = {*layout.unseen, *(region.element for region in layout.regions if region.zone is not Zone.CONTENT)}
    copy = deepcopy(root)
    for original, element in list(zip(root.iter(), copy.iter(), strict=True)):
        if original in unwanted or element.tag in ("script", "style", "svg", "noscript"):
            element.text = None
            del element[:]
    return copy


def _key(text: str) -> str:
    return squashed(one_line(text[: _KEY_LENGTH * 3]))[:_KEY_LENGTH]


def _length(layout: Layout, indices: list[int]) -> int:
    return sum(len(layout.passages[index].text) for index in indices)


def _container(layout: Layout, anchors: list[int]) -> tuple[int, int]:
    """The passages of the smallest element that holds nearly all of the article's prose."""
    lengths = Counter({index: len(layout.passages[index].text) for index in anchors})
    before = [0, *accumulate(lengths[index] for index in range(len(layout.passages) + 1))]
    holders = [
        (region.start, region.end)
        for region in layout.regions
        if before[region.end] - before[region.start] >= _SHARE_IN_CONTAINER * before[-1]
        and region.element.tag not in ("p", "span", "a", "li", "ul", "ol", "table", "tbody", "tr", "blockquote")
    ]
    return holders[-1] if holders else (0, len(layout.passages))
