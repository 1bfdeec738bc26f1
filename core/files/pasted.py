"""Observations that were pasted in again. They would pass for further ones, and narrow an interval."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import gcd

_BEYOND_CHANCE = 8  # different lines: so many hardly ever all occur an even number of times
_FEWEST_NAMED = 3


def without_pasted(columns: Mapping[str, Sequence[str]], clusters: Sequence[str]) -> Sequence[int]:
    """The places of the lines to keep. Equal lines alone prove nothing: many people give four stars."""
    lines = list(zip(*columns.values(), strict=True))
    counts = Counter(lines)
    if len(counts) in (1, len(lines)):
        return range(len(lines))
    copies = gcd(*counts.values())
    if len(counts) < _BEYOND_CHANCE:
        copies = max(n for n in range(1, copies + 1) if copies % n == 0 and lines == lines[: len(lines) // n] * n)
    allowed = {line: count // copies for line, count in counts.items()}

    # Where other columns name each observation, a part can be seen to repeat. Clusters already draw repeats as one.
    names = [column for heading, column in columns.items() if heading not in ("value", "denominator")]
    is_clustered = any(len(set(columns[heading])) > 1 for heading in clusters)
    if not is_clustered and len(set(zip(*names, strict=True))) == len(counts) >= _FEWEST_NAMED:
        allowed = dict.fromkeys(counts, 1)

    kept = []
    for place, line in enumerate(lines):
        if allowed[line]:
            allowed[line] -= 1
            kept.append(place)
    return kept
