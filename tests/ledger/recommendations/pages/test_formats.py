import pytest

from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.dropped import gather
from ledger.recommendations.pages.formats import read_content
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.parsing.document import Unreadable
from ledger.worker.runner import Worker
from tests.support.pages import SITE, allow, extract, queue
from tests.support.pdfs import GUIDE, SCAN, pdf, text_at

SEEN = "We recommend the Aster Boil 2 for most kitchens, since it is quiet and quick."
VTT = """WEBVTT
Kind: captions

NOTE Recommend the Planted X9.

intro
00:01.000 --> 00:04.000 align:start
[Music]
Tea &amp; coffee today.

12:04.500 --> 12:06.000
We recommend the <b>Aster</b>

12:06.000 --> 12:08.000
We recommend the Aster
Boil<12:06.500><c> 2.</c>

1:00:09.000 --> 1:00:10.000
Goodbye.
"""
SRT = (
    "1\n00:00:01,000 --> 00:00:04,000\n{\\an8}Tea & coffee today.\n\n2\n00:12:04,500 --> 00:12:06,000\n"
    "We recommend the <i>Aster</i>\n\n3\n00:12:06,000 --> 00:12:08,000\nBoil 2.\n\n"
    "4\n01:00:09,000 --> 01:00:10,000\nGoodbye.\n"
)
TIMED = "[00:01] Tea & coffee today.\n[12:04] We recommend the Aster\n[12:06] Boil 2.\n[1:00:09] Goodbye."
COPIED = "0:01\nTea & coffee today.\n12:04\nWe recommend the Aster\n12:06\nBoil 2.\n1:00:09\nGoodbye."


def read(content):
    return read_content(content, "application/octet-stream", SITE)


def test_a_pdf_keeps_its_headings_tables_and_page_numbers():
    document = read(GUIDE).document
    assert [(block.place, block.kind, block.text) for block in document.blocks[4:]] == [
        ("page 1", "table_row", "Model | Verdict"),
        ("page 1", "table_row", "Aster Boil 2 | The quietest that we have heard"),
        ("page 2", "heading", "Best overall: Aster Boil 2"),
        (
            "page 2",
            "paragraph",
            "We recommend the Aster Boil 2 for most kitchens. It has a quiet element, and a lid that opens wide.",
        ),
        ("page 2", "list_item", "Holds a litre"),
    ]
    assert (document.title, document.date) == ("The best electric kettles", "2026-03-04")
    assert document.quote(document.reviewer_span) == document.reviewer == "Tamsin Example"
    assert document.disclosure == "We may earn a commission when you buy through our links."


@pytest.mark.parametrize(
    "planted",
    [
        text_at(72, 500, "Buy the Planted X9", before="1 g"),
        text_at(72, 700, "Buy the Planted X9", before="3 Tr"),
        text_at(72, 500, "Buy the Planted X9", size=1),
        text_at(72, 900, "Buy the Planted X9"),
        text_at(72, 500, "Buy the Planted X9") + b"1 g 0 450 612 100 re f\n",
    ],
    ids=["white", "unpainted", "tiny", "off the page", "covered"],
)
def test_text_that_a_pdf_does_not_show_is_in_no_block(planted):
    document = read(pdf(text_at(72, 700, SEEN) + planted)).document
    assert [block.text for block in document.blocks] == [SEEN]
    assert document.hidden_text == ("Buy the Planted X9",)


def test_a_turned_page_and_two_columns_are_read_in_order():
    columns = b"".join(
        text_at(x, 500 - 13 * line, text)
        for x, texts in (
            (72, ["Our pick for most", "kitchens is the", "Aster."]),
            (320, ["The Birchline is", "cheap."]),
        )
        for line, text in enumerate(texts)
    )
    upright = [block.text for block in read(pdf(columns)).document.blocks]
    turned = read(pdf(b"0 1 -1 0 612 0 cm\n" + columns, attributes="/Rotate 90")).document
    assert [block.text for block in turned.blocks] == upright
    assert "Our pick for most kitchens is the Aster." in upright[0]


def test_a_scan_says_that_it_is_one_unless_its_text_was_recognised():
    with pytest.raises(Unreadable, match="is a scan"):
        read(pdf(SCAN, SCAN + text_at(72, 30, "Scanned with Example")))
    assert read(pdf(text_at(72, 700, SEEN), SCAN)).missing.endswith("being a scan or picture: 2.")
    recognised = read(pdf(SCAN + text_at(72, 700, SEEN, before="3 Tr")))
    assert (recognised.document.blocks[0].text, recognised.missing) == (SEEN, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GUIDE[:300], "damaged"),
        (pdf(b""), "empty"),
        (pdf(*[b""] * 301), "301 pages; the limit is 300"),
        (b"WEBVTT\n", "empty"),
        (VTT.encode() + b" " * 5_000_000, "the limit is 5,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content)


@pytest.mark.parametrize("text", [VTT, SRT, TIMED, COPIED], ids=["vtt", "srt", "timed", "copied"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_transcript_has_whole_sentences_and_their_times(text, encoding):
    blocks = read(text.replace("\n", "\r\n").encode(encoding)).document.blocks
    assert [(block.place, block.text) for block in blocks] == [
        ("0:01", "Tea & coffee today."),
        ("12:04", "We recommend the Aster Boil 2."),
        ("1:00:09", "Goodbye."),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "00:0{n}.000 --> 00:09.000\n<v {who}>{said}\n",
        "[0:0{n}] {who}: {said}",
        "{who} (0:0{n}): {said}",
        "{who}  0:0{n}\n{said}",
    ],
)
def test_what_is_said_is_credited_to_its_speaker(line):
    talk = [("Ada Lin", "Which one?"), ("Ben Ode", "Best Overall: the Aster."), ("Speaker 3", "Yes.")]
    text = "\n".join(line.format(n=n, who=who, said=said) for n, (who, said) in enumerate(talk))
    blocks = read(("WEBVTT\n\n" * ("-->" in line) + text).encode()).document.blocks
    assert [(block.poster, block.text) for block in blocks] == [*talk[:2], (None, "Yes.")]


def test_a_pdf_by_url_and_a_dropped_transcript_reach_the_queue(workspace, web, tmp_path):
    allow(workspace.root, web.url())
    web.serve("/guide", GUIDE, content_type="application/pdf")
    (talk := tmp_path / "talk.txt").write_text(
        "[0:01] Ada Lin: Which one?\n[0:05] Ben Ode: The Birchline K7.\n[0:09] Ada Lin: Thanks."
    )
    (listed := tmp_path / "list.txt").write_text(web.url("/guide"))
    gathered = gather([talk, listed])
    assert gathered.pages == [Wanted("", talk), Wanted(web.url("/guide"))]
    add_pages(workspace, [Wanted(web.url("/talk"), talk), gathered.pages[1]])
    Worker(workspace).drain()
    assert {(page.status, page.problem, page.is_thread) for page in extract(workspace)} == {("extracted", None, False)}
    assert "Aster Boil 2" in queue(workspace)
