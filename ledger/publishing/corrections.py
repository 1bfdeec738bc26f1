"""Vendors' corrections. Lines are only ever added: the last one with an id says how that correction stands."""

import json
import secrets
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core.files.appending import append_lines, as_line
from core.files.faults import Fault, validation_faults
from core.files.sources import json_complaint
from core.files.text import MEGABYTE, decode, read_bytes
from core.records.correction import OUTCOME_WORDS, Correction, Outcome
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import read_manifest

CORRECTIONS = "corrections.jsonl"

_MAX_BYTES = 32 * MEGABYTE
_FIELD_WORDS = {"received_at": "The day received", "decided_by": "Your name"}


def read_corrections(root: Path) -> tuple[list[Correction], list[Fault]]:
    """Newest first."""
    if not (root / CORRECTIONS).exists():
        return [], []
    try:
        lines = decode(read_bytes(root / CORRECTIONS, _MAX_BYTES)).split("\n")
    except ValueError as error:
        return [], [Fault(CORRECTIONS, None, None, str(error))]
    latest, faults = {}, list[Fault]()
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                correction = Correction.model_validate(json.loads(line))
                latest[correction.id] = correction
        except ValidationError as error:
            faults += (replace(each, line=number) for each in validation_faults(error, CORRECTIONS, lambda _: None))
        except json.JSONDecodeError as error:
            faults.append(Fault(CORRECTIONS, number, None, json_complaint(error)))
        except (ValueError, RecursionError):
            faults.append(Fault(CORRECTIONS, number, None, "this line cannot be read as JSON"))
    return sorted(latest.values(), key=lambda each: each.received_at)[::-1], faults


def record_correction(
    root: Path, *, vendor: str, claim: str, evidence: str, received_at: date, board: str = "", product: str = ""
) -> Correction:
    given = {"vendor": vendor, "board": board, "product": product, "claim": claim, "evidence": evidence}
    # Random, so that two editors who share the file through git never make the same id.
    fields = {"id": f"{received_at}-{secrets.token_hex(3)}", **given, "received_at": received_at}
    with files_locked(root):
        return _append(root, fields)


def decide_correction(root: Path, correction_id: str, outcome: Outcome, response: str, by: str, day: date) -> str:
    """It may be decided again: the file keeps each decision, and the site shows the last."""
    with files_locked(root):
        found = next((each for each in read_corrections(root)[0] if each.id == correction_id), None)
        if found is None:
            raise Refusal(f'There is no correction "{correction_id}" in {CORRECTIONS}.')
        decision = {"outcome": outcome, "response": response, "decided_by": by, "decided_at": day}
        _append(root, found.model_dump() | decision)
    return f"{OUTCOME_WORDS[outcome]}: the correction from {found.vendor}. The next publication will show it."


def _append(root: Path, fields: dict[str, Any]) -> Correction:
    try:
        correction = Correction.model_validate(fields)
    except ValidationError as error:
        faults = validation_faults(error, CORRECTIONS, lambda _: None)
        said = (f"{_FIELD_WORDS.get(each.field or '', f'The {each.field}')} {each.message}." for each in faults)
        raise Refusal(" ".join(said)) from None
    mark = {"sample": True} if read_manifest(root)[0].sample else {}
    try:
        append_lines(root / CORRECTIONS, [as_line(correction.model_dump(mode="json", exclude_none=True) | mark)])
    except ValueError as error:
        raise Refusal(f"{CORRECTIONS} cannot be added to: {error}.") from None
    return correction
