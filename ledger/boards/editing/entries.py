"""One measurement or price at a time: add, correct, retract."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePath
from typing import Any

from core.engine.instants import iso
from core.files.appending import append_lines
from core.files.faults import quoted
from core.files.rows import RowLine
from core.records.board import Board
from core.records.price import Price
from core.text import one_line
from ledger.boards.editing.cells import read_typed
from ledger.boards.editing.facts import fact_text, facts_text
from ledger.boards.editing.fields import FIELDS, NOUN, STANDARD_DEVIATION, STANDARD_ERROR, SUCCESSES, Kind, label_of
from ledger.boards.editing.quantities import ENDS
from ledger.boards.editing.rows import (
    BadRow,
    Fields,
    assembled,
    checked,
    dated_after,
    has_no_width,
    marked,
    new_id,
    retraction,
    rows_of,
    stored,
    subject_of,
    value_of,
)
from ledger.boards.editing.sameness import content_of
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import read_manifest

Texts = Mapping[str, str]  # what a form holds, by field
FIXED_IN_A_CORRECTION = ("product", "metric", "source_id")


@dataclass(frozen=True)
class RowInForm:
    kind: Kind
    row_id: str
    texts: dict[str, str]
    has_observations: bool
    summary: str


def add_entry(workspace: BoardWorkspace, kind: Kind, texts: Texts, now: datetime) -> str:
    fields = _fields_from(kind, texts, now)
    if kind == "evidence" and "value" not in fields:
        raise Refusal("Value: is required, but missing.")
    with files_locked(workspace.root):
        rows, new = rows_of(workspace.files, kind), checked(kind, fields | {"id": "new"}).row
        standing = (line.row for line in rows.in_force())
        if any(row.product == new.product and content_of(row) == content_of(new) for row in standing):
            raise Refusal(f"The workspace already has exactly this {NOUN[kind]}.")
        append_rows(workspace, kind, [fields], entries_file(workspace.root, kind, now))
    return f"Added a {NOUN[kind]} for {fields['product']}."


def open_entry(workspace: BoardWorkspace, kind: Kind, row_id: str, now: datetime) -> RowInForm:
    """The row as a form would hold it, dated now: that is when a correction starts to exist."""
    line = _in_force(workspace, kind, row_id)
    fields = stored(line) | dated_after(line.row, now)
    summary = f"{line.row.product}, {subject_of(line.row)}: {value_of(line.row)}"
    return RowInForm(kind, row_id, _texts_of(kind, fields), "observations" in fields, summary)


def correct_entry(
    workspace: BoardWorkspace, entry: RowInForm, texts: Texts, reason: str, now: datetime, own_error: bool = True
) -> str:
    kind, texts = entry.kind, entry.texts | dict(texts)
    changed = {name for name, text in texts.items() if text.strip() != entry.texts[name]}
    if not changed:
        raise Refusal("Nothing has been changed, so there is nothing to correct.")
    if crossed := [label_of(kind, name).lower() for name in FIXED_IN_A_CORRECTION if name in changed]:
        raise Refusal(f"A correction keeps its {crossed[0]}. Retract this row and add another.")
    typed = _fields_from(kind, texts, now)
    with files_locked(workspace.root):
        line = _in_force(workspace, kind, entry.row_id)
        touched = {name.partition(".")[0] for name in changed} | {"id", "reason"}
        if SUCCESSES in changed:
            touched |= {"value", "unit"}
        if touched & {"value", "unit"}:
            touched.add("observations")  # they would give an interval around the old value
        fields = stored(line) | dated_after(line.row, now)
        fields = {name: value for name, value in fields.items() if name not in touched}
        fields |= {name: value for name, value in typed.items() if name in touched}
        if "sample_units" in changed:
            fields.pop("effective_sample_size", None)  # a panel's two sizes must both be what its answers give
        fields |= {"supersedes": entry.row_id, "own_error": own_error} | _reason(reason)
        append_rows(workspace, kind, [fields], entries_file(workspace.root, kind, now))
    return f"Corrected a {NOUN[kind]} of {line.row.product}."


def retract_entry(
    workspace: BoardWorkspace, kind: Kind, row_id: str, reason: str, now: datetime, own_error: bool = True
) -> str:
    with files_locked(workspace.root):
        line = _in_force(workspace, kind, row_id)
        fields = retraction(kind, line, now) | {"own_error": own_error} | _reason(reason)
        append_rows(workspace, kind, [fields], entries_file(workspace.root, kind, now))
    return f"Retracted a {NOUN[kind]} of {line.row.product}."


def board_to_enter(workspace: BoardWorkspace, board_id: str) -> Board:
    board, faults = workspace.files.boards.get(board_id, (None, []))
    if board is None:
        raise Refusal(f"This board needs repair first: {faults[0]}" if faults else f'There is no board "{board_id}".')
    return board


def last_offer(workspace: BoardWorkspace, board_id: str) -> dict[str, str]:
    """What the board's latest price may share with the next: one shop or list often has several candidates."""
    products = {each.product for each in board_to_enter(workspace, board_id).candidates}
    standing = [line for line in workspace.files.prices.in_force() if line.row.product in products][::-1]
    if not standing:
        return {}
    texts = _texts_of("prices", stored(max(standing, key=lambda line: line.row.verified_at)))
    return {name: texts[name] for name in ("plan", "seller", "kind", "source_id")}


def sound_boards(workspace: BoardWorkspace) -> dict[str, Board]:
    return workspace.files.sound_boards


def known_origins(workspace: BoardWorkspace) -> list[str]:
    """To be offered while typing: a second spelling of one origin would pass for independent evidence."""
    return sorted({line.row.origin_group for line in workspace.files.evidence.lines.values()})


def is_typed(line: RowLine[Any]) -> bool:
    return PurePath(line.file).name.startswith("entries-")


def entries_file(root: Path, kind: Kind, now: datetime) -> Path:
    return root / kind / f"entries-{now:%Y-%m}.jsonl"


def append_rows(workspace: BoardWorkspace, kind: Kind, rows: Sequence[Fields], path: Path) -> None:
    """Give each an id and the workspace's mark, and write all or none. The caller holds the lock."""
    sample, taken = read_manifest(workspace.root)[0].sample, set(rows_of(workspace.files, kind).lines)
    texts = []
    try:
        for fields in rows:
            row_id = new_id(fields, taken)
            taken.add(row_id)
            texts.append(checked(kind, marked(fields | {"id": row_id}, sample)).text)
        append_lines(path, texts)
    except BadRow as error:
        raise Refusal("\n".join(error.sentences(kind))) from None
    except ValueError as error:
        raise Refusal(f"{kind}/{path.name} cannot be added to: {error}.") from None


def _in_force(workspace: BoardWorkspace, kind: Kind, row_id: str) -> RowLine[Any]:
    rows = rows_of(workspace.files, kind)
    if row_id not in rows.lines:
        raise Refusal(f"There is no {NOUN[kind]} with the id {quoted(row_id)}.")
    newest = rows.latest(rows.lines[row_id])
    if newest.row.retracted:
        raise Refusal(f"This {NOUN[kind]} has been retracted. Add a new one instead.")
    if newest.row.id != row_id:
        raise Refusal(f"This {NOUN[kind]} has been corrected since. Change its correction, {newest.row.id}.")
    return newest


def _fields_from(kind: Kind, texts: Texts, now: datetime) -> Fields:
    values, complaints = {}, []
    for name, text in texts.items():
        try:
            values[name] = read_typed(kind, name, text)
        except ValueError as error:
            complaints.append((name, f"{quoted(text)} {error}"))
    for name in ("retrieved_at", "verified_at"):
        if (values.get(name) or "") > iso(now):
            complaints.append((name, f"is in the future; it is now {now:%Y-%m-%d %H:%M} in UTC"))
    grounds = [name for name in (STANDARD_ERROR, STANDARD_DEVIATION, SUCCESSES, "by_definition") if values.get(name)]
    if grounds and any(values.get(end) for end in ENDS):
        complaints.append((grounds[0], "gives the interval, so leave its two ends blank"))
    elif grounds[1:]:
        complaints.append((grounds[0], f"gives the interval, so leave out {label_of(kind, grounds[1]).lower()}"))
    try:
        if complaints:
            raise BadRow(*complaints)
        fields = assembled(kind, {name: value for name, value in values.items() if value is not False})
        if has_no_width(fields):
            raise BadRow(("uncertainty.high", "an interval needs some width; leave it blank if none is known"))
        row = checked(kind, fields | {"id": "new"}).row
    except BadRow as error:
        raise Refusal("\n".join(error.sentences(kind))) from None
    return fields | {"currency": row.currency} if isinstance(row, Price) else fields


def _texts_of(kind: Kind, fields: Fields) -> dict[str, str]:
    texts = {}
    for name, field in FIELDS[kind].items():
        group, _, member = name.partition(".")
        value = (fields.get(group) or {}).get(member) if member else fields.get(name)
        if group in ("observations", "id", "supersedes", "retracted"):
            continue
        if field.shape == "flag":
            texts[name] = fact_text(bool(value))
        elif value is None or isinstance(value, str):
            texts[name] = (value or "").strip()
        else:
            texts[name] = facts_text(value) if field.shape == "facts" else fact_text(value)
    return texts


def _reason(text: str) -> Fields:
    return {"reason": one_line(text)} if text.strip() else {}
