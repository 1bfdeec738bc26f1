import socket
from datetime import timedelta

import pytest
from sqlalchemy import update
from sqlmodel import select

from ledger.errors import Refusal
from ledger.recommendations.pages import bodies
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.dropped import gather, new_sites
from ledger.recommendations.pages.feeds import follow_feed, list_feeds
from ledger.recommendations.pages.listing import list_pages
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.pages.refresh import request_due, request_feeds, request_refresh
from ledger.worker.runner import Worker
from ledger.workspace import tasks
from ledger.workspace.settings import save_settings
from ledger.workspace.sites import disallow, update_source
from ledger.workspace.store.tables import Capture, Page, now
from tests.support.pages import SITE, add_saved, allow, extract, queue, round_up


def fetch(workspace, *urls, **options):
    added = add_pages(workspace, [Wanted(url) for url in urls], **options)
    Worker(workspace).drain()
    return added


def refresh(workspace, **options):
    request_refresh(workspace, **options)
    Worker(workspace).drain()
    return list_pages(workspace)


def captures(workspace):
    with workspace.database.read() as session:
        return session.exec(select(Capture)).all()


def test_a_capture_keeps_its_bytes_headers_and_redirects(any_workspace, web):
    allow(any_workspace.root, web.url())
    web.redirect("/old", "/new")
    web.serve("/new", round_up(), headers={"ETag": '"1"', "Set-Cookie": "secret=1"})
    fetch(any_workspace, web.url("/old#top"))
    [page], [capture] = list_pages(any_workspace), captures(any_workspace)
    assert (page.url, page.status, page.reviewer, page.date) == (
        web.url("/old#top"),
        "fetched",
        "Tamsin Example",
        "2026-03-04",
    )
    assert capture.redirects == [web.url("/new")]
    assert dict(capture.headers)["etag"] == '"1"'
    assert "set-cookie" not in dict(capture.headers)
    with any_workspace.database.read() as session:
        assert bodies.content_of(session, capture.sha256) == round_up().encode()


def test_a_refused_url_is_never_requested_at_any_hop(workspace, web):
    allow(workspace.root, web.url("/reviews/"))
    web.redirect("/reviews/away", "/admin")
    added = fetch(workspace, web.url("/private"), web.url("/reviews/../private"), web.url("/reviews/away"))
    assert len(added.not_allowed) == 2
    assert web.paths == ["/robots.txt", "/reviews/away"]
    assert "not on the allowlist" in list_pages(workspace)[0].problem


def test_each_bad_page_names_its_cause_and_the_rest_go_on(workspace, web):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        dead = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        allow(workspace.root, web.url())
        allow(workspace.root, dead)
        web.serve("/huge", b"<p>" + b"x" * 11_000_000)
        web.serve("/paper", b"%PDF-1.7 ...", content_type="application/pdf")
        web.serve("/good", round_up())

        def endless(request):
            request.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")
            while True:
                request.write(b"more " * 100_000)

        web.handle("/endless", endless)
        fetch(workspace, dead, *map(web.url, ("/huge", "/endless", "/paper", "/missing", "/good")))
    *bad, good = list_pages(workspace)
    for page, cause in zip(bad, ("refused the connection", "too large", "too large", "PDF", "404"), strict=True):
        assert (page.status, cause in page.problem) == ("failed", True), page.problem
    assert good.status == "fetched"


def test_a_busy_site_is_tried_again(workspace, web):
    allow(workspace.root, web.url())
    answers = iter([{"status": 503, "headers": {"Retry-After": "0"}}, {"body": round_up()}])
    web.handle("/page", lambda request: request.reply(**next(answers)))
    fetch(workspace, web.url("/page"))
    assert list_pages(workspace)[0].status == "fetched"


def test_adding_again_fetches_only_what_failed(workspace, web):
    allow(workspace.root, web.url())
    web.serve("/a", round_up())
    fetch(workspace, web.url("/a"), web.url("/b"))
    web.serve("/b", round_up())
    added = fetch(workspace, web.url("/a"), web.url("/b"))
    assert (len(added.known), web.paths.count("/a")) == (1, 1)
    assert [page.status for page in list_pages(workspace)] == ["fetched", "fetched"]


def test_a_saved_copy_causes_no_request_until_one_is_asked_for(workspace, web, tmp_path):
    allow(workspace.root, web.url())
    (tmp_path / "copy.html").write_text(round_up(), encoding="utf-8")
    add_pages(workspace, [Wanted(web.url("/page"), tmp_path / "copy.html")])
    Worker(workspace).drain()
    refresh(workspace)
    assert web.requests == []
    assert "404" in refresh(workspace, saved_too=True)[0].problem
    assert list_pages(workspace)[0].status == "fetched"


def test_a_missing_saved_file_is_named_and_adds_nothing(workspace, tmp_path):
    allow(workspace.root)
    added = add_pages(workspace, [Wanted(SITE, tmp_path / "nowhere.html")])
    assert "nowhere.html: the file does not exist" in added.problems[0]
    assert list_pages(workspace) == []


@pytest.mark.parametrize("bar", ["removed", "forbidden", "broken"])
def test_extraction_checks_the_allowlist_again(workspace, bar):
    add_saved(workspace, round_up())
    if bar == "removed":
        disallow(workspace.root, [SITE])
    elif bar == "forbidden":
        update_source(workspace.root, {"id": "reviews", "status": "forbidden"})
    else:
        (workspace.root / "rights/sources.json").write_text("{", encoding="utf-8")
    [page] = extract(workspace)
    assert (page.status, page.problem[:9], queue(workspace)) == ("incomplete", "Not read:", {})


def test_refresh_asks_conditionally_and_ignores_changes_outside_the_article(workspace, web):
    allow(workspace.root, web.url())
    web.serve("/page", round_up(), headers={"ETag": '"1"'})
    fetch(workspace, web.url("/page"), then_extract=True)
    web.serve("/page", b"", status=304)
    assert refresh(workspace)[0].status == "extracted"
    assert web.requests[-1].headers["If-None-Match"] == '"1"'
    web.serve("/page", round_up(head="<script>token = 99</script>"))
    assert (refresh(workspace)[0].status, len(captures(workspace))) == ("extracted", 1)


def test_the_schedule_takes_only_stale_pages(workspace, web):
    allow(workspace.root, web.url())
    for path in ("/old", "/new"):
        web.serve(path, round_up())
    fetch(workspace, web.url("/old"), web.url("/new"))
    with workspace.database.write() as session:
        session.exec(update(Page).where(Page.id == 1).values(fetched_at=now() - timedelta(days=8)))
    save_settings(workspace.root, workspace.settings.changed(refresh_days=0))
    request_due(workspace)
    assert tasks.outstanding(workspace.database) == {}
    save_settings(workspace.root, workspace.settings.changed(refresh_days=7))
    request_due(workspace)
    Worker(workspace).drain()
    assert (web.paths.count("/old"), web.paths.count("/new")) == (2, 1)


def test_pages_go_to_a_model_unasked_only_if_the_settings_say_so(workspace, web):
    allow(workspace.root, web.url())
    web.serve("/page", round_up())
    save_settings(workspace.root, workspace.settings.changed(model="openai/any", api_base=web.url("/v1")))
    fetch(workspace, web.url("/page"), then_extract=True)
    assert (list_pages(workspace)[0].status, web.paths) == ("fetched", ["/robots.txt", "/page"])


RSS = '<rss version="2.0"><channel><title>Reviews</title>{}</channel></rss>', "<item><link>{}</link></item>"
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><title>Reviews</title>{}</feed>', '<entry><link href="{}"/></entry>'


@pytest.mark.parametrize(("frame", "entry"), [RSS, ATOM], ids=["rss", "atom"])
def test_a_feed_brings_its_allowed_pages_once(workspace, web, frame, entry):
    allow(workspace.root, web.url("/site/"))
    links = [web.url("/site/a"), web.url("/elsewhere")]
    web.handle(
        "/site/feed", lambda r: r.reply(frame.format("".join(map(entry.format, links))), content_type="text/xml")
    )
    for path in ("/site/a", "/site/b"):
        web.serve(path, round_up())
    follow_feed(workspace, web.url("/site/feed"))
    Worker(workspace).drain()
    links.append("b")
    request_feeds(workspace)
    Worker(workspace).drain()
    assert [page.url for page in list_pages(workspace)] == [web.url("/site/a"), web.url("/site/b")]
    assert (web.paths.count("/site/a"), "/elsewhere" in web.paths) == (1, False)
    [feed] = list_feeds(workspace)
    assert (feed.title, "1 link not on the allowlist" in feed.problem) == ("Reviews", True)


def test_a_page_given_as_a_feed_is_named_for_what_it_is(workspace, web):
    with pytest.raises(Refusal, match="not on the allowlist"):
        follow_feed(workspace, web.url("/page"))
    allow(workspace.root, web.url())
    web.serve("/page", round_up())
    follow_feed(workspace, web.url("/page"))
    Worker(workspace).drain()
    assert list_feeds(workspace)[0].problem == "This is a web page, not an RSS or Atom feed."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f"<!-- saved from url=(0025){SITE}a -->\n<link rel=canonical href=https://other.example/>"),
        ("a.htm", f'<link href="{SITE}a" rel="canonical">'),
        ("a.mhtml", f"From: <Saved by Blink>\r\nSnapshot-Content-Location: {SITE}a\r\n"),
    ],
)
def test_a_saved_file_suggests_its_url(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert gather([tmp_path]).guessed == [Wanted(f"{SITE}a", tmp_path / name)]


def test_new_sites_are_suggested_once_each_with_a_source(workspace):
    allow(workspace.root, SITE + "kitchen/")
    urls = [SITE + "kitchen/a", SITE + "garden/a", "https://www.new.example/a", "https://www.new.example/b", "ftp://x/"]
    suggested = [(site.url, site.source, site.pages) for site in new_sites(workspace.permissions, urls)]
    assert suggested == [(SITE, "reviews", 1), ("https://www.new.example/", "new.example", 2)]
