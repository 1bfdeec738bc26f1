"""The sheets of an old Excel workbook (XLS), with each cell as its author sees it."""

import io
from datetime import timedelta
from typing import Any

import xlrd

from core.files.tables.grid import Grid, MergedCells, PastALimit, check_size
from core.files.tables.sheet_cells import DAMAGED, add_row, shown


def read_xls(data: bytes) -> list[Grid]:
    try:
        options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "logfile": io.StringIO()}
        with xlrd.open_workbook(file_contents=data, **options) as book:
            return [
                _grid(book, sheet) for sheet in map(book.sheet_by_index, range(book.nsheets)) if not sheet.visibility
            ]
    except PastALimit:
        raise
    except Exception:  # xlrd has no error of its own for a damaged record
        raise ValueError(DAMAGED) from None


def _grid(book: Any, sheet: Any) -> Grid:
    check_size(cells=sum(map(sheet.row_len, range(sheet.nrows))))
    grid = Grid(name=sheet.name, noun="row")
    grid.spans = [MergedCells(top + 1, left, below, beyond - 1) for top, below, left, beyond in sheet.merged_cells]
    for place in range(sheet.nrows):
        add_row(grid, place + 1, [_text(book, cell) for cell in sheet.row(place)])
    return grid


def _text(book: Any, cell: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return shown(bool(cell.value))
    if cell.ctype not in (xlrd.XL_CELL_DATE, xlrd.XL_CELL_NUMBER):
        return str(cell.value)
    known = book.format_map.get(book.xf_list[cell.xf_index].format_key)
    number_format = (known and known.format_str) or ""
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return shown(cell.value, number_format)
    if cell.value < 1 or number_format.lower().startswith(("[h", "[m", "[s")):
        return shown(timedelta(seconds=round(cell.value * 86400, 3)))
    return shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
