"""Decides which passages are the article.

Trafilatura says where the article lies. The text itself comes from the page's own passages, so that the headings,
product cards and tables which trafilatura drops along the way are kept.
"""

import re
import warnings
from bisect import bisect_left
from collections import Counter
from copy import deepcopy
from itertools import accumulate

from ledger.reading.layout import Layout, Passage
from ledger.reading.markup import Element
from ledger.reading.text import any_of, one_line, squashed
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
_KEY_LENGTH = 40
_PROSE_LENGTH = 60
_SHARE_IN_CONTAINER = 0.85
_FARTHEST_HEADLINE = 40

_COMMENTS_HEADING = any_of(
    "comments?, responses?, repl(?:y|ies), thoughts on .*, leave a (?:comment|reply), (?:reader|user) (?:comments|reviews)",
    "kommentare?, commentaires?, comentarios?, comentários?, commenti, reacties?, komentarze, kommentarer",
)
_RELATED_HEADING = any_of(
    r"related(?: \w+)?, you (?:may|might) also (?:like|enjoy), (?:read|see) (?:next|also|more), further reading",
    r"more (?:from|stories|articles|like this)\b.*, (?:latest|recent|popular|similar) (?:posts|articles|stories|news)",
    "recommended (?:for you|reading|articles|stories|by our editors), most (?:read|popular), (?:table of )?contents",
    "mehr zum thema, (?:lesen sie|siehe) auch, ähnliche (?:artikel|beiträge), inhaltsverzeichnis",
    "(?:à lire|lire|voir) aussi, sur le même sujet, sommaire, te puede interesar, artículos relacionados",
    "leggi anche, articoli correlati, lees ook, leia também, zobacz też, läs också",
)
_ADVERT_LABEL = any_of(
    "ad, advert, advertisement, sponsored(?: content| links?)?, anzeige, werbung, publicité, publicidad, pubblicità",
    "publicidade, advertentie, reklama, annons",
)
_COMMENTS_SECTION = re.compile(rf"(?:\d+ )?{_COMMENTS_HEADING}(?: \(?\d+\)?| (?:on|to) .*)?:?", re.IGNORECASE)
_RELATED_SECTION = re.compile(rf"{_RELATED_HEADING} ?:?", re.IGNORECASE)
_RELATED_LINE = re.compile(rf"\W*{_RELATED_HEADING} ?:", re.IGNORECASE)
_ADVERT_LINE = re.compile(rf"\W*{_ADVERT_LABEL}\W*", re.IGNORECASE)


def find_article(root: Element, layout: Layout) -> list[int]:
    """The indices of the article's passages."""
    _mark_labelled_furniture(layout)
    passages = layout.passages
    content = [index for index, passage in enumerate(passages) if passage.zone is Zone.CONTENT]
    prose = [index for index in content if _is_prose(passages[index])]
    if len(prose) < _FEWEST_ANCHORS:
        return _all_of_a_short_page(layout, content)
    anchors = _found_by_trafilatura(root, layout, prose) or prose

    start, end = _container(layout, anchors)
    headlines = [index for index in content if passages[index].level == 1]
    position = bisect_left(headlines, start)
    if position < len(headlines) and headlines[position] <= anchors[min(1, len(anchors) - 1)]:
        start = min(headlines[position], max(start, anchors[0]))
    elif position and bisect_left(content, start) - bisect_left(content, headlines[position - 1]) <= _FARTHEST_HEADLINE:
        start = headlines[position - 1]
    # The article may go on in another element, and its headings and lists there come with it.
    end = max(end, anchors[-1] + 1)
    return [index for index in content if start <= index < end]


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
            element.clear(keep_tail=True)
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


def _mark_labelled_furniture(layout: Layout) -> None:
    """Find the comments, related links and adverts that only their visible label gives away."""
    section, level = Zone.CONTENT, 0
    for passage in layout.passages:
        if passage.zone is not Zone.CONTENT:
            continue
        if passage.level and passage.level <= level:
            section = Zone.CONTENT
        if passage.level > 1 and section is not Zone.COMMENTS and _COMMENTS_SECTION.fullmatch(passage.text):
            section, level = Zone.COMMENTS, passage.level
        elif section is not Zone.COMMENTS and _RELATED_SECTION.fullmatch(passage.text):
            section, level = Zone.WIDGET, passage.level
        elif (
            section is Zone.WIDGET and passage.linked < 0.5 and (passage.level or len(passage.text) > 200 or not level)
        ):
            section = Zone.CONTENT
        passage.zone = section
        if passage.linked > 0.3 and _RELATED_LINE.match(passage.text):
            passage.zone = Zone.WIDGET

    labels = {index for index, passage in enumerate(layout.passages) if _ADVERT_LINE.fullmatch(passage.text)}
    boxes = {index: index + 1 for index in labels}
    for region in layout.regions:
        if region.start in labels and 1 < region.end - region.start <= 6:
            boxes[region.start] = region.end
    for start, end in boxes.items():
        box = layout.passages[start:end]
        for passage in box[:1] if any(passage.level == 1 for passage in box) else box:
            passage.zone = max(passage.zone, Zone.ADVERT)
