"""How every chart shows and describes a product."""

from core.charts.shapes import Standing
from core.engine.results import BoardResult, ProductResult
from core.engine.words import money, points

LEGEND: dict[Standing, str] = {
    "best": "Best",
    "shortlisted": "Shortlisted",
    "beaten": "Beaten",
    "unconfirmed": "Unconfirmed",
    "excluded": "Excluded",
}


def standing_of(result: BoardResult, product: ProductResult) -> Standing:
    if product.eligibility != "eligible":
        return product.eligibility
    if product.product == result.verdict.best:
        return "best"
    return "shortlisted" if product.product in result.verdict.shortlist else "beaten"


def figures(product: ProductResult) -> str:
    score = "no Q" if product.q is None else points(product.q)
    return f"{score} ({points(product.low)} to {points(product.high)})"


def describe(result: BoardResult, product: ProductResult) -> str:
    cost = "" if product.cost is None else f", {money(product.cost, result.board.currency)}"
    summary = f"{product.product}: {figures(product)}{cost}. {LEGEND[standing_of(result, product)]}."
    frontier = "On the frontier." if product.on_frontier else None
    return " ".join(filter(None, (summary, frontier, product.unranked_because)))
