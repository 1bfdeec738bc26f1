"""The Cost tab: what each product costs at both workloads, the sum behind that, and every price on file."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from PySide6.QtCore import Qt

from core.engine import words
from core.engine.cost import offer_name
from core.engine.results import Offer, ProductResult
from core.engine.workings import written_out
from core.records.board import Board
from core.records.price import Price
from core.text import counted, shortened
from desktop.boards import looks
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.theme import Tone
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, panel, row, split
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column, ItemList, ListItem
from desktop.widgets.text import Label
from ledger.boards.editing.fields import Kind
from ledger.boards.overview.view import ShownBoard, UnusedPrice, unused_prices

_ELIGIBILITY_TONES: dict[words.Eligibility, Tone] = {"eligible": "muted", "unconfirmed": "warn", "excluded": "bad"}


class _Listed(NamedTuple):
    price: Price
    standing: str
    tone: Tone
    account: str
    changeable: bool = True


class CostTab(BoardTab):
    def __init__(self, watch: BoardWatch) -> None:
        super().__init__(watch)
        self.products = ItemList[ProductResult]("Products", self._entry)
        self.products.moved.connect(self._fetch)
        self.summary = Label(size="small", wrap=True)
        columns: list[Column[_Listed]] = [
            Column("Offer", lambda each: each.standing, 9, tone=lambda each: each.tone),
            Column("Plan and seller", lambda each: offer_name(each.price), 11),
            Column("The sum, or why there is none", lambda each: watch.worded(each.account)),
        ]
        self.offers = Sentences("Prices", columns, lambda _: self._change(watch.editing.correct))
        self.offers.moved.connect(self._describe)
        self.details = Label(size="small", tone="muted", wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add = button("Add a price…", self._add)
        self.correct = button("Correct…", lambda: self._change(watch.editing.correct))
        self.retract = button("Retract…", lambda: self._change(watch.editing.retract))
        verify = button("Verify all prices…", lambda: watch.editing.verify_prices(watch.view.board_id))
        buttons = row(self.add, verify, STRETCH, self.correct, self.retract)
        self._table = OrEmpty(self.offers)
        right = panel(column(self.summary, (self._table, 1), self.details, buttons, gap=6))
        self.setLayout(column(split((self.products, 3), (right, 8))))
        self.first = self.products

    def select(self, product: str) -> None:
        names = [each.product for each in self.products.records]
        if product in names:
            self.products.select(names.index(product))
            self._fetch()

    def display(self, shown: ShownBoard) -> None:
        self.products.show_records(shown.result.products, [each.product for each in shown.result.products])
        self._fetch()

    def _fetch(self) -> None:
        shown, product = self.watch.shown, self.products.current()
        if shown is None or product is None:
            self.summary.setText("")
            self._show_offers([])
            return
        board = shown.result.board
        self.summary.setText(self.watch.worded(_summary(board, product)))
        first_the_chosen = sorted(product.pricing.offers, key=lambda offer: offer is not product.pricing.chosen)
        in_force = [_in_force(board, product, offer) for offer in first_the_chosen]
        self.watch.ask(
            "prices",
            unused_prices,
            product.product,
            then=lambda unused: self._show_offers([*in_force, *map(_unused, unused)]),
        )

    def _show_offers(self, listed: list[_Listed]) -> None:
        known = {each.price.id for each in self.offers.records}
        self.offers.show_records(listed, ids := [each.price.id for each in listed])
        if new := [place for place, price_id in enumerate(ids) if price_id not in known]:
            self.offers.select(new[0])  # or Correct would act on the price that it has replaced
        self._table.show_unless_empty(listed, "No prices", "Without one a product cannot win, and cannot be ruled out.")
        self._describe()

    def _describe(self) -> None:
        chosen = self.offers.current()
        self.details.show_text(_provenance(chosen.price) if chosen else "")
        for each in (self.correct, self.retract):
            each.setEnabled(chosen is not None and chosen.changeable)

    def _change(self, action: Callable[[Kind, str], None]) -> None:
        if (chosen := self.offers.current()) and chosen.changeable:
            action("prices", chosen.price.id)

    def _add(self) -> None:
        product = self.products.current()
        self.watch.editing.add("prices", self.watch.view.board_id, product.product if product else None)

    def _entry(self, product: ProductResult) -> ListItem:
        chosen, low = product.pricing.chosen, product.pricing.low_cost
        facts = [words.ELIGIBILITY[product.eligibility]]
        facts += ["stale price"] if chosen and not chosen.fresh else []
        facts += [f"low {low:,.2f}"] if low is not None and low != product.cost else []
        badge = "–" if product.cost is None else f"{product.cost:,.2f}"
        tone = "plain" if product.eligibility == "eligible" else _ELIGIBILITY_TONES[product.eligibility]
        return ListItem(self.watch.name(product.product), " · ".join(facts), badge, tone)


def _summary(board: Board, product: ProductResult) -> str:
    horizon, workload = counted(board.horizon_months, "month"), board.workload
    use = (
        f", at {words.use(workload.base, workload.unit)} a month (low: {words.amount(workload.low)})"
        if workload
        else ""
    )
    standing = f"{words.ELIGIBILITY[product.eligibility]}. {product.pricing.reason or ''}".strip()
    if product.cost is not None:
        low = product.pricing.low_cost
        at_low = f", and {words.money(low, board.currency)} at the low workload" if workload and low is not None else ""
        standing = f"{words.money(product.cost, board.currency)}{at_low}. {standing}"
    return f"{standing} The budget is {words.money(board.budget, board.currency)} over {horizon}{use}."


def _in_force(board: Board, product: ProductResult, offer: Offer) -> _Listed:
    pricing, workload, lines = product.pricing, board.workload, []
    for_low = (
        pricing.chosen_for_low if pricing.chosen_for_low and pricing.chosen_for_low.price.id == offer.price.id else None
    )
    if offer.cost is None:
        lines.append(f"{'; '.join(offer.problems)}.")
    else:
        lines.append(
            ("Base: " if workload else "") + written_out(board, offer, workload.base if workload else Decimal(0))
        )
    if workload and for_low:
        lines.append(f"Low: {'the same' if for_low.cost == offer.cost else written_out(board, for_low, workload.low)}")
    lines.append(f"{'Fresh through' if offer.fresh else '⚠ Stale after'} {looks.last_moment(offer.fresh_until)}")
    standing: tuple[str, Tone] = (f"✕ {words.OUTCOME[offer.outcome]}", "bad")
    if offer.outcome == "unknown":
        standing = "? Unknown", "warn"
    elif offer.cost is not None and not offer.within_budget:
        standing = "✕ Over budget", "bad"
    elif offer.cost is not None:
        standing = ("✓ Chosen", "good") if offer is pricing.chosen else ("Qualifies", "plain")
    return _Listed(offer.price, *standing, "\n".join(lines))


def _unused(unused: UnusedPrice) -> _Listed:
    return _Listed(unused.price, "Not in force", "muted", unused.reason, not unused.is_history)


def _provenance(price: Price) -> str:
    facts = (
        f"Row {price.id}",
        f"source {price.source_id}",
        f"{'street price' if price.kind == 'street' else 'tariff'} verified {looks.day(price.verified_at)}",
        price.region or "any region",
        ", ".join(f"{name} = {words.fact(value)}" for name, value in price.features.items()),
        price.source_url,
    )
    return " · ".join(shortened(fact, 120) for fact in facts if fact)
