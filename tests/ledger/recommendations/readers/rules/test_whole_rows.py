"""The fields beyond a name, and what must never be a name. All pages are invented."""

from dataclasses import replace

import pytest

from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.readers.findings import found_by_rules
from ledger.recommendations.readers.rules.advice import looks_like_advice
from ledger.recommendations.readers.rules.learned import shipped
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.picks import gather_clues
from ledger.recommendations.readers.rules.reader import read_claims
from tests.ledger.recommendations.parsing.pages import document_of, page, read
from tests.ledger.recommendations.readers.rules.test_reader import claims, products, sections, stances

NAMES = ["Quillon K2", "Tessaly One", "Borrin Steam 40"]
AWARDS = ["Best overall", "Best for families", "Best value"]
PRAISE = "It is quiet, the lid opens wide for cleaning, and the handle stayed comfortable. We recommend it."


def round_up(template, count=3):
    picks = enumerate(zip(NAMES[:count], AWARDS, strict=False), 1)
    return "".join(f"{template.format(n=n, name=name, award=award)}<p>{PRAISE}</p>" for n, (name, award) in picks)


def test_the_shipped_trees_read_the_features_that_the_code_makes():
    outline = Outline(read(page(round_up("<h2>{name}</h2>"))))
    assert gather_clues(outline, shipped().lexicon).features == shipped().features, "train the reader again"


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("template", ["<h2>{n}. {name}</h2>", "<h2>{name}</h2>", "<h3>{name}</h3>"])
def test_a_name_needs_no_model_number_among_names_that_have_one(template, count):
    assert products(round_up(template, count)) == NAMES[:count]


@pytest.mark.parametrize(
    "template",
    [
        "<h2>{award} {name}</h2>",
        "<h2>{name} {award}</h2>",
        "<h2>{award}<br>{name}</h2>",
        "<p>{award}</p><h3>{name}</h3>",
        "<h2>{award}</h2><h3>{name}</h3>",
        "<h2>{name}</h2><p>{award}</p>",
    ],
)
def test_each_pick_has_its_own_award(template):
    assert [(claim.product, claim.award) for claim in claims(round_up(template))] == list(
        zip(NAMES, AWARDS, strict=True)
    )


@pytest.mark.parametrize(
    "summary",
    [
        "<ul><li>Best value: Borrin Steam 40</li><li>Quillon K2 – Best overall</li></ul>",
        "<table><tr><td>Quillon K2<td>Best overall<td>$30<tr><td>Borrin Steam 40<td>Best value<td>$20</table>",
        "<p>Best overall:</p><p>Quillon K2 at Corner Shop $30</p><p>Best value:</p><p>Borrin Steam 40 at Corner Shop",
    ],
)
def test_an_award_may_be_given_only_in_a_summary(summary):
    found = claims(summary + round_up("<h2>{n}. {name}</h2>"))
    assert [(claim.award, claim.top_pick) for claim in found] == [
        ("Best overall", True),
        (None, False),
        ("Best value", False),
    ]


@pytest.mark.parametrize(
    ("template", "ranks"),
    [("<h2>{n}) {name}</h2>", [1, 2, 3]), ("<p>{n}</p><h2>{name}</h2>", [1, 2, 3]), ("<h2>{name}</h2>", [None] * 3)],
)
def test_a_rank_is_a_number_that_the_page_prints(template, ranks):
    assert [claim.rank for claim in claims(round_up(template))] == ranks


@pytest.mark.parametrize(
    ("title", "opening", "category"),
    [
        ("The 7 Best Travel Kettles for Small Bags (2026)", "", "travel kettle"),
        ("Top 10 Rechargeable Batteries, Tested", "", "rechargeable battery"),
        ("What Accounting Software Do Freelancers Use? Our Picks", "", "accounting software"),
        (
            "5 Nattergale Alternatives for 2026",
            "A team chat app should be calm. We tried nine team chat apps.",
            "team chat app",
        ),
        ("5 Nattergale Alternatives for 2026", "", None),
        ("Nattergale Alternatives: 5 Companies Like Nattergale", "A team needs a CRM that fits. " * 3, "CRM"),
        ("The best fantasy, horror, and mystery books of 2026", "", "book"),
    ],
)
def test_a_category_is_a_kind_of_product(title, opening, category):
    found = claims(f"<p>{opening}</p>" + round_up("<h2>{n}. {name}</h2>"), title)
    assert {claim.category for claim in found} == {category}


def first_claim(text, heading="1. {name}"):
    return claims(f"<h2>{heading.format(name='Ombra Z4')}</h2>{text}" + round_up("<h2>{n}. {name}</h2>"))[0]


@pytest.mark.parametrize(
    ("sentence", "reasons"),
    [
        ("Buyers get a sturdy steel body designed for daily use.", ["sturdy steel body"]),
        ("Here is a robust platform able to do everything.", []),
        ("Buyers get a robust mobile and desktop companion.", []),
        ("Buyers get powerful features, and a great gift.", []),
        ("I borrowed it from my good friend Ida, and it has a rich history.", []),
        ("It targets small kitchens. Aster is a reliable company.", []),
        ("It offers simple returns, and a simple interface.", ["simple interface"]),
        ("Buyers get excellent insulation, and great value.", ["excellent insulation", "great value"]),
    ],
)
def test_a_reason_is_a_whole_phrase_that_says_something(sentence, reasons):
    assert [reason.text for reason in first_claim(f"<p>{sentence}</p>").reasons] == reasons


def test_drawbacks_end_with_their_list_and_are_no_concessions():
    cons = "<p>Cons</p><ul><li>Short cord</li><li>Looks smart, but scratches easily</li></ul><p>Starting at $40</p>"
    assert [each.text for each in first_claim(f"<p>{PRAISE}</p>{cons}").drawbacks] == ["Short cord", "scratches easily"]


@pytest.mark.parametrize(("award", "use"), [("Best for teams", "teams"), ("Best for teams that need a rota", None)])
def test_a_use_is_not_cut_down_to_nothing(award, use):
    assert first_claim(f"<p>{PRAISE}</p>", f"{award}: {{name}}").use == use


def test_the_furniture_of_a_round_up_is_no_pick():
    closing = sections("Quillon's Biggest Drawbacks", "Wrapping Up", "Mara Ollendorf", text="Thank you for reading.")
    document = read(page(round_up("<h2>{name}</h2>") + closing, top="<p>By Mara Ollendorf</p>"))
    assert [claim.product for claim in read_claims(document)] == NAMES


@pytest.mark.parametrize(
    ("section", "reasons", "drawbacks"),
    [
        ("<h3>Cons</h3><ul><li>Short cord</ul><h3>Pros</h3><ul><li>Cool handle</ul>", ["Cool handle"], ["Short cord"]),
        ("<p>It has a quiet motor, but the lid is flimsy.</p>", ["quiet motor"], ["lid is flimsy"]),
        (
            "<p>It has a steep learning curve. It gets hot to the touch.</p>",
            [],
            ["steep learning curve", "gets hot to the touch"],
        ),
        ("<p>It is light. It never leaks. Many kettles are noisy.</p>", ["light"], []),
    ],
)
def test_reasons_praise_and_drawbacks_complain(section, reasons, drawbacks):
    (claim,) = claims(f"<h2>Best overall: Aster K1</h2>{section}")
    assert [[each.text for each in phrases] for phrases in (claim.reasons, claim.drawbacks)] == [reasons, drawbacks]


def test_a_conditional_pick_says_what_it_depends_on():
    (claim,) = claims("<p>If you travel a lot, get the Aster K1.</p>")
    assert claim.condition == "If you travel a lot"


def test_a_reservation_that_turns_to_praise_is_not_advice_against():
    text = "I would not recommend the Aster K1 to experts, but it would definitely be a great starter pack."
    assert ("Aster K1", "against") not in stances(f"<p>{text}</p>")


def test_each_poster_on_a_forum_makes_a_proposal():
    posts = [
        ("ida", "Which kettle should I buy?"),
        ("tom", "I recommend the Aster K1."),
        ("una", "My pick is the Aster K1."),
    ]
    blocks = (Block(n, "paragraph", text, poster=poster) for n, (poster, text) in enumerate(posts, 1))
    found = found_by_rules(Document(tuple(blocks), title="Kettle advice?"))
    assert [(each.product, each.fields.reviewer) for each in found] == [("Aster K1", "tom"), ("Aster K1", "una")]


def test_a_review_with_no_verdict_is_a_doubtful_pick_only_if_it_praises():
    praised, faulted = "It is quiet. The lid is sturdy, and the base is stable.", "It is quiet. It leaks, and is slow."
    (claim,) = claims(f"<p>We tried the Aster K1. {praised}</p>", "Aster K1 review")
    assert (claim.stance, claim.doubt) == ("pick", 1)
    assert claims(f"<p>We tried the Aster K1. {faulted}</p>", "Aster K1 review") == []


def test_a_page_looks_like_advice_by_its_title_or_by_its_words():
    news = document_of("# Factory closes", "It made kettles.", "Nobody was hurt.", "The town is sad.")
    essay = document_of("# On tea", "I love my kettle.", "We recommend a small one.", "It is worth the money.")
    assert not looks_like_advice(news)
    assert looks_like_advice(replace(news, title="The best kettles"))
    assert looks_like_advice(essay)
