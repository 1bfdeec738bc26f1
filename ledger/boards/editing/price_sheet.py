"""All of a board's offers on one sheet, to be looked up and verified again in one sitting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from core.engine.cost import fresh_until, offer_name
from core.engine.instants import SECOND, iso
from core.files.faults import quoted
from core.records.board import Board
from core.records.price import Price
from core.text import counted
from ledger.boards.editing.cells import read_typed
from ledger.boards.editing.entries import append_rows, board_to_enter, entries_file
from ledger.boards.editing.fields import METERS, label_of
from ledger.boards.editing.rows import BadRow, Fields, assembled, checked, retraction, stored
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked


@dataclass(frozen=True)
class ListedOffer:
    price: Price
    fresh_until: datetime


@dataclass(frozen=True)
class PriceSheet:
    board: Board
    offers: list[ListedOffer]  # the first to lapse comes first
    unpriced: list[str]


@dataclass(frozen=True)
class PriceCheck:
    """What an editor saw on following one offer's link."""

    row_id: str
    amounts: Mapping[str, str] = field(default_factory=dict)  # as typed, for those that have changed
    withdrawn: bool = False


def price_sheet(workspace: BoardWorkspace, board_id: str) -> PriceSheet:
    board = board_to_enter(workspace, board_id)
    prices = [history[-1] for history in _offers(workspace, board)]
    offers = sorted((ListedOffer(price, fresh_until(price)) for price in prices), key=lambda each: each.fresh_until)
    priced = {price.product for price in prices}
    return PriceSheet(board, offers, [each.product for each in board.candidates if each.product not in priced])


def verify_prices(workspace: BoardWorkspace, board_id: str, checks: Sequence[PriceCheck], now: datetime) -> str:
    """A verification is a new row, not a correction: the old price was right on its day."""
    if not checks:
        raise Refusal("No price is marked as checked. Follow a link, and say what you found there.")
    with files_locked(workspace.root):
        offers = {history[-1].id: history for history in _offers(workspace, board_to_enter(workspace, board_id))}
        lines = workspace.files.prices.lines
        rows: list[Fields] = []
        for check in checks:
            if check.row_id not in offers:
                raise Refusal("Someone has changed these prices since this sheet was opened. Open it again.")
            if check.withdrawn:  # all of them, or the price before would come back into force
                rows += [retraction("prices", lines[price.id], now) for price in offers[check.row_id]]
            else:
                line = lines[check.row_id]
                rows.append(_verified(line.row, stored(line), check.amounts, now))
        append_rows(workspace, "prices", rows, entries_file(workspace.root, "prices", now))
    withdrawn = sum(check.withdrawn for check in checks)
    also = f" {counted(withdrawn, 'offer is', 'offers are')} no longer sold." if withdrawn else ""
    return f"Verified {counted(len(checks) - withdrawn, 'price')}.{also}"


def _offers(workspace: BoardWorkspace, board: Board) -> list[list[Price]]:
    """Each offer's standing rows, oldest first, whatever their source's rights."""
    files = workspace.files
    offers: dict[tuple[object, ...], list[Price]] = {}
    for candidate in board.candidates:
        for price in sorted(files.prices_by_product.get(candidate.product, ()), key=lambda p: (p.verified_at, p.id)):
            if board.covers(price.region) and files.prices.is_in_force(price):
                offers.setdefault((price.product, price.plan, price.seller), []).append(price)
    return list(offers.values())


def _verified(price: Price, old: Fields, amounts: Mapping[str, str], now: datetime) -> Fields:
    place = f"{price.product}, {offer_name(price)}"
    values: Fields = {"currency": price.currency, "unit": price.unit, METERS: price.unit_prices or None}
    for name, text in amounts.items():
        try:
            values[name] = read_typed("prices", name, text)
        except ValueError as error:
            raise Refusal(f"{place}. {label_of('prices', name)}: {quoted(text)} {error}.") from None
        if values[name] is None:
            raise Refusal(f"{place}. {label_of('prices', name)} is blank. Write 0 if it is free.")
    try:
        fields = {name: value for name, value in old.items() if name not in ("supersedes", "reason", "own_error")}
        fields |= assembled("prices", values) | {"verified_at": iso(max(now, price.verified_at + SECOND))}
        checked("prices", fields)
    except BadRow as error:
        raise Refusal(f"{place}. {' '.join(error.sentences('prices'))}") from None
    return fields
