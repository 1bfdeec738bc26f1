"""Filled sheets, matched with their key and imported as raw observations, with the runs that failed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from core.engine.words import listed
from core.files.appending import as_line, undone_on_failure
from core.files.text import write_atomically
from core.records.source import Source
from ledger.editing.cells import typed_number
from ledger.editing.facts import facts_text, read_facts
from ledger.editing.imports.actions import Preview, import_rows, preview_of
from ledger.editing.imports.doubts import NUMBER, mark_key
from ledger.editing.imports.plan import make_plan
from ledger.editing.imports.recipe import KEPT, Recipe, Use
from ledger.errors import Refusal
from ledger.own_tests.keys import Key, Ratings, key_path, keys_folder, read_keys, save_key
from ledger.own_tests.making import ROUND
from ledger.own_tests.sheets import FAILED, Entry, read_sheet
from ledger.scoring import Scorer
from ledger.text import counted

# Whatever sources they are filed under, our own tests are not independent of each other.
ORIGIN = "own-test"

_MOST_COMPLAINTS = 8


@dataclass(frozen=True)
class OwnTest:
    key: Key
    source: Source | None
    sheets_in: int


@dataclass(frozen=True)
class Unblinded:
    key: Key  # with all the ratings that the rows will rest on
    notes: list[str]
    preview: Preview


def own_tests(scorer: Scorer, board_id: str) -> list[OwnTest]:
    """The latest first."""
    keys = [key for key in read_keys(scorer.root) if key.board_id == board_id]
    keys.sort(key=lambda key: key.made_at, reverse=True)
    sources = scorer.files.register.sources
    return [OwnTest(key, sources.get(key.source_id), len(_in_force(scorer, key))) for key in keys]


def preview_sheets(scorer: Scorer, paths: Sequence[Path], now: datetime) -> Unblinded:
    sheets = {path: read_sheet(path) for path in paths}
    key = _key_to(scorer.root, sheets)
    earlier, new = _in_force(scorer, key), _ratings(key, sheets)
    key = key.model_copy(update={"received": dict(sorted((earlier | new).items()))})
    plan = make_plan(scorer, _observations_file(scorer.root, key), _recipe(key, now), now)
    if not plan.is_settled:
        causes = [each.text for each in plan.problems] + [each.text for each in plan.drafts.questions]
        raise Refusal(f"These ratings cannot be recorded. {' '.join(causes[:_MOST_COMPLAINTS])}")
    return Unblinded(key, list(_notes(key, earlier, new)), preview_of(scorer, plan, now))


def import_sheets(scorer: Scorer, unblinded: Unblinded, now: datetime) -> str:
    """Sheets that come late correct the round's rows, so a round never counts as two tests."""
    root, key = scorer.root, unblinded.key
    with undone_on_failure([key_path(root, key.name)]):
        save_key(root, key)
        import_rows(scorer, _observations_file(root, key), _recipe(key, now), now, unblinded.preview.seal)
    rows = counted(unblinded.preview.to_write, "measurement")
    return f"Recorded {rows} from {counted(len(key.received), 'rater')} in round {key.round}."


def _in_force(scorer: Scorer, key: Key) -> dict[str, Ratings]:
    """The sheets imported before, unless their rows have since been taken back."""
    files = scorer.files
    rows = (row for product in key.versions for row in files.evidence_by_subject.get((product, key.metric), ()))
    standing = (row for row in rows if not row.retracted and row.id not in files.evidence.successors)
    is_there = any(row.source_id == key.source_id and row.conditions.get(ROUND) == key.round for row in standing)
    return key.received if is_there else {}


def _key_to(root: Path, sheets: dict[Path, list[Entry]]) -> Key:
    keys, found = read_keys(root), dict[str, Key]()
    for path, entries in sheets.items():
        if (key := next((key for key in keys if any(each.code in key.codes for each in entries)), None)) is None:
            raise Refusal(f"No key in this workspace fits {path.name}. Import it on the computer that made the sheets.")
        found[key.name] = key
    if len(found) != 1:
        raise Refusal(f"These sheets belong to different tests: {listed(list(found))}. Import one test at a time.")
    return found.popitem()[1]


def _ratings(key: Key, sheets: dict[Path, list[Entry]]) -> dict[str, Ratings]:
    found: dict[str, Ratings] = {}
    complaints = []
    for path, entries in sheets.items():
        if not any(entry.rating for entry in entries):
            complaints.append(f"{path.name} has no ratings yet.")
        for entry in (each for each in entries if each.rating):
            try:
                rating = _rating(key, entry)
                if found.setdefault(entry.rater, {}).setdefault(entry.code, rating) != rating:
                    raise ValueError(f"{entry.rater} has rated {entry.code} otherwise; did two people use one sheet?")
            except ValueError as error:
                complaints.append(f"{entry.place}: {error}")
    if complaints:
        more = len(complaints) - _MOST_COMPLAINTS
        raise Refusal("\n".join([*complaints[:_MOST_COMPLAINTS], *([f"…and {more:,} more."] if more > 0 else [])]))
    return found


def _rating(key: Key, entry: Entry) -> float | None:
    if entry.rater not in key.raters:
        raise ValueError(f"the rater must be one of {key.raters[0]} to {key.raters[-1]}, not “{entry.rater}”.")
    if entry.code not in key.codes:
        raise ValueError(f"“{entry.code}” is not a code of this test.")
    if entry.rating.casefold() in (FAILED, "fail"):
        return None
    low, high = sorted((key.worst, key.best))
    try:
        if low <= (rating := float(typed_number(entry.rating))) <= high:
            return rating
    except ValueError:
        pass
    raise ValueError(f"the rating must be a number from {low:g} to {high:g}, or {FAILED}, not “{entry.rating}”.")


def _observations_file(root: Path, key: Key) -> Path:
    lines = []
    for rater, ratings in key.received.items():
        rated = [(key.codes[code], rating) for code, rating in sorted(ratings.items())]
        for (product, script), rating in (*rated, *((run, None) for run in key.failed)):
            about = {"product": product, "version": key.versions[product], "listener": rater, "item": script}
            lines.append(as_line(about | {"value": key.worst if rating is None else rating, FAILED: rating is None}))
    path = keys_folder(root) / f"{key.name}.jsonl"
    write_atomically(path, "\n".join(lines) + "\n")
    return path


def _recipe(key: Key, now: datetime) -> Recipe:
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
    # On a scale that reaches below zero, -1 is a rating like any other.
    given = {key.worst, *(rating for ratings in key.received.values() for rating in ratings.values())}
    answers = {mark_key(f"{rating:g}"): NUMBER for rating in given if rating is not None and rating < 0}
    return Recipe(columns={FAILED: Use(KEPT)}, raw=True, facts=facts, answers=answers, corrections=True)


def _notes(key: Key, earlier: dict[str, Ratings], new: dict[str, Ratings]) -> Iterator[str]:
    yield f"{len(key.received)} of {counted(len(key.raters), 'sheet')} in."
    if kept := [rater for rater in earlier if rater not in new]:
        yield f"Imported before, and still counted: {listed(kept)}."
    if again := [rater for rater in new if earlier.get(rater, new[rater]) != new[rater]]:
        yield f"Changed since the last import: {listed(again)}."
    if short := [f"{rater} ({len(key.codes) - len(own)})" for rater, own in new.items() if len(own) < len(key.codes)]:
        yield f"Left blank, and not counted: {listed(short)}."
    marked = sum(rating is None for ratings in key.received.values() for rating in ratings.values())
    if key.failed or marked:
        without = counted(len(key.failed), "run")
        yield f"Scored {key.worst:g}: {without} with no output, and {counted(marked, 'rating')} of “{FAILED}”."
