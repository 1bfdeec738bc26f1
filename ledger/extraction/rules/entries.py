"""Splits a heading, list item or table row into its rank, its award and its product."""

import re
from dataclasses import dataclass

from ledger.extraction.rules.names import Usage, as_name
from ledger.extraction.rules.wording import AWARD, BEST, NOT_AN_AWARD, WARNING_LABEL, WITHDRAWN

_RANK = re.compile(
    r"\W{0,3}(?:(?:#|no\.? ?|nr\.? ?|n°|platz |top )\d{1,3}\b[.):]?|\d{1,3}(?:[.):](?!\d)(?: platz:?)?| [-–—|]))\s*(?:[-–—|] )?",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(
    rf" ?[:：] | ?— ?| [-–|•·] |[,.] (?=(?i:(?:the )?{BEST})\b)| \(?(?=(?i:{BEST}) for\b)| \((?=(?i:{BEST})\b)"
)
_LONGEST_LABEL = 90
_MOST_PARTS = 3


@dataclass(frozen=True, slots=True)
class Entry:
    name: str | None
    award: str = ""
    remark: str = ""  # whatever else stands beside the name
    is_ranked: bool = False
    is_against: bool = False


def is_award(text: str) -> bool:
    label = text.lstrip("★⭐🏆🥇✓✅ ")
    is_sentence = label.endswith(("?", "!")) or re.search(r"\b(?:is|are|was|were|ist|est)\b", label)
    return len(label) <= _LONGEST_LABEL and bool(AWARD.match(label)) and not (is_sentence or NOT_AN_AWARD.match(label))


def parse_entry(text: str, usage: Usage) -> Entry:
    rank = _RANK.match(text)
    parts = [part for part in _SEPARATOR.split(text[rank.end() if rank else 0 :][:400]) if part][:_MOST_PARTS]
    award = next((part for part in parts if is_award(part)), "")
    others = [part for part in parts if part != award]
    warning = next((part for part in others if len(part) < 30 and WARNING_LABEL.search(part)), "")
    others = [part for part in others if part != warning]
    if any(len(part) < 40 and WITHDRAWN.search(part) for part in parts):
        return Entry(None)

    names = [(name, part) for part in others[:2] if (name := as_name(part))]
    name, source = next((pair for pair in names if usage.is_proper(pair[0])), names[0] if names else (None, ""))
    if name and source != others[0] and not usage.is_proper(name):
        name = None
    remark = next((part for part in others if part != source), "")
    return Entry(name, award.rstrip(":)."), remark, bool(rank), bool(warning))
