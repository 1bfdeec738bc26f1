"""Vendors' corrections: record one with its evidence, and decide it."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.records.correction import OUTCOME_WORDS, Correction, Outcome
from core.text import one_line
from desktop.context import Context
from desktop.theme import Tone, em
from desktop.widgets.controls import Choice, button, line_edit, shortcut
from desktop.widgets.day_field import DayField, today
from desktop.widgets.dialog import Dialog
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, Card, column, form, row, scrolling, split
from desktop.widgets.tables import ItemList, ListItem
from desktop.widgets.text import Label, Line, Notice
from ledger.publishing.corrections import decide_correction, read_corrections, record_correction

_PUBLIC = "All of this appears on the public corrections page at the next publication."


class Corrections(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.listed: list[Correction] = []
        self.list = ItemList[Correction]("Vendor corrections", _entry)
        self.list.moved.connect(self._show_chosen)
        self.list.activated.connect(lambda: self.decide())
        self.faults, self.title = Notice(), Line(size="heading")
        self.texts = {name: Label(wrap=True) for name in ("Received", "Their claim", "Their evidence", "Outcome")}
        parts = [column(Label(name, "small", "muted"), text, gap=2) for name, text in self.texts.items()]
        self.decide_button = button("Decide…", self.decide)
        self.open_board = button("Open the board", self._open_board, "quiet")
        heading = row((self.title, 1), self.open_board, button("Record another…", self.record), self.decide_button)
        detail = Card(heading, (scrolling(column(*parts, STRETCH, gap=12)), 1))
        self.body = OrEmpty(split((self.list, 1), (detail, 3)), button("Record a correction…", self.record, "primary"))
        self.setLayout(column(self.faults, (self.body, 1)))
        shortcut(self, "Ctrl+N", self.record)

    def refresh(self) -> None:
        self.listed, faults = read_corrections(self._context.workspace.root)
        self.faults.show_text("\n".join(map(str, faults[:3])))
        self.list.show_records(self.listed, [each.id for each in self.listed])
        self._show_chosen()
        advice = "When a vendor disputes a board, record it here with its evidence. It never holds a publication back."
        self.body.show_unless_empty(self.listed, "No corrections", advice)

    def record(self) -> None:
        dialog, vendor = Dialog(self, "Record a vendor's correction", 44), line_edit("Who sent it")
        board, product = Choice({"": "No board in particular", **self._titles()}), line_edit("Optional")
        claim, evidence = _paragraph("What they say is wrong"), line_edit("A link, or what they sent")
        received = DayField("Received")

        def save() -> None:
            recorded = record_correction(
                self._context.workspace.root,
                vendor=vendor.text(),
                claim=claim.toPlainText(),
                evidence=evidence.text(),
                received_at=received.chosen(),
                board=board.value(),
                product=product.text(),
            )
            self._context.done(f"Recorded the correction from {recorded.vendor}")
            self.list.select([each.id for each in self.listed].index(recorded.id))
            self._show_chosen()

        about = {"Vendor": vendor, "Board": board, "Product": product, "Received": received}
        fields = form({**about, "Claim": claim, "Evidence": evidence})
        dialog.lay_out(fields, Label(_PUBLIC, tone="muted", wrap=True), verb="Record", action=save)
        dialog.open()

    def decide(self) -> None:
        if chosen := self.list.current():
            self._context.with_checker(lambda: self._ask_outcome(chosen))

    def _ask_outcome(self, correction: Correction) -> None:
        context, dialog = self._context, Dialog(self, "Decide the correction", 44)
        outcome = Choice[Outcome]({code: words for code, words in OUTCOME_WORDS.items() if code})
        outcome.set_value(correction.outcome or "accepted")
        response = _paragraph("What you found, and what you changed")
        response.setPlainText(correction.response or "")

        def save() -> None:
            decision = outcome.value(), response.toPlainText(), context.checker, today()
            context.done(decide_correction(context.workspace.root, correction.id, *decision))

        note = f"{_PUBLIC} Accepting changes no number by itself: correct the rows on the board."
        fields = form({"Outcome": outcome, "Response": response})
        dialog.lay_out(fields, Label(note, tone="muted", wrap=True), verb="Decide", action=save)
        dialog.open()

    def _titles(self) -> dict[str, str]:
        return {each.board_id: each.title for each in self._context.boards.results or ()}

    def _open_board(self) -> None:
        if chosen := self.list.current():
            self._context.screen_wanted.emit("Boards", chosen.board)

    def _show_chosen(self) -> None:
        if (chosen := self.list.current()) is None:
            return
        self.title.setText(", on ".join(filter(None, (chosen.vendor, chosen.product))))
        self.decide_button.setText("Decide again…" if chosen.outcome else "Decide…")
        self.open_board.setVisible(bool(chosen.board))
        outcome = OUTCOME_WORDS[chosen.outcome]
        if chosen.outcome:
            outcome += f" by {chosen.decided_by} on {chosen.decided_at}. {chosen.response}"
        board = self._titles().get(chosen.board or "", chosen.board)
        received = f"{chosen.received_at}, about the board {board}" if board else str(chosen.received_at)
        for label, text in zip(self.texts.values(), (received, chosen.claim, chosen.evidence, outcome), strict=True):
            label.setText(text)


def _entry(correction: Correction) -> ListItem:
    tone: Tone = "muted" if correction.outcome else "warn"
    return ListItem(correction.vendor, one_line(correction.claim), OUTCOME_WORDS[correction.outcome], tone)


def _paragraph(hint: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setPlaceholderText(hint)
    box.setTabChangesFocus(True)
    box.setFixedHeight(em(7))
    return box
