"""The rights register, rights/sources.json."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core.files.conflicts import copy_faults, marker_fault
from core.files.faults import Fault, FieldPath, quoted, validation_faults
from core.files.lines import LineFinder
from core.files.text import MEGABYTE, decode, read_bytes, write_atomically
from core.records.fields import as_typed
from core.records.source import Source

REGISTER = "rights/sources.json"
MAX_REGISTER_BYTES = 8 * MEGABYTE
MAX_REGISTER_ENTRIES = 200_000  # of fields and list items; each could be a fault to report

_NO_SOURCE = ""  # for a fault that leaves no source in doubt


@dataclass
class Register:
    sources: dict[str, Source] = field(default_factory=dict)
    # Keyed by the source whose entry is broken, or None where there is no telling which source is meant.
    faults: dict[str | None, list[Fault]] = field(default_factory=dict)
    document: dict[str, Any] = field(default_factory=lambda: {"sources": []})

    @property
    def all_faults(self) -> list[Fault]:
        distinct = dict.fromkeys(fault for faults in self.faults.values() for fault in faults)
        return sorted(distinct, key=lambda fault: fault.line or 0)


def read_sources(root: Path) -> tuple[dict[str, Source], list[Fault]]:
    """The sound entries by id, and the faults of the rest. A workspace need not have a register."""
    register = read_register(root)
    return register.sources, register.all_faults


def save_source(root: Path, fields: dict[str, Any]) -> None:
    """Add a source, or change these fields of the one with this id. The caller holds the workspace's lock."""
    register = read_register(root)
    if register.faults:
        raise ValueError(f"The rights register needs repair before it can be changed: {register.all_faults[0]}")
    entries = register.document["sources"]
    wanted = _id_of(fields)
    matching = [entry for entry in entries if _id_of(entry) == wanted]
    if not matching:
        matching = [{}]
        entries.extend(matching)
    for entry in matching:
        entry.update(fields)
        try:
            Source.model_validate(entry)
        except ValidationError as error:
            faults = validation_faults(error, REGISTER, lambda _: None)
            raise ValueError("; ".join(f"A source's {fault.field} {fault.message}" for fault in faults)) from None
    write_atomically(root / REGISTER, json.dumps(register.document, indent=2, ensure_ascii=False) + "\n")


def read_register(root: Path) -> Register:
    register = _read(root, REGISTER)
    for fault in copy_faults(root, REGISTER):
        # Until a person has chosen, a source that the two files describe differently has no known rights.
        theirs = _read(root, fault.file).sources
        disputed = [source_id for source_id, source in theirs.items() if register.sources.get(source_id) != source]
        for source_id in disputed or [_NO_SOURCE]:
            register.faults.setdefault(source_id, []).append(fault)
            register.sources.pop(source_id, None)
    return register


def _read(root: Path, name: str) -> Register:
    if not (root / name).exists():
        return Register()
    try:
        text = decode(read_bytes(root / name, MAX_REGISTER_BYTES))
        if not text.strip():
            return Register()
        if text.count(",") > MAX_REGISTER_ENTRIES:
            raise ValueError(f"the file has more than {MAX_REGISTER_ENTRIES:,} entries, which is the limit")
        document = json.loads(text)
    except json.JSONDecodeError as error:
        if markers := marker_fault(REGISTER, error.doc):
            return Register(faults={None: [markers]})
        return _unreadable(json_complaint(error), error.lineno)
    except ValueError as error:
        return _unreadable(str(error))
    except RecursionError:
        return _unreadable("lists or objects are nested too deeply")
    if not isinstance(document, dict) or not isinstance(document.get("sources"), list):
        return _unreadable('the file must have the form {"sources": [...]}', 1)
    register = Register(document=document)
    lines = LineFinder(text)
    for position, entry in enumerate(document["sources"]):
        _admit(register, entry, lines, ("sources", position))
    register.sources = {key: source for key, source in register.sources.items() if key not in register.faults}
    return register


def json_complaint(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if after.startswith(tuple("“”‘’'")):
        cause = 'text needs straight double quotes (")'
    elif before.endswith(",") and after.startswith(("}", "]")):
        cause = "a comma stands before the closing bracket"
    elif not after or error.msg.startswith("Unterminated"):
        cause = "it ends before its quotes or brackets are closed"
    else:
        cause = f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at column {error.colno}"
    return f"this is not valid JSON: {cause}"


def _admit(register: Register, entry: object, lines: LineFinder, place: FieldPath) -> None:
    try:
        source = Source.model_validate(entry)
    except ValidationError as error:
        faults = validation_faults(error, REGISTER, lambda path: lines((*place, *path)))
        register.faults.setdefault(_id_of(entry), []).extend(faults)
        return
    if register.sources.setdefault(source.id, source) != source:
        message = f"{quoted(source.id)} is already registered with different content"
        register.faults.setdefault(source.id, []).append(Fault(REGISTER, lines((*place, "id")), "id", message))


def _id_of(entry: object) -> str | None:
    given = entry.get("id") if isinstance(entry, dict) else None
    return as_typed(str(given)) or None if isinstance(given, str | int) else None


def _unreadable(message: str, line: int | None = None) -> Register:
    return Register(faults={None: [Fault(REGISTER, line, None, message)]})
