"""A table's cells read as the fields of rows, by a recipe."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from core.engine.words import listed
from core.files.faults import quoted
from core.files.rows import IMPORTED_FROM
from core.files.tables.grid import GridRow
from core.files.tables.table import HeadedTable
from core.text import one_line
from ledger.boards.editing.cells import Spelling, read_cell, read_typed
from ledger.boards.editing.fields import (
    AMOUNTS,
    FACTS,
    FIELDS,
    METERS,
    SUCCESSES,
    Field,
    Kind,
    field_of,
    label_of,
    meter_in,
    squashed,
)
from ledger.boards.editing.quantities import WrongNumber
from ledger.boards.editing.rows import SAMPLE_MARK
from ledger.boards.importing.doubts import ColumnSpellings
from ledger.boards.importing.questions import Question
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.spreads import OF_ONE_METRIC
from ledger.boards.importing.stated_units import StatedUnits
from ledger.boards.importing.uses import CLUSTER, DENOMINATOR, FACT, IGNORED, KEPT, RAKED, SCORES, VOTE, WEIGHT, Use
from ledger.errors import Refusal

MAX_VALUES = 250_000

_TEXT = Field("", "")
_JOINED = ("product", "version", "plan", "metric", "protocol")  # several columns can make up one of these


class Problem(NamedTuple):
    row: int
    text: str


class RowValues(NamedTuple):
    """What one row says of one metric or offer."""

    row: int
    fields: dict[str, Any]  # by dotted name
    kept: dict[str, str]
    clusters: dict[str, str]
    column: str = ""  # that holds the value, in a wide table


@dataclass
class TableValues:
    values: list[RowValues] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    gaps: set[str] = field(default_factory=set)  # fields that the file leaves blank in some row, or in all
    notes: list[str] = field(default_factory=list)
    blanks: int = 0  # cells of a wide table, or observations, that have no value


class _Column(NamedTuple):
    place: int
    heading: str
    use: Use
    read: Callable[[str], Any]


def unfit_columns(kind: Kind, uses: Mapping[str, Use], raw: bool) -> list[str]:
    """Why the columns, used in this way, cannot give rows."""
    roles = Counter(use.role for use in uses.values() if not _is_of_one_metric(use))
    tied = Counter(use[:2] for use in uses.values() if _is_of_one_metric(use))
    roles[SCORES] = len(leads := [use.name for use in _leading(uses).values()])
    complaints = [
        f"Two columns are each “{label_of(kind, role)}” of {name}." for (role, name), n in tied.items() if n > 1
    ]
    if strays := sorted({name for _, name in tied if name not in leads}):
        complaints.append(f"No column holds the values of {listed(strays)}, whose uncertainty is given.")
    if kind == "evidence" and not any(roles[name] for name in ("value", SCORES, SUCCESSES, "retracted")):
        complaints.append("No column holds the values.")
    if kind == "prices" and not any(role in (*AMOUNTS, METERS, "retracted") or meter_in(role) for role in roles):
        complaints.append("No column holds a delivered price, a monthly fee or a price per unit.")
    if roles[SCORES] and (roles["value"] or roles["metric"] or roles["id"]):
        complaints.append("With a column for each metric, no other column can be the metric, the value or the row id.")
    if roles[SCORES] > 1 and any(role in OF_ONE_METRIC[:-1] for role in roles):
        complaints.append("An interval belongs to one metric. Name that metric beside each column that gives one.")
    for role, count in roles.items():
        headings = [heading for heading, use in uses.items() if use.role == role]
        repeated = any(squashed(heading).rstrip("0123456789") == squashed(role) for heading in headings[1:])
        if count > 1 and (field_of(kind, role) or role in (DENOMINATOR, WEIGHT)) and (role not in _JOINED or repeated):
            complaints.append(f"{listed([quoted(each) for each in headings])} are each “{label_of(kind, role)}”.")
    if not raw and any(roles[role] for role in (CLUSTER, DENOMINATOR, WEIGHT, RAKED)):
        complaints.append("Only raw observations have raters, items, weights or denominators.")
    if any(roles[role] for role in VOTE):
        complaints.append("Only pairwise votes have a left, a right and a winner.")
    unnamed = [quoted(heading) for heading, use in uses.items() if use.role in (SCORES, FACT) and not use.name.strip()]
    return complaints + ([f"{listed(unnamed)} must be given a name."] if unnamed else [])


def _is_of_one_metric(use: Use) -> bool:
    return use.role in OF_ONE_METRIC and bool(use.name)


def _leading(uses: Mapping[str, Use]) -> dict[str, Use]:
    """The columns of a wide table that each make a row: a metric's values or, without those, its successes."""
    valued = {use.name for use in uses.values() if use.role == SCORES}
    return {
        heading: use
        for heading, use in uses.items()
        if use.role == SCORES or (use.role == SUCCESSES and use.name and use.name not in valued)
    }


def read_table(table: HeadedTable, uses: Mapping[str, Use], recipe: Recipe, raw: bool) -> TableValues:
    """Raises Refusal for a fact that cannot be read, or for too many values."""
    kind, gathered = (
        recipe.kind,
        TableValues(problems=[Problem(row, f"{text.capitalize()}.") for row, text in table.broken]),
    )
    used = {heading: use for heading, use in uses.items() if use.role != IGNORED}
    fields = {heading: _field_for(kind, use) for heading, use in used.items()}
    doubts = ColumnSpellings(table, fields, recipe.answers)
    columns = [
        _Column(table.headings.index(heading), heading, use, _reader(fields[heading], doubts.spelling(heading)))
        for heading, use in used.items()
    ]
    gathered.questions = list(doubts.questions.values())
    leading = _leading(used)
    tied = [column for column in columns if _is_of_one_metric(column.use) and column.heading not in leading]
    leads = [column for column in columns if column.heading in leading]
    scores = {lead: [each for each in tied if each.use.name == lead.use.name] for lead in leads}
    clusters = [column for column in columns if column.use.role in (CLUSTER, RAKED)]
    shared = [column for column in columns if column not in (*leads, *tied, *clusters)]
    facts, places = _facts(recipe), [column.place for column in (*shared, *leads)]
    # Ratings differ mostly in who rated what. The rest of a row is read once for all that share it.
    alike: dict[tuple[str, ...], tuple[list[RowValues], list[Problem], int]] = {}
    for row in table.rows:
        cells = tuple([row.cells[place] for place in places])
        if not raw or cells not in alike:
            own = TableValues(gaps=gathered.gaps)
            found = [_with_facts(each, facts, kind, own) for each in _values_in(row, shared, scores, kind, own)]
            valued = [each for each in found if not raw or "value" in each.fields]
            alike[cells if raw else ()] = valued, own.problems, own.blanks + len(found) - len(valued)
        found, problems, blanks = alike[cells if raw else ()]
        levels = {each.heading: level for each in clusters if (level := each.read(row.cells[each.place]))}
        gathered.values += [RowValues(row.number, each.fields, each.kept, levels, each.column) for each in found]
        gathered.problems += [Problem(row.number, each.text) for each in problems]
        gathered.blanks += blanks
        if len(gathered.values) > MAX_VALUES:
            raise Refusal(f"These columns hold more than {MAX_VALUES:,} values, which is the limit. Import fewer.")
    _settle_units(gathered, StatedUnits(table, used, recipe), kind, raw)
    return gathered


def _settle_units(gathered: TableValues, units: StatedUnits, kind: Kind, raw: bool) -> None:
    distinct = {id(each.fields): each for each in gathered.values}
    for values in distinct.values():
        units.notice(values.fields, values.column)
    faults = {}
    for key, values in distinct.items():
        try:
            units.settle(values.fields, values.column, raw)
        except WrongNumber as error:
            faults[key] = f"{label_of(kind, error.field)}: {error}."
    gathered.problems += [
        Problem(each.row, faults[id(each.fields)]) for each in gathered.values if id(each.fields) in faults
    ]
    gathered.values = [each for each in gathered.values if id(each.fields) not in faults]
    gathered.questions += units.questions.values()
    gathered.notes += units.notes


def _field_for(kind: Kind, use: Use) -> Field | None:
    if use.role == FACT:
        return None
    return field_of(kind, "value" if use.role in (SCORES, DENOMINATOR, WEIGHT) else use.role) or _TEXT


def _reader(field: Field | None, spelling: Spelling) -> Callable[[str], Any]:
    # Typed, since a number that the format stores as one is read differently from the same characters as text.
    return lru_cache(maxsize=4096, typed=True)(lambda cell: read_cell(field, cell, spelling))


def _facts(recipe: Recipe) -> dict[str, Any]:
    facts = {}
    for name, text in recipe.facts.items():
        try:
            facts[name] = read_typed(recipe.kind, name, text)
        except ValueError as error:
            raise Refusal(f"{label_of(recipe.kind, name)}: {quoted(text)} {error}.") from None
    return {name: value for name, value in facts.items() if value is not None}


def _with_facts(values: RowValues, facts: dict[str, Any], kind: Kind, gathered: TableValues) -> RowValues:
    fields = values.fields
    gathered.gaps.update(FIELDS[kind].keys() - fields.keys())
    merged, group = facts | fields, FACTS[kind]
    if group in facts and group in fields:
        merged[group] = facts[group] | fields[group]
    if "uncertainty.kind" in facts and not any(name.startswith("uncertainty.") for name in fields):
        del merged["uncertainty.kind"]  # this row has no interval for it to describe
    return values._replace(fields=merged)


def _values_in(
    row: GridRow, shared: list[_Column], scores: Mapping[_Column, list[_Column]], kind: Kind, gathered: TableValues
) -> Iterator[RowValues]:
    values, problems = RowValues(row.number, {}, {}, {}), list[Problem]()

    def read(column: _Column, into: list[Problem]) -> Any:
        cell = row.cells[column.place]
        try:
            return column.read(cell)
        except (ValueError, RecursionError) as error:
            into.append(Problem(row.number, f"{quoted(cell.strip())} under {quoted(column.heading)} {error}."))
            return None

    for column in shared:
        if (value := read(column, problems)) is not None:
            _place(values, column, value, kind)
    if not scores:
        gathered.problems += problems
        if not problems:
            yield values
        return
    numbers = [(column, read(column, gathered.problems)) for column in scores]
    gathered.blanks += sum(number is None for _, number in numbers)
    if any(number for _, number in numbers):
        gathered.problems += problems
    for column, number in numbers:
        if number and not problems:
            unit = one_line(column.use.unit) or values.fields.get("unit")
            role, faults = "value" if column.use.role == SCORES else column.use.role, list[Problem]()
            own = {"metric": one_line(column.use.name), role: number} | ({"unit": unit} if unit else {})
            own |= {each.use.role: cell for each in scores[column] if (cell := read(each, faults)) is not None}
            gathered.problems += faults
            if not faults:
                yield values._replace(fields=values.fields | own, column=column.heading)


def _place(values: RowValues, column: _Column, value: Any, kind: Kind) -> None:
    role = column.use.role
    if role == KEPT:
        group = column.heading.partition(".")[0]
        is_taken = group in (*FIELDS[kind], "uncertainty", "observations", SAMPLE_MARK, IMPORTED_FROM)
        values.kept[f"column {column.heading}" if is_taken else column.heading] = value
    elif role == FACT:
        values.fields[f"{FACTS[kind]}.{one_line(column.use.name)}"] = value
    else:
        values.fields[role] = f"{values.fields[role]} {value}" if role in values.fields else value
