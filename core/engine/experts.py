"""A finished board's order against experts' blind rankings. Nothing here can reach a score."""

from collections.abc import Sequence
from typing import NamedTuple

from core.engine.results import ProductResult
from core.engine.words import listed
from core.records.rankings import Rankings
from core.stats.concordance import Concordance, concordance
from core.text import counted

_FEWEST_PRODUCTS = 3


class ExpertCheck(NamedTuple):
    scores: dict[str, float]  # of the products compared: those that the board scores, in the version ranked
    figures: Concordance | None
    text: str  # the figures, or why there are none


def check_against(rankings: Rankings, products: Sequence[ProductResult]) -> ExpertCheck:
    q = {p.product: p.q for p in products if p.q is not None and rankings.versions.get(p.product) == p.version}
    if len(q) < _FEWEST_PRODUCTS:
        return ExpertCheck(q, None, f"The board must score {_FEWEST_PRODUCTS} of these products to be compared.")
    figures = concordance(list(q.values()), [[-order[name] for name in q] for order in rankings.orders])
    if figures is None:
        return ExpertCheck(q, None, "The board or the experts put all products level, so there is no order.")
    unscored = [name for name in rankings.versions if name not in q]
    left_out = f" Left out, having no score in the version ranked: {listed(unscored)}." if unscored else ""
    return ExpertCheck(q, figures, _in_words(figures, len(q)) + left_out)


def _in_words(figures: Concordance, products: int) -> str:
    finding, spread = "That is too few to say whether experts agree with this board.", ""
    if figures.ends:
        low, high = figures.ends
        finding = "They show no clear agreement or disagreement with this board."
        if low > 0 or high < 0:
            finding = f"On the whole they {'agree' if low > 0 else 'disagree'} with this board."
        spread = f" (95% interval {low:.2f} to {high:.2f})"
    among = "" if figures.among_experts is None else f", and {figures.among_experts:.2f} among themselves"
    return (
        f"{counted(figures.experts, 'expert')} ranked {products} products without knowing which was which. {finding} "
        f"Agreement is {figures.tau:.2f} with the order of its scores{spread}{among}. "
        "That is Kendall's tau: 1 for the same order, 0 for no relation, and -1 for the reverse."
    )
