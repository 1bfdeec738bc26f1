"""What a board shows beside its ranking: pairs head to head, the grid by origin, and each origin's record."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import fsum, sqrt
from typing import NamedTuple

from core.engine.head_to_head import lead_of
from core.engine.results import BoardResult, Lead
from core.engine.verdict import MARGIN, competitors
from core.engine.words import points
from core.records.fields import EPSILON
from core.stats.student import t_quantile
from core.text import counted

_PAIRED_IN_FULL = 6


class OriginGrid(NamedTuple):
    """One metric's counted rows."""

    metric: str
    origins: tuple[str, ...]
    cells: Mapping[tuple[str, str], tuple[float, float]]  # by product and origin: the value, and its score


class OriginRecord(NamedTuple):
    """How one origin scores products that others measured too, in points above those others' mean."""

    origin: str
    metric: str
    products: int
    offset: float
    low: float | None  # a 95% interval of the offset; these three need two products
    high: float | None
    scatter: float | None

    @property
    def text(self) -> str:
        side = "above" if self.offset >= 0 else "below"
        text = f"{points(abs(self.offset))} points {side} the other origins, over {counted(self.products, 'product')}"
        if self.low is None or self.high is None or self.scatter is None:
            return f"{text}."
        return f"{text} ({points(self.low)} to {points(self.high)}), varying by {points(self.scatter)} between them."


def is_clear(lead: Lead) -> bool:
    return lead.low - lead.caution >= MARGIN - EPSILON


def finding(lead: Lead) -> str:
    if is_clear(lead):
        return "✓ A clear lead"
    if lead.low - lead.caution > EPSILON:
        return "A lead"
    if lead.low > EPSILON:
        return "Needs more origins"
    return "It trails" if lead.high + lead.caution < -EPSILON else "No sure order"


def pairs(result: BoardResult) -> Iterator[Lead]:
    """The leader against every measured competitor, then each pair among the first few."""
    field = [product for product in competitors(result.products) if product.is_measured]
    field.sort(key=lambda product: product.product != result.verdict.leader)
    yield from (lead_of(field[0], rival) for rival in field[1:])
    yield from (lead_of(*pair) for pair in combinations(field[1:_PAIRED_IN_FULL], 2))


def grids(result: BoardResult) -> Iterator[OriginGrid]:
    for place, metric in enumerate(result.board.metrics):
        cells = {
            (product.product, each.row.origin_group): (each.value, each.score)
            for product in result.products
            for each in product.metrics[place].counted
        }
        yield OriginGrid(metric.id, tuple(sorted({origin for _, origin in cells})), cells)


def origin_records(result: BoardResult) -> Iterator[OriginRecord]:
    """They inform the editor, and never give an origin weight."""
    for place, metric in enumerate(result.board.metrics):
        offsets: dict[str, list[float]] = {}
        for product in result.products:
            rows = [each for each in product.metrics[place].counted if not each.row.by_definition]
            total = fsum([each.score for each in rows])
            for each in rows if len(rows) > 1 else ():
                others = (total - each.score) / (len(rows) - 1)
                offsets.setdefault(each.row.origin_group, []).append(each.score - others)
        yield from (_record(origin, metric.id, offsets[origin]) for origin in sorted(offsets))


def _record(origin: str, metric: str, offsets: list[float]) -> OriginRecord:
    count = len(offsets)
    mean = fsum(offsets) / count
    if count == 1:
        return OriginRecord(origin, metric, 1, mean, None, None, None)
    scatter = sqrt(fsum([(offset - mean) ** 2 for offset in offsets]) / (count - 1))
    arm = t_quantile(count - 1, 0.975) * scatter / sqrt(count)
    return OriginRecord(origin, metric, count, mean, mean - arm, mean + arm, scatter)
