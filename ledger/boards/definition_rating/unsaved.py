"""The board that the editor's form describes, so that it can be rated before it is saved."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from core.records.board import Board
from ledger.boards.definition_rating.dossier import Dossier, gather
from ledger.boards.editing.board_form import (
    CANDIDATE,
    METRIC,
    SETTINGS,
    BoardForm,
    FormField,
    Texts,
    read_box,
    read_rates,
    read_requirements,
)
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal

_UNFINISHED = "The board cannot be rated until it could be saved."


def gather_from_form(workspace: BoardWorkspace, board_id: str, form: BoardForm, as_of: datetime) -> Dossier:
    """`board_id` is empty for a board that has no file yet."""
    saved = workspace.files.sound_boards.get(board_id)
    try:
        fields = _read(SETTINGS, form.settings) | {
            "seed": saved.seed if saved else 0,  # so that the intervals already drawn are found again
            "metrics": [_read(METRIC, texts) for texts in form.metrics],
            "candidates": [_read(CANDIDATE, texts) for texts in form.candidates],
            "requirements": read_requirements(form.requirements),
            "exchange_rates": read_rates(form.exchange_rates),
        }
        board = Board.model_validate(fields)
    except ValidationError as error:
        parts = dict.fromkeys(str(each["loc"][0]).replace("_", " ") for each in error.errors() if each["loc"])
        raise Refusal(f"{_UNFINISHED} Look at its {', '.join(parts) or 'fields'}.") from None
    except ValueError as error:
        raise Refusal(f"{_UNFINISHED} {error}") from None
    return gather(workspace, board_id, as_of, board)


def _read(boxes: Mapping[str, FormField], texts: Texts) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, box in boxes.items():
        if (value := read_box(box, texts.get(name, ""))) is not None:
            group, _, member = name.partition(".")
            fields[group] = fields.get(group, {}) | {member: value} if member else value
    return fields
