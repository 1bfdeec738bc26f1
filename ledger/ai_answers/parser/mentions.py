"""Where an answer names products: the tracked ones by their names, and others by their capitals."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ledger.ai_answers.parser.short_names import Fit, ShortNames, own_names, parts_of, takes_any_version
from ledger.language.sentences import Mention
from ledger.language.vocabulary import english
from ledger.recommendations.catalogue.names import find_all, name_key

# What turns a name into that of another product: Boil 2 Pro is not Boil 2.
_VARIANT = re.compile(
    r"[ -](?:Pro|Max|Plus|Mini|Lite|Ultra|Air|Slim|Nano|Turbo|Flash|SE|XL|XS|II|III|IV|[SX]|Mk\.? ?\w+|Gen ?\d+)\b"
)
_NEXT_NUMBER = re.compile(
    r"[ -]\d{1,2}(?![\w%/°-]|[.,:]\d)(?! ?(?:litre|liter|quart|cup|hour|minute|second|day|week|month|year|time|star"
    r"|dollar|euro|pound|out of|(?:l|ml|oz|qt|w|kw|kg|g|lb|db|inch|cm|mm|gb|x)\b))",
    re.I,
)
_PAUSE = re.compile(r"\n|[.,;:!?] ")
_WORD = r"[^\W_](?:[^\W_]|[.+-](?=[^\W_]))*\+?"
_WORDS = re.compile(rf"(?:Speech to Text|Text to Speech)\b|{_WORD}(?:['’]s\b)?")
_HEADS_A_LINE = re.compile(r"\s*(?:$|[:(–—]|- )")
_LOOK_BACK = 40
_LONGEST_NAME = 60
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:;]\s)[\W\d_]*$")
_WITHIN_A_NAME = re.compile(r"[*_`]* [*_`]*")
_UNIT = re.compile(r" (?:litres?|liters?|cups?|quarts?|hours?|minutes?|times)\b")
_VERB_FOLLOWS = re.compile(r"['’]s\b|,| (?:is|has|was|can|will|would|and|or|if|for|also|alone|[a-z]+s)\b")
# "Deepgram's streaming API" is Deepgram's product, where "Deepgram's pricing" is not.
_ITS_PRODUCT = re.compile(
    r"[*_`]*['’]s(?: [\w-]+){0,2}? (?:API|models?|service|offering|engine|speech-to-text|STT|transcription)\b"
    r"(?: (?:API|models?|service)\b)?"
)
# Between two parts of one name: "Whisper on Groq", "Google (Chirp 2)".
_BETWEEN_PARTS = re.compile(
    r"[*_`]*(?:['’]s(?: [a-z-]+){0,2} | (?:[a-z]+ed |running )?(?P<by>from|by|on|via|through) "
    r"| (?:with|using)(?: the| its)? | ?[/:–—] ?| - | | \((?P<bracket>(?:[a-z.-]+,? ){0,3}))[*_`]*"
)
_BRACKET_CLOSES = re.compile(r"[^()]{0,40}\)")
_CONTRACTION = re.compile(r"['’](?:d|m|ve|ll|re|t)\b", re.I)


class SoughtNames:
    """The names to look for in one answer."""

    def __init__(self, products: Mapping[str, Sequence[str]], answer: str) -> None:
        self._full = {name: product for product, names in products.items() for name in own_names(names)}
        self._full |= {product: product for product in products}
        self._ordinary = frozenset(re.findall(r"(?<![\w./-])[a-z]+\b(?!-\d)", answer))
        self._short = ShortNames(products, self._ordinary)
        self._makers_named: set[str] = set()
        self._spelled_out: set[str] = set()  # the products that the answer names beyond doubt
        self._with_siblings: set[str] = set()  # those of whose maker it names another product
        for written in {answer[start:end] for start, end in _capitalised_runs(answer)}:
            fits, makers = self._short.fits(written), self._short.makers_in(written)
            self._makers_named |= makers
            self._spelled_out.update(fit.product for fit in fits if fit.has_model and len(fits) == 1)
            self._with_siblings |= makers - {fit.product for fit in fits}

    def product_called(self, name: str) -> str | None:
        """Of a name that stands by itself, as in a judge's reply."""
        exact = (product for known, product in self._full.items() if name_key(known) == name_key(name))
        fit = self._only_fit(name)
        return next(exact, fit.product if fit and (fit.has_maker or fit.is_whole_model) else None)

    def in_text(self, text: str) -> list[Mention]:
        """In order, and never overlapping."""
        mentions: list[Mention] = []
        owners: dict[int, int] = {}  # by offset, the mention that covers it
        for found in sorted(self._in_full(text), key=lambda found: found.start - found.end):
            if not any(at in owners for at in range(found.start, found.end)):
                whole = _unless_variant(text, found)
                owners |= dict.fromkeys(range(whole.start, whole.end), len(mentions))
                mentions.append(whole)
        for start, end in _capitalised_runs(text):
            inside = {owners[at] for at in range(start, end) if at in owners}
            if len(inside) == 1:  # its maker before it, or its kind after it
                found = mentions[place := min(inside)]
                mentions[place] = found._replace(start=min(start, found.start), end=max(end, found.end))
            elif not inside and (fit := self._only_fit(text[start:end])) and self._is_meant(fit, text, start, end):
                mentions.append(Mention(start, end, fit.product, True, fit.short_name))
            elif not inside and _looks_named(text, start, end) and may_be_product(text[start:end]):
                mentions.append(Mention(start, end, re.sub("[*_`]", "", text[start:end]), False))
        return list(_with_kinds(text, self._joined(text, sorted(mentions))))

    def _in_full(self, text: str) -> Iterator[Mention]:
        for name, product in self._full.items():
            for start, end in find_all(text, name):
                if _may_be_name(text, start, end, name):
                    yield Mention(start, end, product, True)

    def _only_fit(self, written: str) -> Fit | None:
        fits = self._short.fits(written)
        if len(fits) > 1:  # "Boil 2" is not Boil 2 Pro; "the Aster" is the one Aster that the answer names
            whole = [fit for fit in fits if fit.has_model and fit.is_whole_model]
            fits = whole or [fit for fit in fits if fit.product in self._spelled_out]
        return fits[0] if len(fits) == 1 and not self._short.is_ruled_out(fits[0]) else None

    def _is_meant(self, fit: Fit, text: str, start: int, end: int) -> bool:
        if fit.has_maker:
            return fit.has_model or fit.product in self._spelled_out or fit.product not in self._with_siblings
        if _UNIT.match(text, end):
            return False
        if any(map(str.isdigit, fit.short_name)) and (fit.is_whole_model or fit.product in self._spelled_out):
            return True
        if not (_looks_named(text, start, end) or _VERB_FOLLOWS.match(text, end)):
            return False
        if fit.is_whole_model and not english("variant").fullmatch(fit.short_name.lower()):
            may_be_a_word = fit.short_name.lower() in self._ordinary or fit.short_name.endswith("ed")
            return fit.product in self._makers_named or not (
                may_be_a_word and _OPENS_SENTENCE.search(_before(text, start))
            )
        # Half a model's name, such as "Whisper", may be anyone's.
        follows_the = re.search(r"\b[Tt]he [*_]*$", _before(text, start)) is not None
        near = text[max(0, start - _LOOK_BACK) : end + _LOOK_BACK]
        return (follows_the and fit.product in self._spelled_out) or fit.product in self._short.makers_in(near)

    def _joined(self, text: str, mentions: list[Mention]) -> list[Mention]:
        joined: list[Mention] = []
        for mention in mentions:
            if joined and mention.start < joined[-1].end:
                continue
            between = _BETWEEN_PARTS.fullmatch(text, joined[-1].end, mention.start) if joined else None
            if between and (whole := self._as_one(joined[-1], mention, between)):
                closing = _BRACKET_CLOSES.match(text, mention.end) if between["bracket"] is not None else None
                joined[-1] = whole._replace(start=joined[-1].start, end=closing.end() if closing else mention.end)
            else:
                joined.append(mention)
        return joined

    def _as_one(self, first: Mention, second: Mention, between: re.Match[str]) -> Mention | None:
        if first.is_tracked and second.is_tracked:
            return min(first, second, key=lambda each: bool(each.short_name)) if first.name == second.name else None
        is_bracketed = between["bracket"] is not None
        if first.is_tracked and is_bracketed:
            # "OpenAI (Whisper)" says which of the maker's products it means.
            is_another = len(parts_of(first.short_name)) == 1 and bool(self._short.fits(second.name))
            return second._replace(name=f"{first.short_name} {second.name}") if is_another else first
        if second.is_tracked and (is_bracketed or between["by"]):
            is_another = bool(second.short_name) and not self._short.fits(f"{second.short_name} {first.name}")
            if is_another and (self._short.fits(first.name) or any(map(str.isdigit, first.name))):
                return first  # "Whisper from OpenAI"
            return second if between["by"] in ("from", "by") or self._short.fits(first.name) else None
        return first if between["by"] in ("from", "by") else None


def may_be_product(name: str) -> bool:
    """Not "Sources", "Pipeline" or "English"."""
    is_initials = name.isupper() and name.isalpha() and len(name) < 4
    is_ordinary = all(part.isdigit() or english("not_a_product").fullmatch(part.lower()) for part in parts_of(name))
    return len(name) <= _LONGEST_NAME and not (is_initials or is_ordinary)


def _with_kinds(text: str, mentions: list[Mention]) -> Iterator[Mention]:
    for mention, following in zip(mentions, [*(each.start for each in mentions[1:]), len(text)], strict=False):
        kind = _ITS_PRODUCT.match(text, mention.end, following)
        yield mention._replace(end=kind.end()) if kind else mention


def _may_be_name(text: str, start: int, end: int, name: str) -> bool:
    written = text[start:end]
    is_ordinary_word = written.islower() and (written.isalpha() or name.isalpha()) and not text.endswith("`", 0, start)
    spans_a_pause = _PAUSE.search(written) and not _PAUSE.search(name)
    return not (is_ordinary_word or spans_a_pause)


def _unless_variant(text: str, found: Mention) -> Mention:
    has_other_number = text[found.end - 1].isalpha() and not takes_any_version(found.name)
    more = _VARIANT.match(text, found.end) or (_NEXT_NUMBER.match(text, found.end) if has_other_number else None)
    return Mention(found.start, more.end(), text[found.start : more.end()], False) if more else found


def _is_name_word(word: str) -> bool:
    is_model_id = re.fullmatch(r"[a-z]+(?:-[a-z]+)*-v?\d[\w.-]*", word) is not None
    return (is_model_id or any(map(str.isupper, word))) and not english("everyday").fullmatch(
        re.sub("['’]s$", "", word.casefold())
    )


def _capitalised_runs(text: str) -> Iterator[tuple[int, int]]:
    start = end = -1
    for word in _WORDS.finditer(text):
        adjoins = end >= 0 and _WITHIN_A_NAME.fullmatch(text, end, word.start()) is not None
        opens_as_verb = not adjoins and english("imperative").fullmatch(word[0].lower()) is not None
        adjoins = adjoins and (text[end : word.start()] == " " or text.endswith(("'s", "’s"), 0, end))
        is_name = not opens_as_verb and _is_name_word(word[0]) and not _CONTRACTION.match(text, word.end())
        if adjoins and (is_name or word[0] in ("Pro", "One", "Go") or re.fullmatch(r"v?\d[\d.]*\+?", word[0])):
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
    is_marked = text.endswith(("*", "__"), 0, start) or _HEADS_A_LINE.match(text, end)
    return not name[0].isdigit() and bool(
        not is_plain_word or is_marked or not _OPENS_SENTENCE.search(_before(text, start))
    )


def _before(text: str, at: int) -> str:
    return text[max(0, at - _LOOK_BACK) : at]
