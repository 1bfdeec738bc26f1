"""Describes each candidate in numbers: its words, how the page uses them, its line, its section and the page."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate
from statistics import fmean

import numpy as np

from ledger.recommendations.parsing.document import Block
from ledger.recommendations.readers.rules.candidates import NameCandidate, is_line
from ledger.recommendations.readers.rules.headlines import is_award, mentions_award, rank_in
from ledger.recommendations.readers.rules.lexicon import Lexicon
from ledger.recommendations.readers.rules.names import as_name, has_coined_word, tokens
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.series import series_of, with_series
from ledger.recommendations.readers.rules.trees import Table
from ledger.recommendations.readers.rules.wording import (
    BEST,
    CONS,
    FUNCTION_WORDS,
    PRAISE,
    PRICE,
    PROS,
    ROUND_UP_TITLE,
    SECTION_WORDS,
    SHOP_TALK,
    TIP,
    WITHDRAWN,
)

Key = tuple[str, ...]
Features = dict[str, float]

_KINDS = ("heading", "paragraph", "list_item", "table_row")
_PROS_OR_CONS = re.compile(rf"\W*(?:{PROS}|{CONS})\s*(?:[:|]|$)", re.IGNORECASE)
_PRAISE = re.compile(rf"\b{PRAISE}\b")
_BEST = re.compile(rf"\b(?:{BEST}|top|favou?rites?|alternatives)\b", re.IGNORECASE)
_HOW_TO = re.compile(r"\b(?:how to|tips|ways|steps|reasons|mistakes|ideas|benefits|why|what is|factors|types)\b", re.I)
_OWN_USE = re.compile(r"\b(?:I|my|[Ww]e|our)\b")
_LIKING = re.compile(r"\b(?:recommend|suggest|love|like|happy|favou?rite|prefer|try|look at|check out|go with|use)")
_COUNT = re.compile(r"(?<![\d$€£,.])\b(\d\d?)\b(?![,.]\d|%)")
_AFTER = ((":",), (" -", " –", " —", "–", "—"), (" (", " ["), (" |",), (",",), (" by ",), (" is ", " are "), ("'", "’"))
_NEARBY = 80  # characters


def describe(
    outline: Outline, candidates: Sequence[NameCandidate], sightings: Sequence[Sighting], lexicon: Lexicon
) -> tuple[list[str], Table]:
    """The features' names, and a row of them for each candidate."""
    page = _Page(outline, candidates, sightings, lexicon)
    whole = page.as_a_whole()
    names: list[str] = []
    rows = []
    for candidate in candidates:
        row = whole | page.line(candidate.position) | page.name(candidate) | page.place(candidate)
        names = names or list(row)
        rows.append(np.fromiter(row.values(), np.float32))
    table = np.array(rows, dtype=np.float32)
    return with_series(outline, candidates, names, table) if rows else (names, table)


def _opening_of(block: Block) -> Hashable:
    """Equal for blocks that fill the same field of a card, such as "Price: $30" and "Price: $45"."""
    return block.kind, re.sub(r"\d+", "0", block.text[:20].partition(" ")[0]) if is_line(block) else ""


class _Page:
    def __init__(
        self, outline: Outline, candidates: Sequence[NameCandidate], sightings: Sequence[Sighting], lexicon: Lexicon
    ) -> None:
        self._outline, self._lexicon, self._blocks = outline, lexicon, outline.blocks
        self._title = tokens(outline.title)
        self._wanted = int(count[1]) if (count := _COUNT.search(outline.title)) else 0
        keys = {form for each in candidates for form in (each.key, each.key[:1], each.key[-1:], each.key[:2])}
        self._found, self._followers, self._leaders = _occurrences(keys, self._blocks)
        self._series = Counter(series_of(outline, at) for at in range(len(self._blocks)))
        self._openings = [_opening_of(block) for block in self._blocks] + [None]
        self._followed = Counter((series_of(outline, at), self._openings[at + 1]) for at in range(len(self._blocks)))
        self._repeats = Counter(block.text for block in self._blocks)
        self._first_poster = next((block.poster for block in self._blocks if block.poster), None)
        self._sighted: dict[Key, list[Sighting]] = defaultdict(list)
        for sighting in sightings:
            self._sighted[tokens(sighting.name)].append(sighting)
        self._sighted_lines = {sighting.position for sighting in sightings if sighting.stance != "against"}
        marks = [_marks(block, rank) for block, rank in zip(self._blocks, outline.ranks, strict=True)]
        self._totals = {name: [0, *accumulate(mark[name] for mark in marks)] for name in marks[0]} if marks else {}
        self._lines: dict[int, Features] = {}
        self._names: dict[str, Features] = {}

    def as_a_whole(self) -> Features:
        outline = self._outline
        return {
            "title of a round-up": outline.is_round_up,
            "title of a review": outline.is_review,
            "title says best": bool(_BEST.search(outline.title)),
            "title teaches": bool(_HOW_TO.search(outline.title)),
            "title counts": self._wanted > 0,
            "english": outline.language in (None, "en"),
            "forum": self._first_poster is not None,
            "page has sightings": min(len(self._sighted_lines), 5),
        }

    def line(self, position: int) -> Features:
        if position not in self._lines:
            self._lines[position] = self._own_line(position) | self._surroundings(position)
        return self._lines[position]

    def _own_line(self, position: int) -> Features:
        block, series = self._blocks[position], series_of(self._outline, position)
        size, text = self._series[series], block.text[:200]
        return {
            "kind": _KINDS.index(block.kind),
            "level": block.level,
            "line length": len(block.text),
            "has lead-in": block.lead_in > 0,
            "ranked": self._outline.ranks[position] is not None,
            "award in line": mentions_award(text),
            "question": text.endswith("?"),
            "price in line": bool(PRICE.search(text)),
            "shop talk": bool(SHOP_TALK.search(text)),
            "withdrawn": bool(WITHDRAWN.search(text)),
            "is title": block.text == self._outline.title or block.level == 1,
            "line repeats": self._repeats[block.text],
            "line sighted": position in self._sighted_lines,
            "series size": size,
            "series off the title's count": abs(size - self._wanted) if self._wanted else -1,
            "series followed alike": self._followed[series, self._openings[position + 1]] / size,
            "first poster": block.poster is not None and block.poster == self._first_poster,
            "how far down": position / len(self._blocks),
        }

    def _surroundings(self, position: int) -> Features:
        outline, end = self._outline, self._section_end(position)
        parent = outline.parents[position]
        over = self._blocks[parent].text[:200] if parent is not None else ""
        features: Features = {
            "aside": outline.is_aside(position),
            "under a warning": outline.stance_at(position) == "against",
            "under best": bool(_BEST.search(over)),
            "under a round-up heading": bool(ROUND_UP_TITLE.search(over)),
            "under teaching": bool(_HOW_TO.search(over)),
            "under a ranked heading": any(outline.ranks[at] is not None for at in outline.headings_over(position)),
            "from its heading": position - parent if parent is not None else -1,
            "section blocks": end - position - 1,
        }
        features |= {f"section {name}": total[end] - total[position + 1] for name, total in self._totals.items()}
        for side, at in (("above", position - 1), ("below", position + 1)):
            block = self._blocks[at] if 0 <= at < len(self._blocks) else Block(0, "heading", "")
            features[f"{side} kind"] = _KINDS.index(block.kind)
            features[f"{side} length"] = len(block.text)
            features[f"{side} award"] = is_award(block.text)
            features[f"{side} offer"] = is_line(block) and bool(PRICE.search(block.text) or SHOP_TALK.match(block.text))
        is_awarded = features["above award"] or features["below award"]
        features["award nearby"] = is_awarded or mentions_award(self._blocks[position].text[:200])
        return features

    def _section_end(self, position: int) -> int:
        if self._blocks[position].level:
            return position + 1 + len(self._outline.section(position))
        following = range(position + 1, min(position + 6, len(self._blocks)))
        return next((at for at in following if self._blocks[at].level), following.stop)

    def name(self, candidate: NameCandidate) -> Features:
        if candidate.name not in self._names:
            self._names[candidate.name] = self._words(candidate.name, candidate.key) | self._use(candidate)
        return self._names[candidate.name]

    def _words(self, name: str, key: Key) -> Features:
        words = name.split()
        common = [self._lexicon.commonness(word) for word in key if not word.isdigit()] or [0.0]
        proper = [self._lexicon.commonness(word.title()) - self._lexicon.commonness(word) for word in key]
        return {
            "words": len(words),
            "letters": len(name),
            "lower-case words": fmean(word.islower() for word in words),
            "capitals only": name.isupper(),
            "coined": has_coined_word(name),
            "opens with a digit": name[0].isdigit(),
            "has a digit": any(map(str.isdigit, name)),
            "punctuated": bool(re.search(r"[,:;(?!]", name)),
            "shaped like a name": as_name(name) == name,
            "is an award": is_award(name),
            "opens with a small word": key[0] in FUNCTION_WORDS,
            "opens with an order": bool(TIP.match(name)),
            "opens with a gerund": key[0].endswith("ing"),
            "small words": sum(word in FUNCTION_WORDS for word in key),
            "section words": fmean(word in SECTION_WORDS for word in key),
            "ends in a section word": key[-1] in SECTION_WORDS,
            "ends in a plural": key[-1].endswith("s"),
            "first word common": common[0],
            "last word common": common[-1],
            "rarest word": min(common),
            "commonest word": max(common),
            "words common": fmean(common),
            "first word proper": proper[0],
            "words proper": fmean(proper),
        }

    def _use(self, candidate: NameCandidate) -> Features:
        key, usage = candidate.key, self._outline.usage
        places = self._found[key]
        kinds = Counter(self._blocks[at].kind if is_line(self._blocks[at]) else "prose" for at in places)
        capitals = [usage.share_of_capitals(word) for word in key]
        sightings = self._sighted.get(key, [])
        return {
            "used as a name": usage.is_proper(candidate.name),
            "used as ordinary words": usage.is_ordinary(candidate.name),
            "first word capitalised": capitals[0],
            "last word capitalised": capitals[-1],
            "least capitalised": min(capitals),
            "blocks with it": len(places),
            "share of blocks with it": len(places) / len(self._blocks),
            **{f"in {kind}": kinds[kind] for kind in (*_KINDS, "prose")},
            "share of its first word": len(places) / max(1, len(self._found[key[:1]])),
            "share of its last word": len(places) / max(1, len(self._found[key[-1:]])),
            "always followed alike": _most_alike(self._followers[key]),
            "always led alike": _most_alike(self._leaders[key]),
            "in the title": fmean(word in self._title for word in key),
            "last word in the title": key[-1] in self._title or f"{key[-1]}s" in self._title,
            "sighted by layout": any(each.stance != "against" and not each.is_said for each in sightings),
            "recommended in words": sum(each.stance != "against" and each.is_said for each in sightings),
            "advised against": any(each.stance == "against" for each in sightings),
        }

    def place(self, candidate: NameCandidate) -> Features:
        position, key = candidate.position, candidate.key
        block, end = self._blocks[position], self._section_end(position)
        before = block.text[max(0, candidate.start - _NEARBY) : candidate.start]
        after = block.text[candidate.end : candidate.end + _NEARBY]
        below = next((each.text for each in self._blocks[position + 1 : end] if not is_line(each)), "")
        next_word = after.split(" ")[1] if after.startswith(" ") else ""
        features: Features = {
            "part": candidate.part,
            "after its rank": candidate.start - rank_in(block.text)[1],
            "after a maker's by": " by " in before,
            "whole part": candidate.is_whole_part,
            "start": candidate.start,
            "rest of line": len(block.text) - candidate.end,
            "is the lead-in": block.lead_in > 0 and abs(block.lead_in - candidate.end) <= 2,
            "followed by": next((number for number, marks in enumerate(_AFTER, 1) if after.startswith(marks)), 0),
            "next word capitalised": next_word[:1].isupper() or next_word[:1].isdigit(),
            "next word common": self._lexicon.commonness(next_word.lower()) if next_word else -1,
            "after a word": before[-2:-1].isalpha(),
            "after an article": before.lower().endswith(("the ", " a ", "my ")),
            "after by or at": before.lower().endswith(("by ", "at ", "from ", "on ", "in ", "with ", "to ")),
            "after a colon": before.endswith(": "),
            "own use nearby": bool(_OWN_USE.search(before)),
            "liking before": bool(_LIKING.search(before)),
            "praise after": bool(_PRAISE.search(after)),
            "sighted here": any(each.position == position for each in self._sighted.get(key, [])),
            "opens the text below": below[:200].casefold().find(key[0]),
            "first naming": bisect_left(self._found[key], position),
        }
        for name, form in (
            ("it", key),
            ("its first word", key[:1]),
            ("its opening", key[:2]),
            ("its last word", key[-1:]),
        ):
            places = self._found[form]
            inside = bisect_left(places, end) - bisect_left(places, position + 1)
            features[f"section has {name}"] = inside
            features[f"section's share of {name}"] = inside / max(1, len(places) - 1)
        return features


def _marks(block: Block, rank: int | None) -> dict[str, int]:
    line = block.text[:200] if is_line(block) else ""
    return {
        "length": len(block.text),
        "headings": block.level > 0,
        "ranked headings": block.level > 0 and rank is not None,
        "pros or cons": bool(_PROS_OR_CONS.match(block.text)),
        "prices": bool(PRICE.search(block.text[:400])),
        "shop links": bool(SHOP_TALK.match(line)),
        "fields": ":" in block.text[:25],
    }


def _occurrences(
    keys: set[Key], blocks: Iterable[Block]
) -> tuple[dict[Key, list[int]], dict[Key, Counter[str]], dict[Key, Counter[str]]]:
    """For each key: the positions of the blocks that hold it, and the words that follow and lead it there."""
    openings = {key[:length] for key in keys for length in range(1, len(key) + 1)}
    found: dict[Key, list[int]] = defaultdict(list)
    followers: dict[Key, Counter[str]] = defaultdict(Counter)
    leaders: dict[Key, Counter[str]] = defaultdict(Counter)
    for position, block in enumerate(blocks):
        words = ("", *tokens(block.text), "")
        for start in range(1, len(words) - 1):
            end = start + 1
            while (key := words[start:end]) in openings:
                if key in keys:
                    if found[key][-1:] != [position]:
                        found[key].append(position)
                    followers[key][words[end]] += 1
                    leaders[key][words[start - 1]] += 1
                end += 1
    return found, followers, leaders


def _most_alike(neighbours: Counter[str]) -> float:
    """Near 1 where the name is only a piece of a longer one."""
    counts = [count for word, count in neighbours.items() if word and word not in FUNCTION_WORDS]
    return max(counts, default=0) / max(1, neighbours.total())
