"""Where two accounts of a result differ, each place named as a reader would look for it."""

import json
from collections.abc import Iterator
from math import isclose
from typing import Any, NamedTuple

# The entries of these lists are matched by name, and those of any other by position.
_NAMED_BY = {
    "products": ("product",),
    "evidence": ("id",),
    "left_out": ("id",),
    "offers": ("id",),
    "checks": ("condition",),
    "value": ("product", "metric"),
    "outlook": ("last_instant",),
    "variations": ("kind", "name", "direction"),
    "reliability": ("origin", "metric"),
    "head_to_head": ("product", "rival"),
    "origins": ("origin", "metric"),
}
_NUMBERS = (int, float)
_ABSENT: Any = object()

# Room for the rounding of floats where anchors lie close together, and far below any digit that a page shows.
SHADOW_TOLERANCE = 1e-7


class Difference(NamedTuple):
    place: str  # such as "products[Aster].metrics.wer.low"
    claimed: str
    found: str


def differences(claimed: Any, found: Any, tolerance: float = SHADOW_TOLERANCE) -> list[Difference]:
    """`found` may leave out words, but no number: one that it lacks is a difference."""
    listed: list[Difference] = []
    _compare(claimed, found, "", "", tolerance, listed)
    return listed


def _compare(claimed: Any, found: Any, place: str, key: str, tolerance: float, listed: list[Difference]) -> None:
    if type(claimed) is dict and type(found) is dict:
        for name, value in found.items():
            given, kind = claimed.get(name, _ABSENT), type(value)
            if (
                kind is not type(given)
                or kind is dict
                or (value != given and not (kind is float and -tolerance <= value - given <= tolerance))
            ):
                _compare(given, value, f"{place}.{name}", name, tolerance, listed)
        for name, given in claimed.items():
            if type(given) is not str and name not in found and given is not None and _holds_a_number(given):
                listed.append(Difference(f"{place}.{name}".lstrip("."), _shown(given), _shown(_ABSENT)))
    elif type(claimed) is list and type(found) is list and {*map(type, claimed), *map(type, found)} <= {dict}:
        ours, theirs = dict(_named(claimed, key)), dict(_named(found, key))
        for name in ours | theirs:
            _compare(ours.get(name, _ABSENT), theirs.get(name, _ABSENT), f"{place}[{name}]", "", tolerance, listed)
        if len(ours) < len(claimed):
            listed.append(Difference(place.lstrip("."), "an entry twice", "each once"))
    elif not _agree(claimed, found, tolerance):
        listed.append(Difference(place.lstrip("."), _shown(claimed), _shown(found)))


def _agree(claimed: Any, found: Any, tolerance: float) -> bool:
    if type(claimed) in _NUMBERS and type(found) in _NUMBERS:
        return isclose(claimed, found, rel_tol=1e-11, abs_tol=tolerance)
    if type(claimed) is list and type(found) is list:
        if any(type(each) in _NUMBERS for each in found):  # the ends of a range, whose order matters
            return claimed == found
        return sorted(claimed, key=str) == sorted(found, key=str)
    return type(claimed) is type(found) and claimed == found


def _named(entries: list[dict[str, Any]], key: str) -> Iterator[tuple[str, dict[str, Any]]]:
    fields = _NAMED_BY.get(key)
    for number, entry in enumerate(entries, start=1):
        yield (", ".join([str(entry[name]) for name in fields if entry.get(name)]) if fields else str(number)), entry


def _holds_a_number(value: Any) -> bool:
    if type(value) is dict or type(value) is list:
        return any(map(_holds_a_number, value.values() if type(value) is dict else value))
    return type(value) in _NUMBERS


def _shown(value: Any) -> str:
    if value is _ABSENT:
        return "nothing"
    if type(value) is dict:
        return "an entry"
    return json.dumps(round(value, 9) if type(value) is float else value, ensure_ascii=False)[:200]
