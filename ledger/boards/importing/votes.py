"""Pairwise votes, summed up as each product's chance of beating a reference, and kept in a file of their own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.engine.words import listed
from core.files.faults import quoted
from core.files.inert import inert
from core.files.observations import SIDES
from core.records.evidence import Evidence
from core.stats.votes import Poll
from core.text import counted
from ledger.boards.editing.fields import squashed
from ledger.boards.editing.rows import SAMPLE_MARK, Fields
from ledger.boards.importing.observations import column_names, observations_file
from ledger.boards.importing.uses import CLUSTER, IGNORED, KEPT, SCORES, VOTE, Use
from ledger.boards.importing.values import Problem, RowValues
from ledger.errors import Refusal

REFERENCE = "reference"  # the condition that names it

_FOR_LEFT = (
    dict.fromkeys(("left", "a", "modela", "x", "first", "1"), 1.0)
    | dict.fromkeys(("right", "b", "modelb", "y", "second", "2"), 0.0)
    | dict.fromkeys(("tie", "draw", "equal", "same", "both", "neither", "bothbad", "bothgood", "tiebothbad"), 0.5)
)
_NOT_IN_VOTES = ("product", "version", "value", "unit", "id", "sample_units", "uncertainty", "observations", SCORES)


class Vote(NamedTuple):
    row: int
    left: str
    right: str
    share: float  # the left product's
    levels: tuple[str, ...]
    fields: Fields


@dataclass
class Tally:
    rows: list[RowValues] = field(default_factory=list)  # without their observations
    observations: dict[int, tuple[Fields, Poll]] = field(default_factory=dict)  # by the identity of a row's fields
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def unfit_for_votes(uses: Mapping[str, Use]) -> list[str]:
    roles = Counter(use.role.partition(".")[0] for use in uses.values())
    if any(roles[role] != 1 for role in VOTE):
        return ["Votes need one column each for the left product, the right product and the winner."]
    odd = [quoted(heading) for heading, use in uses.items() if use.role.partition(".")[0] in _NOT_IN_VOTES]
    return [f"{listed(odd)} cannot be used so: each product's value comes from the votes."] if odd else []


def as_labels(uses: Mapping[str, Use]) -> dict[str, Use]:
    """The uses by which the table is read: a vote's own cells are text, and nothing else of it is kept."""
    other = dict.fromkeys(VOTE, Use(CLUSTER)) | {KEPT: Use(IGNORED)}
    return {heading: other.get(use.role, use) for heading, use in uses.items()}


def read_votes(lines: Iterable[RowValues], uses: Mapping[str, Use]) -> tuple[list[Vote], list[Problem]]:
    headings = [next(heading for heading, use in uses.items() if use.role == role) for role in VOTE]
    clusters = [heading for heading, use in uses.items() if use.role == CLUSTER]
    words = {squashed(headings[0]): 1.0, squashed(headings[1]): 0.0} | _FOR_LEFT
    lines = list(lines)
    meaning = {word: words.get(squashed(word)) for word in {line.clusters.get(headings[2], "") for line in lines}}
    if {word for word in meaning if any(map(str.isdigit, word))} != {"1", "2"}:  # beside 0, a 1 may be either side
        meaning = {word: None if squashed(word).isdigit() else share for word, share in meaning.items()}
    votes, problems = [], []
    for line in lines:
        if blank := [quoted(heading) for heading in (*headings, *clusters) if heading not in line.clusters]:
            problems.append(Problem(line.row, f"It has nothing under {listed(blank)}."))
            continue
        left, right, winner = (line.clusters[heading] for heading in headings)
        share = {left.casefold(): 1.0, right.casefold(): 0.0}.get(winner.casefold(), meaning[winner])
        if share is None:
            problems.append(Problem(line.row, f"The winner must be left, right, tie or a name, not {quoted(winner)}."))
        else:
            votes.append(Vote(line.row, left, right, share, tuple(line.clusters[h] for h in clusters), line.fields))
    return votes, problems


def refuse_another_reference(new: Sequence[RowValues], standing: Iterable[Evidence], reference: str) -> None:
    """A board would average chances against different references as if they were one measure."""
    subjects = {(each.fields["product"], each.fields.get("metric")) for each in new}
    for row in standing:
        other = row.conditions.get(REFERENCE, reference)
        if other != reference and (row.product, row.metric) in subjects:
            raise Refusal(
                f"{row.metric} of {row.product} is already a chance of beating {other}. Take that reference,"
                " give these votes a metric of their own, or take the earlier import back."
            )


def tallied(votes: Sequence[Vote], clusters: Sequence[str], reference: str, file_stem: str, sample: bool) -> Tally:
    """Votes under other conditions, or on another metric, are fitted apart."""
    series: dict[str, list[Vote]] = {}
    subjects = {id(vote.fields): vote.fields for vote in votes}
    keys = {key: repr([item for item in own.items() if item[0] != "tested_at"]) for key, own in subjects.items()}
    for vote in votes:
        series.setdefault(keys[id(vote.fields)], []).append(vote)
    names = list(column_names(clusters, {"series", "vote", *SIDES, "value", SAMPLE_MARK}).values())
    # Votes may be published. The interval needs only to know which are one person's, or on one item.
    numbers: list[dict[str, int]] = [{} for _ in names]
    lines, polls = [], []
    for number, members in enumerate(series.values(), start=1):
        columns = {
            name: [str(seen.setdefault(vote.levels[at], len(seen) + 1)) for vote in members]
            for at, (name, seen) in enumerate(zip(names, numbers, strict=True))
        }
        left, right = [inert(vote.left) for vote in members], [inert(vote.right) for vote in members]
        polls.append(poll := Poll(left, right, [vote.share for vote in members], columns, inert(reference)))
        cells = zip(left, right, map("{:g}".format, poll.shares), *columns.values(), strict=True)
        lines += [[str(number), str(place), *each] for place, each in enumerate(cells, start=1)]
    place, files = observations_file(["series", "vote", *SIDES, "value", *names], lines, file_stem, sample)
    tally = Tally(files=files)
    for number, (members, poll) in enumerate(zip(series.values(), polls, strict=True), start=1):
        shared = place | {"where": {"series": str(number)}, "clusters": names, "scale": 100}
        _add_rows(tally, members, poll, reference, shared)
    tally.notes.insert(0, f"{counted(len(votes), 'vote')} give each product's chance of beating {reference}.")
    if not names:
        tally.notes.append("No column says who voted or on what, so the intervals take the votes as independent.")
    return tally


def _add_rows(tally: Tally, votes: Sequence[Vote], poll: Poll, reference: str, observations: Fields) -> None:
    try:
        chances = poll.chances
    except ValueError as error:
        raise Refusal(f"These votes cannot be used: {error}.") from None
    if not chances:
        raise Refusal(f"{reference} must have both won and lost, or tied, against some product to be the reference.")
    shared = {name: value for name, value in votes[0].fields.items() if name != "value"}
    if days := [vote.fields["tested_at"] for vote in votes if "tested_at" in vote.fields]:
        shared["tested_at"] = min(days)  # a test is as old as its oldest vote
    shared["conditions"] = shared.get("conditions", {}) | {REFERENCE: reference}
    first_rows = {name: vote.row for vote in reversed(votes) for name in (vote.left, vote.right)}
    for product in sorted(first_rows):
        fields = shared | {"product": product}
        if product == reference:
            fields |= {"value": 50, "by_definition": True}
        elif chance := chances.get(inert(product)):
            fields |= {"value": round(100 * chance.value, 6), "sample_units": chance.votes}
            sides = {"votes_for": inert(product), "against": poll.reference}
            tally.observations[id(fields)] = observations | sides, poll
        tally.rows.append(RowValues(first_rows[product], fields, {}, {}))
    if unlinked := [name for name in sorted(first_rows) if inert(name) not in chances]:
        tally.notes.append(f"No chain of wins and losses leads to {reference}, so no value: {listed(unlinked)}.")
    if bare := [name for name, chance in chances.items() if not chance.ends and name != poll.reference]:
        tally.notes.append(f"An interval needs five raters and five items, so there is none for {listed(bare)}.")
