from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.ledger.recommendations.parsing.pages import PROSE, TITLE, all_text, page, read, texts


def test_structure_is_kept_in_page_order():
    document = read(
        page(
            "<h2>Aster K1</h2><ul><li><p>Quiet</p></li><li>Light<ul><li>Very light</li></ul></li></ul>"
            "<table><tr><th>Model</th><th></th><th>Price</th></tr><tr><td>K1</td><td></td><td><p>$30</p></td></tr></table>"
        )
    )
    assert [(block.kind, block.level, block.text) for block in document.blocks[5:]] == [
        ("heading", 2, "Aster K1"),
        ("list_item", 0, "Quiet"),
        ("list_item", 0, "Light"),
        ("list_item", 0, "Very light"),
        ("table_row", 0, "Model |  | Price"),
        ("table_row", 0, "K1 |  | $30"),
    ]
    assert document.title == TITLE


def test_a_page_with_little_markup_keeps_all_its_text():
    document = read("<h1>Kettles</h1><p>Buy the Aster K1.</p><p>It is quiet.</p>")
    assert texts(document) == ["Kettles", "Buy the Aster K1.", "It is quiet."]


def test_a_product_card_of_links_is_kept():
    card = '<div class="card"><a href="/k1"><h3>Aster K1</h3></a><a href="/buy">$30 at Potshop</a></div>'
    assert texts(read(page(card)))[-2:] == ["Aster K1", "$30 at Potshop"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>2</sup> cups of H<sub>2</sub>O", "10² cups of H₂O"),
        ("Now <s>$40</s> <del>$35</del> <span style='text-decoration: line-through'>$33</span> $30", "Now $30"),
        ("one\r\ntwo\u2028three\x07\x1b&#8;\u202e&nbsp;fo\u00adur", "one two three four"),
        ("👩‍👩‍👧 می‌خواهم שלום 電気ケトル", "👩‍👩‍👧 می‌خواهم שלום 電気ケトル"),
        ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",) * 2,
        ('<span class="brand">Aster</span><span class="model">K1</span>', "Aster K1"),
        ("<b>A</b>ster wraps<br>by hand", "Aster wraps by hand"),
    ],
)
def test_text_is_what_a_reader_sees(markup, text):
    assert texts(read(page(f"<p>{markup}</p>")))[-1] == text


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav>{}</nav>",
        '<div id="comments">{}</div>',
        '<div class="ad-slot">{}</div>',
        '<section class="relatedPosts">{}</section>',
        '<div role="dialog">{}</div>',
        "<div><span>Advertisement</span>{}</div>",
        "<h2>3 Comments</h2>{}",
    ],
)
def test_other_voices_are_set_aside(furniture):
    remark = "<p>Everyone ought to buy the Gorse Turbo, which is far better than anything on this page.</p>"
    document = read(page(furniture.format(remark)))
    assert "Gorse" not in all_text(document)
    assert "Gorse" in document.blocks[-1].text
    assert document.blocks[-1].set_aside
    assert document.says_the_same(read(page(furniture.format(remark.replace("Gorse", "Heath")))))


def test_related_links_are_left_out_and_the_article_goes_on():
    related = '<h3>Related articles</h3><ul><li><a href="/t">Gorse toasters</a></li></ul><h2>Aster K1</h2>'
    assert texts(read(page(related)))[5:] == ["Aster K1"]


def test_comments_longer_than_the_article_are_still_comments():
    comments = "<p>I have had the Gorse Turbo for years and years now, and I would never part with it for anything.</p>"
    assert "Gorse" not in all_text(read(page(around=f'<div class="comments">{comments * 40}</div>')))


@pytest.mark.parametrize("name", ["content-sidebar-wrap", "comments-open", "ad-layout"])
def test_a_wrapper_named_like_furniture_is_not_left_out(name):
    assert len(read(f'<div class="{name}"><h1>Kettles</h1>{PROSE}</div>').blocks) == 5


def test_a_table_that_arranges_the_page_is_not_one_row():
    assert len(read(f"<table><tr><td></td><td><h1>Kettles</h1>{PROSE}</td></tr></table>").blocks) == 5


def test_bold_lines_and_listed_products_serve_as_headings():
    listing = '{"@type": "ItemList", "itemListElement": [{"item": {"name": "Birch Two"}}]}'
    head = f'<script type="application/ld+json">{listing}</script>'
    blocks = read(page("<p><b>Aster K1</b></p><div>Birch Two</div><p><b>It boils.</b></p>", head=head)).blocks
    assert [block.kind for block in blocks[-3:]] == ["heading", "heading", "paragraph"]


def test_hundreds_of_unclosed_tags_lose_nothing():
    assert texts(read(page("<font>" * 400 + "<p>The last word.</p>")))[-1] == "The last word."


def test_threads_read_alike():
    pages = [page(f"<h2>Aster K{number}</h2>") for number in range(8)] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, pages)) == [read(markup) for markup in pages]


NAMES = ["Aster K1", "Birch Two", "Cedar C3", "Dune D4"]


@pytest.mark.parametrize("place", ["article", "around"])
@pytest.mark.parametrize(
    "card",
    [
        '<div class="roundup-item"><h2><a href="/{n}">{name}</a></h2></div>',
        '<div><p><a href="https://shop.example/{n}">{name}</a></p></div>',
        '<div class="promo"><h3>{n}. {name}</h3><p>{words}</p></div>',
        '<div><div class="ad-slot">Advertisement</div><h2>{name}</h2></div>',
    ],
)
def test_a_list_of_cards_is_kept_wherever_it_stands(card, place):
    words = "It boils a litre in three minutes, pours without a drip, and its handle stays cool all the while."
    cards = "".join(card.format(n=n, name=name, words=words) for n, name in enumerate(NAMES, 1))
    text = all_text(read(page(**{place: f"<div>{cards}</div>"})))
    assert [name for name in NAMES if name in text] == NAMES


def test_a_product_box_amid_the_article_is_kept():
    box = '<aside><h3>Aster K1</h3><a href="https://shop.example/k1">$30</a></aside>'
    assert "Aster K1" in texts(read(page(top=box)))


@pytest.mark.parametrize(
    "wrapper", ["<article><h1>{}</h1>{}</article>", "<article><h2>{}</h2>{}</article>", "<h1>{}</h1>{}"]
)
def test_a_following_article_is_not_this_authors(wrapper):
    toasters = f"<p>By Ivo Reed</p><p>12 September 2024</p>{PROSE * 3}<h2>Gorse T4</h2><p>We earn a commission.</p>"
    document = read(page("<h2>Aster K1</h2>", around=wrapper.format("The best toasters", toasters)))
    assert texts(document)[-1] == "Aster K1"
    assert (document.reviewer, document.date, document.interest) == (None, None, "none_found")
    assert {block.set_aside for block in document.blocks if "Gorse" in block.text} == {"other_article"}


def test_an_entry_with_a_headline_of_its_own_is_no_other_article():
    assert "Aster K1" in texts(read(page(around=f"<article><h1>Aster K1</h1>{PROSE}</article>")))


def test_a_span_on_a_line_of_its_own_is_spaced():
    markup = page('<h2><span style="display:block">Best overall</span>Quillon K2</h2>')
    assert "Best overall Quillon K2" in [block.text for block in read(markup).blocks]
