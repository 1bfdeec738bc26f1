import gzip

import pytest

from allowlist.errors import FetchError
from ledger.recommendations.pages.feeds import follow_feed, follow_sitemap, list_feeds
from ledger.recommendations.pages.listing import list_pages, page_ids
from ledger.recommendations.pages.refresh import request_feeds, request_refresh
from ledger.recommendations.pages.sitemaps import Search, look_at_sitemap, parse_sitemap
from ledger.recommendations.review import decide
from ledger.recommendations.review.removing import remove_pages
from ledger.worker.runner import Worker
from tests.ledger.recommendations.pages.test_pages import fetch
from tests.support.commands import recledger
from tests.support.pages import SITE, allow, extract, queue, round_up, rows

SPACES = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image"'
LISTED = {
    "/site/best-kettles": "2026-03-04T10:00:00+00:00",
    "/site/2019/05/aster-vs-birchline?a=1&b=2": "",
    "/site/toaster-review": "2026-05",
    "/site/about": "2026-06-01",
    "/site/tag/best-buys/": "2026-06-01",
    "/elsewhere/best-irons": "2026-06-01",
}


def sitemap(web, listed, root="urlset", tag="url"):
    picture = f"<image:image><image:loc>{web.url('/site/best-photo')}</image:loc></image:image>"
    entries = (f"<{tag}>{picture}<loc> {web.url(p)} </loc><lastmod>{d}</lastmod></{tag}>" for p, d in listed.items())
    return f'\n<?xml version="1.0"?><{root} {SPACES}>{"".join(entries)}</{root}>'.encode()


def serve_site(root, web, listed=LISTED):
    allow(root, web.url("/site/"))
    inner = {"/site/posts.xml.gz": "2026-06-01", "/site/sitemap.xml": ""}
    web.serve("/site/sitemap.xml", sitemap(web, inner, "sitemapindex", "sitemap"), content_type="text/xml")
    web.serve("/site/posts.xml.gz", gzip.compress(sitemap(web, listed)), content_type="application/gzip")
    for path in listed:
        web.serve(path, round_up())


def drain_feeds(workspace):
    request_feeds(workspace)
    Worker(workspace).drain()
    return [page.url.rpartition("/")[2] for page in list_pages(workspace)]


def test_a_sitemap_lists_the_advice_by_words_and_date(workspace, web):
    serve_site(workspace.root, web)
    found = look_at_sitemap(workspace.root, web.url("/site/"))

    def names(*search):
        return [page.url.rpartition("/")[2][:7] for page in Search(*search).among(found.pages)]

    assert names() == ["toaster", "best-ke", "aster-v"]
    assert (names("Kettle"), names("", "2026-05-20"), len(names("", "", False))) == (["best-ke"], ["toaster"], 5)
    assert (found.not_allowed, web.paths) == (1, ["/robots.txt", "/site/sitemap.xml", "/site/posts.xml.gz"])


def test_the_command_says_how_many_urls_it_did_not_take_for_advice(root, web):
    serve_site(root, web, LISTED | {"/site/category/tea/kettles-under-50": ""})
    done = recledger(root, "add", "--sitemap", web.url("/site/"), "--preview")
    assert (len(done.stdout.split()), "2 more may be advice" in done.stderr) == (4, True)


def test_an_index_leads_nowhere_outside_the_allowlist(workspace, web):
    allow(workspace.root, web.url("/site/"))
    web.serve("/site/index", sitemap(web, {"/other.xml": ""}, "sitemapindex", "sitemap"))
    assert "not on the allowlist" in look_at_sitemap(workspace.root, web.url("/site/index")).problems[0]
    assert "/other.xml" not in web.paths


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: round_up().encode(), "a web page, not a sitemap"),
        (lambda: b"<urlset><url><loc>", "cut short"),
        (lambda: gzip.compress(b"<urlset>")[:-4], "damaged gzip"),
        (lambda: gzip.compress(b" " * 53_000_000, 1), "limit is 50 MB"),
    ],
)
def test_what_is_no_usable_sitemap_names_its_cause(make, cause):
    with pytest.raises(FetchError, match=cause):
        parse_sitemap(make(), SITE)


def test_a_followed_sitemap_brings_neither_the_unticked_nor_the_removed(workspace, web):
    serve_site(workspace.root, web)
    follow_sitemap(workspace, web.url("/site/"), Search(since="2026-01-01"), [web.url("/site/toaster-review")])
    assert drain_feeds(workspace) == ["best-kettles"]
    remove_pages(workspace, [1], "Ada")
    serve_site(workspace.root, web, LISTED | {"/site/best-mugs": "2026-07-01"})
    assert (drain_feeds(workspace), list_feeds(workspace)[0].problem) == (["best-mugs"], None)
    assert page_ids(workspace) == request_refresh(workspace) == [2]
    assert fetch(workspace, web.url("/site/best-kettles")).page_ids == [1]
    assert page_ids(workspace) == [2, 1]


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>urn:1</id>{}</entry></feed>'
RSS = '<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel><item>{}</item></channel></rss>'


@pytest.mark.parametrize(
    "feed",
    [
        ATOM.format('<link rel="alternate" href="@page"/><link rel="enclosure" type="image/jpeg">@cover.jpg</link>'),
        ATOM.format('<link rel="replies">@comments</link><link href="@page"/><link rel="via">@other</link>'),
        ATOM.format('<link type="image/png" href="@cover.png"/><link type="application/pdf" href="@page"/>'),
        ATOM.format('<link href="@page"/><link hreflang="de" href="@seite"/>'),
        RSS.format('<link>@page</link><atom:link rel="related">@other</atom:link><enclosure url="@talk.mp3"/>'),
        RSS.format('<enclosure url="@talk.mp3" type="audio/mpeg"/><guid>@page</guid>'),
        RSS.format("<guid>@?p=1</guid><link>@page</link>"),
        RSS.format('<guid>@page</guid><atom:link rel="enclosure">@cover.jpg</atom:link>'),
    ],
    ids=range(8),
)
def test_a_feed_brings_the_article_and_not_what_comes_with_it(workspace, web, feed):
    allow(workspace.root, web.url())
    web.serve("/feed", feed.replace("@", web.url()), content_type="text/xml")
    follow_feed(workspace, web.url("/feed"))
    Worker(workspace, ["feed"]).drain()
    assert [page.url for page in list_pages(workspace)] == [web.url("/page")]


def test_from_a_sitemap_to_a_removed_page_on_the_command_line(workspace, web):
    root = workspace.root
    serve_site(root, web)
    assert "Added 1 page." in recledger(root, "add", "--sitemap", web.url("/site/"), "--words", "kettles").stderr
    extract(workspace)
    for entry in queue(workspace).values():
        decide.accept(workspace, entry["id"], "Ada")
    assert "Merged" in recledger(root, "merge", "Aster 2", "Aster Boil 2", "--as", "Ada").stderr
    recledger(root, "withdraw", rows(workspace)["Dunmoor D5"]["id"], "--as", "Ada")
    removed = recledger(root, "remove", web.url("/site/best-kettles"), "--as", "Ada", "--with-rows")
    assert ("withdrew 2 rows" in removed.stderr, list_pages(workspace)) == (True, [])
