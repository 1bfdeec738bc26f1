"""The makers' and models' names that count as a candidate, for the editor to overrule."""

from desktop.ai_answers.runs import show_runs
from desktop.ai_answers.tab import AnswersTab
from desktop.context import Context
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, panel, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.ai_answers.browse import latest_measurements
from ledger.ai_answers.naming import ShortName, overrule, short_names_in

_RULE = (
    "A maker's or a model's name counts as a candidate when it fits that one alone. "
    "Overrule one, and the stored answers are read again, at no cost."
)
_COLUMNS = (
    Column[ShortName]("Assistants write", lambda each: each.name),
    Column[ShortName]("Candidate", lambda each: each.product),
    Column[ShortName]("Answers", lambda each: f"{each.answers:,}", 7, numeric=True),
    Column[ShortName](
        "Standing",
        lambda each: "✓ Counts" if each.counts else "Overruled",
        10,
        lambda each: "good" if each.counts else "muted",
    ),
)


class ShortNamesTab(AnswersTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._decided: list[ShortName] = []
        self.table = Sentences("Short names", _COLUMNS, self._open_runs)
        self.overrule = button("", self._overrule)
        tools = row(self.overrule, STRETCH, button("Runs…", self.table.open_current, "quiet"))
        self.body = OrEmpty(panel(column((self.table, 1), tools, Label(_RULE, "small", "muted", wrap=True))))
        self.setLayout(column(self.body))
        self.setFocusProxy(self.table)
        self.table.moved.connect(self._name_button)

    def refresh(self) -> None:
        board_id = self.board.board_id

        def look() -> list[ShortName]:
            listed = latest_measurements(self.workspace, board_id)
            return short_names_in(self.workspace, [each.measurement for each in listed])

        self.context.work.query(look, self._show, topic="short names")

    def undo(self) -> None:
        if self._decided:
            last = self._decided.pop()
            self.context.act(lambda: overrule(self.workspace, last.name, last.product, overruled=not last.counts))
        else:
            super().undo()

    def _show(self, found: list[ShortName]) -> None:
        self.table.show_records(found, [f"{each.product} {each.name}" for each in found])
        self._name_button()
        self.body.show_unless_empty(
            found, "No short names", "When an answer names a candidate by its maker or model alone, it is listed here."
        )

    def _name_button(self) -> None:
        if chosen := self.table.current():
            self.overrule.setText("Do not count it" if chosen.counts else "Count it again")

    def _overrule(self) -> None:
        if chosen := self.table.current():
            self._decided.append(chosen)
            self.context.act(lambda: overrule(self.workspace, chosen.name, chosen.product, overruled=chosen.counts))

    def _open_runs(self, chosen: ShortName) -> None:
        show_runs(self.context, self, chosen.found_in, chosen.product, number=chosen.first_run)
