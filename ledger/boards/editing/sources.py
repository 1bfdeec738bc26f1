"""Registering the source that a measurement or a price comes from."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from core.files.sources import read_sources, save_source
from core.records.source import Source
from core.text import counted, one_line
from ledger.boards.editing.cells import typed_number
from ledger.boards.editing.facts import as_number
from ledger.boards.editing.rows import slug, unused
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked

SAFEGUARD_WORDS = {
    "identities_hidden": "Identities hidden",
    "scripts_rotated": "Scripts rotated",
    "failed_runs_kept": "Failed runs kept",
    "public_endpoint": "Public endpoint",
}


def register_source(root: Path, texts: Mapping[str, str], source_id: str | None = None) -> str:
    """Without `source_id`, a new source whose id is made from its name. Returns the id."""
    fields = {name: one_line(text) or None for name, text in texts.items()}
    for name, wanted in (("name", "its name"), ("status", "its rights"), ("protocol_grade", "its grade")):
        if not fields.get(name):
            raise Refusal(f"A source needs {wanted}.")
    with files_locked(root):
        registered = read_sources(root)[0]
        if source_id is None:
            name = fields["name"] or ""
            if any(name.casefold() == (each.name or each.id).casefold() for each in registered.values()):
                raise Refusal(f"There is already a source called {name}.")
            source_id = unused(slug(name) or "source", registered)
        try:
            save_source(root, {"id": source_id} | fields)
        except ValueError as error:
            raise Refusal(str(error)) from None
    return source_id


def tolerance_texts(source: Source) -> list[dict[str, str]]:
    return [
        {"metric": metric, "plus_minus": f"{each.plus_minus:.12g}", "unit": each.unit, "url": each.url or ""}
        for metric, each in source.tolerances.items()
    ]


def set_tolerances(root: Path, source_id: str, lines: Sequence[Mapping[str, str]]) -> str:
    """All that the source documents, as typed. A tolerance keeps any fields of people's own."""
    with files_locked(root):
        if (source := read_sources(root)[0].get(source_id)) is None:
            raise Refusal(f"The source {source_id} is no longer in the register.")
        tolerances: dict[str, dict[str, object]] = {}
        for line in lines:
            metric, unit = one_line(line["metric"]), one_line(line["unit"])
            if not metric or not unit or metric in tolerances:
                raise Refusal("Each tolerance needs a unit, and a metric of its own.")
            try:
                if (reach := typed_number(line["plus_minus"].strip().removeprefix("±"))) <= 0:
                    raise ValueError("must be above 0")
            except ValueError as error:
                raise Refusal(f"The tolerance of {metric} {error}.") from None
            own = source.tolerances[metric].model_extra if metric in source.tolerances else None
            link = {"url": url} if (url := one_line(line["url"])) else {}
            tolerances[metric] = {"plus_minus": as_number(reach), "unit": unit, **link, **(own or {})}
        try:
            save_source(root, {"id": source_id, "tolerances": tolerances})
        except ValueError as error:
            raise Refusal(str(error)) from None
    return f"{source.name or source.id} now documents {counted(len(tolerances), 'tolerance')}."
