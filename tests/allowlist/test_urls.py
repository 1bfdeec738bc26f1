import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from allowlist.errors import Refused
from allowlist.urls import host_of, normalise

PIECES = [*"aB/./%?#;[]|^`{ é😀", "..", "%2e", "%2F", "%25", "%41", "%c3", "2e"]
paths = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("  HTTPS://Site.TEST.:443#top\n", "https://site.test/"),
        ("http://site.test:080/A?", "http://site.test/A"),
        ("http://site.test:443/", "http://site.test:443/"),
        ("https://Bücher.test/é ?q=é", "https://xn--bcher-kva.test/%C3%A9%20?q=%C3%A9"),
        ("https://faß.test/", "https://xn--fa-hia.test/"),
        ("https://site.test/a/./b/../../../c/..", "https://site.test/"),
        ("https://site.test/a/%2e%2E/b/.", "https://site.test/b/"),
        ("https://site.test/%7e%41%2f%zz//x", "https://site.test/~A%2F%25zz//x"),
        ("https://site.test?a=../b&c=%26\\", "https://site.test/?a=../b&c=%26%5C"),
        ("https://site.test/@name", "https://site.test/@name"),
        ("http://[0:0:0:0:0:0:0:1]:81", "http://[::1]:81/"),
        ("http://[::FFFF:7f00:1]/", "http://[::ffff:127.0.0.1]/"),
        ("http://１２７。０。０。１/", "http://127.0.0.1/"),
    ],
)
def test_a_url_has_one_spelling(url, expected):
    assert normalise(url) == expected


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://site.test@other.test/", "user name"),
        ("https://site.test\\@other.test/", "backslash"),
        ("https://site.test/a\\..\\b", "backslash"),
        ("https://site.test/a\r\nHost: other.test", "control character"),
        ("https://site.test/\ud800", "control character"),
        ("file:///notes.txt", "must begin"),
        ("site.test/page", "must begin"),
        ("httpſ://site.test/", "must begin"),
        ("https://site.test:0/", "port"),
        ("https://site.test:65536/", "port"),
        ("https://site.test:８０/", "port"),
        pytest.param("https://site.test/" + "é" * 2000, "longer than", id="long once escaped"),
        *(
            (f"http://{host}/", "no valid host")
            for host in ["", "a..test", "a b.test", "%61.test", "a／b.test", "[::1%25lo]", "[x]", "x" * 64 + ".test"]
        ),
        *(
            (f"http://{host}/", "no valid host")
            for host in ["2130706433", "0x7f.1", "0x7f000001", "0177.0.0.1", "127.1"]
        ),
    ],
)
def test_a_doubtful_url_is_refused(url, cause):
    with pytest.raises(Refused, match=cause):
        normalise(url)


def test_host_of_has_no_port_or_brackets():
    assert [host_of("https://Site.test:8/a"), host_of("http://[::1]:8/")] == ["site.test", "::1"]


@given(paths)
def test_what_is_matched_is_what_httpx_sends(path):
    url = normalise(f"https://site.test/{path}")
    assert normalise(url) == url
    assert "https://site.test" + httpx2.URL(url).raw_path.decode() == url


@given(st.text(max_size=20))
def test_any_text_is_refused_or_becomes_stable_ascii(text):
    try:
        url = normalise(f"http://{text}")
    except Refused:
        return
    assert url.isascii()
    assert normalise(url) == url
