"""Cells as any format gives them, before headings are found, and the limits on their number."""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.files.text import MEGABYTE

MAX_FILE_BYTES = 32 * MEGABYTE
MAX_YAML_BYTES = 8 * MEGABYTE
MAX_UNPACKED_BYTES = 48 * MEGABYTE
MAX_ROWS = 250_000
MAX_COLUMNS = 500
MAX_CELLS = 3_000_000
MAX_CHARACTERS = 64_000_000
MAX_DEPTH = 20


class PastALimit(ValueError):
    pass


class Exact(str):
    """A number that its format stores as one, so that 1.234 has only one reading."""

    __slots__ = ()


class WithUnit(Exact):
    """A stored number, then a space and the unit that only its cell's format adds."""

    __slots__ = ()


class Quoted(str):
    """What its format marks as text, even if it looks like a number."""

    __slots__ = ()


class GridRow(NamedTuple):
    number: int
    cells: list[str]


class MergedCells(NamedTuple):
    """Merged cells. Rows are numbered from 1 and columns from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(eq=False)
class Grid:
    name: str = ""  # of the sheet
    noun: str = "line"  # what its author would call a row
    rows: list[GridRow] = field(default_factory=list)  # none is empty
    headings: list[str] | None = None  # where the format itself names the columns
    preamble: list[str] = field(default_factory=list)  # what the file says outside the table
    separator: str | None = None
    spans: list[MergedCells] = field(default_factory=list)
    cut_short: bool = False  # its last row ends early


def check_size(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    for count, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise PastALimit(f"it has more than {limit:,} {noun}, which is the limit; split it")


def too_deep() -> ValueError:
    return ValueError(f"its lists or objects are nested more than {MAX_DEPTH} deep, which is the limit")


def column_letter(position: int) -> str:
    before, last = divmod(position, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
