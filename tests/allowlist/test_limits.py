import gzip
import tracemalloc
import zlib

import pytest

from allowlist.errors import FetchError
from allowlist.fetcher import Fetcher
from allowlist.limits import Limits
from tests.allowlist.conftest import USER_AGENT, allowing, secure_web

OK = b"HTTP/1.1 200 OK\r\n"


def fetch(web, **limits):
    with Fetcher(USER_AGENT, limits=Limits(**limits)) as fetcher:
        return fetcher.fetch(web.url(), allowing(web.url()))


def endless(start, piece, pause=0.0):
    def answer(request):
        request.write(start)
        while not request.closing.wait(pause):
            request.write(piece)

    return answer


@pytest.mark.parametrize(
    ("coding", "encode"),
    [("gzip", gzip.compress), ("X-Gzip", gzip.compress), ("deflate", zlib.compress), ("utf-8", bytes)],
)
def test_the_limit_is_on_the_decoded_size(web, coding, encode):
    web.serve("/", encode(b"x" * 1000), headers={"Content-Encoding": coding})
    assert fetch(web, body_bytes=1000).body == b"x" * 1000
    with pytest.raises(FetchError, match="too large"):
        fetch(web, body_bytes=999)


def test_an_endless_reply_stops_at_ten_megabytes(web):
    web.handle("/", endless(OK + b"\r\n", b"x" * 65536))
    with pytest.raises(FetchError, match="the limit is 10 MB") as caught:
        fetch(web)
    assert not caught.value.transient


def test_a_compression_bomb_is_never_unpacked_whole(web):
    web.serve("/", gzip.compress(gzip.compress(bytes(40_000_000), 1)), headers={"Content-Encoding": "gzip, gzip"})
    tracemalloc.start()
    try:
        with pytest.raises(FetchError, match="too large"):
            fetch(web, body_bytes=100_000)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("coding", "cause"), [("gzip", "damaged"), ("br", "cannot be read"), ("gzip, gzip, gzip", "cannot be read")]
)
def test_a_body_that_cannot_be_decoded_is_not_a_page(web, coding, cause):
    web.serve("/", gzip.compress(b"page")[:-6], headers={"Content-Encoding": coding})
    with pytest.raises(FetchError, match=cause):
        fetch(web)


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        pytest.param(b"", b"", id="silence"),
        pytest.param(OK + b"X-Slow: ", b"x", id="headers"),
        pytest.param(b"", b"HTTP/1.1 102 Processing\r\n\r\n", id="interim replies"),
        pytest.param(OK + b"\r\n", b"x", id="body"),
    ],
)
def test_a_trickle_runs_out_of_time(web, start, piece):
    web.handle("/", endless(start, piece, pause=0.01))
    with pytest.raises(FetchError, match="took too long") as caught:
        fetch(web, seconds=0.2)
    assert caught.value.transient


def test_a_trickle_over_tls_runs_out_of_time(authority):
    with secure_web(authority.issue_cert("127.0.0.1")) as web:
        web.handle("/", endless(OK + b"X-Slow: ", b"x", pause=0.01))
        with pytest.raises(FetchError, match="took too long"):
            fetch(web, seconds=0.4)


def test_all_hops_share_one_time_limit(web):
    web.handle("/", lambda r: (r.closing.wait(0.1), r.reply(status=302, headers={"Location": "/"})))
    with pytest.raises(FetchError, match="too long"):
        fetch(web, seconds=0.3)


def test_the_body_of_a_redirect_is_not_read(web):
    web.handle("/", endless(b"HTTP/1.1 302 Found\r\nLocation: /page\r\n\r\n", b"x", pause=0.01))
    web.serve("/page", "page")
    assert fetch(web).body == b"page"
