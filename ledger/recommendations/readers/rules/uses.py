"""Words what a pick is for, from its award: "travel" from "Best travel kettle" or "Best for travel"."""

import re

from ledger.recommendations.parsing.text import any_of, sentences
from ledger.recommendations.readers.rules.names import tokens
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.wording import ARTICLE, BEST, FUNCTION_WORDS, KINDS

# Words that rank a product without saying what for.
_RANKING = any_of(
    f"{BEST}, {ARTICLE}, top, overall, pick, choice, option, buy, clear, winner, favou?rite, recommend(?:ed|ation)",
    r"runner[- ]up, also (?:great|good|excellent), \w+['’]s, editors['’]?, all[- ]a?round(?:er)?, ideal, great, good",
    r"current, new, personal, main, first, second, next, highly, one, perfect, most, test, \w*sieger, choix",
    r"(?:\S+ )?(?:alternative|competitor)(?: to \S+)?",
)
_RANKING_WORDS = re.compile(rf"(?<![\w-]){_RANKING}(?![\w-]):? ?", re.IGNORECASE)
_PURPOSE = re.compile(r"(?:^| )(?:for|für|pour|para|per|voor):? ?\b", re.IGNORECASE)
_END = re.compile(
    r"[;.(:]| (?:who|that|which|looking|seeking|wanting|needing|we|i|you|if|when|with|to|(?:in|of) 20\d\d)\b", re.I
)
_NO_USE = re.compile(r"most(?: people| \w+)?|everyone|20\d\d|the (?:money|price)", re.IGNORECASE)
_ANYBODY = re.compile("teams|businesses|companies|organi[sz]ations|users|people|those|anyone|someone", re.IGNORECASE)
_DESCRIBING = re.compile(" (?:who|that|which|looking|seeking|wanting|needing|with) ", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|unless|as long as|provided|only for|when)\b(?:[^,;:.!?()]|[.,](?=\d)){3,120}", re.I)
_MOST_WORDS = 6


def use_in(label: str, category: str | None, outline: Outline) -> str | None:
    lead, *purpose = _PURPOSE.split(label, maxsplit=1)
    words = _END.split(purpose[0])[0].split() if purpose else []
    if purpose and _ANYBODY.fullmatch(" ".join(words)) and _DESCRIBING.match(purpose[0], len(words[0])):
        return None  # the use is in the rest, which is too long to be one
    if len(words) > _MOST_WORDS:
        words = re.split(",| and | or ", " ".join(words))[0].split()
    if not words or _NO_USE.fullmatch(" ".join(words)):
        known = _stems(f"{category or ''} {' '.join(KINDS)}")
        words = _RANKING_WORDS.sub("", _END.split(lead)[0]).split()
        while words and (_stems(words[-1]) <= known or words[-1].lower() in FUNCTION_WORDS):
            words.pop()
    if words and words[0].lower() in ("a", "an", "the"):
        words.pop(0)
    while words and words[-1].lower() in FUNCTION_WORDS:
        words.pop()
    use = " ".join(map(outline.usage.as_in_prose, words)).strip(" ,!-–—★⭐🏆")
    return use if use and len(words) <= _MOST_WORDS else None


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in tokens(text)}


def condition_in(text: str, product: str) -> str | None:
    """ "if you travel a lot", from the sentence that names the product or else from the first that has one."""
    said = sorted((sentence for _, sentence in sentences(text)), key=lambda sentence: product not in sentence)
    return next((found[0].strip() for found in map(_CONDITION.search, said) if found), None)
