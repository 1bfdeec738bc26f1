import json

import pytest

from tests.ledger.recommendations.parsing.pages import page, read, signal


def linked_data(data: object) -> str:
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("<p>By Ida Marsh</p>", "Ida Marsh"),
        ("<p>Written by Ida van der Marsh, Senior Editor | 3 March 2026</p>", "Ida van der Marsh"),
        ("<p>3 March 2026 by Ida Marsh</p>", "Ida Marsh"),
        ("<p>Published on 3 March 2026 by Ida Marsh</p>", "Ida Marsh"),
        ("<p>By Dr. Ida J. Marsh on March 3, 2026</p>", "Ida J. Marsh"),
        ("<div>By</div><div>Ida Marsh</div>", "Ida Marsh"),
        ("<p>Von Jörg Öhler</p>", "Jörg Öhler"),
        ('<p><a rel="author" href="/ida">Ida Marsh</a></p>', "Ida Marsh"),
        ("<p>Ida Marsh</p><p>March 3, 2026</p>", "Ida Marsh"),
    ],
)
def test_byline(top, name):
    document = read(page(top=top))
    assert document.reviewer == document.quote(document.reviewer_span) == name


def test_two_authors():
    document = read(page(top="<p>By Ida Marsh and Tom Reed</p>"))
    assert document.reviewer == "Ida Marsh, Tom Reed"
    assert document.quote(document.reviewer_span) == "Ida Marsh and Tom Reed"


@pytest.mark.parametrize(
    "top", ["", "<p>Photo by Tom Reed</p>", "<p>By Friday, all of the kettles had been boiled dry.</p>"]
)
def test_no_byline(top):
    assert read(page(top=top, around='<div class="comment"><p class="author">By Tom Reed</p></div>')).reviewer is None


def test_facts_from_structured_data_have_no_span():
    article = {"@type": "Article", "author": {"@id": "#ida"}, "datePublished": "2026-03-03T23:30:00-05:00"}
    document = read(page(head=linked_data({"@graph": [article, {"@id": "#ida", "name": "Ida Marsh"}]})))
    assert (document.reviewer, document.date) == ("Ida Marsh", "2026-03-03")
    assert document.reviewer_span is document.date_span is None


def test_customers_reviews_give_the_page_no_author_or_date():
    review = {"@type": "Review", "author": "Tom Reed", "datePublished": "2020-01-02"}
    document = read(page(head=linked_data({"@type": "Product", "review": [review]})))
    assert document.reviewer is document.date is None


@pytest.mark.parametrize(
    ("line", "shown", "date"),
    [
        ("March 3rd, 2026", "March 3rd, 2026", "2026-03-03"),
        ("November 2015", "November 2015", "2015-11"),
        ("Published in 2015", "2015", "2015"),
        ("Published 1 Jan 2020, updated 2 Feb 2026", "2 Feb 2026", "2026-02-02"),
        ("5. März 2026, 10:39 Uhr", "5. März 2026", "2026-03-05"),
        ("1 de agosto de 2026", "1 de agosto de 2026", "2026-08-01"),
        ("01.04.2026", "01.04.2026", "2026-04-01"),
        ("2026年3月8日", "2026年3月8", "2026-03-08"),
        ("13/06/2026", "13/06/2026", "2026-06-13"),
        ("01/06/2026", "01/06/2026", "2026"),
    ],
)
def test_a_date_keeps_its_precision(line, shown, date):
    document = read(page(top=f"<p>{line}</p>"))
    assert (document.date, document.quote(document.date_span)) == (date, shown)


@pytest.mark.parametrize(
    "line", ["© March 2019 Kettle Notes", "The first one went on sale on 3 May 1998 in Leeds.", "31 February 2026"]
)
def test_other_dates_are_not_the_pages(line):
    assert read(page(top=f"<p>{line}</p>", around="<footer>Copyright 2019</footer>")).date is None


def test_a_time_element_dates_a_relative_line():
    assert read(page(top='<p><time datetime="2026-03-03T10:00">Two days ago</time></p>')).date == "2026-03-03"


@pytest.mark.parametrize(
    "sentence",
    [
        "We may earn a commission when you buy through our links.",
        "If you purchase through links on this site, Kettle Notes may be paid.",
        "Kettle Notes may receive a percentage of any sale.",
        "We don’t accept payment from brands, although we may earn a commission.",
        "At no extra cost to you, I get a small commission.",
        "We do not run adverts, but this page has affiliate links.",
        "Aster provided a review unit for this guide.",
        "Aster sent us the kettle free of charge.",
        "Some of the products here are from partners who compensate us.",
        "This post is sponsored by Aster.",
        "Purchases made through our links support our work.",
        "Thanks to Aster for the review unit.",
        "Für Käufe über diese Links erhalten wir eine Provision.",
        "Cet article contient des liens affiliés.",
    ],
)
def test_a_disclosure_in_the_footer_is_kept_outside_the_article(sentence):
    document = read(page(around=f"<footer><p>Thanks for reading. {sentence}</p></footer>"))
    assert document.interest == "disclosed"
    assert signal(document, "disclosure") == document.quote(document.interest_span) == sentence
    assert not document.block(document.interest_span.block).in_article


@pytest.mark.parametrize(
    ("sentence", "interest"),
    [
        ("We use no affiliate links.", "declares_none"),
        ("We don’t earn a commission on anything here.", "declares_none"),
        ("This review is not sponsored.", "declares_none"),
        ("We bought every kettle with our own money.", "declares_none"),
        ("Kettle Notes is a trademark of this company and its affiliates.", "none_found"),
        ("This tool lets sales staff receive commissions.", "none_found"),
        ("With this scheme you can earn a commission.", "none_found"),
        ("We took water samples, provided that the kettle had cooled.", "none_found"),
        ('<a href="/policy">Our affiliate links policy</a>', "none_found"),
    ],
)
def test_what_is_not_a_disclosure(sentence, interest):
    document = read(page(f"<p>{sentence}</p>"))
    assert (document.interest, document.signals) == (interest, ())


@pytest.mark.parametrize(
    ("link", "fact"),
    [
        ('href="https://shop.example/dp/1?tag=notes-20"', "3 links carry an affiliate tag"),
        ('href="https://shop.example/k1?aff_id=7"', "3 links carry an affiliate tag"),
        ('href="https://aster.network.example/c/1/22/333"', "3 links carry an affiliate tag"),
        ('href="https://shop.example/k1" rel="sponsored"', "3 links are marked as sponsored or affiliate"),
        ('href="/go/k1" rel="nofollow"', "3 links go through a tracking redirect"),
        ('href="https://shop.example/k1?ref=kettlenotes&utm_source=notes"', None),
        ('href="/guides?tag=kettles"', None),
        ('href="/go/tutorial"', None),
        ('href="/affiliates" class="affiliate"', None),
        ('href="http://[broken"', None),
    ],
)
def test_affiliate_links(link, fact):
    assert signal(read(page(f"<p><a {link}>Aster K1</a></p>" * 3)), "affiliate_link") == fact


def test_a_sponsored_label_counts_only_by_the_headline():
    labelled = read(page(top="<p>Sponsored by Aster</p>"))
    assert signal(labelled, "sponsored_label") == "The page is labelled “Sponsored by Aster”"
    assert labelled.interest == "disclosed"
    assert read(page(around="<aside><p>Sponsored by Aster</p></aside>")).signals == ()


def test_a_site_that_lists_its_own_product():
    markup = page("<h2>1. Aster K1</h2><h2>2. Birch Two</h2><h2>Why trust Kettle Notes</h2>")
    assert "“Aster K1”" in signal(read(markup, "https://blog.aster.example/kettles"), "vendor_author")
    assert signal(read(markup), "vendor_author") is None


@pytest.mark.parametrize("heading", ["Aster Editor", "Jane Doe, Aster Senior Writer", "Aster Staff", "Aster Redaktion"])
def test_an_authors_title_is_no_product(heading):
    markup = page(f"<h2>1. Birch Two</h2><h3>{heading}</h3><p>She has tested kettles for years.</p>")
    assert signal(read(markup, "https://aster.example/kettles"), "vendor_author") is None


def test_the_text_overrules_a_templates_english():
    german = "<p>Der Kocher ist leise und das Wasser ist mit ihm auch nicht lange kalt.</p>"
    assert read(f'<html lang="en">{german}').language == "de"
    assert read('<html lang="pt-BR"><p>Aster K1</p>').language == "pt"
    assert read(page()).language == "en"


@pytest.mark.parametrize(
    ("top", "around", "name"),
    [
        ("<p>Authored by: Dr. Ida Marsh</p>", "", "Ida Marsh"),
        ("<p>By Ida Marsh, Kettle Notes Columnist</p>", "", "Ida Marsh"),
        ("<p>By Ida</p>", "<aside><h4>Ida Marsh</h4><p>Ida is a food writer.</p></aside>", "Ida Marsh"),
        ('<p class="author">Ida Marsh</p><p>reviewed by Tom Reed</p>', "", "Ida Marsh"),
        ("<p>Aster24 Team</p>", "", "Aster24 Team"),
        ('<p class="author">Join our writers today</p>', "", None),
        ('<p class="autore">Siamo un gruppo di appassionati</p>', "", None),
        ('<p class="author-role">Content Marketing Manager</p>', "", None),
        ("<p>Senior Product Specialist</p><p>3 March 2026</p>", "", None),
        ("<p>Offer Expires March 31st, 2026</p>", "", None),
        ("<p>Press Release · March 3, 2026</p>", "", None),
        ('<p><a href="https://social.example/profile/notes">Bluesky</a></p>', "", None),
        ("<p>Kettle Notes Sponsored</p><p>March 3, 2026</p>", "", None),
    ],
)
def test_only_a_name_is_credited(top, around, name):
    assert read(page(top=top, around=around)).reviewer == name


def test_an_author_box_outranks_the_account_that_posted():
    box = "<h2>The Author</h2><p>Test Lead</p><h3>Ida Marsh</h3><p>Ida Marsh has spent ten years boiling water.</p>"
    assert read(page(box, head='<meta name="author" content="Notes WP">')).reviewer == "Ida Marsh"


@pytest.mark.parametrize(("line", "is_label"), [("Kettle Notes Sponsored", True), ("Not Ever Sponsored", False)])
def test_a_sponsored_label_may_share_the_bylines_line(line, is_label):
    assert (read(page(top=f"<p>{line}</p>")).interest == "disclosed") is is_label


def test_the_day_a_site_was_rebuilt_does_not_overrule_the_date_shown():
    head = '<meta property="og:updated_time" content="2026-12-28T04:00:00Z">'
    assert read(page(top="<p>13th December 2022</p>", head=head)).date == "2022-12-13"


@pytest.mark.parametrize(
    ("sentence", "says_so"),
    [
        ("We bought and tested fourteen kettles.", True),
        ("I’ve used this one daily for three years.", True),
        ("In our tests it boiled first.", True),
        ("Wir haben zwölf Wasserkocher getestet.", True),
        ("We have not tested these kettles.", False),
        ("We tested none of them ourselves.", False),
        ("If we tested every kettle we would never sleep.", False),
        ("We tried to reach the maker.", False),
        ("“It is quiet. We tested it for a year,” its maker says.", False),
        ("The course has hands-on projects, and is tested by experts.", False),
    ],
)
def test_hands_on_is_the_authors_own_claim(sentence, says_so):
    assert signal(read(page(f"<p>{sentence}</p>")), "hands_on") == (f"The page says “{sentence}”" if says_so else None)


def test_a_shop_sells_its_picks_and_a_site_with_product_pages_does_not():
    picks = "".join(f'<h2><a href="/products/k{n}">Aster K{n}</a></h2>' for n in range(3))
    shop = read(page(picks, around='<nav><a href="/cart">Basket</a></nav>'))
    assert signal(shop, "sells_it") == "3 products link to the site's own shop"
    assert read(page(picks)).signals == ()


def test_a_company_that_only_names_itself_does_not_offer_what_it_compares():
    menu, url = '<nav><a href="/pricing">Pricing</a></nav>', "https://aster.example/blog/kettles"
    assert read(page("<p>Here at Aster we drink tea.</p>" * 4, around=menu), url).signals == ()
    table = "<table><tr><td>Aster</td><td>$30</td></tr><tr><td>Birch</td><td>$40</td></tr></table>"
    assert signal(read(page(table, around=menu), url), "vendor_author")
