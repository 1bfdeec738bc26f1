from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from shiboken6 import isValid

from desktop import theme
from desktop.review.page_pane import PagePane
from desktop.review.page_text import PageText
from desktop.review.page_view import PageView
from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.document import Block, Document, Span
from ledger.recommendations.readers.findings import found_by_rules
from tests.support.pages import SITE, proposed, round_up

PIECES = (
    "😀",
    "👩‍👩‍👧",
    "🇵🇱",
    "e\u0301",
    "\u200d",
    "\u00a0",
    " ",
    "best pick",
    "best pick",
    "电水壶",
    "قهوة",
    "<b>",
    "&amp;",
    "\ufdd0",
)
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


def painted(view):
    return [selection.cursor.selectedText() for selection in view.extraSelections()]


def shown(document):
    view = PageView()
    view.show_text(PageText(document))
    return view


@given(
    st.lists(st.tuples(st.sampled_from(["paragraph", "list_item", "heading"]), texts), min_size=1, max_size=4),
    st.data(),
)
def test_a_span_paints_exactly_its_text_and_selects_back_to_itself(themed, lines, data):
    document = Document(tuple(Block(number, kind, text) for number, (kind, text) in enumerate(lines, start=1)))
    block = data.draw(st.sampled_from(document.blocks))
    start = data.draw(st.integers(0, len(block.text) - 1))
    span = Span(block.number, start, data.draw(st.integers(start + 1, len(block.text))))
    view = shown(document)
    view.light([span])
    assert painted(view) == [document.quote(span).replace("\ufdd0", " ")]
    assert view.extraSelections()[0].cursor.blockNumber() == block.number - 1
    view.select(span)
    selected = view.selected_span()
    assert (document.quote(selected) if selected else "") == document.quote(span).strip()


@given(st.lists(st.sampled_from([*PIECES[:-1], "\r\n", "\r\n\r\n", "Aster Boil 2"]), max_size=8).map(" ".join))
def test_painted_evidence_equals_stored_evidence_from_the_raw_page_on(themed, noise):
    picks = {
        name: f"{noise} We recommend the {name} {noise}. It is quiet." for name in ("Aster Boil 2", "Birchline K7")
    }
    document = read_capture(round_up(picks).encode(), None, SITE)
    evidence = [quote for finding in found_by_rules(document) for quote in finding.evidence]
    view = shown(document)
    view.light([Span(quote["block"], quote["start"], quote["end"]) for quote in evidence])
    assert evidence
    assert painted(view) == [quote["text"] for quote in evidence]


def test_markup_in_a_page_is_shown_as_text(themed):
    markup = '<img src="/etc/hostname"><b>bold</b>'
    assert shown(Document((Block(1, "paragraph", markup),))).toPlainText() == markup


def test_a_right_to_left_paragraph_starts_at_the_right(themed):
    view = shown(Document((Block(1, "paragraph", "ننصح بغلاية Aster Boil 2"), Block(2, "paragraph", "We agree."))))
    view.resize(600, 300)
    view.grab()
    arabic, english = (view.document().findBlockByNumber(number) for number in (0, 1))
    assert arabic.textDirection() == Qt.LayoutDirection.RightToLeft
    assert view.cursorRect(QTextCursor(arabic)).x() > 500 > 100 > view.cursorRect(QTextCursor(english)).x()


def test_pages_that_were_shown_long_ago_are_let_go(themed, qtbot, workspace):
    for number in range(8):
        proposed(workspace, round_up(title=f"Guide {number}"), f"guide-{number}")
    pane, documents = PagePane(workspace, lambda: None), []
    for capture_id in range(1, 9):
        pane.view.show_text(text := pane.prepare(capture_id))
        documents.append(text.qt)
    qtbot.waitUntil(lambda: [isValid(document) for document in documents] == [False] * 4 + [True] * 4)


def test_what_was_set_aside_opens_at_a_click_or_a_search_and_can_be_selected(themed, qtbot, workspace):
    comment = '<div class="comments"><p>Try the Gorse Turbo.</p></div>'
    proposed(workspace, round_up().replace("</body>", f"{comment}</body>"))
    pane = PagePane(workspace, lambda: None)
    pane.view.show_text(text := pane.prepare(1))
    closed = pane.view.toPlainText()
    assert "Gorse" not in closed
    pane.set_aside.click()
    assert pane.view.toPlainText().endswith("Try the Gorse Turbo.")
    assert pane.set_aside.text().startswith("Hide")
    pane.set_aside.click()
    assert pane.view.toPlainText() == closed
    assert pane.view.find_next("gorse turbo")
    span = pane.view.selected_span()
    assert (text.document.quote(span), text.captions[span.block]) == ("Gorse Turbo", "Set aside: readers' comments")


def test_a_caption_stands_where_the_poster_or_the_place_changes(themed):
    post = {"poster": "Old Tom", "posted": "2026-03-02"}
    facts = [{}, post, post, {"place": "page 3"}]
    text = PageText(Document(tuple(Block(n, "paragraph", "Words.", **each) for n, each in enumerate(facts, 1))))
    assert text.captions == {2: "Old Tom  ·  2026-03-02", 4: "page 3"}


def test_evidence_is_lit_in_a_theme_that_came_while_it_was_hidden(qtbot, monkeypatch):
    qtbot.addWidget(view := shown(Document((Block(1, "paragraph", "Buy the Aster."),))))
    view.light([Span(1, 8, 13)])
    monkeypatch.setattr(theme, "_current", theme.DARK)
    view.show()
    assert [each.format.background().color().name() for each in view.extraSelections()] == [theme.DARK.lit]
