"""Finding the table in a file, and keeping a sample's rows out of a real workspace."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from core.files.tables.formats import read_grids
from core.files.tables.grid import MAX_FILE_BYTES, Grid
from core.files.tables.table import HeadedTable, find_table
from core.files.text import OLDER_ENCODINGS, read_bytes
from ledger.boards.editing.fields import field_named, squashed
from ledger.boards.editing.rows import SAMPLE_MARK
from ledger.boards.importing.recipe import Recipe
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.manifest import MANIFEST, read_manifest

_WORD_BEYOND_ASCII = re.compile(rb'[^\s,;"]{0,20}[\x80-\xff][^\n\r\t,;"]{0,30}')
_LETTER = re.compile(rb"[\x81\x8a-\x90\x9a-\x9f\xc0-\xff]|[\x80-\xff]{3}")  # a lone £ or ° says nothing of the language
_MAC_OR_DOS_LETTER = re.compile(rb"[a-z][\x82-\x84\x87-\x8a\x8e\x9f]")  # Windows would show Café as CafŽ or Caf‚
_SAMPLE_BYTES = 1_000_000


@dataclass(frozen=True)
class OpenedFile:
    path: Path
    sha256: str
    table: HeadedTable
    sheets: list[str]
    plain_sheets: list[str]  # those whose headings name fields
    encodings: dict[str, str]  # for a file that is not Unicode: some of its words in each encoding that fits
    encoding: str | None
    encoding_in_doubt: bool


def open_table(workspace: BoardWorkspace, path: Path, recipe: Recipe) -> OpenedFile:
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
        samples, encoding, in_doubt = _samples(data), None, False
        if samples:
            products = (each.product for board in workspace.files.sound_boards.values() for each in board.candidates)
            encoding, in_doubt = (recipe.encoding, False) if recipe.encoding else _likely(data, samples, products)
        # Without an encoding, Windows-1252 is read even among lines of UTF-8.
        grids = _grids(data, path.suffix, None if encoding == "cp1252" else encoding)
        plain = [grid for grid in grids if _names_fields(grid)]
        table = _table(_sheet(grids, recipe.sheet) or (plain or grids)[0], recipe.heading_row)
    except ValueError as error:
        raise Refusal(f"{path.name} cannot be imported: {error}.") from None
    if not read_manifest(workspace.root)[0].sample and _is_sample(path, table):
        raise Refusal(f"{path.name} holds a sample's rows, which are not real. Only a sample workspace can import it.")
    names = [[grid.name for grid in each] for each in (grids, plain)]
    return OpenedFile(path, hashlib.sha256(data).hexdigest(), table, names[0], names[1], samples, encoding, in_doubt)


def _samples(data: bytes) -> dict[str, str]:
    """For text that is older than Unicode: its first telling words, in each encoding that fits."""
    if b"\x00" in data or data.startswith(b"\xef\xbb\xbf") or data.decode(errors="ignore").encode() == data:
        return {}
    words, samples = b" ".join(_WORD_BEYOND_ASCII.findall(data[:_SAMPLE_BYTES])[:2] or [b""]), {}
    for encoding in OLDER_ENCODINGS:
        with suppress(UnicodeError):
            data.decode(encoding)
            samples[encoding] = words.decode(encoding, "ignore")
    return samples


def _likely(data: bytes, samples: dict[str, str], products: Iterable[str]) -> tuple[str, bool]:
    """The encoding, and whether to ask: a guess is trusted if it reads as Western, or spells a candidate's name."""
    import chardet  # few files need it

    names = [name for name in products if not name.isascii()]
    if spelling := [each for each in samples if any(name in data.decode(each) for name in names)]:
        return spelling[0], False
    words = b" ".join(filter(_LETTER.search, _WORD_BEYOND_ASCII.findall(data[:_SAMPLE_BYTES])))
    # Offered the two rarest, the library takes many Western words for them.
    usual = [name for name in samples if name not in ("mac_roman", "cp850")] or list(samples)
    guess = chardet.detect(words, include_encodings=usual, no_match_encoding=None, empty_input_encoding=None)
    reading = words.decode(guess["encoding"] or "cp1252", "replace")
    likely = next((each for each in samples if words.decode(each, "replace") == reading), usual[0])
    return likely, likely != "cp1252" or bool(_MAC_OR_DOS_LETTER.search(data[:_SAMPLE_BYTES]))


def forget_table() -> None:
    _grids.cache_clear()
    _table.cache_clear()


@lru_cache(maxsize=1)  # a preview reads the same file again after every answer
def _grids(data: bytes, suffix: str, encoding: str | None) -> list[Grid]:
    return read_grids(data, suffix, encoding, _is_field)


@lru_cache(maxsize=1)
def _table(grid: Grid, heading_row: int | None) -> HeadedTable:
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


def _is_sample(path: Path, table: HeadedTable) -> bool:
    """By the mark in its rows or title, or else, for rows typed there by hand, by the workspace it lies in."""
    if any(re.match(r"[#\s]*(SAMPLE\b|(?i:sample: (true|sample)$))", line) for line in table.preamble):
        return True
    for place, heading in enumerate(table.headings):
        marks = ("true", "wahr", "vrai", "yes", "sample")
        if squashed(heading) == SAMPLE_MARK and any(squashed(row.cells[place]) in marks for row in table.rows):
            return True
    home = next((folder for folder in path.resolve().parents if (folder / MANIFEST).is_file()), None)
    return home is not None and read_manifest(home)[0].sample
