"""Every key of the desk, in one table that both binds and explains them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QAbstractSlider

from desktop.review import dialogs
from desktop.widgets.controls import shortcut
from ledger.review.fields import REJECT_WORDS

if TYPE_CHECKING:
    from desktop.review.screen import ReviewScreen

_ELSEWHERE = (("Esc", "Back to the proposal"), ("Ctrl+1, 2…", "Go to a screen"), ("F1", "The manual"))


@dataclass(frozen=True)
class Key:
    key: str
    does: str
    action: Callable[[], object]
    repeats: bool = False  # a held key may move, but must never decide what nobody has seen


def keys_of(screen: "ReviewScreen") -> list[Key]:
    act, bar, slider = screen.actions_, screen.page.view.verticalScrollBar(), QAbstractSlider.SliderAction
    return [
        Key("A", "Accept", act.accept),
        Key("R", "Reject: not a recommendation", act.reject),
        *(
            Key(str(number), f"Reject: {words.lower()}", partial(act.reject, reason))
            for number, (reason, words) in enumerate(REJECT_WORDS.items(), start=1)
        ),
        Key("Shift+R", "Reject the rest of the page", act.reject_rest),
        Key("E", "Edit, and accept", act.edit),
        Key("P", "Park, or put back", act.park),
        Key("N", "Leave a note", act.note),
        Key("C", "Correct reviewer, date, interest", act.correct_page),
        Key("Y", "Merge with the similar name", act.merge_near_match),
        Key("M", "Add a row for the selected text", act.add_missed),
        Key("S", "Sign off: read, nothing missed", act.sign_off),
        Key("U", "Undo", act.undo),
        Key("J", "Next proposal (or ↓)", partial(screen.step, 1), repeats=True),
        Key("K", "Previous proposal (or ↑)", partial(screen.step, -1), repeats=True),
        Key("L", "Next page (or →)", partial(screen.turn, 1), repeats=True),
        Key("H", "Previous page (or ←)", partial(screen.turn, -1), repeats=True),
        Key("F", "Light the next field's evidence", partial(screen.step_field, 1), repeats=True),
        Key("Shift+F", "Light the previous field's", partial(screen.step_field, -1), repeats=True),
        Key("O", "Select the next possible miss", screen.next_miss, repeats=True),
        Key("PgDown", "Scroll the page down", partial(bar.triggerAction, slider.SliderPageStepAdd), repeats=True),
        Key("PgUp", "Scroll the page up", partial(bar.triggerAction, slider.SliderPageStepSub), repeats=True),
        Key("T", "Into the text; Shift+arrows select", screen.page.view.setFocus),
        Key("Ctrl+F", "Find in the page", screen.page.open_finder),
        Key("/", "Search the queue", screen.search.setFocus),
        Key("V", "Next view: parked, changed…", screen.next_view),
        Key("W", "Riskiest first, or page order", screen.riskiest_first.click),
        Key("I", "Inspect the model's runs", act.show_runs),
        Key("G", "The team's guidelines", partial(dialogs.show_guidelines, screen.context, screen)),
        Key("?", "These keys", partial(show_keys, screen)),
    ]


def bind_keys(screen: "ReviewScreen") -> list[QShortcut]:
    shortcuts = []
    for key in keys_of(screen):
        shortcuts.append(shortcut(screen, key.key, key.action))
        shortcuts[-1].setAutoRepeat(key.repeats)
    return shortcuts


def show_keys(screen: "ReviewScreen") -> None:
    dialogs.show_keys(screen, [*((key.key, key.does) for key in keys_of(screen)), *_ELSEWHERE])
