"""Axes that start and end on round numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

# Beyond this ratio of dearest to cheapest, a linear axis piles the cheap products on each other.
_LOGARITHMIC_FROM = 50


@dataclass(frozen=True)
class Axis:
    ticks: tuple[float, ...]  # the first and last are its ends
    logarithmic: bool = False

    def position(self, value: float, start: float, end: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        if self.logarithmic:
            value, low, high = math.log(value), math.log(low), math.log(high)
        return start + (end - start) * (value - low) / (high - low)

    def spans(self, value: float) -> bool:
        return self.ticks[0] <= value <= self.ticks[-1]


def score_axis(scores: Sequence[float], most_steps: int) -> Axis:
    """Never under 10 points long, so that a difference too small to matter also looks small."""
    low, high = min(scores), max(scores)
    padding = max(1.0, (10 - (high - low)) / 2)
    return _linear(max(0, low - padding), min(100, high + padding), most_steps)


def cost_axis(costs: Sequence[float], most_steps: int) -> Axis:
    low, high = min(costs), max(costs)
    if low > 0 and high / low >= _LOGARITHMIC_FROM:
        first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
        stride = math.ceil((last - first) / max(1, most_steps))
        return Axis(tuple(10.0**power for power in range(first, last + stride, stride)), logarithmic=True)
    return _linear(0, max(1, high * 1.05), most_steps)


def tick_text(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def _linear(low: float, high: float, most_steps: int) -> Axis:
    rough = (high - low) / min(max(most_steps, 2), 10)
    magnitude = 10.0 ** math.floor(math.log10(rough))
    step = next(magnitude * multiple for multiple in (1, 2, 5, 10) if magnitude * multiple >= rough)
    return Axis(tuple(step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)))
