"""Invents short round-ups. Real ones are long, and would teach that a name is only a name if it is often repeated."""

from random import Random

from ledger.recommendations.parsing.document import Block, Document

_SYLLABLES = ("bel", "cor", "dun", "fen", "gal", "hal", "jor", "kel", "lum", "mar", "nor", "pel", "ros", "tav", "vin")
_MODELS = ("", "X{n}", "T{n}", "{n}00", "Air {n}", "One", "Go", "Home", "Classic", "Duo", "Flow", "Pro", "Studio Two")
_KINDS = ("lamp", "blender", "tent", "router", "desk fan", "backpack", "notes app")
_TITLES = ("The best {kind}s", "Best {kind}s of 2025", "The {count} best {kind}s we tried", "Our favourite {kind}s")
_AWARDS = ("Best overall", "Best for students", "Budget pick", "Best for small rooms", "Upgrade pick", "Best Value")
_SETTINGS = (
    ["## {name}"],
    ["### {name}"],
    ["## {n}. {name}"],
    ["## No. {n}: {name}"],
    ["{n}", "## {name}"],
    ["## {award}: {name}"],
    ["## {name} – {award}"],
    ["{award}", "### {name}"],
    ["## {award}", "### {name}"],
    ["## {name}", "{award}"],
    ["## {n}. {name} with Remote Control and Carry Case for Home"],
    ["## {n}. Use {name} to save time"],
    ["| {name} | ${n}9"],
)
_TEXTS = (
    "It worked well for a month, and it was easy to set up and to put away again.",
    "The {name} is sturdy and costs little.",
    "We liked how light it was, although it took us a while to find all of its settings. It is a good buy.",
    "After a week with the {name}, nobody wanted to give it back.",
)
_OPENING = "We bought a dozen of them, and lived with each for some weeks before we made up our minds."
_FURNITURE = ("How We Chose", "Summing Up", "Things To Know", "Running Costs", "About The Writer", "Care and Cleaning")
_TIPS = ("Measure First", "Read the Manual", "Mind the Weight", "Power Draw", "Spare Parts", "Shop Around")


def short_pages(count):
    """Each as its label and its document."""
    for number in range(count):
        random = Random(number)
        kind, setting, size = random.choice(_KINDS), random.choice(_SETTINGS), random.randint(2, 5)
        names = list(dict.fromkeys(_name(random) for _ in range(size)))
        if is_tips := number % 8 == 0:
            names, setting = random.sample(_TIPS, size), random.choice(_SETTINGS[:4])
        title = random.choice(_TITLES).format(kind=kind, count=size)
        lines, texts = [f"# {title}", *[_OPENING] * random.randint(0, 3)], random.sample(_TEXTS, random.randint(1, 2))
        for n, (name, award) in enumerate(zip(names, _AWARDS, strict=False), 1):
            text = [] if setting[0].startswith("|") else [_TEXTS[0] if is_tips else random.choice(texts)]
            lines += [line.format(n=n, name=name, award=award) for line in (*setting, *text)]
        for heading in random.sample(_FURNITURE, random.choice([0, 0, 1, 2])):
            lines += [f"## {heading}", _OPENING]
        picks = [] if is_tips else [{"product": name, "aliases": []} for name in names]
        label = {"url": f"https://{number}.example/", "kind": "invented", "recommended": picks}
        blocks = tuple(_block(number, line) for number, line in enumerate(lines, 1))
        yield label | {"neutral": [], "unsure_fields": []}, Document(blocks, title, "en")


def _name(random):
    brand = "".join(random.sample(_SYLLABLES, 2)).title()
    return f"{brand} {random.choice(_MODELS).format(n=random.randint(1, 9))}".strip()


def _block(number, line):
    level = len(line) - len(line.lstrip("#"))
    kind = "heading" if level else "table_row" if line.startswith("|") else "paragraph"
    return Block(number, kind, line.lstrip("#| "), level)
