"""Reads a document's recommendations with no model."""

from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.parsing.text import phrases, sentences
from ledger.recommendations.readers.claims import Claim
from ledger.recommendations.readers.rules.awards import PickLabel, is_top_pick, labels_of
from ledger.recommendations.readers.rules.candidates import is_line
from ledger.recommendations.readers.rules.categories import category_of
from ledger.recommendations.readers.rules.learned import shipped
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.picks import choose, gather_clues
from ledger.recommendations.readers.rules.reasons import find_drawbacks, find_faults, find_reasons
from ledger.recommendations.readers.rules.uses import condition_in, use_in

_PLAINLY_SAID = 0.8
_PROVISO = phrases(
    "(?:buy|get|choose|pick|recommend|worth) (?:it|this|them) only if",
    "only (?:buy|get|recommend|worth) (?:it|this|them) if",
)


def read_claims(document: Document) -> list[Claim]:
    """One claim for each product that the page recommends or advises against, in page order."""
    outline, learned = Outline(document), shipped()
    clues = gather_clues(outline, learned.lexicon)
    return claims_of(outline, choose(outline, clues, learned.trees.chances(clues.table)))


def claims_of(outline: Outline, groups: list[list[Sighting]]) -> list[Claim]:
    groups = sorted(groups, key=lambda group: _place(outline, group[0]))
    mains = [group[0] for group in groups]
    category = category_of(outline, [main.name for main in mains]) if mains else None
    labels = labels_of(outline, mains)
    homes = {main.position for main in mains}
    top = _top_pick(outline, groups, labels)
    return [
        _claim(outline, group, label, category, homes, is_top=group is top)
        for group, label in zip(groups, labels, strict=True)
    ]


def _place(outline: Outline, sighting: Sighting) -> tuple[int, int]:
    return sighting.position, outline.blocks[sighting.position].text.find(sighting.name)


def _claim(
    outline: Outline,
    group: list[Sighting],
    label: PickLabel | None,
    category: str | None,
    homes: set[int],
    *,
    is_top: bool,
) -> Claim:
    main, blocks = group[0], outline.blocks
    is_against = main.stance == "against"
    agreeing = [sighting for sighting in group if (sighting.stance == "against") == is_against]
    # The fullest name is the one with the brand in front; words added behind only describe.
    fuller = (each for each in agreeing if each.name.endswith(main.name) and (each is main or each.is_said))
    named = max(fuller, key=lambda each: len(each.name))
    said = (PickLabel(each.label, each.position, is_award=False) for each in agreeing if each.label)
    label = None if is_against else label or next(said, None)
    positions = (named.position, main.position, main.support, label.position if label else None)
    cited = [blocks[position].number for position in positions if position is not None]

    if main.is_reviewed:
        nearby = [blocks[main.support or main.position], *blocks]
    else:
        places = list({each.position: each for each in agreeing}.values())[:2]
        nearby = [block for sighting in places for block in _about(outline, sighting, homes)]
        # A heading alone cannot show that its pick is a past or a borrowed one; the first words about it can.
        cited += [block.number for block in nearby[:4] if not block.level and main.name in block.text][:1]
    stance, proviso = main.stance, blocks[main.position if main.support is None else main.support].text
    if stance == "pick" and (hedge := next((b for b in nearby[:4] if _PROVISO.search(b.text)), None)):
        stance, proviso = "conditional", hedge.text
        cited.append(hedge.number)
    chance = max(main.chance, _PLAINLY_SAID * any(each.is_plain for each in agreeing))
    return Claim(
        named.name,
        use_in(label.text, category, outline) if label else None,
        stance,
        tuple(dict.fromkeys(cited)),
        reasons=find_faults(main.name, nearby) if is_against else find_reasons(main.name, nearby, outline.language),
        drawbacks=() if is_against else find_drawbacks(main.name, nearby),
        category=category,
        award=label.text if label and label.is_award else None,
        rank=None if is_against else _rank(outline, group),
        top_pick=is_top,
        condition=condition_in(proviso, main.name) if stance == "conditional" else None,
        doubt=round(min(1, 2 * (1 - chance)), 2),  # a half at a chance of 0.75, below which most mistakes lie
    )


def _rank(outline: Outline, group: list[Sighting]) -> int | None:
    """From its own place, or from a numbered summary that opens a line with it."""
    places = (each.position for each in group if outline.blocks[each.position].text.find(each.name) < 12)
    return next(filter(None, (outline.ranks[position] for position in (group[0].position, *places))), None)


def _top_pick(outline: Outline, groups: list[list[Sighting]], labels: list[PickLabel | None]) -> list[Sighting] | None:
    """The first that the page calls its overall winner. Being first in a list is not winning."""
    for group, label in zip(groups, labels, strict=True):
        if group[0].stance != "against" and label and is_top_pick(label.text):
            return group
    said = (group for group in groups if group[0].stance != "against" and any(is_top_pick(s.label) for s in group))
    return None if outline.is_forum else next(said, None)


def _about(outline: Outline, sighting: Sighting, homes: set[int]) -> list[Block]:
    """The text that speaks of a sighting's product: its section, or its own sentence and those that go on from it."""
    block = outline.blocks[sighting.position]
    if not block.level and (not is_line(block) or block.kind != "paragraph" or block.poster):
        opens = 0 <= block.text.find(sighting.name) < block.lead_in
        return [Block(block.number, block.kind, block.text if opens else _from_the_name(block.text, sighting.name))]
    section = outline.section(sighting.position)
    others = (at for at in range(len(section)) if sighting.position + 1 + at in homes)
    return section[: next(others, len(section))]


def _from_the_name(text: str, name: str) -> str:
    start = end = 0
    for offset, sentence in sentences(text):
        if not end and name in sentence:
            start, end = offset, offset + len(sentence)
        elif end and sentence.startswith(("It ", "Its ", "It's ", "It’s ", "They ", "Their ", "This ")):
            end = offset + len(sentence)
        elif end:
            break
    return text[start:end]
