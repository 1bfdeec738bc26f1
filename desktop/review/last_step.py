"""How every page ends: a look for what was missed, and a signature."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label, Notice, first_lines
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.review.hints import Miss
from ledger.recommendations.review.sheet import Sheet

_MOST_LISTED = 12
_OVERLOOKED = "⚠  This page looks like buying advice, yet nothing was found on it. Its picks were probably missed."


class LastStep(QWidget):
    def __init__(
        self, sign_off: Callable[[], object], add_missed: Callable[[], object], next_miss: Callable[[], object]
    ) -> None:
        super().__init__()
        self.advice = Label(wrap=True)
        self.warnings = Notice()
        self.misses = Notice(tone="accent")
        self.added = Notice(tone="good")
        self.next_miss = button("Next underlined  O", next_miss)
        self.sign_off = button("Read, nothing missed  S", sign_off, "primary")
        details = scrolling(column(self.warnings, self.advice, self.misses, self.added, STRETCH, gap=12))
        adding = row(self.next_miss, button("Add a row  M", add_missed), gap=4)
        self.setLayout(column(Label("Anything missed?", "heading"), (details, 1), adding, self.sign_off))

    def show_sheet(self, sheet: Sheet, document: Document) -> None:
        from ledger.recommendations.readers.rules.advice import looks_like_advice  # not before the first proposal

        still_open = sum(item.proposal.state == "open" for item in sheet.items)
        is_suspect = not (sheet.items or sheet.added or sheet.page.signed_off_by) and looks_like_advice(document)
        self.warnings.show_text(_OVERLOOKED if is_suspect else "")
        if sheet.page.signed_off_by:
            standing = f"{sheet.page.signed_off_by} has signed this page off."
        elif still_open:
            standing = f"Decide {counted(still_open, 'more proposal')} before signing this page off."
        else:
            standing = "" if sheet.items or is_suspect else "No recommendation was found here."
        how = "Skim the page. If it recommends something that has no row, select the name and press M."
        self.advice.setText("\n\n".join(filter(None, (standing, how))))
        self.added.show_text("\n".join(f"+  {row.product}, added by {row.checked_by}" for row in sheet.added))
        self.sign_off.setEnabled(sheet.awaits_sign_off)

    def show_misses(self, misses: list[Miss]) -> None:
        listed = first_lines([f"• {miss.name} ({miss.why})" for miss in misses], _MOST_LISTED)
        self.misses.show_text(listed and f"Underlined, as possible misses:\n{listed}")
        self.next_miss.setEnabled(bool(misses))
