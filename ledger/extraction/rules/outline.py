"""A document's article as the rules see it: sections, a title, and the kind of page that it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ledger.extraction.claims import Stance
from ledger.extraction.rules.names import Usage
from ledger.extraction.rules.wording import ASIDE, BEST, REVIEW_TITLE, ROUND_UP_TITLE, WARNING_LABEL
from ledger.reading.document import Block, Document

_LONGEST_SECTION = 60
_SUPERLATIVE = re.compile(rf"\b{BEST}\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Finding:
    """One place where the page recommends a product. Positions index `Outline.blocks`."""

    name: str
    position: int
    stance: Stance = "pick"
    label: str = ""  # the award or purpose, in the page's words
    support: int | None = None  # where the label or the verdict is, if not with the name
    series: object = None  # findings of one series, such as sibling headings, are of different products


class Outline:
    def __init__(self, document: Document) -> None:
        self.blocks = document.article
        self.language = document.language
        self.title = (document.title or next((block.text for block in self.blocks if block.level == 1), ""))[:300]
        self.usage = Usage((block.text for block in self.blocks if _is_prose(block)), document.language)
        self.is_round_up = bool(ROUND_UP_TITLE.search(self.title))
        self.is_review = bool(REVIEW_TITLE.search(self.title))
        self.parents: list[int | None] = []  # the heading that each block comes under
        open_headings: list[int] = []
        for position, block in enumerate(self.blocks):
            while block.level and open_headings and self.blocks[open_headings[-1]].level >= block.level:
                open_headings.pop()
            self.parents.append(open_headings[-1] if open_headings else None)
            if block.level and block.text != self.title:
                open_headings.append(position)
        headings = [(position, block.text[:200]) for position, block in enumerate(self.blocks) if block.level]
        self._asides = {position for position, text in headings if ASIDE.search(text) and not _lists_picks(text)}
        self._warnings = {
            position for position, text in headings if WARNING_LABEL.search(text) and _is_about_goods(text)
        }

    def headings_over(self, position: int) -> Iterator[int]:
        parent = self.parents[position]
        while parent is not None:
            yield parent
            parent = self.parents[parent]

    def is_aside(self, position: int) -> bool:
        return not self._asides.isdisjoint(self.headings_over(position))

    def stance_at(self, position: int) -> Stance:
        """Against, under a heading such as "Kettles to avoid"."""
        return "pick" if self._warnings.isdisjoint(self.headings_over(position)) else "against"

    def section(self, position: int) -> list[Block]:
        """What follows a block, up to the next heading of its rank."""
        level = self.blocks[position].level or 6
        section: list[Block] = []
        for block in self.blocks[position + 1 : position + 1 + _LONGEST_SECTION]:
            if 0 < block.level <= level and not (block.level == 6 and len(block.text.split()) == 1):
                break
            section.append(block)
        return section


def _is_prose(block: Block) -> bool:
    return not block.level and block.kind != "table_row" and (len(block.text) > 70 or block.text.endswith((".", "!")))


def _lists_picks(heading: str) -> bool:
    """True for "How to choose the best kettle: our top five", false for "How we tested the best kettles"."""
    return bool(_SUPERLATIVE.match(heading)) and ":" not in heading


def _is_about_goods(heading: str) -> bool:
    return not re.search(r"reasons|mistakes|pitfalls|how to|skip (?:to|it if)|who should", heading, re.IGNORECASE)
