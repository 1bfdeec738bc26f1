"""CSV and its relatives, with the separator worked out from the text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from core.files.tables.grid import Grid, GridRow, PastALimit, check_size

_USUAL, _UNUSUAL = ",;\t|", ":~^ "
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")
_MOST_LINES_A_ROW = 4
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 100_000, 200


def read_delimited(text: str, is_field: Callable[[str], bool]) -> Grid:
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_USUAL + _UNUSUAL, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each, is_field))
    check_size(rows=text.count("\n") // _MOST_LINES_A_ROW, cells=text.count(separator))
    if separator != " ":  # a space typed after a closing quote is no part of the cell
        text = re.sub(rf'(?<=[^"{re.escape(separator)}\s])" +(?={re.escape(separator)}|\n)', '"', text)
    rows = _all_rows(text, separator)
    if separator == "|":
        rows = [row for row in rows if not all(_MARKDOWN_RULE.fullmatch(cell.strip() or "--") for cell in row.cells)]
    widths = [len(row.cells) for row in rows[-4:]]
    cut_short = not text.endswith("\n") and len(set(widths[:-1])) == 1 and widths[-1] < widths[0]
    return Grid(rows=rows, separator=separator, cut_short=cut_short)


def _all_rows(text: str, separator: str) -> list[GridRow]:
    """Many programs write a cell such as `"Eco" mode` as it is, and those that write tabs seldom quote at all."""
    try:
        rows = list(_rows(text, separator, strict=True))
        # Two stray marks must not make one cell of the lines between them.
        if separator != "\t" or not any("\n" in cell and "\t" in cell for row in rows for cell in row.cells):
            return rows
    except PastALimit:
        raise
    except ValueError:
        pass
    edge = re.escape(separator) + r"\n"
    well_quoted = r'"(?:[^"\t]|"")*+"' if separator == "\t" else r'"(?:[^"]|"")*+"'
    stray = rf'"[^{edge}]*' if separator == "\t" else rf'"[^"{edge}]*"[^{edge}]+'
    cells = re.compile(rf"(?<![^{edge}]) *+(?:{well_quoted}(?![^{edge}])|({stray}))")
    mended = cells.sub(lambda cell: '"' + cell[1].replace('"', '""') + '"' if cell[1] else cell[0], text)
    return list(_rows(mended, separator, strict=True))


def _rows(text: str, separator: str, strict: bool) -> Iterator[GridRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    start, count = 1, 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                count += 1
                if strict:
                    check_size(rows=count - 1, columns=max(place for place, cell in enumerate(cells, 1) if cell))
                yield GridRow(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        too_long = "field limit" in str(error)
        cause = f"a cell of more than {csv.field_size_limit():,} characters, or " if too_long else ""
        raise ValueError(
            f'line {start} has {cause}a quotation mark (") that is not closed where its cell ends'
        ) from None


def _fit(sample: str, separator: str, is_field: Callable[[str], bool]) -> tuple[int, int, int]:
    """Best is the separator that reveals the most field names; then the one that splits the most lines alike."""
    rows: list[GridRow] = []
    with suppress(ValueError):
        rows.extend(islice(_rows(sample, separator, strict=False), _SAMPLE_ROWS))
    named = max((len(set(filter(is_field, row.cells))) for row in rows[:30] if len(row.cells) > 1), default=0)
    if separator in _UNUSUAL:
        return (named if named > 3 else -1), 0, 0
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width, alike = widths.most_common(1)[0] if widths else (0, 0)
    return (named if named > 1 else 0), alike, width
