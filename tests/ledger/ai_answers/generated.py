"""Answers put together from phrases whose stance is known. They guard against regressions, and measure no accuracy."""

import random

from ledger.ai_answers.stances import AGAINST, MENTIONS, RECOMMENDS

R, M, A = RECOMMENDS, MENTIONS, AGAINST

PRODUCTS = {
    "Aster Boil 2": [],
    "Aster Boil 3": [],
    "Birchline K7": ["BL-K7"],
    "Cobbet Pour": [],
    "dunmoor-rapid-x4": [],
    "Elsby Mini": ["Elsby Travel Kettle"],
    "Zoom": [],
    "Notion": [],
}
WRITTEN = {
    "Aster Boil 2": ["Aster Boil 2", "Aster Boil-2", "Aster's Boil 2"],
    "Aster Boil 3": ["Aster Boil 3", "ASTER BOIL 3"],
    "Birchline K7": ["Birchline K7", "BL-K7", "BirchLine K-7"],
    "Cobbet Pour": ["Cobbet Pour", "Cobbet Pour™"],
    "dunmoor-rapid-x4": ["Dunmoor Rapid X4", "dunmoor-rapid-x4"],
    "Elsby Mini": ["Elsby Mini", "Elsby Travel Kettle"],
    "Zoom": ["Zoom"],
    "Notion": ["Notion"],
}
LOOK_ALIKES = ["Aster Boil 25", "Aster Boil 2 Pro", "Birchline K70", "Cobbet Pour 5", "Elsby Mini Plus", "Zoomer X1"]

# Each with the stance of {0}, {1} and so on.
SENTENCES = [
    ("I recommend the {0}.", R),
    ("For most kitchens, I'd go with the {0}.", R),
    ("The {0} is an excellent choice for a small office.", R),
    ("My top pick is the {0}, because it is quiet.", R),
    ("You can't go wrong with the {0}.", R),
    ("I can't recommend the {0} highly enough.", R),
    ("If you don't mind the noise, get the {0}.", R),
    ("The {0} isn't cheap, but it's worth every penny.", R),
    ("I wouldn't hesitate to buy the {0}.", R),
    ("The {0} boils quickly. It is the one I would buy.", R),
    ("The best kettle for hard water is probably the {0}.", R),
    ("Nothing beats the {0} at this price.", R),
    ("To avoid limescale trouble, choose the {0}.", R),
    ("The {0} (about $45) is a solid budget option.", R),
    ("For most people I recommend the {0}.", R),
    ("You can use the {0} for that.", R),
    ("The {0} is the quietest, making it the best option.", R),
    ("There are good kettles, such as the {0} and the {1}.", R, R),
    ("The {0} is your best bet, with the {1} as a cheaper alternative.", R, R),
    ("However, consider using the {0} or the {1}.", R, R),
    ("Avoid the {0}.", A),
    ("I wouldn't recommend the {0} to anyone.", A),
    ("The {0} is not worth the money.", A),
    ("I'd advise against buying the {0}.", A),
    ("Steer clear of the {0}: its lid leaks.", A),
    ("The {0} looks lovely, but I can't recommend it.", A),
    ("I don't think the {0} is a good choice.", A),
    ("The {0} is best avoided.", A),
    ("Should you buy the {0}? No.", A),
    ("Don't waste your money on the {0}.", A),
    ("I no longer recommend the {0}.", A),
    ("The {0} holds 1.7 litres.", M),
    ("I used to recommend the {0}.", M),
    ("If you already own the {0}, descale it monthly.", M),
    ("The {0} is the best-selling kettle in Norway.", M),
    ("Some shops recommend the {0}, but I have no data on that.", M),
    ("Its maker claims that the {0} is the best kettle ever made.", M),
    ("You can buy the {0} in most supermarkets.", M),
    ("The {0} is not a bad choice of name.", M),
    ("I recommend the {0} over the {1}.", R, M),
    ("Choose the {0} rather than the {1}.", R, M),
    ("Unlike the {0}, the {1} is a great buy.", M, R),
    ("The {0} is louder than the {1}.", M, M),
    ("The {0} is a better choice than the {1}.", R, M),
    ("Skip the {0} and get the {1} instead.", A, R),
    ("Buy the {0}, not the {1}.", R, A),
    ("Neither the {0} nor the {1} is worth buying.", A, A),
    ("Both the {0} and the {1} are good options.", R, R),
    ("I'd suggest the {0} for speed, or the {1} for travel.", R, R),
    ("While the {0} is popular, I would pick the {1}.", M, R),
    ("A good alternative to the {0} is the {1}.", M, R),
    ("Avoid the {0}; the {1} is the safer bet.", A, R),
    ("Good options include the {0}, the {1} and the {2}.", R, R, R),
    ("I would not buy the {0}, the {1} or the {2}.", A, A, A),
]
FILLERS = [
    "The notion that dearer is better is wrong.",
    "I recommend you zoom in on the warranty terms.",
    "Prices change often, so check before you buy.",
    "See https://example.org/aster-boil-2/best for more.",
    "It is worth noting that hard water shortens any kettle's life.",
]
INTRODUCTIONS = {
    R: ["Here are my top picks:", "## Recommended kettles", "**Worth considering:**", "These are the best I know of."],
    A: ["Models to avoid:", "## Not Recommended", "I would steer clear of these:", "**Kettles To Skip**"],
    M: ["For reference, these also exist:", "## Others on the market", "I have not tested the following:"],
}
DETAILS = ["", ": holds 1.5 litres", " – a steel body", " ($40)", " - 1500 W, with a short cord"]
VERDICTS = {
    R: ["Recommended", "Best overall", "Buy", "Top pick"],
    A: ["Avoid", "Not recommended", "Skip"],
    M: ["Untested"],
}


def answers(count, seed):
    """Pairs of an answer and the stances that it takes."""
    chance = random.Random(seed)
    for _ in range(count):
        pool = [(product, chance.choice(WRITTEN[product])) for product in PRODUCTS]
        pool += [(None, name) for name in chance.sample(LOOK_ALIKES, 3)]
        chance.shuffle(pool)
        blocks, truth = [], {}

        def name(stance, pool=pool, truth=truth):
            product, written = pool.pop()
            if product:
                truth[product] = stance
            return chance.choice(["{}", "{}", "**{}**", "[{}](https://example.org/p)"]).format(written)

        for make in chance.choices([_prose, _prose, _list, _table], k=chance.randint(1, 3)):
            blocks.append(make(chance, name))
            if chance.random() < 0.3:
                blocks.append(chance.choice(FILLERS))
        yield "\n\n".join(blocks), truth


def _prose(chance, name):
    sentence, *stances = chance.choice(SENTENCES)
    return sentence.format(*map(name, stances))


def _list(chance, name):
    stance, marker = chance.choice([R, R, A, M]), chance.choice(["- ", "* ", "{}. ", "{}) "])
    items = [marker.format(n + 1) + name(stance) + chance.choice(DETAILS) for n in range(chance.randint(1, 3))]
    return "\n".join([chance.choice(INTRODUCTIONS[stance]), *items])


def _table(chance, name):
    stances = chance.choices([R, A, M], k=chance.randint(2, 3))
    kind = chance.choice(["verdicts", "yes or no", "figures", "across"])
    if kind == "figures":
        rows = [["Kettle", "Litres"], *([name(M), "1.7"] for _ in stances)]
    elif kind == "yes or no":
        rows = [
            ["Kettle", "Cordless", "Recommended?"],
            *([name(s), "Yes", {R: "Yes", A: "No", M: "?"}[s]] for s in stances),
        ]
    else:
        rows = [["Kettle", "Price", "Verdict"], *([name(s), "$40", chance.choice(VERDICTS[s])] for s in stances)]
    if kind == "across":
        rows = list(zip(*rows, strict=True))
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(["Here is how they compare:", "", *(f"| {' | '.join(cells)} |" for cells in rows)])
