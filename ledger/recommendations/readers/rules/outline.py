"""A document's article as the rules see it: sections, a title, and the kind of page that it is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.readers.claims import Stance
from ledger.recommendations.readers.rules.advice import gives_buying_advice
from ledger.recommendations.readers.rules.headlines import rank_in
from ledger.recommendations.readers.rules.names import Usage, tokens
from ledger.recommendations.readers.rules.wording import ASIDE, BEST, REVIEW_TITLE, ROUND_UP_TITLE, WARNING_LABEL

_LONGEST_SECTION = 60
_OPENING_NUMBER = re.compile(r"(\d\d?) ")
_LONE_NUMBER = re.compile(r"(?:#|No\. ?)?(\d\d?)\.?")
_PROMISE = re.compile(rf"\b(?:{BEST}|top \d+|favou?rites?|alternatives|recommended)\b", re.IGNORECASE)
_BIOGRAPHY = re.compile(
    r"[^.]{2,40} (?:is|has been) (?:[\w’'-]+,? ){1,5}"
    r"(?i:writer|journalist|contributor|reporter|author|(?:senior|managing) editor)\b"
    r"|.{2,250}\b(?:[Hh]e|[Ss]he) (?:has|is|lives|writes|covers|loves|enjoys)\b.{0,80}\b(?:writ|edit|cover|experience)"
)
_SUPERLATIVE = re.compile(rf"\b{BEST}\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Sighting:
    """One place where the page recommends a product. Positions index `Outline.blocks`."""

    name: str
    position: int
    stance: Stance = "pick"
    label: str = ""  # the award or purpose, in the page's words
    support: int | None = None  # where the label or the verdict is, if not with the name
    series: object = None  # sightings of one series, such as sibling headings, are of different products
    is_said: bool = False  # in a sentence, and not by the layout
    is_plain: bool = False  # so plainly that it needs no weighing: "we recommend", "Best overall:"
    is_reviewed: bool = False  # the whole page is about it
    chance: float = 0.8  # that the page means it


class Outline:
    def __init__(self, document: Document) -> None:
        self.blocks = document.article
        self.language = document.language
        self.title = (document.title or next((block.text for block in self.blocks if block.level == 1), ""))[:300]
        self.usage = Usage((block.text for block in self.blocks if _is_prose(block)), document.language)
        self.is_round_up = bool(ROUND_UP_TITLE.search(self.title))
        self.promises_picks = bool(_PROMISE.search(self.title))
        self.may_advise = self.is_round_up or gives_buying_advice(document)
        self.is_review = bool(REVIEW_TITLE.search(self.title))
        self.people = _people(document, self.blocks)
        self.is_forum = any(block.poster for block in self.blocks)
        self.ranks = _ranks(self.blocks)
        self.countings = _countings(self.blocks, self.ranks)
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


def _ranks(blocks: list[Block]) -> list[int | None]:
    """The number that the page prints for each block: at its start, or alone just above a heading."""
    ranks = [rank_in(block.text)[0] for block in blocks]
    bare: dict[int, dict[int, int]] = defaultdict(dict)  # by level, then position
    for position, block in enumerate(blocks):
        if block.level and ranks[position] is None:
            above = [each.text for each in blocks[max(0, position - 2) : position] if len(each.text) < 60]
            numbers = [_OPENING_NUMBER.match(block.text), *map(_LONE_NUMBER.fullmatch, reversed(above))]
            if number := next(filter(None, numbers), None):
                bare[block.level][position] = int(number[1])
    # "2 Aster K1" is ranked only beside a 1 or a 3.
    for numbered in bare.values():
        for (one, first), (other, second) in pairwise(numbered.items()):
            if abs(first - second) == 1:
                ranks[one], ranks[other] = first, second
    return ranks


def _countings(blocks: list[Block], ranks: list[int | None]) -> list[int]:
    """Which of the page's numbered lists each block is in, from 1; or 0. A list ends where the count starts again."""
    countings = [0] * len(blocks)
    latest: dict[object, tuple[int, set[int]]] = {}
    for position, (block, rank) in enumerate(zip(blocks, ranks, strict=True)):
        if rank is not None:
            number, seen = latest.get((block.kind, block.level), (1, set()))
            if rank == 1 and 1 in seen:
                number, seen = number + 1, set()
            seen.add(rank)
            countings[position], latest[block.kind, block.level] = number, (number, seen)
    return countings


def _people(document: Document, blocks: list[Block]) -> set[tuple[str, ...]]:
    """The byline, a forum's posters, and whoever has a biography under their name."""
    names = [document.reviewer, *(block.poster for block in blocks)]
    for block, below in pairwise(blocks):
        if (
            len(block.text) < 40
            and below.text.startswith(block.text.partition(" ")[0])
            and _BIOGRAPHY.match(below.text)
        ):
            names += [block.text, block.text.partition(" ")[0]]
    return {tokens(name) for name in names if name}


def _is_prose(block: Block) -> bool:
    return not block.level and block.kind != "table_row" and (len(block.text) > 70 or block.text.endswith((".", "!")))


def _lists_picks(heading: str) -> bool:
    """True for "How to choose the best kettle: our top five", false for "How we tested the best kettles"."""
    return bool(_SUPERLATIVE.match(heading)) and ":" not in heading


def _is_about_goods(heading: str) -> bool:
    return not re.search(r"reasons|mistakes|pitfalls|how to|skip (?:to|it if)|who should", heading, re.IGNORECASE)
