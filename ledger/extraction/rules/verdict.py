"""Reads the review of a single product: the title names it, and the closing words judge it."""

import re

from ledger.extraction.claims import Stance
from ledger.extraction.rules.names import NAME_IN_PROSE, as_name, has_coined_word
from ledger.extraction.rules.outline import Finding, Outline
from ledger.extraction.rules.wording import NEGATION, REVIEW_TITLE, TRIAL_TITLE, WITHDRAWN
from ledger.reading.text import phrases, sentences

_VERDICT_HEADING = phrases(
    r"verdict, conclusi\w+, bottom line, final (?:thoughts|words?), should you (?:buy|get), worth, recommend, summary",
    "wrap(?:ping)?[- ]up, fazit, notre avis, veredicto, verdetto, conclusão, podsumowanie, omdöme, slutsats",
)
_APPROVAL = phrases(
    r"recommend(?:ed)?, worth (?:it|buying|the \w+|every \w+), (?:one of )?the best, must-have",
    "editors?['’]?s?['’]? choice",
    r"(?:great|excellent|good|solid|fantastic|superb|outstanding) (?:[\w-]+ )?(?:choice|buy|value|option|pick)",
    r"is (?:an? )?(?:excellent|superb|fantastic|outstanding|great), buy it, should buy, (?:kauf)?empf[eo]hl\w+",
    r"überzeugt, recommand\w+, excel+ente?, recom(?:ie|e)nd\w+, consigli\w+, ottim[oa], aanrader, poleca\w+",
    r"rekommender\w+, (?:gran|buena|boa) compra, (?:merece|vale) (?:la|a) pena, would buy (?:it|them) again",
    r"(?:can['’]t|cannot|won['’]t) (?:go wrong|be disappointed|regret)",
    r"(?:can['’]t|cannot) recommend [\w ]{1,30} enough",
)
_DISAPPROVAL = phrases(
    r"avoid it, skip it, look elsewhere, (?:hard|difficult|impossible) to recommend, save your money, steer clear",
    "better (?:options|alternatives|choices), finger weg, à éviter, afrader",
    r"(?:déconseill|desaconse[jl]|sconsigli|odradz|avråd)\w+, abzuraten",
)
# In these languages the "not" comes after the verb.
_LATE_NEGATION = re.compile(r"(?: \w+){0,3} (?:nicht|pas|inte)\b(?! nur| seulement| bara)")
_RESERVATION = phrases("if you, if your, only (?:if|for), as long as, unless, provided, wenn, si vous")
_SCORE = re.compile(r"(?<![\d/.,])(\d\d?(?:[.,]\d)?) ?(?:/|out of|von|sur) ?(5|10)(?![\d/])")
_SCORE_LINE = phrases(r"score, rating, overall, verdict, wertung, note, ^\d")
_ELIDED_ARTICLE = re.compile(r" (?:l|d|dell)['’]")
_GOOD_SCORE = 0.75
_CLOSING_BLOCKS = 6


def in_review(outline: Outline) -> Finding | None:
    name = _reviewed_product(outline)
    if name is None:
        return None
    position = next((at for at, block in enumerate(outline.blocks) if name in block.text), None)
    verdict = _verdict(outline)
    if position is None or verdict is None:
        return None
    support, stance = verdict
    if stance != "against" and any(WITHDRAWN.search(block.text) for block in outline.blocks[:6] if block.level):
        return None
    return Finding(name, support if name in outline.blocks[support].text else position, stance, support=support)


def _reviewed_product(outline: Outline) -> str | None:
    marker = REVIEW_TITLE.search(outline.title)
    if not marker:
        return _tried_product(outline)
    before = re.split(r": | [-–—|] ", outline.title[: marker.start()].rstrip(" :-–—|"))[-1]
    rest = _ELIDED_ARTICLE.sub(" ", outline.title[marker.end() :]).lstrip(" :-–—|")
    after = re.search(NAME_IN_PROSE, re.split(r" ?: | [-–—|] ", rest)[0])
    names = (as_name(before), as_name(after[0]) if after else None)
    return next((name for name in names if name and outline.usage.is_proper(name)), None)


def _tried_product(outline: Outline) -> str | None:
    """From a title such as "Is the Aster K1 worth it?", which may have a capital on every word."""
    opening = TRIAL_TITLE.match(outline.title)
    rest = re.split(r"(?i) (?:worth|for|and|any good)\b|[?:]", outline.title[opening.end() :])[0] if opening else ""
    name = as_name(rest)
    return name if name and has_coined_word(name) else None


def _verdict(outline: Outline) -> tuple[int, Stance] | None:
    """The first judgement under a verdict heading, else in the closing or opening lines, else a good score."""
    blocks = outline.blocks
    headings = [at for at, block in enumerate(blocks) if block.level > 1 and _VERDICT_HEADING.search(block.text)]
    places = [at + offset for at in reversed(headings[-5:]) for offset in range(1, len(outline.section(at)[:10]) + 1)]
    places += [*range(max(0, len(blocks) - _CLOSING_BLOCKS), len(blocks)), *range(min(_CLOSING_BLOCKS, len(blocks)))]
    for position in places:
        for _, sentence in sentences(blocks[position].text[:3000]):
            if stance := _judgement(sentence):
                return position, stance
    for position, block in enumerate(blocks):
        if len(block.text) < 40 and _SCORE_LINE.search(block.text) and (score := _SCORE.search(block.text)):
            is_good = _GOOD_SCORE <= float(score[1].replace(",", ".")) / int(score[2]) <= 1
            return (position, "pick") if is_good else None
    return None


def _judgement(sentence: str) -> Stance | None:
    if sentence.endswith("?"):
        return None
    is_reserved = bool(_RESERVATION.search(sentence))
    approval = _APPROVAL.search(sentence)
    is_denied = approval and (
        NEGATION.search(re.split(r"[,;:]| but ", sentence[: approval.start()])[-1])
        or _LATE_NEGATION.match(sentence, approval.end())
    )
    if _DISAPPROVAL.search(sentence) or is_denied:
        return None if is_reserved else "against"
    if approval:
        return "conditional" if is_reserved else "pick"
    return None
