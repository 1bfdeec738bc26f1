"""The two counts of a backtest."""

from typing import Any

from core.shadow.exact import TOLERANCE, written


def counts(then: dict[str, Any], now: dict[str, Any]) -> tuple[int, int]:
    """Of the product versions that have a Q in both results: how many there are, and how many left their bounds."""
    bounds = {(p["product"], p["version"]): (p["low"], p["high"]) for p in then["products"] if p["q"] is not None}
    scores = {(p["product"], p["version"]): p["q"] for p in now["products"] if p["q"] is not None}
    beyond = [
        max(written(bounds[name][0]) - written(scores[name]), written(scores[name]) - written(bounds[name][1]))
        for name in bounds.keys() & scores.keys()
    ]
    return len(beyond), sum(distance > TOLERANCE * 3 / 2 for distance in beyond)
