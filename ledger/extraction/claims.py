"""What a reader, model or built-in, says about a page. Nothing here is trusted until `checks` has seen it."""

from dataclasses import dataclass
from typing import Literal

Stance = Literal["pick", "conditional", "against"]


@dataclass(frozen=True, slots=True)
class Reason:
    text: str  # a short phrase, such as "quiet motor"
    block: int


@dataclass(frozen=True, slots=True)
class Claim:
    product: str  # as the page spells it
    job: str
    stance: Stance
    blocks: tuple[int, ...]  # where the page names and recommends the product
    reasons: tuple[Reason, ...] = ()
    is_disowned: bool = False  # the same reply said that the page advises on nothing
    is_afterthought: bool = False  # made only when the model was shown the passage again
