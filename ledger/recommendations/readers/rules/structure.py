"""Finds the picks that a page's layout announces: in headings, award labels, lists and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise

from ledger.recommendations.parsing.text import sentences
from ledger.recommendations.readers.claims import Stance
from ledger.recommendations.readers.rules.headlines import Headline, as_echoed, is_award, mentions_award, parse_headline
from ledger.recommendations.readers.rules.names import NAME_IN_PROSE, as_name, has_coined_word, tokens
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.wording import (
    CONS,
    FUNCTION_WORDS,
    PRICE,
    PROS,
    ROUND_UP_TITLE,
    SHOP_TALK,
    TIP,
)

_PRODUCT_FIELD = re.compile(rf"(?:{PROS}|{CONS}|pric(?:e|ing)|best for|key features|specs)\s*(?::|$)", re.IGNORECASE)
_NAME = re.compile(NAME_IN_PROSE)
_OFFER = re.compile(rf"{PRICE.pattern}|(?i:^(?:(?:check|see|view) (?:\w+ )?price|buy (?:now|on|at|from))\b)")
_SHORT_LINE = 100
_CARD_LENGTH = 4  # blocks from an award label to its product's name


def in_headings(outline: Outline) -> list[Sighting]:
    """Headings that name products. Like headings vouch for each other, which is how a plain word passes as a name."""
    series: dict[tuple[int, str], list[tuple[int, Headline]]] = defaultdict(list)
    counted: Counter[int] = Counter()  # by level: "2 Aster K1" is ranked if it follows "1 Birch Two"
    for position, block in enumerate(outline.blocks):
        if block.level and block.text != outline.title and not outline.is_aside(position):
            headline = parse_headline(block.text, outline.usage)
            number, _, rest = block.text.partition(" ")
            if not headline.is_ranked and number.lstrip("0") == str(counted[block.level] + 1):
                counted[block.level] += 1
                headline = replace(parse_headline(rest, outline.usage), is_ranked=True)
            if headline.is_ranked and not (headline.name and outline.usage.is_proper(headline.name)):
                headline = as_echoed(block.text, outline.section(position)[:4]) or headline
            form = "ranked" if headline.is_ranked else "award" if headline.award or headline.is_against else "plain"
            series[block.level, form].append((position, headline))

    sightings: dict[int, Sighting] = {}
    for key, members in sorted(series.items(), key=lambda item: (item[0][0], item[0][1] == "plain")):
        # What comes under a product's heading is about that product: its plans, its rivals, its features.
        free = [
            (at, headline)
            for at, headline in members
            if headline.award or sightings.keys().isdisjoint(outline.headings_over(at))
        ]
        for position, headline in _products_among(outline, free, key[1]):
            sightings[position] = replace(_sighting(outline, position, headline), series=key)
    return [sighting for _, sighting in sorted(sightings.items())]


def _products_among(outline: Outline, members: list[tuple[int, Headline]], form: str) -> list[tuple[int, Headline]]:
    named = [(position, headline, headline.name) for position, headline in members if headline.name]
    proper = {position for position, headline, name in named if headline.is_echoed or outline.usage.is_proper(name)}
    sold = {position for position, _, _ in named if _reads_like_a_product(outline, position)}
    if form == "award":
        vouched = len(proper) * 2 >= len(named)
        return [
            (at, headline)
            for at, headline, name in named
            if vouched or at in proper or not outline.usage.is_ordinary(name)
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
            at for at, headline, name in named if headline.award or (at in sold and not outline.usage.is_ordinary(name))
        }
        vouched = len(likely) >= min(2, len(members)) and len(likely) * 2 >= len(members)
        is_terse = len(named) == len(members) >= 3 and all(_is_unfamiliar(outline, headline) for _, headline in members)
        return [(position, headline) for position, headline, _ in named if vouched or is_terse]
    title = " ".join(tokens(outline.title))
    chosen = [
        (position, headline)
        for position, headline, name in named
        if (" ".join(tokens(name)) not in title or has_coined_word(name))
        and (
            _is_subject(outline, position, name, position in proper, position in sold)
            or (position in sold and _is_unfamiliar(outline, headline) and _opens_with_text(outline, position))
        )
    ]
    is_series = len(chosen) >= 3 or (len(chosen) == 2 and len(named) <= 4)
    return [
        (position, headline) for position, headline in chosen if is_series or outline.stance_at(position) == "against"
    ]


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


def _sighting(outline: Outline, position: int, headline: Headline) -> Sighting:
    stance: Stance = "against" if headline.is_against else outline.stance_at(position)
    is_purpose = headline.remark.lower().startswith(("for ", "if you"))
    if stance == "pick" and headline.remark.lower().startswith("if you"):
        stance = "conditional"
    label = headline.award or (headline.remark if is_purpose else "")
    return Sighting(headline.name or "", position, stance, label, is_plain=bool(headline.award) and outline.is_round_up)


def under_awards(outline: Outline) -> Iterator[Sighting]:
    """Product cards, where the award is one line and the name another; and lines such as "Best overall: Aster K1"."""
    for position, block in enumerate(outline.blocks):
        if not mentions_award(block.text) or block.text == outline.title or outline.is_aside(position):
            continue
        headline = parse_headline(block.text, outline.usage)
        if not headline.award:
            continue
        if (
            headline.name
            and not block.level
            and (outline.usage.is_proper(headline.name) or _is_unfamiliar(outline, headline))
        ):
            yield _sighting(outline, position, headline)
        elif not headline.name and not headline.remark and block.kind in ("heading", "paragraph"):
            yield from _on_the_card(outline, position, headline.award)


def _on_the_card(outline: Outline, position: int, award: str) -> Iterator[Sighting]:
    above = outline.blocks[position - 1] if position else None
    if above and above.level and not outline.blocks[position].level and parse_headline(above.text, outline.usage).name:
        return  # the award is the subtitle of the product above it
    for at in range(position + 1, min(position + 1 + _CARD_LENGTH, len(outline.blocks))):
        block = outline.blocks[at]
        if len(block.text) > _SHORT_LINE or block.kind == "table_row" or _PRODUCT_FIELD.match(block.text):
            return
        headline = parse_headline(block.text, outline.usage)
        if headline.award or headline.is_ranked or (block.kind == "list_item" and headline.remark):
            return
        if headline.name and not SHOP_TALK.search(block.text) and outline.usage.is_proper(headline.name):
            yield Sighting(headline.name, at, outline.stance_at(at), award, position, is_plain=outline.is_round_up)
            return


def under_categories(outline: Outline, taken: set[int]) -> list[Sighting]:
    """A series of headings such as "The best kettle for travel", whose products only the text below them names."""
    sightings = []
    for position, (block, below) in enumerate(pairwise(outline.blocks)):
        if block.level < 2 or below.level or not is_award(block.text) or outline.is_aside(position):
            continue
        is_taken = not taken.isdisjoint(range(position, position + len(outline.section(position)) + 1))
        if not is_taken and (name := _first_name_in(outline, next(sentences(below.text))[1], after="the ")):
            stance = outline.stance_at(position)
            sightings.append(Sighting(name, position + 1, stance, block.text, support=position, series="categories"))
    return sightings if outline.is_round_up and len({sighting.name for sighting in sightings}) >= 2 else []


def _first_name_in(outline: Outline, text: str, after: str = "") -> str | None:
    for match in _NAME.finditer(text):
        words = list(dropwhile(lambda word: word.lower() in FUNCTION_WORDS, match[0].split()))
        name = as_name(" ".join(words))
        if name and outline.usage.is_proper(name) and text[: text.find(name)].lower().endswith(after):
            return name
    return None


def in_lists(outline: Outline) -> Iterator[Sighting]:
    """Runs of list items, paragraphs or table rows that each open with a product."""
    runs: dict[tuple[int | None, str, bool], list[tuple[int, Headline]]] = defaultdict(list)
    for position, block in enumerate(outline.blocks):
        if block.level or outline.is_aside(position):
            continue
        headline = parse_headline(block.text, outline.usage)
        if block.lead_in and not headline.name:
            headline = parse_headline(block.text[: block.lead_in], outline.usage)
        if headline.is_ranked and not headline.name:
            headline = replace(headline, name=_first_name_in(outline, block.text[:_SHORT_LINE]))
        is_set_off = (
            headline.remark or block.lead_in or (headline.name == block.text and _has_offer_below(outline, position))
        )
        if block.kind != "paragraph" or headline.is_ranked or (headline.name and is_set_off):
            runs[outline.parents[position], block.kind, headline.is_ranked].append((position, headline))
    for key, run in runs.items():
        heading = outline.blocks[key[0]].text[:200] if key[0] is not None else outline.title
        named = [
            (position, headline)
            for position, headline in run
            if headline.name and _opens_with(outline, position, headline.name)
        ]
        sure = sum(
            outline.usage.is_proper(headline.name or "") or _is_unfamiliar(outline, headline) for _, headline in named
        )
        is_introduced = (
            ROUND_UP_TITLE.search(heading) or outline.stance_at(run[0][0]) == "against" or key[1] == "table_row"
        )
        if is_introduced and sure >= 2 and sure * 3 >= len(run) * 2:
            yield from (replace(_sighting(outline, position, headline), series=key) for position, headline in named)


def _has_offer_below(outline: Outline, position: int) -> bool:
    return any(
        len(block.text) < 60 and _OFFER.search(block.text) for block in outline.blocks[position + 1 : position + 2]
    )


def _opens_with(outline: Outline, position: int, name: str) -> bool:
    return outline.blocks[position].text.find(name) < 12 and not outline.usage.is_ordinary(name)


def _is_unfamiliar(outline: Outline, headline: Headline) -> bool:
    """Two capitalised words that the prose never uses, on a page too terse to repeat its names."""
    words = (headline.name or "").split()
    if len(words) < 2 or TIP.match(words[0]) or words[0].endswith("ing"):
        return False
    return as_name(words[0]) is not None and not outline.usage.is_ordinary(words[0])
