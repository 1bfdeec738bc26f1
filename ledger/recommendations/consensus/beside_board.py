"""Where reviewers and a board's measurements part. The board is only read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.engine import words
from core.engine.names import Names
from ledger.recommendations.catalogue.entries import spellings
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.consensus.counting import Consensus, ProductCount
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from core.engine.results import BoardResult, ProductResult

MUCH_PICKED = 2  # owners


@dataclass(frozen=True)
class Beside:
    sentence: str
    places: dict[str, str]  # by the ledger's name for each product that is on the board
    lacking: list[ProductCount]  # much picked, and not on the board


def beside_board(workspace: Workspace, consensus: Consensus, result: "BoardResult") -> Beside:
    standings = {name_key(each.product): each for each in consensus.products}
    names, found = {}, {}
    shown = Names(result.board)
    with workspace.database.read() as session:
        for each in result.products:
            known_as = (f"{each.product} {each.version}", each.product, shown.product(each.product))
            mains = [spellings(session, "product", name)[0] for name in known_as]
            names[each.product] = next(
                (standings[key].product for key in map(name_key, mains) if key in standings), mains[-1]
            )
            found[names[each.product]] = each
    verdict, leader = result.verdict, consensus.leader
    ahead = [names[each] for each in ([verdict.best] if verdict.best else verdict.shortlist)]
    if not ahead:
        sentence = "Its measurements name no winner yet."
    elif leader and leader.product in ahead:
        sentence = f"Measurements agree: {leader.product} is {'the best' if verdict.best else 'on the shortlist'}."
    else:
        picks = {each.product: each.picked_by for each in consensus.products}
        backed = words.listed([f"{name} (picked by {picks.get(name, 0)})" for name in ahead])
        sentence = f"Measurements {'favour' if verdict.best else 'shortlist'} {backed}."
        if leader:
            place = _place(found[leader.product]).lower() if leader.product in found else "not on the board"
            sentence = f"Reviewers and measurements part. {sentence} {leader.product}: {place}."
    lacking = [each for each in consensus.products if each.picked_by >= MUCH_PICKED and each.product not in found]
    return Beside(sentence, {name: _place(each) for name, each in found.items()}, lacking)


def _place(product: "ProductResult") -> str:
    if product.rank_range:
        return f"Rank {words.places(product.rank_range)}"
    return "No score" if product.eligibility == "eligible" else words.ELIGIBILITY[product.eligibility]
