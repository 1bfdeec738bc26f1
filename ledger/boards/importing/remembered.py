"""How each source's last file was read, so that its next one needs no questions. Kept on this workstation."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from core.files.tables.table import HeadedTable
from core.files.text import write_atomically
from ledger.boards.editing.fields import Kind, squashed
from ledger.boards.importing.history import void_files
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.uses import IGNORED, KEPT, Use
from ledger.workspace.manifest import LOCAL, make_local_folder

_FILE = "import-mappings.json"
# These belong to one file, and would be a guess for the next.
_NEVER_CARRIED_OVER = ("tested_at", "retrieved_at", "verified_at", "version", "separate_test")
_ANSWERS_CARRIED_OVER = ("decimal", "dates", "mark", "group")
_MOST_KEPT = 500


class Remembered(BaseModel):
    source_id: str
    kind: Kind
    raw: bool
    columns: dict[str, Use]
    facts: dict[str, str]
    answers: dict[str, str]
    votes: bool = False
    names: dict[str, str] = {}  # what a person said that the file's names stand for
    with_units: list[str] = []  # the columns for which the file stated a unit
    rows_file: str = ""  # that the import wrote

    def fits(self, table: HeadedTable) -> bool:
        used = [name for name, use in self.columns.items() if use.role not in (IGNORED, KEPT)]
        return all(name in table.headings and (name in table.units or name not in self.with_units) for name in used)

    def is_taken_back(self, root: Path) -> bool:
        void = void_files(root, self.kind)
        return self.rows_file in void if self.rows_file else bool(void)

    def applied_to(self, recipe: Recipe) -> Recipe:
        """What the recipe already says wins."""
        return replace(
            recipe,
            raw=self.raw if recipe.raw is None else recipe.raw,
            votes=self.votes,
            columns=self.columns | recipe.columns,
            facts=self.facts | recipe.facts,
            answers=self.answers | recipe.answers,
        )


def recall(root: Path, kind: Kind | None, table: HeadedTable, source_id: str | None = None) -> Remembered | None:
    """That source's mapping if it fits; without a source, the latest made for a file with just these headings."""
    for each in reversed(_read(root)):
        is_meant = each.source_id == source_id if source_id else set(each.columns) == set(table.headings)
        if is_meant and kind in (None, each.kind) and each.fits(table) and not each.is_taken_back(root):
            return each
    return None


def recall_names(root: Path, source_id: str | None) -> tuple[dict[str, str], dict[str, str]]:
    """The answers that hold for this source, and those that are only likely: another's "Pro" may be another product."""
    sure, likely = {}, {}
    for each in (each for each in _read(root) if each.names and not each.is_taken_back(root)):
        for name, meant in each.names.items():
            if each.source_id == source_id or (name != meant and squashed(name) == squashed(meant)):
                sure[name] = meant
            elif name != meant:
                likely[name] = meant
    return sure, likely


def remember_mapping(root: Path, source_id: str, recipe: Recipe, table: HeadedTable, rows_file: str) -> None:
    """Earlier mappings stay, so that the one before returns when an import is taken back."""
    new = Remembered(
        source_id=source_id,
        kind=recipe.kind,
        raw=bool(recipe.raw),
        votes=recipe.votes,
        names=recipe.names,
        columns=recipe.columns,
        facts={name: text for name, text in recipe.facts.items() if name not in _NEVER_CARRIED_OVER},
        answers={key: each for key, each in recipe.answers.items() if key.startswith(_ANSWERS_CARRIED_OVER)},
        with_units=list(table.units),
        rows_file=rows_file,
    )
    others = _read(root)[-_MOST_KEPT:]
    with suppress(OSError):  # the rows are in; losing a convenience must not look like a failed import
        write_atomically(make_local_folder(root) / _FILE, TypeAdapter(list[Remembered]).dump_json([*others, new]))


def _read(root: Path) -> list[Remembered]:
    try:
        return TypeAdapter(list[Remembered]).validate_json((root / LOCAL / _FILE).read_bytes())
    except (OSError, ValueError):
        return []
