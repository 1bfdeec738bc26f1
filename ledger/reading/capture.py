"""Reads the bytes of a capture into a document."""

import re

from ledger.reading import markup, plain
from ledger.reading.article import find_article, repeats_title
from ledger.reading.byline import find_byline
from ledger.reading.dates import find_date
from ledger.reading.decoding import decode
from ledger.reading.document import Block, Document, Signal, Span
from ledger.reading.interest import Statement, find_folded_disclosure, find_sponsored_label, find_statement
from ledger.reading.language import find_language
from ledger.reading.layout import Layout, Passage, Quote
from ledger.reading.links import find_affiliate_links
from ledger.reading.metadata import Metadata, read_metadata
from ledger.reading.unshown import notes_to_a_model
from ledger.reading.vendor import find_vendor_author
from ledger.reading.walk import lay_out
from ledger.reading.walls import refuse_stand_ins
from ledger.reading.zones import Zone

_SITE_SUFFIX = re.compile(r" [-–—|·] (?!.* [-–—|·] ).*")
_LONGEST_TITLE = 300
_LONGEST_IMPLIED_HEADING = 120
_IMPLIED_LEVEL = 6
_MOST_HIDDEN_PASSAGES = 50
_LONGEST_HIDDEN_PASSAGE = 2000


def read_capture(body: bytes, content_type: str | None, url: str) -> Document:
    """Read a capture, or raise `Unreadable` saying what it is instead of an article.

    `content_type` is None for a copy saved from a browser. Nothing is fetched, and any thread may call this.
    """
    decoded = decode(body, content_type)
    root = markup.parse(decoded.text if decoded.is_html else plain.as_html(decoded.text))
    metadata = read_metadata(root)
    layout = lay_out(root, decoded.stylesheets)
    article = find_article(root, layout, metadata.titles)
    refuse_stand_ins(layout, article, metadata, has_scripts=root.find(".//script") is not None)

    headline = _find_headline(layout, article, metadata)
    title = _title(layout.passages[headline], metadata)
    opening, closing = _surroundings(layout, article, headline)
    language = find_language(metadata.language_tag, " ".join(layout.passages[index].text for index in article[:80]))
    byline = find_byline(layout, metadata, opening, closing)
    date = find_date(layout, metadata, opening, closing, language or "")
    label = find_sponsored_label(layout, headline)
    statement = find_statement(layout, article) or find_folded_disclosure(layout, headline, article)
    if label and not (statement and statement.interest == "disclosed"):
        statement = Statement("disclosed", label)
    signals = (
        find_affiliate_links(layout, url),
        Signal("disclosure", layout.quoted(statement.quote))
        if statement and statement.interest == "disclosed"
        else None,
        Signal("sponsored_label", f"The page is labelled “{layout.quoted(label)}”") if label else None,
        find_vendor_author(layout, article, metadata, title or "", url),
    )

    hidden = [*dict.fromkeys(notes_to_a_model(decoded.text, root)), *layout.hidden]
    quotes = [fact.quote if fact else None for fact in (byline, date, statement)]
    blocks = _number_blocks(layout, article, quotes, metadata)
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
        hidden_text=tuple(text[:_LONGEST_HIDDEN_PASSAGE] for text in hidden[:_MOST_HIDDEN_PASSAGES]),
    )


def _find_headline(layout: Layout, article: list[int], metadata: Metadata) -> int:
    """The heading that the page's title repeats, else the first <h1>, else wherever the article starts."""
    headings = [index for index in article[:30] if layout.passages[index].level in (1, 2)]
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
    layout: Layout, article: list[int], quotes: list[Quote | None], metadata: Metadata
) -> dict[int, Block]:
    """The blocks, by the index of their passage: the article, and whatever else is quoted."""
    inside = set(article)
    quoted = {quote.passage for quote in quotes if quote}
    products = set(metadata.products)
    blocks: dict[int, Block] = {}
    for number, index in enumerate(sorted(inside | quoted), 1):
        passage = layout.passages[index]
        if index not in quoted and _serves_as_heading(passage, products):
            blocks[index] = Block(number, "heading", passage.text, _IMPLIED_LEVEL)
        else:
            blocks[index] = Block(number, passage.kind, passage.text, passage.level, index in inside, passage.lead_in)
    return blocks


def _serves_as_heading(passage: Passage, products: set[str]) -> bool:
    """A short line that is all bold, or that the page's structured data names as a product."""
    if passage.kind != "paragraph" or len(passage.text) > _LONGEST_IMPLIED_HEADING:
        return False
    return passage.text in products or (passage.is_bold and not passage.text.endswith((".", "!", "。")))
