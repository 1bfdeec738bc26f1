"""How every chart shows and describes a product."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from core.charts.shapes import Standing
from core.engine.names import Names
from core.engine.results import BareVerdict, BoardResult, ProductResult
from core.engine.words import Eligibility, money, points
from core.records.board import Board


class SealedProduct(NamedTuple):
    product: str
    eligibility: Eligibility
    q: float | None
    low: float
    high: float
    cost: Decimal | None
    on_frontier: bool
    unranked_because: str | None


class SealedBoard(NamedTuple):
    """As much of a result as the map needs, for drawing it from a snapshot."""

    board: Board
    verdict: BareVerdict
    products: Sequence[SealedProduct]


Charted = BoardResult | SealedBoard
ChartedProduct = ProductResult | SealedProduct

LEGEND: dict[Standing, str] = {
    "best": "Best",
    "shortlisted": "Shortlisted",
    "beaten": "Beaten",
    "unconfirmed": "Unconfirmed",
    "excluded": "Excluded",
}


def standing_of(result: Charted, product: ChartedProduct) -> Standing:
    if product.eligibility != "eligible":
        return product.eligibility
    if product.product == result.verdict.best:
        return "best"
    return "shortlisted" if product.product in result.verdict.shortlist else "beaten"


def figures(product: ChartedProduct) -> str:
    score = "no score" if product.q is None else points(product.q)
    return f"{score} ({points(product.low)} to {points(product.high)})"


def describe(result: Charted, product: ChartedProduct, names: Names) -> str:
    cost = "" if product.cost is None else f", {money(product.cost, result.board.currency)}"
    summary = f"{names.product(product.product)}: {figures(product)}{cost}. {LEGEND[standing_of(result, product)]}."
    frontier = "On the frontier." if product.on_frontier else None
    return " ".join(filter(None, (summary, frontier, names.within(product.unranked_because or ""))))
