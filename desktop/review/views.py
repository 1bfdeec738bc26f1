"""The choice of a view of the queue: how much each holds, and what to say of an empty one."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from desktop.context import Context
from desktop.theme import em
from desktop.widgets.controls import Choice
from ledger.recommendations.review.queue import VIEW_WORDS, Filter, View, count_views

_APART: tuple[View, ...] = ("parked", "second_checks", "disagreements")  # what "To check" does not hold
_NOTHING: dict[View, tuple[str, str]] = {
    "open": ("Nothing to check", "Add pages, and have them read. Their proposals appear here as they come."),
    "warned": ("No warnings", "No undecided proposal has a warning."),
    "changed": (
        "No changed rows",
        "When a row or its page's interest changes, it waits here.",
    ),
    "parked": ("Nothing is parked", "Press P on a proposal to set it aside for later."),
    "second_checks": ("No second checks for you", "A random share of your colleagues' decisions comes here, unmarked."),
    "disagreements": ("No disagreements", "Where a second checker decides differently, it is settled here."),
    "signed_off": ("No page is signed off", "Pages come here once someone has read them for missed rows."),
}


class ViewChoice(Choice[View]):
    recounted = Signal()

    def __init__(self, context: Context, chosen: Callable[[], object]) -> None:
        super().__init__(VIEW_WORDS, "View", chosen)
        self._context = context
        self._counts: dict[View, int] = {}
        self._counted_at: object = None  # the database's revision, and for whom
        self.setMinimumWidth(em(14))

    def recount(self) -> None:
        workspace, checker, counted_at = self._context.workspace, self._context.checker, self._counted_at

        def count() -> tuple[object, dict[View, int]]:
            state = workspace.database.revision(), checker
            return state, {} if state == counted_at else count_views(workspace, checker)

        self._context.work.query(count, lambda found: self._take(*found), topic="views")

    def show_counts(self, counts: dict[View, int]) -> None:
        self._counts |= counts
        for view in counts:
            self.setItemText(list(VIEW_WORDS).index(view), self._words(view))

    def why_empty(self, wanted: Filter) -> tuple[str, str]:
        """A heading, and advice."""
        if wanted.search:
            return "No match", "Try fewer words, or another view."
        heading, advice = _NOTHING[wanted.view]
        if wanted.view == "open" and (waiting := [self._words(view) for view in _APART if self._counts.get(view)]):
            return heading, f"Still waiting: {', '.join(waiting)}. V goes to the next view."
        return heading, advice

    def showPopup(self) -> None:
        self.recount()
        super().showPopup()

    def _take(self, counted_at: object, counts: dict[View, int]) -> None:
        self._counted_at = counted_at
        self.show_counts(counts)
        self.recounted.emit()

    def _words(self, view: View) -> str:
        return f"{VIEW_WORDS[view]} ({self._counts[view]:,})" if self._counts.get(view) else VIEW_WORDS[view]
