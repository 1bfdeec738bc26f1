"""How each source's last file was read, so that its next one needs no questions. Kept on this workstation."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from core.files.text import write_atomically
from ledger.editing.fields import Kind
from ledger.editing.imports.recipe import IGNORED, KEPT, Recipe, Use
from ledger.workspace.manifest import LOCAL, make_local_folder

_FILE = "import-mappings.json"
# These belong to one file, and would be a guess for the next.
_NEVER_CARRIED_OVER = ("tested_at", "retrieved_at", "verified_at", "version")


class Remembered(BaseModel):
    source_id: str
    kind: Kind
    raw: bool
    columns: dict[str, Use]
    facts: dict[str, str]
    answers: dict[str, str]

    def fits(self, headings: list[str]) -> bool:
        return all(name in headings for name, use in self.columns.items() if use.role not in (IGNORED, KEPT))

    def applied_to(self, recipe: Recipe) -> Recipe:
        """What the recipe already says wins."""
        return replace(
            recipe,
            raw=self.raw if recipe.raw is None else recipe.raw,
            columns=self.columns | recipe.columns,
            facts=self.facts | recipe.facts,
            answers=self.answers | recipe.answers,
        )


def recall(root: Path, kind: Kind | None, headings: list[str], source_id: str | None = None) -> Remembered | None:
    """That source's mapping if it fits; without a source, the latest made for a file with just these headings."""
    for each in reversed(_read(root)):
        is_meant = each.source_id == source_id if source_id else set(each.columns) == set(headings)
        if is_meant and kind in (None, each.kind) and each.fits(headings):
            return each
    return None


def remember_mapping(root: Path, source_id: str, recipe: Recipe, uses: dict[str, Use], raw: bool) -> None:
    facts = {name: text for name, text in recipe.facts.items() if name not in _NEVER_CARRIED_OVER}
    new = Remembered(source_id=source_id, kind=recipe.kind, raw=raw, columns=uses, facts=facts, answers=recipe.answers)
    others = [
        each
        for each in _read(root)
        if (each.source_id, each.kind, set(each.columns)) != (source_id, new.kind, set(uses))
    ]
    with suppress(OSError):  # the rows are in; losing a convenience must not look like a failed import
        write_atomically(make_local_folder(root) / _FILE, TypeAdapter(list[Remembered]).dump_json([*others, new]))


def _read(root: Path) -> list[Remembered]:
    try:
        return TypeAdapter(list[Remembered]).validate_json((root / LOCAL / _FILE).read_bytes())
    except (OSError, ValueError):
        return []
