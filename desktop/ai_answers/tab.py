"""What the screen's tabs have in common."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from core.engine.results import BoardResult
from desktop.context import Context
from desktop.theme import Tone
from ledger.models.gate.badges import BADGE_WORDS, Rate

BADGE_TONES: dict[str, Tone] = {"verified": "good", "provisional": "warn", "insufficient_data": "muted"}


class Chosen(NamedTuple):
    board_id: str
    result: BoardResult | None  # None until it is scored, and if it cannot be

    @property
    def candidates(self) -> list[str]:
        return [product.product for product in self.result.products] if self.result else []


class AnswersTab(QWidget):
    """It is made when it is first shown, and refreshed while it is in view."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.workspace = context, context.workspace
        self.board = Chosen("", None)

    @property
    def holds_focus(self) -> bool:
        """Also while another window is in front."""
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def refresh(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        self.context.told.emit("There is nothing to undo on this tab.")


def badge_in_words(rate: Rate) -> str:
    return ("✓ " if rate.badge == "verified" else "") + BADGE_WORDS[rate.badge]
