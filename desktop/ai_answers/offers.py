"""Names that assistants recommend and the board does not track, offered to the catalogue."""

from collections.abc import Callable

from desktop.ai_answers.runs import show_runs
from desktop.ai_answers.tab import AnswersTab
from desktop.context import Context
from desktop.widgets.controls import Choice, button
from desktop.widgets.dialog import Dialog
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, form, panel, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.ai_answers.offers import OfferedName, offers, pass_over, track
from ledger.recommendations.review.merges import merge

_REREAD = "After a decision here, the stored answers are read again, at no cost."


def _standing(offer: OfferedName) -> str:
    if offer.is_tracked:
        return "✓ Tracked"
    if offer.is_passed_over:
        return "Not a product"
    return "In the catalogue, not tracked" if offer.is_in_catalogue else "Not in the catalogue"


_COLUMNS = (
    Column[OfferedName]("Name", lambda each: each.name, tone=lambda each: "muted" if each.is_passed_over else "plain"),
    Column[OfferedName]("Answers that recommend it", lambda each: f"{each.answers:,}", 15, numeric=True),
    Column[OfferedName]("Most often from", lambda each: each.found_in.model, 18),
    Column[OfferedName]("Standing", _standing, 17, lambda each: "good" if each.is_tracked else "muted"),
)


class OffersTab(AnswersTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.table = Sentences("Other products", _COLUMNS, self._open_runs)
        self.track = button("", lambda: self._decide(self._track))
        self.alias = button("Another name for…", lambda: self._decide(self._ask_whose))
        self.pass_over = button("", self._pass_over)
        tools = row(self.track, self.alias, self.pass_over, STRETCH, button("Runs…", self.table.open_current, "quiet"))
        self.body = OrEmpty(panel(column((self.table, 1), tools, Label(_REREAD, "small", "muted", wrap=True))))
        self.setLayout(column(self.body))
        self.setFocusProxy(self.table)
        self.table.moved.connect(self._name_buttons)

    def refresh(self) -> None:
        board_id, candidates = self.board.board_id, self.board.candidates
        self.context.work.query(lambda: offers(self.workspace, board_id, candidates), self._show, topic="offers")

    def undo(self) -> None:
        self.context.undo_decision()

    def _show(self, found: list[OfferedName]) -> None:
        self.table.show_records(found)
        self._name_buttons()
        advice = "When an assistant recommends something that this board does not list, it is offered here."
        self.body.show_unless_empty(found, "No other products", advice)

    def _name_buttons(self) -> None:
        if offer := self.table.current():
            adding = "Track it" if offer.is_in_catalogue else "Add to the catalogue, and track it"
            self.track.setText("Stop tracking it" if offer.is_tied else adding)
            self.track.setEnabled(offer.is_tied or not offer.is_tracked)
            self.alias.setEnabled(not offer.is_tracked and bool(self.board.candidates))
            self.pass_over.setText("Offer it again" if offer.is_passed_over else "Not a product")
            self.pass_over.setEnabled(not offer.is_tracked)

    def _decide(self, decision: Callable[[OfferedName], object]) -> None:
        if offer := self.table.current():
            self.context.with_checker(lambda: decision(offer))

    def _track(self, offer: OfferedName) -> None:
        board_id, checker = self.board.board_id, self.context.checker
        self.context.act(lambda: track(self.workspace, board_id, offer.name, checker, tracked=not offer.is_tied))

    def _ask_whose(self, offer: OfferedName) -> None:
        dialog = Dialog(self, f"“{offer.name}” is another name for")
        product = Choice({name: name for name in self.board.candidates})

        def make_alias() -> None:
            self.context.done(merge(self.workspace, "product", offer.name, product.value(), self.context.checker))

        dialog.lay_out(form({"Product": product}), verb="Make it an alias", action=make_alias)
        dialog.open()

    def _pass_over(self) -> None:
        if offer := self.table.current():
            self.context.act(lambda: pass_over(self.workspace, offer.name, passed=not offer.is_passed_over))

    def _open_runs(self, offer: OfferedName) -> None:
        show_runs(self.context, self, offer.found_in, other=offer.name)
