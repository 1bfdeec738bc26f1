"""Spreadsheets whose cells are only ever text, whoever wrote that text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LONGEST_CELL = 32_767


def inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA_START.match(cell) else cell


def inert_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without it Excel reads UTF-8 as Windows-1252
    # Every cell in quotes, or a spreadsheet that splits on semicolons could find a formula inside one.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows(map(inert, cells) for cells in rows)
    return text.getvalue()


def inert_xlsx(rows: Iterable[Sequence[str]], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for letter in "BCDEFGHIJKLMNOP":
        sheet.column_dimensions[letter].width = 24
    for texts in rows:
        cells = [WriteOnlyCell(sheet, fit_for_xml(text)[:_LONGEST_CELL]) for text in texts]
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"  # openpyxl takes a leading = for a formula
        sheet.append(cells)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("", text)
