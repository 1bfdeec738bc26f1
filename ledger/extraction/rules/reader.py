"""Reads a document's recommendations by rule."""

import re

from ledger.extraction.claims import Claim
from ledger.reading.document import Document

_AWARD = re.compile(r"(?:\d+\. )?(best [^:]+): (.+)", re.IGNORECASE)


def read_claims(document: Document) -> list[Claim]:
    """One claim for each product that the page recommends."""
    awards = ((block, _AWARD.fullmatch(block.text)) for block in document.article if block.level > 1)
    return [Claim(award[2], award[1].lower(), "pick", (block.number,)) for block, award in awards if award]
