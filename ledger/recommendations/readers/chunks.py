"""Divides a page so that each part fits a model. No text is ever left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.models.exchange import estimate_tokens
from ledger.recommendations.parsing.document import Block
from ledger.recommendations.readers.prompt import line_for

_SMALLEST_PIECE = 400  # characters; a cut-off reply about less than this is not the page's fault


def chunks(blocks: Sequence[Block], budget: int) -> list[list[Block]]:
    """Runs of at most `budget` tokens. A section is kept whole where it can be, or else its heading is repeated."""
    packed: list[list[Block]] = []
    room = 0
    for section in _sections(blocks):
        for part in _fitted(section, budget):
            size = _size(part)
            if size > room:
                packed.append([])
                room = budget
            packed[-1].extend(part)
            room -= size
    return packed


def halves(chunk: Sequence[Block]) -> list[list[Block]]:
    """Smaller chunks for a second try, or none if this one is as small as is useful."""
    if sum(len(block.text) for block in chunk) < _SMALLEST_PIECE and len(chunk) <= 2:
        return []
    smaller = chunks(chunk, _size(chunk) * 3 // 5)
    return smaller if len(smaller) > 1 else []


def _sections(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    section: list[Block] = []
    for block in blocks:
        if block.kind == "heading" and section and section[-1].kind != "heading":
            yield section
            section = []
        section.append(block)
    if section:
        yield section


def _fitted(section: list[Block], budget: int) -> Iterator[list[Block]]:
    if _size(section) <= budget:
        yield section
        return
    # The heading often holds the only full name of the product that the section praises.
    lead = section[:1] if section[0].kind == "heading" and _size(section[:1]) < budget // 3 else []
    space = budget - _size(lead)
    part: list[Block] = []
    room = space
    for block in section[len(lead) :]:
        for piece in _pieces(block, space):
            size = _size([piece])
            if part and size > room:
                yield lead + part
                part, room = [], space
            part.append(piece)
            room -= size
    yield lead + part


def _pieces(block: Block, budget: int) -> Iterator[Block]:
    """A block too long for any chunk goes in pieces that keep its number."""
    text = block.text
    if _size([block]) <= budget or len(text) < 2:
        yield block
        return
    low, middle = len(text) // 4, len(text) // 2
    breaks = (text.rfind(mark, low, middle + low) + len(mark) for mark in (". ", "。", " "))
    cut = next((at for at in breaks if max(low, 1) < at < len(text)), middle)
    yield from _pieces(replace(block, text=text[:cut]), budget)
    yield from _pieces(replace(block, text=text[cut:]), budget)


def _size(blocks: Sequence[Block]) -> int:
    return sum(estimate_tokens(line_for(block)) + 1 for block in blocks)
