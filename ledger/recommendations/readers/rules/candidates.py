"""Every stretch of a page that may be a pick's name. Most are not: choosing is left to the trees."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ledger.recommendations.parsing.document import Block
from ledger.recommendations.readers.rules.headlines import rank_in
from ledger.recommendations.readers.rules.names import MOST_WORDS, NAME_IN_PROSE, as_name, tokens
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.wording import FUNCTION_WORDS, SECTION_WORDS

SHORT_LINE = 110

_PART_BREAK = re.compile(r" ?[:：](?: |$)| ?[—–] ?| -+ ?|- | ?[|•·→] ?| ?[(\[]|[)\]] ?|[“”„\"«»]|[?!] ")
_PHRASE_BREAK = re.compile(
    r", |(?<=\w\w)\. | (?=[$€£]\s?\d)|['’]s | (?i:by|von|is|are|for|with|from|review|im test|vs\.?|and|or|/) "
)
_ARTICLE = re.compile(r"(?:the|der|die|das) ", re.IGNORECASE)
_EDGES = re.compile(r"^[^\w]+|[^\w+]+$")
_NAME = re.compile(NAME_IN_PROSE)
_LONGEST_LINE = 220
_MOST_PARTS = 4
_LONGEST_OPENING = 4  # words
_MENTIONS_TRIED = 2  # of one name in prose


@dataclass(frozen=True, slots=True)
class NameCandidate:
    name: str
    key: tuple[str, ...]
    position: int  # in `Outline.blocks`
    start: int
    part: int  # which part of its line it is in, from 0; -1 within prose
    is_whole_part: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.name)


def find_candidates(outline: Outline, known: list[tuple[int, str]]) -> list[NameCandidate]:
    """`known` are names that rules have found, each with its position."""
    found: dict[tuple[int, tuple[str, ...]], NameCandidate] = {}
    in_prose: Counter[tuple[str, ...]] = Counter()
    for position, block in enumerate(outline.blocks):
        for opener in _in_line(block, position):
            found.setdefault((position, opener.key), opener)
        for start, name in _runs(block.text, 0):
            candidate = _candidate(name, position, start, -1)
            if candidate and (position, candidate.key) not in found:
                in_prose[candidate.key] += 1
                if (block.poster or in_prose[candidate.key] <= _MENTIONS_TRIED) and outline.usage.is_proper(name):
                    found[position, candidate.key] = candidate
    for position, name in known:
        if (start := outline.blocks[position].text.find(name)) >= 0:
            found.setdefault((position, tokens(name)), NameCandidate(name, tokens(name), position, start, -1))
    named = (each for each in found.values() if each.key and each.key not in outline.people)
    return sorted(named, key=lambda each: (each.position, each.start))


def is_line(block: Block) -> bool:
    """Whether it is a label of some kind, and not prose."""
    return bool(block.level) or block.kind == "table_row" or (len(block.text) <= SHORT_LINE and block.text[-1:] != ".")


def _in_line(block: Block, position: int) -> Iterator[NameCandidate]:
    rank, at = rank_in(block.text)
    text = block.text[:_LONGEST_LINE]
    parts = list(_pieces(_PART_BREAK, text[at:], at))[: _MOST_PARTS if is_line(block) else 1]
    spans = [(at, text[at : block.lead_in], 0, True)] if block.lead_in > at else []
    for number, (start, part) in enumerate(parts):
        spans.append((start, part, number, True))
        spans += [(at, phrase, number, False) for at, phrase in list(_pieces(_PHRASE_BREAK, part, start))[:2]]
        runs = _runs(part, start)
        spans += [(at, run, number, False) for at, run in runs if is_line(block) or at <= start + len("The ")]
        if " by " in part:
            spans.append((start, part.rpartition(" by ")[0], number, False))
        if block.level and number < 2:
            words = part.split(" ")
            spans += [(start, " ".join(words[:n]), number, False) for n in range(1, _LONGEST_OPENING + 1)]
        if (name := as_name(part)) and name in part:
            spans.append((start + part.index(name), name, number, False))
    if block.level and len(parts) > 1 and text[parts[0][0] + len(parts[0][1])] == ":":
        spans.append((parts[0][0], text[parts[0][0] : parts[1][0] + len(parts[1][1])], 0, False))  # with its subtitle
    for start, span, number, is_whole in spans:
        candidate = _candidate(span, position, start, number, is_whole=is_whole, is_ranked=rank is not None)
        if candidate and (block.level or _is_set_like_a_name(candidate.name)):
            yield candidate


def _is_set_like_a_name(name: str) -> bool:
    words = name.split()
    return not words[0].islower() and 2 * sum(word.islower() for word in words) <= len(words)


def _pieces(separator: re.Pattern[str], text: str, offset: int) -> Iterator[tuple[int, str]]:
    at = 0
    for start, end in (*(gap.span() for gap in separator.finditer(text)), (len(text), 0)):
        if any(map(str.isalnum, text[at:start])):
            yield offset + at, text[at:start]
        at = end


def _runs(text: str, offset: int) -> Iterator[tuple[int, str]]:
    for run in _NAME.finditer(text):
        words = run[0].removesuffix(" I").split(" ")
        while words and words[0].lower() in FUNCTION_WORDS:
            words.pop(0)
        if name := " ".join(words):
            yield offset + text.index(name, run.start()), name


def _candidate(
    span: str, position: int, start: int, part: int, *, is_whole: bool = False, is_ranked: bool = False
) -> NameCandidate | None:
    name = _EDGES.sub("", span)
    if article := _ARTICLE.match(name):
        name = name[article.end() :]
    key = tokens(name)
    is_alone = is_whole and part == 0 and is_ranked  # "3. R" and "4. Budget" can be names
    if (len(name) < 2 and not is_whole) or not key or len(name.split()) > MOST_WORDS:
        return None
    if all(word in SECTION_WORDS or word in FUNCTION_WORDS or word.isdigit() for word in key) and not is_alone:
        return None
    if key[-1] in FUNCTION_WORDS and not is_whole:
        return None
    return NameCandidate(name, key, position, start + span.index(name), part, is_whole)
