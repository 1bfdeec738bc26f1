"""What holds for every capture."""

import json
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.document import Document, Unreadable
from ledger.recommendations.readers.rules.reader import read_claims
from tests.ledger.recommendations.parsing.pages import URL, all_text, page, read
from tests.ledger.recommendations.parsing.test_hidden_text import HIDING, SECRET

REAL_PAGES = Path(__file__).parents[5] / "shared" / "data" / "pages"

TAGS = ["h1", "h2", "h3", "p", "b", "ul", "li", "table", "tr", "td", "div", "sup", "s", "a href=/go/x", "footer", "br"]
WORDS = [
    *("By Ida Marsh", "3 March 2026", "We earn a commission.", "Best overall: ", "1. ", "Aster K1", "Birch Two"),
    *(
        "We recommend the ",
        "Pros:",
        "quiet motor",
        " review",
        "Avoid the ",
        " ",
        ". ",
        "👩‍👩‍👧",
        "\r\n",
        "&#1;",
        "&#xFFFF;",
    ),
]
fragments = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from([f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")]),
    st.text(st.characters(codec="utf-8", exclude_characters="<"), max_size=8),
)
tag_soup = st.lists(fragments, max_size=40).map("".join)


def assert_sound(document: Document) -> None:
    assert [block.number for block in document.blocks] == list(range(1, len(document.blocks) + 1))
    assert document.article
    for block in document.blocks:
        assert block.text == block.text.strip() != ""
        assert not {unicodedata.category(character) for character in block.text} & {"Cc", "Cs", "Zl", "Zp"}
        assert (block.kind == "heading") == (block.level > 0)
    for span in filter(None, (document.reviewer_span, document.date_span, document.interest_span)):
        assert 0 <= span.start < span.end <= len(document.block(span.block).text)
    claims = read_claims(document)
    assert len({claim.product for claim in claims}) == len(claims)
    for claim in claims:
        assert claim.product in document.block(claim.blocks[0]).text
        assert len(claim.reasons) <= 3
        assert all(reason.text in document.block(reason.block).text for reason in claim.reasons)


@given(st.binary(max_size=300), st.none() | st.sampled_from(["text/html", "text/plain; charset=utf-16"]) | st.text())
def test_any_bytes_are_read_or_refused(body, content_type):
    with suppress(Unreadable):
        assert_sound(read_capture(body, content_type, URL))


@given(tag_soup, tag_soup, st.text(max_size=20))
def test_any_markup_gives_sound_blocks_spans_and_claims(top, article, url):
    assert_sound(read(page(article, top=top), url))


@given(tag_soup, st.sampled_from(HIDING), tag_soup)
def test_hidden_text_is_never_in_a_block(before, attribute, after):
    assert "Gorse" not in all_text(read(page(f"{before}<span {attribute}>{SECRET}</span>{after}")))


@pytest.mark.skipif(not REAL_PAGES.is_dir(), reason="the labelled pages are not beside this checkout")
@pytest.mark.long
def test_each_real_page_is_read_or_named():
    labels = [json.loads(line) for line in (REAL_PAGES / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    problems = []
    for label in labels:
        try:
            assert_sound(read_capture((REAL_PAGES / "pages" / label["file"]).read_bytes(), None, label["url"]))
        except Unreadable as problem:
            problems.append(str(problem))
    assert all(problems)
    assert len(problems) < len(labels) / 10
