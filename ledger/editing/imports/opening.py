"""Finding the table in a file, and keeping a sample's rows out of a real workspace."""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from core.files.tables.encodings import UnclearEncoding, encoding_that_spells, readings_of
from core.files.tables.formats import read_grids
from core.files.tables.grid import MAX_FILE_BYTES, Grid
from core.files.tables.table import Table, find_table
from core.files.text import read_bytes
from ledger.editing.entries import sound_boards
from ledger.editing.fields import field_named, squashed
from ledger.editing.imports.recipe import Recipe
from ledger.editing.rows import SAMPLE_MARK
from ledger.errors import Refusal
from ledger.scoring import Scorer
from ledger.workspace.manifest import MANIFEST, read_manifest


@dataclass(frozen=True)
class Opened:
    path: Path
    sha256: str
    table: Table
    sheets: list[str]
    plain_sheets: list[str]  # those whose headings name fields
    encodings: dict[str, str]  # for a file that is not Unicode: some of its words in each encoding that fits
    encoding: str | None
    encoding_in_doubt: bool


def open_table(scorer: Scorer, path: Path, recipe: Recipe) -> Opened:
    try:
        data, encoding, in_doubt = read_bytes(path, MAX_FILE_BYTES), recipe.encoding, False
        try:
            grids = _grids(data, path.suffix, encoding)
        except UnclearEncoding as unclear:
            if not unclear.readings:
                raise ValueError("it is not text in any usual encoding; save it as UTF-8") from None
            products = (each.product for board in sound_boards(scorer).values() for each in board.candidates)
            proven = encoding_that_spells(data, products)
            encoding, in_doubt = proven or next(iter(unclear.readings)), proven is None
            grids = _grids(data, path.suffix, encoding)
        plain = [grid for grid in grids if _names_fields(grid)]
        table = _table(_sheet(grids, recipe.sheet) or (plain or grids)[0], recipe.heading_row)
    except ValueError as error:
        raise Refusal(f"{path.name} cannot be imported: {error}.") from None
    if not read_manifest(scorer.root)[0].sample and _is_sample(path, table):
        raise Refusal(f"{path.name} holds a sample's rows, which are not real. Only a sample workspace can import it.")
    names = [[grid.name for grid in each] for each in (grids, plain)]
    return Opened(
        path, hashlib.sha256(data).hexdigest(), table, names[0], names[1], readings_of(data), encoding, in_doubt
    )


def forget_table() -> None:
    _grids.cache_clear()
    _table.cache_clear()


@lru_cache(maxsize=1)  # a preview reads the same file again after every answer
def _grids(data: bytes, suffix: str, encoding: str | None) -> list[Grid]:
    return read_grids(data, suffix, encoding, _is_field)


@lru_cache(maxsize=1)
def _table(grid: Grid, heading_row: int | None) -> Table:
    return find_table(grid, _is_field, heading_row)


@lru_cache(maxsize=4096)
def _is_field(cell: str) -> bool:
    return len(cell) < 100 and bool(field_named("evidence", cell) or field_named("prices", cell))


def _names_fields(grid: Grid) -> bool:
    rows = [grid.headings] if grid.headings else [row.cells for row in grid.rows[:20]]
    return any(sum(map(_is_field, cells)) > 2 for cells in rows)


def _sheet(grids: list[Grid], name: str | None) -> Grid | None:
    if name is None:
        return None
    found = [grid for grid in grids if grid.name == name] or [g for g in grids if squashed(g.name) == squashed(name)]
    if not found:
        others = ", ".join(grid.name for grid in grids)
        raise ValueError(f'it has no sheet "{name}" with rows' + (f", only {others}" if others else ""))
    return found[0]


def _is_sample(path: Path, table: Table) -> bool:
    """By the mark in its rows or title, or else, for rows typed there by hand, by the workspace it lies in."""
    if any(re.match(r"[#\s]*(SAMPLE\b|(?i:sample: (true|sample)$))", line) for line in table.preamble):
        return True
    for place, heading in enumerate(table.headings):
        marks = ("true", "wahr", "vrai", "yes", "sample")
        if squashed(heading) == SAMPLE_MARK and any(squashed(row.cells[place]) in marks for row in table.rows):
            return True
    home = next((folder for folder in path.resolve().parents if (folder / MANIFEST).is_file()), None)
    return home is not None and read_manifest(home)[0].sample
