"""The first step: what the file holds, and what each of its columns is."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QTabWidget, QWidget

from core.files.tables.grid import GridRow
from core.files.text import OLDER_ENCODINGS
from core.records.board import Board
from core.text import counted
from desktop.context import Context
from desktop.editing.importing.column_row import HEADINGS, OF_METRIC, ColumnRow
from desktop.editing.parts import UNCHOSEN, OpenChoice, captioned, clear, order_tabs, text_box
from desktop.editing.sources import SourcePicker
from desktop.theme import em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, column, panel, row, scrolling
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Line, Notice
from ledger.boards.editing.board_form import Texts
from ledger.boards.editing.fields import FIELDS, METERS, SUCCESSES, Kind, label_of
from ledger.boards.importing.first_look import FirstLook, metrics_for_a_new_board
from ledger.boards.importing.recipe import Recipe, proposed, use_named
from ledger.boards.importing.spreads import OF_ONE_METRIC
from ledger.boards.importing.uses import CLUSTER, DENOMINATOR, FACT, IGNORED, KEPT, RAKED, SCORES, VOTE, WEIGHT, Use

_HOLDS = {
    "evidence": "Measurements",
    "raw": "Raw ratings or observations",
    "votes": "Pairwise votes",
    "prices": "Prices",
}
_ADVICE = (
    "Mark the product and each column of values. If a name alone is repeated, mark a second column as Product too."
)
_ADVICE_ON_VOTES = "Mark the two products and the winner, and the columns that say who voted and on what."
_VOTE_ROLES = dict(zip(VOTE, ("Left product (A)", "Right product (B)", "Winner"), strict=True))


class ColumnsStep(QWidget):
    reshaped = Signal()  # the file must be read again, with other columns
    board_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.rows: dict[str, ColumnRow] = {}
        self.first_rows: Table[GridRow] | None = None
        self._boards: dict[str, Board] = {}
        self._look: FirstLook | None = None
        self._proposed: set[str] = set()  # the columns whose use follows from the others', until a person sets it
        self._set_by_hand: set[str] = set()
        self._advice = Label(_ADVICE, tone="muted", wrap=True)
        self.holds, self.board = OpenChoice(_HOLDS, "The file holds"), OpenChoice({"": "No particular board"}, "Board")
        self.sheet, self.encoding = OpenChoice({"": ""}, "Sheet"), OpenChoice(UNCHOSEN, "Encoding")
        self.heading_row = text_box("Headings in row")
        self.heading_row.setValidator(QIntValidator(1, 1_000_000, self))
        self.source = SourcePicker(context, "Choose, unless a column names it")
        self.note = Notice(tone="accent")
        self.new_board = button("New…", self.board_wanted.emit, "quiet")
        self.new_board.setAccessibleName("Make a new board for this file")
        self._optional = {
            self.sheet: captioned("Sheet", self.sheet),
            self.encoding: captioned("Encoding: which reads right?", self.encoding),
            self.heading_row: captioned("Headings in row", self.heading_row),
        }
        self._optional[self.heading_row].setFixedWidth(em(7.5))
        self._list, self._preview = column(gap=4), column()
        headings = row(*((Line(text, "small", "muted"), share) for text, share in HEADINGS), gap=12)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Views of the file")
        self.tabs.addTab(
            scrolling(column(self._advice, column(headings, self._list, gap=4), STRETCH, gap=12)),
            "Columns",
        )
        self.tabs.addTab(panel(self._preview), "Rows")
        board = captioned("Board", panel(row((self.board, 1), self.new_board, gap=4)))
        choices = row(
            (captioned("The file holds", self.holds), 4), (captioned("Source", self.source), 5), (board, 5), gap=12
        )
        for box, share in zip(self._optional.values(), (2, 5, 0), strict=True):
            choices.addWidget(box, share)
        self.setLayout(column(choices, self.note, (self.tabs, 1)))
        for box in self._optional.values():
            box.hide()
        self.sheet.activated.connect(self.heading_row.clear)
        for pick in (self.holds, self.sheet, self.encoding):
            pick.activated.connect(lambda: self.reshaped.emit())
        self.heading_row.editingFinished.connect(self._heading_row_typed)
        self.board.activated.connect(self._board_changed)

    @property
    def kind(self) -> Kind:
        return "prices" if self.holds.value() == "prices" else "evidence"

    @property
    def chosen_board(self) -> Board | None:
        return self._boards.get(self.board.value())

    @property
    def needs_encoding(self) -> bool:
        return bool(self._look and self._look.encoding_in_doubt)

    def shape(self) -> Recipe:
        """All but the use of each column."""
        number = self.heading_row.text()
        return Recipe(
            kind=self.kind,
            board_id=self.board.value() or None,
            sheet=self.sheet.value() or None,
            heading_row=int(number) if number.isdecimal() else None,
            encoding=self.encoding.value() or None,
            raw=self.holds.value() in ("raw", "votes"),
            votes=self.holds.value() == "votes",
            facts={"source_id": source} if (source := self.source.pick.value()) else {},
        )

    def recipe(self) -> Recipe:
        return replace(self.shape(), columns={heading: each.use() for heading, each in self.rows.items()})

    def metrics(self) -> list[Texts]:
        return metrics_for_a_new_board(self.recipe(), self._look.examples if self._look else {})

    def show_boards(self, boards: dict[str, Board], chosen: str | None) -> None:
        self._boards = boards
        self.board.set_options({"": "No particular board"} | {name: board.title for name, board in boards.items()})
        self.board.set_value(chosen or "")
        self._board_changed()

    def show_look(self, look: FirstLook) -> None:
        self._look, recipe = look, look.recipe
        self.holds.choose("votes" if recipe.votes else "raw" if recipe.raw else recipe.kind)
        self._advice.setText(_ADVICE_ON_VOTES if recipe.votes else _ADVICE)
        self.sheet.set_options({name: name for name in look.sheets})
        self.sheet.set_value(recipe.sheet or "")
        readings = {name: f"{words}  ({OLDER_ENCODINGS[name]})" for name, words in look.encodings.items()}
        self.encoding.set_options((UNCHOSEN if look.encoding_in_doubt or not readings else {}) | readings)
        if not look.encoding_in_doubt:
            self.encoding.set_value(recipe.encoding or "")
        self.heading_row.setText(str(look.heading_row or ""))
        for box, is_shown in zip(
            self._optional.values(), (len(look.sheets) > 1, readings, look.heading_row), strict=True
        ):
            box.setVisible(bool(is_shown))
        if look.remembered_for:
            self.source.pick.choose(recipe.facts.get("source_id", ""))
        self.note.show_text(
            "Set as in the last import from this source. Check that it still fits." * bool(look.remembered_for)
        )
        clear(self._list)
        self.rows, self._set_by_hand = {}, set(recipe.columns if look.remembered_for else ())
        self._proposed = {
            heading
            for heading, use in recipe.columns.items()
            if use.role in OF_ONE_METRIC[:-1] and not look.remembered_for and not use_named(recipe.kind, heading)
        }
        for heading, use in recipe.columns.items():
            self.rows[heading] = ColumnRow(heading, look.examples[heading], use, look.units.get(heading, ""))
            self.rows[heading].role.activated.connect(partial(self._use_chosen, heading))
            self.rows[heading].name.editingFinished.connect(partial(self._use_chosen, heading))
            self._list.addWidget(self.rows[heading])
        self._offer_roles()
        self._tell_width()
        self._show_rows(look)
        order_tabs(self)

    def _show_rows(self, look: FirstLook) -> None:
        def cell(place: int, line: GridRow) -> str:
            return line.cells[place]

        columns: list[Column[GridRow]] = [
            Column(look.noun.capitalize(), lambda line: str(line.number), 4.5, numeric=True)
        ]
        for place, (heading, examples) in enumerate(look.examples.items()):
            width = min(20, 2.5 + 0.62 * max(map(len, (heading, *examples))))
            columns.append(Column(heading, partial(cell, place), width))
        clear(self._preview)
        self.first_rows = Table("The file's first rows", columns)
        self.first_rows.show_records(look.first_rows)
        self._preview.addWidget(self.first_rows)
        shown = len(look.first_rows)
        self.tabs.setTabText(0, counted(len(self.rows), "column"))
        self.tabs.setTabText(1, f"{f'First {shown} of ' * (shown < look.row_count)}{counted(look.row_count, 'row')}")

    def _offer_roles(self) -> None:
        kind, board = self.kind, self.chosen_board
        units = {metric.id: metric.unit for metric in board.metrics} if board and kind == "evidence" else {}
        roles = {IGNORED: "Not used", "product": "Product"}
        roles |= {OF_METRIC + name: f"Values of {name}" for name in units}
        if kind == "evidence":
            roles[SCORES] = "Values of another metric" if units else "Values of one metric"
        if self.holds.value() == "raw":
            roles |= {CLUSTER: "Who rated, or what was rated", DENOMINATOR: "Out of (denominator)"}
            roles |= {WEIGHT: "Respondent's weight", RAKED: "Group, raked to the population"}
        if kind == "prices" and board and board.workload and board.workload.meters:
            meters = [f"{METERS}.{unit}" for unit in (board.workload.unit, *board.workload.meters)]
            roles |= {name: label_of(kind, name) for name in meters}
        roles |= {name: field.label for name, field in FIELDS[kind].items()}
        roles |= {FACT: "One condition" if kind == "evidence" else "One feature", KEPT: "Kept, but not scored"}
        if self.holds.value() == "votes":
            about = {name: roles[name] for name in ("metric", "tested_at", FACT)}
            roles = {IGNORED: "Not used", **_VOTE_ROLES, CLUSTER: "Who voted, or on what", **about}
        for each in self.rows.values():
            each.offer(roles, units)

    def _board_changed(self) -> None:
        self._offer_roles()
        self._propose()

    def _use_chosen(self, heading: str, _position: int = 0) -> None:
        self._set_by_hand.add(heading)
        self._proposed.discard(heading)
        self._propose()

    def _propose(self) -> None:
        shape = self.shape()
        if shape.votes:
            return
        uses = {name: Use(IGNORED) if name in self._proposed else each.use() for name, each in self.rows.items()}
        found = proposed(uses, self.kind, self.chosen_board, bool(shape.raw))
        found = {heading: use for heading, use in found.items() if heading not in self._set_by_hand}
        for heading in found.keys() | self._proposed:
            self.rows[heading].propose(found.get(heading, Use(IGNORED)))
        # A metric's column stays when the board changes: its unit may have been edited since.
        self._proposed = {heading for heading, use in found.items() if use.role != SCORES}
        self._tell_width()

    def _tell_width(self) -> None:
        roles = [each.use().role for each in self.rows.values()]
        is_wide = roles.count(SCORES) > 1 or (SUCCESSES in roles and SCORES not in roles and "value" not in roles)
        for each in self.rows.values():
            each.set_wide(is_wide)

    def _heading_row_typed(self) -> None:
        if self._look and self.shape().heading_row != self._look.heading_row:
            self.reshaped.emit()
