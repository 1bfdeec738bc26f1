"""Registering the source that a measurement or a price comes from."""

from collections.abc import Mapping
from pathlib import Path

from core.files.sources import read_sources, save_source
from ledger.editing.rows import slug, unused
from ledger.errors import Refusal
from ledger.text import one_line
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
