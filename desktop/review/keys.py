"""The keys of the desk. One table both binds and explains them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from desktop.review import dialogs
from desktop.review.actions import Actions
from desktop.review.selection_bar import TAKING
from desktop.widgets.controls import shortcut
from ledger.recommendations.fields import REJECT_WORDS

_ELSEWHERE = (("Esc", "Back to the proposal"), ("Ctrl+1, 2…", "Go to a screen"), ("F1", "The manual"))


@dataclass(frozen=True)
class Key:
    key: str
    does: str
    action: Callable[[], object]
    repeats: bool = False  # a held key may move, but must never decide what nobody has seen
    while_editing: bool = False


def decision_keys(act: Actions, edit: Callable[[], object]) -> list[Key]:
    return [
        Key("A", "Accept", act.accept),
        Key("R", "Reject: not a recommendation", act.reject),
        *(
            Key(str(number), f"Reject: {words.lower()}", partial(act.reject, reason))
            for number, (reason, words) in enumerate(REJECT_WORDS.items(), start=1)
        ),
        Key("Shift+R", "Reject the rest of the page", act.reject_rest),
        Key("E", "Edit, and accept", edit),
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
    ]


def bind_keys(screen: QWidget, keys: Sequence[Key]) -> dict[QShortcut, Key]:
    shortcuts = {}
    for key in keys:
        bound = shortcut(screen, key.key, key.action)
        bound.setAutoRepeat(key.repeats)
        shortcuts[bound] = key
    return shortcuts


def show_keys(screen: QWidget, keys: Sequence[Key]) -> None:
    dialogs.show_keys(screen, [*((key.key, key.does) for key in keys), *_ELSEWHERE])
