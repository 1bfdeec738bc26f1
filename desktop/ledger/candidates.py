"""Offers a board the much-picked products that it lacks."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.text import shortened
from desktop.context import Context
from desktop.theme import em
from desktop.widgets.controls import check_box, line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import row
from desktop.widgets.text import Label
from ledger.recommendations.consensus.counting import ProductCount

_MOST_OFFERED = 10


def offer_candidates(context: Context, parent: QWidget, board_id: str, lacking: Sequence[ProductCount]) -> None:
    from ledger.boards.editing.boards import add_to_board  # slow to import

    dialog, fields = Dialog(parent, "Add candidates to the board"), {}
    for each in lacking[:_MOST_OFFERED]:
        version = line_edit("Version")
        version.setAccessibleName(f"Version of {each.product}")
        version.setFixedWidth(em(9))
        fields[each.product] = (
            check_box(f"{shortened(each.product, 50)}, picked by {each.picked_by}", checked=True),
            version,
        )

    def add() -> None:
        versions = {product: version.text() for product, (box, version) in fields.items() if box.isChecked()}
        context.done(add_to_board(context.workspace.root, board_id, versions))

    about = (
        "Picks earn no points. A new candidate needs measurements and a price, and may hold up the verdict until then."
    )
    rows = (row((box, 1), version) for box, version in fields.values())
    dialog.lay_out(*rows, Label(about, "small", "muted", wrap=True), verb="Add", action=add)
    dialog.open()
