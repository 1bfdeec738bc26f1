"""A place for each point's name that covers no marker and no other name."""

import math
from collections.abc import Iterator, Sequence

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
        names_near, lines_near = reach.among(taken), reach.among(avoid)
        for box in _places(point, distance, width, font.line_height):
            if area.holds(box) and not box.grown(3, 0).among(names_near):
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


def _places(point: Point, distance: float, width: float, height: float) -> Iterator[Box]:
    for degrees in _DIRECTIONS:
        across, down = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        # The box grows away from the point, or is centred on it along an axis that it does not move on.
        x = point[0] + distance * across - width * (1 - _side(across)) / 2
        y = point[1] + distance * down - height * (1 - _side(down)) / 2
        yield Box(x, y, width, height)


def _side(component: float) -> int:
    return (component > 0.01) - (component < -0.01)
