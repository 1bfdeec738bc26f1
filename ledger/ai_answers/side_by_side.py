"""Measurements, publishers and assistants on one board. Where they part is said as fact, and never judged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from core.engine.results import BoardResult
from core.engine.words import listed, places, points
from core.text import counted
from ledger.ai_answers.tally import Tallied, count_of, rate_in_words, rate_of
from ledger.models.gate.badges import BADGE_WORDS, FEWEST, Rate
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.consensus.beside_board import MUCH_PICKED
from ledger.recommendations.consensus.counting import ProductCount, RowInForce
from ledger.recommendations.consensus.counting import count as count_picks
from ledger.recommendations.consensus.queries import rows_among
from ledger.recommendations.consensus.recommenders import recommendations
from ledger.workspace.workspace import Workspace

OUTSIDE_THE_SCORE = "Only the board's evidence makes the score. What publishers and assistants say never moves it."


@dataclass(frozen=True)
class BoardStanding:
    """What the measurements say of one candidate."""

    product: str
    q: float | None
    rank: int | None
    eligibility: str
    is_best: bool
    rank_range: Sequence[int] | None = None  # snapshots of the first release have none

    @property
    def place(self) -> str:
        """Empty if it is not ranked."""
        return places(self.rank_range) if self.rank_range else str(self.rank or "")

    @property
    def cannot_be_first(self) -> bool:
        return (self.rank_range[0] if self.rank_range else self.rank or 0) > 1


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
class ProductLine:
    """On one product."""

    product: str
    standing: BoardStanding | None = None  # None if it is not on the board
    count: ProductCount | None = None  # as a consensus counts it; None with no rows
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
        place = (
            "Best" if standing.is_best else f"Rank {standing.place}" if standing.place else standing.eligibility.title()
        )
        return f"{place}, score {points(standing.q)}"

    @property
    def for_it(self) -> int:
        """Owners that pick it, with or without a condition."""
        return self.count.picked_by + self.count.conditional if self.count else 0

    @property
    def against_it(self) -> int:
        return self.count.against if self.count else 0

    @property
    def publishers(self) -> str:
        if (count := self.count) is None:
            return "No rows"
        said = {"for": count.picked_by, "conditional": count.conditional, "against": count.against}
        uncounted = ["its maker"] * bool(count.voices) + ["forums"] * bool(count.posts)
        return ", ".join(f"{owners} {how}" for how, owners in said.items() if owners) or f"Only {listed(uncounted)}"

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
class SideBySide:
    products: list[ProductLine]
    partings: list[str]


def side_by_side(
    standings: Sequence[BoardStanding],
    picks: Iterable[RowInForce],
    measurements: Sequence[Measured],
    untracked: Iterable[str] = (),
) -> SideBySide:
    """`untracked` are further names that assistants favour."""
    by_key = {name_key(each.product): ProductLine(each.product, each) for each in standings}
    spelt = {key: line.product for key, line in by_key.items()}
    rows = [row._replace(product=spelt.setdefault(name_key(row.product), row.product)) for row in picks]
    for each in count_picks("", rows).products:
        by_key.setdefault(name_key(each.product), ProductLine(each.product)).count = each
    rated = [measurement for measurement in measurements if measurement.valid >= FEWEST]
    for measurement in rated:
        for product in measurement.products:
            line = by_key.setdefault(name_key(product), ProductLine(product))
            line.asked.append(Asked(measurement, rate_of(measurement, product)))
    for name in untracked:
        by_key.setdefault(name_key(name), ProductLine(name)).is_untracked_favourite = True
    products = list(by_key.values())
    return SideBySide(products, [*_partings(products), *_other_favourites(products, rated)])


def standings_of(result: BoardResult) -> list[BoardStanding]:
    best = result.verdict.best
    return [
        BoardStanding(each.product, each.q, each.rank, each.eligibility, each.product == best, each.rank_range)
        for each in result.products
    ]


def picks_for(
    workspace: Workspace, board_id: str, candidates: Sequence[str], shown_as: Callable[[str], str] = str
) -> list[RowInForce]:
    """The rows in force that bear on a board, each under the board's name for its product."""
    found = recommendations(workspace, board_id, candidates, shown_as)
    rows = {each.row: each for each in rows_among(workspace, [each.row.id for each in found])}
    return [row._replace(product=each.candidate or row.product) for each in found if (row := rows.get(each.row.id))]


def _partings(products: list[ProductLine]) -> Iterator[str]:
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
                *(["no independent publisher in the ledger"] if people_spoke and not each.for_it else []),
                *(["no assistant's answer"] if each.is_never_recommended else []),
            ]
            if silent:
                leads = "is the measured Best" if standing.is_best else "heads the ranking"
                yield f"{each.product} {leads}, and is recommended by {' and '.join(silent)}."
        if each.is_assistants_favourite and each.against_it > each.for_it:
            against = counted(each.against_it, "publisher")
            yield f"{each.product} is recommended {each.how_often}, and advised against by {against}."


def _much_recommended(line: ProductLine) -> str:
    by_people = [f"by {counted(line.for_it, 'publisher')}"] if line.for_it >= MUCH_PICKED else []
    return " and ".join([*by_people, *([line.how_often] if line.is_assistants_favourite else [])])


def _other_favourites(products: list[ProductLine], measurements: Sequence[Measured]) -> Iterator[str]:
    picked = {name_key(each.product): each.count.picked_by for each in products if each.count}
    most = max(picked.values(), default=0)
    for who, favourites in (
        ("Publishers", {key for key, owners in picked.items() if most and owners == most}),
        ("Assistants", set(map(_most_recommended, measurements))),
    ):
        for each in products:
            if favourites == {name_key(each.product)} and each.standing and each.standing.cannot_be_first:
                yield f"{who} recommend {each.product} most often. The measurements rank it {each.standing.place}."


def _most_recommended(measurement: Measured) -> str:
    """The key of the product that leads however the disputes end, if there is one."""
    counts = {product: count_of(measurement, product) for product in measurement.products}
    for product, count in counts.items():
        rivals = (other.successes + other.undecided for name, other in counts.items() if name != product)
        if count.successes > max(rivals, default=0):
            return name_key(product)
    return ""
