"""What a verification found wrong."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from desktop.theme import em
from desktop.widgets.dialog import Dialog
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from ledger.publishing.verify import Verification

_COLUMNS: list[Column[tuple[str, str]]] = [
    Column("In", lambda line: line[0], 20),
    Column("What differs", lambda line: line[1]),
]


def show_differences(parent: QWidget, verifications: Sequence[Verification]) -> None:
    dialog, table = Dialog(parent, "Not everything verifies", 62), Sentences("What differs", _COLUMNS)
    table.setMinimumHeight(em(22))
    table.show_records([(each.subject, problem) for each in verifications for problem in each.problems])
    dialog.lay_out((table, 1))
    dialog.open()
