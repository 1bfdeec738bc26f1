"""How common a word is, in lower case and with a capital. Words are kept only as checksums."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from zlib import crc32

_FEWEST_PAGES = 2


def checksum(word: str) -> int:
    return crc32(word.encode(errors="replace"))


@dataclass(frozen=True)
class Lexicon:
    pages: Mapping[int, int]  # on how many pages each word stood within a sentence
    left_out: frozenset[int] = frozenset()  # the words of a page in training, which must look as new as any other

    @classmethod
    def of(cls, pages: Iterable[Iterable[str]]) -> "Lexicon":
        counts = Counter(key for words in pages for key in set(map(checksum, words)))
        return cls({key: count for key, count in counts.items() if count >= _FEWEST_PAGES})

    def without(self, words: Iterable[str]) -> "Lexicon":
        return Lexicon(self.pages, frozenset(map(checksum, words)))

    def commonness(self, word: str) -> float:
        """0 for a word not known in this spelling, and about 5 for "the"."""
        key = checksum(word)
        count = self.pages.get(key, 0) - (key in self.left_out)
        return math.log(count) if count >= _FEWEST_PAGES else 0.0
