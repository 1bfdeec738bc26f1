"""The sheets of a zipped workbook (XLSX or ODS), with each cell as its author sees it."""

import io
import re
import warnings
import zipfile
import zlib
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.exceptions import InvalidFileException

from core.files.tables.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Grid,
    MergedCells,
    PastALimit,
    check_size,
)
from core.files.tables.ods import read_ods
from core.files.tables.sheet_cells import DAMAGED, UNCALCULATED, add_row, shown
from core.files.text import MEGABYTE

# The streaming reader, the only one whose memory is bounded, reports neither of these.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_NO_RESULT = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_END_OF_ROW = re.compile(rb"</(?:\w+:)?(?:table-)?row>")
_DAMAGE = (zipfile.BadZipFile, zlib.error, InvalidFileException, SyntaxError, LookupError, TypeError, EOFError, OSError)
_NEVER_READ = ("xl/calcChain", "xl/pivotCache", "xl/externalLinks", "xl/media", "Pictures/", "Thumbnails/")
_MOST_TAGS = 500_000
_LAST_SHEET_ROW = 1_048_576


class _NoWorkbook(ValueError):
    pass


def read_workbook(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
            _check_archive(archive)
            if _is_ods(archive):
                return read_ods(archive.open("content.xml"))
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_grid(sheet, archive.read(sheet._worksheet_path)) for sheet in visible]
    except (PastALimit, _NoWorkbook):
        raise
    except (*_DAMAGE, RuntimeError, ValueError):
        raise ValueError(DAMAGED) from None


def _is_ods(archive: zipfile.ZipFile) -> bool:
    return "mimetype" in archive.namelist() and b"opendocument.spreadsheet" in archive.open("mimetype").read(100)


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if not _is_ods(archive) and not any(name.startswith("xl/workbook") and name.endswith(".xml") for name in names):
        raise _NoWorkbook("this is a ZIP archive or a document, not a workbook; save the table as XLSX or CSV")
    # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise PastALimit(f"it unpacks to {unpacked / MEGABYTE:,.0f} MB; the limit is {limit} MB. Save the sheet as CSV")
    for name in names:
        if name.startswith(_NEVER_READ):
            continue
        pieces = [archive.read(name)]
        if name.startswith("xl/worksheets/") or name == "content.xml":
            check_size(cells=pieces[0].count(b"<c"))
            pieces = _END_OF_ROW.split(pieces[0], maxsplit=MAX_ROWS + 2)
            check_size(rows=len(pieces) - 2)
        # Rows are read one by one. All else, such as shared texts and styles, is loaded whole at many times its size.
        if any(piece.count(b"<") > _MOST_TAGS for piece in pieces):
            raise PastALimit(f"its part {name} has more than {_MOST_TAGS:,} tags, the limit. Save the sheet as CSV")


def _grid(sheet: Any, xml: bytes) -> Grid:
    grid = Grid(name=sheet.title, noun="row")
    for first, last in _MERGED.findall(xml):
        (top, left), (bottom, right) = coordinate_to_tuple(first.decode()), coordinate_to_tuple(last.decode())
        grid.spans.append(MergedCells(top, left - 1, bottom, min(right, MAX_COLUMNS) - 1))
    uncalculated = {coordinate_to_tuple(place.decode()) for place in _NO_RESULT.findall(xml)}
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
    total = 0
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        total += len(cells)
        check_size(rows=number if number > _LAST_SHEET_ROW else 0, cells=total)
        texts = [shown(cell.value, cell.number_format or "") for cell in cells]
        add_row(
            grid, number, [UNCALCULATED if (number, at) in uncalculated else text for at, text in enumerate(texts, 1)]
        )
    return grid
