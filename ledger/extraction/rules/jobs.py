"""Words the job that a product is recommended for, from its award and the page's title."""

import re

from ledger.extraction.rules.names import tokens
from ledger.extraction.rules.wording import ARTICLE, BEST, REVIEW_TITLE
from ledger.reading.text import any_of

UNSTATED = "general use"

_TITLE_PARTS = re.compile(r" ?[:：?!] | [-–—|] ")
_BEFORE_THE_TOPIC = re.compile(rf"^.*?\b(?:{BEST}|top|favou?rite)\b(?: \d+)? |^(?:{ARTICLE} )?\d+\+? ", re.IGNORECASE)
_AFTER_THE_TOPIC = re.compile(
    r",? (?:(?:of|in|for|de|en|del|für) )?20\d\d\b.*|, .*| (?:we|i|you can|that|according|tested|reviewed|im test|im vergleich)\b.*",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
# Words that rank a product without saying what for.
_RANKING = any_of(
    f"{BEST}, the, our, my, top, overall, pick, choice, option, buy, clear, winner, favou?rite, recommend(?:ed|ation)",
    r"runner[- ]up, also (?:great|good|excellent), editor['’]?s['’]?, all[- ]a?round(?:er)?, ideal, (?:great|good)(?= for)",
)
_RANKING_WORDS = re.compile(rf"(?<![\w-]){_RANKING}(?![\w-]):? ?", re.IGNORECASE)
_QUALIFIER = re.compile(r"budget|value|cheap(?:est)?|premium|upgrade|luxury|high-end|mid-range|free|most \w+|\w+est")
_PREPOSITION = re.compile(r"(?:for|if|under|on|with|to) ")
_MOST_WORDS = 10


def topic_of(title: str, language: str | None) -> str:
    """What the page is about: "electric kettles" from "The 7 Best Electric Kettles of 2026, Tested"."""
    parts = _TITLE_PARTS.split(_BRACKETS.sub("", title))
    part = next((part for part in parts if _BEFORE_THE_TOPIC.search(part)), parts[0])
    return _tidy(_AFTER_THE_TOPIC.sub("", _BEFORE_THE_TOPIC.sub("", part, count=1)), language)


def kind_of(product: str, title: str, opening: str) -> str:
    """What a reviewed product is: "travel kettle" from "The Aster K1 is a travel kettle that folds"."""
    described = re.search(
        rf"{re.escape(product)} is an? ((?:[a-z-]+ ){{0,3}}?[a-z-]+)(?=[,.]| (?:that|with|for|which|from)\b)", opening
    )
    if described:
        return described[1]
    rest = REVIEW_TITLE.sub("", _TITLE_PARTS.split(title)[0].replace(product, ""))
    return _tidy(rest, None) if re.search(r"[^\W\d]{3}", rest) else UNSTATED


def job_for(label: str, topic: str, language: str | None) -> str:
    if language not in (None, "en"):
        purpose = re.sub(rf"^(?:{ARTICLE} )?{BEST} ", "", label, flags=re.IGNORECASE)
        return _tidy(purpose if " " in purpose and purpose != label else topic, language) or UNSTATED
    lead, *rest = re.split(r"(?i)\b(?=(?:for|if|under|on|with|to):? )", label, maxsplit=1)
    purpose = _tidy(_RANKING_WORDS.sub("", lead) + "".join(rest).replace(":", ""), language)
    if not purpose or not topic:
        return purpose or topic or UNSTATED
    subject = topic.partition(" for ")[0]
    if _PREPOSITION.match(purpose):
        return f"{subject} {purpose}"
    names_the_subject = {word.rstrip("s") for word in tokens(subject)} & {word.rstrip("s") for word in tokens(purpose)}
    return f"{purpose} {topic}" if not names_the_subject and _QUALIFIER.fullmatch(purpose) else purpose


def _tidy(text: str, language: str | None) -> str:
    words = text.strip(" .,:;…-–—★⭐🏆").split()[:_MOST_WORDS]
    if language == "de":  # its nouns keep their capitals
        return " ".join(words)
    return " ".join(word.lower() if word.istitle() or word[1:].islower() else word for word in words)
