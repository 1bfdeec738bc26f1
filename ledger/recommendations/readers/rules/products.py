"""Gathers the namings that are of one product, however it is shortened."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ledger.recommendations.readers.rules.names import tokens
from ledger.recommendations.readers.rules.outline import Sighting
from ledger.recommendations.readers.rules.wording import VARIANT_WORDS

_MOST_COMPARED = 50  # products that share a word


def group_by_product(sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    """Each product's sightings, in the order given. Give the surest first."""
    groups: list[list[Sighting]] = []
    by_spelling: dict[str, list[Sighting]] = {}
    by_word: dict[str, list[list[Sighting]]] = defaultdict(list)
    for sighting in sightings:
        words = tokens(sighting.name)
        group = by_spelling.get("".join(words))
        if group is None:
            related = [each for word in words for each in by_word[word][:_MOST_COMPARED] if _is_same(sighting, each[0])]
            group = min(related, key=lambda each: len(_words(each[0].name) ^ set(words)), default=None)
        if group is None:
            groups.append(group := [])
            for word in set(words):
                by_word[word].append(group)
        by_spelling.setdefault("".join(words), group)
        group.append(sighting)
    return groups


def _is_same(new: Sighting, known: Sighting) -> bool:
    """A name may lose its brand or its description, but K1 is not K1 Pro."""
    if new.series is not None and new.series == known.series and new.position != known.position:
        return False
    ours, theirs = _words(new.name), _words(known.name)
    added, lacking = ours - theirs, theirs - ours
    if not added:
        return not (_tells_apart(ours) and lacking & VARIANT_WORDS)
    if not lacking:
        return not (_tells_apart(theirs) and _tells_apart(added))
    return len(ours & theirs) >= max(2, len(added) + 1) and not _tells_apart(added | lacking)


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(tokens(name))


def _tells_apart(words: frozenset[str]) -> bool:
    return any(word in VARIANT_WORDS or any(map(str.isdigit, word)) for word in words)
