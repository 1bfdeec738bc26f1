"""Comparing names and finding them in text: by characters, whatever the case, spacing or punctuation."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

LONGEST_NAME = 120
LONGEST_PHRASE = 160
_DECIMAL_MARK = re.compile(r"(?<=\d)[.,](?=\d)")
_POINT = "\ue000"  # stands in for a decimal mark while other punctuation is dropped: 2.5 is not 25
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in "™℠" or 0xFE00 <= code <= 0xFE0F:
            folded = ""
        else:
            letters = unicodedata.normalize("NFKD", character.casefold()).casefold()
            folded = "".join(c for c in letters if c == "+" or unicodedata.category(c)[0] in "LNM")
        self[code] = folded
        return folded


_FOLD = _Folding({ord(_POINT): "."})


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for two spellings of one name: "WH-1000 XM5" and "wh1000xm5", but not "S24" and "S24+"."""
    return _DECIMAL_MARK.sub(_POINT, name).translate(_FOLD)


def find_name(text: str, name: str) -> tuple[int, int] | None:
    """Where `name` first stands whole in `text`. "Model 2" is not found in "Model 25"."""
    return next(find_all(text, name), None)


def find_all(text: str, name: str) -> Iterator[tuple[int, int]]:
    key, folded = name_key(name), name_key(text)
    at = folded.find(key) if key else -1
    if at < 0:
        return
    marked = _DECIMAL_MARK.sub(_POINT, text)
    origins = [index for index, character in enumerate(marked) for _ in _FOLD[ord(character)]]
    while at >= 0:
        start, end = origins[at], origins[at + len(key) - 1] + 1
        if _is_edge(marked, start) and _is_edge(marked, end) and name_key(text[start:end]) == key:
            yield start, _with_closing_bracket(text, start, end)
        at = folded.find(key, at + 1)


class FoldedTexts:
    """Texts that many names will be sought in, folded only once."""

    def __init__(self, texts: Sequence[str]) -> None:
        keys = [name_key(text) for text in texts]
        self._texts, self._joined = texts, " ".join(keys)
        self._ends = list(accumulate(len(key) + 1 for key in keys))

    def naming(self, name: str) -> Iterator[int]:
        """The places of the texts in which it stands whole."""
        key, start = name_key(name), 0
        while key and (at := self._joined.find(key, start)) >= 0:
            place = bisect_right(self._ends, at)
            if find_name(self._texts[place], name):
                yield place
            start = self._ends[place]


def names_overlap(one: str, other: str) -> bool:
    """Whether either stands whole in the other."""
    return bool(find_name(one, other) or find_name(other, one))


def short_keys(full: str) -> list[str]:
    """The keys of what may be the name without its brand."""
    words = full.split()
    return [name_key(" ".join(words[skipped:])) for skipped in range(1, min(4, len(words)))]


def is_short_for(short: str, full: str) -> bool:
    """Whether `short` is `full` without its brand. "Hush 3" is, of "Fennel Hush 3"; "Fennel Hush" is not."""
    if not name_key(full).endswith(name_key(short)):
        return False
    distinctive = len(short.split()) > 1 or any(c.isdigit() for c in short)
    return distinctive and any(c.isalpha() for c in short) and name_key(short) in short_keys(full)


def same_product(known: str, name: str, also_found: Sequence[str] = ()) -> bool:
    """Whether two names on one page mean one product. A name that was found in its own right means only itself."""
    if name_key(known) == name_key(name):
        return True
    is_shortened = is_short_for(known, name) or is_short_for(name, known)
    return is_shortened and name_key(known) not in map(name_key, also_found)


def is_unspaced(character: str) -> bool:
    """Whether its script leaves no space after a name."""
    return not character.isascii() and unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


def _is_edge(text: str, at: int) -> bool:
    if at in (0, len(text)):
        return True
    pair = text[at - 1 : at + 1]
    return any(not _FOLD[ord(character)] or is_unspaced(character) for character in pair)


def _with_closing_bracket(text: str, start: int, end: int) -> int:
    inside = text[start:end]
    return end + 1 if text[end : end + 1] == ")" and inside.count("(") > inside.count(")") else end
