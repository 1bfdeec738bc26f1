"""Chooses the passages that a model is asked about again. Whether they recommend anything is left to the model."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from ledger.recommendations.catalogue.names import name_key, names_overlap
from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.readers.claims import Claim

_ENOUGH_TEXT = 200  # characters below a heading; its section's opening shows what the author thinks
_MOST_BLOCKS_BELOW = 4


def left_out(leads: Sequence[Claim], names: Iterable[str]) -> list[Claim]:
    """The leads that none of the model's names stands for."""
    keys = {name_key(lead.product) for lead in leads}
    given = {name_key(name): name for name in names}
    # "Aster" may stand for "Aster K1", but "Aster K1 Pro" does not, where it is a lead of its own.
    loose = [name for key, name in given.items() if key not in keys]
    return [
        lead
        for lead in leads
        if name_key(lead.product) not in given and not any(names_overlap(lead.product, name) for name in loose)
    ]


def passages_about(leads: Iterable[Claim], document: Document) -> list[Block]:
    """Where each lead is named, with the headings above and the first words below, in page order."""
    numbers: set[int] = set()
    for lead in leads:
        for block in filter(None, map(document.block, lead.blocks)):
            numbers.update(
                other.number for other in (*_headings_over(block, document), block, *_opening(block, document))
            )
    return [block for block in document.article if block.number in numbers]


def _headings_over(block: Block, document: Document) -> Iterable[Block]:
    """Without them, an honourable mention or a product to avoid would read as a pick."""
    level = block.level or 7
    for earlier in document.before(block):
        if 0 < earlier.level < level:
            level = earlier.level
            yield earlier


def _opening(block: Block, document: Document) -> Iterable[Block]:
    length = 0 if block.level else len(block.text) * 2  # a card's line goes on below it, a paragraph stands alone
    below = document.blocks[block.number : block.number + _MOST_BLOCKS_BELOW]
    for later in takewhile(lambda later: not 0 < later.level <= (block.level or 6), below):
        if length >= _ENOUGH_TEXT:
            return
        length += len(later.text)
        yield later
