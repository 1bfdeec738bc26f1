"""Three voices on one board: measurements, people and assistants. Where they part is said as fact, never judged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from core.engine.results import BoardResult
from core.engine.words import listed, points
from ledger.catalogue.entries import spellings
from ledger.catalogue.names import name_key
from ledger.gate.badges import FEWEST
from ledger.overview.recommenders import recommendations
from ledger.text import counted
from ledger.workspace.workspace import Workspace

OUTSIDE_THE_SCORE = "Only the board's evidence makes the score. What people and assistants say never moves it."

_MANY_REVIEWERS = 2


@dataclass(frozen=True)
class Standing:
    """What the measurements say of one candidate."""

    product: str
    q: float | None
    rank: int | None
    eligibility: str
    is_best: bool


@dataclass(frozen=True)
class Pick:
    """One row of the ledger."""

    product: str
    reviewer: str
    is_against: bool


class Counted(Protocol):
    @property
    def valid(self) -> int: ...
    @property
    def recommended(self) -> dict[str, int]: ...


@dataclass
class Voices:
    """On one product."""

    product: str
    standing: Standing | None = None  # None if it is not on the board
    for_it: set[str] = field(default_factory=set)  # reviewers, each counted once
    against_it: set[str] = field(default_factory=set)
    recommending: int = 0  # answers, of those below
    answers: int = 0  # the valid ones of the measurements that tracked it

    @property
    def has_score(self) -> bool:
        return self.standing is not None and self.standing.q is not None

    @property
    def measured(self) -> str:
        if (standing := self.standing) is None:
            return "Not on this board"
        if standing.q is None:
            return "Best, with no full score" if standing.is_best else "No score"
        place = (
            "Best" if standing.is_best else f"Rank {standing.rank}" if standing.rank else standing.eligibility.title()
        )
        return f"{place}, score {points(standing.q)}"

    @property
    def people(self) -> str:
        said = [f"{len(who)} {how}" for how, who in (("for", self.for_it), ("against", self.against_it)) if who]
        return ", ".join(said) or "No rows"

    @property
    def assistants(self) -> str:
        """A count, since answers to different questions from different models make no one rate."""
        return f"{self.recommending:,} of {self.answers:,} answers" if self.answers else "Not asked"

    @property
    def is_assistants_favourite(self) -> bool:
        return bool(self.answers) and 2 * self.recommending >= self.answers


@dataclass(frozen=True)
class ThreeVoices:
    products: list[Voices]
    partings: list[str]


def three_voices(
    standings: Sequence[Standing],
    picks: Iterable[Pick],
    measurements: Sequence[Counted],
    untracked: Mapping[str, int] | None = None,
) -> ThreeVoices:
    """`untracked` are further names, each with how many of all the measurements' answers recommend it."""
    by_key = {name_key(each.product): Voices(each.product, each) for each in standings}
    for pick in picks:
        voices = by_key.setdefault(name_key(pick.product), Voices(pick.product))
        (voices.against_it if pick.is_against else voices.for_it).add(pick.reviewer)
    for measurement in measurements:
        for product, count in measurement.recommended.items() if measurement.valid >= FEWEST else ():
            voices = by_key.setdefault(name_key(product), Voices(product))
            voices.recommending += count
            voices.answers += measurement.valid
    for name, count in (untracked or {}).items():
        if not (voices := by_key.setdefault(name_key(name), Voices(name))).answers:
            voices.recommending, voices.answers = count, sum(each.valid for each in measurements)
    products = list(by_key.values())
    return ThreeVoices(products, list(_partings(products)))


def standings_of(result: BoardResult) -> list[Standing]:
    best = result.verdict.best
    return [
        Standing(each.product, each.q, each.rank, each.eligibility, each.product == best) for each in result.products
    ]


def picks_for(workspace: Workspace, board_id: str, candidates: Sequence[str]) -> list[Pick]:
    """From the rows in force that bear on a board. A page that names no reviewer counts as one."""
    found = recommendations(workspace, board_id, candidates)
    with workspace.database.read() as session:
        others = {row.product for row, candidate, _ in found if candidate is None}
        products = {name: spellings(session, "product", name)[0] for name in others}
        named = {row.reviewer for row, _, _ in found if row.reviewer}
        reviewers = {name: spellings(session, "reviewer", name)[0] for name in named}
    return [
        Pick(
            candidate or products[row.product],
            reviewers.get(row.reviewer or "", f"page {row.page_id}"),
            row.stance == "against",
        )
        for row, candidate, _ in found
    ]


def _partings(products: list[Voices]) -> Iterator[str]:
    people_spoke = any(each.for_it for each in products)
    for each in products:
        standing, praise = each.standing, _much_recommended(each)
        if praise and standing is None:
            yield f"{each.product} is recommended {praise}, but is not on this board, so it is unmeasured."
        elif praise and standing and standing.q is None and not standing.is_best:
            yield f"{each.product} is recommended {praise}, but has no score: evidence is missing."
        elif praise and standing and standing.eligibility == "excluded":
            yield f"{each.product} is recommended {praise}, but the board's budget or requirements exclude it."
        if standing and (standing.is_best or standing.rank == 1):
            silent = [
                *(["no row of the ledger"] if people_spoke and not each.for_it else []),
                *([f"none of {counted(each.answers, 'answer')}"] if each.answers and not each.recommending else []),
            ]
            if silent:
                leads = "is the measured Best" if standing.is_best else "ranks first by score"
                yield f"{each.product} {leads}, and is recommended by {' and '.join(silent)}."
        if each.is_assistants_favourite and len(each.against_it) > len(each.for_it):
            against = counted(len(each.against_it), "reviewer")
            yield f"{each.product} is recommended in {each.assistants}, and advised against by {against}."
    yield from _other_favourites(products)


def _much_recommended(voices: Voices) -> str:
    by_people = [f"by {counted(len(voices.for_it), 'reviewer')}"] if len(voices.for_it) >= _MANY_REVIEWERS else []
    return " and ".join([*by_people, *([f"in {voices.assistants}"] if voices.is_assistants_favourite else [])])


def _other_favourites(products: list[Voices]) -> Iterator[str]:
    first = [each.product for each in products if each.standing and each.standing.rank == 1]
    for who, support in (
        ("Reviewers", {each.product: float(len(each.for_it)) for each in products}),
        ("Assistants", {each.product: each.recommending / (each.answers or 1) for each in products}),
    ):
        most = max(support.values(), default=0)
        favourites = [each for each in products if most and support[each.product] == most]
        if len(favourites) == 1 and (standing := favourites[0].standing) and (standing.rank or 0) > 1:
            yield (
                f"{who} recommend {standing.product} most often. It ranks "
                f"{standing.rank} by score, behind {listed(first)}."
            )
