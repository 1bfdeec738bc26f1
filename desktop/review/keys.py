"""The keys of the desk. One table both binds and explains them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QAbstractSlider

from desktop.review import dialogs
from desktop.review.selection_bar import TAKING
from desktop.widgets.controls import shortcut
from ledger.recommendations.fields import REJECT_WORDS

if TYPE_CHECKING:
    from desktop.review.screen import ReviewScreen

_ELSEWHERE = (("Esc", "Back to the proposal"), ("Ctrl+1, 2…", "Go to a screen"), ("F1", "The manual"))


@dataclass(frozen=True)
class Key:
    key: str
    does: str  # empty for one that the card explains
    action: Callable[[], object]
    repeats: bool = False  # a held key may move, but must never decide what nobody has seen
    while_editing: bool = False


def _keys(screen: "ReviewScreen") -> list[Key]:
    act, filters = screen.actions_, screen.filters
    bar, slider = screen.page.view.verticalScrollBar(), QAbstractSlider.SliderAction
    return [
        Key("A", "Accept", act.accept),
        Key("R", "Reject; 1 to 7 give the reason", act.reject),
        *(Key(str(number), "", partial(act.reject, reason)) for number, reason in enumerate(REJECT_WORDS, start=1)),
        Key("Shift+R", "Reject the rest of the page", act.reject_rest),
        Key("E", "Edit, and accept", screen.edit),
        Key("P", "Park, or put back", act.park),
        Key("N", "Leave a note", act.note),
        Key("C", "Correct the page: category, byline…", act.correct_page),
        Key("Y", "Merge with the similar name", act.merge_near_match),
        Key("M", "Add a row for the selected text", act.add_missed),
        *(
            Key(key, f"Selected text as {word.lower()}", partial(act.take, name), while_editing=True)
            for name, (key, word) in TAKING.items()
        ),
        Key("S", "Sign off: read, nothing missed", act.sign_off),
        Key("U", "Undo", act.undo),
        Key("J", "Next proposal (or ↓)", partial(act.step, 1), repeats=True),
        Key("K", "Previous proposal (or ↑)", partial(act.step, -1), repeats=True),
        Key("L", "Next page (or →)", partial(act.turn, 1), repeats=True),
        Key("H", "Previous page (or ←)", partial(act.turn, -1), repeats=True),
        Key("F", "Light the next field's evidence", partial(screen.step_field, 1), repeats=True),
        Key("Shift+F", "Light the previous field's", partial(screen.step_field, -1), repeats=True),
        Key("O", "Select the next possible miss", screen.next_miss, repeats=True),
        Key("PgDown", "Scroll the page down", partial(bar.triggerAction, slider.SliderPageStepAdd), repeats=True),
        Key("PgUp", "Scroll the page up", partial(bar.triggerAction, slider.SliderPageStepSub), repeats=True),
        Key("T", "Into the text; Shift+arrows select", screen.enter_page),
        Key("Ctrl+F", "Find in the page", screen.find_in_page, while_editing=True),
        Key("X", "Show or hide the text set aside", screen.toggle_set_aside),
        Key("B", "The picks as a table, or the page", screen.as_table.click),
        Key("/", "Search the queue", filters.search.setFocus),
        Key("V", "Next view: parked, changed…", filters.next_view),
        Key("W", "Riskiest first, or page order", filters.riskiest_first.click),
        Key("I", "Inspect the model's runs", act.show_runs),
        Key("G", "The team's guidelines", partial(dialogs.show_guidelines, screen.context, screen)),
        Key("?", "These keys", partial(show_keys, screen)),
    ]


def bind_keys(screen: "ReviewScreen") -> dict[QShortcut, Key]:
    shortcuts = {}
    for key in _keys(screen):
        bound = shortcut(screen, key.key, key.action)
        bound.setAutoRepeat(key.repeats)
        shortcuts[bound] = key
    return shortcuts


def show_keys(screen: "ReviewScreen") -> None:
    dialogs.show_keys(screen, [*((key.key, key.does) for key in _keys(screen) if key.does), *_ELSEWHERE])
