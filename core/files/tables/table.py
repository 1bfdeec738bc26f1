"""The table within a grid: its headings, found below any title, and its rows, without totals or footnotes."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from core.files.tables.grid import Grid, GridRow, check_size, column_letter
from core.records.fields import as_typed

_ROWS_SEARCHED = 40
_NUMERIC = re.compile(r"[\W\d]*\d[\W\d]*")
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum|summe|gesamt|average|mean|median)\s*:?", re.IGNORECASE)
_UNIT = re.compile(r"[(\[]([^()\[\]]{1,16})[)\]]")


@dataclass
class HeadedTable:
    grid: Grid
    heading_row: int | None
    headings: list[str]  # distinct, and never blank
    rows: list[GridRow] = field(default_factory=list)  # each with one cell for each heading
    units: dict[str, str] = field(default_factory=dict)  # by heading: from "Time (s)", or a row of units
    preamble: list[str] = field(default_factory=list)
    passed_over: list[tuple[int, str]] = field(default_factory=list)  # rows that are no data, with what they are
    broken: list[tuple[int, str]] = field(default_factory=list)  # rows whose cells cannot be matched to headings


def find_table(grid: Grid, is_field: Callable[[str], bool], heading_row: int | None = None) -> HeadedTable:
    """Raises ValueError if there is none."""
    width = max(len(row.cells) for row in grid.rows)
    check_size(cells=width * len(grid.rows))
    if grid.headings is not None:
        table = HeadedTable(
            grid, None, _distinct([_tidy(heading) for heading in grid.headings]), preamble=grid.preamble
        )
        table.rows = [GridRow(row.number, _padded(row.cells, len(grid.headings))) for row in grid.rows]
    else:
        table = _below_headings(grid, _heading_position(grid, is_field, heading_row), width, is_field)
    if not table.rows and not table.broken:
        raise ValueError("it has headings, but no rows below them")
    for heading in table.headings:
        if (unit := _UNIT.search(heading)) and unit.end() == len(heading):
            table.units.setdefault(heading, unit[1].strip())
    return table


def _heading_position(grid: Grid, is_field: Callable[[str], bool], heading_row: int | None) -> int:
    if heading_row is not None:
        position = bisect_left([row.number for row in grid.rows], heading_row)
        if position == len(grid.rows):
            raise ValueError(f"it has no {grid.noun} {heading_row}")
        return position
    filled = [[cell for cell in row.cells if cell.strip()] for row in grid.rows[:_ROWS_SEARCHED]]
    named = [len(set(filter(is_field, cells))) for cells in filled]
    if max(named) > 2:
        return named.index(max(named))
    # Titles and export details are short. Headings are the first row that is about as full and wordy as any.
    words = [sum(not _NUMERIC.fullmatch(cell) for cell in cells) for cells in filled]
    fullest = max(map(len, filled))
    fitting = (
        position
        for position, cells in enumerate(filled)
        if len(cells) > 0.6 * fullest and words[position] >= max(words) / 2 and not cells[0].endswith(":")
    )
    return next(fitting, 0)


def _below_headings(grid: Grid, position: int, width: int, is_field: Callable[[str], bool]) -> HeadedTable:
    top, body = grid.rows[position], grid.rows[position + 1 :]
    names = [_tidy(cell) for cell in _padded(top.cells, width)]
    above = grid.rows[position - 1] if position else None
    if above and above.number == top.number - 1:
        names = _under_groups(grid, above, names, is_field)
    if grid.separator:
        width = len(top.cells)  # further cells mean that a separator has slipped into a row
    body = _with_merged_cells_filled(grid, body, width)
    used = [at for at in range(width) if names[at] or any(row.cells[at].strip() for row in body)]
    table = HeadedTable(grid, top.number, _distinct([names[at] or f"Column {column_letter(at)}" for at in used]))
    table.preamble = [" ".join(filter(None, row.cells)) for row in grid.rows[:position]]
    heading_cells = [cell for cell in top.cells if cell.strip()]
    for row, original in zip(body, grid.rows[position + 1 :], strict=True):
        cells = [row.cells[at] for at in used]
        filled = [cell for cell in cells if cell.strip()]
        if filled == heading_cells:
            table.passed_over.append((row.number, "the headings again"))
        elif len(original.cells) == 1 < width and any(original.cells[0].count(mark) == width - 1 for mark in ";,\t"):
            table.broken.append((row.number, "it uses another separator than the headings do"))
        elif len(used) > 2 and len(filled) == 1 and not _NUMERIC.fullmatch(filled[0]):
            table.passed_over.append((row.number, "one cell of text"))
        elif original.cells[0].startswith("# "):
            table.passed_over.append((row.number, "a comment"))
        elif cause := _misfit(grid, original, width):
            table.broken.append((row.number, cause))
        elif row is body[0] and (units := _units(table.headings, cells, body[1:_ROWS_SEARCHED], used)):
            table.units = {heading: unit for heading, unit in units.items() if unit.strip("-–")}
            table.passed_over.append((row.number, "units"))
        else:
            table.rows.append(GridRow(row.number, cells))
    while len(table.rows) > 1 and _is_total(table.rows[-1]):
        table.passed_over.append((table.rows.pop().number, "a total"))
    return table


def _under_groups(grid: Grid, above: GridRow, names: list[str], is_field: Callable[[str], bool]) -> list[str]:
    """Two rows of headings become one: "Geekbench 5" over "Single-core" is "Geekbench 5 Single-core"."""
    groups = [_tidy(cell) for cell in _padded(above.cells, len(names))]
    first = next(at for at, name in enumerate(names) if name)
    spans = [span for span in grid.spans if span.top == above.number]
    if groups[first] and not any(span.left > first for span in spans):
        return names  # a title
    for span in spans:
        for at in range(span.left, min(span.right + 1, len(names))):
            groups[at] = groups[span.left]
    repeats = Counter(names)
    for at in range(1, len(names)):
        if not spans and not groups[at] and names[at] and repeats[names[at]] > 1:  # CSV has lost the merging
            groups[at] = groups[at - 1]
    return [
        name if is_field(name) and repeats[name] == 1 else f"{group} {name}".strip()
        for group, name in zip(groups, names, strict=True)
    ]


def _with_merged_cells_filled(grid: Grid, body: list[GridRow], width: int) -> list[GridRow]:
    """A product's name that is merged down beside its results belongs to each of them."""
    rows = [GridRow(row.number, _padded(row.cells, width)) for row in body]
    numbers = [row.number for row in rows]
    for span in grid.spans:
        covered = rows[bisect_left(numbers, span.top) : bisect_right(numbers, span.bottom)]
        if covered and covered[0].number == span.top and span.left < width:
            for row in covered:
                row.cells[span.left] = covered[0].cells[span.left]
    return rows


def _misfit(grid: Grid, row: GridRow, width: int) -> str | None:
    too_many = "".join(row.cells[width:]).strip()
    too_few = len(row.cells) < width and (grid.separator == " " or (grid.cut_short and row is grid.rows[-1]))
    if not (too_many or too_few):
        return None
    advice = "put quotes around a cell that holds the separator" if too_many else "it seems to be cut short"
    return f"it has {len(row.cells)} cells under {width} headings; {advice}"


def _units(headings: list[str], cells: list[str], later: list[GridRow], used: list[int]) -> dict[str, str]:
    """A row of units has words over columns of numbers, and no number of its own."""
    given = {place: _tidy(cell) for place, cell in enumerate(cells) if cell.strip()}
    if any(_NUMERIC.fullmatch(cell) for cell in given.values()):
        return {}
    numeric = {place for place in given if any(_NUMERIC.fullmatch(row.cells[used[place]]) for row in later)}
    if not numeric or not all(
        place in numeric or _UNIT.fullmatch(given[place]) or given[place] == "-" for place in given
    ):
        return {}
    return {headings[place]: given[place].strip("()[] ") for place in numeric}


def _is_total(row: GridRow) -> bool:
    words = [cell.strip() for cell in row.cells if cell.strip() and not _NUMERIC.fullmatch(cell)]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _tidy(cell: str) -> str:
    return " ".join(as_typed(cell).split())


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append((name or "Unnamed") + (f" #{seen[name]}" if seen[name] > 1 else ""))
    return distinct
