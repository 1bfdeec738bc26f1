"""Where an answer names products: the tracked ones by their names, and others by their capitals."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.catalogue.names import find_all, find_name, is_short_for, name_key

# What turns a name into that of another product: Boil 2 Pro is not Boil 2.
_VARIANT = re.compile(
    r"[ -](?:Pro|Max|Plus|Mini|Lite|Ultra|Air|Slim|Nano|Turbo|Flash|SE|XL|XS|II|III|IV|[SX]|Mk\.? ?\w+|Gen ?\d+)\b"
)
_NEXT_NUMBER = re.compile(
    r"[ -]\d{1,2}(?![\w%/°-]|[.,:]\d)(?! ?(?:litre|liter|quart|cup|hour|minute|second|day|week|month|year|time|star"
    r"|dollar|euro|pound|out of|(?:l|ml|oz|qt|w|kw|kg|g|lb|db|inch|cm|mm|gb|x)\b))",
    re.I,
)
_UNIT = re.compile(r" (?:litres?|liters?|cups?|quarts?|hours?|minutes?|times)\b")
_PAUSE = re.compile(r"\n|[.,;:!?] ")
_WORD = r"[^\W_](?:[^\W_]|[.+-](?=[^\W_]))*\+?"
_WORDS = re.compile(rf"(?:Speech to Text|Text to Speech)\b|{_WORD}(?:['’]s\b)?")
_HEADS_A_LINE = re.compile(r"\s*(?:$|[:(–—]|- )")
_LOOK_BACK = 40
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:;]\s)[\W\d_]*$")
# Capitalised at the start of a sentence or in a title, and never part of a name.
_EVERYDAY = """
a about above after all also alternative alternatively alternatives although always an and another any anyone are as at
avoid bad based because before best better between beware both bottom budget but buy buying by can check choice choices
choose compared con conclusion cons consider consideration definitely despite did do does don't either even everyone
excellent final finally first for forget from get give given go good grab great has have here highly honestly honorable
honourable how however i ideal if ignore in instead is it its just last lastly like line look many maybe meanwhile
mention mentions more most my neither never next no nobody none nor not note nothing of on one only opt option options
or other others otherwise our over overall pass perfect perhaps personally pick picks please poor prefer pro pros rather
recommend recommendation recommendations recommended runner runner-up sadly second see should since skip so some start
stay steer stick still summary take than that the their then there these they third this those though to top try
ultimately unfortunately unless unlike up use value verdict versus vs we what when where whereas whether which while who
why winner with worst worth would yes yet you your
"""
_NOT_A_NAME = frozenset(_EVERYDAY.split())
_CONTRACTION = re.compile(r"['’](?:d|m|ve|ll|re|t)\b", re.I)


class Mention(NamedTuple):
    start: int
    end: int
    name: str  # the tracked product, or else the name as it is written
    is_tracked: bool


class Names:
    """The names to look for in one answer."""

    def __init__(self, products: Mapping[str, Sequence[str]], answer: str) -> None:
        self._full = {name: product for product, aliases in products.items() for name in aliases}
        self._full |= {product: product for product in products}
        self._tails = _unique(self._tails_in(answer))
        self._brands = _unique(self._brands_in(answer))

    def in_text(self, text: str) -> list[Mention]:
        """In order, and never overlapping."""
        mentions: list[Mention] = []
        owners: dict[int, int] = {}  # by offset, the mention that covers it
        for found in sorted(self._tracked(text), key=lambda found: found.start - found.end):
            if not any(at in owners for at in range(found.start, found.end)):
                whole = _unless_variant(text, found)
                owners |= dict.fromkeys(range(whole.start, whole.end), len(mentions))
                mentions.append(whole)
        for start, end in _capitalised_runs(text):
            run = Mention(start, end, text[start:end], False)
            inside = {owners[at] for at in range(start, end) if at in owners}
            if len(inside) == 1:  # its maker before it, or its kind after it
                found = mentions[place := min(inside)]
                mentions[place] = found._replace(start=min(start, found.start), end=max(end, found.end))
            elif not inside and (product := self._brands.get(name_key(run.name))):
                mentions.append(Mention(start, end, product, True))  # "the Aster", once it is named in full
            elif not inside and _looks_named(text, start, end):
                mentions.append(run)
        return _with_makers(text, sorted(mentions))

    def _tracked(self, text: str) -> Iterator[Mention]:
        for name, product in self._full.items():
            for start, end in find_all(text, name):
                if _may_be_name(text, start, end, name):
                    yield Mention(start, end, product, True)
        for tail, product in self._tails.items():
            for start, end in find_all(text, tail):
                before = _words_of(_before(text, start))[-1:] if text.endswith(" ", 0, start) else []
                maker = name_key(re.sub("['’]s$", "", before[0])) if before else ""
                is_anothers = maker and _is_name_word(before[0]) and not self._is_maker_of(maker, product)
                is_plain_words = text[start:end].islower() and " " in text[start:end]
                if not (is_plain_words or is_anothers or _UNIT.match(text, end)):
                    yield Mention(start, end, product, True)

    def _is_maker_of(self, maker: str, product: str) -> bool:
        return any(name_key(name).startswith(maker) for name, owner in self._full.items() if owner == product)

    def _brands_in(self, answer: str) -> Iterator[tuple[str, str]]:
        """A brand alone stands for a product if the answer names that product, and no other of the brand's."""
        for name, product in self._full.items():
            brand, *rest = _words_of(name) or [""]
            if not rest or find_name(answer, name) is None:
                continue
            for start, end in _capitalised_runs(answer):
                if len(words := answer[start:end].split()) > 1 and name_key(words[0]) == name_key(brand):
                    named = [_unless_variant(answer[start:end], found) for found in self._tracked(answer[start:end])]
                    is_it = any(found.is_tracked and found.name == product for found in named)
                    yield brand, product if is_it else ""

    def _tails_in(self, answer: str) -> Iterator[tuple[str, str]]:
        """A model's name without its brand counts where the answer names the brand: "Aster's Boil 2"."""
        for name, product in self._full.items():
            brand, *rest = _words_of(name) or [""]
            tail = " ".join(rest)
            if is_short_for(tail, f"{brand} {tail}") and find_name(answer, brand):
                yield tail, product


def _with_makers(text: str, mentions: list[Mention]) -> list[Mention]:
    """“The Speech API from Azure” is one name, and that of the tracked product if either part is."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and text[joined[-1].end : mention.start] in (" from ", " by "):
            first = joined[-1]
            if not (first.is_tracked and mention.is_tracked):
                joined[-1] = (mention if mention.is_tracked else first)._replace(start=first.start, end=mention.end)
                continue
        joined.append(mention)
    return joined


def _unique(pairs: Iterator[tuple[str, str]]) -> dict[str, str]:
    """By key, the short names that only one product has."""
    owners: dict[str, set[str]] = {}
    for short, product in pairs:
        owners.setdefault(name_key(short), set()).add(product)
    return {key: min(products) for key, products in owners.items() if len(products) == 1 and min(products)}


def _words_of(name: str) -> list[str]:
    """A board may spell a product as an id: deepgram-nova-3."""
    return name.split() if " " in name else [word for word in re.split("[-_]", name) if word]


def _may_be_name(text: str, start: int, end: int, name: str) -> bool:
    written = text[start:end]
    is_ordinary_word = written.islower() and (written.isalpha() or name.isalpha())
    spans_a_pause = _PAUSE.search(written) and not _PAUSE.search(name)
    return not (is_ordinary_word or spans_a_pause)


def _unless_variant(text: str, found: Mention) -> Mention:
    ends_in_word = text[found.end - 1].isalpha()
    more = _VARIANT.match(text, found.end) or (_NEXT_NUMBER.match(text, found.end) if ends_in_word else None)
    return Mention(found.start, more.end(), text[found.start : more.end()], False) if more else found


def _is_name_word(word: str) -> bool:
    return any(map(str.isupper, word)) and word.casefold().removesuffix("'s").removesuffix("’s") not in _NOT_A_NAME


def _capitalised_runs(text: str) -> Iterator[tuple[int, int]]:
    start = end = -1
    for word in _WORDS.finditer(text):
        adjoins = end >= 0 and text[end : word.start()] == " "
        is_name = _is_name_word(word[0]) and not _CONTRACTION.match(text, word.end())
        if adjoins and (is_name or word[0] == "Pro" or re.fullmatch(r"v?\d[\d.]*\+?", word[0])):
            end = word.end()
            continue
        if end >= 0:
            yield start, end - 2 * text[start:end].endswith(("'s", "’s"))
        start, end = word.span() if is_name else (-1, -1)
    if end >= 0:
        yield start, end - 2 * text[start:end].endswith(("'s", "’s"))


def _looks_named(text: str, start: int, end: int) -> bool:
    """One capitalised word at the start of a sentence may be any word."""
    name = text[start:end]
    is_plain_word = name.isalpha() and name[1:].islower()
    is_marked = text.endswith(("**", "__"), 0, start) or _HEADS_A_LINE.match(text, end)
    return not name[0].isdigit() and bool(
        not is_plain_word or is_marked or not _OPENS_SENTENCE.search(_before(text, start))
    )


def _before(text: str, at: int) -> str:
    return text[max(0, at - _LOOK_BACK) : at]
