"""One sheet on which all of a board's prices are looked up and verified again."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit, QWidget

from core.engine.cost import offer_name
from core.records.price import Price
from core.text import counted, shortened
from desktop.context import Context
from desktop.editing.entries import AddEntry
from desktop.editing.parts import OpenChoice, captioned, clear, order_tabs, text_box
from desktop.editing.working import BoardFilesDialog, now
from desktop.theme import em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, Card, column, panel, row, scrolling
from desktop.widgets.text import Label, Line, set_tooltip
from ledger.boards.editing.fields import AMOUNTS, METERS
from ledger.boards.editing.price_sheet import ListedOffer, PriceCheck, PriceSheet, price_sheet, verify_prices

_ADVICE = (
    "Open each link and say what you find. Type over an amount that has changed. Unchecked offers stay as they are."
)
_FOUND = {"": "Not checked", "same": "Still right", "changed": "Changed", "withdrawn": "No longer sold"}


def _terms(price: Price) -> str:
    """What else must still be true for the offer to be the same."""
    included = f"{price.included_units} {price.unit} included" if price.included_units else ""
    months = f"at least {price.min_months} months" if price.min_months else ""
    return ", ".join(filter(None, (offer_name(price), included, months)))


class OfferRow(QWidget):
    def __init__(self, listed: ListedOffer) -> None:
        super().__init__()
        price = self.price = listed.price
        name = f"{price.product}, {offer_name(price)}"
        captions = {"delivered_price": "once", "monthly_fee": "a month", "unit_price": f"per {price.unit}"}
        self._before = {term: f"{amount:f}" for term in AMOUNTS if (amount := getattr(price, term)) is not None}
        for unit, amount in price.unit_prices.items():
            captions[f"{METERS}.{unit}"], self._before[f"{METERS}.{unit}"] = f"per {unit}", f"{amount:f}"
        self.amounts: dict[str, QLineEdit] = {}
        for term, text in self._before.items():
            box = self.amounts[term] = text_box(f"{name}: {price.currency} {captions[term]}")
            box.setText(text)
            box.textEdited.connect(self._edited)
        self.found = OpenChoice(_FOUND, f"{name}: what you found")
        self.found.setFixedWidth(em(10.5))
        self.found.activated.connect(self._chosen)
        link = QUrl(price.source_url or "")
        is_web = link.scheme() in ("http", "https")  # a row comes from outside, and must not open files or programs
        self.link = button(
            shortened(link.host(), 24) if is_web else "No link", lambda: QDesktopServices.openUrl(link), "quiet"
        )
        self.link.setAccessibleName(f"{name}: open its link")
        self.link.setEnabled(is_web)
        self.link.setFixedWidth(em(14))
        set_tooltip(self.link, price.source_url or "")
        is_fresh = listed.fresh_until >= now()
        state = Line(
            f"{'Fresh until' if is_fresh else 'Stale since'} {listed.fresh_until.date()}",
            tone="good" if is_fresh else "warn",
        )
        age = panel(column(state, Line(f"Verified {price.verified_at.date()}", "small", "muted"), gap=2))
        age.setFixedWidth(em(12))
        what = column(Line(price.product, "strong"), Line(_terms(price), "small", "muted"), gap=2)
        boxes = [captioned(f"{price.currency} {captions[term]}", box) for term, box in self.amounts.items()]
        lay_out = column if price.unit_prices else row  # the names of meters are long
        terms = panel(lay_out(*((box, 1) for box in boxes)))
        terms.setFixedWidth(em(19))
        parts = row((what, 1), age, self.link, terms, captioned("Found", self.found), gap=12)
        self.setLayout(column(Card(parts, margin=8)))

    @property
    def has_changes(self) -> bool:
        return bool(self._changes())

    def check(self) -> PriceCheck | None:
        found = self.found.value()
        return PriceCheck(self.price.id, self._changes(), found == "withdrawn") if found else None

    def _changes(self) -> dict[str, str]:
        return {term: box.text() for term, box in self.amounts.items() if box.text().strip() != self._before[term]}

    def _edited(self) -> None:
        self.found.choose("changed" if self._changes() else "same")

    def _chosen(self) -> None:
        if self.found.value() == "changed":
            first = next(iter(self.amounts.values()))
            first.setFocus()
            first.selectAll()
        elif self.found.value() == "same":
            for term, box in self.amounts.items():
                box.setText(self._before[term])


class PriceSheetDialog(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, board_id: str) -> None:
        super().__init__(context, parent, "Verify prices", 82, 46)
        self._board_id = board_id
        self.rows: dict[str, OfferRow] = {}
        self._offers, self._unpriced = column(gap=6), column(gap=2)
        sheet = scrolling(column(self._offers, self._unpriced, STRETCH, gap=12))
        self.arrange(Label(_ADVICE, tone="muted", wrap=True), (sheet, 1), verb="Record")
        self._load()

    def proceed(self) -> None:
        unchanged = [each for each in self.rows.values() if each.found.value() == "changed" and not each.has_changes]
        if unchanged:
            self.refused(f"{unchanged[0].price.product} is marked as changed. Type its new amount.")
        else:
            self.write(verify_prices, self._board_id, self._findings(), now())

    def _findings(self) -> list[PriceCheck]:
        return [check for each in self.rows.values() if (check := each.check())]

    def _load(self) -> None:
        self.ask("Looking…", price_sheet, self._board_id, then=self._show)

    def _show(self, sheet: PriceSheet) -> None:
        self.heading.setText(f"Verify prices: {sheet.board.title}")
        for listed in sheet.offers:
            if listed.price.id not in self.rows:  # rows that are there keep what was typed into them
                self._offers.addWidget(added := self.rows.setdefault(listed.price.id, OfferRow(listed)))
                added.found.currentIndexChanged.connect(self._count)
        clear(self._unpriced)
        if sheet.unpriced or not sheet.offers:
            self._unpriced.addWidget(
                Label("Without a price" if sheet.unpriced else "This board has no candidates yet.", "strong")
            )
        for product in sheet.unpriced:
            add = button("Add a price…", partial(self._add, sheet, product), "quiet")
            add.setAccessibleName(f"Add a price for {product}")
            self._unpriced.addLayout(row((Line(product), 1), add))
        order_tabs(self)
        self._count()

    def _add(self, sheet: PriceSheet, product: str) -> None:
        dialog = AddEntry(self.context, self, "prices", sheet.board, product)
        dialog.accepted.connect(self._load)
        dialog.open()

    def _count(self) -> None:
        self.problem.show_text("")
        self.status.setText(f"{len(self._findings())} of {counted(len(self.rows), 'offer')} checked")
