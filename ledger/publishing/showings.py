"""How each product does on one board, in a shopper's words: for the verdict, the ranking and the product's page."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from core.charts.products import LEGEND, SealedBoard, standing_of
from core.charts.shapes import Standing
from core.engine import words
from core.engine.names import Names, capitalised
from core.engine.published import Json
from core.records.board import Board
from core.records.snapshot import Snapshot
from core.text import counted
from ledger.publishing.pages import anchor


class BoardInBrief(NamedTuple):
    id: str
    title: str
    sentence: str
    day: str
    valid_until: str | None
    period: str  # that a cost is for


class Measure(NamedTuple):
    metric: str
    anchor: str
    value: str  # what the counted rows measured, which is no new figure
    score: str


class ShownOffer(NamedTuple):
    cost: str
    about: str
    url: str | None


class Showing(NamedTuple):
    board: BoardInBrief
    product: str
    name: str
    version: str
    standing: Standing
    place: str
    score: str
    cost: str
    is_stale: bool  # that cost
    caveat: str  # what a buyer must know of its price or its eligibility
    measures: dict[str, Measure]
    quotes: list[ShownOffer]

    @property
    def standing_in_words(self) -> str:
        return LEGEND[self.standing]

    @property
    def in_brief(self) -> str:
        return f"{self.standing_in_words}, score {self.score}" if self.score else "No score"


def showings_of(snapshot: Snapshot, charted: SealedBoard, names: Names, sentence: str) -> dict[str, Showing]:
    board, result = snapshot.definition, snapshot.result
    period = f"over {counted(board.horizon_months, 'month')}"
    period += f", at {words.use(board.workload.base, names.workload_unit)} a month" if board.workload else ""
    brief = BoardInBrief(snapshot.board, board.title, sentence, result["as_of"][:10], result["valid_until"], period)
    values, showings = counted_values(result), {}
    for each, drawn in zip(result["products"], charted.products, strict=True):
        product, measures = each["product"], {}
        for metric in board.metrics:
            found, score = values[product, metric.id], each["metrics"][metric.id]["score"]
            measures[metric.id] = Measure(
                capitalised(names.metric(metric.id)),
                anchor(product, metric.id),
                names.measured(metric, found) if found else "No test counts",
                "" if score is None else words.points(score),
            )
        showings[product] = Showing(
            board=brief,
            product=product,
            name=names.product(product),
            version=each["version"],
            standing=standing_of(charted, drawn),
            place=words.places(each["rank_range"]) if each.get("rank_range") else str(each["rank"] or ""),
            score="" if each["q"] is None else words.points(each["q"]),
            cost="" if drawn.cost is None else words.money(drawn.cost, board.currency),
            is_stale=bool(each["cost"]) and not each["cost"]["fresh"],
            caveat=_caveat(each, board, names),
            measures=measures,
            quotes=[_quote(offer, board, names) for offer in each["offers"]],
        )
    return showings


def what_it_rests_on(result: Json, names: Names) -> str:
    """The note beside a verdict that a variation changes, without the method's own terms."""
    upsets = [each for each in result["variations"] if each["changes_verdict"]]
    testers = [names.source(each["name"]) for each in upsets if each["kind"] == "origin"]
    metrics = list(dict.fromkeys(names.metric(each["name"]) for each in upsets if each["kind"] == "weight"))
    causes = [f"without the tests by {words.listed(testers, joined_by='or')}"] * bool(testers)
    causes += [f"if {words.listed(metrics, joined_by='or')} counted a fifth more or less"] * bool(metrics)
    return f"The verdict would change {', or '.join(causes)}." if causes else ""


def counted_values(result: Json) -> defaultdict[tuple[str, str], list[float]]:
    """By product and metric, in the metric's unit."""
    values = defaultdict(list)
    for row in result["evidence"]:
        if row["counted"]:
            values[row["product"], row["metric"]].append(row["counted"]["value"])
    return values


def _caveat(product: Json, board: Board, names: Names) -> str:
    cost = product["cost"]
    if cost and not cost["fresh"] and Decimal(cost["base"]) > board.budget:
        return (
            f"Over the budget of {words.money(board.budget, board.currency)} at its last known price. "
            "That price is out of date, so it is not ruled out."
        )
    return names.within(product["unranked_because"] or "")


def _quote(offer: Json, board: Board, names: Names) -> ShownOffer:
    cost = names.within(offer["text"]) if offer["cost"] is None else words.money(Decimal(offer["cost"]), board.currency)
    checked = f"checked on {offer['verified_at'][:10]}{'' if offer['fresh'] else ', and out of date'}"
    about = f"{offer['plan']} from {offer['seller']}, {checked}"
    return ShownOffer(f"Not costed: {cost}" if offer["cost"] is None else cost, about, offer["source_url"])
