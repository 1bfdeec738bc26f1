"""Filled sheets, matched with their key and imported as raw observations, with the runs that failed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from core.engine.words import listed
from core.files.appending import as_line, undone_on_failure
from core.files.text import write_atomically
from core.records.source import Source
from core.text import counted
from ledger.boards.editing.cells import typed_number
from ledger.boards.editing.facts import facts_text, read_facts
from ledger.boards.importing.actions import Preview, import_rows, preview_of
from ledger.boards.importing.doubts import NUMBER, mark_key
from ledger.boards.importing.independence import INDEPENDENT, KEEP
from ledger.boards.importing.plan import make_plan
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.reprints import SEPARATE
from ledger.boards.importing.uses import DENOMINATOR, KEPT, Use
from ledger.boards.own_tests.experts import Agreement, agreement, record_rankings
from ledger.boards.own_tests.keys import (
    PAIRS,
    RANKING,
    ROUND,
    BlindingKey,
    Ratings,
    key_path,
    keys_folder,
    read_keys,
    save_key,
)
from ledger.boards.own_tests.pairs import CHOICES, is_a_pair, pairs_in, unblinded_votes
from ledger.boards.own_tests.sheets import FAILED, SheetLine, read_sheet
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal

# Whatever sources they are filed under, our own tests are not independent of each other.
ORIGIN = "own-test"

_RATING = "as_rated"
_MOST_COMPLAINTS = 8


@dataclass(frozen=True)
class OwnTest:
    key: BlindingKey
    source: Source | None
    sheets_in: int
    agreement: Agreement | None  # of experts' rankings


@dataclass(frozen=True)
class Unblinded:
    key: BlindingKey  # with all the ratings that the rows will rest on
    notes: list[str]
    preview: Preview | None  # None for experts' rankings, which make no rows
    agreement: Agreement | None = None


def own_tests(workspace: BoardWorkspace, board_id: str, now: datetime) -> list[OwnTest]:
    """The latest first."""
    keys = [key for key in read_keys(workspace.root) if key.board_id == board_id]
    keys.sort(key=lambda key: key.made_at, reverse=True)
    sources = workspace.files.register.sources
    agreements = {key.name: agreement(workspace, key, now) for key in keys if key.design == RANKING}
    return [
        OwnTest(key, sources.get(key.source_id), len(_in_force(workspace, key)), agreements.get(key.name))
        for key in keys
    ]


def preview_sheets(workspace: BoardWorkspace, paths: Sequence[Path], now: datetime) -> Unblinded:
    sheets = {path: read_sheet(path) for path in paths}
    key = _key_to(workspace.root, sheets)
    earlier, new = _in_force(workspace, key), _ratings(key, sheets)
    key = key.model_copy(update={"received": dict(sorted((earlier | new).items()))})
    if key.design == RANKING:
        return Unblinded(key, list(_notes(key, earlier, new)), None, agreement(workspace, key, now))
    plan = make_plan(workspace, _observations_file(workspace.root, key), _recipe(key, now), now)
    if not plan.is_settled:
        causes = [each.text for each in plan.problems] + [each.text for each in plan.questions]
        raise Refusal(f"These ratings cannot be recorded. {' '.join(causes[:_MOST_COMPLAINTS])}")
    return Unblinded(key, list(_notes(key, earlier, new)), preview_of(workspace, plan, now))


def import_sheets(workspace: BoardWorkspace, unblinded: Unblinded, now: datetime) -> str:
    """Sheets that come late correct the round's rows, so a round never counts as two tests."""
    root, key = workspace.root, unblinded.key
    if unblinded.preview is None:
        record_rankings(root, key, now)
        experts = counted(len(key.received), "expert")
        return f"Recorded the rankings of {experts}. No score has changed. The next publication shows how they agree."
    with undone_on_failure([key_path(root, key.name)]):
        save_key(root, key)
        import_rows(workspace, _observations_file(root, key), _recipe(key, now), now, unblinded.preview.seal)
    rows = counted(unblinded.preview.to_write, "measurement")
    return f"Recorded {rows} from {counted(len(key.received), 'rater')} in round {key.round}."


def _in_force(workspace: BoardWorkspace, key: BlindingKey) -> dict[str, Ratings]:
    """The sheets imported before, unless their rows have since been taken back."""
    if key.design == RANKING:
        return key.received
    files = workspace.files
    rows = (row for product in key.versions for row in files.evidence_by_subject.get((product, key.metric), ()))
    standing = filter(files.evidence.is_in_force, rows)
    is_there = any(row.source_id == key.source_id and row.conditions.get(ROUND) == key.round for row in standing)
    return key.received if is_there else {}


def _key_to(root: Path, sheets: dict[Path, list[SheetLine]]) -> BlindingKey:
    keys, found = read_keys(root), dict[str, BlindingKey]()
    for path, lines in sheets.items():
        if (
            key := next((key for key in keys if any(each.code.partition("-")[0] in key.codes for each in lines)), None)
        ) is None:
            raise Refusal(f"No key in this workspace fits {path.name}. Import it on the computer that made the sheets.")
        found[key.name] = key
    if len(found) != 1:
        raise Refusal(f"These sheets belong to different tests: {listed(list(found))}. Import one test at a time.")
    return found.popitem()[1]


def _ratings(key: BlindingKey, sheets: dict[Path, list[SheetLine]]) -> dict[str, Ratings]:
    found: dict[str, Ratings] = {}
    complaints = []
    for path, lines in sheets.items():
        if not any(line.rating for line in lines):
            complaints.append(f"{path.name} has no ratings yet.")
        for line in (each for each in lines if each.rating):
            try:
                rating = _rating(key, line)
                if found.setdefault(line.rater, {}).setdefault(line.code, rating) != rating:
                    raise ValueError(f"{line.rater} has rated {line.code} otherwise; did two people use one sheet?")
            except ValueError as error:
                complaints.append(f"{line.place}: {error}")
    if complaints:
        more = len(complaints) - _MOST_COMPLAINTS
        raise Refusal("\n".join([*complaints[:_MOST_COMPLAINTS], *([f"…and {more:,} more."] if more > 0 else [])]))
    return found


def _rating(key: BlindingKey, line: SheetLine) -> float | None:
    if line.rater not in key.raters:
        raise ValueError(f"the rater must be one of {key.raters[0]} to {key.raters[-1]}, not “{line.rater}”.")
    if not (is_a_pair(key, line.code) if key.design == PAIRS else line.code in key.codes):
        raise ValueError(f"“{line.code}” is not a code of this test.")
    if key.design == PAIRS:
        if (share := {word.lower(): each for word, each in CHOICES.items()}.get(line.rating.lower())) is None:
            raise ValueError(f"the vote must be A, B or tie, not “{line.rating}”.")
        return share
    if line.rating.casefold() in (FAILED, "fail"):
        return None
    low, high = sorted((key.worst, key.best))
    try:
        if low <= (rating := float(typed_number(line.rating))) <= high:
            return rating
    except ValueError:
        pass
    raise ValueError(f"the rating must be a number from {low:g} to {high:g}, or {FAILED}, not “{line.rating}”.")


def _observations_file(root: Path, key: BlindingKey) -> Path:
    lines = map(as_line, unblinded_votes(key)) if key.design == PAIRS else _unblinded_ratings(key)
    path = keys_folder(root) / f"{key.name}.jsonl"
    write_atomically(path, "\n".join(lines) + "\n")
    return path


def _unblinded_ratings(key: BlindingKey) -> Iterator[str]:
    for rater, ratings in key.received.items():
        rated = [(key.codes[code], rating) for code, rating in sorted(ratings.items())]
        showings = Counter(run for run, _ in rated)
        for (product, script), given in (*rated, *((run, None) for run in key.failed)):
            rating, showing = key.worst if given is None else given, max(1, showings[product, script])
            line = {"product": product, "version": key.versions[product], "listener": rater, "item": script}
            # A run and its hidden repeat each count a half, which is how a ratio of sums weighs them.
            halved = {"value": rating / showing, DENOMINATOR: 1 / showing, _RATING: rating}
            yield as_line(line | (halved if key.has_repeats else {"value": rating}) | {FAILED: given is None})


def _recipe(key: BlindingKey, now: datetime) -> Recipe:
    facts = {
        "metric": key.metric,
        "unit": key.unit,
        "protocol": key.protocol,
        "conditions": facts_text(read_facts(key.conditions) | {ROUND: key.round}),
        "tested_at": str(key.tested_at),
        "retrieved_at": str(now.date()),
        "source_id": key.source_id,
        "origin_group": ORIGIN,
        "claim_type": "MEASURED",
        "conflict": "none",
    }
    if key.design != PAIRS:
        low, high = sorted((key.worst, key.best))
        facts |= {"observations.lowest": f"{low:.12g}", "observations.highest": f"{high:.12g}"}
    if key.has_repeats and key.unit == "%":
        facts["observations.scale"] = "1"  # the ratings are per cent already
    # On a scale that reaches below zero, -1 is a rating like any other.
    given = {key.worst, *(rating for ratings in key.received.values() for rating in ratings.values())}
    below = (value for rating in given if rating is not None and rating < 0 for value in (rating, rating / 2))
    answers = {mark_key(f"{value:g}"): NUMBER for value in below}
    # The importer's doubts about a stranger's file: these lines are of our own making.
    answers |= {"study": SEPARATE, "copies": KEEP, "group": INDEPENDENT}
    recipe = Recipe(raw=True, facts=facts, answers=answers, corrections=True)
    if key.design == PAIRS:
        return replace(recipe, votes=True, reference=key.reference, versions=key.versions)
    columns = {FAILED: Use(KEPT), _RATING: Use(KEPT)}
    return replace(recipe, columns=columns)


def _notes(key: BlindingKey, earlier: dict[str, Ratings], new: dict[str, Ratings]) -> Iterator[str]:
    yield f"{len(key.received)} of {counted(len(key.raters), 'sheet')} in."
    if kept := [rater for rater in earlier if rater not in new]:
        yield f"Imported before, and still counted: {listed(kept)}."
    if again := [rater for rater in new if earlier.get(rater, new[rater]) != new[rater]]:
        yield f"Changed since the last import: {listed(again)}."
    lines = len(pairs_in(key) if key.design == PAIRS else key.codes)
    if short := [f"{rater} ({lines - len(own)})" for rater, own in new.items() if len(own) < lines]:
        yield f"Left blank, and not counted: {listed(short)}."
    marked = sum(rating is None for ratings in key.received.values() for rating in ratings.values())
    without = counted(len(key.failed), "run")
    if key.design == PAIRS:
        yield from [f"Lost to every output: {without} with no output."] * bool(key.failed)
    elif key.failed or marked:
        fate = "Placed last" if key.design == RANKING else f"Scored {key.worst:g}"
        yield f"{fate}: {without} with no output, and {counted(marked, 'rating')} of “{FAILED}”."
