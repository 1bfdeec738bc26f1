"""A CSV file of raw observations, and the lines of it that an evidence row selects."""

import csv
import hashlib
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from core.files.faults import Fault, quoted
from core.files.pasted import without_pasted
from core.files.text import MEGABYTE, decode, read_bytes
from core.records.evidence import Observations
from core.records.fields import LARGEST_NUMBER, as_typed
from core.records.rules import FIRST_RULES, RULES
from core.stats.sample import Sample
from core.stats.votes import Poll

MAX_FILE_BYTES = 64 * MEGABYTE
MAX_LINES = 1_000_000
MAX_COLUMNS = 200
DEFAULT_CLUSTERS = ("listener", "item", "unit")
RETEST_COLUMNS = ("listener", "item")
SIDES = ("left", "right")  # of a vote

_LINES_ABOVE_HEADER = 20
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_COMMA_NUMBER = re.compile(r"[+-]?\d+,\d+")
_MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class BadCells(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(str(faults[0]))
        self.faults = tuple(faults)


class ObservationTable:
    """Raises ValueError for a file that cannot be read, and BadCells for one with faulty lines."""

    def __init__(self, path: Path, name: str) -> None:
        data = read_bytes(path, MAX_FILE_BYTES)
        text = decode(data)
        if (count := text.count("\n")) > MAX_LINES:
            raise ValueError(f"the file has {count:,} lines; the limit is {MAX_LINES:,}")
        self._name = name
        self._line_numbers: list[int] = []
        self._columns: dict[str, list[str]] = {}
        self._groups: dict[tuple[str, ...], dict[tuple[str, ...], list[int]]] = {}
        self._decimal_commas: dict[str, bool] = {}
        self._polls: dict[object, Poll] = {}
        self._parse(text)
        self.sha256 = hashlib.sha256(data).hexdigest()
        self._hashes = {self.sha256, *_hashes_of_other_savings(text)}

    def has_hash(self, sha256: str) -> bool:
        return sha256.lower() in self._hashes

    def select(self, wanted: Observations, rules: int = RULES, also: Sequence[str] = ()) -> Sample:
        """Raises ValueError if the row asks for what is not here, and BadCells for numbers that cannot be read.

        The columns in `also` are given as clusters too, if the file has them all.
        """
        where = {_heading(name): as_typed(value) for name, value in wanted.where.items()}
        if wanted.clusters is None:
            clusters = [name for name in DEFAULT_CLUSTERS if name in self._columns]
        else:
            clusters = [_heading(name) for name in wanted.clusters]
        sides = SIDES if wanted.votes_for else ()
        if absent := [name for name in (*where, *clusters, *sides) if name not in self._columns]:
            raise ValueError(f"it has no column {quoted(absent[0])}, only {', '.join(self._columns)}")
        lines = self._lines_where(where)
        if not lines:
            asked = " and ".join(f"{name} {quoted(value)}" for name, value in where.items())
            raise ValueError(f"it has no line with {asked}" if where else "it has no lines")
        if wanted.votes_for and wanted.against:
            key = tuple(sorted(where.items())), tuple(clusters), wanted.against
            if key not in self._polls:
                self._polls[key] = self._poll(self._unpasted(lines, [*clusters, *sides]), clusters, wanted.against)
            return self._polls[key].sample_for(wanted.votes_for)
        if rules > FIRST_RULES:
            lines = self._unpasted(lines, clusters)
        faults: list[Fault] = []
        values = self._numbers("value", lines, faults)
        denominators = self._numbers("denominator", lines, faults) if "denominator" in self._columns else None
        if faults:
            raise BadCells(faults)
        clusters += also if all(name in self._columns for name in also) else ()
        return Sample(values, denominators, self._cells(clusters, lines))

    def _cells(self, names: Iterable[str], lines: Sequence[int]) -> dict[str, list[str]]:
        return {name: list(map(self._columns[name].__getitem__, lines)) for name in names}

    def _unpasted(self, lines: Sequence[int], clusters: Sequence[str]) -> list[int]:
        return [lines[place] for place in without_pasted(self._cells(self._columns, lines), clusters)]

    def _poll(self, lines: Sequence[int], clusters: Sequence[str], reference: str) -> Poll:
        faults: list[Fault] = []
        shares, (left, right) = self._numbers("value", lines, faults), self._cells(SIDES, lines).values()
        for line, share, one, other in zip(lines, shares, left, right, strict=False):
            if share not in (0, 0.5, 1):
                message = f"must be 1 if left won, 0 if right won, or 0.5 for a tie, not {share:g}"
                faults.append(Fault(self._name, self._line_numbers[line], "value", message))
            elif one == other or not (one and other):
                faults.append(Fault(self._name, self._line_numbers[line], "right", "a vote needs two products"))
        if faults:
            raise BadCells(faults)
        return Poll(left, right, shares, self._cells(clusters, lines), reference)

    def _parse(self, text: str) -> None:
        stream = io.StringIO(text)
        header_line, separator, headings = _find_header(stream)
        named = [heading for heading in headings if heading]
        if len(headings) > MAX_COLUMNS:
            raise ValueError(f"the file has {len(headings):,} columns; the limit is {MAX_COLUMNS}")
        if repeated := [heading for heading in named if named.count(heading) > 1]:
            raise BadCells([Fault(self._name, header_line, repeated[0], "two columns have this name")])
        self._columns = {heading: [] for heading in named}
        places = [(headings.index(heading), column) for heading, column in self._columns.items()]
        width = places[-1][0] + 1
        faults = []
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if not "".join(cells).strip():
                    continue
                if len(cells) < width or "".join(cells[len(headings) :]).strip():
                    message = f"this line has {len(cells)} cells, but the header has {len(headings)}"
                    faults.append(Fault(self._name, header_line + reader.line_num, None, message))
                    continue
                self._line_numbers.append(header_line + reader.line_num)
                for place, column in places:
                    column.append(sys.intern(as_typed(cells[place])))
        except csv.Error as error:
            faults.append(Fault(self._name, header_line + reader.line_num, None, f"this is not valid CSV: {error}"))
        if faults:
            raise BadCells(faults)

    def _lines_where(self, where: dict[str, str]) -> Sequence[int]:
        if not where:
            return range(len(self._line_numbers))
        # Many rows select from one file by the same columns, so it is grouped by them once.
        names = tuple(sorted(where))
        if names not in self._groups:
            groups = self._groups[names] = {}
            for line, key in enumerate(zip(*(self._columns[name] for name in names), strict=True)):
                groups.setdefault(key, []).append(line)
        return self._groups[names].get(tuple(where[name] for name in names), ())

    def _numbers(self, name: str, lines: Sequence[int], faults: list[Fault]) -> list[float]:
        column = self._columns[name]
        if name not in self._decimal_commas:
            self._decimal_commas[name] = _uses_decimal_commas(set(column))
        read: dict[str, float] = {}
        for line in lines:
            if (cell := column[line]) not in read:
                try:
                    read[cell] = _number(cell, self._decimal_commas[name], signed=name == "value")
                except ValueError as error:
                    faults.append(Fault(self._name, self._line_numbers[line], name, str(error)))
        return [] if faults else [read[column[line]] for line in lines]


def _heading(cell: str) -> str:
    return as_typed(cell).casefold()


def _find_header(stream: io.StringIO) -> tuple[int, str, list[str]]:
    """The first line that names a value column, and the separator that makes it do so."""
    for number, line in enumerate(islice(stream, _LINES_ABOVE_HEADER + 1), start=1):
        for separator in sorted(",;\t|", key=line.count, reverse=True):
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error:
                continue
            if "value" in (headings := [_heading(cell) for cell in cells]):
                return number, separator, headings
    raise ValueError('it has no header line with a "value" column')


def _uses_decimal_commas(cells: set[str]) -> bool:
    """Only when the column proves it: 1,234 alone could be either."""
    proof = any(_COMMA_NUMBER.fullmatch(cell) and not _MAY_BE_THOUSANDS.fullmatch(cell) for cell in cells)
    return proof and not any("." in cell for cell in cells)


def _number(cell: str, decimal_comma: bool, signed: bool) -> float:
    text = (cell.replace(",", ".") if decimal_comma else cell).replace("\u2212", "-")
    if not cell:
        raise ValueError("is blank; give the number, or remove the line")
    if not _NUMBER.fullmatch(text) or abs(float(text)) > LARGEST_NUMBER:
        raise ValueError(f"must be a finite number such as 1234.5, not {quoted(cell)}")
    if float(text) < 0 and not signed:
        raise ValueError(f"must be at least 0, not {cell}")
    return float(text)


def _hashes_of_other_savings(text: str) -> Iterator[str]:
    """Git and editors change line ends, encodings and the last newline without changing one observation."""
    body = text.rstrip("\n").encode()
    for line_end in (b"\n", b"\r\n"):
        digest = hashlib.sha256(body.replace(b"\n", line_end))
        yield digest.hexdigest()
        digest.update(line_end)
        yield digest.hexdigest()
