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
from typing import NamedTuple

from lxml import etree

from ledger.recommendations.parsing.byline import is_a_credit
from ledger.recommendations.parsing.dates import dates_in
from ledger.recommendations.parsing.layout import Layout, Passage, Region
from ledger.recommendations.parsing.markup import Element
from ledger.recommendations.parsing.text import as_seen, phrases, squashed
from ledger.recommendations.parsing.zones import Zone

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
_FARTHEST_HEADLINE = 60
_FEWEST_CARDS = 4
_SHORTEST_MENU = 8
_LONGEST_MENU_ENTRY = 25
_SMALL_PRINT = phrases("©, copyright, all rights reserved, privacy policy")
_NO_PRODUCT_BOX = phrases(r"sidebar, author\w*, bio, share, sharing, social, newsletter, widget")


class Article(NamedTuple):
    """Indices of passages."""

    kept: list[int]
    certain: list[int]  # without what follows the last of its prose, and is kept only in doubt


def find_article(root: Element, layout: Layout, titles: Sequence[str]) -> Article:
    """What is left out can never be proposed, so in doubt it is kept."""
    passages = layout.passages
    _mark_other_articles(layout, titles)
    content = [
        index
        for index, passage in enumerate(passages)
        if passage.zone is Zone.CONTENT and passage.text.strip(_SEPARATORS)
    ]
    prose = [index for index in content if _is_prose(passages[index])]
    if len(prose) < _FEWEST_ANCHORS:
        kept = _all_of_a_short_page(layout, content)
        return Article(kept, kept)
    anchors = _in_one_frame(layout, prose) or _found_by_trafilatura(root, layout, prose) or prose

    start, end = _container(layout, anchors)
    headlines = [index for index in content if passages[index].level == 1]
    titled = [index for index in headlines if repeats_title(passages[index].text, titles)]
    headlines = titled or headlines
    position = bisect_left(headlines, start)
    frames = [region for region in layout.regions if region.start <= anchors[0] < region.end and _is_frame(region)]
    if position < len(headlines) and headlines[position] <= anchors[min(1, len(anchors) - 1)]:
        start = min(headlines[position], max(start, anchors[0]))
    elif position and (titled or len(headlines) == 1 or start - headlines[position - 1] <= _FARTHEST_HEADLINE):
        start = headlines[position - 1]
    else:
        start = min(start, anchors[0], *(frame.start for frame in frames[-1:]))
    # The article may go on in another element, and its headings and lists there come with it.
    end = max(end, anchors[-1] + 1)
    frame_end = max([end, *(frame.end for frame in frames[-1:])])
    boxes, last = _product_boxes(layout, start, frame_end), _end_of_cards(layout, frame_end)
    kept = sorted({index for index in content if start <= index < last} | boxes)
    return Article(kept, [index for index in kept if index < end])


def _is_frame(region: Region) -> bool:
    return region.element.tag in ("article", "main") or region.element.get("role") == "main"


def _in_one_frame(layout: Layout, prose: list[int]) -> list[int]:
    """Where the page itself marks nearly all of its prose as one article, there is nothing to look for."""
    for region in layout.regions:
        if region.element.tag == "article":
            inside = prose[bisect_left(prose, region.start) : bisect_left(prose, region.end)]
            if len(inside) >= _SHARE_IN_CONTAINER * len(prose):
                return inside
    return []


def _end_of_cards(layout: Layout, start: int) -> int:
    """A list of products has too little prose for trafilatura, so it may lie beyond what that found."""
    footers = {region.start for region in layout.regions if region.element.tag == "footer" and not _is_framed(region)}
    cards, menu_entries = [], 0
    for index, passage in enumerate(layout.passages[start:], start):
        if index in footers or passage.zone >= Zone.OTHER_ARTICLE or menu_entries >= _SHORTEST_MENU:
            break
        if passage.zone is not Zone.CONTENT or _SMALL_PRINT.search(passage.text):
            continue
        is_card = passage.level or passage.is_bold or passage.links_away or len(passage.text) > _LONGEST_MENU_ENTRY
        if is_card or any(map(str.isdigit, passage.text)):
            cards.append(index)
            menu_entries = 0
        elif passage.linked > 0.9:
            menu_entries += 1
    return cards[-1] + 1 if len(cards) >= _FEWEST_CARDS else start


def _is_framed(region: Region) -> bool:
    return next(region.element.iterancestors("article", "section", "li", "blockquote", "figure"), None) is not None


def _product_boxes(layout: Layout, start: int, end: int) -> set[int]:
    """An <aside> or a "related products" box amid the article's prose, with a title and a link to a shop."""
    passages, found = layout.passages, set()
    last = max((index for index in range(start, end) if passages[index].zone is Zone.CONTENT), default=start)
    for region in layout.regions:
        if region.zone in (Zone.MARGIN, Zone.NAVIGATION) and start < region.start and region.end <= last + 1:
            box = passages[region.start : region.end]
            is_box = region.element.tag == "aside" or "product" in region.names
            if is_box and not _NO_PRODUCT_BOX.search(region.names) and any(passage.links_away for passage in box):
                found |= {index for index, passage in enumerate(box, region.start) if passage.zone is region.zone}
    for index in found:
        passages[index].zone = Zone.CONTENT
    return found


def _mark_other_articles(layout: Layout, titles: Sequence[str]) -> None:
    """Some sites set the next article below this one. It has a headline of its own, with its own credit or date."""
    passages = layout.passages
    headings = [
        index for index, passage in enumerate(passages) if passage.level in (1, 2) and passage.zone is Zone.CONTENT
    ]
    headlines = [index for index in headings if passages[index].level == 1]
    own = next(
        (index for index in headings if repeats_title(passages[index].text, titles)), next(iter(headlines), None)
    )
    if own is None:
        return
    articles = [region for region in layout.regions if region.element.tag == "article"]
    home = next((region for region in reversed(articles) if region.start <= own < region.end), None)
    first_prose = next(
        (i for i in range(own + 1, len(passages)) if _is_prose(passages[i]) and len(passages[i].text) > 80), None
    )
    later = (region for region in reversed(articles) if region.start > own)
    opening = {index: region for region in later for index in range(region.start, min(region.end, region.start + 4))}
    for index in headings:
        if passages[index].zone is Zone.OTHER_ARTICLE:
            continue
        if first_prose is None or index < first_prose or repeats_title(passages[index].text, titles):
            continue
        box = opening.get(index)
        stands_apart = bool(home and box and box.start >= home.end)
        if passages[index].level == 1 or stands_apart:
            below = passages[index + 1 : index + 5]
            is_credited = any(is_a_credit(each.text) for each in below)
            is_dated = any(len(each.text) < 60 and any(dates_in(each.text, "")) for each in below)
            if (is_credited and is_dated) or (
                passages[index].level == 1 and stands_apart and (is_credited or is_dated)
            ):
                for passage in passages[box.start : box.end] if box else passages[index:]:
                    passage.zone = Zone.OTHER_ARTICLE if box or passage.zone is Zone.CONTENT else passage.zone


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
    found = trafilatura.extract(_content_only(root, layout), fast=True, include_comments=False)
    keys = {_key(line) for line in (found or "").splitlines()}
    anchors = [index for index in prose if _key(layout.passages[index].text) in keys]
    # On a page built of many like sections, trafilatura can settle on just one of them.
    is_fragment = _length(layout, anchors) * 3 < _length(layout, prose)
    return [] if is_fragment else anchors


def _content_only(root: Element, layout: Layout) -> str:
    unwanted = {*layout.unseen, *(region.element for region in layout.regions if region.zone is not Zone.CONTENT)}
    copy = deepcopy(root)
    for original, element in list(zip(root.iter(), copy.iter(), strict=True)):
        if original in unwanted:
            element.tag = "script"
        elif element.tag in ("noscript", "template", "slot"):
            element.tag = "div"
    etree.strip_elements(copy, "script", "style", "svg", "link", "meta", "img", "picture", with_tail=False)
    return etree.tostring(copy, method="html", encoding="unicode")


def _key(text: str) -> str:
    return squashed(as_seen(text[: _KEY_LENGTH * 3]))[:_KEY_LENGTH]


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
