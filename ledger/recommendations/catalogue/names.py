"""Comparing names and finding them in text: by characters, whatever the case, spacing or punctuation."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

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


def names_overlap(one: str, other: str) -> bool:
    """Whether either stands whole in the other."""
    return bool(find_name(one, other) or find_name(other, one))


def is_short_for(short: str, full: str) -> bool:
    """Whether `short` is `full` without its brand. "Hush 3" is, of "Fennel Hush 3"; "Fennel Hush" is not."""
    words = full.split()
    distinctive = len(short.split()) > 1 or any(c.isdigit() for c in short)
    tails = (name_key(" ".join(words[skipped:])) for skipped in range(1, min(4, len(words))))
    return distinctive and any(c.isalpha() for c in short) and name_key(short) in tails


def same_product(known: str, name: str, also_found: Sequence[str] = ()) -> bool:
    """Whether two names on one page mean one product. A name that was found in its own right means only itself."""
    if name_key(known) == name_key(name):
        return True
    taken = any(name_key(known) == name_key(other) for other in also_found)
    return not taken and (is_short_for(known, name) or is_short_for(name, known))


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
