"""All that a person has said about how one file is to be read."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from core.files.rows import IMPORTED_FROM
from core.files.tables.table import HeadedTable
from core.records.board import Board
from ledger.boards.editing.fields import FACTS, FIELDS, METERS, WHERE, Kind, field_named, field_of, squashed
from ledger.boards.importing.spreads import corrected_plus_minus, is_spread_of, spread_columns
from ledger.boards.importing.uses import (
    CLUSTER,
    DENOMINATOR,
    FACT,
    IGNORED,
    KEPT,
    RAKED,
    SCORES,
    SIZE,
    VOTE,
    WEIGHT,
    Use,
)

_ORIGIN = Use("origin_group")
_CLUSTERS = ("listener", "rater", "item", "speaker")
_PEOPLE = re.compile(
    "(respondent|participant|panell?ist|annotator|rater|listener|tester|judge|worker|user|customer|person|subject"
    "|voter)(id|name|no|number|code|email)?|email(address)?"
)
_PERSONAL = re.compile(
    "(first|last|full|sur|nick)?name|(tele)?phone(number)?|ip(address)?|reviewer|author|member|buyer"
)
_WEIGHTS = "(survey|sample|sampling|panel|respondent)?weight"
_SIDES = (("left", "right"), ("modela", "modelb"), ("producta", "productb"), ("systema", "systemb"), ("a", "b"))
_WINNERS = ("winner", "preferred", "preference", "choice", "vote")
_ITEMS = ("item", "itemid", "prompt", "promptid", "question", "questionid", "task", "taskid", "script")
_SUGGESTED = {
    "product": "model|name|device|computer|productname|system|service",
    "tested_at": "date|testdate|tested|testedon",
    "verified_at": "date|checked|verified|verifiedon",
    "value": "score|result|rating",
    "source_url": "url|link",
    "sample_units": "n|ntotal|samples|samplesize|testcases",
    "seller": "shop|store|retailer",
}


@dataclass(frozen=True)
class Recipe:
    kind: Kind = "evidence"
    board_id: str | None = None  # the board that the rows are meant for
    sheet: str | None = None
    heading_row: int | None = None
    encoding: str | None = None
    columns: dict[str, Use] = field(default_factory=dict)  # by heading; the rest are read as their headings say
    raw: bool | None = None  # each row is one observation. None: see whether the columns show it
    votes: bool = False  # each row is a vote between two products
    reference: str = ""  # the product that votes are measured against, or a table's baseline
    names: dict[str, str] = field(default_factory=dict)  # the product that each of the file's names stands for
    facts: dict[str, str] = field(default_factory=dict)  # as typed, by field: what holds wherever the file is silent
    listed_versions: bool = False  # where the file gives no version, a candidate was tested in its board's
    versions: dict[str, str] = field(default_factory=dict)  # or in these, by product
    answers: dict[str, str] = field(default_factory=dict)  # by the key of each question
    skip_faulty: bool = False
    corrections: bool | None = None  # record changed values as corrections, or leave them out. None: not yet said
    candidates: dict[str, str] = field(default_factory=dict)  # products to add to the board, with their versions


def columns_of(table: HeadedTable, recipe: Recipe, board: Board | None) -> tuple[dict[str, Use], bool]:
    """The use of every column, and whether the rows are raw observations."""
    chosen = {heading: use for heading, use in recipe.columns.items() if heading in table.headings}
    if recipe.votes:
        return _columns_of_votes(table.headings, chosen), True
    claimed = {use.role for use in chosen.values()}
    named = {heading: use_named(recipe.kind, heading) for heading in table.headings}
    uses = {heading: use for heading, use in named.items() if use and use.role not in claimed - {FACT}} | chosen
    if board:
        uses |= named_as_on_board(table.headings, uses, recipe.kind, board, "unit" in recipe.facts)
    # It may be a country, so it serves only where nothing else says who ran the test.
    if recipe.kind == "evidence" and _ORIGIN.role not in recipe.facts and _ORIGIN not in uses.values():
        origins = [heading for heading in table.headings if heading not in uses and squashed(heading) == "origin"]
        uses |= dict.fromkeys(origins[:1], _ORIGIN)
    roles = {use.role for use in uses.values()}
    if SCORES in roles:  # in a wide table a column called "value" or "metric" is just another column
        uses = {name: use for name, use in uses.items() if name in chosen or use.role not in ("value", "metric")}
    marks = {heading: _raw_role(heading) for heading in table.headings if heading not in uses and _raw_role(heading)}
    raw = recipe.kind == "evidence" and (
        recipe.raw
        if recipe.raw is not None
        else bool(roles & {CLUSTER, DENOMINATOR, WEIGHT, RAKED}) or (bool(marks) and _repeats_subjects(table, uses))
    )
    if raw:
        uses |= {heading: Use(role) for heading, role in marks.items() if role}
    elif recipe.kind == "evidence":
        uses |= corrected_plus_minus(uses) | spread_columns(table.headings, uses, SIZE in recipe.facts)
    is_plain = not raw and not chosen and "product" in roles and (recipe.kind == "prices" or "value" in roles)
    # Where a row stood in an earlier import says nothing here.
    uses |= {heading: Use(IGNORED) for heading in table.headings if heading.startswith(f"{IMPORTED_FROM}.")}
    return {heading: uses.get(heading, Use(KEPT if is_plain else IGNORED)) for heading in table.headings}, raw


def named_as_on_board(
    headings: list[str], uses: dict[str, Use], kind: Kind, board: Board, unit_is_given: bool = False
) -> dict[str, Use]:
    """Uses for the columns that have none, and are named as the board's metrics or meters."""
    if kind == "prices":
        meters = [board.workload.unit, *board.workload.meters] if board.workload and board.workload.meters else []
        wanted = {squashed(unit): Use(f"{METERS}.{unit}") for unit in meters}
        for unit in meters:  # also by a word that only this one has: "Input price" for 1M input tokens
            others = {word for other in meters if other != unit for word in _words(other)}
            own = (word for word in _words(unit) if word not in others and word.isalpha())
            wanted |= {
                form.format(word): wanted[squashed(unit)] for word in own for form in ("{}", "{}price", "{}cost")
            }
    elif any(use.role in ("value", "metric", "id") for use in uses.values()):
        return {}
    else:
        wanted = {squashed(each.id): Use(SCORES, each.id, "" if unit_is_given else each.unit) for each in board.metrics}
    taken = {use[:2] for use in uses.values()}
    found: dict[Use, list[str]] = {}
    for heading in (each for each in headings if each not in uses):
        use = wanted.get(squashed(heading)) or wanted.get(squashed(re.sub(r"\s*[(\[].*", "", heading)))
        if use and use[:2] not in taken:
            found.setdefault(use, []).append(heading)
    return {own[0]: use for use, own in found.items() if len(own) == 1}


def proposed(uses: dict[str, Use], kind: Kind, board: Board | None, raw: bool) -> dict[str, Use]:
    """For unused columns, while a person is choosing: what the board, and their neighbours, make of them."""
    used = {heading: use for heading, use in uses.items() if use.role not in (IGNORED, KEPT)}
    found = named_as_on_board(list(uses), used, kind, board) if board else {}
    return found | (spread_columns(list(uses), used | found) if kind == "evidence" and not raw else {})


def holds_votes(headings: list[str]) -> bool:
    return {use.role for use in _columns_of_votes(headings, {}).values()} >= set(VOTE)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def suggested(kind: Kind, uses: dict[str, Use]) -> dict[str, Use]:
    """Likely uses of further columns. Only for a person who will see them before anything is read."""
    uses = dict(uses)
    for role, headings in _SUGGESTED.items():
        free = (name for name, use in uses.items() if use.role in (KEPT, IGNORED))
        found = next((name for name in free if re.fullmatch(headings, squashed(name))), None)
        roles = {use.role for use in uses.values()}
        if found and role in FIELDS[kind] and role not in roles and (role != "value" or "metric" in roles):
            uses[found] = Use(role)
    if kind == "evidence" and not any(use.role in ("value", "metric", SCORES, CLUSTER) for use in uses.values()):
        uses |= _with_their_spreads(uses)
    if any(use.role == CLUSTER and names_people(heading) for heading, use in uses.items()):
        weights = [name for name, use in uses.items() if use.role == IGNORED and re.fullmatch(_WEIGHTS, squashed(name))]
        uses |= dict.fromkeys(weights[:1], Use(WEIGHT))
    return uses


def _with_their_spreads(uses: dict[str, Use]) -> dict[str, Use]:
    """A column that is followed by its own uncertainty holds a metric's values."""
    used = {heading: use for heading, use in uses.items() if use.role not in (IGNORED, KEPT)}
    scores = {
        heading: Use(SCORES, re.sub(r"\s*[(\[].*", "", heading) or heading)
        for heading, following in pairwise(uses)
        if heading not in used and following not in used and is_spread_of(heading, following)
    }
    return scores | spread_columns(list(uses), used | scores) if scores else {}


def use_named(kind: Kind, heading: str) -> Use | None:
    name = field_named(kind, re.sub(r" #\d+$", "", heading))
    if name and name.startswith(f"{FACTS[kind]}."):
        return Use(FACT, name.partition(".")[2])
    return Use(name) if name and (field_of(kind, name) or name.startswith(WHERE)) else None


def names_people(heading: str) -> bool:
    return bool(_PEOPLE.fullmatch(squashed(heading)))


def identifies_people(heading: str, levels: set[str]) -> bool:
    """A listener's or rater's code is part of a test's record. A respondent's name or address is not."""
    is_named = names_people(heading) or _PERSONAL.fullmatch(squashed(heading))
    return bool(is_named and squashed(heading) not in _CLUSTERS) or any("@" in each for each in levels)


def _raw_role(heading: str) -> str | None:
    if squashed(heading) in _CLUSTERS or names_people(heading):
        return CLUSTER
    return DENOMINATOR if squashed(heading) == DENOMINATOR else None


def _columns_of_votes(headings: list[str], chosen: dict[str, Use]) -> dict[str, Use]:
    free = {squashed(heading): heading for heading in headings if heading not in chosen}
    roles, uses = {use.role for use in chosen.values()}, dict(chosen)
    left, right = next((pair for pair in _SIDES if free.keys() >= set(pair)), ("", ""))
    for role, names in zip(VOTE, ((left,), (right,), _WINNERS), strict=True):
        if role not in roles and (name := next((each for each in names if each and each in free), None)):
            uses[free[name]] = Use(role)
    items = [free[name] for name in _ITEMS if name in free]
    people = [heading for heading in free.values() if names_people(heading)]
    uses |= dict.fromkeys([*people[:1], *items[:1]], Use(CLUSTER))
    for heading in free.values():
        if (use := use_named("evidence", heading)) and use.role in (FACT, "metric", "tested_at"):
            uses.setdefault(heading, use)
    return {heading: uses.get(heading, Use(IGNORED)) for heading in headings}


def _repeats_subjects(table: HeadedTable, uses: dict[str, Use]) -> bool:
    """Observations repeat all that they say about a product, apart from the value."""
    fields = {table.headings.index(heading): use.role for heading, use in uses.items()}
    if not {"value", SCORES} & set(fields.values()):
        return False
    places = [place for place, role in fields.items() if role not in ("value", SCORES, IGNORED, KEPT)]
    return len({tuple(row.cells[place] for place in places) for row in table.rows}) < len(table.rows)
