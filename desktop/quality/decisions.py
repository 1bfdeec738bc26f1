"""What this workspace's own decisions say about its checkers and its readers."""

from PySide6.QtWidgets import QWidget

from core.stats.proportions import Estimate
from core.text import counted
from desktop.context import Context
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label
from ledger.recommendations.review.quality import CheckersAgreement, Quality, ReaderQuality, measure_quality
from ledger.workspace.settings import reader_name

NOT_MEASURED = "Not measured"


def share(estimate: Estimate | None) -> str:
    return f"{estimate.value:.0%} ({estimate.low:.0%} to {estimate.high:.0%})" if estimate else NOT_MEASURED


def _kappa(estimate: Estimate | None) -> str:
    return f"{estimate.value:.2f} ({estimate.low:.2f} to {estimate.high:.2f})" if estimate else NOT_MEASURED


def _reader(reader: ReaderQuality) -> str:
    changed = f" (model changed {reader.changed_at:%Y-%m-%d})" if reader.changed_at else ""
    return reader_name(reader.model) + changed


def _n(estimate: Estimate | None) -> str:
    return f"{estimate.n if estimate else 0:,}"


_AGREEMENT = (
    Column[CheckersAgreement]("Checkers", lambda pair: " and ".join(pair.checkers) or "Everyone"),
    Column[CheckersAgreement]("Checked twice", lambda pair: _n(pair.agreed), 10, numeric=True),
    Column[CheckersAgreement]("Agreed", lambda pair: share(pair.agreed), 15, numeric=True),
    Column[CheckersAgreement]("Beyond chance (kappa)", lambda pair: _kappa(pair.beyond_chance), 16, numeric=True),
)
_READERS = (
    Column[ReaderQuality]("Reader", _reader),
    Column[ReaderQuality]("Decided", lambda reader: _n(reader.accepted), 6, numeric=True),
    Column[ReaderQuality]("Accepted", lambda reader: share(reader.accepted), numeric=True),
    Column[ReaderQuality]("Edited", lambda reader: share(reader.edited), numeric=True),
    Column[ReaderQuality]("Rejected", lambda reader: share(reader.rejected), numeric=True),
    Column[ReaderQuality]("Signed-off rows", lambda reader: _n(reader.missed), 9.5, numeric=True),
    Column[ReaderQuality]("Missed", lambda reader: share(reader.missed), numeric=True),
)


class Decisions(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.workspace = context, context.workspace
        self.agreement, self.readers = Table("Agreement", _AGREEMENT), Sentences("Readers", _READERS)
        self._agreement, self._readers = OrEmpty(self.agreement), OrEmpty(self.readers)
        self.waiting = button("", lambda: context.screen_wanted.emit("Review", "second_checks"), "quiet")
        self.disputed = button("", lambda: context.screen_wanted.emit("Review", "disagreements"), "quiet")
        agreeing = "Two checkers agree if both reject, or both accept the same product with the same stance."
        missed = "Missed is the share of the rows on signed-off pages that a checker had to add."
        self.setLayout(
            column(
                row(Label("Do checkers agree?", "heading"), STRETCH, self.waiting, self.disputed),
                Label(agreeing, tone="muted", wrap=True),
                (self._agreement, 1),
                Label("How well does each reader do?", "heading"),
                Label(missed, tone="muted", wrap=True),
                (self._readers, 1),
            )
        )

    def refresh(self) -> None:
        self.context.work.query(lambda: measure_quality(self.workspace), self._show, topic="quality")

    def _show(self, quality: Quality) -> None:
        self.waiting.setText(f"{counted(quality.waiting, 'second check')} waiting")
        self.disputed.setText(f"{counted(quality.disputed, 'disagreement')} to settle")
        self.waiting.setVisible(quality.waiting > 0)
        self.disputed.setVisible(quality.disputed > 0)
        self.agreement.show_records(quality.agreement)
        self.readers.show_records(quality.readers)
        drawn = f"{self.workspace.manifest.second_check_share:.0%} of decisions go to a second checker"
        self._agreement.show_unless_empty(
            quality.agreement[0].agreed,
            NOT_MEASURED,
            f"{drawn}, under Second checks in Review. None has been answered yet.",
        )
        self._readers.show_unless_empty(
            quality.readers, NOT_MEASURED, "Figures appear once pages have been read and their proposals decided."
        )
