import posixpath
import subprocess
import sys
from itertools import permutations
from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from allowlist.errors import NotAllowed, Refused
from allowlist.policy import Policy, Site
from allowlist.urls import normalise

REVIEWS = Site("https://site.test/reviews/", "reviews")


def verdict(policy, url):
    try:
        return policy.admit(url).source
    except NotAllowed:
        return "unlisted"
    except Refused:
        return "refused"


@pytest.mark.parametrize("path", ["/reviews", "/reviews/", "/%72eviews/a?b", "/x/../reviews/a", "/reviews/AC%2FDC"])
def test_a_site_covers_its_prefix(path):
    assert Policy([REVIEWS]).admit(f"HTTPS://SITE.test:443{path}") is REVIEWS


@pytest.mark.parametrize(
    "url",
    [
        "http://site.test/reviews/",
        "https://site.test:8443/reviews/",
        "https://www.site.test/reviews/",
        "https://site.test.other.test/reviews/",
        *(f"https://site.test{path}" for path in ["/", "/reviews-old", "/Reviews/", "/reviews%2Fa", "/?/reviews/"]),
        *(f"https://site.test/reviews/{up}x" for up in ["../", "%2e%2e/", "..%2f", "..%5c", "..;/", "%252e%252e/"]),
    ],
)
def test_everything_else_is_denied(url):
    assert verdict(Policy([REVIEWS]), url) == "unlisted"


def test_subdomains_end_on_a_label_boundary():
    policy = Policy([Site("https://site.test", "all", subdomains=True)])
    hosts = ["site.test", "a.b.site.test", "mysite.test"]
    assert [verdict(policy, f"https://{host}/") for host in hosts] == ["all", "all", "unlisted"]


def test_an_entry_with_a_query_is_one_page():
    policy = Policy([Site("https://site.test/?p=1", "one")])
    assert [verdict(policy, f"https://site.test/{x}") for x in ["?p=1", "?p=2", ""]] == ["one", "unlisted", "unlisted"]


def test_the_most_specific_site_wins_in_any_order():
    sites = [Site("https://site.test/", "all", subdomains=True), REVIEWS, Site("https://blog.site.test/", "blog")]
    urls = ["https://site.test/a", "https://site.test/reviews/a", "https://blog.site.test/reviews/"]
    for order in permutations(sites):
        assert [verdict(Policy(order), url) for url in urls] == ["all", "reviews", "blog"]


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("path", ["/reviews/a", "/REVIEWS/a", "//reviews/a", "/reviews%2Fa", "/a/..%2Freviews;x/"])
def test_a_broader_site_is_no_way_into_a_forbidden_source(scheme, path):
    policy = Policy([Site(f"{scheme}://site.test/", "all"), REVIEWS], ["reviews"])
    assert verdict(policy, f"{scheme}://site.test/news") == "all"
    with pytest.raises(Refused, match='"reviews", which is marked forbidden'):
        policy.admit(f"{scheme}://site.test{path}")


@pytest.mark.parametrize(
    ("allowed", "expected"),
    [
        (Site("https://www.site.test/reviews/guest/", "guest"), "guest"),
        (Site("https://www.site.test/", "a longer host but a shorter path"), "refused"),
        (Site("https://site.test/reviews", "a tie", subdomains=True), "refused"),
    ],
)
def test_only_a_narrower_site_outranks_a_forbidden_one(allowed, expected):
    policy = Policy([allowed, Site("https://site.test/reviews/", "no", subdomains=True)], ["no"])
    assert verdict(policy, "https://www.site.test/reviews/guest/a") == expected


def test_robots_txt_may_move_within_a_listed_host():
    policy = Policy([REVIEWS])
    assert policy.admit_host("http://site.test/en/robots.txt") is REVIEWS
    with pytest.raises(NotAllowed):
        policy.admit_host("https://site.test:8443/robots.txt")


@given(st.lists(st.sampled_from(["reviews", "a", "/", "/", "..", "../", "%2e", "%2f", "..%2F"]), max_size=6))
def test_no_admitted_path_leaves_the_prefix_on_a_server_that_decodes_first(pieces):
    url = REVIEWS.url + "".join(pieces)
    served = posixpath.normpath(unquote(urlsplit(normalise(url)).path))
    assert verdict(Policy([REVIEWS]), url) == "unlisted" or f"{served}/".startswith("/reviews/")


def test_the_policy_loads_no_network_library():
    code = "import sys, allowlist.policy; print({'httpx2', 'protego'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
