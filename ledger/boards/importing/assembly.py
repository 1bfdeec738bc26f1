"""What was read from a file, put together as rows that are each checked on their own."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from core.files.intervals import beyond_the_scale
from core.stats.sample import Sample
from ledger.boards.editing.fields import FIELDS
from ledger.boards.editing.rows import AnyRow, BadRow, Fields, assembled, checked
from ledger.boards.importing.names import KnownNames
from ledger.boards.importing.observations import Observation
from ledger.boards.importing.opening import OpenedFile
from ledger.boards.importing.questions import Question
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.uses import CLUSTER, DENOMINATOR, RAKED, WEIGHT, Use
from ledger.boards.importing.values import Problem, RowValues


@dataclass(frozen=True)
class Draft:
    number: int  # of its row in the file
    fields: Fields
    row: AnyRow  # with a stand-in id, if the file gives none
    sample: Sample | None = None


@dataclass
class Drafts:
    opened: OpenedFile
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
    names: KnownNames | None = None
    products: list[str] = field(default_factory=list)  # that could be the reference or the baseline


class Assembled(NamedTuple):
    entries: list[Observation]
    lacking: list[str]
    problems: list[Problem]


def assemble(read: list[RowValues], uses: dict[str, Use], recipe: Recipe, names: KnownNames) -> Assembled:
    kind, roles = recipe.kind, {use.role for use in uses.values()}
    required = [name for name, each in FIELDS[kind].items() if each.required]
    labels = {heading: use.role for heading, use in uses.items() if use.role in (CLUSTER, RAKED)}
    clusters = [] if recipe.votes else list(labels)
    versions = (names.versions if recipe.listed_versions else {}) | recipe.versions

    def whole(given: Fields) -> Fields | BadRow:
        given = names.applied(given)
        if "version" not in given and given.get("product") in versions:
            given["version"] = versions[given["product"]]
        try:
            fields = assembled(kind, given)
        except BadRow as error:
            return error
        absent = [(name, "is blank") for name in required if name not in fields]
        if DENOMINATOR in roles and fields.get(DENOMINATOR, -1) < 0:
            absent.append((DENOMINATOR, "must be a number of 0 or more"))
        if WEIGHT in roles and fields.get(WEIGHT, 0) <= 0:
            absent.append((WEIGHT, "must be a number above 0"))
        return BadRow(*absent) if absent else fields

    entries, lacking, problems = [], set[str | None](), []
    made: dict[int, Fields | BadRow] = {}  # observations that say the same share one dict, and are put together once
    for values in read:
        if id(values.fields) not in made:
            made[id(values.fields)] = whole(values.fields)
        fields = made[id(values.fields)]
        if not isinstance(fields, BadRow) and len(values.clusters) < len(clusters):
            fields = BadRow(*((heading, "is blank") for heading in clusters if heading not in values.clusters))
        if not isinstance(fields, BadRow):
            levels, groups = (
                {heading: level for heading, level in values.clusters.items() if labels[heading] == role}
                for role in (CLUSTER, RAKED)
            )
            entries.append(Observation(values.row, fields, levels, values.kept, groups))
            continue
        unasked = {name for name, _ in fields.complaints if name in (*required, "uncertainty.kind")} - roles
        # A row without a product is at fault itself, whatever else it lacks.
        if unasked and ("product" in values.fields or "product" not in roles):
            lacking |= unasked
        else:
            problems += [Problem(values.row, text) for text in fields.sentences(kind)]
    return Assembled(entries, [name for name in FIELDS[kind] if name in lacking], problems)


def add_if_sound(
    drafts: Drafts, root: Path, recipe: Recipe, number: int, fields: Fields, sample: Sample | None
) -> None:
    try:
        row: Any = checked(recipe.kind, {"id": "new"} | fields).row
        if recipe.kind == "evidence" and row.observations and sample is None:
            _bring_along(drafts, root, row.observations.file)
        if sample and (broken := beyond_the_scale(sample, row.observations)):
            raise BadRow(broken)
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
