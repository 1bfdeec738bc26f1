"""Gives each passage its zone, so that comments, adverts and navigation are not taken for the reviewer's voice."""

import re
from itertools import accumulate, pairwise

from ledger.recommendations.parsing.layout import Layout, Passage, Region
from ledger.recommendations.parsing.text import any_of
from ledger.recommendations.parsing.zones import Zone

_COMMENTS_HEADING = any_of(
    r"comments?, responses?, repl(?:y|ies), (?:one |(?<=\d ))thoughts? on .*, leave a (?:comment|reply)",
    "(?:reader|user) (?:comments|reviews), kommentare?, commentaires?, comentarios?, comentários?, commenti, reacties?",
    "komentarze, kommentarer",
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
_ASKS_FOR_SCRIPTS = re.compile(
    r"(?:enable|turn on|activate) javascript|javascript (?:is )?(?:disabled|enabled|aktivieren)", re.IGNORECASE
)
_CONTENTS = re.compile("contents|inhalt|sommaire|product|pick|item|model", re.IGNORECASE)
_NUMBERED = re.compile(r"#\d\d?\b|\d\d?[.):] ")
_MOST_PASSAGES_IN_AN_ADVERT = 6


def settle_zones(layout: Layout) -> None:
    _mark_named_regions(layout)
    _mark_labelled_sections(layout.passages)
    _mark_related_boxes(layout)
    _mark_labelled_adverts(layout)
    for passage in layout.passages:
        if passage.zone is Zone.CONTENT and len(passage.text) < 200 and _ASKS_FOR_SCRIPTS.search(passage.text):
            passage.zone = Zone.DIALOG


def _mark_named_regions(layout: Layout) -> None:
    """Follow the markup, but disbelieve any name that would make furniture of the article itself."""
    passages = layout.passages
    prose = [0, *accumulate(len(p.text) if p.linked < 0.5 and len(p.text) > 80 else 0 for p in passages)]
    main = next((region.start for region in layout.regions if region.element.tag == "main"), -1)
    headline = next((index for index, passage in enumerate(passages) if passage.level == 1), -1)
    marked_until = dict.fromkeys(Zone, 0)  # what nests in a marked region needs no second visit
    for region in layout.regions:
        if region.zone is Zone.CONTENT or region.end <= marked_until[region.zone]:
            continue
        share = (prose[min(region.end, len(passages))] - prose[region.start]) / prose[-1] if prose[-1] else 1
        tag, span = region.element.tag, range(region.start, region.end)
        is_wrapper = (
            tag in ("html", "body", "main") or (headline in span and share > 0.2) or (main in span and share > 0.5)
        )
        # Comments and consent notices really can be longer than the article.
        may_be_long = region.zone in (Zone.COMMENTS, Zone.DIALOG) or tag in ("nav", "aside", "footer")
        if is_wrapper or _holds_an_entry(region, passages) or (share > 0.6 and prose[-1] > 2000 and not may_be_long):
            region.zone = Zone.CONTENT
            continue
        marked_until[region.zone] = region.end
        for passage in passages[region.start : region.end]:
            passage.zone = max(passage.zone, region.zone)


def _holds_an_entry(region: Region, passages: list[Passage]) -> bool:
    """A numbered heading with words of its own below it is an entry of the list, whatever its box is called."""
    if region.zone in (Zone.COMMENTS, Zone.DIALOG) or region.element.tag in ("nav", "footer"):
        return False
    return _has_numbered_entry(passages[region.start : min(region.end, region.start + 12)])


def _has_numbered_entry(passages: list[Passage]) -> bool:
    return any(
        heading.level and _NUMBERED.match(heading.text) and len(below.text) > 80 and below.linked < 0.5
        for heading, below in pairwise(passages)
    )


def _mark_related_boxes(layout: Layout) -> None:
    """A box that opens with "You may also like" holds nothing of the article, whatever its cards look like."""
    boxes = {region.start: region for region in layout.regions if region.end - region.start > 1}  # the smallest
    for start, region in boxes.items():
        label = layout.passages[start]
        if label.level and _RELATED_SECTION.fullmatch(label.text) and not _CONTENTS.search(label.text):
            box = layout.passages[start : region.end]
            if not any(0 < each.level <= label.level for each in box[1:]) and not _has_numbered_entry(box):
                for passage in box:
                    passage.zone = max(passage.zone, Zone.NAVIGATION)


def _mark_labelled_sections(passages: list[Passage]) -> None:
    """Find the comments and related links that only their heading gives away."""
    section, level = Zone.CONTENT, 0
    for passage in passages:
        if passage.zone is not Zone.CONTENT:
            continue
        if 0 < passage.level <= level:
            section = Zone.CONTENT
        if section is not Zone.COMMENTS:
            is_own = passage.linked < 0.5 or passage.links_away or (passage.level == 2 and not level)
            resumes_article = is_own and (passage.level or len(passage.text) > 80 or not level)
            if passage.level > 1 and _COMMENTS_SECTION.fullmatch(passage.text):
                section, level = Zone.COMMENTS, passage.level
            elif _RELATED_SECTION.fullmatch(passage.text):
                section, level = Zone.NAVIGATION, passage.level
            elif resumes_article:
                section = Zone.CONTENT
        is_related_link = passage.linked > 0.3 and _RELATED_LINE.match(passage.text)
        passage.zone = max(section, Zone.NAVIGATION) if is_related_link else section


def _mark_labelled_adverts(layout: Layout) -> None:
    """Mark each line such as "Advertisement", with the smallest box that it opens."""
    ends = {index: index + 1 for index, passage in enumerate(layout.passages) if _ADVERT_LINE.fullmatch(passage.text)}
    for region in layout.regions:
        # A label in a slot of its own says nothing of what follows the slot.
        if region.start in ends and region.zone is Zone.ADVERT:
            ends[region.start] = region.start + 1
        elif region.start in ends and 1 < region.end - region.start <= _MOST_PASSAGES_IN_AN_ADVERT:
            ends[region.start] = region.end
    for start, end in ends.items():
        box = layout.passages[start:end]
        labels_the_article = any(passage.level == 1 for passage in box) or _has_numbered_entry(box)
        for passage in box[:1] if labels_the_article else box:
            passage.zone = max(passage.zone, Zone.ADVERT)
