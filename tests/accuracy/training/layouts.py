"""Sets a labelled page the way another site would, so that few pages teach many layouts."""

import re
from dataclasses import replace

from ledger.recommendations.parsing.text import sentences
from ledger.recommendations.readers.rules.headlines import rank_in


def other_layouts(blocks, label, random):
    """Each as its blocks and its label."""
    if label["kind"] in ("forum", "review", "invented"):
        return
    for layout in (random.choice([unnumbered, without_headings]), run_in, terse):
        if (changed := layout(blocks, random)) and changed != blocks:
            yield changed, label
    if label["recommended"] and random.random() < 0.4:
        yield with_plain_names(unnumbered(blocks, random) if random.random() < 0.5 else blocks, label, random)


def unnumbered(blocks, random):
    kept = (block for block in blocks if not block.text.isdigit())
    return [replace(b, text=b.text[rank_in(b.text)[1] :] or b.text) if b.level else b for b in kept]


def without_headings(blocks, random):
    """As bold lines, plain lines or list items."""
    blocks = unnumbered(blocks, random) if random.random() < 0.6 else blocks
    form = random.choice([{"level": 6}, {"level": 0, "kind": "paragraph"}, {"level": 0, "kind": "list_item"}])
    return [replace(block, **form) if block.level > 1 else block for block in blocks]


def run_in(blocks, random):
    """Each heading opens its first paragraph, and the rest of its section goes."""
    blocks = unnumbered(blocks, random) if random.random() < 0.7 else blocks
    kind, joint = random.choice(["paragraph", "list_item"]), random.choice([": ", " – ", ". ", " - "])
    is_bold, kept = random.random() < 0.7, []
    for heading, below in _sections(blocks):
        text = f"{heading.text}{joint}{below.text}" if below else heading.text
        line = replace(heading, text=text, kind=kind, level=0, lead_in=len(heading.text) * is_bold)
        kept.append(line if below and heading.level > 1 else heading)
    return kept


def terse(blocks, random):
    """A few headings, each with one sentence."""
    blocks = unnumbered(blocks, random) if random.random() < 0.5 else blocks
    sections = [(heading, below) for heading, below in _sections(blocks) if below and heading.level > 1]
    level = max(range(2, 7), key=lambda level: sum(len(b.text) for h, b in sections if h.level == level))
    sections = [section for section in sections if section[0].level == level]
    start = random.randrange(max(1, len(sections) // 2))
    kept = [block for block in blocks[:3] if block.level == 1]
    for heading, below in sections[start : start + random.randint(2, 6)]:
        kept += [heading, replace(below, text=next(sentences(below.text))[1], lead_in=0)]
    return kept


def with_plain_names(blocks, label, random):
    """Calls the picks by ordinary words, as books, games and shows are called. Returns the blocks and their label."""
    words = sorted({word for block in blocks for word in re.findall(r"(?<= )[a-z]{4,9}(?= )", block.text)})
    forms = ["{}", "{} {}", "{} {}", "The {} {}", "{} of {}", "{} and {}", "{} in the {}", "{}: The {} {}"]
    picks, names = [], {}
    for pick in label["recommended"] if len(words) > 50 else ():
        name = random.choice(forms).format(*map(str.title, random.sample(words, 3)))
        names |= dict.fromkeys([pick["product"], *pick["aliases"]], name)
        picks.append({"product": name, "aliases": [name.removeprefix("The ")]})
    if not names:
        return blocks, label
    any_name = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
    renamed = [replace(block, text=any_name.sub(lambda found: names[found[0]], block.text)) for block in blocks]
    return renamed, label | {"recommended": picks}


def _sections(blocks):
    for at, block in enumerate(blocks):
        if block.level:
            below = next((each for each in blocks[at + 1 : at + 8] if each.level or len(each.text) > 80), None)
            yield block, below if below and not below.level else None
