import select
import socket
from base64 import b64encode

import pytest

from allowlist.errors import FetchError, NotAllowed
from tests.allowlist.conftest import allowing, secure_web


@pytest.fixture
def proxy(other_web, monkeypatch):
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{other_web.port}")
    monkeypatch.setenv("https_proxy", f"http://me:invented@127.0.0.1:{other_web.port}")
    return other_web


def tunnel_to(web):
    def answer(request):
        with socket.create_connection(("127.0.0.1", web.port)) as upstream:
            request.write(b"HTTP/1.1 200 Connected\r\n\r\n")
            peers = {request.connection: upstream, upstream: request.connection}
            while data := (ready := select.select(list(peers), [], [])[0][0]).recv(65536):
                peers[ready].sendall(data)

    return answer


def test_the_proxy_resolves_names_and_the_allowlist_still_holds(web, proxy, fetcher, resolver):
    url = web.url(host="site.test")
    proxy.redirect(url, web.url(host="other.test"))
    with pytest.raises(NotAllowed):
        fetcher.fetch(url, allowing(url, private_network=False))
    assert proxy.paths == [url + "robots.txt", url]
    assert (resolver.asked, web.requests) == ([], [])


def test_https_goes_through_a_tunnel_and_only_the_proxy_sees_its_login(proxy, fetcher, authority):
    with secure_web(authority.issue_cert("site.test")) as web:
        url = web.url(host="site.test")
        web.serve("/", "page")
        proxy.handle(f"site.test:{web.port}", tunnel_to(web))
        assert fetcher.fetch(url, allowing(url)).body == b"page"
    assert proxy.requests[-1].headers["Proxy-Authorization"] == f"Basic {b64encode(b'me:invented').decode()}"
    assert "Proxy-Authorization" not in web.requests[-1].headers


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "www.direct.test"])
def test_loopback_and_no_proxy_hosts_are_reached_directly(web, proxy, fetcher, monkeypatch, host):
    monkeypatch.setenv("no_proxy", "other.test, .direct.test")
    web.serve("/", "page")
    assert fetcher.fetch(web.url(host=host), allowing(web.url(host=host))).body == b"page"
    assert proxy.requests == []


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_that_wants_a_login_is_named(web, proxy, fetcher, scheme):
    url = f"{scheme}://site.test:{web.port}/"
    for target in (f"site.test:{web.port}", url + "robots.txt"):
        proxy.serve(target, "", status=407)
    with pytest.raises(FetchError, match=r"proxy.* asks for a login"):
        fetcher.fetch(url, allowing(url))


@pytest.mark.parametrize(
    ("scheme", "cause"), [("http", "proxy .* refused the connection"), ("socks5", "SOCKS"), ("ftp", "not a valid")]
)
def test_an_unusable_proxy_is_named_and_never_bypassed(web, fetcher, dead_port, monkeypatch, scheme, cause):
    monkeypatch.setenv("all_proxy", f"{scheme}://me:invented@127.0.0.1:{dead_port}")
    url = web.url(host="site.test")
    with pytest.raises(FetchError, match=cause) as caught:
        fetcher.fetch(url, allowing(url))
    assert "invented" not in str(caught.value)
    assert web.requests == []
