"""The experts' order beside the board's."""

from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from ledger.boards.own_tests.experts import Placed

_COLUMNS: list[Column[Placed]] = [
    Column("Product", lambda each: each.product),
    Column("Experts' mean place", lambda each: f"{each.place:.2f}", 13, numeric=True),
    Column("Board's score", lambda each: "None" if each.q is None else f"{each.q:.1f}", 10, numeric=True),
]


def places_table() -> Sentences[Placed]:
    return Sentences("The experts' order and the board's", _COLUMNS)
