"""A rater's sheet: written blank, and read back however a spreadsheet has saved it."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from core.files.inert import fit_for_xml
from core.files.tables.encodings import UnclearEncoding
from core.files.tables.formats import read_grids
from core.files.tables.grid import MAX_FILE_BYTES
from core.files.tables.table import find_table
from core.files.text import read_bytes
from ledger.editing.fields import squashed
from ledger.errors import Refusal
from ledger.own_tests.keys import Key

FAILED = "failed"

_WIDTHS = {"Rater": 10, "Code": 12, "Script": 28, "File": 24, "Rating": 10}
_NEEDED = ("rater", "code", "rating")


class Entry(NamedTuple):
    place: str  # its file and row
    rater: str
    code: str
    rating: str


def blank_sheet(key: Key, rater: str, files: Mapping[str, str], is_sample: bool) -> bytes:
    """`files` are by code, in the order in which this rater meets them."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Ratings"
    scale = f"from {key.worst:g} (worst) to {key.best:g} (best)"
    above = [
        f"{'SAMPLE: ' * is_sample}{key.question}",
        f"Work from the top. Open each file, and rate it {scale} in the last column.",
        f"If a file is broken or holds no attempt at the task, write {FAILED}.",
    ]
    rows = [[rater, code, key.codes[code][1], file] for code, file in files.items()]
    for number, texts in enumerate([*([line] for line in above), [], list(_WIDTHS), *rows], start=1):
        for place, text in enumerate(texts, start=1):
            sheet.cell(number, place, fit_for_xml(text)).data_type = "s"  # openpyxl takes a leading = for a formula
    first, last = sheet.max_row - len(rows) + 1, sheet.max_row
    for cell in (sheet["A1"], *sheet[first - 1]):
        cell.font = Font(bold=True)
    for number, file in enumerate(files.values(), start=first):
        sheet[f"D{number}"].hyperlink, sheet[f"D{number}"].style = quote(file), "Hyperlink"
    for letter, width in zip("ABCDE", _WIDTHS.values(), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = f"A{first}"
    (low, high), typed = sorted((key.worst, key.best)), f"E{first}"
    rule = f'OR({typed}="{FAILED}",AND(ISNUMBER({typed}),{typed}>={low!r},{typed}<={high!r}))'
    check = DataValidation("custom", rule, showErrorMessage=True, error=f"Give a number {scale}, or write {FAILED}.")
    check.add(f"{typed}:E{last}")
    sheet.add_data_validation(check)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def read_sheet(path: Path) -> list[Entry]:
    try:
        # Only codes and numbers are read, so any encoding that keeps Latin letters will do for an old CSV.
        data = read_bytes(path, MAX_FILE_BYTES)
        try:
            grids = read_grids(data, path.suffix, None, _is_heading)
        except UnclearEncoding:
            grids = read_grids(data, path.suffix, "latin-1", _is_heading)
        table = find_table(next((grid for grid in grids if grid.name == "Ratings"), grids[0]), _is_heading)
    except ValueError as error:
        raise Refusal(f"{path.name} cannot be read: {error}.") from None
    headings, noun = [squashed(heading) for heading in table.headings], table.grid.noun
    if absent := [name for name in _NEEDED if name not in headings]:
        raise Refusal(f"{path.name} is not a rating sheet: it has no column {absent[0].capitalize()}.")
    if table.broken:
        raise Refusal(f"{path.name}, {noun} {table.broken[0][0]}: {table.broken[0][1]}.")
    entries = []
    for row in table.rows:
        rater, code, rating = (row.cells[headings.index(name)].strip() for name in _NEEDED)
        if code or rating:
            entries.append(Entry(f"{path.name}, {noun} {row.number}", rater.upper(), code.upper(), rating))
    return entries


def _is_heading(cell: str) -> bool:
    return squashed(cell) in (*_NEEDED, "script", "file")
