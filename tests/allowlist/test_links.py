import pytest
from hypothesis import given
from hypothesis import strategies as st

from allowlist.links import public_link

PAGE = "https://reviews.example/kettles"


@pytest.mark.parametrize(
    "ending",
    [
        "?access_token=SECRET",
        "?utm_source=news-letter&utm_medium=email&fbclid=IwAR0",
        "?unheard_of=Zx81Qp",
        "?X-Amz-Signature=0a1b&X-Amz-Expires=300",
        "?pin=1234",
        "?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9",
        "?9f86d081884c7d65",
        ";jsessionid=0A1B",
        "#access_token=SECRET",
    ],
)
def test_what_tracks_or_admits_is_dropped(ending):
    assert public_link(PAGE + ending) == PAGE


@pytest.mark.parametrize(
    "ending", ["", "?p=123", "?f=2&t=99#p7", "?v=dQw4w9WgXcQ", "?artikel=beste-kessel-2026", "?nr=7"]
)
def test_what_names_the_page_stays(ending):
    assert public_link(PAGE + ending) == PAGE + ending


def test_a_login_is_dropped():
    assert public_link("https://ada:secret@reviews.example/a?id=4&key=k") == "https://reviews.example/a?id=4"


@given(st.text("ab1/:?#&=;@_ ", max_size=30))
def test_any_text_gives_a_link_that_is_no_longer(text):
    assert len(public_link(text)) <= len(text)
