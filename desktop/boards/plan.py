"""What would settle a board: its next steps, and the tests worth making, with their chances and costs."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core.engine import words
from core.engine.planning.wording import RATES, chance_in_words, cheapest_first
from core.engine.results import NextStep, PlanStep
from core.engine.settle import beside_the_plan
from desktop.boards.table_tabs import TableTab
from desktop.boards.watch import BoardWatch
from desktop.theme import em
from desktop.widgets.controls import button, line_edit
from desktop.widgets.layout import STRETCH, panel, row
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.boards.overview.testing_costs import costs_of_testing
from ledger.boards.overview.view import ShownBoard


class PlanLine(NamedTuple):
    text: str
    chance: str
    cost: str
    remedy: str
    begin: Callable[[], object]


class PlanTab(TableTab[PlanLine]):
    def __init__(self, watch: BoardWatch) -> None:
        columns: list[Column[PlanLine]] = [
            Column("What to do", lambda line: watch.worded(line.text)),
            Column("Chance to settle it", lambda line: line.chance, 11, numeric=True, optional=True),
            Column("Cost", lambda line: line.cost, 10, numeric=True, optional=True),
        ]
        self.remedy = button("", lambda: self.table.open_current())
        super().__init__(watch, "What would settle the board", columns, lambda line: line.begin(), self.remedy)
        self.obstacle, self._currency = Label(wrap=True), Label(tone="muted")
        self.rates = {unit: line_edit() for unit in RATES}
        self._boxes = {unit: panel(row(Label(RATES[unit]), box, gap=6)) for unit, box in self.rates.items()}
        for unit, box in self.rates.items():
            box.setAccessibleName(f"{RATES[unit]} costs")
            box.setFixedWidth(em(5))
            box.editingFinished.connect(partial(self._save_rate, unit))
        self._rates = panel(row(self._currency, *self._boxes.values(), STRETCH, gap=12))
        self.parts.insertWidget(0, self.obstacle)
        self.parts.insertWidget(2, self._rates)
        self._rates.hide()  # all its boxes at once would squeeze the list of boards
        self._board_id = ""  # whose rates are in the boxes
        self.table.moved.connect(self._name_the_remedy)
        watch.followed.connect(self.refresh)

    def display(self, shown: ShownBoard) -> None:
        verdict, board, found = shown.result.verdict, shown.written, self.watch.follow_up
        if found is None and shown.view.board_id == self._board_id:
            return  # the new plan follows at once, and a rate may be half typed
        plan, rates = found.plan if found else None, costs_of_testing(board)
        lacking = [self._line_for(step) for step in beside_the_plan(verdict.to_settle, plan)]
        steps = [self._step(*each, board.currency) for each in cheapest_first(plan, rates)] if plan else []
        footer = "Cheapest test first. Chances are simulated from this board's rows, and take its prices as checked."
        otherwise = "Nothing to settle", f"{self.watch.name(verdict.best or '')} passes all four checks."
        if not verdict.best:
            otherwise = "No test is likely to settle it", "Publish the shortlist, or add a metric that divides it."
        self.fill([*lacking, *steps], footer if steps else "The most useful comes first.", otherwise)
        self.obstacle.show_text(self.watch.worded((plan and plan.text) or ""))
        units = {unit for step in (plan.steps if plan else ()) for unit, count in step.amounts if count}
        self._rates.setVisible(bool(units))
        self._currency.setText(f"Your costs, in {board.currency}:")
        for unit, box in self.rates.items():
            self._boxes[unit].setVisible(unit in units)
            if not box.isModified() or shown.view.board_id != self._board_id:
                box.setText(f"{rates[unit]:f}" if unit in rates else "")
        self._board_id = shown.view.board_id
        self._name_the_remedy()

    def _line_for(self, step: NextStep) -> PlanLine:
        begin = partial(self.watch.editing.settle, self.watch.view.board_id, step)
        return PlanLine(step.text, "", "", words.REMEDY[step.remedy], begin)

    def _step(self, step: PlanStep, cost: Decimal | None, currency: str) -> PlanLine:
        editing, board_id = self.watch.editing, self.watch.view.board_id
        figures = step.text, chance_in_words(step.chance), "–" if cost is None else words.money(cost, currency)
        if self.watch.shown and step.method != self.watch.shown.written.method:
            return PlanLine(*figures, "Change the method", partial(editing.edit_board, board_id, "method"))
        return PlanLine(*figures, "Import the results", partial(editing.import_file, board_id))

    def _name_the_remedy(self) -> None:
        line = self.table.current()
        self.remedy.setVisible(line is not None)
        self.remedy.setText(f"{line.remedy}…" if line else "")

    def _save_rate(self, unit: words.Unit) -> None:
        context, box = self.watch.context, self.rates[unit]
        if box.isModified():
            from ledger.boards.overview.saving_costs import save_costs_of_testing

            box.setModified(False)
            context.attempt(lambda: save_costs_of_testing(context.workspace.root, self._board_id, {unit: box.text()}))
