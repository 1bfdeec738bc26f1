"""Finds the picks that a page's layout announces: in headings, award labels, lists and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise

from ledger.extraction.claims import Stance
from ledger.extraction.rules.entries import Entry, as_echoed, is_award, mentions_award, parse_entry
from ledger.extraction.rules.names import NAME_IN_PROSE, as_name, has_coined_word, tokens
from ledger.extraction.rules.outline import Finding, Outline
from ledger.extraction.rules.wording import ADVICE, CONS, FUNCTION_WORDS, PRICE, PROS, ROUND_UP_TITLE, SHOP_TALK
from ledger.reading.text import sentences

_PRODUCT_FIELD = re.compile(rf"(?:{PROS}|{CONS}|pric(?:e|ing)|best for|key features|specs)\s*(?::|$)", re.IGNORECASE)
_PURPOSE = re.compile(r"(?:best|ideal) for:? \S.*", re.IGNORECASE)
_CATEGORY = re.compile(r"(?:\d+\. )?((?:best (?:\w+ ){0,3})?for \D{3,60})", re.IGNORECASE)
_NAME = re.compile(NAME_IN_PROSE)
_OFFER = re.compile(rf"{PRICE.pattern}|(?i:^(?:(?:check|see|view) (?:\w+ )?price|buy (?:now|on|at|from))\b)")
_SHORT_LINE = 100
_CARD_LENGTH = 4  # blocks from an award label to its product's name


def in_headings(outline: Outline) -> list[Finding]:
    """Headings that name products. Like headings vouch for each other, which is how a plain word passes as a name."""
    series: dict[tuple[int, str], list[tuple[int, Entry]]] = defaultdict(list)
    counted: Counter[int] = Counter()  # by level: "2 Aster K1" is ranked if it follows "1 Birch Two"
    for position, block in enumerate(outline.blocks):
        if block.level and block.text != outline.title and not outline.is_aside(position):
            entry = parse_entry(block.text, outline.usage)
            number, _, rest = block.text.partition(" ")
            if not entry.is_ranked and number.lstrip("0") == str(counted[block.level] + 1):
                counted[block.level] += 1
                entry = replace(parse_entry(rest, outline.usage), is_ranked=True)
            if entry.is_ranked and not (entry.name and outline.usage.is_proper(entry.name)):
                entry = as_echoed(block.text, outline.section(position)[:4]) or entry
            form = "ranked" if entry.is_ranked else "award" if entry.award or entry.is_against else "plain"
            series[block.level, form].append((position, entry))

    findings: dict[int, Finding] = {}
    for key, members in sorted(series.items(), key=lambda item: (item[0][0], item[0][1] == "plain")):
        # What comes under a product's heading is about that product: its plans, its rivals, its features.
        free = [
            (at, entry) for at, entry in members if entry.award or findings.keys().isdisjoint(outline.headings_over(at))
        ]
        for position, entry in _products_among(outline, free, key[1]):
            findings[position] = replace(_finding(outline, position, entry), series=key)
    return [_with_nearby_label(outline, finding) for _, finding in sorted(findings.items())]


def _products_among(outline: Outline, members: list[tuple[int, Entry]], form: str) -> list[tuple[int, Entry]]:
    named = [(position, entry, entry.name) for position, entry in members if entry.name]
    proper = {position for position, entry, name in named if entry.is_echoed or outline.usage.is_proper(name)}
    sold = {position for position, _, _ in named if _reads_like_a_product(outline, position)}
    if form == "award":
        vouched = len(proper) * 2 >= len(named)
        return [
            (at, entry) for at, entry, name in named if vouched or at in proper or not outline.usage.is_ordinary(name)
        ]

    introduced = any(
        ROUND_UP_TITLE.search(outline.blocks[heading].text[:200])
        for position, _, _ in named[:1]
        for heading in outline.headings_over(position)
    )
    if not (outline.is_round_up or introduced or (len(sold & proper) >= 3 and not outline.is_review)):
        return []
    if form == "ranked":
        likely = proper | {
            at for at, entry, name in named if entry.award or (at in sold and not outline.usage.is_ordinary(name))
        }
        vouched = len(likely) >= min(2, len(members)) and len(likely) * 2 >= len(members)
        is_terse = len(named) == len(members) >= 3 and all(_is_unfamiliar(outline, entry) for _, entry in members)
        return [(position, entry) for position, entry, _ in named if vouched or is_terse]
    title = " ".join(tokens(outline.title))
    chosen = [
        (position, entry)
        for position, entry, name in named
        if (" ".join(tokens(name)) not in title or has_coined_word(name))
        and (
            _is_subject(outline, position, name, position in proper, position in sold)
            or (position in sold and _is_unfamiliar(outline, entry) and _opens_with_text(outline, position))
        )
    ]
    is_series = len(chosen) >= 3 or (len(chosen) == 2 and len(named) <= 4)
    return [(position, entry) for position, entry in chosen if is_series or outline.stance_at(position) == "against"]


def _is_subject(outline: Outline, position: int, name: str, is_proper: bool, is_sold: bool) -> bool:
    """Whether an unranked, unlabelled heading names what its section is about."""
    section = outline.section(position)
    if not section:
        return False
    if is_proper:
        words = [word for word in name.split() if not word.islower()]
        return is_sold or has_coined_word(name) or any(word in block.text for block in section[:6] for word in words)
    has_fields = sum(bool(_PRODUCT_FIELD.match(block.text)) for block in section[:25]) >= 2
    is_category = section[0].level in (2, 3, 4, 5) and not _PRODUCT_FIELD.match(section[0].text)
    return has_fields and not is_category and not outline.usage.is_ordinary(name)


def _opens_with_text(outline: Outline, position: int) -> bool:
    return any(not block.level for block in outline.section(position)[:1])


def _reads_like_a_product(outline: Outline, position: int) -> bool:
    """Whether a price, a shop link or pros and cons come with it."""
    return bool(PRICE.search(outline.blocks[position].text)) or any(
        _PRODUCT_FIELD.match(block.text) or (len(block.text) < 60 and _OFFER.search(block.text))
        for block in outline.section(position)[:25]
    )


def _finding(outline: Outline, position: int, entry: Entry) -> Finding:
    stance: Stance = "against" if entry.is_against else outline.stance_at(position)
    is_purpose = entry.remark.lower().startswith(("for ", "if you"))
    if stance == "pick" and entry.remark.lower().startswith("if you"):
        stance = "conditional"
    return Finding(entry.name or "", position, stance, entry.award or (entry.remark if is_purpose else ""))


def _with_nearby_label(outline: Outline, finding: Finding) -> Finding:
    """Take the award from the line under the heading, a "Best for:" line in its section, or the heading above."""
    if finding.label:
        return finding
    for offset, block in enumerate(outline.section(finding.position)[:12], 1):
        is_subtitle = offset == 1 and not block.level and is_award(block.text)
        if is_subtitle or (len(block.text) <= _SHORT_LINE and _PURPOSE.match(block.text)):
            return replace(finding, label=block.text, support=finding.position + offset)
    parent = outline.parents[finding.position]
    if parent is not None and (category := _CATEGORY.fullmatch(outline.blocks[parent].text)):
        return replace(finding, label=category[1], support=parent)
    return finding


def under_awards(outline: Outline) -> Iterator[Finding]:
    """Product cards, where the award is one line and the name another; and lines such as "Best overall: Aster K1"."""
    for position, block in enumerate(outline.blocks):
        if not mentions_award(block.text) or block.text == outline.title or outline.is_aside(position):
            continue
        entry = parse_entry(block.text, outline.usage)
        if not entry.award:
            continue
        if entry.name and not block.level and outline.usage.is_proper(entry.name):
            yield _finding(outline, position, entry)
        elif not entry.name and not entry.remark and block.kind in ("heading", "paragraph"):
            yield from _on_the_card(outline, position, entry.award)


def _on_the_card(outline: Outline, position: int, award: str) -> Iterator[Finding]:
    above = outline.blocks[position - 1] if position else None
    if above and above.level and not outline.blocks[position].level and parse_entry(above.text, outline.usage).name:
        return  # the award is the subtitle of the product above it
    for at in range(position + 1, min(position + 1 + _CARD_LENGTH, len(outline.blocks))):
        block = outline.blocks[at]
        if len(block.text) > _SHORT_LINE or block.kind == "table_row" or _PRODUCT_FIELD.match(block.text):
            return
        entry = parse_entry(block.text, outline.usage)
        if entry.award or entry.is_ranked or (block.kind == "list_item" and entry.remark):
            return
        if entry.name and not SHOP_TALK.search(block.text) and outline.usage.is_proper(entry.name):
            yield Finding(entry.name, at, outline.stance_at(at), award, support=position)
            return


def under_categories(outline: Outline, taken: set[int]) -> list[Finding]:
    """A series of headings such as "The best kettle for travel", whose products only the text below them names."""
    findings = []
    for position, (block, below) in enumerate(pairwise(outline.blocks)):
        if block.level < 2 or below.level or not is_award(block.text) or outline.is_aside(position):
            continue
        is_taken = not taken.isdisjoint(range(position, position + len(outline.section(position)) + 1))
        if not is_taken and (name := _first_name_in(outline, next(sentences(below.text))[1], after="the ")):
            stance = outline.stance_at(position)
            findings.append(Finding(name, position + 1, stance, block.text, support=position, series="categories"))
    return findings if outline.is_round_up and len({finding.name for finding in findings}) >= 2 else []


def _first_name_in(outline: Outline, text: str, after: str = "") -> str | None:
    for match in _NAME.finditer(text):
        words = list(dropwhile(lambda word: word.lower() in FUNCTION_WORDS, match[0].split()))
        name = as_name(" ".join(words))
        if name and outline.usage.is_proper(name) and text[: text.find(name)].lower().endswith(after):
            return name
    return None


def in_lists(outline: Outline) -> Iterator[Finding]:
    """Runs of list items, paragraphs or table rows that each open with a product."""
    runs: dict[tuple[int | None, str, bool], list[tuple[int, Entry]]] = defaultdict(list)
    for position, block in enumerate(outline.blocks):
        if block.level or outline.is_aside(position):
            continue
        entry = parse_entry(block.text, outline.usage)
        if block.lead_in and not entry.name:
            entry = parse_entry(block.text[: block.lead_in], outline.usage)
        if entry.is_ranked and not entry.name:
            entry = replace(entry, name=_first_name_in(outline, block.text[:_SHORT_LINE]))
        is_set_off = entry.remark or block.lead_in or (entry.name == block.text and _has_offer_below(outline, position))
        if block.kind != "paragraph" or entry.is_ranked or (entry.name and is_set_off):
            runs[outline.parents[position], block.kind, entry.is_ranked].append((position, entry))
    for key, run in runs.items():
        heading = outline.blocks[key[0]].text[:200] if key[0] is not None else outline.title
        named = [
            (position, entry) for position, entry in run if entry.name and _opens_with(outline, position, entry.name)
        ]
        sure = sum(outline.usage.is_proper(entry.name or "") or _is_unfamiliar(outline, entry) for _, entry in named)
        is_introduced = (
            ROUND_UP_TITLE.search(heading) or outline.stance_at(run[0][0]) == "against" or key[1] == "table_row"
        )
        if is_introduced and sure >= 2 and sure * 3 >= len(run) * 2:
            yield from (replace(_finding(outline, position, entry), series=key) for position, entry in named)


def _has_offer_below(outline: Outline, position: int) -> bool:
    return any(
        len(block.text) < 60 and _OFFER.search(block.text) for block in outline.blocks[position + 1 : position + 2]
    )


def _opens_with(outline: Outline, position: int, name: str) -> bool:
    return outline.blocks[position].text.find(name) < 12 and not outline.usage.is_ordinary(name)


def _is_unfamiliar(outline: Outline, entry: Entry) -> bool:
    """Two capitalised words that the prose never uses, on a page too terse to repeat its names."""
    words = (entry.name or "").split()
    if len(words) < 2 or ADVICE.match(words[0]) or words[0].endswith("ing"):
        return False
    return as_name(words[0]) is not None and not outline.usage.is_ordinary(words[0])
