"""The many ways in which sites word a disclosure. All of the sentences are invented."""

import pytest

from ledger.recommendations.parsing.disclosures import interest_stated
from tests.ledger.recommendations.parsing.pages import page, read, signal

DISCLOSED = """
Kettle Notes may get a commission on sales made from this page.
Kettle Notes is reader-supported, and purchases through our links can bring us a fee.
Anything bought through these links may earn Kettle Notes a little money.
If you order something we link to, the shop may pay us a small percentage.
Buying from a link below helps to fund our testing, at no extra cost to you.
Our writers choose freely, though we may be paid for purchases that follow.
The offers below come from companies from which this site receives compensation.
Many of the services on this list are advertising partners who pay us.
Some vendors pay us for web traffic and sales leads.
Providers may pay Kettle Notes a referral fee when you sign up.
This site is free to use because brands pay for placement.
Kettle Notes has affiliate partnerships with several of the shops here.
Kettle Notes takes part in several affiliate programmes.
We work with affiliate partners to keep the lights on.
Links marked with an asterisk are affiliate links.
Affiliate links below.
(Paid links)
Some of the links above are monetised.
Some links in this guide generate income for us.
Commissions from retailers keep this site running.
We don't charge our readers, so we earn money from partner links.
You won't pay a penny more if we receive a commission.
Our verdicts are not for sale even though we earn a commission.
We may earn a commission if you buy, and you can earn points as usual.
Thanks to Aster for sending the kettle over.
Aster lent me this kettle for a fortnight.
I was given this kettle in exchange for an honest opinion.
I received a complimentary kettle from Aster.
This guide was made possible by our sponsor, Aster.
Today's post is brought to you by Aster.
Aster paid for our travel and hotel.
Full disclosure: I used to work for Aster.
Aster is owned by our parent company.
We review on our own terms, and commissions help fund our testing.
Commissions do not affect what our editors think.
Kettle Notes is paid by the brands that appear on this page.
We’re paid a commission by retailers.
Using these links supports the site at no cost to you.
Some brands send us products to test, and we buy others.
Advertisers may pay for a higher position in our listings.
I'm an affiliate for some of these tools.
Wenn Sie darüber kaufen, bekommt Kettle Notes eine Provision.
Die mit * gekennzeichneten Links sind sog. Affiliate Links.
Aster is a sponsor of this site.
Mit * markierte Links sind Affiliate-Links.
Bei den Links mit Sternchen handelt es sich um sogenannte Provisionslinks.
Kaufst du über einen dieser Links, zahlt uns der Händler eine kleine Provision.
Wir finanzieren uns über Provisionen.
Dieser Beitrag enthält Werbung und entstand in Kooperation mit Aster.
Das Gerät wurde uns von Aster für den Test überlassen.
Für dich entstehen keine Kosten, wenn wir eine Provision erhalten.
Les achats effectués via nos liens peuvent nous rapporter une commission.
Certains liens de cette page sont affiliés.
Ce site participe à un programme d'affiliation.
Nous pouvons être rémunérés si vous achetez un produit.
Test réalisé avec un exemplaire prêté par la marque.
Article réalisé en partenariat avec Aster.
Si compras desde aquí, nos llevamos una pequeña comisión.
Algunos enlaces son afiliados y pueden reportarnos un beneficio.
En calidad de afiliado, obtengo ingresos por las compras adscritas.
El hervidor ha sido cedido para la prueba por Aster.
Questa pagina contiene collegamenti di affiliazione.
Gli acquisti possono generare una commissione per il nostro sito.
In qualità di affiliato ricevo un guadagno dagli acquisti idonei.
Il bollitore ci è stato fornito dal produttore.
Dit artikel bevat affiliatelinks.
Koop je via onze links, dan krijgen wij een kleine vergoeding.
De waterkoker is door de fabrikant ter beschikking gesteld.
Ao comprar pelos nossos links, o site pode ganhar uma pequena comissão.
Este site participa de programas de afiliados.
O produto foi cedido pela marca para este teste.
W artykule znajdują się linki partnerskie.
Materiał powstał we współpracy z marką Aster.
Sprzęt do testów dostarczył producent.
Artikeln innehåller annonslänkar.
Vi kan få provision när du handlar via våra länkar.
Inlägget är ett betalt samarbete med Aster.
"""
DENIED = """
None of the links here are affiliate links.
No maker pays us for a place on this list.
We never accept free samples or review units.
Wir erhalten keine Provision.
Cet article ne contient aucun lien affilié.
No recibimos ninguna comisión.
Non riceviamo alcuna commissione.
Wij ontvangen geen commissie.
Não recebemos comissão.
Nie otrzymujemy prowizji.
Vi får ingen provision.
"""
NEITHER = """
The European Commission fined the maker last spring.
The marketplace takes a commission of five per cent on each sale.
Sellers pay a fee for each listing.
The plugin lets you manage your affiliate links in one place.
Affiliate marketing is a crowded trade.
We get a lot of questions from readers about limescale.
The cable supplied by the manufacturer is too short.
The figures were provided by the manufacturer.
Thanks to Ida for sending in this question.
We paid for the premium plan.
Our customers pay us a visit every spring.
Reps may earn a commission on each closed deal.
Aster is an affiliate marketing platform.
It includes affiliate links, coupons and upsells.
Click the link to see the paid plans.
Documents can be sent to your manager for review.
We may receive personal data from our partners.
Brands offer discounts in exchange for a review.
Der Makler verlangt eine Provision von drei Prozent.
Die Bank erhält eine Provision von jedem Händler.
La banque prélève une commission sur chaque retrait.
El banco cobra una comisión por cada retirada.
"""


def lines(text: str) -> list[str]:
    return text.strip().splitlines()


@pytest.mark.parametrize("sentence", lines(DISCLOSED))
def test_a_disclosure(sentence):
    assert interest_stated(sentence) == "disclosed"


@pytest.mark.parametrize("sentence", lines(DENIED))
def test_a_denial(sentence):
    assert interest_stated(sentence) == "declares_none"


@pytest.mark.parametrize("sentence", lines(NEITHER))
def test_talk_of_money_that_discloses_nothing(sentence):
    assert interest_stated(sentence) == "none_found"


@pytest.mark.parametrize(
    "box",
    [
        '<div class="ad-disclosure">{}</div>',
        '<div class="affiliate-disclaimer promo"><small>{}</small></div>',
        "<nav><p>{}</p></nav>",
        '<p><a href="/how-we-earn">{}</a></p>',
        "<details><summary>Advertiser disclosure</summary><p>{}</p></details>",
    ],
)
def test_a_disclosure_is_found_in_any_visible_box(box):
    sentence = "We may earn a commission from links."
    assert signal(read(page(top=box.format(sentence))), "disclosure") == sentence


def test_a_label_that_unfolds_a_disclosure_counts_only_by_the_headline():
    label = "<button>Advertiser Disclosure</button><div hidden>Our partners compensate us for clicks.</div>"
    assert signal(read(page(top=label)), "disclosure") == "Advertiser Disclosure"
    assert signal(read(page(around=f"<footer>{label}</footer>")), "disclosure") is None
