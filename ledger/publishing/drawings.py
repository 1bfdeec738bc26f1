"""A snapshot's map and ranking, laid out for a browser whose font cannot be measured."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from core.charts.axes import Axis, score_axis
from core.charts.map import map_chart
from core.charts.products import SealedBoard, SealedProduct
from core.charts.shapes import SHAPES, Box, Chart, Font
from core.engine.names import Names
from core.engine.results import BareVerdict
from core.records.snapshot import Snapshot

_FONT_SIZE = 13  # as site.css has it
_NARROW, _WIDE = (340, 420), (900, 460)
_MOST_NAMES_ON_A_PHONE = 6
_NARROW_LETTERS, _WIDE_LETTERS = set(" .,:;'!|()-ijlftrI"), set("mwMW%@…")


def sealed_board(snapshot: Snapshot) -> SealedBoard:
    result = snapshot.result
    products = [
        SealedProduct(
            cost=Decimal(each["cost"]["base"]) if each["cost"] else None,
            **{name: each[name] for name in SealedProduct._fields if name != "cost"},
        )
        for each in result["products"]
    ]
    return SealedBoard(
        snapshot.definition, BareVerdict(result["status"], result["best"], result["shortlist"]), products
    )


class Maps(NamedTuple):
    """One for phones and one for the rest: a single drawing, scaled, would be illegible on one of them."""

    narrow: Chart
    wide: Chart
    tags: dict[str, str]  # by product, the letter that it has on a phone, where names would crowd each other


def maps(board: SealedBoard) -> Maps:
    font, names = Font(_width, 17), Names(board.board)
    wide = map_chart(board, *_WIDE, font)
    drawn = [each.product for each in board.products if each.product not in wide.omitted]
    if len(drawn) <= _MOST_NAMES_ON_A_PHONE:
        narrow = map_chart(board, *_NARROW, font)
        is_whole = {label.text for label in narrow.labels} >= set(map(names.product, drawn))
        if is_whole and not any(line.role == "pointer" for line in narrow.lines) and not _names_cross_bounds(narrow):
            return Maps(narrow, wide, {})
    # Letters, since numbers would be read as places.
    tags = {name: f"{chr(ord('A') + n % 26)}{n // 26 or ''}" for n, name in enumerate(drawn)}
    return Maps(map_chart(board, *_NARROW, font, tags), wide, tags)


def _names_cross_bounds(chart: Chart) -> bool:
    """A name that a product's line runs through is taken for that product's."""
    names = [label.box for label in chart.labels if label.role in SHAPES]
    ends = (line.points for line in chart.lines if line.role in SHAPES)
    return any(Box(x, min(y, to_y), to_x - x, abs(to_y - y)).among(names) for (x, y), (to_x, to_y) in ends)


def ranking_axis(board: SealedBoard) -> Axis:
    return score_axis([end for each in board.products for end in (each.low, each.high)] or [0, 100], 5)


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    def letter(character: str) -> float:
        if character in _WIDE_LETTERS or east_asian_width(character) in "WF":
            return 1.0
        return 0.37 if character in _NARROW_LETTERS else 0.7 if character.isupper() else 0.6

    return _FONT_SIZE * sum(map(letter, text))
