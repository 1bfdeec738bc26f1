"""The ranking: a row for each product, with its bounds drawn on one scale."""

from core.charts.axes import score_axis, tick_text
from core.charts.products import LEGEND, describe, figures, standing_of
from core.charts.shapes import Box, Caption, Chart, Font, Marker, Polyline, Target, text_box
from core.charts.unranked import unranked_groups
from core.engine.names import Names
from core.engine.results import BoardResult
from core.engine.verdict import MARGIN
from core.engine.words import places
from core.records.board import BY_BOUNDS

_GAP = 12.0
_CAP = 4.0


def ranking_chart(result: BoardResult, width: float, font: Font) -> Chart:
    """As tall as its products need. It is wider than `width` only if nothing legible would fit in that."""
    if not result.products:
        return Chart(width, 0)
    groups, line = unranked_groups(result.products), font.line_height
    # Products that share a reason stand together, and it is told under the last of them.
    notes = {names[-1]: f"The {len(names)} above: {reason}" if names[1:] else reason for names, reason in groups}
    order = {name: place for place, group in enumerate(groups) for name in group.names}
    products = sorted(result.products, key=lambda product: order.get(product.product, -1))
    standings = [standing_of(result, product) for product in products]
    ranks = {product.product: places(product.rank_range) for product in products if product.rank_range}
    name_x = max(map(font.width, ranks.values()), default=0) + _GAP
    standing_width = max(font.width(LEGEND[standing]) for standing in standings)
    figures_width = max(font.width(figures(product)) for product in products)
    fixed = name_x + figures_width + standing_width + 4.7 * _GAP
    width = max(width, fixed + 14 * line)
    named, name_room = Names(result.board), max(0.4 * (width - fixed), width - fixed - 7 * line)
    name_width = min(max(font.width(named.product(product.product)) for product in products), name_room)
    left, right = name_x + name_width + 1.5 * _GAP, width - figures_width - standing_width - 3.2 * _GAP

    threshold = _margin_threshold(result)
    scores = [end for product in products for end in (product.low, product.high)]
    axis = score_axis(scores if threshold is None else [*scores, threshold], int((right - left) / (3 * line)))

    def x_of(score: float) -> float:
        return axis.position(score, left, right)

    lines: list[Polyline] = []
    labels: list[Caption] = []
    markers, targets = [], []
    top = y = (1.3 if threshold is None else 2.5) * line
    first_unranked = next((product for product in products if product.rank is None), None)
    for product, standing in zip(products, standings, strict=True):
        if product is first_unranked:
            labels.append(Caption("Not ranked", text_box(font, "Not ranked", name_x, y + 0.9 * line), "title"))
            y += 1.5 * line
        reason = font.elide(named.within(notes.get(product.product, "")), width - name_x)
        row = Box(0, y, width, (2.8 if reason else 1.6) * line)
        y, middle = row.bottom, y + 0.8 * line
        if reason:
            labels.append(Caption(reason, text_box(font, reason, name_x, middle + 1.1 * line), "note"))
        if rank := ranks.get(product.product):
            labels.append(Caption(rank, text_box(font, rank, name_x - _GAP, middle, 1), "figure"))
        name, numbers, word = font.elide(named.product(product.product), name_width), figures(product), LEGEND[standing]
        labels += (
            Caption(name, text_box(font, name, name_x, middle), standing),
            Caption(numbers, text_box(font, numbers, right + 2.2 * _GAP, middle), "figure"),
            Caption(word, text_box(font, word, width - standing_width, middle), standing),
        )
        ends = x_of(product.low), x_of(product.high)
        lines.append(Polyline(((ends[0], middle), (ends[1], middle)), standing))
        lines += (Polyline(((x, middle - _CAP), (x, middle + _CAP)), standing) for x in ends)
        if product.q is not None:
            markers.append(Marker(x_of(product.q), middle, standing))
        targets.append(Target(row, product.product, describe(result, product, named)))

    frame = [Polyline(((x_of(tick), top), (x_of(tick), y)), "grid") for tick in axis.ticks]
    # The scale stands above the rows, where it is seen however many products there are.
    frame.append(Polyline(((left, top), (right, top)), "axis"))
    for tick in axis.ticks:
        labels.append(
            Caption(tick_text(tick), text_box(font, tick_text(tick), x_of(tick), top - 0.7 * line, 0.5), "tick")
        )
    title = font.elide("Score, and its range", figures_width + standing_width)
    labels.append(Caption(title, text_box(font, title, right + 2.2 * _GAP, top - 0.7 * line), "title"))
    if threshold is not None:
        x = x_of(threshold)
        frame.append(Polyline(((x, top), (x, y)), "threshold"))
        leader = named.product(result.verdict.leader or "")
        caption = font.elide(f"{leader} beats whatever ends left of the dashed line", width)
        start = min(max(0, x - font.width(caption) / 2), width - font.width(caption))
        labels.append(Caption(caption, text_box(font, caption, start, line / 2), "threshold"))
    return Chart(width, y + 0.2 * line, (*frame, *lines), tuple(markers), tuple(labels), tuple(targets))


def _margin_threshold(result: BoardResult) -> float | None:
    """The highest upper bound that the leader still beats."""
    leader = next((product for product in result.products if product.product == result.verdict.leader), None)
    if leader is None or leader.eligibility != "eligible" or leader.low < MARGIN or len(result.products) == 1:
        return None
    # Head to head, or with origins that disagree, each rival has a line of its own.
    if result.board.method != BY_BOUNDS or any(each.caution for product in result.products for each in product.metrics):
        return None
    return leader.low - MARGIN
