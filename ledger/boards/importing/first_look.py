"""A first look at a file: its sheets, columns and first rows, with a proposal for reading it."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from core.files.tables.grid import GridRow
from core.files.tables.table import HeadedTable
from core.text import one_line, shortened
from ledger.boards.editing.board_form import Texts
from ledger.boards.editing.fields import FIELDS, Kind, field_named
from ledger.boards.importing.drafts import board_of
from ledger.boards.importing.opening import open_table
from ledger.boards.importing.recipe import Recipe, columns_of, holds_votes, names_people, suggested
from ledger.boards.importing.remembered import recall
from ledger.boards.importing.uses import IGNORED, SCORES, Use
from ledger.boards.scoring import BoardWorkspace

_ROWS_SHOWN = 200
_EXAMPLES = 20  # also the most metrics that a new board takes from a column


@dataclass(frozen=True)
class FirstLook:
    recipe: Recipe  # with every column's use filled in
    remembered_for: str | None  # the source whose last import the proposal follows
    sheets: list[str]
    encodings: dict[str, str]
    encoding_in_doubt: bool
    noun: str
    heading_row: int | None
    examples: dict[str, list[str]]  # by heading
    units: dict[str, str]
    first_rows: list[GridRow]
    row_count: int


def look_at_file(workspace: BoardWorkspace, path: Path, recipe: Recipe, kind_is_chosen: bool) -> FirstLook:
    opened = open_table(workspace, path, recipe)
    table = opened.table
    known = recall(workspace.root, recipe.kind if kind_is_chosen else None, table, recipe.facts.get("source_id"))
    if not kind_is_chosen:
        recipe = replace(recipe, kind=known.kind if known else _likely_kind(table.headings))
        recipe = replace(recipe, votes=known.votes if known else holds_votes(table.headings))
        recipe = replace(recipe, kind="evidence") if recipe.votes else recipe
    if known and recipe.raw in (None, known.raw) and recipe.votes == known.votes:
        recipe = known.applied_to(recipe)
    else:
        known = None
    uses, raw = columns_of(table, recipe, board_of(workspace, recipe))
    if not known and not recipe.votes:
        uses = suggested(recipe.kind, uses)
        first = table.headings[0]
        if uses[first].role == IGNORED and Use("product") not in uses.values():
            uses[first] = Use("product")
        if not (kind_is_chosen or raw) and recipe.kind == "evidence" and _is_a_panel(table, uses):
            return look_at_file(workspace, path, replace(recipe, raw=True), kind_is_chosen=True)
    examples = {}
    for place, heading in enumerate(table.headings):
        # From every row: a second panel or language may begin only halfway down.
        cells = filter(None, map(one_line, dict.fromkeys(row.cells[place] for row in table.rows)))
        examples[heading] = list(dict.fromkeys(shortened(cell, 200) for cell in islice(cells, _EXAMPLES)))
    shown = [GridRow(row.number, [one_line(cell)[:200] for cell in row.cells]) for row in table.rows[:_ROWS_SHOWN]]
    return FirstLook(
        recipe=replace(recipe, sheet=table.grid.name or None, encoding=opened.encoding, columns=uses, raw=raw),
        remembered_for=known.source_id if known else None,
        sheets=opened.sheets,
        encodings=opened.encodings,
        encoding_in_doubt=opened.encoding_in_doubt,
        noun=table.grid.noun,
        heading_row=table.heading_row,
        examples=examples,
        units=table.units,
        first_rows=shown,
        row_count=len(table.rows),
    )


def metrics_for_a_new_board(recipe: Recipe, examples: dict[str, list[str]]) -> list[Texts]:
    """With equal weights. Their anchors are left to the editor."""
    units = {use.name: use.unit for use in recipe.columns.values() if use.role == SCORES}
    for heading, use in recipe.columns.items():
        if use.role == "metric":
            units |= dict.fromkeys(examples[heading], "")
    if recipe.votes:
        units = dict.fromkeys(units or ["win rate"], "%")
    share, rest = divmod(100, len(units) or 1)
    return [
        {"id": name, "unit": unit, "weight": str(share + (place < rest)), "critical": "no" if place else "yes"}
        for place, (name, unit) in enumerate(units.items())
    ]


def _is_a_panel(table: HeadedTable, uses: dict[str, Use]) -> bool:
    """People and their answers, under a heading that only a person can tell for a metric."""
    places = [table.headings.index(heading) for heading, use in uses.items() if use.role == "product"]
    has_values = any(use.role in ("value", SCORES) for use in uses.values())
    has_people = any(names_people(heading) for heading, use in uses.items() if use.role == IGNORED)
    products = {tuple(row.cells[place] for place in places) for row in table.rows}
    return has_people and not has_values and len(products) < len(table.rows)


def _likely_kind(headings: list[str]) -> Kind:
    return max(FIELDS, key=lambda kind: sum(bool(field_named(kind, heading)) for heading in headings))
