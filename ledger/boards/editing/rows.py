"""Values of fields put together as a stored row, and the rows that correct or retract another."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from core.engine.cost import offer_name
from core.engine.instants import iso
from core.files.appending import as_line
from core.files.board_files import BoardFiles
from core.files.faults import validation_faults
from core.files.numbers import spelled
from core.files.rows import IMPORTED_FROM, MAX_LINE_LENGTH, RowLine
from core.files.rowset import RowSet
from core.records.evidence import Evidence
from core.records.price import Price
from ledger.boards.editing.fields import FIELDS, METERS, WHERE, Kind, in_words, label_of
from ledger.boards.editing.quantities import WrongNumber, measured, priced

Fields = dict[str, Any]
AnyRow = Evidence | Price

SAMPLE_MARK = "sample"

_NO_AMOUNT = "It has no price or fee. A blank is not free: write 0 for that."


class BadRow(ValueError):
    def __init__(self, *complaints: tuple[str | None, str]) -> None:
        super().__init__(complaints)
        self.complaints = complaints  # each a field, and what is wrong with it

    def sentences(self, kind: Kind) -> list[str]:
        return [
            _NO_AMOUNT
            if text.startswith("one of delivered_price")
            else f"{label_of(kind, name)}: {in_words(kind, text)}."
            for name, text in self.complaints
        ]


def rows_of(files: BoardFiles, kind: Kind) -> RowSet[Any]:
    return files.evidence if kind == "evidence" else files.prices


def assembled(kind: Kind, values: Mapping[str, Any]) -> Fields:
    """From values by dotted name, as `read_cell` gives them. Raises BadRow where their units disagree."""
    flat = {name: value for name, value in values.items() if value is not None}
    try:
        flat = measured(flat) if kind == "evidence" else priced(flat)
    except WrongNumber as error:
        raise BadRow((error.field, str(error))) from None
    fields: Fields = {}
    for name in sorted(flat, key=_order(kind).__getitem__):
        group, _, member = name.partition(".")
        if name.startswith(f"{WHERE}."):
            fields.setdefault(group, {}).setdefault("where", {})[name.removeprefix(f"{WHERE}.")] = flat[name]
        elif member:
            fields[group] = fields.get(group, {}) | {member: flat[name]}
        else:
            fields[name] = flat[name]
    if {"low", "high"} & fields.get("uncertainty", {}).keys() and "kind" not in fields["uncertainty"]:
        raise BadRow(("uncertainty.kind", "is needed where an interval is given"))
    return fields


def checked(kind: Kind, fields: Fields, file: str = "", number: int = 0) -> RowLine[Any]:
    """The row as the workspace will read it back. Raises BadRow."""
    try:
        row = _adapter(kind).validate_python(fields)
    except ValidationError as error:
        faults = validation_faults(error, file, lambda _: None)
        raise BadRow(*((fault.field, fault.message) for fault in faults)) from None
    text = as_line({"id": fields["id"]} | fields)
    if len(text) > MAX_LINE_LENGTH:
        raise BadRow((None, f"it has more than {MAX_LINE_LENGTH:,} characters, which is the limit"))
    return RowLine(row, file, number, text)


def new_id(fields: Mapping[str, Any], taken: Container[str]) -> str:
    """Readable, and made from all that the row will say: two machines give one id only to identical rows."""
    content = json.dumps(fields, sort_keys=True, default=str)
    words = slug(" ".join(str(fields.get(name, "")) for name in ("product", "metric", "plan")))
    return unused(f"{words}-{hashlib.sha256(content.encode()).hexdigest()[:12]}".lstrip("-"), taken)


def unused(name: str, taken: Container[str]) -> str:
    return next(each for each in _numbered(name) if each not in taken)


def slug(text: str, longest: int = 48) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:longest].strip("-")


def stored(line: RowLine[Any]) -> Fields:
    """Every field of a row, unknown ones too, ready to be written again."""
    fields: Fields = json.loads(line.text, parse_constant=str)
    if isinstance(line.row, Price):
        amounts = (name for name, field in FIELDS["prices"].items() if field.shape == "amount")
        fields |= {name: getattr(line.row, name) for name in amounts} | {METERS: line.row.unit_prices or None}
    return {name: value for name, value in fields.items() if value is not None and name != IMPORTED_FROM}


def retraction(kind: Kind, line: RowLine[Any], now: datetime) -> Fields:
    """Dated now, so that earlier days still replay as they were. It has no id yet."""
    kept = [name for name, field in FIELDS[kind].items() if field.required or name == "region"]
    fields = {name: value for name, value in stored(line).items() if name in kept}
    return fields | dated_after(line.row, now) | {"supersedes": line.row.id, "retracted": True}


def dated_after(row: AnyRow, now: datetime) -> Fields:
    if isinstance(row, Evidence):
        return {"retrieved_at": str(max(now.date(), row.retrieved_at))}
    return {"verified_at": iso(max(now, row.verified_at))}


def marked(fields: Fields, sample: bool) -> Fields:
    """The mark travels with each row, so that a real workspace can refuse it wherever it has been copied."""
    return fields | {SAMPLE_MARK: True} if sample else fields


def subject_of(row: AnyRow) -> str:
    return row.metric if isinstance(row, Evidence) else offer_name(row)


def value_of(row: AnyRow) -> str:
    if isinstance(row, Evidence):
        digits = 5 if row.observations else 12  # a mean has no digits of its own to be checked against the file
        return "No value" if row.value is None else f"{row.value:.{digits}g} {row.unit}"
    terms = ((row.delivered_price, ""), (row.monthly_fee, " a month"), (row.unit_price, f" per {row.unit}"))
    further = ((amount, f" per {unit}") for unit, amount in row.unit_prices.items())
    return " + ".join(f"{spelled(sum_)} {row.currency}{per}" for sum_, per in (*terms, *further) if sum_ is not None)


def has_no_width(fields: Fields) -> bool:
    """Such an interval would claim a certainty that no test has. Only a baseline is exact."""
    interval = fields.get("uncertainty", {})
    return "low" in interval and interval["low"] == interval.get("high")


def _numbered(name: str) -> Iterator[str]:
    number = 1
    while True:
        yield name if number == 1 else f"{name}-{number}"
        number += 1


class _Places(dict[str, int]):
    def __missing__(self, _name: str) -> int:
        return len(self)


@cache
def _order(kind: Kind) -> _Places:
    return _Places({name: place for place, name in enumerate(FIELDS[kind])})


@cache
def _adapter(kind: Kind) -> TypeAdapter[Any]:
    return TypeAdapter(Evidence if kind == "evidence" else Price)
