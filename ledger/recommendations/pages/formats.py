"""Reads a capture in whichever format it is: a web page, a PDF or a transcript."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.decoding import decode
from ledger.recommendations.parsing.document import Block, Document, Span, Unreadable
from ledger.recommendations.parsing.transcripts import is_transcript, read_transcript

_PDF = re.compile(rb"[^<]{0,1024}?%PDF-\d")
_SEARCHED_FOR_FACTS = 3000  # blocks at each end


@dataclass(frozen=True, slots=True)
class Reading:
    document: Document
    missing: str | None = None  # what of the article it lacks, in a sentence
    is_transcript: bool = False


def read_content(
    body: bytes, content_type: str | None, url: str, stylesheets: Mapping[str, str] | None = None
) -> Reading:
    """Raises `Unreadable`. The bytes tell the format: servers call a PDF or a transcript anything."""
    if _PDF.match(body):
        from ledger.recommendations.parsing.pdf import read_pdf  # loads PDFium

        document, missing = read_pdf(body)
        return Reading(_with_facts(document, url), missing)
    if is_transcript(text := decode(body, content_type).text):
        return Reading(_with_facts(read_transcript(text), url), is_transcript=True)
    return Reading(read_capture(body, content_type, url, stylesheets))


def _with_facts(document: Document, url: str) -> Document:
    """Byline, date and interest are found as on a web page that has the same text."""
    blocks = document.blocks
    searched = [*blocks[:_SEARCHED_FOR_FACTS], *blocks[_SEARCHED_FOR_FACTS:][-_SEARCHED_FOR_FACTS:]]
    page = f"<!doctype html><html><body><article>{''.join(map(_as_html, searched))}</article></body></html>"
    try:
        facts = read_capture(page.encode(), "text/html; charset=utf-8", url)
    except Unreadable:
        return document

    def found_again(span: Span | None) -> Span | None:
        if span is None:
            return None
        text = facts.blocks[span.block - 1].text
        block = next((block for block in blocks if text in block.text), None)
        start = block.text.index(text) if block else 0
        return Span(block.number, start + span.start, start + span.end) if block else None

    interest_span = found_again(facts.interest_span)
    # What is said aloud is no byline or dateline, whatever names and dates it holds.
    is_spoken = blocks[0].place is not None and ":" in blocks[0].place
    return replace(
        document,
        language=facts.language,
        reviewer=document.reviewer or (None if is_spoken else facts.reviewer),
        reviewer_span=None if document.reviewer or is_spoken else found_again(facts.reviewer_span),
        date=None if is_spoken else facts.date,
        date_span=None if is_spoken else found_again(facts.date_span),
        interest=facts.interest if interest_span else "none_found",
        interest_span=interest_span,
        signals=facts.signals,
    )


def _as_html(block: Block) -> str:
    tag = f"h{block.level}" if block.level else "p"
    return f"<{tag}>{html.escape(block.text)}</{tag}>"
