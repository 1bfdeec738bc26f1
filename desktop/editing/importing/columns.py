"""The first step: what the file holds, and what each of its columns is."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QTabWidget, QWidget

from core.files.tables.encodings import ENCODINGS
from core.files.tables.grid import Row
from core.records.board import Board
from desktop.context import Context
from desktop.editing.parts import UNCHOSEN, Pick, captioned, clear, order_tabs, set_text, text_box
from desktop.editing.sources import SourcePicker
from desktop.theme import em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, column, panel, row, scrolling
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Line, Notice
from ledger.editing.board_form import Texts
from ledger.editing.fields import FIELDS, Kind
from ledger.editing.imports.recipe import CLUSTER, DENOMINATOR, FACT, IGNORED, KEPT, SCORES, Recipe, Use
from ledger.editing.imports.survey import Survey
from ledger.text import counted, shortened

_HOLDS = {"evidence": "Measurements", "raw": "Raw ratings or observations", "prices": "Prices"}
_HEADINGS = (("Column", 4), ("Examples", 6), ("Use as", 5), ("Name and unit", 5))
_ADVICE = (
    "Mark the product and each column of values. If a name alone is repeated, mark a second column as Product too."
)
_OF_METRIC = f"{SCORES}\t"


class ColumnRow(QWidget):
    def __init__(self, heading: str, examples: list[str], use: Use, unit: str) -> None:
        super().__init__()
        self.heading, self._unit = heading, unit
        self._units: dict[str, str] = {}
        self.role = Pick({}, f"Use of the column {heading}")
        self.name, self.unit = text_box(f"Name for {heading}", "Name"), text_box(f"Unit of {heading}", "Unit")
        self._title = Line(heading, "strong")
        parts = (
            self._title,
            Line("  ·  ".join(shortened(each, 40) for each in examples[:6]) or "Empty", tone="muted"),
            self.role,
            panel(row((self.name, 2), (self.unit, 1))),
        )
        self.setLayout(row(*((part, share) for part, (_, share) in zip(parts, _HEADINGS, strict=True)), gap=12))
        for box in (self.name, self.unit):
            policy = box.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # so that names and units each stay in their column
            box.setSizePolicy(policy)
        self.role.choose(use.role)
        set_text(self.name, use.name)
        set_text(self.unit, use.unit)
        self.role.activated.connect(self._chosen)

    def use(self) -> Use:
        role = self.role.value()
        if role.startswith(_OF_METRIC):
            return Use(SCORES, role.removeprefix(_OF_METRIC), self.unit.text())
        return Use(role, self.name.text(), self.unit.text()) if role in (SCORES, FACT) else Use(role)

    def offer(self, roles: Mapping[str, str], units: dict[str, str]) -> None:
        use, self._units = self.use(), units
        self.role.set_options(roles)
        if use.role == SCORES:
            set_text(self.name, use.name)
        self.role.choose(_OF_METRIC + use.name if use.role == SCORES and use.name in units else use.role)
        self._show_boxes()

    def _chosen(self) -> None:
        role = self.role.value()
        set_text(self.name, self.name.text() or self.heading.removesuffix(f"({self._unit})").strip())
        if role.startswith(SCORES):
            set_text(self.unit, self._unit or self._units.get(role.removeprefix(_OF_METRIC), self.unit.text()))
        self._show_boxes()

    def _show_boxes(self) -> None:
        role = self.role.value()
        self.name.setVisible(role in (SCORES, FACT))
        self.unit.setVisible(role.startswith(SCORES))
        self._title.set_tone("muted" if role in (IGNORED, KEPT) else "plain")


class ColumnsStep(QWidget):
    reshaped = Signal()  # the file must be read again, with other columns
    board_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.rows: dict[str, ColumnRow] = {}
        self.first_rows: Table[Row] | None = None
        self._boards: dict[str, Board] = {}
        self._survey: Survey | None = None
        self.holds, self.board = Pick(_HOLDS, "The file holds"), Pick({"": "No particular board"}, "Board")
        self.sheet, self.encoding = Pick({"": ""}, "Sheet"), Pick(UNCHOSEN, "Encoding")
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
        headings = row(*((Line(text, "small", "muted"), share) for text, share in _HEADINGS), gap=12)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Views of the file")
        self.tabs.addTab(
            scrolling(
                column(Label(_ADVICE, tone="muted", wrap=True), column(headings, self._list, gap=4), STRETCH, gap=12)
            ),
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
        self.board.activated.connect(self._offer_roles)

    @property
    def kind(self) -> Kind:
        return "prices" if self.holds.value() == "prices" else "evidence"

    @property
    def chosen_board(self) -> Board | None:
        return self._boards.get(self.board.value())

    @property
    def needs_encoding(self) -> bool:
        return bool(self._survey and self._survey.encoding_in_doubt)

    def shape(self) -> Recipe:
        """All but the use of each column."""
        number = self.heading_row.text()
        return Recipe(
            kind=self.kind,
            board_id=self.board.value() or None,
            sheet=self.sheet.value() or None,
            heading_row=int(number) if number.isdecimal() else None,
            encoding=self.encoding.value() or None,
            raw=self.holds.value() == "raw",
            facts={"source_id": source} if (source := self.source.pick.value()) else {},
        )

    def recipe(self) -> Recipe:
        return replace(self.shape(), columns={heading: each.use() for heading, each in self.rows.items()})

    def metrics(self) -> list[Texts]:
        """For a board that is made for this file: equal weights, and anchors left to the editor."""
        uses = {heading: each.use() for heading, each in self.rows.items()}
        units = {use.name: use.unit for use in uses.values() if use.role == SCORES}
        for heading, use in uses.items():
            if use.role == "metric" and self._survey:
                units |= dict.fromkeys(self._survey.examples[heading], "")
        share, rest = divmod(100, len(units) or 1)
        return [
            {"id": name, "unit": unit, "weight": str(share + (place < rest)), "critical": "no" if place else "yes"}
            for place, (name, unit) in enumerate(units.items())
        ]

    def show_boards(self, boards: dict[str, Board], chosen: str | None) -> None:
        self._boards = boards
        self.board.set_options({"": "No particular board"} | {name: board.title for name, board in boards.items()})
        self.board.set_value(chosen or "")
        self._offer_roles()

    def show_survey(self, survey: Survey) -> None:
        self._survey, recipe = survey, survey.recipe
        self.holds.choose("raw" if recipe.raw else recipe.kind)
        self.sheet.set_options({name: name for name in survey.sheets})
        self.sheet.set_value(recipe.sheet or "")
        readings = {name: f"{words}  ({ENCODINGS[name]})" for name, words in survey.encodings.items()}
        self.encoding.set_options((UNCHOSEN if survey.encoding_in_doubt or not readings else {}) | readings)
        if not survey.encoding_in_doubt:
            self.encoding.set_value(recipe.encoding or "")
        self.heading_row.setText(str(survey.heading_row or ""))
        for box, is_shown in zip(
            self._optional.values(), (len(survey.sheets) > 1, readings, survey.heading_row), strict=True
        ):
            box.setVisible(bool(is_shown))
        if survey.remembered_for:
            self.source.pick.choose(recipe.facts.get("source_id", ""))
        self.note.show_text(
            "Set as in the last import from this source. Check that it still fits." * bool(survey.remembered_for)
        )
        clear(self._list)
        self.rows = {}
        for heading, use in recipe.columns.items():
            self.rows[heading] = ColumnRow(heading, survey.examples[heading], use, survey.units.get(heading, ""))
            self._list.addWidget(self.rows[heading])
        self._offer_roles()
        self._show_rows(survey)
        order_tabs(self)

    def _show_rows(self, survey: Survey) -> None:
        def cell(place: int, line: Row) -> str:
            return line.cells[place]

        columns: list[Column[Row]] = [
            Column(survey.noun.capitalize(), lambda line: str(line.number), 4.5, numeric=True)
        ]
        for place, (heading, examples) in enumerate(survey.examples.items()):
            width = min(20, 2.5 + 0.62 * max(map(len, (heading, *examples))))
            columns.append(Column(heading, partial(cell, place), width))
        clear(self._preview)
        self.first_rows = Table("The file's first rows", columns)
        self.first_rows.show_records(survey.first_rows)
        self._preview.addWidget(self.first_rows)
        shown = len(survey.first_rows)
        self.tabs.setTabText(0, counted(len(self.rows), "column"))
        self.tabs.setTabText(
            1, f"{f'First {shown} of ' * (shown < survey.row_count)}{counted(survey.row_count, 'row')}"
        )

    def _offer_roles(self) -> None:
        kind, board = self.kind, self.chosen_board
        units = {metric.id: metric.unit for metric in board.metrics} if board and kind == "evidence" else {}
        roles = {IGNORED: "Not used", "product": "Product"}
        roles |= {_OF_METRIC + name: f"Values of {name}" for name in units}
        if kind == "evidence":
            roles[SCORES] = "Values of another metric" if units else "Values of one metric"
        if self.holds.value() == "raw":
            roles |= {CLUSTER: "Who rated, or what was rated", DENOMINATOR: "Out of (denominator)"}
        roles |= {name: field.label for name, field in FIELDS[kind].items()}
        roles |= {FACT: "One condition" if kind == "evidence" else "One feature", KEPT: "Kept, but not scored"}
        for each in self.rows.values():
            each.offer(roles, units)

    def _heading_row_typed(self) -> None:
        if self._survey and self.shape().heading_row != self._survey.heading_row:
            self.reshaped.emit()
