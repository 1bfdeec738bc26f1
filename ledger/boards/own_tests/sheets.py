"""A rater's sheet: written blank, and read back however a spreadsheet has saved it."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from core.files.inert import fit_for_xml
from core.files.tables.formats import read_grids
from core.files.tables.grid import MAX_FILE_BYTES
from core.files.tables.table import find_table
from core.files.text import read_bytes
from ledger.boards.editing.fields import squashed
from ledger.boards.own_tests.keys import PAIRS, RANKING, BlindingKey
from ledger.boards.own_tests.pairs import CHOICES
from ledger.errors import Refusal

FAILED = "failed"

_NEEDED = ("rater", "code", "rating")


class SheetLine(NamedTuple):
    place: str  # its file and row
    rater: str
    code: str
    rating: str


def blank_sheet(key: BlindingKey, rater: str, files: Mapping[str, Sequence[str]], is_sample: bool) -> bytes:
    """`files` are those of each line, by its code, in the order in which this rater meets them."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Ratings"
    shown = ("File A", "File B") if key.design == PAIRS else ("File",)
    widths = {"Rater": 10, "Code": 2 + 10 * len(shown), "Script": 28, **dict.fromkeys(shown, 24), "Rating": 10}
    above = [f"{'SAMPLE: ' * is_sample}{key.question}", *_instructions(key)]
    rows = [[rater, code, key.codes[code.partition("-")[0]][1], *own] for code, own in files.items()]
    for number, texts in enumerate([*([line] for line in above), [], list(widths), *rows], start=1):
        for place, text in enumerate(texts, start=1):
            sheet.cell(number, place, fit_for_xml(text)).data_type = "s"  # openpyxl takes a leading = for a formula
    first, last, letters = sheet.max_row - len(rows) + 1, sheet.max_row, "ABCDEF"[: len(widths)]
    for cell in (sheet["A1"], *sheet[first - 1]):
        cell.font = Font(bold=True)
    for number, own in enumerate(files.values(), start=first):
        for letter, file in zip("DE", own, strict=False):
            sheet[f"{letter}{number}"].hyperlink, sheet[f"{letter}{number}"].style = quote(file), "Hyperlink"
    for letter, width in zip(letters, widths.values(), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = f"A{first}"
    (low, high), typed = sorted((key.worst, key.best)), f"{letters[-1]}{first}"
    rule = f'OR({typed}="{FAILED}",AND(ISNUMBER({typed}),{typed}>={low!r},{typed}<={high!r}))'
    wanted = f"Give a number from {low:g} to {high:g}, or write {FAILED}."
    if key.design == PAIRS:
        rule, wanted = "OR({})".format(",".join(f'{typed}="{each}"' for each in CHOICES)), "Write A, B or tie."
    check = DataValidation("custom", rule, showErrorMessage=True, error=wanted)
    check.add(f"{typed}:{letters[-1]}{last}")
    sheet.add_data_validation(check)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _instructions(key: BlindingKey) -> tuple[str, str]:
    if key.design == PAIRS:
        return (
            "Work from the top. Open both files, and write the better one, A or B, in the last column, or write tie.",
            "A file that is broken, or holds no attempt at the task, loses.",
        )
    task = f"Open each file, and rate it from {key.worst:g} (worst) to {key.best:g} (best) in the last column."
    if key.design == RANKING:
        task = "Open all the files of a script, and give each its place in the last column: 1 is best. Equals may tie."
    return f"Work from the top. {task}", f"If a file is broken or holds no attempt at the task, write {FAILED}."


def read_sheet(path: Path) -> list[SheetLine]:
    try:
        # Only codes and numbers are read, so any encoding that keeps Latin letters will do for an old CSV.
        grids = read_grids(read_bytes(path, MAX_FILE_BYTES), path.suffix, "latin-1", _is_heading)
        table = find_table(next((grid for grid in grids if grid.name == "Ratings"), grids[0]), _is_heading)
    except ValueError as error:
        raise Refusal(f"{path.name} cannot be read: {error}.") from None
    headings, noun = [squashed(heading) for heading in table.headings], table.grid.noun
    if absent := [name for name in _NEEDED if name not in headings]:
        raise Refusal(f"{path.name} is not a rating sheet: it has no column {absent[0].capitalize()}.")
    if table.broken:
        raise Refusal(f"{path.name}, {noun} {table.broken[0][0]}: {table.broken[0][1]}.")
    lines = []
    for row in table.rows:
        rater, code, rating = (row.cells[headings.index(name)].strip() for name in _NEEDED)
        if code or rating:
            lines.append(SheetLine(f"{path.name}, {noun} {row.number}", rater.upper(), code.upper(), rating))
    return lines


def _is_heading(cell: str) -> bool:
    return squashed(cell) in (*_NEEDED, "script", "file")
