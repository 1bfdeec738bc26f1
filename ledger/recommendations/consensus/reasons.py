"""The commonest reasons and drawbacks given for a product. Pure."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ledger.recommendations.consensus.counting import RowInForce

_WORD = re.compile(r"\w+")
_FILLERS = frozenset(
    """a an and are as at for has have in is it its of on or that the to very with""".split()  # noqa: SIM905
)
_DENIALS = frozenset({"no", "not", "non", "never", "without", "t"})
_STEM = 6  # letters
_SHARED = 0.6  # of two phrases' words together


@dataclass
class CommonReason:
    text: str  # one reviewer's own words: the shortest of those who make the point
    said_in: RowInForce
    owners: list[str] = field(default_factory=list)


def commonest(
    opinions: Iterable[RowInForce], kind: Literal["reasons", "drawbacks"], most: int = 5
) -> list[CommonReason]:
    """Phrases that share most of their words are one point, and an owner makes it once."""
    said = sorted(
        ((text, each) for each in opinions if not each.is_own_product for text in getattr(each, kind)),
        key=lambda pair: (len(pair[0]), pair[0], pair[1].owner),
    )
    points: dict[frozenset[str], CommonReason] = {}
    for text, opinion in said:
        words = frozenset(word[:_STEM].rstrip("s") for word in _WORD.findall(text.casefold()) if word not in _FILLERS)
        point = points.setdefault(
            next((known for known in points if _agree(known, words)), words), CommonReason(text, opinion)
        )
        if opinion.owner not in point.owners:
            point.owners.append(opinion.owner)
    return sorted(points.values(), key=lambda point: -len(point.owners))[:most]


def _agree(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _SHARED * len(one | other) and not (one ^ other) & _DENIALS
