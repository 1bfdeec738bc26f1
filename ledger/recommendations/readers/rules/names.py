"""Tells a product's name from other capitalised words, by its shape and by how the page uses it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ledger.recommendations.parsing.text import sentences
from ledger.recommendations.readers.rules.wording import (
    ENGLISH_FUNCTION_WORDS,
    FUNCTION_WORDS,
    PRICE,
    SECTION_WORDS,
    SHOP_TALK,
)

MOST_WORDS = 10

_TOKEN = re.compile(r"[^\W_]+|\+")
_JOINERS = frozenset({"&", "+", "/", "x", "by", "de", "of", "for", "with", "and", "the", "in", "to", "on"})
# Brackets around a price, a score or a remark, unlike those of "Ear (Open)" or "(2nd Gen)".
_REMARK = re.compile(
    r" ?[(\[](?:[^()\[\]]*(?:[$€£¥%/,]|\b[a-z]{2,}\b|(?i:\b(?:best|free|paid|web)\b))[^()\[\]]*|\d{4})[)\]].*"
)
_TRAILING_WORDS = re.compile(
    r",? (?:review|im test|for [$€£]|from [$€£]|at [$€£]|[$€£] ?\d|\d(?:[.,]\d)?/(?:5|10)\b).*", re.I
)
_END_OF_NAME = re.compile(r", |(?<=\w\w)(?<!\bDr)(?<!\bMr)(?<!\bSt)(?<!\bNo)(?<!\bCo)(?<!\bvs)\. ")
_OPENING = re.compile(r"^(?:[Tt]he|der|die|das|le|la|el|il) |^Use (?=.* to [a-z])")
# What a shop's listing adds to a name of two words or more: "Aster K1 Kettle with Temperature Control".
_DESCRIPTION = re.compile(r"^(\S+(?: \S+)+?) (?:[Ww]ith|[Ff]or|by) .*")
_BRAND_WITH_AN_ARTICLE = re.compile(r"(?:L[ae]|El|Van) [A-Z]")
_EDGES = re.compile(r"^[^\w(]+|[^\w)+™®!]+$")
_NAME_WORD = r"(?:[^\W_a-zß-ÿ]|[a-z]{1,3}(?=[A-Z\d]))[\w+]*(?:(?:[-./&]|['’](?!s\b))[\w+]+)*[™®]?"
# A run of capitalised words and model numbers inside a sentence.
NAME_IN_PROSE = rf"(?<![\w$€£'’.-]){_NAME_WORD}(?: (?:& )?{_NAME_WORD}){{0,6}}"


def tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text.casefold()))


def as_name(text: str) -> str | None:
    """The name, verbatim, if the text is little more than one."""
    name = _EDGES.sub("", _TRAILING_WORDS.sub("", _REMARK.sub("", text[:200])))
    name = _OPENING.sub("", _END_OF_NAME.split(name, maxsplit=1)[0])
    words = _DESCRIPTION.sub(r"\1", name).split()
    described = 0
    while len(words) > 1 and words[-1].islower() and not any(map(str.isdigit, words[-1])):
        words.pop()  # "Aster K1 electric kettle"
        described += 1
    if not words or len(words) > MOST_WORDS or text.endswith("?") or described > (3 if len(words) > 1 else 0):
        return None
    name = " ".join(words)
    is_part_of_a_brand = (words[0].isupper() and len(words[0]) > 1) or _BRAND_WITH_AN_ARTICLE.match(name)
    if words[0].lower() in FUNCTION_WORDS and not is_part_of_a_brand:
        return None
    if words[0].islower() and len(words) > 1 and words[1].islower():
        return None
    if SHOP_TALK.match(name) or PRICE.search(name) or not any(map(str.isalpha, name)) or len(name) < 2:
        return None
    inner = [word for word in words[1:] if word.lower() not in _JOINERS]
    # Only English headings capitalise their small words, so "Pour" or "Die" with a capital belongs to the name.
    is_phrase = any(len(w) > 2 and (w in FUNCTION_WORDS or w.lower() in ENGLISH_FUNCTION_WORDS) for w in inner)
    if is_phrase or "vs" in tokens(name):
        return None
    if sum(word.islower() and word.isalpha() for word in inner) > 1:
        return None
    return None if all(token in SECTION_WORDS or token.isdigit() for token in tokens(name)) else name


def has_coined_word(name: str) -> bool:
    """Whether it holds something no dictionary has: K1, ZipNote, notes.app, or a model number."""
    words = name.split()
    coined = any(re.search(r"[^\W\d_]-?\d|[a-z][A-Z]|[a-z]\.[A-Za-z]", word) for word in words)
    return coined or any(word.isdigit() and not re.fullmatch(r"(?:19|20)\d\d", word) for word in words[1:])


class Usage:
    """How the prose of one page capitalises its words."""

    def __init__(self, prose: Iterable[str], language: str | None) -> None:
        self._capitalises_nouns = language == "de"
        self._anywhere: Counter[str] = Counter()
        self._mid_sentence: Counter[str] = Counter()
        self._pairs: set[tuple[str, str]] = set()
        self._after_a_titled_the: set[str] = set()
        for text in prose:
            for _, sentence in sentences(text):
                words = _TOKEN.findall(sentence)
                self._anywhere.update(words)
                self._mid_sentence.update(words[1:])
                self._pairs.update(pairwise(words))
                self._after_a_titled_the.update(word for lead, word in pairwise(words[1:]) if lead == "The")
        self._in_any_case = Counter(word.casefold() for word in self._mid_sentence.elements())

    def is_proper(self, name: str) -> bool:
        """Whether the page treats it as a name, not as ordinary words that a heading capitalised."""
        if has_coined_word(name):
            return True
        words = _TOKEN.findall(name)
        if not words:
            return False
        if any(pair in self._pairs and pair[0][0].isupper() and pair[1][0].isupper() for pair in pairwise(words)):
            return True
        first = words[0]
        if self._capitalises_nouns or first.lower() in SECTION_WORDS or first.islower():
            return False
        if first.isupper() and len(words) > 1 and all(map(self.is_ordinary, words[1:])):
            return False  # "USB Charging"
        as_ordinary = self._anywhere[first.lower()]
        return self._mid_sentence[first] > as_ordinary or (self._anywhere[first] > 0 and not as_ordinary)

    @property
    def words(self) -> Iterable[str]:
        """Those that stand within a sentence, where a capital means something."""
        return self._mid_sentence.keys()

    def share_of_capitals(self, word: str) -> float:
        """How often the prose gives this lower-case word a capital, or -1 if it never uses the word."""
        uses = self._in_any_case[word]
        return 1 - self._mid_sentence[word] / uses if uses else -1

    def is_titled(self, name: str) -> bool:
        """Whether the prose has "The" before it within a sentence."""
        return any(word in self._after_a_titled_the for word in _TOKEN.findall(name)[:1])

    def as_in_prose(self, word: str) -> str:
        """A word from a heading, in lower case unless it is a name."""
        head = word.partition("-")[0]
        is_name = self._mid_sentence[head] > self._anywhere[head.lower()] and head.lower() not in FUNCTION_WORDS
        return word.lower() if head.istitle() and not (is_name or self._capitalises_nouns) else word

    def is_ordinary(self, words: str) -> bool:
        """Whether the prose writes every one of these words in lower case."""
        return all(self._anywhere[word] or word in SECTION_WORDS or word in FUNCTION_WORDS for word in tokens(words))
