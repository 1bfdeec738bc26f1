"""One JSON Lines file of evidence or prices: its sound rows, and its faults with what each may touch."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from core.files.conflicts import MARKER, markers_at
from core.files.faults import Fault, validation_faults
from core.files.sources import json_complaint
from core.files.text import MEGABYTE, decode, read_bytes
from core.records.board import Board
from core.records.evidence import Evidence
from core.records.fields import as_typed
from core.records.plain import plain_evidence
from core.records.price import Price

MAX_FILE_BYTES = 128 * MEGABYTE
MAX_LINES = 500_000
MAX_LINE_LENGTH = 100_000
MAX_FAULTS = 20_000
IMPORTED_FROM = "imported_from"

_KEEP_BOTH = "keep the rows of both, and delete only the lines that begin with <<<<<<<, |||||||, ======= and >>>>>>>"

Row = TypeVar("Row", Evidence, Price)


class Subject(NamedTuple):
    """What a faulty row is about. None stands for anything: that field is missing or cannot be read."""

    product: str | None = None
    metric: str | None = None
    region: str | None = None
    source_id: str | None = None

    def is_on(self, board: Board) -> bool:
        return (
            (self.product is None or any(self.product == candidate.product for candidate in board.candidates))
            and (self.metric is None or any(self.metric == metric.id for metric in board.metrics))
            and board.covers(self.region)
        )


NO_BOARD = Subject(product="")  # no candidate has this name


class RowLine(NamedTuple, Generic[Row]):
    row: Row
    file: str
    number: int
    text: str

    @property
    def subject(self) -> Subject:
        if isinstance(self.row, Evidence):
            return Subject(self.row.product, self.row.metric, None, self.row.source_id)
        return Subject(self.row.product, None, self.row.region, self.row.source_id)

    def content(self: "RowLine[Any]") -> dict[str, Any]:
        """Every field as written, unknown ones too, apart from layout and from null against absent."""
        fields: dict[str, Any] = json.loads(self.text, parse_float=Decimal, parse_constant=str, object_hook=_given)
        # Two editors who import one result from their own copies of a spreadsheet have written the same row.
        fields.pop(IMPORTED_FROM, None)
        return fields

    def fault(self: "RowLine[Any]", field: str, message: str) -> Fault:
        return Fault(self.file, self.number, field, message)


@dataclass(frozen=True, slots=True)
class BrokenLine:
    faults: tuple[Fault, ...]
    subject: Subject
    id: str | None = None
    supersedes: str | None = None


@dataclass
class RowFile(Generic[Row]):
    lines: list[RowLine[Row]] = field(default_factory=list)
    broken: list[BrokenLine] = field(default_factory=list)


def read_evidence_file(root: Path, name: str, earlier: RowFile[Evidence] | None = None) -> RowFile[Evidence]:
    """Lines that an `earlier` reading also held are not parsed again."""

    def parse(text: str) -> Evidence:
        row: Evidence = plain_evidence(text) or _adapter(Evidence).validate_json(text)
        return row

    return _read(root, name, parse, earlier, narrowed_by="metric")


def read_price_file(root: Path, name: str, earlier: RowFile[Price] | None = None) -> RowFile[Price]:
    def parse(text: str) -> Price:
        # Not validate_json, which would pass money through a float.
        price: Price = _adapter(Price).validate_python(json.loads(text, parse_float=Decimal))
        return price

    return _read(root, name, parse, earlier, narrowed_by="region")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _read(
    root: Path, name: str, parse: Callable[[str], Row], earlier: RowFile[Row] | None, narrowed_by: str
) -> RowFile[Row]:
    found: RowFile[Row] = RowFile()
    try:
        texts = _lines_of(root / name)
    except ValueError as error:
        found.broken.append(BrokenLine((Fault(name, None, None, str(error)),), Subject()))
        return found
    known = {line.text: line for line in earlier.lines} if earlier else {}
    fault_count, markers = 0, []
    for number, untrimmed in enumerate(texts, start=1):
        if not (text := untrimmed.strip()):
            continue
        if known and (same := known.get(text)):
            found.lines.append(same if same.number == number else same._replace(number=number))
            continue
        try:
            if len(text) > MAX_LINE_LENGTH:
                raise ValueError(f"the line has {len(text):,} characters; the limit is {MAX_LINE_LENGTH:,}")
            found.lines.append(tuple.__new__(RowLine, (parse(text), name, number, text)))  # twice as quick as RowLine()
        except (ValueError, ArithmeticError, RecursionError) as error:
            if MARKER.fullmatch(text):
                markers.append((number, text[0]))
                fault_count += 1
            else:
                found.broken.append(_broken_line(name, number, text, error, narrowed_by))
                fault_count += len(found.broken[-1].faults)
            if fault_count > MAX_FAULTS:
                fault = Fault(name, number, None, f"more than {MAX_FAULTS:,} faults: the rest was not read")
                found.broken.append(BrokenLine((fault,), Subject()))
                break
    found.broken += _conflicts(name, markers, found.lines)
    return found


def _conflicts(name: str, markers: list[tuple[int, str]], lines: list[RowLine[Row]]) -> Iterator[BrokenLine]:
    """One fault for each run of markers. It touches the rows between them, on which the merge has yet to decide."""
    spans: list[list[int]] = []
    is_open = False
    for number, sign in markers:
        if sign == "<" or not is_open:
            spans.append([number, number])
        spans[-1][1], is_open = number, sign != ">"
    for first, last in spans:
        start, end = (bisect_left(lines, number, key=lambda line: line.number) for number in (first, last))
        fault = markers_at(name, first, _KEEP_BOTH)
        for subject in {line.subject for line in lines[start:end]} or {NO_BOARD}:
            yield BrokenLine((fault,), subject)


def _lines_of(path: Path) -> list[str]:
    text = decode(read_bytes(path, MAX_FILE_BYTES))
    if (count := text.count("\n")) > MAX_LINES:
        raise ValueError(f"the file has {count:,} lines; the limit is {MAX_LINES:,}, so split it")
    if re.match(r"\s*(\[\s*\{|\{[ \t]*\n)", text):
        raise ValueError("this is laid out as one JSON document; write each row as one whole {...} on its own line")
    return text.split("\n")  # not splitlines, which also splits at characters that JSON text may hold


def _broken_line(name: str, number: int, text: str, error: Exception, narrowed_by: str) -> BrokenLine:
    try:
        fields = json.loads(text) if len(text) <= MAX_LINE_LENGTH else None
    except (ValueError, RecursionError) as cause:
        fields, error = None, cause
    if isinstance(error, ValidationError):
        faults = tuple(validation_faults(error, name, lambda _: number))
    else:
        faults = (Fault(name, number, None, _complaint(error)),)

    def legible(key: str) -> str | None:
        value = fields.get(key) if isinstance(fields, dict) else _salvage(text, key)
        return as_typed(str(value)) or None if type(value) in (str, int) else None

    narrowing = {narrowed_by: legible(narrowed_by)}
    subject = Subject(product=legible("product"), source_id=legible("source_id"), **narrowing)
    return BrokenLine(faults, subject, legible("id"), legible("supersedes"))


def _complaint(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return json_complaint(error)
    if isinstance(error, RecursionError):
        return "lists or objects are nested too deeply"
    return "a number is far too large" if isinstance(error, ArithmeticError) else str(error)


def _salvage(text: str, key: str) -> str | None:
    """A field of a line that is not JSON, if it shows whole and the line does not hold parts of two rows."""
    if len(text) > MAX_LINE_LENGTH or text.count('"id"') > 1:
        return None
    values = re.findall(rf'"{key}"\s*:\s*"([^"\\]*)"\s*(?:[,}}]|$)', text)
    return values[0] if len(values) == 1 else None


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
