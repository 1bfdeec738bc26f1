"""The import dialog: three steps, and nothing is written before the last has been seen."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.engine.instants import parse_as_of
from core.engine.words import listed
from core.files.dates import read_date
from core.files.tables.formats import SUFFIXES
from core.records.board import Board
from core.text import counted
from desktop.context import Context
from desktop.editing.board.editor import BoardEditor
from desktop.editing.importing.columns import ColumnsStep
from desktop.editing.importing.details import DetailsStep
from desktop.editing.importing.outcome import OutcomeStep
from desktop.editing.sources import SourceDialog
from desktop.editing.working import BoardFilesDialog, now
from desktop.widgets.controls import button
from desktop.widgets.dialog import choose_files
from desktop.widgets.layout import row
from desktop.widgets.text import Chip
from ledger.boards.editing.entries import sound_boards
from ledger.boards.editing.fields import label_of
from ledger.boards.importing.actions import Inquiry, Preview, import_rows, inquire, preview_import
from ledger.boards.importing.first_look import FirstLook, look_at_file
from ledger.boards.importing.recipe import Recipe

COLUMNS, DETAILS, OUTCOME = range(3)

_STEPS = ("Columns", "Details", "Check and import")


def choose_table(parent: QWidget, chosen: Callable[[Path], object]) -> None:
    kinds = f"Tables ({' '.join(f'*.{suffix}' for suffix in SUFFIXES)});;All files (*)"

    def one(files: list[str]) -> None:
        for file in reversed(files):  # each gets its dialog, the first on top
            chosen(Path(file))

    choose_files(parent, "Import measurements or prices", one, kinds)


class ImportDialog(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, path: Path, board_id: str | None) -> None:
        super().__init__(context, parent, f"Import {path.name}", 90, 51)
        self._path = path.absolute()
        self._previewed = Recipe()
        self._is_remembered = self._is_outdated = False
        self.columns, self.details, self.outcome = ColumnsStep(context), DetailsStep(context), OutcomeStep()
        self.steps = QStackedWidget()
        for step in (self.columns, self.details, self.outcome):
            self.steps.addWidget(step)
        self._chips = [Chip(f"{number}  {name}") for number, name in enumerate(_STEPS, start=1)]
        self.back_button = button("Back", self._back)
        self.arrange((self.steps, 1), verb="Next", beside=row(*self._chips, gap=4), tools=(self.back_button,))
        self.main_button.setDefault(False)  # Return finishes a box; it must not also move on, or import
        self.columns.reshaped.connect(self._look_again)
        self.columns.source.chosen.connect(self._recall_source)
        self.columns.board_wanted.connect(self._make_board)
        self.details.answered.connect(lambda: self._inquire(self.details.show_inquiry))
        self.details.skip_faulty.clicked.connect(lambda: self.problem.show_text(""))
        self.outcome.changed.connect(self._preview_when_free)
        self.outcome.source_wanted.connect(self._register)
        self._go(COLUMNS)
        self.main_button.setEnabled(False)
        self._list_boards(board_id, then=lambda: self._look(Recipe(board_id=board_id), False, self._show_look))

    @property
    def step(self) -> int:
        return self.steps.currentIndex()

    def proceed(self) -> None:
        if self.step == COLUMNS and self.columns.needs_encoding:
            self.refused("This file is not in UTF-8. Under Encoding, choose the one in which its words read right.")
        elif self.step == COLUMNS:
            recipe = replace(
                self.columns.recipe(), answers=dict(self.details.answers), names=dict(self.details.names.answers)
            )
            self.ask("Reading the rows…", inquire, self._path, recipe, now(), then=self._columns_checked)
        elif self.step == DETAILS:
            self._inquire(self._details_checked)
        elif self.outcome.lacks_a_version:
            self.refused("Give the version of the new candidates.")
        elif self.outcome.preview and self._recipe() == self._previewed:
            self.write(import_rows, self._path, self._previewed, now(), self.outcome.preview.seal)
        else:
            self._preview()

    def _go(self, step: int) -> None:
        self.steps.setCurrentIndex(step)
        self.problem.show_text("")
        self.back_button.setVisible(step != COLUMNS)
        self.main_button.setText("Next")
        self.main_button.setEnabled(True)
        for number, chip in enumerate(self._chips):
            chip.setText(f"{'✓' if number < step else number + 1}  {_STEPS[number]}")
            chip.set_tone("accent" if number == step else "muted")
        first = next(iter(self.details.fields.boxes.values()), self.main_button)
        (self.columns.holds, first, self.outcome.table)[step].setFocus()

    def _back(self) -> None:
        if self.abandon():
            self.details.leave()
            if self.step == DETAILS and (source_id := self.details.facts.get("source_id")):
                self.columns.source.choose(source_id)
            self._go(self.step - 1)

    def _recipe(self) -> Recipe:
        return self.outcome.applied_to(self.details.applied_to(self.columns.recipe()))

    def _list_boards(self, chosen: str | None, then: Callable[[], object] = lambda: None) -> None:
        def show(boards: dict[str, Board]) -> None:
            self.columns.show_boards(boards, chosen)
            then()

        self.ask("Reading the file…", sound_boards, then=show)

    def _make_board(self) -> None:
        editor = BoardEditor(self.context, self, metrics=self.columns.metrics())
        editor.created.connect(self._list_boards)
        editor.created.connect(lambda board_id: self.context.screen_wanted.emit("Boards", board_id))
        editor.open()

    def _look(self, recipe: Recipe, kind_is_chosen: bool, then: Callable[[FirstLook], object]) -> None:
        self.ask("Reading the file…", look_at_file, self._path, recipe, kind_is_chosen, then=then)

    def _look_again(self) -> None:
        self._look(self.columns.shape(), True, self._show_look)

    def _recall_source(self) -> None:
        def recalled(look: FirstLook) -> None:
            if look.remembered_for:
                self._show_look(look)
            elif self._is_remembered:  # another source's origin and conflict say nothing about this one
                self._is_remembered, self.details.facts, self.details.answers = False, {}, {}
                self.columns.note.show_text("")

        if self.columns.source.pick.value():
            self._look(replace(self.columns.shape(), raw=None), True, recalled)

    def _show_look(self, look: FirstLook) -> None:
        self.columns.show_look(look)
        if look.remembered_for or self._is_remembered:
            self.details.facts, self.details.answers = dict(look.recipe.facts), dict(look.recipe.answers)
        self._is_remembered = look.remembered_for is not None
        self.main_button.setEnabled(True)

    def _columns_checked(self, inquiry: Inquiry) -> None:
        if inquiry.unfit:
            self.refused(f"{' '.join(inquiry.unfit)} Say under “Use as” what the columns hold.")
        else:
            self.details.enter(self.columns.recipe(), inquiry, self.columns.chosen_board)
            self._go(DETAILS)

    def _inquire(self, then: Callable[[Inquiry], object]) -> None:
        recipe = self.details.applied_to(self.columns.recipe())
        self.ask("Reading the rows…", inquire, self._path, recipe, now(), then=then)

    def _details_checked(self, inquiry: Inquiry) -> None:
        shown = self.details.fields.boxes.keys()
        if set(inquiry.lacking) - shown - {"reference"}:  # a mended file's rows may lack what nobody was asked for
            self.details.leave()
            self.details.enter(
                self.columns.recipe(), replace(inquiry, gaps=inquiry.gaps | shown), self.columns.chosen_board
            )
        self.details.show_inquiry(inquiry)
        if inquiry.lacking:
            labels = [label_of(self.columns.kind, name).lower() for name in inquiry.lacking]
            self.refused(f"Still needed: {listed(labels, at_most=12)}.")
        elif any(question.answer is None for question in inquiry.questions):
            self.refused("Answer each question on the right. Nothing is guessed.")
        elif inquiry.problems and not self.details.skip_faulty.isChecked():
            self.refused("Some rows cannot be read. Mend the file and press Next again, or import the rest.")
        else:
            board = self.columns.chosen_board
            self.outcome.reset(tick_all=board is not None and not board.candidates)
            self._preview()

    def _preview_when_free(self) -> None:
        """Ticks that come during a slow preview are all answered by one more."""
        self._is_outdated = self.is_busy
        if not self.is_busy and self.step == OUTCOME:
            self._preview()

    def _preview(self) -> None:
        self.outcome.preview, recipe, as_of = None, self._recipe(), self._as_of()

        def show(preview: Preview) -> None:
            self._previewed = recipe
            self.outcome.show_preview(preview)
            if self.step != OUTCOME:
                self._go(OUTCOME)
            rows = f"Import {counted(preview.to_write, 'row')}" if preview.to_write else ""
            candidates = f"Add {counted(len(recipe.candidates), 'candidate')}" if recipe.candidates else ""
            self.main_button.setText(rows or candidates or "Nothing to import")
            self.main_button.setEnabled(bool(rows or candidates))
            # Ticks from before Back come back with their products, and are then judged too.
            if self._is_outdated or self._recipe() != recipe:
                self._preview_when_free()

        if as_of:
            self.ask("Scoring the boards…", preview_import, self._path, recipe, now(), as_of, then=show)

    def _as_of(self) -> datetime | None:
        text = self.outcome.as_of.text().strip()
        try:
            return parse_as_of(read_date(text)) if text else now()
        except ValueError as error:
            self.abandon()
            self.refused(f"As of: “{text}” {error}.")
            return None

    def _register(self, source_id: str) -> None:
        SourceDialog(self.context, self, lambda _: self._preview(), source_id).open()
