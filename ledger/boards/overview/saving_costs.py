"""Writes what testing costs. Apart from the reading, so that showing a board loads no editor."""

from collections.abc import Mapping
from pathlib import Path

from core.engine.planning.wording import RATES
from core.engine.words import Unit
from ledger.boards.editing.board_form import FormField, read_box
from ledger.boards.editing.board_text import pin_first_comment, put
from ledger.boards.editing.boards import board_file
from ledger.boards.editing.cells import typed_number
from ledger.boards.editing.facts import as_number
from ledger.boards.overview.testing_costs import COSTS_FIELD, DEAREST
from ledger.errors import Refusal
from ledger.workspace.editing import editing_toml
from ledger.workspace.lock import files_locked


def save_costs_of_testing(root: Path, board_id: str, typed: Mapping[Unit, str]) -> str:
    """A blank removes its rate."""
    try:
        rates = {unit: read_box(FormField(RATES[unit], typed_number), text) for unit, text in typed.items()}
    except ValueError as error:
        raise Refusal(str(error)) from None
    if any(rate is not None and not 0 <= rate <= DEAREST for rate in rates.values()):
        raise Refusal(f"A cost must be from 0 to {DEAREST:,}.")
    with files_locked(root), editing_toml(root, board_file(board_id)) as document:
        pin_first_comment(document)
        for unit, rate in rates.items():
            put(document, f"{COSTS_FIELD}.{unit}", None if rate is None else as_number(rate))
    return "Saved what testing costs."
