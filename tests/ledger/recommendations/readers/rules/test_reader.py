import pytest

from ledger.recommendations.readers.claims import Claim, Reason
from ledger.recommendations.readers.rules.reader import read_claims
from tests.ledger.recommendations.parsing.pages import TITLE, page, read


def claims(article: str, title: str = TITLE) -> list[Claim]:
    return read_claims(read(page(article, title=title)))


def stances(article: str, title: str = TITLE) -> list[tuple[str, str]]:
    return [(claim.product, claim.stance) for claim in claims(article, title)]


def products(article: str, title: str = TITLE) -> list[str]:
    return [claim.product for claim in claims(article, title)]


def sections(*headings: str, text: str = "It boiled a litre in three minutes.") -> str:
    return "".join(f"<h2>{heading}</h2><p>{text}</p>" for heading in headings)


@pytest.mark.parametrize(
    ("heading", "award", "use", "rank", "is_top"),
    [
        ("Best overall: Aster K1", "Best overall", None, None, True),
        ("Best Budget Kettle: Aster K1 ($30)", "Best Budget Kettle", "budget", None, False),
        ("Budget pick – Aster K1", "Budget pick", "budget", None, False),
        ("3. Aster K1 — Best for Travel", "Best for Travel", "travel", 3, False),
        ("Aster K1 (Best for tea)", "Best for tea", "tea", None, False),
        ("Best battery life: Aster K1", "Best battery life", "battery life", None, False),
        ("Best kettle for most people: Aster K1", "Best kettle for most people", None, None, True),
        ("#1 Aster K1 review", None, None, 1, False),
        ("Runner-up: the Aster K1", "Runner-up", None, None, False),
    ],
)
def test_a_heading_gives_a_whole_row(heading, award, use, rank, is_top):
    (claim,) = claims(sections(heading))
    reason = Reason("boiled a litre in three minutes", 7)
    fields = {"category": "electric kettle", "award": award, "rank": rank, "top_pick": is_top, "doubt": claim.doubt}
    assert claim == Claim("Aster K1", use, "pick", (6,), (reason,), **fields)


def test_ranked_headings_vouch_for_a_name_that_is_an_ordinary_word():
    assert products(sections("1. Aster K1", "2. Water", "3. BirchPot")) == ["Aster K1", "Water", "BirchPot"]


def test_ranked_names_need_not_be_repeated_in_the_prose():
    names = ["Aster Classic", "Birch Voyager", "Cedar Gooseneck"]
    assert products(sections(*(f"{rank}. {name}" for rank, name in enumerate(names, 1)))) == names


def test_plain_headings_count_when_the_prose_treats_them_as_names():
    article = "".join(sections(name, text=f"We left {name} on all day.") for name in ("Aster", "Birch", "Cedar"))
    assert products(sections("Water Temperature", "Key Features") + article + sections("Final Thoughts")) == [
        *("Aster", "Birch", "Cedar")
    ]
    assert products(article, title="Three factories close in one week") == []


@pytest.mark.parametrize(
    "article",
    [
        sections("1. Descale Often", "2. Use Cold Water", "3. Check the Lid"),
        sections("1. Capacity", "2. Boiling Speed", "3. Noise Level"),
        sections("Best practices", "Best for: Small Kitchens", "What is the best kettle?"),
        "<h2>The competition</h2><h3>Gorse G1</h3><p>It leaked.</p><h3>Gorse G2</h3><p>It leaked too.</p>",
        sections("Former top pick: Gorse G1", "1. Gorse G2 (discontinued)"),
    ],
    ids=["tips", "criteria", "advice", "competition", "past picks"],
)
def test_headings_that_pick_nothing(article):
    assert products(article) == []


def test_a_card_cites_its_name_and_its_award():
    card = '<div><p>Best for travel</p><a href="/x">See price at Potshop</a><h3>Aster K1</h3></div>'
    assert [(claim.product, claim.award, claim.blocks) for claim in claims(card)] == [
        ("Aster K1", "Best for travel", (8, 6))
    ]


def test_the_first_words_about_a_pick_are_cited_with_its_heading():
    (claim,) = claims(sections("Also great: Aster K1", text="We used to recommend the Aster K1."))
    assert claim.blocks == (6, 7)


def test_an_award_under_a_name_belongs_to_that_name():
    article = "<h2>1. Aster K1</h2><p>Best for tea</p><h2>2. Birch B2</h2><p>Best for coffee</p>"
    assert [claim.use for claim in claims(article)] == ["tea", "coffee"]


@pytest.mark.parametrize(
    "article",
    [
        "<ul><li>Best overall: Aster K1</li><li>Best value: Birch B2</li></ul>",
        "<ol><li><b>Aster K1</b> – boils fast</li><li><b>Birch B2</b> – pours well</li></ol>",
        "<table><tr><th>Model<th>Price<tr><td>Aster K1<td>$30<tr><td>Birch B2<td>$40</table>",
        "<p>1. Aster K1. It boils fast.</p><p>2. Birch B2. It pours well.</p>",
    ],
    ids=["awards", "list", "table", "paragraphs"],
)
def test_lists_and_tables(article):
    assert products(article) == ["Aster K1", "Birch B2"]


def test_short_names_fold_and_sibling_models_do_not():
    article = sections("Best overall: Brisk 2", "Upgrade pick: Aster Brisk 2 Pro")
    assert products(article + "<p>We recommend the Aster Brisk 2.</p>") == ["Aster Brisk 2", "Aster Brisk 2 Pro"]


@pytest.mark.parametrize(
    ("sentence", "stance"),
    [
        ("We recommend the Aster K1 for small kitchens.", "pick"),
        ("Our top pick is the Aster K1.", "pick"),
        ("The Aster K1 is our favourite kettle.", "pick"),
        ("The Aster K1 is the best kettle we tried.", "pick"),
        ("If you travel a lot, get the Aster K1.", "conditional"),
        ("We don’t recommend the Aster K1.", "against"),
        ("Avoid the Aster K1, which leaks.", "against"),
        ("Wir empfehlen den Aster K1.", "pick"),
        ("Nous recommandons la Aster K1.", "pick"),
        ("We used to recommend the Aster K1.", None),
        ("Last year, our top pick was the Aster K1.", None),
        ("According to its maker, the Aster K1 is the best kettle.", None),
        ("“We recommend the Aster K1,” a salesman told us.", None),
        ("We do not think the Aster K1 is the best kettle.", None),
        ("We recommend descaling the Aster K1.", None),
        ("Steel is the best material.", None),
    ],
)
def test_sentences(sentence, stance):
    assert stances(f"<p>{sentence}</p>") == ([("Aster K1", stance)] if stance else [])


def test_a_sentence_may_recommend_two():
    assert products("<p>We recommend the Aster K1 and the Birch B2.</p>") == ["Aster K1", "Birch B2"]


def test_products_to_avoid():
    article = sections("Best overall: Aster K1") + "<h2>Kettles to avoid</h2><h3>Gorse G1</h3><p>The lid leaks.</p>"
    assert stances(article) == [("Aster K1", "pick"), ("Gorse G1", "against")]
    assert [reason.text for reason in claims(article)[1].reasons] == ["lid leaks"]


@pytest.mark.parametrize(
    ("verdict", "stance"),
    [
        ("It is easy to recommend.", "pick"),
        ("It is worth buying if you travel.", "conditional"),
        ("We cannot recommend it.", "against"),
        ("Rating: 9/10", "pick"),
        ("It is not the best for experts, but would definitely be a great starter pack.", "pick"),
        ("It is a good choice on paper, but we cannot recommend it.", "against"),
        ("It boils water.", None),
    ],
)
def test_a_review_of_one_product(verdict, stance):
    found = claims(f"<p>The Aster K1 is a travel kettle.</p><h2>Verdict</h2><p>{verdict}</p>", "Aster K1 review: small")
    expected = [("Aster K1", "travel kettle", stance, 8)] if stance else []
    assert [(claim.product, claim.category, claim.stance, claim.blocks[-1]) for claim in found] == expected


@pytest.mark.parametrize(
    ("title", "heading", "category"),
    [
        ("Die besten Wasserkocher im Test", "Testsieger: Aster K1", "Wasserkocher"),
        ("Les meilleures bouilloires en 2026", "Meilleur choix : Aster K1", "bouilloires"),
        ("Los mejores hervidores de 2026", "Aster K1, el mejor hervidor barato", "hervidores"),
    ],
)
def test_other_languages(title, heading, category):
    language = {"Die": "de", "Les": "fr", "Los": "es"}[title[:3]]
    (claim,) = read_claims(read(f'<html lang="{language}"><h1>{title}</h1>{sections(heading)}'))
    assert (claim.product, claim.category) == ("Aster K1", category)


@pytest.mark.parametrize(
    ("section", "reasons"),
    [
        (
            "<h3>Pros</h3><ul><li>Boils fast<li>Cool handle</ul><h3>Cons</h3><ul><li>Short cord</ul>",
            ["Boils fast", "Cool handle"],
        ),
        ("<p>Pros: light, cheap, pours well, red</p>", ["light", "cheap", "pours well"]),
        ("<p>It has a quiet motor and a sturdy lid, but not a long cord.</p>", ["quiet motor", "sturdy lid"]),
        ("<p>Cons: cheap plastic</p><p>Others have a quiet motor, unlike this one.</p>", []),
    ],
)
def test_reasons_come_from_the_products_own_section(section, reasons):
    article = f"<h2>Best overall: Aster K1</h2>{section}" + sections("Best value: Birch B2", text="A bright lamp.")
    assert [reason.text for reason in claims(article)[0].reasons] == reasons
