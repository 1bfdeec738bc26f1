"""Adding, correcting and retracting one measurement or price."""

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from core.records.board import Board
from core.text import shortened
from desktop.context import Context
from desktop.editing.fields_form import FieldBoxes
from desktop.editing.parts import OpenChoice, text_box
from desktop.editing.working import BoardFilesDialog, now
from desktop.widgets.controls import button, check_box
from desktop.widgets.layout import STRETCH, column, form, row
from desktop.widgets.text import Label, Notice, without_mnemonics
from ledger.boards.editing.entries import FIXED_IN_A_CORRECTION, RowInForm, add_entry, correct_entry, retract_entry
from ledger.boards.editing.facts import facts_text
from ledger.boards.editing.fields import AMOUNTS, NOUN, Kind

_SECTIONS: dict[Kind, dict[str, str]] = {
    "evidence": {
        "What was measured": "product version metric value unit uncertainty.low uncertainty.high uncertainty.kind "
        "uncertainty.standard_error uncertainty.standard_deviation uncertainty.successes sample_units",
        "Who measured it, and how": "source_id source_url origin_group separate_test claim_type conflict tested_at "
        "retrieved_at protocol conditions repeats by_definition",
    },
    "prices": {
        "The offer": "product plan seller kind region features source_id source_url verified_at",
        "Its terms": "currency delivered_price monthly_fee min_months unit included_units unit_price "
        "unit_prices maintenance_per_year residual_value",
    },
}
_METERED = ("included_units", "unit_price", "unit_prices")


def _two_columns(boxes: FieldBoxes, kind: Kind) -> QLayout:
    sections = _SECTIONS[kind].items()
    return row(*((column(Label(t, "strong"), boxes.form(names.split()), STRETCH), 1) for t, names in sections), gap=28)


class AddEntry(BoardFilesDialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget,
        kind: Kind,
        board: Board,
        product: str | None,
        metric: str | None = None,
    ) -> None:
        super().__init__(context, parent, f"Add a {NOUN[kind]}", 72)
        self._kind: Kind = kind
        self._versions = {each.product: each.version for each in board.candidates}
        self._units = {each.id: each.unit for each in board.metrics}
        self.fields = FieldBoxes(context, kind, {"product": self._versions, "metric": self._units})
        self._last_offer: dict[str, str] = {}
        self.same_offer = button("", self._copy_offer, "quiet")
        self.same_offer.hide()
        self.arrange((_two_columns(self.fields, kind), 1), verb=f"Add {NOUN[kind]}", beside=self.same_offer)
        only_metric = board.metrics[0].id if len(board.metrics) == 1 else ""
        self.fields.fill(
            {
                "product": product or "",
                "metric": metric or only_metric,
                "conditions": facts_text(board.conditions),
                "retrieved_at": f"{now():%Y-%m-%d}",
                "verified_at": f"{now():%Y-%m-%d %H:%M} UTC",
                "currency": board.currency,
                "region": board.region,
            }
        )
        if kind == "evidence":
            self._follow("product", "version", self._versions)
            self._follow("metric", "unit", self._units)
        else:
            metered = board.workload and f"{board.workload.unit}, if it is metered"
            required = board.requirements and "; ".join(f"{name} = …" for name in board.requirements)
            self.fields.hint("unit", metered or "")
            further = board.workload and "; ".join(f"{unit} = …" for unit in board.workload.meters)
            self.fields.hint("unit_prices", further or "")
            self.fields.hint("features", required or "")
            if board.workload:
                self._meter_in(board.workload.unit)
        first = "product" if not product else "value" if kind == "evidence" else "plan"
        self.fields.boxes[first].setFocus()

    def proceed(self) -> None:
        self.write(add_entry, self._kind, self.fields.texts(), now())

    def suggest(self, offer: dict[str, str]) -> None:
        if offer:
            self._last_offer = offer
            words = shortened(f"{offer['plan']} from {offer['seller']}", 50)
            self.same_offer.setText(without_mnemonics(f"As the last: {words}"))
            self.same_offer.show()

    def _copy_offer(self) -> None:
        self.fields.fill(self._last_offer)

    def _meter_in(self, unit: str) -> None:
        """A price per unit is in the board's unit, unless the editor has typed another."""
        boxes = [box for name in _METERED if isinstance(box := self.fields.boxes[name], QLineEdit)]

        def fill() -> None:
            if self.fields.texts()["unit"] in ("", unit):
                self.fields.fill({"unit": unit if any(box.text() for box in boxes) else ""})

        for box in boxes:
            box.textChanged.connect(fill)

    def _follow(self, leader: str, follower: str, values: dict[str, str]) -> None:
        box = self.fields.boxes[leader]
        if isinstance(box, OpenChoice):

            def fill() -> None:
                self.fields.fill({follower: values.get(box.value(), "")})

            box.currentIndexChanged.connect(fill)
            fill()


class CorrectEntry(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, entry: RowInForm) -> None:
        super().__init__(context, parent, f"Correct a {NOUN[entry.kind]}", 72)
        self._entry = entry
        self.fields = FieldBoxes(context, entry.kind)
        self.reason = text_box("Reason", "What was wrong; published with the correction")
        self.theirs = check_box("The error was the source's, not ours")
        advice = "The old row stays in the history, and this one takes its place from the date below."
        observed = "This value comes from raw observations. Another value or unit will no longer use them."
        self.arrange(
            Label(advice, tone="muted", wrap=True),
            *([Notice(observed)] if entry.has_observations else []),
            (_two_columns(self.fields, entry.kind), 1),
            row((form({"Reason": self.reason}), 1), self.theirs),
            verb="Record correction",
        )
        self.fields.fill(entry.texts)
        for name in self.fields.widgets.keys() & FIXED_IN_A_CORRECTION:
            self.fields.widgets[name].setEnabled(False)
        amounts = ("value", *AMOUNTS)
        self.fields.boxes[next((name for name in amounts if entry.texts.get(name)), "unit")].setFocus()

    def proceed(self) -> None:
        self.write(
            correct_entry, self._entry, self.fields.texts(), self.reason.text(), now(), not self.theirs.isChecked()
        )


class RetractEntry(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, entry: RowInForm) -> None:
        super().__init__(context, parent, f"Retract a {NOUN[entry.kind]}", 38)
        self._entry = entry
        self.reason = text_box("Reason", "Why it is withdrawn; published with the retraction")
        self.theirs = check_box("The error was the source's, not ours")
        advice = "It stops counting now. The row stays in the history, and earlier days keep their verdicts."
        about = Label(entry.summary, "strong", wrap=True)
        self.arrange(
            about, Label(advice, tone="muted", wrap=True), form({"Reason": self.reason}), self.theirs, verb="Retract"
        )
        self.reason.setFocus()

    def proceed(self) -> None:
        self.write(
            retract_entry, self._entry.kind, self._entry.row_id, self.reason.text(), now(), not self.theirs.isChecked()
        )
