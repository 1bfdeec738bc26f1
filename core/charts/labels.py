"""A place for each point's name where it covers nothing, and cannot be taken for another point's."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from core.charts.shapes import MARKER_RADIUS, Box, Font, Point

NEAR = MARKER_RADIUS + 4

# Beside the point is best, as its bounds run above and below it. Degrees, clockwise from the right.
_DIRECTIONS = (0, 180, -35, 35, -145, 145, -65, 65, -115, 115, -90, 90, -15, 15, -165, 165)
_RINGS = 7
_CLEARANCE = NEAR + 3  # from any other point, so that a name is nearest to its own
_TRAIL_STEP = 7


class Placer:
    """Places one name after another. No pointer crosses another, a name or a marker."""

    def __init__(
        self, font: Font, area: Box, points: Sequence[Point], taken: Sequence[Box], lines: Sequence[Box]
    ) -> None:
        """`lines` are avoided where an equally near place does so."""
        self._font, self._area, self._points, self._lines = font, area, points, lines
        self._taken, self._markers = list(taken), [Box.around(*point, MARKER_RADIUS + 1) for point in points]
        self.pointers: list[tuple[Point, Point]] = []

    def place(self, text: str, point: Point) -> Box | None:
        """The nearest place that is free; None if none is."""
        if box := self._find(text, point):
            self._taken.append(box)
            if _needs_pointer(point, box):
                self.pointers.append((point, box.nearest(*point)))
                self._taken += trail(point, box)
        return box

    def _find(self, text: str, point: Point) -> Box | None:
        width, height = self._font.width(text), self._font.line_height
        others = list(self._points)
        others.remove(point)
        for ring in range(_RINGS):
            distance = NEAR + ring * height
            reach = Box.around(*point, distance + _CLEARANCE).grown(width + 3, height)
            near = reach.among([*self._taken, *self._markers])
            left, top, right, bottom = reach.x, reach.y, reach.right, reach.bottom
            rivals = [(x, y) for x, y in others if left <= x <= right and top <= y <= bottom]
            free = (
                box
                for box in _free_places(point, distance, width, height, self._area, near, rivals)
                if not _needs_pointer(point, box) or self._can_point(point, box, near)
            )
            if first := next(free, None):
                lines_near = reach.among(self._lines)
                return next((box for box in chain([first], free) if not box.among(lines_near)), first)
        return None

    def _can_point(self, point: Point, box: Box, near: Sequence[Box]) -> bool:
        pointer = point, box.nearest(*point)
        return not (any(crosses(pointer, each) for each in self.pointers) or _hides(near, trail(point, box)))


def crosses(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    def straddles(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
        (x, y), (to_x, to_y) = line
        first, second = ((to_x - x) * (end_y - y) - (to_y - y) * (end_x - x) for end_x, end_y in ends)
        return first * second < 0

    return straddles(one, other) and straddles(other, one)


def _needs_pointer(point: Point, box: Box) -> bool:
    return math.dist(point, box.nearest(*point)) > NEAR + 1


def trail(point: Point, box: Box) -> list[Box]:
    """Dots along the pointer from a marker to its label, beyond the marker itself."""
    (x, y), (end_x, end_y) = point, box.nearest(*point)
    length = math.dist(point, (end_x, end_y))
    shares = (step / length for step in range(int(NEAR), int(length), _TRAIL_STEP))
    return [Box.around(x + share * (end_x - x), y + share * (end_y - y), 0.5) for share in shares]


def _hides(taken: Sequence[Box], dots: Sequence[Box]) -> bool:
    return any(dot.among(taken) for dot in dots)


def _free_places(
    point: Point, distance: float, width: float, height: float, area: Box, taken: Sequence[Box], rivals: Sequence[Point]
) -> Iterator[Box]:
    """On bare numbers: a crowded map turns down nearly every place, and making a box of each would be most of it."""
    right, bottom = area.right, area.bottom
    for across, down, leftward, upward in _bearings():
        x, y = point[0] + distance * across - width * leftward, point[1] + distance * down - height * upward
        start, end, foot = x - 3, x + width + 3, y + height
        if x < area.x or x + width > right or y < area.y or foot > bottom:
            continue
        for left, top, breadth, depth in taken:
            if top < foot and y < top + depth and left < end and start < left + breadth:
                break
        else:
            box = Box(x, y, width, height)
            if all(math.dist(each, box.nearest(*each)) >= _CLEARANCE for each in rivals):
                yield box


@cache
def _bearings() -> list[tuple[float, float, float, float]]:
    """Each direction, and the shares of a box that lie left of and above its anchor.

    The box grows away from the point, or is centred on it along an axis that it does not move on.
    """
    steps = [(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) for degrees in _DIRECTIONS]
    return [(across, down, (1 - _side(across)) / 2, (1 - _side(down)) / 2) for across, down in steps]


def _side(component: float) -> int:
    return (component > 0.01) - (component < -0.01)
