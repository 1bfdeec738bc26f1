"""Goes through likely duplicates by key."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.context import Context
from desktop.theme import em
from desktop.widgets.controls import button, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, row
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Line
from ledger.recommendations.catalogue.duplicates import Duplicate, likely_duplicates
from ledger.recommendations.catalogue.entries import CatalogueEntry, Kind
from ledger.recommendations.review import merges
from ledger.recommendations.review.journal import undo


def candidates_of(context: Context) -> list[tuple[str, str]]:
    """The boards' products, each with its board."""
    from core.engine.results import BoardResult

    results = [each for each in context.boards.results or [] if isinstance(each, BoardResult)]
    return [(each.name or each.product, result.board_id) for result in results for each in result.board.candidates]


def _named(entry: CatalogueEntry) -> str:
    return f"{entry.name} ({'on a board' if entry.candidate_on and not entry.rows else counted(entry.rows, 'row')})"


def _note(pair: Duplicate) -> str:
    return "One page lists both" if pair.share_a_page else " / ".join(dict.fromkeys(filter(None, pair.categories)))


_COLUMNS = (
    Column[Duplicate]("Keep", lambda pair: _named(pair.fuller)),
    Column[Duplicate]("Count as it", lambda pair: _named(pair.other)),
    Column[Duplicate]("", _note, 14, lambda pair: "warn" if pair.share_a_page else "muted"),
)


class DuplicatesDialog(Dialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget,
        kind: Kind,
        among: Collection[str] | None = None,
        around: str | None = None,
    ) -> None:
        super().__init__(parent, "Likely duplicates", 66)
        self._context, self._kind, self._among, self._around = context, kind, among, around
        self._decisions = 0  # made here, which is as far as undo goes
        self.pairs = Table("Likely duplicates", _COLUMNS)
        self.pairs.placeholder = "Looking…"
        self.pairs.setMinimumHeight(em(24))
        self.last = Line(tone="muted")
        actions: dict[tuple[str, str], Callable[[], object]] = {
            ("Same", "Y"): lambda: self._merge(keep_fuller=True),
            ("Same, but keep the other name", "S"): lambda: self._merge(keep_fuller=False),
            ("Different", "N"): self._keep_apart,
            ("Undo", "Ctrl+Z"): self._undo,
        }
        self._buttons = [button("  ".join(words), action) for words, action in actions.items()]
        for (_, key), each in zip(actions, self._buttons, strict=True):
            shortcut(self, key, each.click).setAutoRepeat(False)
        about = Label(
            "Nothing is merged unless you say so. ↓ passes over a pair. Rows keep their own spelling.", tone="muted"
        )
        self.lay_out(about, (self.pairs, 1), row(*self._buttons, STRETCH), self.last)
        self._show([])
        self._look()

    def _look(self) -> None:
        context = self._context
        work = partial(
            likely_duplicates, context.workspace, self._kind, candidates_of(context), self._among, self._around
        )
        context.work.query(work, self._take, topic="duplicates")

    def _take(self, pairs: list[Duplicate]) -> None:
        self.pairs.placeholder = "No likely duplicates are left."
        self._show(pairs)

    def _show(self, pairs: list[Duplicate]) -> None:
        self.pairs.show_records(pairs, [(pair.fuller.name, pair.other.name) for pair in pairs])
        for each in self._buttons[:-1]:
            each.setEnabled(bool(pairs))
        self._buttons[-1].setEnabled(self._decisions > 0)

    def _merge(self, *, keep_fuller: bool) -> None:
        if pair := self.pairs.current():
            kept, gone = (pair.fuller, pair.other) if keep_fuller else (pair.other, pair.fuller)
            left = [each for each in self.pairs.records if gone.name not in (each.fuller.name, each.other.name)]
            self._decide(partial(merges.merge, self._context.workspace, self._kind, gone.name, kept.name), left)

    def _keep_apart(self) -> None:
        if pair := self.pairs.current():
            decision = partial(
                merges.keep_apart, self._context.workspace, self._kind, pair.other.name, pair.fuller.name
            )
            self._decide(decision, [each for each in self.pairs.records if each is not pair])

    def _undo(self) -> None:
        self._decide(
            lambda checker: f"Undid: {undo(self._context.workspace, checker).summary}", [*self.pairs.records], -1
        )

    def _decide(self, decision: Callable[[str], str], left: list[Duplicate], step: int = 1) -> None:
        def decide() -> str:
            self.last.setText(summary := decision(self._context.checker))
            return summary

        if self._context.act(decide):
            self._decisions += step
            self._show(left)
        self._look()
