"""Describes the series that a line belongs to. A round-up's picks are set alike, and fill most of its page."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from ledger.recommendations.readers.rules.candidates import NameCandidate, is_line
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.trees import Table

# What is asked of a whole series: each line answers with its best candidate, 1 being for the highest value.
_POOLED = {
    "used as a name": 1,
    "shaped like a name": 1,
    "coined": 1,
    "rarest word": -1,
    "first word proper": 1,
    "first word capitalised": 1,
    "section's share of its first word": 1,
    "section's share of it": 1,
    "section pros or cons": 1,
    "section prices": 1,
    "section shop links": 1,
    "award nearby": 1,
    "line sighted": 1,
    "line repeats": 1,
    "question": 1,
}


def series_of(outline: Outline, position: int) -> Hashable:
    """Equal for blocks that are set alike."""
    block = outline.blocks[position]
    if (counting := outline.countings[position]) or block.level:
        return block.kind, block.level, counting
    parent = outline.parents[position] if block.kind != "paragraph" else None
    return block.kind, bool(block.lead_in), is_line(block), parent


def with_series(
    outline: Outline, candidates: Sequence[NameCandidate], names: list[str], table: Table
) -> tuple[list[str], Table]:
    """Adds columns to the candidates' own."""
    blocks = outline.blocks
    positions = np.array([each.position for each in candidates])
    opens = np.array([each.part >= 0 for each in candidates])
    pooled = table[:, [names.index(name) for name in _POOLED]] * np.array(list(_POOLED.values()))
    lines = np.full((len(blocks), len(_POOLED)), -np.inf)
    np.maximum.at(lines, positions[opens], pooled[opens])
    is_named = np.isfinite(lines[:, 0])
    offsets = np.cumsum([0, *(len(block.text) for block in blocks)])
    shapes = [_shape(outline, at) for at in range(len(blocks))] + [None]
    groupings: dict[str, Callable[[int], Hashable]] = {
        "series": lambda at: series_of(outline, at),
        "twins": lambda at: (shapes[at], shapes[at + 1], outline.parents[at] if blocks[at].level else shapes[at - 1]),
    }
    columns = [table]
    for title, group_of in groupings.items():
        members: dict[Hashable, list[int]] = defaultdict(list)
        for at in range(len(blocks)):
            members[group_of(at)].append(at)
        described = np.zeros((len(blocks), len(_POOLED) + 5))
        for group in members.values():
            if named := [at for at in group if is_named[at]]:
                spacing = _spacing(offsets[named], offsets[-1])
                described[group] = [len(named), len(named) / len(group), *spacing, *lines[named].mean(axis=0)]
        columns.append(described[positions].astype(np.float32))
        names = [*names, *(f"{title}: {name}" for name in ("size", "named", "spread", "gap", "unevenness", *_POOLED))]
    return names, np.hstack(columns)


def _shape(outline: Outline, position: int) -> Hashable:
    block = outline.blocks[position]
    mark = next((each for each in block.text[:50] if each in ":|–—(“„$€£"), "")
    form = block.kind, block.level, bool(block.lead_in), is_line(block)
    return form, outline.ranks[position] is not None, mark if is_line(block) or block.lead_in else ""


def _spacing(offsets: np.ndarray, length: int) -> tuple[float, float, float]:
    """The share of the page that they span, the usual number of characters between them, and how much that varies."""
    if len(offsets) < 2:
        return 0, 0, -1
    gaps = np.diff(offsets)
    usual = float(np.median(gaps))
    return min(1, usual * len(offsets) / length), usual, float(gaps.std() / gaps.mean()) if len(gaps) > 1 else -1
