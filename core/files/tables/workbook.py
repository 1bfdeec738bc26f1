"""The sheets of an XLSX workbook, with each cell as its author sees it."""

import io
import re
import warnings
import zipfile
import zlib
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.exceptions import InvalidFileException

from core.files.numbers import spelled
from core.files.tables.grid import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, Exact, Grid, Row, Span, check_size
from core.files.text import MEGABYTE

UNCALCULATED = "=formula without a saved result"

# The streaming reader, the only one whose memory is bounded, reports neither of these.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_NO_RESULT = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_END_OF_ROW = re.compile(rb"</(?:\w+:)?row>")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_DAMAGE = (zipfile.BadZipFile, zlib.error, InvalidFileException, SyntaxError, LookupError, TypeError, EOFError, OSError)
_NEVER_READ = ("xl/calcChain", "xl/pivotCache", "xl/externalLinks", "xl/media")
_MOST_TAGS = 500_000
_LAST_SHEET_ROW = 1_048_576


def read_workbook(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
            _check_archive(archive)
            try:
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            except ValueError as error:  # in openpyxl's words, where ours are meant to be read
                raise InvalidFileException from error
            shown: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_grid(sheet, archive.read(sheet._worksheet_path)) for sheet in shown]
    except (*_DAMAGE, RuntimeError):
        raise ValueError("this workbook is damaged, cut short or locked with a password; save it again") from None


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if not any(name.startswith("xl/workbook") and name.endswith(".xml") for name in names):
        kind = "an OpenDocument file" if "content.xml" in names else "a ZIP archive or a document"
        raise ValueError(f"this is {kind}, not an XLSX workbook; save the table as XLSX or CSV")
    # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise ValueError(f"it unpacks to {unpacked / MEGABYTE:,.0f} MB; the limit is {limit} MB. Save the sheet as CSV")
    for name in names:
        if name.startswith(_NEVER_READ):
            continue
        pieces = [archive.read(name)]
        if name.startswith("xl/worksheets/"):
            check_size(cells=pieces[0].count(b"<c"))
            pieces = _END_OF_ROW.split(pieces[0], maxsplit=MAX_ROWS + 2)
            check_size(rows=len(pieces) - 2)
        # Rows are read one by one. All else, such as shared texts and styles, is loaded whole at many times its size.
        if any(piece.count(b"<") > _MOST_TAGS for piece in pieces):
            raise ValueError(f"its part {name} has more than {_MOST_TAGS:,} tags, the limit. Save the sheet as CSV")


def _grid(sheet: Any, xml: bytes) -> Grid:
    grid = Grid(name=sheet.title, noun="row")
    for first, last in _MERGED.findall(xml):
        (top, left), (bottom, right) = coordinate_to_tuple(first.decode()), coordinate_to_tuple(last.decode())
        grid.spans.append(Span(top, left - 1, bottom, min(right, MAX_COLUMNS) - 1))
    uncalculated = {coordinate_to_tuple(place.decode()) for place in _NO_RESULT.findall(xml)}
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
    total = 0
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        total += len(cells)
        check_size(rows=number if number > _LAST_SHEET_ROW else 0, cells=total)
        texts = [UNCALCULATED if (number, at) in uncalculated else _text(cell) for at, cell in enumerate(cells, 1)]
        while texts and not texts[-1].strip():
            texts.pop()
        if texts:
            check_size(columns=len(texts))
            grid.rows.append(Row(number, texts))
    return grid


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, time):
        value = datetime.combine(date.min, value, None) - datetime.combine(date.min, time())
    if isinstance(value, timedelta):
        return Exact(f"{spelled(Decimal(str(value.total_seconds())))} s")
    number = Decimal(f"{value:.15g}")  # all that a spreadsheet keeps; beyond it is binary noise
    if "%" in _LITERAL.sub("", cell.number_format or ""):
        return Exact(f"{spelled(number * 100)}%")
    return Exact(spelled(number))
