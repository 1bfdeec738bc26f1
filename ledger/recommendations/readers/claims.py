"""What a reader, model or built-in, says about a page. Nothing here is trusted until `checks` has seen it."""

from dataclasses import dataclass
from typing import Literal

from ledger.recommendations.parsing.document import Interest

Stance = Literal["pick", "conditional", "against"]


@dataclass(frozen=True, slots=True)
class Reason:
    text: str  # a word or a clause, such as "quiet motor"
    block: int


@dataclass(frozen=True, slots=True)
class Claim:
    product: str  # as the page spells it
    use: str | None  # what this pick is for within its category: "travel"
    stance: Stance
    blocks: tuple[int, ...]  # where the page names and recommends the product
    reasons: tuple[Reason, ...] = ()
    drawbacks: tuple[Reason, ...] = ()
    category: str | None = None  # the page takes the one that most of its claims have
    award: str | None = None  # word for word
    rank: int | None = None
    top_pick: bool = False
    condition: str | None = None
    other_names: tuple[str, ...] = ()  # of the same product on this page
    doubt: float = 0.0  # the reader's own, from 0 to 1
    is_disowned: bool = False  # the same reply said that the page advises on nothing
    is_afterthought: bool = False  # made only when the model was shown the passage again


@dataclass(frozen=True, slots=True)
class PageClaims:
    """None where the reader did not answer; empty or 0 where it found nothing."""

    author: str | None = None
    date: str = ""  # as the page prints it
    interest: Interest = "none_found"
    interest_sentence: str = ""
    own_product_block: int | None = None
    tested_block: int | None = None
