"""A place for each point's name that covers no marker and no other name."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from core.charts.shapes import MARKER_RADIUS, Box, Font, Point

NEAR = MARKER_RADIUS + 4

# Beside the point is best, as its bounds run above and below it. Degrees, clockwise from the right.
_DIRECTIONS = (0, 180, -35, 35, -145, 145, -65, 65, -115, 115, -90, 90)
_RINGS = 7
_TRAIL_STEP = 7
_RINGS_TO_CLEAR_LINES = 5


def place_label(
    font: Font, text: str, point: Point, area: Box, taken: Sequence[Box], avoid: Sequence[Box]
) -> Box | None:
    """The nearest place in `area` that is not `taken`, clear of `avoid` too if that costs little; None if none is."""
    width, fallback = font.width(text), None
    for ring in range(_RINGS):
        distance = NEAR + ring * font.line_height
        reach = Box.around(*point, distance).grown(width + 3, font.line_height)
        names_near = reach.among(taken)
        free = list(_free_places(point, distance, width, font.line_height, area, names_near))
        lines_near = reach.among(avoid) if free else []
        for box in free:
            if not box.among(lines_near) and not _hides(names_near, trail(point, box)):
                return box
            fallback = fallback or box
        if fallback and ring >= _RINGS_TO_CLEAR_LINES:
            break
    return fallback


def trail(point: Point, box: Box) -> list[Box]:
    """Dots along the pointer from a marker to its label, beyond the marker itself."""
    (x, y), (end_x, end_y) = point, box.nearest(*point)
    length = math.dist(point, (end_x, end_y))
    shares = (step / length for step in range(int(NEAR), int(length), _TRAIL_STEP))
    return [Box.around(x + share * (end_x - x), y + share * (end_y - y), 0.5) for share in shares]


def _hides(taken: Sequence[Box], dots: Sequence[Box]) -> bool:
    return any(dot.among(taken) for dot in dots)


def _free_places(
    point: Point, distance: float, width: float, height: float, area: Box, taken: Sequence[Box]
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
            yield Box(x, y, width, height)


@cache
def _bearings() -> list[tuple[float, float, float, float]]:
    """Each direction, and the shares of a box that lie left of and above its anchor.

    The box grows away from the point, or is centred on it along an axis that it does not move on.
    """
    steps = [(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) for degrees in _DIRECTIONS]
    return [(across, down, (1 - _side(across)) / 2, (1 - _side(down)) / 2) for across, down in steps]


def _side(component: float) -> int:
    return (component > 0.01) - (component < -0.01)
