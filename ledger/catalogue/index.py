"""Names held in memory, for finding them on a page and for offering near matches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledger.catalogue.names import find_all, is_short_for, is_unspaced, name_key

_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)?\+?")
_NUMBER = re.compile(r"\d+(?:\.\d+)?|\+")
_PREFIX = 3  # letters of a key by which names are found; shorter names would match by chance
_ALIKE = 86  # per cent
_MOST_OFFERED = 3


class NameIndex:
    def __init__(self, spellings: Iterable[str] = ()) -> None:
        self._spellings: dict[str, str] = {}
        self._lengths_by_prefix: dict[str, set[int]] = defaultdict(set)
        self._keys_by_numbers: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for spelling in spellings:
            self.add(spelling)

    def add(self, spelling: str, key: str | None = None) -> None:
        key = key or name_key(spelling)
        if key and key not in self._spellings:
            self._spellings[key] = spelling
            self._keys_by_numbers[tuple(_NUMBER.findall(key))].append(key)
            if len(key) >= _PREFIX:
                self._lengths_by_prefix[key[:_PREFIX]].add(len(key))

    def mentions(self, text: str) -> Iterator[tuple[int, int]]:
        """Where known names stand in `text`. A one-word name in lower case is taken for an ordinary word."""
        folded = name_key(text)
        starts = range(len(folded)) if any(map(is_unspaced, text)) else _word_starts(text)
        candidates = {
            folded[at : at + length]
            for at in starts
            for length in self._lengths_by_prefix.get(folded[at : at + _PREFIX], ())
        }
        for key in sorted(candidates & self._spellings.keys()):
            for start, end in find_all(text, self._spellings[key]):
                if not (text[start:end].isalpha() and text[start:end].islower()):
                    yield start, end

    def near_matches(self, spelling: str) -> list[str]:
        """Other names that may mean the same. Their numbers must agree: Model 2 is not Model 3."""
        from rapidfuzz import fuzz, process

        key = name_key(spelling)
        keys = self._keys_by_numbers.get(tuple(_NUMBER.findall(key)), [])
        alike = [hit[0] for hit in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=5)]
        unbranded = [
            other
            for other in keys
            if (other.endswith(key) and is_short_for(spelling, self._spellings[other]))
            or (key.endswith(other) and is_short_for(self._spellings[other], spelling))
        ]
        others = [other for other in dict.fromkeys([*unbranded, *alike]) if other != key]
        return [self._spellings[other] for other in others[:_MOST_OFFERED]]


def _word_starts(text: str) -> Iterator[int]:
    """Offsets into the folded text."""
    at = last = 0
    for word in _WORD.finditer(text):
        at += len(name_key(text[last : word.start()]))
        last = word.start()
        yield at
