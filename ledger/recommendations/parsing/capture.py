"""Reads the bytes of a capture into a document."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import cast

from ledger.recommendations.parsing import markup, plain
from ledger.recommendations.parsing.article import find_article, repeats_title
from ledger.recommendations.parsing.byline import find_byline
from ledger.recommendations.parsing.dates import PageDate, find_date
from ledger.recommendations.parsing.decoding import decode
from ledger.recommendations.parsing.document import Block, Document, SetAside, Signal, Span, Unreadable
from ledger.recommendations.parsing.hands_on import find_hands_on
from ledger.recommendations.parsing.hidden_text import find_hidden_text
from ledger.recommendations.parsing.hosts import bare_host
from ledger.recommendations.parsing.interest import (
    InterestStatement,
    find_folded_disclosure,
    find_sponsored_label,
    find_statement,
)
from ledger.recommendations.parsing.language import find_language
from ledger.recommendations.parsing.layout import Layout, Passage, PassageSpan
from ledger.recommendations.parsing.links import find_affiliate_links
from ledger.recommendations.parsing.metadata import Metadata, read_metadata
from ledger.recommendations.parsing.stand_ins import refuse_stand_ins
from ledger.recommendations.parsing.stylesheet import Stylesheet, stylesheet_urls
from ledger.recommendations.parsing.threads import find_thread
from ledger.recommendations.parsing.vendor import find_own_products
from ledger.recommendations.parsing.walk import lay_out
from ledger.recommendations.parsing.zones import Zone

_SITE_SUFFIX = re.compile(r" [-–—|·] (?!.* [-–—|·] ).*")
_LONGEST_TITLE = 300
_LONGEST_IMPLIED_HEADING = 120
_IMPLIED_LEVEL = 6


def read_capture(
    body: bytes, content_type: str | None, url: str, stylesheets: Mapping[str, str] | None = None
) -> Document:
    """Read a capture, or raise `Unreadable` saying what it is instead of an article.

    `content_type` is None for a copy saved from a browser. `stylesheets` has, by URL, the texts of those of
    `linked_stylesheets` that could be had. Nothing is fetched, and any thread may call this.
    """
    decoded = decode(body, content_type)
    root = markup.parse(decoded.text if decoded.is_html else plain.as_html(decoded.text))
    metadata = read_metadata(root)
    layout = lay_out(
        root, Stylesheet(root, decoded.url or url, {**decoded.stylesheets, **(stylesheets or {})}), bare_host(url)
    )
    prose = (passage.text for passage in layout.passages if passage.zone is Zone.CONTENT and passage.linked < 0.5)
    language = find_language(metadata.language_tag, " ".join(islice(prose, 200)))
    thread = find_thread(layout, metadata, url, language or "")
    kept, article = (thread, thread) if thread else find_article(root, layout, metadata.titles)
    if not thread:
        refuse_stand_ins(layout, kept, metadata, has_scripts=root.find(".//script") is not None)

    headline = _find_headline(layout, article, metadata)
    title = _title(layout.passages[headline], metadata)
    opening, closing = _surroundings(layout, article, headline)
    # A thread has no one author: each post has its own.
    byline = None if thread else find_byline(layout, metadata, opening, closing)
    started = next(filter(None, (layout.passages[index].posted for index in thread)), None)
    date = PageDate(started) if started else find_date(layout, metadata, opening, closing, language or "")
    label = find_sponsored_label(layout, headline)
    statement = find_statement(layout, article) or find_folded_disclosure(layout, headline, article)
    if label and not (statement and statement.interest == "disclosed"):
        statement = InterestStatement("disclosed", label)
    signals = (
        find_affiliate_links(layout, url),
        Signal("disclosure", layout.quoted(statement.quote))
        if statement and statement.interest == "disclosed"
        else None,
        Signal("sponsored_label", f"The page is labelled “{layout.quoted(label)}”") if label else None,
        *(() if thread else find_own_products(layout, article, metadata, title or "", url)),
        find_hands_on([layout.passages[index] for index in article if not thread]),
    )

    quotes = [fact.quote if fact else None for fact in (byline, date, statement)]
    blocks = _number_blocks(layout, kept, quotes, metadata)
    reviewer_span, date_span, interest_span = (
        Span(blocks[quote.passage].number, quote.start, quote.end) if quote else None for quote in quotes
    )
    return Document(
        blocks=tuple(blocks.values()),
        title=title,
        language=language.partition("-")[0] if language else None,
        reviewer=byline.name if byline else None,
        date=date.iso if date else None,
        interest=statement.interest if statement else "none_found",
        reviewer_span=reviewer_span,
        date_span=date_span,
        interest_span=interest_span,
        signals=tuple(filter(None, signals)),
        hidden_text=find_hidden_text(decoded.text, root, layout),
    )


def linked_stylesheets(
    body: bytes, content_type: str | None, url: str, stylesheets: Mapping[str, str] | None = None
) -> list[str]:
    """The URLs of the stylesheets that a page links for the screen, in page order. Empty for anything but HTML.

    Given the `stylesheets` had so far, it lists those that they import too.
    """
    try:
        decoded = decode(body, content_type)
        return stylesheet_urls(markup.parse(decoded.text), url, stylesheets or {}) if decoded.is_html else []
    except Unreadable:
        return []


def _find_headline(layout: Layout, article: list[int], metadata: Metadata) -> int:
    """The heading that the page's title repeats, else the first <h1>, else wherever the article starts."""
    headings = [index for index in article[:200] if layout.passages[index].level in (1, 2)]
    repeated = (index for index in headings if repeats_title(layout.passages[index].text, metadata.titles))
    first_level = (index for index in headings if layout.passages[index].level == 1)
    return next(repeated, next(first_level, article[0]))


def _title(headline: Passage, metadata: Metadata) -> str | None:
    if headline.level == 1 or (headline.level and any(headline.text in title for title in metadata.titles)):
        return headline.text[:_LONGEST_TITLE]
    return _SITE_SUFFIX.sub("", metadata.titles[0]) if metadata.titles else None


def _surroundings(layout: Layout, article: list[int], headline: int) -> tuple[list[int], list[int]]:
    """Where a page credits and dates itself: around its headline, nearest first, and around its last lines."""

    def voiced(indices: range, most: int) -> list[int]:
        return [index for index in indices if layout.passages[index].zone <= Zone.MARGIN][:most]

    count = len(layout.passages)
    below = voiced(range(headline, min(count, headline + 40)), 16)
    above = voiced(range(headline - 1, max(-1, headline - 8), -1), 4)
    closing = voiced(range(max(headline, article[-1] - 3), min(count, article[-1] + 12)), 10)
    return below[:6] + above + below[6:], closing


def _number_blocks(
    layout: Layout, article: list[int], quotes: list[PassageSpan | None], metadata: Metadata
) -> dict[int, Block]:
    """The blocks, by the index of their passage: the article with whatever else is quoted, then the rest."""
    inside = set(article)
    quoted = {quote.passage for quote in quotes if quote}
    products = set(metadata.products)
    blocks: dict[int, Block] = {}
    for number, index in enumerate(sorted(inside | quoted), 1):
        passage = layout.passages[index]
        if index not in quoted and _serves_as_heading(passage, products):
            passage = replace(passage, kind="heading", level=_IMPLIED_LEVEL, lead_in=0)
        blocks[index] = _block(number, passage, index in inside)
    said = {block.text for block in blocks.values()}
    for index, passage in enumerate(layout.passages):
        if passage.text not in said and any(map(str.isalpha, passage.text)):
            said.add(passage.text)
            set_aside = cast(SetAside, max(passage.zone, Zone.MARGIN).name.lower())
            blocks[index] = _block(len(blocks) + 1, passage, False, set_aside)
    return blocks


def _block(number: int, passage: Passage, in_article: bool, set_aside: SetAside | None = None) -> Block:
    return Block(
        number,
        passage.kind,
        passage.text,
        passage.level,
        in_article,
        passage.lead_in,
        passage.poster,
        passage.posted,
        set_aside=set_aside,
    )


def _serves_as_heading(passage: Passage, products: set[str]) -> bool:
    """A short line that is all bold, or that the page's structured data names as a product."""
    if passage.kind != "paragraph" or len(passage.text) > _LONGEST_IMPLIED_HEADING:
        return False
    return passage.text in products or (passage.is_bold and not passage.text.endswith((".", "!", "。")))
