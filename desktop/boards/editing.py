"""Opens the dialogs that change a board's files. They load on first use, which keeps this screen quick to open."""

from importlib import import_module
from typing import Literal

from PySide6.QtWidgets import QWidget

from core.engine.results import Task
from core.engine.words import Remedy
from desktop.context import Context

Action = (
    Remedy
    | Literal[
        "new_board",
        "import_file",
        "past_imports",
        "own_tests",
        "correct_measurement",
        "retract_measurement",
        "retract_price",
    ]
)


class Editing:
    def __init__(self, context: Context, parent: QWidget) -> None:
        self._context, self._parent = context, parent

    def open(self, action: Action, *arguments: object) -> None:
        getattr(import_module("desktop.editing.actions"), action)(self._context, self._parent, *arguments)

    def settle(self, board_id: str, task: Task) -> None:
        arguments = {
            "add_measurement": (board_id, task.product, task.metric),
            "add_price": (board_id, task.product),
            "correct_price": (task.price_id,),
        }
        self.open(task.remedy, *arguments.get(task.remedy, (board_id,)))
