"""What stands beside a proposal: possible misses, a near match in the catalogue, and its product's boards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.review.hints import Hints, Known, Miss, NearMatch
from ledger.recommendations.review.sheet import Item, Sheet

if TYPE_CHECKING:
    from core.engine.results import BoardResult, ProductResult, StoppedBoard


@dataclass(frozen=True)
class SideNotes:
    misses: list[Miss] = field(default_factory=list)
    near_match: NearMatch | None = None
    boards: list[str] = field(default_factory=list)

    @property
    def near_match_text(self) -> str:
        near = self.near_match
        return f"The catalogue has a similar {near.kind}: “{near.entry}”." if near else ""


def side_notes(
    hints: Hints,
    sheet: Sheet,
    item: Item | None,
    capture: tuple[int, Document],
    results: Sequence["BoardResult | StoppedBoard"],
) -> SideNotes:
    from core.engine.results import BoardResult  # not before the first proposal is painted

    boards = [result for result in results if isinstance(result, BoardResult)]
    misses = hints.misses(sheet, *capture, frozenset(p.product for board in boards for p in board.products))
    if item is None:
        return SideNotes(misses)
    known = hints.known(item.amended)
    return SideNotes(misses, next(iter(known.near), None), _board_lines(known, boards))


def _board_lines(known: Known, boards: list["BoardResult"]) -> list[str]:
    keys, lines = set(map(name_key, known.spellings)), []
    for board in boards:
        held = (
            p for p in board.products if name_key(p.product) in keys or name_key(f"{p.product} {p.version}") in keys
        )
        product = next(held, None)
        if product or board.board_id == known.job_board:
            standing = _standing(board, product) if product else "This job's board; the product is not on it."
            lines.append(f"{board.title}. {board.verdict.headline}.\n{standing}")
    return lines


def _standing(board: "BoardResult", product: "ProductResult") -> str:
    from core.engine import words
    from core.engine.names import Names

    name, eligibility = Names(board.board).product(product.product), words.ELIGIBILITY[product.eligibility].lower()
    if product.q is None:
        return f"{name}: {eligibility}, and has no score."
    place = f"place {words.places(product.rank_range)}" if product.rank_range else eligibility
    score = f"{words.points(product.q)} ({words.points(product.low)} to {words.points(product.high)})"
    return f"{name}: {place}, score {score}."
