"""Copies evidence out of a capture. A quote is always a slice of a block, never a reader's own words."""

import re
from collections.abc import Iterable

from ledger.recommendations.catalogue.names import find_name, is_unspaced
from ledger.recommendations.parsing.document import Block, Document, Span
from ledger.recommendations.parsing.text import sentence_spans
from ledger.workspace.store.tables import Quote

_WORD = re.compile(r"[^\W_]+")
_STEM = 5  # letters compared, so that "quiet" backs "quietly"


def quote(field: str, block: Block, start: int, end: int) -> Quote:
    return Quote(field=field, block=block.number, start=start, end=end, text=block.text[start:end])


def quote_text(field: str, block: Block, text: str) -> Quote:
    """Of words that the block is known to hold."""
    start = block.text.index(text)
    return quote(field, block, start, start + len(text))


def quote_name(field: str, blocks: Iterable[Block], name: str) -> Quote | None:
    return next((quote(field, block, *span) for block in blocks if (span := find_name(block.text, name))), None)


def quote_sentence(field: str, block: Block, start: int, end: int) -> Quote:
    """The whole sentences that a stretch of the block touches."""
    touched = [(low, high) for low, high in sentence_spans(block.text) if low < end and high > start]
    return quote(field, block, touched[0][0], touched[-1][1]) if touched else quote(field, block, start, end)


def quote_support(field: str, blocks: Iterable[Block], phrase: str) -> Quote | None:
    """The phrase itself or, where it is paraphrased, a sentence that holds most of its words."""
    blocks = list(blocks)
    if exact := quote_name(field, blocks, phrase):
        return exact
    wanted = terms(phrase)
    best, best_share = None, 0.59
    for block in blocks if wanted else ():
        for start, end in sentence_spans(block.text):
            share = len(wanted & terms(block.text[start:end])) / len(wanted)
            if share > best_share:
                best, best_share = quote(field, block, start, end), share
    return best


def page_quotes(document: Document) -> list[Quote]:
    spans: dict[str, Span | None] = {
        "reviewer": document.reviewer_span,
        "date": document.date_span,
        "disclosed_interest": document.interest_span,
    }
    return [quote(field, document.blocks[s.block - 1], s.start, s.end) for field, s in spans.items() if s]


def terms(text: str) -> set[str]:
    """Word stems; in a script without spaces, pairs of characters."""
    found: set[str] = set()
    for word in _WORD.findall(text.casefold()):
        if any(map(is_unspaced, word)):
            found.update(word[at : at + 2] for at in range(len(word) - 1))
        elif len(word) > 3 or any(map(str.isdigit, word)):
            found.add(word[:_STEM])
    return found
