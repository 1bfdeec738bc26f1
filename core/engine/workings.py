"""A cost written out term by term, so that a reader can do the sum again."""

from decimal import Decimal, localcontext
from typing import NamedTuple

from core.engine.words import amount, counted
from core.records.board import Board
from core.records.price import Price


class Term(NamedTuple):
    name: str
    sum: str
    amount: Decimal  # in the price's currency, unrounded


def workings(board: Board, price: Price, workload: Decimal) -> list[Term]:
    """The terms that the price states. Their total, at the board's rate and rounded, is the offer's cost."""
    months, terms = board.horizon_months, []
    horizon = counted(months, "month")
    with localcontext(prec=120):
        if price.delivered_price is not None:
            terms.append(Term("Purchase", "once", price.delivered_price))
        if price.monthly_fee is not None:
            binding = price.min_months if price.min_months and price.min_months > months else None
            term = f"{amount(binding)} months, the minimum term" if binding else horizon
            terms.append(Term("Fee", f"{amount(price.monthly_fee)} × {term}", price.monthly_fee * (binding or months)))
        if price.unit_price is not None:
            included = min(workload, price.included_units or Decimal(0))
            used = f"({amount(workload)} − {amount(included)} included)" if included else amount(workload)
            written = f"{used} {price.unit} × {amount(price.unit_price)} × {horizon}"
            terms.append(Term("Usage", written, (workload - included) * price.unit_price * months))
        if price.maintenance_per_year is not None:
            written = f"{amount(price.maintenance_per_year)} a year × {horizon} ÷ 12"
            terms.append(Term("Maintenance", written, price.maintenance_per_year * months / 12))
        if price.residual_value:
            terms.append(Term("Residual value", "at the end", -price.residual_value))
    return terms
