import socket
from contextlib import closing

import pytest

from allowlist.errors import FetchError, NotAllowed, Refused
from allowlist.fetcher import Fetcher
from allowlist.policy import Policy, Site
from tests.allowlist.conftest import USER_AGENT, allowing


def test_a_page_keeps_its_bytes_headers_and_redirects(web, fetcher):
    web.redirect("/a", "b#part", status=301)
    web.redirect("/b", "/café?x=1", status=308)
    web.serve("/caf%C3%A9?x=1", b"\xe9", content_type="text/html; charset=latin-1", headers={"ETag": '"1"'})

    page = fetcher.fetch(web.url("/./a"), allowing(web.url()))

    assert (page.url, page.final_url) == (web.url("/a"), web.url("/caf%C3%A9?x=1"))
    assert page.redirects == (web.url("/b"), page.final_url)
    assert (page.status, page.body, page.not_modified) == (200, b"\xe9", False)
    assert (page.content_type, page.header("ETag")) == ("text/html; charset=latin-1", '"1"')


def test_a_redirect_that_is_not_utf8_keeps_its_bytes(web, fetcher):
    web.handle("/", lambda request: request.write(b"HTTP/1.1 302 Found\r\nLocation: /caf\xe9\r\n\r\n"))
    web.serve("/caf%E9", "here")
    assert fetcher.fetch(web.url(), allowing(web.url())).body == b"here"


def test_requests_say_who_we_are_and_carry_no_credentials(web, fetcher, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password invented", encoding="utf-8")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    web.serve("/a", "", status=302, headers={"Location": "/b", "Set-Cookie": "id=1"})
    web.serve("/b", "page")

    fetcher.fetch(web.url("/a"), allowing(web.url()))

    sent = [(r.headers["User-Agent"], r.headers["Cookie"], r.headers["Authorization"]) for r in web.requests]
    assert sent == [(USER_AGENT, None, None)] * 3


def test_an_unchanged_page_is_not_downloaded_again(web, fetcher):
    date = "Tue, 01 Dec 2026 10:00:00 GMT"
    web.serve("/", "page", headers={"ETag": '"é"'})
    etag = fetcher.fetch(web.url(), allowing(web.url())).header("etag")
    web.serve("/", "", status=304)

    assert fetcher.fetch(web.url(), allowing(web.url()), etag=etag, last_modified=date).not_modified
    sent = web.requests[-1].headers
    assert (sent["If-None-Match"].encode("latin-1"), sent["If-Modified-Since"]) == ('"é"'.encode(), date)


def test_a_validator_that_cannot_be_sent_is_left_out(web, fetcher):
    web.serve("/", "page")
    assert fetcher.fetch(web.url(), allowing(web.url()), etag="a\r\nb", last_modified="😀").body == b"page"
    assert "If-None-Match" not in web.requests[-1].headers


@pytest.mark.parametrize("hops", [0, 1, 3])
@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("http://127.0.0.1:{other}/open/", "not on the allowlist"),
        ("http://127.0.0.1:{port}/open/%2e%2e/closed", "not on the allowlist"),
        ("http://127.0.0.1:{port}/open/forbidden/a", "marked forbidden"),
        ("http://127.0.0.1:{port}/open/a/private", "robots.txt does not allow"),
        ("http://me@127.0.0.1:{port}/open/", "user name"),
        ("ftp://127.0.0.1:{other}/", "must begin"),
        ("http://[127.0.0.1:{other}/", "URL"),
        ("http://public.test:{other}/", "private address"),
    ],
)
def test_a_refused_url_is_never_requested_at_any_hop(web, other_web, fetcher, hops, target, cause):
    sites = [web.url("/open/"), other_web.url(host="public.test")]
    policy = Policy([*(Site(url, "yes") for url in sites), Site(web.url("/open/forbidden"), "no")], ["no"])
    web.serve("/robots.txt", "User-agent: *\nDisallow: /*/private")
    paths = [f"/open/{hop}" for hop in range(hops)]
    chain = [*map(web.url, paths), target.format(port=web.port, other=other_web.port)]
    for path, location in zip(paths, chain[1:], strict=True):
        web.redirect(path, location)

    with pytest.raises(Refused, match=cause) as caught:
        fetcher.fetch(chain[0], policy)

    assert ("redirects" in str(caught.value)) == (hops > 0)
    assert isinstance(caught.value, NotAllowed) == ("allowlist" in cause)
    assert [path for path in web.paths if path != "/robots.txt"] == paths
    assert other_web.requests == []


def test_an_unlisted_name_is_not_even_looked_up(web, fetcher, resolver):
    with pytest.raises(NotAllowed):
        fetcher.fetch(web.url(host="site.test"), Policy([]))
    assert (resolver.asked, web.requests) == ([], [])


def test_five_redirects_are_followed_and_no_more(web, fetcher):
    for hop in range(6):
        web.redirect(f"/{hop}", f"/{hop + 1}")
    web.serve("/6", "end")

    with pytest.raises(FetchError, match="more than 5 times"):
        fetcher.fetch(web.url("/0"), allowing(web.url()))
    assert "/6" not in web.paths
    assert fetcher.fetch(web.url("/1"), allowing(web.url())).body == b"end"


def test_the_address_is_checked_again_when_robots_txt_is_cached(web, fetcher):
    url = web.url(host="site.test")
    web.serve("/", "page")
    fetcher.fetch(url, allowing(url))
    with pytest.raises(Refused, match="private address"):
        fetcher.fetch(url, allowing(url, private_network=False))
    assert web.paths == ["/robots.txt", "/"]


def test_the_connection_goes_to_the_checked_address(web, fetcher, monkeypatch):
    real, asked = socket.getaddrinfo, []

    def getaddrinfo(host, *rest, **options):
        asked.append(host)
        return real("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    url = web.url(host="site.test")
    web.serve("/", "page")

    fetcher.fetch(url, allowing(url))

    assert set(asked) == {"127.0.0.1"}
    assert web.requests[-1].headers["Host"] == f"site.test:{web.port}"


def test_the_next_address_is_tried_when_one_is_dead(web, fetcher, resolver):
    with closing(socket.socket()) as dead:
        try:
            dead.bind(("127.0.0.2", web.port))
        except OSError:
            pytest.skip("this system has one loopback address")
        resolver.addresses = ["127.0.0.2", "127.0.0.1"]
        url = web.url(host="site.test")
        web.serve("/", "page")
        assert fetcher.fetch(url, allowing(url)).body == b"page"


def test_a_dead_host_is_not_blamed_on_robots_txt(fetcher, dead_port):
    url = f"http://127.0.0.1:{dead_port}/"
    with pytest.raises(FetchError, match="refused the connection") as caught:
        fetcher.fetch(url, allowing(url))
    assert caught.value.transient
    assert not isinstance(caught.value, Refused)


@pytest.mark.parametrize(
    ("status", "cause", "transient"),
    [
        (404, "no such page", False),
        (403, "refused access", False),
        (429, "too many requests", True),
        (503, "unavailable", True),
        (500, "fault on its server", True),
        (302, "did not send the page", False),
        (304, "did not send the page", False),
    ],
)
def test_a_status_is_put_in_words(web, fetcher, status, cause, transient):
    web.serve("/", "", status=status)
    with pytest.raises(FetchError, match=f"{cause}.*HTTP {status}") as caught:
        fetcher.fetch(web.url(), allowing(web.url()))
    assert (caught.value.transient, caught.value.retry_after) == (transient, None)


@pytest.mark.parametrize("raw", [b"", b"hello\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"])
def test_a_broken_reply_is_not_a_page(web, fetcher, raw):
    web.handle("/", lambda request: request.write(raw))
    with pytest.raises(FetchError, match="incomplete or unreadable") as caught:
        fetcher.fetch(web.url(), allowing(web.url()))
    assert caught.value.transient


def test_closing_ends_a_fetch_in_progress_and_prevents_the_next(web, resolver):
    fetcher = Fetcher(USER_AGENT, resolver=resolver)
    web.handle("/", lambda request: (fetcher.close(), request.closing.wait()))
    for _ in range(2):
        with pytest.raises(FetchError, match="was stopped"):
            fetcher.fetch(web.url(), allowing(web.url()))
    assert web.paths == ["/robots.txt", "/"]
