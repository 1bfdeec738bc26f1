"""Counts who picks what. Pure: give it every row, or only those that may be published."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.engine.words import listed
from core.text import counted
from ledger.recommendations.catalogue.names import name_key

FEWEST_OWNERS = 3
_STRENGTH = {"against": 0, "conditional": 1, "pick": 2}


class RowInForce(NamedTuple):
    """A row in force, under its catalogue names."""

    row: int  # never published: ids would tell how many rows are private
    category: str  # empty if it has none yet
    product: str
    owner: str
    url: str
    stance: str = "pick"
    top_pick: bool = False
    date: str | None = None
    use: str | None = None
    rank: int | None = None
    reasons: Sequence[str] = ()
    drawbacks: Sequence[str] = ()
    reviewer: str | None = None
    source: str | None = None
    source_name: str = ""
    interests: tuple[str, ...] = ()  # of INTEREST_KINDS
    hands_on: bool = False
    is_own_product: bool = False
    in_thread: bool = False
    board: str | None = None  # that its category is tied to

    @property
    def verdict(self) -> str:
        return verdict_of(self.stance, self.top_pick)


VERDICT_WORDS = {"top_pick": "Top pick", "pick": "Pick", "conditional": "Conditional", "against": "Against"}


def verdict_of(stance: str, top_pick: bool) -> str:
    return "top_pick" if top_pick and stance == "pick" else stance


@dataclass(frozen=True)
class Filters:
    use: str | None = None
    since: str | None = None  # an ISO day
    without_interest: bool = False
    hands_on: bool = False

    def lets_through(self, opinion: RowInForce) -> bool:
        if self.since and not (opinion.date and opinion.date >= self.since[: len(opinion.date)]):
            return False  # a page of "2026" may be of any day in it; an undated one is not known to be recent
        has_interest = bool(opinion.interests) or opinion.is_own_product
        return not (self.without_interest and has_interest) and (opinion.hands_on or not self.hands_on)


@dataclass(frozen=True)
class ProductCount:
    """One product in one category."""

    product: str
    voices: dict[str, RowInForce]  # by owner, the row that decides; a maker's word on its own product is among them
    posts: list[RowInForce]  # on forums, each poster's latest
    rows: list[RowInForce]

    def saying(self, *verdicts: str) -> list[RowInForce]:
        """The voices that count."""
        return [each for each in self.voices.values() if not each.is_own_product and each.verdict in verdicts]

    @property
    def picked_by(self) -> int:
        return len(self.saying("top_pick", "pick"))

    @property
    def top_picks(self) -> int:
        return len(self.saying("top_pick"))

    @property
    def conditional(self) -> int:
        return len(self.saying("conditional"))

    @property
    def against(self) -> int:
        return len(self.saying("against"))

    def posters(self, stance: str) -> int:
        return sum(post.stance == stance for post in self.posts)


@dataclass(frozen=True)
class Consensus:
    category: str
    owners: list[str]  # that cover it, the most talkative first
    makers: list[str]  # that speak only of their own products, and so are not among the owners
    products: list[ProductCount]  # most picked first
    board: str | None = None

    @property
    def lacking(self) -> str | None:
        """Why there is no consensus."""
        if len(self.owners) < FEWEST_OWNERS:
            cover = f"{counted(len(self.owners), 'owner')} {'covers' if len(self.owners) == 1 else 'cover'}"
            return f"{cover} this category, and it takes {FEWEST_OWNERS}."
        first = self.products[0]
        level = [each.product for each in self.products if each.picked_by == first.picked_by]
        if first.picked_by < 2:
            return f"No two of the {len(self.owners)} owners pick the same product."
        if len(level) > 1:
            return f"{listed(level)} are level, each picked by {self.share(first)}."
        if first.against >= first.picked_by:
            return f"{first.product} is picked by {self.share(first)}, and {first.against} advise against it."
        return None

    @property
    def leader(self) -> ProductCount | None:
        return None if self.lacking else self.products[0]

    @property
    def headline(self) -> str:
        if self.leader is None:
            return f"No consensus. {self.lacking}"
        return f"{self.leader.product} is picked by {self.share(self.leader)} that cover this category."

    @property
    def dissent(self) -> str:
        """Who parts from the leader, and how."""
        if (leader := self.leader) is None:
            return ""
        instead = defaultdict(list)
        for standing in self.products[1:]:
            for voice in standing.saying("top_pick"):
                if voice.owner not in {each.owner for each in leader.saying("top_pick")}:
                    instead[standing.product].append(voice.owner)
        parts = {
            "Against it": [each.owner for each in leader.saying("against")],
            "Only on a condition": [each.owner for each in leader.saying("conditional")],
            "Another top pick": [f"{product} at {listed(owners)}" for product, owners in instead.items()],
            "Silent on it": [owner for owner in self.owners if owner not in leader.voices],
        }
        return " ".join(f"{how}: {listed(who)}." for how, who in parts.items() if who)

    def share(self, standing: ProductCount) -> str:
        return f"{standing.picked_by} of the {counted(len(self.owners), 'owner')}"

    def as_json(self) -> list[dict[str, Any]]:
        leader = self.leader
        return [
            {
                "category": self.category,
                "product": each.product,
                "picked_by": each.picked_by,
                "top_picks": each.top_picks,
                "conditional": each.conditional,
                "against": each.against,
                "of": len(self.owners),
                "is_consensus": each is leader,
                "owners": [
                    {"owner": owner, "verdict": voice.verdict, "counted": not voice.is_own_product, "row": voice.row}
                    for owner, voice in each.voices.items()
                ],
                "forum_posters": {stance: each.posters(stance) for stance in reversed(_STRENGTH)},
                "rows": sorted(opinion.row for opinion in each.rows),
            }
            for each in self.products
        ]


def count_all(opinions: Iterable[RowInForce], filters: Filters | None = None) -> list[Consensus]:
    """One for each category, in order of name."""
    by_category = defaultdict(list)
    for opinion in opinions:
        if opinion.category:
            by_category[opinion.category].append(opinion)
    return [count(category, by_category[category], filters) for category in sorted(by_category, key=_alphabet)]


def count(category: str, opinions: Sequence[RowInForce], filters: Filters | None = None) -> Consensus:
    filters, by_product = filters or Filters(), defaultdict(list)
    for opinion in opinions:
        if not filters.use or name_key(opinion.use or "") == name_key(filters.use):
            by_product[opinion.product].append(opinion)
    products = [each for product, said in by_product.items() if (each := _standing(product, said, filters)).rows]
    products.sort(
        key=lambda each: (
            *(-each.picked_by, -each.top_picks, -each.conditional, each.against, -each.posters("pick")),
            _alphabet(each.product),
        )
    )
    counted_voices = defaultdict[str, int](int)
    for standing in products:
        for owner, voice in standing.voices.items():
            counted_voices[owner] += not voice.is_own_product
    speakers = sorted(counted_voices, key=lambda owner: (-counted_voices[owner], _alphabet(owner)))
    owners, makers = ([owner for owner in speakers if bool(counted_voices[owner]) == has] for has in (True, False))
    return Consensus(category, owners, makers, products, opinions[0].board if opinions else None)


def _standing(product: str, opinions: list[RowInForce], filters: Filters) -> ProductCount:
    opinions = sorted(opinions, key=_precedence)
    latest = {_speaker(each): each for each in opinions}
    passing = [each for each in opinions if filters.lets_through(each)]
    deciding = {_speaker(each): each for each in passing}
    # A filter that hides an owner's later page must not bring back a stance which that page gave up.
    standing = [each for speaker, each in deciding.items() if each.stance == latest[speaker].stance]
    own = {each.owner for each in opinions if each.is_own_product}
    voices = {
        each.owner: each._replace(is_own_product=True) if each.owner in own else each
        for each in sorted(standing, key=lambda each: _alphabet(each.owner))
        if not each.in_thread
    }
    return ProductCount(product, voices, [each for each in standing if each.in_thread], passing)


def _speaker(opinion: RowInForce) -> tuple[str, str | None]:
    return opinion.owner, (opinion.reviewer or opinion.url) if opinion.in_thread else None


def _precedence(opinion: RowInForce) -> tuple[object, ...]:
    """The latest page decides, and an undated one is the oldest. Of one date, the warmest word does."""
    return opinion.date or "", _STRENGTH[opinion.stance], opinion.top_pick, opinion.url, opinion.use or ""


def _alphabet(name: str) -> tuple[str, str]:
    return name.casefold(), name
