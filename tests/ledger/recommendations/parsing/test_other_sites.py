"""Bylines, shop links and vendors' guides, built the ways that different sites build them. All are invented."""

import pytest

from tests.ledger.recommendations.parsing.pages import page, read, signal


@pytest.mark.parametrize(
    "byline",
    [
        "<p>by Ida Marsh in Kitchen, 3 March 2026</p>",
        "<p>Posted on March 3, 2026 by Ida Marsh</p>",
        "<p>Posted in Kitchen by Ida Marsh on March 3, 2026</p>",
        "<p>Last updated: March 3, 2026 by Ida Marsh</p>",
        "<p>Written and tested by Ida Marsh</p>",
        "<p>Buying guide by Ida Marsh</p>",
        "<p>Reviewed by Tom Reed</p><p>Written by Ida Marsh</p>",
        "<p>Edited by Tom Reed | By Ida Marsh</p>",
        "<p>Photo by Tom Reed</p><p>Words: Ida Marsh</p>",
        "<p>By: Ida Marsh, PhD</p>",
        "<p>By Senior Editor Ida Marsh</p>",
        "<p>Author(s): Ida Marsh</p>",
        "<p>Ida Marsh · 8 min read</p>",
        "<p>Ida Marsh</p><p>Senior Writer</p>",
        '<span itemprop="author" itemscope><span itemprop="name">Ida Marsh</span></span>',
        '<a href="/profile/ida-marsh">Ida Marsh</a>',
        '<div class="contributor-name">Ida Marsh</div>',
        "<p>Ein Test von Ida Marsh</p>",
        "<p>Veröffentlicht am 3. März 2026 von Ida Marsh</p>",
        "<p>Publié le 3 mars 2026 à 10h30 par Ida Marsh</p>",
        "<p>Actualizado el 3 de marzo de 2026 por Ida Marsh</p>",
        "<p>Pubblicato il 3 marzo 2026 da Ida Marsh</p>",
        "<p>Scritto da Ida Marsh</p>",
        "<p>Tekst: Ida Marsh</p>",
        "<p>Autorka: Ida Marsh</p>",
        "<p>Texto de Ida Marsh</p>",
        "<p>Skriven av Ida Marsh</p>",
    ],
)
def test_a_byline(byline):
    document = read(page(top=byline))
    assert document.reviewer == document.quote(document.reviewer_span) == "Ida Marsh"


@pytest.mark.parametrize(
    "line", ["Photo by Tom Reed", "Powered by Aster Press", "Made by Aster Works", "Fact checked by Tom Reed"]
)
def test_a_credit_for_something_else(line):
    assert read(page(top=f"<p>{line}</p>")).reviewer is None


def test_a_long_page_credits_its_author_in_a_box_below():
    box = "<aside><h3>About the author</h3><p>Ida Marsh has written about kitchens for ten years.</p></aside>"
    assert read(page(around=box)).reviewer == "Ida Marsh"


@pytest.mark.parametrize(
    "link",
    [
        '<a href="https://shop.example/dp/1?th=1&amp;tag=kettlenotes0b-21#top">Aster K1</a>',
        '<a href="https://shop.example/dp/1?tag=kettlenotes20">Buy</a>',
        '<a href="https://aster.example/?via=notes">Aster</a>',
        '<a href="https://aster.example/?ref=a81f3" rel="nofollow">Try Aster</a>',
        '<a href="https://aster.example/k1?utm_campaign=affiliates">Aster K1</a>',
        '<a href="https://aster.example/k1?subId1=notes">Aster K1</a>',
        '<a href="https://aster.example/aff/204">Aster K1</a>',
        '<a href="https://hop.example/r?id=7&amp;url=https%3A%2F%2Fshop.example%2Fk1">$39 at the shop</a>',
        '<a href="/recommends/aster">Aster K1</a>',
        '<a href="/go/aster" target="_blank">Aster K1</a>',
        '<a href="/link/aster" rel="nofollow">Aster K1</a>',
        '<a href="/out?id=7" rel="nofollow">Aster K1</a>',
        '<a href="/aster-k1" rel="nofollow noopener" target="_blank">Check price</a>',
        '<a href="/empfiehlt/aster">Zum Shop</a>',
        '<a href="https://shop.example/k1" data-aff-url="x">Aster K1</a>',
        '<a href="https://shop.example/k1" title="Affiliate link">Aster K1</a>',
        '<span data-href="https://shop.example/dp/1?tag=notes-21">Zum Angebot</span>',
        '<a href="/go/aster"><button>Check price</button></a>',
        '<a href="https://sh.rt/3xK9a2b">Buy it here</a>',
        '<span hidden><a href="https://shop.example/dp/1?tag=notes-21">More offers</a></span>',
    ],
)
def test_a_link_that_credits_the_page(link):
    assert signal(read(page(f"<p>Have a look: {link}</p>")), "affiliate_link")


@pytest.mark.parametrize(
    "link",
    [
        '<a href="https://social.example/intent/tweet?via=notes&amp;url=https%3A%2F%2Fa.example">Share</a>',
        '<a href="https://aster.example/pricing" rel="nofollow">See prices</a>',
        '<a href="/login?redirect=https%3A%2F%2Fwww.kettlenotes.example%2F" rel="nofollow">Log in</a>',
        '<a href="https://music.example/track/81" rel="nofollow">A song about tea</a>',
        '<a href="https://code.example/aster/go/kettle" rel="nofollow" target="_blank">The source</a>',
        '<a href="/cart" rel="nofollow">Buy</a>',
        '<a href="/guides?tag=kettles-2026">More</a>',
    ],
)
def test_a_link_that_does_not(link):
    assert signal(read(page(f"<p>Have a look: {link}</p>")), "affiliate_link") is None


@pytest.mark.parametrize(
    ("url", "article"),
    [
        ("https://getaster.example/blog/x", "<h2>1. Aster</h2><h2>2. Birch</h2>"),
        ("https://asterhq.example/blog/x", "<h2>1. Aster: best for teams</h2><h2>2. Birch</h2>"),
        ("https://notes.example/x", "<p>Disclaimer: Aster is our own product.</p>"),
        ("https://aster.example/x", "<p>That is why we built Aster.</p>"),
        ("https://aster.example/x", "<p>Start your free trial of Aster today.</p>"),
        ("https://aster.example/x", "<p>Aster ist unsere eigene Software.</p>"),
    ],
)
def test_a_vendors_own_guide(url, article):
    assert signal(read(page(article), url), "vendor_author")


@pytest.mark.parametrize(
    "article",
    ["<h2>Aster newsletter</h2>", "<h2>Aster Deals</h2>", "<p>Start your free trial of Birch today.</p>"],
)
def test_a_publisher_that_only_names_itself(article):
    assert signal(read(page(article), "https://aster.example/x"), "vendor_author") is None


def test_microdata_names_the_products_of_a_list():
    card = '<div itemscope itemtype="https://schema.org/Product"><div itemprop="name">{}</div>{}</div>'
    brand = '<div itemprop="brand" itemscope><div itemprop="name">Aster Works</div></div>'
    document = read(page(card.format("Aster K1", brand) + card.format("Birch Two", "")))
    assert [block.text for block in document.blocks if block.level == 6] == ["Aster K1", "Birch Two"]
