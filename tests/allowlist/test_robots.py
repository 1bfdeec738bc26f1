import tracemalloc

import pytest

from allowlist.errors import Refused
from allowlist.policy import Policy, Site
from allowlist.robots import MAX_ROBOTS_BYTES, Rules
from allowlist.urls import parse
from tests.allowlist.conftest import USER_AGENT, allowing

CLOSED = "User-agent: *\nDisallow: /\n"


@pytest.fixture
def is_fetched(web, fetcher):
    web.serve("/docs/page", "page")

    def is_fetched(*other_sites):
        before = web.paths.count("/docs/page")
        try:
            fetcher.fetch(web.url("/docs/page"), allowing(web.url("/docs/"), *other_sites))
        except Refused as error:
            if "robots.txt does not allow" not in str(error):
                raise
        return web.paths.count("/docs/page") > before

    return is_fetched


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLOSED, False),
        ("\ufeff" + CLOSED, False),
        (b"# \xff\n" + CLOSED.encode(), False),
        (CLOSED + "Allow: /docs/p", True),
        ("User-agent: *\nDisallow: /*/page$", False),
        (CLOSED + "User-agent: RecLedger\nDisallow: /other", True),
        (CLOSED + "User-agent: contact\nAllow: /", False),
        (CLOSED + "User-agent: rec\nAllow: /", False),
        ("User agent recledger/2 # us\rUser-agent: other\rDisallow: /docs", False),
        ("User-agent: recledger-news\nDisallow: /", True),
        ("<html>Not a robots.txt</html>", True),
    ],
)
def test_the_rules_for_our_name_are_obeyed(web, is_fetched, text, expected):
    web.serve("/robots.txt", text)
    assert is_fetched() is expected


@pytest.mark.parametrize("status", [401, 403, 404, 410])
def test_a_missing_file_allows_everything(web, is_fetched, status):
    web.serve("/robots.txt", CLOSED, status=status)
    assert is_fetched()


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_failing_file_allows_nothing_until_it_recovers(web, is_fetched, status):
    web.serve("/robots.txt", "", status=status, headers={"Retry-After": "3"})
    with pytest.raises(Refused, match=rf"HTTP {status}.*robots\.txt") as caught:
        is_fetched()
    assert (caught.value.transient, caught.value.retry_after, web.paths) == (True, 3, ["/robots.txt"])

    web.serve("/robots.txt", "")
    assert is_fetched()


def test_the_rules_are_kept_for_a_day(web, is_fetched, clock):
    assert is_fetched()
    web.serve("/robots.txt", CLOSED)
    clock.time += 24 * 3600 - 1
    assert is_fetched()
    clock.time += 1
    assert not is_fetched()


def test_a_huge_file_is_read_up_to_its_last_whole_line(web, is_fetched):
    kept = CLOSED + "Allow: /docs/"
    web.serve("/robots.txt", "#" * (MAX_ROBOTS_BYTES - len(kept) - 1) + "\n" + kept + "other\nAllow: /docs/page\n")
    assert not is_fetched()


def test_many_agents_do_not_multiply_the_rules():
    agents = [f"User-agent: bot{n}" for n in range(500)]
    text = "\n".join(["User-agent: *", *agents, *(f"Disallow: /{n}" for n in range(500))])
    tracemalloc.start()
    try:
        assert not Rules(text, USER_AGENT).allow(parse("https://site.test/499"))
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_five_redirects_are_followed(web, is_fetched):
    for hop, path in enumerate(["/robots.txt", "/1", "/2", "/3", "/4"], start=1):
        web.redirect(path, f"/{hop}")
    web.serve("/5", CLOSED)
    assert not is_fetched()


def test_a_redirect_loop_counts_as_no_file(web, is_fetched):
    web.redirect("/robots.txt", "/robots.txt")
    assert is_fetched()
    assert web.paths.count("/robots.txt") == 6


def test_the_file_may_move_only_to_a_listed_host(web, other_web, is_fetched):
    web.redirect("/robots.txt", other_web.url("/robots.txt"))
    other_web.serve("/robots.txt", CLOSED)

    with pytest.raises(Refused, match=r"has moved.*not on the allowlist"):
        is_fetched()
    assert (web.paths, other_web.paths) == (["/robots.txt"], [])

    assert not is_fetched(other_web.url("/reviews/"))
    assert other_web.paths == ["/robots.txt"]


@pytest.mark.parametrize(("forbidden", "cause"), [(["other"], "forbidden"), ([], "private address")])
def test_the_new_host_is_checked_like_any_other(web, other_web, fetcher, forbidden, cause):
    moved = other_web.url("/robots.txt", host="other.test")
    web.redirect("/robots.txt", moved)
    policy = Policy([Site(web.url(), "ours", private_network=True), Site(moved, "other")], forbidden)
    with pytest.raises(Refused, match=cause):
        fetcher.fetch(web.url(), policy)
    assert other_web.requests == []
