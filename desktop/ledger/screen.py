"""Who recommends what: the rows in force, by product, job, reviewer or source."""

from collections.abc import Sequence
from pathlib import Path

from desktop.context import Context
from desktop.ledger.story import StoryView
from desktop.review.dialogs import ask_note
from desktop.review.fields_form import FieldsForm
from desktop.review.looks import STANCE_TONES
from desktop.screen import Screen
from desktop.theme import em
from desktop.widgets.controls import Choice, button, search_box, shortcut
from desktop.widgets.dialog import Dialog, choose_target
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import Card, column, panel, split
from desktop.widgets.tables import Column, Entry, EntryList, Paged, Table
from desktop.widgets.text import Label
from ledger.review import browse, rows
from ledger.review.browse import Group, Grouping
from ledger.review.export import export_from
from ledger.review.fields import STANCE_WORDS, Fields
from ledger.store.tables import Row
from ledger.text import counted

Listed = tuple[Row, str | None]  # with its source

_GROUPINGS: dict[Grouping, str] = {
    "product": "By product",
    "job": "By job",
    "reviewer": "By reviewer",
    "source": "By source",
}
_COLUMNS = (
    Column[Listed]("Product", lambda listed: listed[0].product),
    Column[Listed]("Job", lambda listed: listed[0].job),
    Column[Listed](
        "Stance", lambda listed: STANCE_WORDS[listed[0].stance], 7.5, lambda listed: STANCE_TONES[listed[0].stance]
    ),
    Column[Listed]("Recommended by", lambda listed: listed[0].reviewer or "", 11),
    Column[Listed]("Date", lambda listed: listed[0].date or "", 7.5),
    Column[Listed]("Source", lambda listed: listed[1] or "", 9),
    Column[Listed]("Checked by", lambda listed: listed[0].checked_by, 7.5),
)
_EXPORTS = {"xlsx": "Excel workbook", "csv": "CSV", "jsonl": "JSON Lines"}
_ALL = ""  # the key of the group that holds every row; no id or source is empty


class LedgerScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Ledger")
        self.search = search_box("Search names, reasons and evidence", self.refresh)
        self.search.setFixedWidth(em(21))
        self.grouping = Choice(_GROUPINGS, "Grouping", self._regroup)
        self.groups = EntryList[Group]("Groups", lambda group: Entry(group.name, badge=f"{group.rows:,}"), lines=1)
        self.table = Table("Rows", _COLUMNS)
        actions = {"Correct  E": self._correct, "Note  N": self._note, "Withdraw  Del": self._withdraw}
        buttons = [button(text, lambda act=act: context.with_checker(act)) for text, act in actions.items()]  # type: ignore[misc]
        self.story = StoryView(button("Page", self._open_page), *buttons)
        self.found = OrEmpty(split((self.table, 3), (Card(self.story, margin=12), 2), vertical=True))
        content = split((panel(column(self.grouping, (self.groups, 1))), 1), (self.found, 4))
        self.body = OrEmpty(
            content, button("Go to Review", lambda: context.screen_wanted.emit("Review", None), "primary")
        )
        self.export = button("Export…", self._choose_export)
        self.lay_out((self.body, 1), tools=(self.search, self.export))
        self.setFocusProxy(self.table)
        self.groups.moved.connect(self._refresh_rows)
        self.table.moved.connect(self._show_story)
        self.search.returnPressed.connect(self.table.setFocus)
        for key, each in zip(("E", "N", "Del"), buttons, strict=True):
            shortcut(self.table, key, each.click).setAutoRepeat(False)
        for key in ("/", "Ctrl+F"):
            shortcut(self, key, self.search.setFocus)
        shortcut(self, "Ctrl+E", self.export.click)

    def refresh(self) -> None:
        grouping, search = self.grouping.value(), self.search.text()
        self._refresh_rows()
        self.context.background.run(
            lambda: browse.groups(self.workspace, grouping, search), self._show_groups, replaces="groups"
        )

    def reveal(self, subject: object) -> None:
        """Search for this text."""
        self.groups.select(0)
        self.search.setText(str(subject))

    def _regroup(self) -> None:
        self.groups.show_records([])
        self.refresh()

    def _show_groups(self, groups: list[Group]) -> None:
        total, chosen = sum(group.rows for group in groups), self._within()
        listed = [Group(_ALL, "All rows", total), *groups]
        keys = [group.key for group in listed]
        self.groups.show_records(listed, keys)
        if chosen and chosen[1] not in keys:
            self.groups.select(0)
            self._refresh_rows()
        self.summary.setText(f"{counted(total, 'row')}. None of them ever changes a board's score.")
        self.export.setEnabled(bool(total or self.search.text()))
        if total or self.search.text():
            self.body.show_content()
        else:
            self.body.show_empty("The ledger is empty", "Each proposal that a checker accepts becomes a row here.")

    def _within(self) -> tuple[Grouping, browse.GroupKey] | None:
        group = self.groups.current()
        return None if group is None or group.key == _ALL else (self.grouping.value(), group.key)

    def _refresh_rows(self) -> None:
        search, within = self.search.text(), self._within()
        self.context.background.run(
            lambda: browse.row_ids(self.workspace, search, within), self._show_rows, replaces="rows"
        )

    def _show_rows(self, ids: list[int]) -> None:
        self.table.show_records(Paged(ids, self._load), ids)
        self._show_story()
        if ids:
            self.found.show_content()
        else:
            self.found.show_empty("No match", "No row holds all of those words.")

    def _load(self, ids: Sequence[int]) -> dict[int, Listed]:
        return {row.id: (row, source) for row, source in browse.rows_by_id(self.workspace, ids)}

    def _current(self) -> Row | None:
        listed = self.table.current()
        return listed[0] if listed else None

    def _show_story(self) -> None:
        if row := self._current():
            self.story.show_story(browse.story(self.workspace, row.id))

    def _open_page(self) -> None:
        if row := self._current():
            self.context.screen_wanted.emit("Review", row.page_id)

    def _correct(self) -> None:
        if (row := self._current()) is None:
            return
        dialog, form = Dialog(self, "Correct the row"), FieldsForm()
        form.show_fields(Fields.of(row, row))
        form.submitted.connect(dialog.submit)

        def correct() -> None:
            corrected = rows.correct_row(self.workspace, row.id, self.context.checker, form.fields())
            self.context.done(f"Corrected {corrected.product}")

        about = Label("The correction is a new row. The old one stays in its history.", "small", "muted")
        dialog.lay_out(form, about, verb="Correct", action=correct)
        dialog.open()

    def _note(self) -> None:
        if row := self._current():
            ask_note(self.context, self, row)

    def _withdraw(self) -> None:
        if row := self._current():
            self.context.act(
                lambda: f"{rows.withdraw_row(self.workspace, row.id, self.context.checker)}. Ctrl+Z undoes it."
            )

    def _choose_export(self) -> None:
        name = "SAMPLE-rows" if self.workspace.manifest.sample else "rows"
        choose_target(self, "Export every row in force", name, _EXPORTS, self._export)

    def _export(self, name: str) -> None:
        self.context.told.emit(f"Exporting to {Path(name).name}…")
        context, target = self.context, Path(name).absolute()
        context.in_passing_process(
            export_from, self.workspace.root, target, then=context.told.emit, failed=context.warned.emit
        )
