"""Three voices on one board: measurements, people and assistants. Where they part is said as fact, never judged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from core.engine.results import BoardResult
from core.engine.words import listed, places, points
from core.text import counted
from ledger.ai_answers.tally import Tallied, count_of, rate_in_words, rate_of
from ledger.models.gate.badges import BADGE_WORDS, FEWEST, Rate
from ledger.recommendations.catalogue.entries import spellings
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.review.recommenders import recommendations
from ledger.workspace.workspace import Workspace

OUTSIDE_THE_SCORE = "Only the board's evidence makes the score. What people and assistants say never moves it."

_MANY_REVIEWERS = 2


@dataclass(frozen=True)
class BoardStanding:
    """What the measurements say of one candidate."""

    product: str
    q: float | None
    rank: int | None
    eligibility: str
    is_best: bool
    rank_range: Sequence[int] | None = None  # snapshots of the first release have none


@dataclass(frozen=True)
class Pick:
    """One row of the ledger."""

    product: str
    reviewer: str
    is_against: bool


class Measured(Tallied, Protocol):
    @property
    def model(self) -> str: ...
    @property
    def question(self) -> str: ...


class Asked(NamedTuple):
    """One measurement's rate. Answers to different questions, or from different models, are never added up."""

    measurement: Measured
    rate: Rate

    @property
    def in_words(self) -> str:
        return f"{rate_in_words(self.rate)}, {BADGE_WORDS[self.rate.badge]}"


@dataclass
class Voices:
    """On one product."""

    product: str
    standing: BoardStanding | None = None  # None if it is not on the board
    for_it: set[str] = field(default_factory=set)  # reviewers, each counted once
    against_it: set[str] = field(default_factory=set)
    asked: list[Asked] = field(default_factory=list)  # the measurements that tracked it
    is_untracked_favourite: bool = False

    @property
    def has_score(self) -> bool:
        return self.standing is not None and self.standing.q is not None

    @property
    def measured(self) -> str:
        if (standing := self.standing) is None:
            return "Not on this board"
        if standing.q is None:
            return "Best, with no full score" if standing.is_best else "No score"
        rank = places(standing.rank_range) if standing.rank_range else standing.rank
        place = "Best" if standing.is_best else f"Rank {rank}" if rank else standing.eligibility.title()
        return f"{place}, score {points(standing.q)}"

    @property
    def people(self) -> str:
        said = [f"{len(who)} {how}" for how, who in (("for", self.for_it), ("against", self.against_it)) if who]
        return ", ".join(said) or "No rows"

    @property
    def assistants(self) -> str:
        if not self.asked:
            return "Often, but not tracked" if self.is_untracked_favourite else "Not asked"
        return "\n".join(each.in_words for each in self.asked)

    @property
    def is_assistants_favourite(self) -> bool:
        counts = [each.rate.counted for each in self.asked]
        return all(2 * count.successes >= count.runs for count in counts) if counts else self.is_untracked_favourite

    @property
    def how_often(self) -> str:
        """Of a favourite."""
        if len(self.asked) == 1:
            return f"in {self.asked[0].rate.counted} answers ({BADGE_WORDS[self.asked[0].rate.badge]})"
        return "in at least half the answers of each measurement"

    @property
    def is_never_recommended(self) -> bool:
        counts = [each.rate.counted for each in self.asked]
        return bool(counts) and not any(count.successes or count.undecided for count in counts)


@dataclass(frozen=True)
class ThreeVoices:
    products: list[Voices]
    partings: list[str]


def three_voices(
    standings: Sequence[BoardStanding],
    picks: Iterable[Pick],
    measurements: Sequence[Measured],
    untracked: Iterable[str] = (),
) -> ThreeVoices:
    """`untracked` are further names that assistants favour."""
    by_key = {name_key(each.product): Voices(each.product, each) for each in standings}
    for pick in picks:
        voices = by_key.setdefault(name_key(pick.product), Voices(pick.product))
        (voices.against_it if pick.is_against else voices.for_it).add(pick.reviewer)
    rated = [measurement for measurement in measurements if measurement.valid >= FEWEST]
    for measurement in rated:
        for product in measurement.products:
            voices = by_key.setdefault(name_key(product), Voices(product))
            voices.asked.append(Asked(measurement, rate_of(measurement, product)))
    for name in untracked:
        by_key.setdefault(name_key(name), Voices(name)).is_untracked_favourite = True
    products = list(by_key.values())
    return ThreeVoices(products, [*_partings(products), *_other_favourites(products, rated)])


def standings_of(result: BoardResult) -> list[BoardStanding]:
    best = result.verdict.best
    return [
        BoardStanding(each.product, each.q, each.rank, each.eligibility, each.product == best, each.rank_range)
        for each in result.products
    ]


def picks_for(
    workspace: Workspace, board_id: str, candidates: Sequence[str], shown_as: Callable[[str], str] = str
) -> list[Pick]:
    """From the rows in force that bear on a board. A page that names no reviewer counts as one."""
    found = recommendations(workspace, board_id, candidates, shown_as)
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
                *(["no assistant's answer"] if each.is_never_recommended else []),
            ]
            if silent:
                leads = "is the measured Best" if standing.is_best else "ranks first by score"
                yield f"{each.product} {leads}, and is recommended by {' and '.join(silent)}."
        if each.is_assistants_favourite and len(each.against_it) > len(each.for_it):
            against = counted(len(each.against_it), "reviewer")
            yield f"{each.product} is recommended {each.how_often}, and advised against by {against}."


def _much_recommended(voices: Voices) -> str:
    by_people = [f"by {counted(len(voices.for_it), 'reviewer')}"] if len(voices.for_it) >= _MANY_REVIEWERS else []
    return " and ".join([*by_people, *([voices.how_often] if voices.is_assistants_favourite else [])])


def _other_favourites(products: list[Voices], measurements: Sequence[Measured]) -> Iterator[str]:
    first = [each.product for each in products if each.standing and each.standing.rank == 1]
    most = max((len(each.for_it) for each in products), default=0)
    for who, favourites in (
        ("Reviewers", {name_key(each.product) for each in products if most and len(each.for_it) == most}),
        ("Assistants", set(map(_most_recommended, measurements))),
    ):
        for each in products:
            if favourites == {name_key(each.product)} and each.standing and (each.standing.rank or 0) > 1:
                ranks = f"It ranks {each.standing.rank} by score, behind {listed(first)}."
                yield f"{who} recommend {each.product} most often. {ranks}"


def _most_recommended(measurement: Measured) -> str:
    """The key of the product that leads however the disputes end, if there is one."""
    counts = {product: count_of(measurement, product) for product in measurement.products}
    for product, count in counts.items():
        rivals = (other.successes + other.undecided for name, other in counts.items() if name != product)
        if count.successes > max(rivals, default=0):
            return name_key(product)
    return ""
