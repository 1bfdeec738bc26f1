"""Making and changing a board's definition."""

import re
import secrets
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from core.engine.words import listed
from core.files.conflicts import marker_fault
from core.files.faults import validation_faults
from core.files.snapshots import Definition, frozen_changes, published_definition
from core.files.text import write_atomically
from core.files.toml import toml_text
from core.records.board import Board
from ledger.boards.editing.board_form import (
    CANDIDATE,
    METRIC,
    SETTINGS,
    WAS,
    BoardForm,
    FormField,
    Texts,
    form_in,
    read_box,
    read_rates,
    read_requirements,
    template_form,
    template_text,
)
from ledger.boards.editing.board_text import (
    Document,
    append_entry,
    pin_first_comment,
    put,
    quote_versions,
    rewrite_entries,
)
from ledger.boards.editing.rows import slug, unused
from ledger.errors import Refusal
from ledger.workspace.editing import editing_toml
from ledger.workspace.lock import files_locked

_MOST_COMPLAINTS = 6
_ENTRIES = {"metrics": ("Metric", METRIC), "candidates": ("Candidate", CANDIDATE)}
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
# The record's own messages speak of the file; these speak of the form.
_REWORDED = {
    "is required for an ai_service": "an AI service needs a unit, and its low and base use in a month",
    "at least one metric must have": "mark at least one metric as critical",
    "min is above max": "its least is above its most, so nothing could meet it",
}


class FormRefusal(Refusal):
    def __init__(self, complaints: list[tuple[str, str]]) -> None:
        texts = list(dict.fromkeys(text for _, text in complaints))
        more = len(texts) - _MOST_COMPLAINTS
        super().__init__("\n".join([*texts[:_MOST_COMPLAINTS], *([f"…and {more} more."] if more > 0 else [])]))
        self.part = complaints[0][0]  # the field of the board that the first complaint is about


@dataclass(frozen=True)
class OpenBoard:
    board_id: str
    form: BoardForm
    published_revision: int | None


def open_board(root: Path, board_id: str) -> OpenBoard:
    name = board_file(board_id)
    text = ""
    try:
        text = toml_text(root / name)
        form = form_in(text)
    except (ValueError, RecursionError) as error:
        cause = markers.message if (markers := marker_fault(name, text)) else error
        raise Refusal(f"{name} needs repair in a text editor before it can be opened here: {cause}") from None
    published = _published(root, board_id)
    return OpenBoard(board_id, form, published.revision if published else None)


def create_board(root: Path, template: str, form: BoardForm) -> str:
    """Returns its id, which is made from its title and never changes."""
    document = tomlkit.parse(template_text(template))
    document["seed"] = secrets.randbelow(1_000_000)
    _apply(document, template_form(template), form)
    board = _valid(document)
    with files_locked(root):
        taken = {path.stem.lower() for path in (*root.glob("boards/*"), *root.glob("snapshots/*/*.json"))}
        board_id = unused(slug(board.title) or "board", taken | _WINDOWS_DEVICES)
        write_atomically(root / board_file(board_id), re.sub(r"\n{3,}", "\n\n", tomlkit.dumps(document)))
    return board_id


def save_board(root: Path, opened: OpenBoard, form: BoardForm) -> str:
    """Writes what differs from the form as it was opened, and so keeps what others have changed meanwhile."""
    with files_locked(root), editing_toml(root, board_file(opened.board_id)) as document:
        present = form_in(tomlkit.dumps(document))
        for part in (*_ENTRIES, "requirements", "exchange_rates"):
            if getattr(form, part) != getattr(opened.form, part) != getattr(present, part):
                raise Refusal(f"Someone has changed this board's {part.replace('_', ' ')} since you opened it.")
        quote_versions(document)
        pin_first_comment(document)
        _apply(document, opened.form, form)
        board = _valid(document)
        if published := _published(root, opened.board_id):
            _check_revision(published, board)
    return f"Saved {board.title}."


def add_to_board(root: Path, board_id: str, versions: Mapping[str, str]) -> str:
    if not versions:
        raise Refusal("Tick the products to add.")
    if unversioned := [product for product, version in versions.items() if not version.strip()]:
        raise Refusal(
            f"Say which version is meant of {listed(unversioned)}: a measurement counts for one version only."
        )
    with files_locked(root):
        add_candidates(root, board_id, {product: version.strip() for product, version in versions.items()})
    return f"Added {listed(list(versions))} to the board."


def add_candidates(root: Path, board_id: str, versions: Mapping[str, str]) -> None:
    """The caller holds the lock."""
    with editing_toml(root, board_file(board_id)) as document:
        for product, version in versions.items():
            append_entry(document, "candidates", {"product": product, "version": version})
        _valid(document)


def name_candidates(root: Path, board_id: str, names: Mapping[str, str]) -> None:
    """For readers. The caller holds the lock."""
    with editing_toml(root, board_file(board_id)) as document:
        for entry in document["candidates"]:
            if name := names.get(entry["product"]):
                put(entry, "name", name)
        _valid(document)


def board_file(board_id: str) -> str:
    return f"boards/{board_id}.toml"


def _published(root: Path, board_id: str) -> Definition | None:
    try:
        return published_definition(root, board_id)
    except ValueError as error:
        raise Refusal(f"{error}. Without it, there is no telling which anchors are frozen.") from None


def _check_revision(published: Definition, board: Board) -> None:
    if board.revision < published.revision:
        raise FormRefusal(
            [("metrics", f"Revision {published.revision} is published, so the revision cannot be lower.")]
        )
    if changes := frozen_changes(published, board):
        frozen = f"Revision {published.revision} is published, which froze its anchors, weights and method"
        raise FormRefusal([("metrics", f"{frozen}, but {listed(changes)}. Start a new revision to change them.")])


def _apply(document: Document, before: BoardForm, form: BoardForm) -> None:
    complaints: list[tuple[str, str]] = []

    def changes(part: str, place: str, boxes: Mapping[str, FormField], old: Texts, new: Texts) -> dict[str, Any]:
        values = {}
        for name, box in boxes.items():
            if name in new and new[name] != old.get(name):
                try:
                    values[name] = read_box(box, new[name])
                except ValueError as error:
                    complaints.append((part or name, f"{place}{error}"))
        return values

    for name, value in changes("", "", SETTINGS, before.settings, form.settings).items():
        put(document, name, value)
    for part, read in (("requirements", read_requirements), ("exchange_rates", read_rates)):
        try:
            if getattr(form, part) != getattr(before, part):
                put(document, part, read(getattr(form, part)))
        except ValueError as error:
            complaints.append((part, str(error)))
    for part, (noun, boxes) in _ENTRIES.items():
        if getattr(form, part) != getattr(before, part):
            entries = []
            for number, texts in enumerate(getattr(form, part), start=1):
                position = int(texts[WAS]) if texts.get(WAS) else None
                old = {} if position is None else getattr(before, part)[position]
                entries.append((position, changes(part, f"{noun} {number}, ", boxes, old, texts)))
            rewrite_entries(document, part, entries)
    if complaints:
        raise FormRefusal(complaints)


def _valid(document: tomlkit.TOMLDocument) -> Board:
    try:
        # From the text, since that is what will be read back.
        return Board.model_validate(tomllib.loads(tomlkit.dumps(document)))
    except ValidationError as error:
        raise FormRefusal(list(_complaints(error))) from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"This board's file is laid out in a way that cannot be changed here: {error}") from None


def _complaints(error: ValidationError) -> Iterator[tuple[str, str]]:
    # In place of a line, each fault is placed by the number of its metric or candidate.
    for fault in validation_faults(error, "", lambda path: next((n + 1 for n in path if isinstance(n, int)), None)):
        name = fault.field or ""
        part, _, member = name.partition(".")
        message = next((words for start, words in _REWORDED.items() if fault.message.startswith(start)), fault.message)
        if message.startswith("the weights must sum"):
            yield part, f"The weights must add up to 100%, not {float(message.split()[-1]) * 100:.10g}%."
        elif part in _ENTRIES and fault.line and member != "critical":
            noun, boxes = _ENTRIES[part]
            yield (
                part,
                f"{noun} {fault.line}, {boxes.get(member.partition('.')[0], FormField(member)).label}: {message}.",
            )
        else:
            label = SETTINGS[name].label if name in SETTINGS else part.replace("_", " ").capitalize()
            yield part, f"{label}{f' ({member})' if member and name not in SETTINGS else ''}: {message}."
