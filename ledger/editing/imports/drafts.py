"""The rows that a file would give, each checked on its own, and all that stands in their way."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from core.engine.words import listed
from core.files.cache import stamp
from core.files.faults import quoted
from core.stats.sample import Sample
from ledger.editing.fields import FIELDS
from ledger.editing.imports.doubts import Question
from ledger.editing.imports.names import KnownNames
from ledger.editing.imports.opening import Opened, forget_table, open_table
from ledger.editing.imports.ratings import Observed, summed_up
from ledger.editing.imports.reading import Problem, Reading, read_table, unfit_columns
from ledger.editing.imports.recipe import CLUSTER, DENOMINATOR, KEPT, Recipe, Use, columns_of
from ledger.editing.rows import AnyRow, BadRow, Fields, assembled, checked
from ledger.scoring import Scorer
from ledger.text import counted
from ledger.workspace.manifest import read_manifest


@dataclass(frozen=True)
class Draft:
    number: int  # of its row in the file
    fields: Fields
    row: AnyRow  # with a stand-in id, if the file gives none
    sample: Sample | None = None


@dataclass
class Drafts:
    opened: Opened
    uses: dict[str, Use]
    raw: bool
    unfit: list[str]  # complaints about the use of the columns
    rows: list[Draft] = field(default_factory=list)
    attachments: dict[str, bytes] = field(default_factory=dict)  # observation files, by their names in the workspace
    borrowed: dict[str, Path] = field(default_factory=dict)  # and those that are to be copied in
    questions: list[Question] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)  # required fields that neither a column nor a person gives
    gaps: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


# The last drafts and what they were made from: a preview is asked for again after every tick of a box.
_last: WeakKeyDictionary[Scorer, tuple[object, Drafts]] = WeakKeyDictionary()


def draft_rows(scorer: Scorer, path: Path, recipe: Recipe) -> Drafts:
    reading = replace(recipe, skip_faulty=False, corrections=None, candidates={})
    basis = path, stamp(path), reading, scorer.files.edition, read_manifest(scorer.root)[0].sample
    if scorer not in _last or _last[scorer][0] != basis:
        _last.pop(scorer, None)
        _last[scorer] = basis, _draft(scorer, path, recipe)
    return _last[scorer][1]


def forget_drafts(scorer: Scorer) -> None:
    _last.pop(scorer, None)
    forget_table()


def _draft(scorer: Scorer, path: Path, recipe: Recipe) -> Drafts:
    opened = open_table(scorer, path, recipe)
    uses, raw = columns_of(opened.table, recipe)
    drafts = Drafts(opened, uses, raw, unfit_columns(recipe.kind, uses, raw))
    if drafts.unfit:
        return drafts
    reading = read_table(opened.table, uses, recipe, raw)
    names = KnownNames(scorer.files, recipe.board_id, [values.fields for values in reading.values])
    drafts.questions, drafts.problems, drafts.gaps = reading.questions, reading.problems, reading.gaps
    entries = _assemble(drafts, reading, recipe, names)
    if raw and not drafts.lacking:
        summaries, drafts.attachments = summed_up(entries, path.stem, read_manifest(scorer.root)[0].sample)
        for summary in summaries:
            _check(drafts, scorer.root, recipe, summary.row, summary.fields, summary.sample)
    elif not drafts.lacking:
        for entry in entries:
            _check(drafts, scorer.root, recipe, entry.row, entry.fields | entry.kept, None)
    drafts.problems = sorted(set(drafts.problems))
    drafts.notes = _notes(drafts, reading, names)
    return drafts


def _assemble(drafts: Drafts, reading: Reading, recipe: Recipe, names: KnownNames) -> list[Observed]:
    kind, roles = recipe.kind, {use.role for use in drafts.uses.values()}
    required = [name for name, each in FIELDS[kind].items() if each.required]
    clusters = [heading for heading, use in drafts.uses.items() if use.role == CLUSTER]

    def whole(given: Fields) -> Fields | BadRow:
        given = names.applied(given)
        if recipe.listed_versions and "version" not in given and given.get("product") in names.versions:
            given["version"] = names.versions[given["product"]]
        try:
            fields = assembled(kind, given)
        except BadRow as error:
            return error
        absent = [(name, "is blank") for name in required if name not in fields]
        if DENOMINATOR in roles and fields.get(DENOMINATOR, -1) < 0:
            absent.append((DENOMINATOR, "must be a number of 0 or more"))
        return BadRow(*absent) if absent else fields

    entries, lacking = [], set[str | None]()
    made: dict[int, Fields | BadRow] = {}  # observations that say the same share one dict, and are put together once
    for values in reading.values:
        if id(values.fields) not in made:
            made[id(values.fields)] = whole(values.fields)
        fields = made[id(values.fields)]
        if not isinstance(fields, BadRow) and len(values.clusters) < len(clusters):
            fields = BadRow(*((heading, "is blank") for heading in clusters if heading not in values.clusters))
        if not isinstance(fields, BadRow):
            entries.append(Observed(values.row, fields, values.clusters, values.kept))
            continue
        unasked = {name for name, _ in fields.complaints if name in (*required, "uncertainty.kind")} - roles
        # A row without a product is at fault itself, whatever else it lacks.
        if unasked and ("product" in values.fields or "product" not in roles):
            lacking |= unasked
        else:
            drafts.problems += [Problem(values.row, text) for text in fields.sentences(kind)]
    drafts.lacking = [name for name in FIELDS[kind] if name in lacking]
    return entries


def _check(drafts: Drafts, root: Path, recipe: Recipe, number: int, fields: Fields, sample: Sample | None) -> None:
    try:
        row: Any = checked(recipe.kind, {"id": "new"} | fields).row
        if recipe.kind == "evidence" and row.observations and sample is None:
            _bring_along(drafts, root, row.observations.file)
        drafts.rows.append(Draft(number, fields, row, sample))
    except BadRow as error:
        drafts.problems += [Problem(number, text) for text in error.sentences(recipe.kind)]


def _bring_along(drafts: Drafts, root: Path, name: str) -> None:
    """Rows copied from another workspace point to its observations, which must come too."""
    folder, _, file = name.replace("\\", "/").partition("/")
    if folder != "observations" or Path(file).name != file or not file.lower().endswith(".csv"):
        return  # it must already be in the workspace, which the plan checks
    name = f"{folder}/{file}"
    if name not in drafts.borrowed and not (root / name).is_file():
        beside = [home / name for home in drafts.opened.path.resolve().parents[:2] if (home / name).is_file()]
        if not beside:
            raise BadRow(("observations.file", f"{name} is neither in the workspace nor beside this file"))
        drafts.borrowed[name] = beside[0]


def _notes(drafts: Drafts, reading: Reading, names: KnownNames) -> list[str]:
    table, notes = drafts.opened.table, []
    if table.passed_over:
        rows = [f"{table.grid.noun} {number} ({what})" for number, what in sorted(table.passed_over)]
        notes.append(f"Not read as data: {listed(rows, at_most=6)}.")
    if reading.blanks:
        notes.append(f"{counted(reading.blanks, 'cell has', 'cells have')} no value, and no row is made for those.")
    if valueless := sum(each.fields.get("value") is None and "metric" in each.fields for each in drafts.rows):
        notes.append(f"{counted(valueless, 'row has', 'rows have')} no value.")
    if drafts.raw and drafts.rows:
        notes.append(f"{counted(len(reading.values), 'observation')} are summed up in {len(drafts.rows):,} rows.")
    if kept := [quoted(heading) for heading, use in drafts.uses.items() if use.role == KEPT]:
        notes.append(f"Kept with the rows, but never scored: {listed(kept, at_most=6)}.")
    if names.respelled:
        notes.append(f"Read {listed([f'{quoted(old)} as {quoted(new)}' for old, new in names.respelled.items()])}.")
    if drafts.opened.encodings:
        notes.append("The file is not in UTF-8. Check that accents and other letters look right.")
    return notes
