"""One cell, or one box of a form, read as the value of a field."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from core.files.dates import DateOrder, read_date
from core.files.numbers import DecimalMark, Quantity, UnclearNumber, read_number, spelled
from core.files.tables.grid import Exact, WithUnit
from core.records.fields import as_typed
from core.text import one_line
from ledger.boards.editing.facts import FLAGS, mark_when_typed, read_fact, read_facts
from ledger.boards.editing.fields import FACTS, FIELDS, NUMERIC, Field, Kind, field_of, squashed

# NA is also North America, and "none" is a conflict of interest, so text has fewer marks than numbers have.
_NO_TEXT = frozenset(("", "-", "--", "–", "—", "n/a", "#n/a", "null", "\\n"))
_NO_NUMBER = _NO_TEXT | {"na", "n.a.", "nan", "none", "nil", "?", ".", "−", "---", "…", "...", "nat"}
_SUMS = ("delivered_price", "monthly_fee", "maintenance_per_year", "residual_value")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Spelling:
    """How one column writes what could be read in more than one way."""

    mark: DecimalMark | None = None
    order: DateOrder | None = None
    missing: frozenset[str] = frozenset()  # further marks that stand for no value, as `mark_in` gives them
    labels: frozenset[str] = frozenset()  # letters before a number that are no part of it


def is_blank(cell: str, field: Field | None) -> bool:
    if field and field.shape == "amount" and "?" in cell:
        return False  # an absent term counts as 0, which an unknown one is not
    return as_typed(cell).lower() in (_NO_NUMBER if field and field.shape in (*NUMERIC, "date") else _NO_TEXT)


def is_sum_of_money(field: Field | None) -> bool:
    """Such a sum hardly ever has three decimals, so its 1.299 may well be over a thousand."""
    return field is not None and field.name in _SUMS


def mark_in(cell: str) -> str:
    """What an answer about this cell is filed under: its prefix, its number in one spelling, or its text."""
    try:
        number = read_number(cell, "point")
    except ValueError:
        return as_typed(cell).casefold()
    return number.prefix.casefold() if number.prefix else spelled(number.value)


def read_cell(field: Field | None, cell: str, spelling: Spelling) -> Any:
    """None for no value, and a Quantity for a number. No field means a condition or feature. Raises ValueError."""
    if isinstance(cell, WithUnit) and (field is None or field.shape == "count"):
        cell = Exact(cell.partition(" ")[0])  # a requirement compares numbers, and these have no unit of their own
    if is_blank(cell, field):
        return None
    if spelling.missing and (field is None or field.shape != "text") and mark_in(cell) in spelling.missing:
        return None
    if field is None:
        return read_fact(cell, spelling.mark)
    match field.shape:
        case "text":
            return one_line(_COLOUR_CODE.sub("", as_typed(cell))) or None
        case "date":
            return read_date(cell, spelling.order)
        case "choice":
            return _choice(field, cell)
        case "flag":
            return _flag(cell)
        case "facts":
            return read_facts(cell)
        case "list":
            return json.loads(cell) if cell.startswith("[") else re.split(r"\s*[,;]\s*", cell.strip())
    return _quantity(field, cell, spelling)


def read_typed(kind: Kind, name: str, text: str) -> Any:
    """What a person typed for a field. Raises ValueError."""
    if not field_of(kind, name) and not name.startswith(f"{FACTS[kind]}."):
        raise ValueError(f"is not a field; the fields are {', '.join(FIELDS[kind])}")
    return typed(field_of(kind, name), text)


def typed(field: Field | None, text: str) -> Any:
    try:
        return read_cell(field, text, Spelling(None if is_sum_of_money(field) else mark_when_typed(text)))
    except UnclearNumber:
        if "," not in text:
            raise ValueError("could have a thousands mark; leave out the point, or add a fourth decimal") from None
        whole, fraction = text.replace(",", "").strip(), text.replace(",", ".").strip()
        raise ValueError(f"could be {whole} or {fraction}; write one of those") from None


def typed_number(text: str) -> Decimal:
    """A bare number. Raises ValueError."""
    number: Quantity | None = typed(FIELDS["evidence"]["value"], text)
    if number is None or number.unit:
        raise ValueError("must be a number, without a unit")
    return number.value


def _quantity(field: Field, cell: str, spelling: Spelling) -> Quantity:
    if field.shape == "amount" and squashed(cell) == "free":
        return Quantity(Decimal(0))
    number = read_number(cell, "point" if isinstance(cell, Exact) else spelling.mark)
    if number.prefix and number.prefix.casefold() not in spelling.labels:
        raise ValueError("is not a plain number")
    if field.shape == "count" and (number.unit or number.value != number.value.to_integral_value()):
        raise ValueError("is not a whole number")
    return number


def _choice(field: Field, cell: str) -> str:
    for code, words in field.choices.items():
        if squashed(cell) in (squashed(code), squashed(words)):
            return code
    raise ValueError(f"is not one of {', '.join(code.lower() for code in field.choices)}")


def _flag(cell: str) -> bool:
    flag = (FLAGS | {"1": True, "0": False}).get(squashed(cell))
    if flag is None:
        raise ValueError("is not yes or no")
    return flag
