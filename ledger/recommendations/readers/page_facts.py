"""A model's word on a page's byline, date, interest and signals, taken only where the page bears it out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace

from core.files.dates import read_date
from core.text import shortened
from ledger.recommendations.catalogue.names import LONGEST_NAME, name_key
from ledger.recommendations.parsing.document import SIGNAL_WORDS, Block, Document, Signal, SignalKind, Span
from ledger.recommendations.readers.claims import PageClaims
from ledger.recommendations.readers.evidence import quote_name, quote_sentence
from ledger.workspace.store.tables import Page, Quote

_LONGEST_CREDIT = 300
_MOST_QUOTED = 200


def blocks_to_send(document: Document) -> list[Block]:
    """The article, and the lines in which the page may credit itself."""
    article = document.article
    stated = {span.block for span in (document.reviewer_span, document.date_span, document.interest_span) if span}
    return [block for block in document.blocks if block.in_article or block.number in stated] if article else []


def with_page_claims(document: Document, claims: Sequence[PageClaims]) -> Document:
    """`claims` are those of each part, in page order. What the page's metadata says, no model has seen."""
    blocks = blocks_to_send(document)
    if not any(block.poster for block in blocks):
        document = _dated(_credited(document, claims, blocks), claims, blocks)
    stating = ((each.interest, quote_name("", blocks, each.interest_sentence)) for each in claims)
    interest, said = next((each for each in stating if each[0] != "none_found" and each[1]), ("none_found", None))
    if said and document.interest != "disclosed":
        sentence = quote_sentence("", document.blocks[said["block"] - 1], said["start"], said["end"])
        document = replace(document, interest=interest, interest_span=_span(sentence))
    pointed: dict[SignalKind, list[int | None]] = {
        "vendor_author": [each.own_product_block for each in claims],
        "hands_on": [each.tested_block for each in claims],
    }
    signals = {signal.kind: signal for signal in document.signals}
    for kind, numbers in pointed.items():
        if block := next((block for block in blocks if block.number in numbers), None):
            signals.setdefault(kind, Signal(kind, f"{SIGNAL_WORDS[kind]}: “{shortened(block.text, _MOST_QUOTED)}”"))
    return replace(document, signals=tuple(signals.values()))


def take_page_facts(page: Page, parsed: Document, read: Document) -> None:
    """What a person has corrected stays. Rows follow a change of interest only once a person has been asked."""
    for name in ("reviewer", "date"):
        if name not in page.corrected and getattr(read, name) != getattr(parsed, name):
            setattr(page, name, getattr(read, name))
    was = (page.interest, page.disclosure, page.signals)
    if "interest" not in page.corrected and read.interest_span != parsed.interest_span:
        page.interest, page.disclosure = read.interest, read.disclosure
    if "signals" not in page.corrected and read.signals != parsed.signals:
        found = {signal.kind: asdict(signal) for signal in read.signals}
        page.signals = [found[kind] for kind in SIGNAL_WORDS if kind in found]
    page.interest_changed |= was != (page.interest, page.disclosure, page.signals)


def _credited(document: Document, claims: Sequence[PageClaims], blocks: list[Block]) -> Document:
    short = [block for block in blocks if len(block.text) <= _LONGEST_CREDIT]
    names = [each.author for each in claims if each.author and len(each.author) <= LONGEST_NAME]
    if named := next(filter(None, (quote_name("", [*short, *blocks], name) for name in names)), None):
        if name_key(named["text"]) != name_key(document.reviewer or ""):
            return replace(document, reviewer=named["text"], reviewer_span=_span(named))
    elif document.reviewer_span and claims and all(each.author == "" for each in claims):  # it saw that line too
        return replace(document, reviewer=None, reviewer_span=None)
    return document


def _dated(document: Document, claims: Sequence[PageClaims], blocks: list[Block]) -> Document:
    for each in claims if document.date is None else ():
        if printed := quote_name("", blocks, each.date):
            with suppress(ValueError):  # a day that could be read two ways, or none
                return replace(document, date=read_date(printed["text"])[:10], date_span=_span(printed))
    return document


def _span(quote: Quote) -> Span:
    return Span(quote["block"], quote["start"], quote["end"])
