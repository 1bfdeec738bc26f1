"""Reads the review of a single product: the title names it, and the closing words judge it."""

import re
from collections.abc import Iterator

from ledger.language.passages import verdict_of
from ledger.recommendations.parsing.text import phrases, sentences
from ledger.recommendations.readers.claims import Stance
from ledger.recommendations.readers.rules.names import MOST_WORDS, NAME_IN_PROSE, as_name, tokens
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.reasons import is_mostly_praise
from ledger.recommendations.readers.rules.wording import (
    BEST,
    CONS,
    FUNCTION_WORDS,
    REVIEW_TITLE,
    SECTION_WORDS,
    TRIAL_TITLE,
    WITHDRAWN,
)

_VERDICT_HEADING = phrases(
    r"verdict, conclusi\w+, bottom line, final (?:thoughts|words?), should you (?:buy|get), worth, recommend, summary",
    "wrap(?:ping)?[- ]up, fazit, notre avis, veredicto, verdetto, conclusão, podsumowanie, omdöme, slutsats",
)
_WEIGHING_HEADING = phrases(f"verdict, final thoughts, should you (?:buy|get), worth, fazit, notre avis, ^{CONS}")
_SCORE = re.compile(r"(?<![\d/.,])(\d\d?(?:[.,]\d)?) ?(?:/|out of|von|sur) ?(5|10)(?![\d/])")
_SCORE_LINE = phrases(r"score, rating, overall, verdict, wertung, note, ^\d")
_TITLE_PARTS = re.compile(r" ?[:?!] | [-–—|] | ?[(\[]")
_ELIDED_ARTICLE = re.compile(r" (?:l|d|dell)['’]")
_END_OF_SUBJECT = re.compile(r"(?i) (?:worth|for|with|any good|after|von|long-term|in-depth|honest|20\d\d)\b|, ")
_OF_MANY = re.compile(rf"\b(?:{BEST}|top \d+|alternatives|vs|versus|compared)\b|^\d\d? ", re.IGNORECASE)
_OWN_TRIAL = phrases(
    r"(?:i|we)(?:['’]ve| have)?(?: been)? (?:test|tri|try|us|play|wor|bought|read|review|receiv|spent|found)\w*",
    r"(?:my|our) (?:test\w*|review|time with|experience), review (?:unit|copy|sample), getestet, ausprobiert",
    r"(?:im|unserem) (?:praxis)?test, test(?:wagen|gerät|fahrt|muster), testé, probado, provato",
)
_STANCES: dict[str, Stance] = {"recommends": "pick", "conditional": "conditional", "against": "against"}
_GOOD_SCORE = 0.75
_POOR_SCORE = 0.6
_CLOSING_BLOCKS = 6
# How sure each kind of evidence makes it.
_SAID, _UNANNOUNCED, _ONLY_PRAISED = 0.9, 0.5, 0.5


def in_review(outline: Outline) -> Sighting | None:
    name = reviewed_product(outline)
    position = next((at for at, block in enumerate(outline.blocks) if name and name in block.text), None)
    if name is None or position is None:
        return None
    chance = _SAID if is_announced(outline) else _UNANNOUNCED
    verdict = _verdict(outline)
    if verdict is None:
        is_scored_poorly = any(score < _POOR_SCORE for _, score in _scores(outline))
        if (
            is_scored_poorly
            or not (is_announced(outline) or _weighs_it_up(outline))
            or not is_mostly_praise(outline.blocks)
        ):
            return None
        chance = _ONLY_PRAISED
    support, stance = verdict or (position, _STANCES["recommends"])
    if stance != "against" and any(WITHDRAWN.search(block.text) for block in outline.blocks[:6] if block.level):
        return None
    home = support if name in outline.blocks[support].text else position
    return Sighting(name, home, stance, support=support, is_reviewed=True, chance=chance)


def reviewed_product(outline: Outline) -> str | None:
    """Where the title does not call it a review, the author must try the product or weigh it up."""
    if outline.is_forum:
        return None
    if is_announced(outline):
        names = [name for name in _named_by_title(outline) if not _OF_MANY.search(name)]
        is_named = (name for name in names if outline.usage.is_proper(name) or _times_named(outline, name) > 1)
        return next(is_named, None) or next(
            (name for name in names if _times_named(outline, name) or not outline.usage.is_ordinary(name)), None
        )
    is_tried = any(_OWN_TRIAL.search(block.text) for block in outline.blocks)
    if _OF_MANY.search(outline.title) or not (is_tried or _weighs_it_up(outline)):
        return None
    names = [name for name in _names_in(outline.title) if outline.usage.is_proper(name)]
    return max((name for name in names if _times_named(outline, name) >= 2), key=len, default=None)


def is_announced(outline: Outline) -> bool:
    """By the title, in the part that does not speak of many products."""
    is_marked = REVIEW_TITLE.search(outline.title) or TRIAL_TITLE.match(outline.title)
    return bool(is_marked) and not _OF_MANY.search(_TITLE_PARTS.split(outline.title)[0])


def _weighs_it_up(outline: Outline) -> bool:
    return any(block.level > 1 and _WEIGHING_HEADING.search(block.text[:100]) for block in outline.blocks)


def _named_by_title(outline: Outline) -> Iterator[str]:
    """What stands before the word "review", then what follows it."""
    marker = REVIEW_TITLE.search(outline.title) or TRIAL_TITLE.match(outline.title)
    assert marker
    before = _TITLE_PARTS.split(outline.title[: marker.start()].rstrip(" :-–—|(["))[-1]
    after = _TITLE_PARTS.split(
        _ELIDED_ARTICLE.sub(" ", outline.title[marker.end() :]).lstrip(" :-–—|").removeprefix("de ")
    )
    # Of two parts, the one that the text dwells on is the subject. The other names a column or an author.
    for side in (before, *sorted(after[:2], key=lambda part: -_times_named(outline, part) if part else 0)):
        words = _END_OF_SUBJECT.split(side)[0].strip(" ,?").split()
        while words and (words[0].lower() in FUNCTION_WORDS or words[0].lower() in ("honest", "full", "neue")):
            if _times_named(outline, " ".join(words), exactly=True) and words[0].lower() != "the":
                break  # "Through the Looking Glass"
            words.pop(0)
        name = " ".join(words)
        if len(words) <= MOST_WORDS and not (name.islower() or SECTION_WORDS.issuperset(tokens(name))):
            is_whole = side is before and (len(words) <= 3 or _times_named(outline, name, exactly=True))
            yield from filter(None, (as_name(name), name if is_whole else None, next(_names_in(name), None)))


def _names_in(title: str) -> Iterator[str]:
    """A title may have a capital on every word, so each opening of a run of capitals is tried."""
    for run in re.finditer(NAME_IN_PROSE, title):
        words = run[0].split()
        while words and words[0].lower() in FUNCTION_WORDS:
            words.pop(0)
        yield from filter(None, (as_name(" ".join(words[:end])) for end in range(len(words), 0, -1)))


def _times_named(outline: Outline, name: str, *, exactly: bool = False) -> int:
    texts = (block.text for block in outline.blocks if not block.level and block.text != outline.title)
    return sum(name in text or (not exactly and name.isupper() and name.title() in text) for text in texts)


def _verdict(outline: Outline) -> tuple[int, Stance] | None:
    """The first judgement under a verdict heading, else a good score, else one in the closing or opening lines."""
    blocks = outline.blocks
    headings = [at for at, block in enumerate(blocks) if block.level > 1 and _VERDICT_HEADING.search(block.text)]
    headed = [at + offset for at in reversed(headings[-5:]) for offset in range(1, len(outline.section(at)[:10]) + 1)]
    edges = [*range(max(0, len(blocks) - _CLOSING_BLOCKS), len(blocks)), *range(min(_CLOSING_BLOCKS, len(blocks)))]
    position, score = next(_scores(outline), (0, 0))
    scored: tuple[int, Stance] | None = (position, "pick") if score >= _GOOD_SCORE else None
    return _judgement(outline, headed) or scored or _judgement(outline, edges)


def _judgement(outline: Outline, positions: list[int]) -> tuple[int, Stance] | None:
    for position in positions:
        for _, sentence in sentences(outline.blocks[position].text[:3000]):
            if stance := _STANCES.get(verdict_of(sentence) or ""):
                return position, stance
    return None


def _scores(outline: Outline) -> Iterator[tuple[int, float]]:
    for position, block in enumerate(outline.blocks):
        score = _SCORE.search(block.text) if len(block.text) < 40 and _SCORE_LINE.search(block.text) else None
        if score and (share := float(score[1].replace(",", ".")) / int(score[2])) <= 1:
            yield position, share
