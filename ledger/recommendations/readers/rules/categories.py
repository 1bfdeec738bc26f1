"""Tells the kind of product that a page is about: "electric kettle", singular and short."""

import re
from collections import Counter
from collections.abc import Sequence

from ledger.recommendations.parsing.text import any_of
from ledger.recommendations.readers.rules.names import tokens
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.wording import ARTICLE, BEST, FUNCTION_WORDS, KINDS, PRAISE, REVIEW_TITLE

_TITLE_PARTS = re.compile(r" ?[:：?!(\[\])] ?| [-–—|] ")
_COUNT = any_of(r"\d{1,3}\+?, two, three, four, five, six, seven, eight, nine, ten")
_BEFORE_THE_KIND = re.compile(
    rf"^.*?\b(?:{BEST}|top|favou?rite)\b(?: {_COUNT})? |^(?:(?:{ARTICLE}|(?:we|i) \w+) )?{_COUNT} (?:of the )?", re.I
)
_AFTER_THE_KIND = re.compile(
    r",| & | "
    + any_of(
        r"20\d\d, of, in, for, to, from, on, at, by, with, under, as, anyone, \w+ing(?= the), we, i",
        r"you, that, who, and, or, according, tested, like",
        r"reviewed, ranked, compared, right now, worth, every\w*, this, available, im, für, de, en, del, pour, para",
    )
    + r"\b",
    re.IGNORECASE,
)
# "Fantasy, horror and sci-fi books" are books.
_SHARING_A_NOUN = re.compile(r"^(?:[\w-]*[^\Ws], )+(?:[\w-]*[^\Ws] )?(?:and|&|or) [\w-]+ (?=\w+s\b)", re.IGNORECASE)
# These say how good or how new, and not what.
_NO_KIND = re.compile(
    any_of(
        f"{BEST}, {PRAISE}, {_COUNT}, top, rated, top-rated, popular, free, paid, new, leading, must-have, essential",
        r"ultimate, favou?rite, desired, right, different, similar, many, several, multiple, various, same, single",
        r"all-in-one, comprehensive, complete, full, advanced, basic, better, perfect, ideal, recommended, \W?\d+\S*",
        r"open-source, source, \w+-based, third-party, built-in, external, modern, budget, entire, existing, first",
        r"guide, buying, list, tips?, advice, review\w*, recommendations?, comparison, chart, checklist, picks?",
        r"choices?, options?, alternatives?, competitors?, things?, ways?, lot, bit, one, years?, time, need\w*, use",
        r"using, offers?, provides?, includes?, like, ai, ai-powered, own, current, dedicated, specific, additional",
        "large, up, out, anyone, help, looking, question, building, built, managing, choosing, selling",
    ),
    re.IGNORECASE,
)
_RIVALS = re.compile(r"\b(?:alternatives?|competitors?|vs|versus)\b", re.IGNORECASE)
_OF_A_KIND = re.compile(rf"(?<![\w'’-])((?:[\w-]+ ){{1,2}})({'|'.join(KINDS)})s?\b", re.IGNORECASE)
_DESCRIBED = re.compile(
    r" is (?:an?|the) ((?:[\w-]+,? ){0,4}?[a-z-]+)(?=[,.]| (?:that|with|for|which|from|and|by|in|to|we|i)\b)"
)
_DEFINING = re.compile(r"\b(?:is an?|best|other|the right) (?:[\w-]+,? ){1,4}$")
_POINTED_AT = re.compile(r"\b(?:[Tt]his|best|other) ([a-z]{3,})\b(?<!ed)")
_AN_ABBREVIATION = re.compile(
    r"\b(?:an?|best|right|other|new|great) (?:[a-z-]+ )?(?!API|URL|FAQ|PDF|CEO)([A-Z]{3,4})s?"
    r"(?=[,.]| (?:that|with|for|is|to|when|like)\b)"
)
_SAME_IN_THE_SINGULAR = re.compile(r"(?:ss|us|is|ics|series|news|lens|glasses|pants|jeans|shorts|[A-Z]S|aaS)$")
_MOST_WORDS = 4
_TEXT_READ = 40_000
_OPENING = 2500  # characters


def category_of(outline: Outline, products: Sequence[str]) -> str | None:
    """From the title where that names a kind, else from what the text calls its products."""
    if outline.language not in (None, "en"):
        return " ".join(_in_a_listing_title(outline)) or None
    text = " ".join(block.text for block in outline.blocks)[:_TEXT_READ]
    if _RIVALS.search(outline.title):
        words = (
            _with_a_noun(_in_a_listing_title(outline))
            or _ending_in_a_kind(outline.title)
            or _abbreviated(text)
            or _commonest_kind(text, outline.title)
        )
    else:
        words = (
            _with_a_noun(_in_a_listing_title(outline))
            or _ending_in_a_kind(outline.title)
            or (_as_described(text, products[0]) if len(products) == 1 and not outline.is_forum else [])
            or _dwelt_on(outline, text, products)
            or (_commonest_kind(text, outline.title) if len(products) > 1 else [])
            or _pointed_at(text)
        )
    if not words:
        return None
    while len(tokens(" ".join(words))) > _MOST_WORDS and len(words) > 1:
        words = words[1:]
    *first, last = (word.lower() if word.lower() in text else outline.usage.as_in_prose(word) for word in words)
    return " ".join([*first, _singular(last)])


def _in_a_listing_title(outline: Outline) -> list[str]:
    for part in _TITLE_PARTS.split(outline.title):
        if opening := _BEFORE_THE_KIND.search(part):
            words = part[opening.end() :].split()
            while words and _is_filler(words[0]):
                words.pop(0)
            kind = _AFTER_THE_KIND.split(_SHARING_A_NOUN.sub("", " ".join(words)))[0]
            if kind and not _RIVALS.search(kind):
                return [word for word in kind.strip(".").split() if not _NO_KIND.fullmatch(word)][-_MOST_WORDS:]
    return []


def _ending_in_a_kind(title: str) -> list[str]:
    """ "What accounting software do freelancers use?" """
    kinds = ([*_tail(found[1].split()), found[2]] for found in _OF_A_KIND.finditer(title))
    return next(filter(_with_a_noun, kinds), [])


def _with_a_noun(words: list[str]) -> list[str]:
    """ "Tools" alone is no kind."""
    return words if any(_singular(word.lower()) not in (*KINDS, "company") for word in words) else []


def _abbreviated(text: str) -> list[str]:
    """A kind such as "CRM", which needs no noun after it."""
    counts = Counter(_AN_ABBREVIATION.findall(text))
    return [word for word, count in counts.most_common(1) if count >= 3]


def _as_described(text: str, product: str) -> list[str]:
    """ "The Aster K1 is a travel kettle that folds"."""
    for name in re.finditer(re.escape(product), text):
        if (described := _DESCRIBED.match(text, name.end())) and (words := _with_a_noun(_tail(described[1].split()))):
            return words[-3:]
    return []


def _dwelt_on(outline: Outline, text: str, products: Sequence[str]) -> list[str]:
    """The ordinary words of the title that the text repeats most."""
    counts = Counter(map(_singular, re.findall(r"\b(?:[a-z][a-z-]+|[A-Z]{2,4}s?)\b", text)))
    names = {word.lower() for product in products for word in product.split() if not word.islower()}
    names = names if len(products) == 1 else {word for product in products for word in tokens(product)[:1]}
    title = _TITLE_PARTS.split(outline.title)[0] if len(products) == 1 and outline.is_review else outline.title
    is_short = len(text) < _OPENING
    runs: list[list[str]] = [[]]
    for word in re.findall(r"[\w'’-]+|[^\w\s]", REVIEW_TITLE.sub(":", title)):
        spelling = word if word.removesuffix("s").isupper() else word.lower()
        if (
            _is_filler(word)
            or not word[0].isalpha()
            or word.lower() in names
            or not (counts[_singular(spelling)] or is_short)
        ):
            runs.append([])
        else:
            runs[-1].append(spelling)

    def weight(run: list[str]) -> int:
        return max((counts[_singular(word)] for word in _with_a_noun(run)), default=0)

    best = max(runs, key=weight)
    return best[-3:] if weight(best) >= (1 if is_short else 2) else []


def _commonest_kind(text: str, title: str) -> list[str]:
    """ "Team chat app", where the text speaks of such apps most. The title's words and definitions count more."""
    kinds: Counter[tuple[str, ...]] = Counter()
    for found in _OF_A_KIND.finditer(text):
        words = _with_a_noun(_tail(found[1].split()))
        if words and all(word.islower() or word.isupper() for word in words):
            is_early, is_titled = found.start() < _OPENING, words[-1].lower() in title.lower()
            is_defining = _DEFINING.search(text, max(0, found.start() - 40), found.start(2)) is not None
            kinds[*words, found[2].lower()] += (1 + is_early + 2 * is_defining) * (1 + 2 * is_titled)
    fields: Counter[str] = Counter()
    for kind, count in kinds.items():
        fields[kind[-2]] += count
    best = max(kinds, key=lambda kind: (fields[kind[-2]], kinds[kind] * (len(kind) - 1)), default=None)
    return list(best) if best and fields[best[-2]] >= 2 else []


def _pointed_at(text: str) -> list[str]:
    counts = Counter(word for word in _POINTED_AT.findall(text) if not _is_filler(word))
    return [word for word, count in counts.most_common(1) if count >= 3]


def _tail(words: list[str]) -> list[str]:
    """What follows the last word that says nothing of the kind."""
    return words[max((at + 1 for at, word in enumerate(words) if _is_filler(word) or word[-1] == ","), default=0) :]


def _is_filler(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or _NO_KIND.fullmatch(word) is not None


def _singular(word: str) -> str:
    if _SAME_IN_THE_SINGULAR.search(word):
        return word
    for plural, singular in (("mice", "mouse"), ("knives", "knife"), ("movies", "movie"), ("ies", "y")):
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return re.sub(r"(?:(?<=ss|sh|ch)e|(?<=x)e)?s$", "", word)
