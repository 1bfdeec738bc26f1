"""What a chart is made of. Coordinates are pixels from the top left; a painter chooses a style for each role."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Point = tuple[float, float]

# How a product stands. Each has its own marker shape, so that no chart relies on colour alone.
Standing = Literal["best", "shortlisted", "beaten", "unconfirmed", "excluded"]
MarkerShape = Literal["diamond", "dot", "ring", "square", "cross"]
SHAPES: dict[Standing, MarkerShape] = {
    "best": "diamond",
    "shortlisted": "dot",
    "beaten": "ring",
    "unconfirmed": "square",
    "excluded": "cross",
}
MARKER_RADIUS = 5.0


@dataclass(frozen=True)
class Font:
    """The painter's font, which is all that a layout needs to know of the toolkit."""

    width: Callable[[str], float]
    line_height: float

    def wrap(self, text: str, room: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(self.elide(word, room))
        return lines

    def elide(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        fitting = bisect_right(range(1, min(len(text), 400)), room, key=lambda length: self.width(f"{text[:length]}…"))
        return f"{text[:fitting].rstrip()}…"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> "Box":
        return cls(x - radius, y - radius, 2 * radius, 2 * radius)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def overlaps(self, other: "Box") -> bool:
        (x, y, width, height), (left, top, across, down) = self, other
        return x < left + across and left < x + width and y < top + down and top < y + height

    def among(self, others: Iterable["Box"]) -> list["Box"]:
        """Those that it overlaps. Placing names asks this so often that a call for each box would be most of it."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return [
            box for box in others if box[0] < right and box[1] < bottom and x < box[0] + box[2] and y < box[1] + box[3]
        ]

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def holds(self, other: "Box") -> bool:
        return self.x <= other.x and other.right <= self.right and self.y <= other.y and other.bottom <= self.bottom

    def nearest(self, x: float, y: float) -> Point:
        return min(max(x, self.x), self.right), min(max(y, self.y), self.bottom)


@dataclass(frozen=True)
class Polyline:
    """A polyline. A `threshold` is the budget or the margin; a `pointer` joins a far label to its marker.

    A `key` is the sample of the frontier's line that explains it.
    """

    points: tuple[Point, ...]
    role: Literal["grid", "axis", "threshold", "frontier", "key", "pointer"] | Standing  # a standing: its bounds


@dataclass(frozen=True)
class Marker:
    x: float
    y: float
    standing: Standing
    radius: float = MARKER_RADIUS

    @property
    def shape(self) -> MarkerShape:
        return SHAPES[self.standing]


@dataclass(frozen=True)
class Caption:
    """One line of plain text. Its box is as wide as the text, so it needs no alignment."""

    text: str
    box: Box
    role: Literal["tick", "title", "figure", "threshold", "note"] | Standing


@dataclass(frozen=True)
class Target:
    """Where pointing or clicking means a product."""

    box: Box
    product: str
    description: str


@dataclass(frozen=True)
class Chart:
    """Paint the lines, then the markers, then the labels, each on the background colour: one may cross a line."""

    width: float
    height: float
    lines: tuple[Polyline, ...] = ()
    markers: tuple[Marker, ...] = ()
    labels: tuple[Caption, ...] = ()
    targets: tuple[Target, ...] = ()
    key: tuple[Marker, ...] = ()  # markers that explain the shapes, and stand for no product
    unlabelled: tuple[str, ...] = ()  # drawn, but with no room for a name
    omitted: tuple[str, ...] = ()  # not drawn, for want of a cost or a Q

    def one_target_each(self) -> list[Target]:
        first: dict[str, Target] = {}
        for target in self.targets:
            first.setdefault(target.product, target)
        return list(first.values())

    def target_at(self, x: float, y: float) -> Target | None:
        hits = [target for target in self.targets if target.box.nearest(x, y) == (x, y)]
        return min(hits, key=lambda hit: _distance_to_centre(hit.box, x, y), default=None)


def text_box(font: Font, text: str, x: float, middle: float, anchor: float = 0) -> Box:
    """`anchor` is the share of the text that lies left of x: 0, 0.5 or 1."""
    width = font.width(text)
    return Box(x - anchor * width, middle - font.line_height / 2, width, font.line_height)


def _distance_to_centre(box: Box, x: float, y: float) -> float:
    return abs(complex(box.x + box.width / 2 - x, box.y + box.height / 2 - y))
