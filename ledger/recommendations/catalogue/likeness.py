"""Whether two names may mean one thing. It only ever suggests: a person decides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.recommendations.catalogue.names import is_unspaced, name_key

_WORD = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d+[^\W_]*)?|(?<=\w)\+")
_UNSEEN = re.compile("[\u0300-\u036f\u00ad™℠®]|['’]s\\b")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?|\+")
_CODES_END = re.compile(r"(?<=\d)[a-z]{2,}\d+$")  # the XM5 of 1000XM5
_BRACKETS = re.compile(r"\(([^()]*)\)")
_FILLERS = frozenset({"the", "and", "of", "by", "for", "with", "from", "to", "inc", "ltd", "llc"})
# Makers tell one model from its sibling by these.
_SIBLINGS = frozenset(
    """+ pro plus max mini ultra lite light air se xl xs xr fe gt gtx ti super slim eco nano micro
    neo go jr junior ii iii iv vi mk2 mkii fold flip duo""".split()  # noqa: SIM905
)
_UNITS = frozenset(
    """inch in cm mm oz ounce lb l litre liter quart qt cup gb tb w ghz hz degree person piece pack
    series gen""".split()  # noqa: SIM905
)
_MEASURE = re.compile(r"(?:19|20)\d\d|\d+(?:[.,]\d+)?(?:mm|cm|gb|tb|oz|lb|qt|ghz|wd)")
_KINDS_OF_PROGRAM = frozenset({"software", "app", "application", "tool", "platform", "service", "system", "provider"})
_ALIKE = 86  # per cent
_RARE = 3  # names; a word in more of them is a kind of product, such as CRM
_COMMON = 200  # names; a word in more of them is no reason to compare two


class _Parts(NamedTuple):
    key: str
    words: tuple[str, ...]
    initials: frozenset[str]
    capitals: str  # its key, if it is written as an abbreviation


def may_be_same(kind: str, one: str, other: str) -> bool:
    if kind == "product":
        return _same_product(one, other)
    if kind == "reviewer":
        fewer, more = sorted((set(_parts(one).words), set(_parts(other).words)), key=len)
        return (len(fewer) > 1 and fewer <= more and len(more - fewer) < 2) or _is_slip(_parts(one), _parts(other))
    ours, theirs = topic_words(one), topic_words(other)  # "budget GPS watches" are not all GPS watches
    only_ours, only_theirs = "".join(sorted(ours - theirs)), "".join(sorted(theirs - ours))
    return ours == theirs or (len(ours) == len(theirs) and _are_alike(only_ours, only_theirs))


def fuller(one: str, other: str) -> str:
    """The first, unless the other says more. A slip of the pen says no more, however long it is."""
    return one if _is_slip(_parts(one), _parts(other)) else max(one, other, key=lambda name: len(name_key(name)))


def topic_words(phrase: str) -> frozenset[str]:
    """Equal for "CRM" and "CRM software", and for "electric kettles" and "kettle, electric"."""
    words = frozenset(map(singular, _parts(phrase).words))
    return words - _KINDS_OF_PROGRAM or words


def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "ics", "lens", "news", "series")):
        return word
    if word.endswith("ies") and len(word) > 6:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]


class Lookalikes:
    """Names of one kind, held so that only a few need comparing with any one."""

    def __init__(self, kind: str, spellings: Sequence[str] = ()) -> None:
        self._kind = kind
        self._by_handle: dict[str, list[str]] = defaultdict(list)
        self._by_key: dict[str, str] = {}
        self._keys_by_shape: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for spelling in spellings:
            self.add(spelling)

    def add(self, spelling: str) -> None:
        key = name_key(spelling)
        if key and key not in self._by_key:
            self._by_key[key] = spelling
            self._keys_by_shape[_shape(key)].append(key)
            for handle in _handles(spelling):
                self._by_handle[handle].append(spelling)

    def of(self, spelling: str) -> list[str]:
        """The other names that may mean the same, the most alike first."""
        from rapidfuzz import fuzz, process

        key, handles = name_key(spelling), _handles(spelling)
        sharing = [self._by_handle.get(handle, []) for handle in handles]
        keys = self._keys_by_shape.get(_shape(key), [])
        candidates = {
            *(name for names in sharing if len(names) <= _COMMON for name in names),
            *(self._by_key[handle] for handle in handles if handle in self._by_key),
            *(self._by_key[hit[0]] for hit in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=75, limit=5)),
        }
        found = [name for name in candidates if name_key(name) != key and self._may_be_same(spelling, name)]
        return sorted(found, key=lambda name: (-fuzz.ratio(key, name_key(name)), name))

    def _may_be_same(self, one: str, other: str) -> bool:
        if may_be_same(self._kind, one, other):
            return True
        words = _parts(one).words, _parts(other).words
        return self._kind == "product" and any(test(*words, self._is_rare) for test in (_overlap, _mostly_agree))

    def _is_rare(self, word: str) -> bool:
        return len(self._by_handle.get(word, ())) <= _RARE


def _shape(key: str) -> tuple[str, ...]:
    return (key[:1], *_NUMBER.findall(key))


def _handles(spelling: str) -> set[str]:
    parts = _parts(spelling)
    pairs = map("".join, zip(parts.words, parts.words[1:], strict=False))
    codes = (found[0] for word in parts.words if (found := _CODES_END.search(word)))
    openings = (word[:4] + "…" for word in parts.words[:1])
    return {*map(singular, parts.words), *parts.words, *pairs, *codes, *openings, *parts.initials, parts.key}


@lru_cache(maxsize=65536)
def _parts(name: str) -> _Parts:
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKD", _UNSEEN.sub("", name)))
    every = [part for word in _WORD.findall(plain.casefold()) for part in (word if is_unspaced(word[0]) else [word])]
    words = tuple(word for word in every if word not in _FILLERS) or tuple(every)
    initials = {"".join(word[0] for word in each) for each in (every, words) if len(each) > 2}
    is_abbreviation = len(words) == 1 and sum(map(str.isupper, plain)) >= max(2, len(plain) - 1)
    return _Parts("".join(words), words, frozenset(initials), words[0] if is_abbreviation else "")


def _same_product(one: str, other: str) -> bool:
    short, full = sorted((_parts(one), _parts(other)), key=lambda parts: len(parts.key))
    if not short.key or short.key == full.key or short.capitals in full.initials or _is_slip(short, full):
        return bool(short.key)
    aside = {word for name in (one, other) for inside in _BRACKETS.findall(name) for word in _parts(inside).words}
    return _is_short_for(short.words, full.words, aside)


def _overlap(one: Sequence[str], other: Sequence[str], is_rare: Callable[[str], bool]) -> bool:
    """One has the maker before the name, and the other a description after it: "Aster Meet", "Meet Video Calls"."""
    for made, described in ((one, other), (other, one)):
        for length in range(1, min(len(made), len(described))):
            name, rest = tuple(described[:length]), (*made[:-length], *described[length:])
            if (
                tuple(made[-length:]) == name
                and len("".join(name)) > 3
                and name[0] not in _SIBLINGS
                and is_rare(name[0])
            ):
                return all(word.isalpha() and len(word) > 1 and word not in _SIBLINGS for word in rest)
    return False


def _mostly_agree(one: Sequence[str], other: Sequence[str], is_rare: Callable[[str], bool]) -> bool:
    """One name, described in two ways: "Aster Kestrel 2 Tent" and "Aster Kestrel 2 Shelter"."""
    shared, own = set(one) & set(other), (set(one) - set(other), set(other) - set(one))
    if any(word in _SIBLINGS or len(word) < 3 for word in own[0] | own[1]) or not all(own):
        return False
    if any(not word.isalpha() and not _MEASURE.fullmatch(word) for word in own[0] | own[1]):
        return False
    has_code = any(not word.isalpha() and not word.isdigit() and len(word) > 3 for word in shared)
    is_most = len(shared) + has_code > max(1, min(map(len, own)))
    return is_most and (one[0] in shared or other[0] in shared) and any(map(is_rare, shared))


def _is_slip(one: _Parts, other: _Parts) -> bool:
    differing = set(one.words) ^ set(other.words)
    if any(word in _SIBLINGS or len(word) == 1 for word in differing):
        return False
    ours, theirs = ("".join(word for word in each.words if word in differing) for each in (one, other))
    return _are_alike(one.key, other.key) and _are_alike(ours, theirs, 70)


def _are_alike(one: str, other: str, enough: int = _ALIKE) -> bool:
    from rapidfuzz import fuzz

    return fuzz.ratio(one, other) >= enough and _NUMBER.findall(one) == _NUMBER.findall(other)


def _is_short_for(short: Sequence[str], full: Sequence[str], aside: set[str]) -> bool:
    """Whether `full` only adds a maker, a size or a description, and nothing that makes it another model."""
    used: set[int] = set()
    at = 0
    while at < len(short):
        if (found := next(_matches(short, at, full, used), None)) is None:
            return False
        at += found[0]
        used.update(found[1])
    if all(word in _SIBLINGS for word in short) or not any(c.isalpha() for word in short for c in word):
        return len(short[0]) > 3 and 0 in used
    has_number = any(c.isdigit() for word in short for c in word)
    for at, word in enumerate(full):
        if at in used or not (at - 1 in used or word in _SIBLINGS):
            continue
        is_suffix = len(word) == 2 and at - 1 in used and at > max(used) and full[at - 1][-1].isdigit()  # K2 HE
        if (
            word in _SIBLINGS
            or (is_suffix and word.isalpha() and word not in _UNITS)
            or (_is_letter(word) and at > max(used) and not (word == "a" and full[at + 1 :]))
        ):
            if at - 1 in used or (at > min(used) and at - 2 in used):
                return False
        elif any(map(str.isdigit, word)) and at > max(used) and word not in aside:
            is_measure = _MEASURE.fullmatch(word) or (at + 1 < len(full) and full[at + 1] in _UNITS)
            is_in_passing = 0 not in used and not has_number  # "the Pocket", with neither its maker nor its number
            if not (is_measure or is_in_passing) and (len(full) - at < 3 or not has_number):
                return False
    return True


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha() and word.isascii()


def _matches(short: Sequence[str], at: int, full: Sequence[str], used: set[int]) -> Iterator[tuple[int, range]]:
    """How many of the short name's words from `at` on are found, and where. The surest come first."""
    word, free = short[at], [place for place in range(len(full)) if place not in used]
    yield from ((1, range(place, place + 1)) for place in free if full[place] == word)
    for place in free:
        for length in (2, 3):
            run = full[place : place + length]
            if len(run) == length and word in ("".join(run), "".join(each[0] for each in run)):
                yield 1, range(place, place + length)
        if at + 1 < len(short) and word + short[at + 1] == full[place]:
            yield 2, range(place, place + 1)
        if (code := _CODES_END.search(full[place])) and code[0] == word:
            yield 1, range(place, place + 1)
    for place in free if word.isalpha() and len(word) > 3 else ():
        rest = full[place].removeprefix(word)
        is_opening = (
            rest != full[place]
            and rest.isalpha()
            and len(rest) > (1 if len(short) == 1 else 2)
            and rest not in _SIBLINGS
        )
        if is_opening or singular(word) == singular(full[place]) or (len(word) > 5 and _are_alike(word, full[place])):
            yield 1, range(place, place + 1)
