import pytest

from tests.ledger.recommendations.parsing.pages import page, read

THREAD = "https://forum.example/threads/7"
POSTS = [
    ("asker_7", "2026-03-01", "Which kettle should I buy?"),
    ("Old Tom", "2026-03-02", "I recommend the Aster K1."),
    ("ida", "2026-03-04", "Get the Birch Two."),
]
LAYOUTS = {
    "named parts": """<article class="message"><aside><a class="username" href="/m/1">{who}</a>
        <dl><dt>Joined</dt><dd>3 May 2011</dd></dl></aside><time datetime="{day}">A while ago</time>
        <div class="message-body">{words}</div><aside class="message-signature">My gear: Gorse</aside></article>""",
    "named as comments": """<div class="comment"><div><a href="/profile/1">{who}</a> {day}</div>
        <div class="comment-text">{words}<div class="signature">My gear: Gorse</div></div></div>""",
    "without scripts": """<noscript><div><span itemprop="author"><a href="/u/1">{who}</a></span>
        <time datetime="{day}">Then</time><div itemprop="text">{words}</div></div></noscript><script></script>""",
    "bare": '<div class="post"><p><b class="author">{who}</b> {day}</p>{words}</div>',
}


def posts(layout):
    quoted = "<blockquote>heather said: Get the Gorse Turbo.</blockquote>"
    return "".join(layout.format(who=who, day=day, words=f"{quoted}<p>{words}</p>") for who, day, words in POSTS)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_thread_is_read_post_by_post_without_quotations_and_signatures(layout):
    document = read(f"<h1>Which kettle?</h1><div>{posts(LAYOUTS[layout])}</div>", THREAD)
    assert [(block.poster, block.posted, block.text) for block in document.article[1:]] == POSTS
    assert (document.title, document.reviewer, document.date) == ("Which kettle?", None, "2026-03-01")
    assert "quotation" in {block.set_aside for block in document.blocks}


def test_a_thread_is_known_by_its_shape_at_any_address():
    assert read(f"<h1>Which kettle?</h1>{posts(LAYOUTS['named parts'])}").article[-1].poster == "ida"


def test_one_posters_disclosure_is_not_the_threads():
    markup = posts(LAYOUTS["bare"]).replace("Get the Birch Two.", "I earn a commission. I tested them all.")
    assert read(f"<h1>Which kettle?</h1>{markup}", THREAD).signals == ()


def test_comments_on_an_article_are_set_aside_under_their_own_names():
    document = read(page(top="<p>By Ida Marsh</p>", around=posts(LAYOUTS["named as comments"])))
    assert (document.reviewer, {block.poster for block in document.article}) == ("Ida Marsh", {None})
    assert [(b.set_aside, b.poster) for b in document.blocks if "Aster" in b.text] == [("comments", "Old Tom")]
