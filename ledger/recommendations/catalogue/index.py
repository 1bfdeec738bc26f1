"""Names held in memory, for finding them on a page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledger.recommendations.catalogue.names import find_all, is_unspaced, name_key

_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)?\+?")
_PREFIX = 3  # letters of a key by which names are found; shorter names would match by chance


class NameIndex:
    def __init__(self, spellings: Iterable[str] = ()) -> None:
        self._spellings: dict[str, str] = {}
        self._lengths_by_prefix: dict[str, set[int]] = defaultdict(set)
        for spelling in spellings:
            self.add(spelling)

    def add(self, spelling: str, key: str | None = None) -> None:
        key = key or name_key(spelling)
        if key and key not in self._spellings:
            self._spellings[key] = spelling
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


def _word_starts(text: str) -> Iterator[int]:
    """Offsets into the folded text."""
    at = last = 0
    for word in _WORD.finditer(text):
        at += len(name_key(text[last : word.start()]))
        last = word.start()
        yield at
