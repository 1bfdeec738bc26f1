"""A cost written out term by term, so that a reader can do the sum again."""

from decimal import Decimal, localcontext
from typing import NamedTuple

from core.engine.cost import meters_of, monthly_uses
from core.engine.results import Offer
from core.engine.words import amount, is_a_batch, money
from core.records.board import Board
from core.records.price import Price
from core.text import counted


class Term(NamedTuple):
    sum: str
    amount: Decimal  # in the price's currency, unrounded


def written_out(board: Board, offer: Offer, workload: Decimal) -> str:
    """For an offer that qualifies at this workload."""
    assert offer.cost is not None
    price = offer.price
    terms = workings(board, price, workload)
    if len(terms) == 1 and price.delivered_price is not None and price.currency == board.currency:
        return f"{money(offer.cost, board.currency)} to buy"
    text = " ".join(f"{'−' if term.amount < 0 else '+'} {term.sum}" for term in terms).removeprefix("+ ")
    if price.currency != board.currency:
        text = f"({text}) {price.currency} × {amount(board.exchange_rates[price.currency].rate)}"
    return f"{text} = {money(offer.cost, board.currency)}"


def workings(board: Board, price: Price, workload: Decimal) -> list[Term]:
    """The terms that the price states. Their total, at the board's rate and rounded, is the offer's cost."""
    months, terms = board.horizon_months, []
    horizon = counted(months, "month")
    with localcontext(prec=120):
        if price.delivered_price is not None:
            terms.append(Term(f"{amount(price.delivered_price)} to buy", price.delivered_price))
        if price.monthly_fee is not None:
            binding = price.min_months if price.min_months and price.min_months > months else None
            term = f"{amount(binding)} months (the minimum term)" if binding else horizon
            terms.append(Term(f"{amount(price.monthly_fee)} fee × {term}", price.monthly_fee * (binding or months)))
        for unit, allowance, each in meters_of(price):
            if each is not None:
                use = monthly_uses(board, workload)[unit]
                included = min(use, allowance)
                used = f"({amount(use)} − {amount(included)} included)" if included else amount(use)
                month = f"{used} × {amount(each)} per {unit}" if is_a_batch(unit) else f"{used} {unit} × {amount(each)}"
                terms.append(Term(f"{month} × {horizon}", (use - included) * each * months))
        if price.maintenance_per_year is not None:
            written = f"{amount(price.maintenance_per_year)} upkeep a year × {horizon} ÷ 12"
            terms.append(Term(written, price.maintenance_per_year * months / 12))
        if price.residual_value:
            terms.append(Term(f"{amount(price.residual_value)} residual value", -price.residual_value))
    return terms
