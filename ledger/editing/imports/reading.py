"""A table's cells read as the fields of rows, by a recipe."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from core.engine.words import listed
from core.files.faults import quoted
from core.files.rows import IMPORTED_FROM
from core.files.tables.grid import Row
from core.files.tables.table import Table
from ledger.editing.cells import Spelling, read_cell, read_typed
from ledger.editing.fields import FACTS, FIELDS, Field, Kind, label_of, squashed
from ledger.editing.imports.doubts import Doubts, Question
from ledger.editing.imports.recipe import CLUSTER, DENOMINATOR, FACT, IGNORED, KEPT, SCORES, Recipe, Use
from ledger.editing.rows import SAMPLE_MARK, same_unit
from ledger.errors import Refusal
from ledger.text import one_line

MAX_VALUES = 250_000

_TEXT = Field("", "")
_JOINED = ("product", "version", "plan", "metric", "protocol")  # several columns can make up one of these
_MONEY = ("delivered_price", "monthly_fee", "unit_price")


class Problem(NamedTuple):
    row: int
    text: str


class Values(NamedTuple):
    """What one row says of one metric or offer."""

    row: int
    fields: dict[str, Any]  # by dotted name
    kept: dict[str, str]
    clusters: dict[str, str]


@dataclass
class Reading:
    values: list[Values] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    gaps: set[str] = field(default_factory=set)  # fields that the file leaves blank in some row, or in all
    blanks: int = 0  # cells of a wide table, or observations, that have no value


class _Column(NamedTuple):
    place: int
    heading: str
    use: Use
    read: Callable[[str], Any]
    unit: str | None  # that its heading gives its numbers


def unfit_columns(kind: Kind, uses: Mapping[str, Use], raw: bool) -> list[str]:
    """Why the columns, used in this way, cannot give rows."""
    roles = Counter(use.role for use in uses.values())
    complaints = []
    if kind == "evidence" and not roles["value"] and not roles[SCORES] and not roles["retracted"]:
        complaints.append("No column holds the values.")
    if kind == "prices" and not any(roles[name] for name in (*_MONEY, "retracted")):
        complaints.append("No column holds a delivered price, a monthly fee or a price per unit.")
    if roles[SCORES] and (roles["value"] or roles["metric"] or roles["id"]):
        complaints.append("With a column for each metric, no other column can be the metric, the value or the row id.")
    if roles[SCORES] > 1 and any(role.startswith("uncertainty.") for role in roles):
        complaints.append("An interval belongs to one metric. Import one metric at a time to keep its interval.")
    for role, count in roles.items():
        headings = [heading for heading, use in uses.items() if use.role == role]
        repeated = any(squashed(heading).rstrip("0123456789") == squashed(role) for heading in headings[1:])
        if count > 1 and (role in FIELDS[kind] or role == DENOMINATOR) and (role not in _JOINED or repeated):
            complaints.append(f"{listed([quoted(each) for each in headings])} are each “{label_of(kind, role)}”.")
    if not raw and (roles[CLUSTER] or roles[DENOMINATOR]):
        complaints.append("Only raw observations have raters, items or denominators.")
    unnamed = [quoted(heading) for heading, use in uses.items() if use.role in (SCORES, FACT) and not use.name.strip()]
    return complaints + ([f"{listed(unnamed)} must be given a name."] if unnamed else [])


def read_table(table: Table, uses: Mapping[str, Use], recipe: Recipe, raw: bool) -> Reading:
    """Raises Refusal for a fact that cannot be read, or for too many values."""
    kind, reading = recipe.kind, Reading(problems=[Problem(row, f"{text.capitalize()}.") for row, text in table.broken])
    used = {heading: use for heading, use in uses.items() if use.role != IGNORED}
    fields = {heading: _field_for(kind, use) for heading, use in used.items()}
    doubts = Doubts(table, fields, recipe.answers)
    columns = [
        _Column(
            table.headings.index(heading),
            heading,
            use,
            _reader(fields[heading], doubts.spelling(heading)),
            _heading_unit(table.units.get(heading), use, used),
        )
        for heading, use in used.items()
    ]
    reading.questions = list(doubts.questions.values())
    scores = [column for column in columns if column.use.role == SCORES]
    clusters = [column for column in columns if column.use.role == CLUSTER]
    shared = [column for column in columns if column.use.role not in (SCORES, CLUSTER)]
    facts, places = _facts(recipe), [column.place for column in (*shared, *scores)]
    # Ratings differ mostly in who rated what. The rest of a row is read once for all that share it.
    alike: dict[tuple[str, ...], tuple[list[Values], list[Problem], int]] = {}
    for row in table.rows:
        cells = tuple([row.cells[place] for place in places])
        if not raw or cells not in alike:
            own = Reading(gaps=reading.gaps)
            found = [_with_facts(each, facts, kind, own) for each in _values_in(row, shared, scores, kind, own)]
            valued = [each for each in found if not raw or "value" in each.fields]
            alike[cells if raw else ()] = valued, own.problems, own.blanks + len(found) - len(valued)
        found, problems, blanks = alike[cells if raw else ()]
        levels = {each.heading: level for each in clusters if (level := each.read(row.cells[each.place]))}
        reading.values += [Values(row.number, each.fields, each.kept, levels) for each in found]
        reading.problems += [Problem(row.number, each.text) for each in problems]
        reading.blanks += blanks
        if len(reading.values) > MAX_VALUES:
            raise Refusal(f"These columns hold more than {MAX_VALUES:,} values, which is the limit. Import fewer.")
    return reading


def _field_for(kind: Kind, use: Use) -> Field | None:
    if use.role == FACT:
        return None
    return FIELDS[kind].get("value" if use.role in (SCORES, DENOMINATOR) else use.role, _TEXT)


def _heading_unit(unit: str | None, use: Use, uses: Mapping[str, Use]) -> str | None:
    """Brackets also hold remarks, such as (mean) or (incl. VAT), so a unit that is stated elsewhere comes first."""
    if use.role in _MONEY:
        return unit if unit and re.fullmatch(r"(?!VAT)[A-Z]{3}|[$€£¥₹]", unit) else None
    is_open = (use.role == "value" and Use("unit") not in uses.values()) or (use.role == SCORES and not use.unit)
    return unit if is_open else None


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


def _with_facts(values: Values, facts: dict[str, Any], kind: Kind, reading: Reading) -> Values:
    fields = values.fields
    reading.gaps.update(FIELDS[kind].keys() - fields.keys())
    merged, group = facts | fields, FACTS[kind]
    if group in facts and group in fields:
        merged[group] = facts[group] | fields[group]
    if "uncertainty.kind" in facts and not any(name.startswith("uncertainty.") for name in fields):
        del merged["uncertainty.kind"]  # this row has no interval for it to describe
    return values._replace(fields=merged)


def _values_in(
    row: Row, shared: list[_Column], scores: list[_Column], kind: Kind, reading: Reading
) -> Iterator[Values]:
    values, problems = Values(row.number, {}, {}, {}), list[Problem]()

    def read(column: _Column, into: list[Problem]) -> Any:
        cell = row.cells[column.place]
        try:
            value = column.read(cell)
        except (ValueError, RecursionError) as error:
            into.append(Problem(row.number, f"{quoted(cell.strip())} under {quoted(column.heading)} {error}."))
            return None
        return value._replace(unit=column.unit) if column.unit and value and not value.unit else value

    for column in shared:
        if (value := read(column, problems)) is not None:
            _place(values, column, value, kind)
    if not scores:
        reading.problems += problems
        if not problems:
            yield values
        return
    numbers = [(column, read(column, reading.problems)) for column in scores]
    reading.blanks += sum(number is None for _, number in numbers)
    if any(number for _, number in numbers):
        reading.problems += problems
    for column, number in numbers:
        if number and not problems:
            unit = one_line(column.use.unit) or values.fields.get("unit")
            # A cell that names another unit than its column is believed: the board converts it, or leaves it out.
            unit = number.unit if number.unit and not (unit and same_unit(unit, number.unit)) else unit
            own = {"metric": one_line(column.use.name), "value": number} | ({"unit": unit} if unit else {})
            yield values._replace(fields=values.fields | own)


def _place(values: Values, column: _Column, value: Any, kind: Kind) -> None:
    role = column.use.role
    if role == KEPT:
        group = column.heading.partition(".")[0]
        is_taken = group in (*FIELDS[kind], "uncertainty", "observations", SAMPLE_MARK, IMPORTED_FROM)
        values.kept[f"column {column.heading}" if is_taken else column.heading] = value
    elif role == FACT:
        values.fields[f"{FACTS[kind]}.{one_line(column.use.name)}"] = value
    else:
        values.fields[role] = f"{values.fields[role]} {value}" if role in values.fields else value
