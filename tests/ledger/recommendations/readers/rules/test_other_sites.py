"""Round-ups and reviews, built and worded the ways that different sites do it. All are invented."""

import pytest

from ledger.recommendations.readers.claims import Claim
from ledger.recommendations.readers.rules.reader import read_claims
from tests.ledger.recommendations.parsing.pages import TITLE, page, read

THREE = ["Aster K1", "Birchline Duo", "Cobbet Pour"]


def claims(article: str, title: str = TITLE, language: str = "en") -> list[Claim]:
    return read_claims(read(page(article, title=title).replace("<html>", f'<html lang="{language}">')))


def picks(article: str, title: str = TITLE, language: str = "en") -> list[str]:
    return [claim.product for claim in claims(article, title, language) if claim.stance != "against"]


def each(template: str) -> str:
    return "".join(template.format(n=n, name=name) for n, name in enumerate(THREE, 1))


@pytest.mark.parametrize(
    "template",
    [
        "<h2>{n} {name}</h2><p>The {name} boils fast.</p>",
        "<h2>0{n}. {name}</h2><p>The {name} boils fast.</p>",
        "<h2>{n}/ {name}</h2><p>The {name} boils fast.</p>",
        "<h2>Pick {n}: {name}</h2><p>The {name} boils fast.</p>",
        "<h2>Number {n}: {name}</h2><p>The {name} boils fast.</p>",
        "<h2>{name} (4.{n}/5)</h2><p>The {name} boils fast.</p>",
        "<h2>{name} is the best kettle for {n} people</h2><p>The {name} boils fast.</p>",
        "<h2>For {n} cups: {name}</h2><p>The {name} boils fast.</p>",
        "<h2>A quiet kettle for {n} cups: {name}</h2><p>The {name} boils fast.</p>",
        "<h2>The best kettle for {n} cups</h2><p>The {name} boils fast, and its handle stays cool.</p>",
        "<h2>The best kettle for {n} cups</h2><p>After a month of use, the {name} was the one we kept.</p>",
        "<p><b>{n}. {name}</b> boils fast, and its handle stays cool however often you fill it.</p>",
        "<div><span>{n}</span><h3>{name}</h3><p>The {name} boils fast.</p></div>",
        "<p><b>{name}</b> is quick, and its handle stays cool on the hottest of days.</p>",
        "<h2>{n}. {name} with Temperature Control and Auto Shut-Off for Tea and Coffee</h2><p>It is quick.</p>",
        "<h2>{n}. Use {name} to boil water</h2><p>The {name} is quick.</p>",
        "<h2>{name}</h2><p>It is quick.</p><a href='/x'>Check price</a>",
        "<div><div>{name}</div><div>$30 at the shop</div></div><p>The {name} is quick.</p>",
        "<dl><dt>{name}</dt><dd>The {name} boils fast.</dd></dl>",
        "<table><tr><td>Best for {n} cups</td><td>{name}</td><td>$30</td></tr></table><p>Try a {name}.</p>",
    ],
)
def test_a_round_up(template):
    assert picks(each(template)) == THREE


@pytest.mark.parametrize(
    ("language", "title", "template"),
    [
        ("de", "Wasserkocher-Test 2026", "<h2>Platz {n}: {name}</h2><p>Der {name} ist leise.</p>"),
        ("de", "Die besten Wasserkocher", "<h2>Gut und günstig: {name}</h2><p>Der {name} ist leise.</p>"),
        ("fr", "Les meilleures bouilloires", "<h2>{name} : la plus rapide</h2><p>La {name} est rapide.</p>"),
        ("fr", "Comparatif des bouilloires", "<h2>La moins chère : {name}</h2><p>La {name} est rapide.</p>"),
        ("es", "Qué hervidor comprar", "<h2>{name}</h2><p>El {name} es muy rápido.</p>"),
        ("it", "Quale bollitore comprare", "<h2>{name}</h2><p>Il {name} è veloce.</p>"),
        ("nl", "Waterkokers getest", "<h2>{name}</h2><p>De {name} is stil.</p>"),
        ("pt", "Qual chaleira comprar", "<h2>{n}º {name}</h2><p>A {name} é rápida.</p>"),
        ("pl", "Jaki czajnik wybrać", "<h2>{name}</h2><p>Czajnik {name} jest cichy.</p>"),
        ("sv", "Vattenkokare: bäst i test", "<h2>Bäst i test: {name}</h2><p>Vår {name} är tyst.</p>"),
    ],
)
def test_a_round_up_in_another_language(language, title, template):
    assert picks(each(template), title, language) == THREE


@pytest.mark.parametrize(
    ("language", "title", "verdict", "stance"),
    [
        ("en", "Aster K1 long-term review", "<h2>Verdict</h2><p>I love it, and would buy it again.</p>", "pick"),
        ("en", "I tried the Aster K1 for a month", "<p>The Aster K1 is well worth the money.</p>", "pick"),
        ("en", "Is the Aster K1 worth it?", "<h2>Verdict</h2><p>Yes, it is easy to recommend.</p>", "pick"),
        ("en", "Aster K1 review", "<h2>Verdict</h2><p>You can't go wrong with it.</p>", "pick"),
        ("en", "Aster K1 review", "<h2>Verdict</h2><p>Not only quiet, it is highly recommended.</p>", "pick"),
        ("de", "Aster K1 im Test", "<h2>Fazit</h2><p>Empfehlen können wir ihn nicht.</p>", "against"),
        ("fr", "Test de l'Aster K1", "<h2>Conclusion</h2><p>Nous ne la recommandons pas.</p>", "against"),
        ("es", "Aster K1, análisis", "<h2>Conclusión</h2><p>Es una gran compra.</p>", "pick"),
        ("it", "Recensione Aster K1", "<h2>Conclusioni</h2><p>Lo sconsigliamo.</p>", "against"),
        ("nl", "Aster K1 recensie", "<h2>Conclusie</h2><p>Het is geen aanrader.</p>", "against"),
        ("pt", "Análise: Aster K1", "<h2>Conclusão</h2><p>Não recomendamos a compra.</p>", "against"),
        ("pl", "Recenzja Aster K1", "<h2>Podsumowanie</h2><p>Nie polecamy go.</p>", "against"),
        ("sv", "Recension: Aster K1", "<h2>Omdöme</h2><p>Vi rekommenderar den varmt.</p>", "pick"),
    ],
)
def test_a_single_review(language, title, verdict, stance):
    assert [(claim.product, claim.stance) for claim in claims(verdict, title, language)] == [("Aster K1", stance)]


@pytest.mark.parametrize("title", ["Five kettles for small kitchens", "Kettles under $50", "The kettles that we use"])
def test_a_round_up_need_not_say_best(title):
    assert picks(each("<h2>{name}</h2><p>The {name} boils fast.</p>"), title) == THREE


@pytest.mark.parametrize("names", [["kettlectl", "brew"], ["Le Cobbet Pour", "You Need a Kettle", "Buy Me Tea"]])
def test_names_of_an_odd_shape(names):
    ranked = (f"<h2>{n}. {name}</h2><p>We found that {name} is quick.</p>" for n, name in enumerate(names, 1))
    assert picks("".join(ranked)) == names


def test_advice_under_a_best_heading_names_no_product():
    advice = "<h2>The best way to descale</h2><p>In London, vinegar works well.</p>"
    assert picks(advice + "<h2>Best practices for tea</h2><p>We asked Ida Marsh about it.</p>") == []


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("It is slow to fill, so buy it only if coffee comes first.", "conditional"),
        ("It is only worth it if you brew daily.", "conditional"),
        ("If you like tea, you will love it.", "pick"),
    ],
)
def test_a_section_can_put_a_condition_on_its_pick(text, stance):
    (claim,) = claims(f"<h2>Best for pour-over coffee: Cobbet Pour</h2><p>{text}</p>")
    assert (claim.product, claim.stance) == ("Cobbet Pour", stance)


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("It boils a litre in two minutes, and the lid opens wide.", ["boils a litre in two minutes"]),
        ("The Aster K1 has a gooseneck spout and holds its heat.", ["gooseneck spout", "holds its heat"]),
        ("It has very low delay, though it charges by the minute.", ["very low delay"]),
        ("It is light and folds flat.", ["light", "folds flat"]),
        ("It costs $40. It leaks at the lid. It has no filter. It comes in red.", []),
    ],
)
def test_what_a_pick_is_said_to_do_is_a_reason(text, reasons):
    (claim,) = claims(f"<h2>Best overall: Aster K1</h2><p>{text}</p>")
    assert [reason.text for reason in claim.reasons] == reasons
