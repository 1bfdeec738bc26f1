"""From each candidate's own chance to a page's: one cut for each name, and like headings treated alike."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ledger.recommendations.readers.rules.candidates import NameCandidate
from ledger.recommendations.readers.rules.headlines import is_award, parts_of
from ledger.recommendations.readers.rules.lexicon import Lexicon
from ledger.recommendations.readers.rules.names import as_name
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.series import series_of
from ledger.recommendations.readers.rules.trees import Table

LIKELY = 0.4

_HOPELESS = 0.02
_PULL_OF_A_SERIES = 0.5
_LONGEST_PLAIN_NAME = 4  # words
_TIMID = 0.15  # the least that a round-up's best names must reach to be lifted


class Weighed(NamedTuple):
    candidate: NameCandidate
    chance: float


def weigh(outline: Outline, candidates: Sequence[NameCandidate], chances: Table, lexicon: Lexicon) -> list[Weighed]:
    lines = _best_cuts(outline, candidates, chances)
    in_line = defaultdict(list)
    for candidate in candidates:
        in_line[candidate.position].append(candidate)
    series = defaultdict(list)
    for position, block in enumerate(outline.blocks):
        if (block.level > 1 or outline.ranks[position] is not None) and not outline.is_aside(position):
            series[_siblings(outline, position)].append(position)
    for positions in series.values():
        _treat_alike(outline, positions, lines, in_line, lexicon)
    weighed = [each for line in lines.values() for each in line]
    # A page that calls itself a round-up has picks, so its best names are judged against each other.
    best = sorted((each.chance for each in weighed), reverse=True)[:3]
    lift = max(fmean(best), _TIMID) ** -0.5 if outline.promises_picks and len(best) == 3 else 1
    return [Weighed(candidate, min(1, chance * lift)) for candidate, chance in weighed]


def _best_cuts(outline: Outline, candidates: Sequence[NameCandidate], chances: Table) -> dict[int, list[Weighed]]:
    """By position, the likeliest first, and none overlapping. A heading has one product unless it joins two."""
    lines: dict[int, list[Weighed]] = defaultdict(list)
    for index in np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= _HOPELESS)].tolist():
        one = candidates[index]
        block, rivals = outline.blocks[one.position], [each.candidate for each in lines[one.position]]
        if any(one.start < rival.end and rival.start < one.end for rival in rivals):
            continue
        between = {block.text[min(one.end, r.end) : max(one.start, r.start)].strip(" ,") for r in rivals}
        if not (rivals and block.level) or between & {"and", "or"}:
            lines[one.position].append(Weighed(one, float(chances[index])))
    return lines


def _siblings(outline: Outline, position: int) -> Hashable:
    return series_of(outline, position), outline.parents[position] if outline.ranks[position] is None else None


def _treat_alike(
    outline: Outline,
    positions: list[int],
    lines: dict[int, list[Weighed]],
    in_line: dict[int, list[NameCandidate]],
    lexicon: Lexicon,
) -> None:
    """Where most of a series are picks, the rest are likelier, and have their names in the same place."""
    firsts = [lines[at][0] for at in positions if lines[at]]
    if len(positions) < 2 or not firsts:
        return
    mean = sum(each.chance for each in firsts) / len(positions)
    likely = [each.candidate for each in firsts if each.chance >= LIKELY]
    cuts = Counter(each.part if each.is_whole_part else None for each in likely)
    part = cuts.most_common(1)[0][0] if 2 * len(likely) >= len(positions) else None
    are_bare = 2 * sum(len(parts_of(outline.blocks[at].text)) == 1 for at in positions) > len(positions)
    for at in positions:
        own = lines[at][0] if lines[at] else None
        whole = next((each for each in in_line[at] if each.is_whole_part and each.part == part), None)
        if whole and _is_plain_name(outline, whole, own):
            is_unlike_words = not (outline.usage.is_ordinary(whole.name) or lexicon.commonness(whole.key[0]))
            own = Weighed(whole, max(own.chance if own else 0, LIKELY if is_unlike_words else 0))
        if own and are_bare:
            own = Weighed(_with_its_subtitle(own.candidate, in_line[at]), own.chance)
        if own:
            pull = _PULL_OF_A_SERIES if outline.ranks[at] is not None else _PULL_OF_A_SERIES / 2
            is_pulled = mean > own.chance or len(positions) > 2
            others = [each for each in lines[at][1:] if each.candidate.start >= own.candidate.end]
            lines[at] = [Weighed(own.candidate, own.chance + pull * is_pulled * (mean - own.chance)), *others]


def _is_plain_name(outline: Outline, whole: NameCandidate, own: Weighed | None) -> bool:
    """Whether the whole part may stand in for what the trees cut out of it."""
    is_inside = own is None or whole.start <= own.candidate.start <= own.candidate.end <= whole.end
    is_ranked = outline.ranks[whole.position] is not None
    is_shaped = as_name(whole.name) == whole.name or (is_ranked and len(whole.key) == 1)
    return is_inside and is_shaped and len(whole.name.split()) <= _LONGEST_PLAIN_NAME and not is_award(whole.name)


def _with_its_subtitle(name: NameCandidate, line: list[NameCandidate]) -> NameCandidate:
    """Among headings that are bare names, a colon belongs to the name."""
    subtitled = (each for each in line if each.start <= name.start and each.end >= name.end and ": " in each.name)
    titled = (each for each in subtitled if not any(word.islower() and len(word) > 3 for word in each.name.split()))
    return next((each for each in titled if not any(map(is_award, parts_of(each.name)))), name)
