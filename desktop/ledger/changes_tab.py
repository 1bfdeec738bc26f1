"""What has changed since a day."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.ledger.copying import Maker
from desktop.ledger.row_pane import RowPane
from desktop.theme import Tone, em
from desktop.widgets.controls import Choice
from desktop.widgets.day_field import DayField
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, row, split
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Line
from ledger.recommendations.catalogue.entries import CatalogueEntry
from ledger.recommendations.consensus.changes import CHANGE_WORDS, PickChange
from ledger.recommendations.consensus.cited_tables import changes_table
from ledger.recommendations.consensus.queries import changes_of

_LOOKS: dict[str, tuple[str, Tone]] = {
    "new": ("+", "plain"),
    "dropped": ("\N{MINUS SIGN}", "warn"),
    "promoted": ("↑", "good"),
    "demoted": ("↓", "warn"),
    "reversed": ("⇄", "bad"),
}
_COLUMNS = (
    Column[PickChange]("Category", lambda each: each.of.category or "None"),
    Column[PickChange]("Noted on", lambda each: each.date, 7.5),
    Column[PickChange](
        "Change", lambda each: f"{_LOOKS[each.kind][0]} {CHANGE_WORDS[each.kind]}", 8, lambda each: _LOOKS[each.kind][1]
    ),
    Column[PickChange]("Product", lambda each: each.of.product),
    Column[PickChange]("Source", lambda each: each.of.source_name),
    Column[PickChange]("Was", lambda each: each.before.in_words if each.before else "", 9, optional=True),
    Column[PickChange]("Is", lambda each: each.after.in_words, 9),
    Column[PickChange](
        "Changed by",
        lambda each: "A checker" if each.after.by_checker else "The page" * bool(each.before),
        8,
        optional=True,
    ),
)


class ChangesTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self._found: list[PickChange] = []
        self.since = DayField("Since")
        self.since.setDate(self.since.date().addMonths(-1))
        self.category = Choice[str | None]({None: ""}, "Category", self.refresh)
        self.kind = Choice[str | None](
            dict([(None, "Every change"), *CHANGE_WORDS.items()]), "Kind of change", self._show
        )
        for each in (self.category, self.kind):
            each.setMinimumWidth(em(13))
        self.count = Line(tone="muted")
        self.table = Table("Changes", _COLUMNS)
        self.pane = RowPane(context, self.table)
        self.body = OrEmpty(split((self.table, 3), (self.pane, 2), vertical=True))
        filters = row(self.category, self.kind, Label("since", tone="muted"), self.since, (self.count, 1))
        self.setLayout(column(filters, (self.body, 1)))
        self.setFocusProxy(self.table)
        self.since.dateChanged.connect(lambda: self.refresh())
        self.table.moved.connect(self._show_row)

    def offer(self, categories: Sequence[CatalogueEntry]) -> None:
        self.category.set_options({None: "Every category", **{each.name: each.name for each in categories}})

    def refresh(self) -> None:
        self.since.show_day(self.since.chosen())
        work = partial(changes_of, self._workspace, self.since.chosen(), self.category.value())
        self._context.work.query(work, self._take, topic="changed picks")

    def table_maker(self) -> Maker:
        return partial(changes_table, self._workspace, self.since.chosen(), self.category.value(), self.kind.value())

    def _take(self, found: list[PickChange]) -> None:
        self._found, counts = found, Counter(each.kind for each in found)
        self.count.setText(", ".join(f"{counts[kind]:,} {kind}" for kind in CHANGE_WORDS if counts[kind]))
        self._show()

    def _show(self) -> None:
        kind = self.kind.value()
        shown = [each for each in self._found if kind in (None, each.kind)]
        self.table.show_records(shown, [(each.after.row, each.kind) for each in shown])
        self._show_row()
        advice = "Choose an earlier day, or refresh the pages to see whether their picks still stand."
        self.body.show_unless_empty(shown, f"No such change since {self.since.chosen()}", advice)

    def _show_row(self) -> None:
        change = self.table.current()
        self.pane.show_row(change.after.row if change else None)
