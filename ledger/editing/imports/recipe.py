"""All that a person has said about how one file is to be read."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from core.files.rows import IMPORTED_FROM
from core.files.tables.table import Table
from ledger.editing.fields import FACTS, FIELDS, WHERE, Kind, field_named, squashed

# What a column can be, besides a field.
IGNORED = "ignore"
KEPT = "keep"  # stored under its heading, and never scored
SCORES = "scores"  # in a wide table: the values of one metric
FACT = "fact"  # one condition or feature
CLUSTER = "cluster"
DENOMINATOR = "denominator"

_CLUSTERS = ("listener", "rater", "item", "speaker")
_SUGGESTED = {
    "product": "model|name|device|computer|productname|system|service",
    "tested_at": "date|testdate|tested|testedon",
    "verified_at": "date|checked|verified|verifiedon",
    "value": "score|result|rating",
    "source_url": "url|link",
    "sample_units": "n|samples|samplesize|testcases",
    "seller": "shop|store|retailer",
}


class Use(NamedTuple):
    role: str  # a field's name, or one of the roles above
    name: str = ""  # of the metric, condition or feature
    unit: str = ""  # of the metric


@dataclass(frozen=True)
class Recipe:
    kind: Kind = "evidence"
    board_id: str | None = None  # the board that the rows are meant for
    sheet: str | None = None
    heading_row: int | None = None
    encoding: str | None = None
    columns: dict[str, Use] = field(default_factory=dict)  # by heading; the rest are read as their headings say
    raw: bool | None = None  # each row is one observation. None: see whether the columns show it
    facts: dict[str, str] = field(default_factory=dict)  # as typed, by field: what holds wherever the file is silent
    listed_versions: bool = False  # where the file gives no version, a candidate was tested in its board's
    answers: dict[str, str] = field(default_factory=dict)  # by the key of each question
    skip_faulty: bool = False
    corrections: bool | None = None  # record changed values as corrections, or leave them out. None: not yet said
    candidates: dict[str, str] = field(default_factory=dict)  # products to add to the board, with their versions


def columns_of(table: Table, recipe: Recipe) -> tuple[dict[str, Use], bool]:
    """The use of every column, and whether the rows are raw observations."""
    chosen = {heading: use for heading, use in recipe.columns.items() if heading in table.headings}
    claimed = {use.role for use in chosen.values()}
    named = {heading: use_named(recipe.kind, heading) for heading in table.headings}
    uses = {heading: use for heading, use in named.items() if use and use.role not in claimed - {FACT}} | chosen
    roles = {use.role for use in uses.values()}
    if SCORES in roles:  # in a wide table a column called "value" or "metric" is just another column
        uses = {name: use for name, use in uses.items() if name in chosen or use.role not in ("value", "metric")}
    marks = {heading: _raw_role(heading) for heading in table.headings if heading not in uses and _raw_role(heading)}
    raw = recipe.kind == "evidence" and (
        recipe.raw
        if recipe.raw is not None
        else bool(roles & {CLUSTER, DENOMINATOR}) or (bool(marks) and _repeats_subjects(table, uses))
    )
    if raw:
        uses |= {heading: Use(role) for heading, role in marks.items() if role}
    is_plain = not raw and not chosen and "product" in roles and (recipe.kind == "prices" or "value" in roles)
    # Where a row stood in an earlier import says nothing here.
    uses |= {heading: Use(IGNORED) for heading in table.headings if heading.startswith(f"{IMPORTED_FROM}.")}
    return {heading: uses.get(heading, Use(KEPT if is_plain else IGNORED)) for heading in table.headings}, raw


def suggested(kind: Kind, uses: dict[str, Use]) -> dict[str, Use]:
    """Likely uses of further columns. Only for a person who will see them before anything is read."""
    uses = dict(uses)
    for role, headings in _SUGGESTED.items():
        free = (name for name, use in uses.items() if use.role in (KEPT, IGNORED))
        found = next((name for name in free if re.fullmatch(headings, squashed(name))), None)
        roles = {use.role for use in uses.values()}
        if found and role in FIELDS[kind] and role not in roles and (role != "value" or "metric" in roles):
            uses[found] = Use(role)
    return uses


def use_named(kind: Kind, heading: str) -> Use | None:
    name = field_named(kind, re.sub(r" #\d+$", "", heading))
    if name and name.startswith(f"{FACTS[kind]}."):
        return Use(FACT, name.partition(".")[2])
    return Use(name) if name and (name in FIELDS[kind] or name.startswith(WHERE)) else None


def _raw_role(heading: str) -> str | None:
    return CLUSTER if squashed(heading) in _CLUSTERS else DENOMINATOR if squashed(heading) == DENOMINATOR else None


def _repeats_subjects(table: Table, uses: dict[str, Use]) -> bool:
    """Observations repeat all that they say about a product, apart from the value."""
    fields = {table.headings.index(heading): use.role for heading, use in uses.items()}
    if "value" not in fields.values():
        return False
    places = [place for place, role in fields.items() if role != "value"]
    return len({tuple(row.cells[place] for place in places) for row in table.rows}) < len(table.rows)
