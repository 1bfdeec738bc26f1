"""Experts' blind rankings beside a board's order. They check the board, and never become evidence."""

from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from core.engine.results import BoardResult
from core.engine.words import listed
from core.stats.concordance import FEWEST_FOR_AN_INTERVAL, Concordance, concordance
from ledger.boards.own_tests.keys import BlindingKey, Ratings
from ledger.boards.scoring import BoardWorkspace
from ledger.text import counted

_FEWEST_PRODUCTS = 3


class Placed(NamedTuple):
    product: str
    place: float  # the experts' mean
    q: float | None


@dataclass(frozen=True)
class Agreement:
    products: list[Placed]
    figures: Concordance | None
    text: str


def agreement(workspace: BoardWorkspace, key: BlindingKey, now: datetime) -> Agreement:
    """With the board as it stands now."""
    orders = [places for ratings in key.received.values() if (places := _mean_places(key, ratings))]
    if not orders:
        return Agreement([], None, "No expert has ranked all the outputs of a script yet.")
    result = workspace.scorer.score(key.board_id, now)
    scored = result.products if isinstance(result, BoardResult) else ()
    q = {p.product: p.q for p in scored if p.q is not None and key.versions.get(p.product) == p.version}
    products = [Placed(name, fmean(each[name] for each in orders), q.get(name)) for name in key.versions]
    products.sort(key=lambda each: each.place)
    if len(q) < _FEWEST_PRODUCTS:
        return Agreement(products, None, f"The board must score {_FEWEST_PRODUCTS} of these products to be compared.")
    figures = concordance(list(q.values()), [[-each[name] for name in q] for each in orders])
    if figures is None:
        return Agreement(products, None, "The board or the experts put all products level, so there is no order.")
    unscored = [name for name in key.versions if name not in q]
    left_out = f" Left out, having no score in the version ranked: {listed(unscored)}." if unscored else ""
    return Agreement(products, figures, _in_words(figures, len(q)) + left_out)


def _mean_places(key: BlindingKey, ratings: Ratings) -> dict[str, float]:
    """Over the scripts that the expert finished. Failed runs come last, and equals share their places."""
    scripts: dict[str, dict[str, float]] = {}
    unfinished = {script for code, (_, script) in key.codes.items() if code not in ratings}
    for code, (product, script) in key.codes.items():
        if script not in unfinished:
            own = scripts.setdefault(script, dict.fromkeys(key.versions, key.worst + 1))
            own[product] = ratings[code] or key.worst + 1

    def place(given: dict[str, float], product: str) -> float:
        return 0.5 + sum((each < given[product]) + (each == given[product]) / 2 for each in given.values())

    return {name: fmean(place(given, name) for given in scripts.values()) for name in key.versions if scripts}


def _in_words(figures: Concordance, products: int) -> str:
    spread = f"no interval with under {FEWEST_FOR_AN_INTERVAL} experts"
    if figures.ends:
        spread = f"95% interval {figures.ends[0]:.2f} to {figures.ends[1]:.2f}"
    among = "" if figures.among_experts is None else f" Among themselves it is {figures.among_experts:.2f}."
    return (
        f"Kendall's tau between the board and {counted(figures.experts, 'expert')} is {figures.tau:.2f} ({spread}),"
        f" over {products} products.{among} The same order gives 1, and no relation 0."
    )
