"""What reading a capture yields. It is stored with the capture and never changes, so offsets stay true."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ledger.recommendations.catalogue.names import FoldedTexts

BlockKind = Literal["heading", "paragraph", "list_item", "table_row"]
SignalKind = Literal["affiliate_link", "disclosure", "sponsored_label", "vendor_author", "sells_it", "hands_on"]
SetAside = Literal["margin", "navigation", "dialog", "advert", "comments", "other_article", "quotation", "signature"]
Interest = Literal["disclosed", "declares_none", "none_found"]

# What each says with no word of the page's, as when a checker adds it. A disclosure is a field of its own.
SIGNAL_WORDS: dict[SignalKind, str] = {
    "affiliate_link": "Its links carry an affiliate tag",
    "sponsored_label": "The page carries a sponsorship label",
    "vendor_author": "The page or its site offers a product that it discusses",
    "sells_it": "The picks link to the site's own shop",
    "hands_on": "The author says that they tried the products",
}


@dataclass(frozen=True, slots=True)
class Block:
    """One heading, paragraph, list item or table row (cells joined by " | "), as one line of visible text."""

    number: int  # from 1, in page order, without gaps
    kind: BlockKind
    text: str
    level: int = 0  # 1 to 6 for a heading
    # False for a byline or disclosure kept from outside the article: shown to the checker, not sent to a reader.
    in_article: bool = True
    lead_in: int = 0  # the length of the bold words that open it, which do a heading's work in many a list
    poster: str | None = None  # on a forum, whose post it is in
    posted: str | None = None  # and that post's date
    place: str | None = None  # where a person finds it in the original: "page 3", "12:04"
    # What it was taken for, if it is no part of the article. Such blocks come last, and open at a checker's wish.
    set_aside: SetAside | None = None


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one block, in code points."""

    block: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Signal:
    """A fact about the page, found by code and worded without judgement."""

    kind: SignalKind
    text: str

    def unquoted(self) -> "Signal":
        return Signal(self.kind, SIGNAL_WORDS[self.kind]) if "“" in self.text else self


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    title: str | None = None
    language: str | None = None
    reviewer: str | None = None
    date: str | None = None  # ISO, at the precision the page gives: 2015, 2015-11 or 2015-11-03
    interest: Interest = "none_found"
    # Where the visible page states each of the three; None if it does not, or only in its metadata.
    reviewer_span: Span | None = None
    date_span: Span | None = None
    interest_span: Span | None = None
    signals: tuple[Signal, ...] = ()
    hidden_text: tuple[str, ...] = ()  # passages that a reader of the page cannot see; never in a block
    is_excerpt: bool = False  # only the passages that a row from the mirror quotes

    def block(self, number: int) -> Block | None:
        return self.blocks[number - 1] if 1 <= number <= len(self.blocks) else None

    def quote(self, span: Span) -> str:
        return self.blocks[span.block - 1].text[span.start : span.end]

    @property
    def disclosure(self) -> str | None:
        return self.quote(self.interest_span) if self.interest_span else None

    @cached_property
    def article(self) -> list[Block]:
        return [block for block in self.blocks if block.in_article]

    def naming(self, name: str) -> list[Block]:
        """The blocks of the article in which this name stands."""
        return [self.article[at] for at in self._searchable.naming(name)]

    @cached_property
    def _searchable(self) -> FoldedTexts:
        return FoldedTexts([block.text for block in self.article])

    def before(self, block: Block) -> Iterator[Block]:
        """The nearest first."""
        return (self.blocks[at] for at in range(block.number - 2, -1, -1))

    def after(self, block: Block) -> Iterator[Block]:
        return (self.blocks[at] for at in range(block.number, len(self.blocks)))

    def says_the_same(self, other: "Document") -> bool:
        """Adverts, menus and comments change from one visit to the next, and are not what the page says."""
        ours, theirs = (
            replace(each, blocks=tuple(block for block in each.blocks if not block.set_aside), hidden_text=())
            for each in (self, other)
        )
        return ours == theirs


class Unreadable(Exception):
    """The capture is not an article that can be read. The message names what it is instead."""
