"""The map: cost against score, with bounds, the budget and the frontier."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from core.charts.axes import Axis, cost_axis, score_axis, tick_text
from core.charts.labels import NEAR, Placer
from core.charts.products import LEGEND, Charted, ChartedProduct, describe, standing_of
from core.charts.shapes import Box, Caption, Chart, Font, Marker, Point, Polyline, Standing, Target, text_box
from core.engine.names import Names

_CAP = 3.0
_GAP = 8.0
_MOST_NAMES = 80  # more would hide the markers, and take long to place
_ATTEMPTS, _FEW = 3, 3  # it is worth trying another order only if few names are left over


class _Plot(NamedTuple):
    area: Box
    costs: Axis
    scores: Axis

    def x(self, cost: float) -> float:
        return self.costs.position(cost, self.area.x, self.area.right)

    def y(self, score: float) -> float:
        return self.scores.position(score, self.area.bottom, self.area.y)


def map_chart(result: Charted, width: float, height: float, font: Font, tags: Mapping[str, str] | None = None) -> Chart:
    """Larger than asked only if nothing legible would fit. With nothing to draw, it holds only `omitted`.

    `tags`, by product, stand in for names where there is little room.
    """
    shown = [(p, float(p.cost), p.q) for p in result.products if p.cost is not None and p.q is not None]
    omitted = tuple(p.product for p in result.products if p.cost is None or p.q is None)
    if not shown:
        return Chart(width, height, omitted=omitted)
    width, height = max(width, 20 * font.line_height), max(height, 12 * font.line_height)
    costs, budget = [cost for _, cost, _ in shown], float(result.board.budget)
    if budget <= 2 * max(costs):  # a far larger budget would squeeze every product into a corner
        costs.append(budget)
    plot = _plot(width, height, font, costs, [end for p, _, _ in shown for end in (p.low, p.high)])
    lines, labels = _frame(result, plot, font)

    points = [(product, (plot.x(cost), plot.y(q))) for product, cost, q in shown]
    lines += _frontier([point for product, point in points if product.on_frontier])
    markers, targets, names = [], [], Names(result.board)
    for product, (x, y) in points:
        standing, ends = standing_of(result, product), (plot.y(product.high), plot.y(product.low))
        lines.append(Polyline(((x, ends[0]), (x, ends[1])), standing))
        lines += (Polyline(((x - _CAP, end), (x + _CAP, end)), standing) for end in ends)
        markers.append(Marker(x, y, standing))
        targets.append(Target(Box.around(x, y, NEAR), product.product, describe(result, product, names)))
    chart = Chart(width, height, tuple(lines), tuple(markers), tuple(labels), tuple(targets), omitted=omitted)
    chart = _with_key(chart, font)
    return _with_names(chart, result, points, plot.area, font, tags or {})


def _plot(width: float, height: float, font: Font, costs: Sequence[float], scores: Sequence[float]) -> _Plot:
    line, widest_cost = font.line_height, font.width(tick_text(round(10 * max(costs))))
    left, top = font.width("100") + 2 * _GAP, 2.8 * line
    area = Box(left, top, width - left - widest_cost / 2 - _GAP, height - top - 2.8 * line)
    cost_steps, score_steps = int(area.width / (widest_cost + 2 * line)), int(area.height / (2.5 * line))
    return _Plot(area, cost_axis(costs, cost_steps), score_axis(scores, score_steps))


def _frame(result: Charted, plot: _Plot, font: Font) -> tuple[list[Polyline], list[Caption]]:
    area, line, board = plot.area, font.line_height, result.board
    lines, labels = [], []
    for tick in plot.scores.ticks:
        text, y = tick_text(tick), plot.y(tick)
        lines.append(Polyline(((area.x, y), (area.right, y)), "grid"))
        labels.append(Caption(text, text_box(font, text, area.x - _GAP, y, 1), "tick"))
    for tick in plot.costs.ticks:
        text, x = tick_text(tick), plot.x(tick)
        lines.append(Polyline(((x, area.y), (x, area.bottom)), "grid"))
        labels.append(Caption(text, text_box(font, text, x, area.bottom + 1.05 * line, 0.5), "tick"))
    lines.append(Polyline(((area.x, area.y), (area.x, area.bottom), (area.right, area.bottom)), "axis"))

    scale = ", logarithmic" if plot.costs.logarithmic else ""
    title = font.elide(f"Cost over {board.horizon_months} months ({board.currency}{scale})", area.width)
    labels.append(
        Caption(title, text_box(font, title, area.x + area.width / 2, area.bottom + 2.2 * line, 0.5), "title")
    )
    labels.append(Caption("Score", text_box(font, "Score", 0, line / 2), "title"))
    if plot.costs.spans(float(board.budget)):
        x = plot.x(float(board.budget))
        lines.append(Polyline(((x, area.y - line / 2), (x, area.bottom)), "threshold"))
        start = min(max(x - font.width("Budget") / 2, area.x), area.right - font.width("Budget"))
        labels.append(Caption("Budget", text_box(font, "Budget", start, area.y - 1.1 * line), "threshold"))
    return lines, labels


def _with_key(chart: Chart, font: Font) -> Chart:
    """Along the top, from the right, for as far as there is room."""
    drawn, y = {marker.standing for marker in chart.markers}, font.line_height / 2
    entries = [(standing, words) for standing, words in LEGEND.items() if standing in drawn]
    frontier = [(None, "Frontier")] if any(line.role == "frontier" for line in chart.lines) else []
    x, key, labels, lines = chart.width, [], [], []
    for standing, words in reversed(_fitting([*entries, *frontier], chart.width - font.width("Score"), font)):
        box = text_box(font, words, x, y, 1)
        x = box.x - (4 if standing else 5) * _GAP
        labels.append(Caption(words, box, "tick"))
        if standing:
            key.append(Marker(box.x - _GAP - 2, y, standing))
        else:
            lines.append(Polyline(((box.x - 3.3 * _GAP, y), (box.x - 4, y)), "key"))
    return replace(chart, key=tuple(key), labels=(*chart.labels, *labels), lines=(*chart.lines, *lines))


def _fitting(entries: list[tuple[Standing | None, str]], room: float, font: Font) -> list[tuple[Standing | None, str]]:
    """The first ones matter most."""
    ends = accumulate(font.width(words) + (4 if standing else 5) * _GAP for standing, words in entries)
    return [entry for entry, end in zip(entries, ends, strict=True) if end <= room]


def _frontier(points: Sequence[Point]) -> list[Polyline]:
    """Steps, not slopes: no product exists between two on the frontier."""
    ordered = sorted(set(points))
    steps = [corner for (_, y), (x, next_y) in pairwise(ordered) for corner in ((x, y), (x, next_y))]
    return [Polyline((ordered[0], *steps), "frontier")] if steps else []


def _with_names(
    chart: Chart,
    result: Charted,
    points: Sequence[tuple[ChartedProduct, Point]],
    area: Box,
    font: Font,
    tags: Mapping[str, str],
) -> Chart:
    strokes = [
        _stroke(start, end)
        for line in chart.lines
        if line.role not in ("grid", "axis")
        for start, end in pairwise(line.points)
    ]
    names, shortlist = Names(result.board), result.verdict.shortlist
    spots = {each.product: point for each, point in points}
    texts = {name: tags.get(name) or font.elide(names.product(name), area.width / 2) for name in spots}
    # Where room runs out, it has gone to the products that matter most.
    ordered = sorted(
        (each for each, _ in points), key=lambda each: (each.product not in shortlist, not each.on_frontier)
    )
    turns, attempts = [each.product for each in ordered[:_MOST_NAMES]], []
    for _ in range(_ATTEMPTS):
        placer = Placer(font, area, [*spots.values()], [label.box for label in chart.labels], strokes)
        boxes = {name: box for name in turns if (box := placer.place(texts[name], spots[name]))}
        attempts.append((boxes, placer.pointers))
        if not 0 < len(turns) - len(boxes) <= _FEW:
            break
        turns.sort(key=boxes.__contains__)  # those that were crowded out go first
    boxes, pointers = max(attempts, key=lambda attempt: len(attempt[0]))
    named = [(each, boxes[each.product]) for each in ordered if each.product in boxes]
    labels = [Caption(texts[each.product], box, standing_of(result, each)) for each, box in named]
    targets = [Target(box, each.product, describe(result, each, names)) for each, box in named]
    unlabelled = [each.product for each in ordered if each.product not in boxes]
    return replace(
        chart,
        lines=(*chart.lines, *(Polyline(pointer, "pointer") for pointer in pointers)),
        labels=(*chart.labels, *labels),
        targets=(*chart.targets, *targets),
        unlabelled=tuple(unlabelled),
    )


def _stroke(start: Point, end: Point) -> Box:
    return Box(
        min(start[0], end[0]) - 1, min(start[1], end[1]) - 1, abs(end[0] - start[0]) + 2, abs(end[1] - start[1]) + 2
    )
