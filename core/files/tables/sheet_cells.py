"""A spreadsheet's cell as its author sees it, whichever program saved it."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from core.files.numbers import spelled
from core.files.tables.grid import Exact, Grid, GridRow, WithUnit, check_size

UNCALCULATED = "=formula without a saved result"
DAMAGED = "this workbook is damaged, cut short or locked with a password; save it again"

_LITERAL = re.compile(r'"[^"]*"|\\.')
_ZEROS = re.compile(r"[#,]*(0*)(?:\.(0*)#*)?(?:[_;].*)?")
# A bare $ in a format is whatever currency the reader's computer has, so it states nothing.
_UNIT = re.compile(r'\[\$([^\]\d-]+)|([€£])|[0#][\\ ]*" ?([^"\d\s]+)"')


def add_row(grid: Grid, number: int, texts: list[str]) -> None:
    while texts and not texts[-1].strip():
        texts.pop()
    if texts:
        check_size(columns=len(texts))
        grid.rows.append(GridRow(number, texts))


def shown(value: object, number_format: str = "") -> str:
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
    if "%" in (bare := _LITERAL.sub("", number_format)):
        return Exact(f"{spelled(number * 100)}%")
    # A comma after the digits shows the number in thousands, so the unit beside it is not the stored number's.
    if (unit := _UNIT.search(number_format)) and not re.search(r"[0#],(?![0#])", bare):
        return WithUnit(f"{spelled(number)} {unit[unit.lastindex or 0]}")
    # Zeros that the cell shows change no number, but version 1.10 is not 1.1, nor model 007 model 7.
    whole, _, fraction = spelled(number).partition(".")
    if (zeros := _ZEROS.fullmatch(number_format)) and whole.isdecimal() and "e" not in fraction:
        return Exact(f"{whole.zfill(len(zeros[1]))}.{fraction.ljust(len(zeros[2] or ''), '0')}".rstrip("."))
    return Exact(spelled(number))
