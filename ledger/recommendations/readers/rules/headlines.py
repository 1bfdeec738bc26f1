"""Splits a heading, list item or table row into its rank, its award and its product."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ledger.recommendations.parsing.document import Block
from ledger.recommendations.readers.rules.names import NAME_IN_PROSE, Usage, as_name, has_coined_word, tokens
from ledger.recommendations.readers.rules.wording import (
    ARTICLE,
    AWARD,
    BEST,
    FUNCTION_WORDS,
    NOT_AN_AWARD,
    SECTION_WORDS,
    WARNING_LABEL,
    WITHDRAWN,
)

_MARKED_RANK = r"(?:#|no\.? ?|nr\.? ?|n°|platz |top |pick |rank |number )\d{1,3}\b[.):]?"  # "#1", "No. 1"
_BARE_RANK = r"\d{1,3}(?:[.):/º°](?!\d)(?: platz:?)?| [^\w\s$€£%&+](?= )|(?= ['‘“\"]\w))"  # "1.", "1 –"
_RANK = re.compile(rf"\W{{0,3}}(?:{_MARKED_RANK}|{_BARE_RANK})\s*(?:[-–—|] )?", re.IGNORECASE)
_SEPARATOR = re.compile(
    rf" ?[:：] | ?— ?| [-–|•·] |[,.] (?=(?i:(?:{ARTICLE} )?{BEST})\b)| \(?(?=(?i:{BEST}) for\b)| \((?=(?i:{BEST})\b)"
    r"| (?:is|are) (?=(?:the|our|my) (?:best|top|favou?rite)\b[^.!]*$)"  # a heading, since it has no full stop
)
_AWARD_THEN_NAME = re.compile(rf"(.{{1,60}} ([a-z]+|Overall|Value|Budget|Pick|Choice)) ({NAME_IN_PROSE})")
_NAME_THEN_AWARD = re.compile(rf"(?!\d+ )({NAME_IN_PROSE}) (Best (?:[a-z]|Overall|Value|Budget).*)")
_LONGEST_LABEL = 90
_LONGEST_HEADLINE = 220
_MOST_PARTS = 3
_LONGEST_ODD_NAME = 5  # words


@dataclass(frozen=True, slots=True)
class Headline:
    name: str | None
    award: str = ""
    remark: str = ""  # whatever else stands beside the name
    is_ranked: bool = False
    is_against: bool = False
    is_echoed: bool = False  # the prose below repeats it letter for letter, as it would only a name


def rank_in(text: str) -> tuple[int | None, int]:
    """The number that opens a line, and where the rest of the line starts."""
    rank = _RANK.match(text)
    return (int(re.findall(r"\d+", rank[0])[0]), rank.end()) if rank else (None, 0)


def is_award(text: str) -> bool:
    label = text.lstrip("★⭐🏆🥇✓✅ ")
    is_sentence = label.endswith(("?", "!")) or re.search(r"\b(?:is|are|was|were|ist|est)\b", label)
    return len(label) <= _LONGEST_LABEL and bool(AWARD.match(label)) and not (is_sentence or NOT_AN_AWARD.match(label))


def mentions_award(text: str) -> bool:
    return any(map(is_award, _split(text)[1]))


def parts_of(text: str) -> list[str]:
    return _split(text)[1]


def _split(text: str) -> tuple[bool, list[str]]:
    """Whether the line is ranked, and its first few parts."""
    rank = _RANK.match(text)
    parts = _SEPARATOR.split(text[rank.end() if rank else 0 :][:_LONGEST_HEADLINE], maxsplit=_MOST_PARTS)
    parts = [part for part in parts[:_MOST_PARTS] if part]
    return bool(rank), _unjoined(parts[0]) if len(parts) == 1 else parts


def _unjoined(line: str) -> list[str]:
    """An award and a name that only the page's styling set apart: "Best overall Aster K1"."""
    if (both := _AWARD_THEN_NAME.fullmatch(line)) and is_award(both[1]) and both[2] not in FUNCTION_WORDS:
        return [both[1], both[3]] if " " in both[3] or has_coined_word(both[3]) else [line]
    if (both := _NAME_THEN_AWARD.fullmatch(line)) and as_name(both[1]):
        return [both[1], both[2]]
    return [line]


def as_echoed(text: str, section: Iterable[Block]) -> Headline | None:
    """A name with none of the usual shape, such as "You Need a Kettle" or "kettlectl", that the prose bears out."""
    is_ranked, parts = _split(text)
    if not parts or len(parts[0].split()) > (1 if parts[0].islower() else _LONGEST_ODD_NAME) or is_award(parts[0]):
        return None
    mid_sentence = re.compile(rf"[a-z,] {re.escape(parts[0])}(?!\w)")
    if SECTION_WORDS.issuperset(tokens(parts[0])) or not any(mid_sentence.search(block.text) for block in section):
        return None
    return Headline(parts[0], next(filter(is_award, parts), ""), is_ranked=is_ranked, is_echoed=True)


def parse_headline(text: str, usage: Usage) -> Headline:
    is_ranked, parts = _split(text)
    award = next((part for part in parts if is_award(part)), "")
    others = [part for part in parts if part != award]
    warning = next((part for part in others if len(part) < 30 and WARNING_LABEL.search(part)), "")
    others = [part for part in others if part != warning]
    if any(len(part) < 40 and WITHDRAWN.search(part) for part in parts):
        return Headline(None)

    names = [(name, part) for part in others[:2] if (name := as_name(part))]
    name, source = next((pair for pair in names if usage.is_proper(pair[0])), names[0] if names else (None, ""))
    if name and source != others[0] and not usage.is_proper(name):
        name = None
    remark = next((part for part in others if part != source), "")
    return Headline(name, award.rstrip(":)."), remark, is_ranked, bool(warning))
