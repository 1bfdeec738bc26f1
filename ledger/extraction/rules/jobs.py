"""Words the job that a product is recommended for, from its award and the page's title."""

import re

from ledger.extraction.rules.names import tokens
from ledger.extraction.rules.outline import Outline
from ledger.extraction.rules.wording import ARTICLE, BEST, FUNCTION_WORDS, REVIEW_TITLE, SECTION_WORDS
from ledger.reading.text import any_of

UNSTATED = "general use"

_TITLE_PARTS = re.compile(r" ?[:：?!] | [-–—|] ")
_BEFORE_THE_TOPIC = re.compile(rf"^.*?\b(?:{BEST}|top|favou?rite)\b(?: \d+)? |^(?:{ARTICLE} )?\d+\+? ", re.IGNORECASE)
_AFTERTHOUGHT = any_of(
    r"(?:(?:of|in|for|de|en|del|für) )?20\d\d, we, i, you can, that, who, according, tested, reviewed, compared",
    "right now, im test, im vergleich",
)
_AFTER_THE_TOPIC = re.compile(rf"(?: {_AFTERTHOUGHT}\b|[,;] ).*", re.IGNORECASE)
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
# Words that rank a product without saying what for.
_RANKING = any_of(
    f"{BEST}, the, our, my, top, overall, pick, choice, option, buy, clear, winner, favou?rite, recommend(?:ed|ation)",
    r"runner[- ]up, also (?:great|good|excellent), \w+['’]s, editors['’]?, all[- ]a?round(?:er)?, ideal, great, good",
    "current, new, personal, main, first, second, next, highly, one",
)
_RANKING_WORDS = re.compile(rf"(?<![\w-]){_RANKING}(?![\w-]):? ?", re.IGNORECASE)
_QUALIFIER = re.compile(
    any_of(
        r"budget, value, cheap(?:er)?, premium, upgrade, luxury, splurge, free, smart, compact, small, large, travel",
        r"\w+-\w+, most \w+, \w+(?:est|less|able|ing|al|ic)",
    )
)
_PURPOSE_OPENS = re.compile(r"(?<![\w-])(?=(?:for|if|under|on|with|to):? )", re.IGNORECASE)
_MOST_WORDS = 10


def topic_of(outline: Outline) -> str:
    """What the page is about: "electric kettles" from "The 7 Best Electric Kettles of 2026, Tested"."""
    parts = _TITLE_PARTS.split(_BRACKETS.sub("", outline.title))
    part = next((part for part in parts if _BEFORE_THE_TOPIC.search(part)), parts[0])
    return _tidy(_BEFORE_THE_TOPIC.sub("", part, count=1), outline)


def kind_of(product: str, outline: Outline) -> str:
    """What a reviewed product is: "travel kettle" from "The Aster K1 is a travel kettle that folds"."""
    opening = " ".join(block.text for block in outline.blocks[:8])
    description = r" is an? ((?:[a-z-]+ ){0,3}?[a-z-]+)(?=[,.]| (?:that|with|for|which|from|and)\b)"
    if described := re.search(re.escape(product) + description, opening):
        return described[1]
    rest = REVIEW_TITLE.sub("", _TITLE_PARTS.split(outline.title)[0].replace(product, ""))
    return _tidy(rest, outline) if re.search(r"[^\W\d]{3}", rest) else ""


def job_for(label: str, topic: str, outline: Outline) -> str:
    """The label where it stands alone ("Best travel kettle"), else the label with the topic ("Best for travel")."""
    if outline.language not in (None, "en"):
        purpose = re.sub(rf"^(?:{ARTICLE} )?{BEST} ", "", label, flags=re.IGNORECASE)
        return _tidy(purpose if " " in purpose and purpose != label else topic, outline) or UNSTATED
    lead, *rest = _PURPOSE_OPENS.split(label.partition(" for most")[0], maxsplit=1)
    kind = _tidy(_RANKING_WORDS.sub("", lead), outline)
    purpose = _tidy("".join(rest).replace(":", ""), outline)
    subject = _PURPOSE_OPENS.split(topic, maxsplit=1)[0].strip() if purpose else topic
    if not kind or (_QUALIFIER.fullmatch(kind) and _stems(kind).isdisjoint(_stems(subject))):
        kind = f"{kind} {subject}"
    elif subject and not purpose and SECTION_WORDS.issuperset(tokens(kind)):
        return f"{subject} for {kind}"  # "Best battery life" praises a quality, and names no kind of product
    return f"{kind.strip()} {purpose}".strip() or UNSTATED


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in tokens(text)}


def _tidy(text: str, outline: Outline) -> str:
    words = _AFTER_THE_TOPIC.sub("", text).strip(" .,:;…-–—★⭐🏆").split()[:_MOST_WORDS]
    while words and words[-1].lower() in FUNCTION_WORDS:
        words.pop()
    return " ".join(map(outline.usage.as_in_prose, words))
