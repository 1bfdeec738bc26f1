import codecs
from email.message import EmailMessage
from urllib.parse import urljoin

import pytest

from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.document import Unreadable
from ledger.recommendations.parsing.markup import MOST_CHARACTERS, MOST_TAGS
from tests.ledger.recommendations.parsing.pages import PROSE, URL, all_text, page, read, texts

POLISH = "Ten czajnik gotuje wodę szybciej niż pozostałe, a jego rączka się nie nagrzewa. Właśnie dlatego go polecamy."
RUSSIAN = "Этот чайник кипятит воду быстрее остальных, а его ручка совсем не нагревается."
FRENCH = "Cette bouilloire est très légère, et sa poignée reste à peu près froide même après l’ébullition."
THAI = "กาต้มน้ำรุ่นนี้ต้มน้ำได้เร็วกว่ารุ่นอื่น"
COOKIES = "<p>We use cookies to improve your visit and to measure our audience.</p><button>Accept all</button>"


@pytest.mark.parametrize(
    ("text", "body", "content_type"),
    [
        (POLISH, codecs.BOM_UTF8 + f"<p>{POLISH}".encode(), "text/html; charset=latin-1"),
        (POLISH, f"<p>{POLISH}".encode("utf-16"), None),
        (POLISH, f'<meta charset="utf-8"><p>{POLISH}'.encode("iso-8859-2"), "text/html; charset=ISO-8859-2"),
        (POLISH, f'<meta charset="iso-8859-2"><p>{POLISH}'.encode("iso-8859-2"), "text/html"),
        (THAI, f'<meta charset="windows-874"><p>{THAI}'.encode("cp874"), None),
        (POLISH, f"<p>{POLISH}".encode("cp1250"), "text/html; charset=rot13"),
        (RUSSIAN, f"<p>{RUSSIAN}".encode("cp1251"), None),
        (FRENCH, f"<p>{FRENCH}".encode("cp1252"), None),
        (FRENCH, f"<p>{FRENCH}".encode("cp1252"), "text/html; charset=iso-8859-1"),
    ],
    ids=["bom", "utf-16", "header", "meta", "thai", "nonsense header", "cyrillic", "western", "latin-1"],
)
def test_decoding(text, body, content_type):
    assert texts(read_capture(body, content_type, URL)) == [text]


@pytest.mark.parametrize(
    "body",
    [
        f'<meta charset="iso-8859-2"><p>{POLISH}'.encode(),
        f"<p>{POLISH}".encode("utf-32"),
        f"<p>{POLISH}</p><!-- {POLISH * 3} ".encode() + b"\xa9 -->",
    ],
    ids=["stale meta", "utf-32", "stray byte"],
)
def test_a_page_that_a_tool_has_converted(body):
    assert texts(read_capture(body, None, URL)) == [POLISH]


def test_mhtml_is_read_with_its_stylesheets_for_the_screen():
    message = EmailMessage()
    message["Subject"] = "Kettles"
    links = '<link rel="stylesheet" href="cid:screen"><link rel="stylesheet" media="print" href="/print.css">'
    markup = page(f'<p class="y">{FRENCH}</p><p class="x">Buy the Gorse Turbo.</p>', head=links)
    message.set_content(markup, subtype="html", cte="quoted-printable")
    message.add_related(".x { display: none }", subtype="css", cid="<screen>")
    message.add_related(
        ".y { display: none }", subtype="css", headers=[f"Content-Location: {urljoin(URL, '/print.css')}"]
    )
    document = read_capture(message.as_bytes(), None, URL)
    assert (texts(document)[-1], document.hidden_text) == (FRENCH, ("Buy the Gorse Turbo.",))


@pytest.mark.parametrize("content_type", [None, "text/plain"])
def test_plain_text(content_type):
    long_line = "This line is long enough that an editor must have wrapped it at"
    body = f"# Kettles\n\n{long_line}\nthe margin, and 1 < 2.\n\n".encode()
    body += "- Aster K1\n• Birch Two\n\n7. **Cedar** <b>\nIt is light.\n".encode()
    assert [(block.kind, block.text) for block in read_capture(body, content_type, URL).blocks] == [
        ("heading", "Kettles"),
        ("paragraph", f"{long_line} the margin, and 1 < 2."),
        ("list_item", "Aster K1"),
        ("list_item", "Birch Two"),
        ("list_item", "7. Cedar <b>"),
        ("list_item", "It is light."),
    ]


@pytest.mark.parametrize(
    ("body", "content_type", "named"),
    [
        (b"%PDF-1.7 ...", "text/html", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", None, "an image"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><text>K1</text></svg>', None, "an image"),
        (b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml", None, "an office file"),
        (bytes(range(256)), None, "a binary file"),
        (b'<?xml version="1.0"?><rss><channel><title>Kettles</title></channel></rss>', "text/xml", "a feed"),
        (b'{"kettles": []}', None, "JSON"),
        (b"Content-Type: multipart/related; boundary=x\n\n--x--\n", None, "no web page"),
        pytest.param(b"a\n" * (MOST_TAGS + 1), "text/plain", "too large", id="endless lines"),
        pytest.param(b"[" * 100_000, "text/plain", "too large", id="endless brackets"),
        (b"", "text/html", "empty"),
        (b"<html><body> <p></p></body></html>", None, "empty"),
    ],
)
def test_other_files_are_named(body, content_type, named):
    with pytest.raises(Unreadable, match=named):
        read_capture(body, content_type, URL)


@pytest.mark.parametrize(
    ("markup", "named"),
    [
        (f"<h1>Your choices</h1>{COOKIES}", "cookie wall"),
        (f'<div class="consent">{COOKIES}</div><script src="a.js"></script>', "cookie wall"),
        (f"<h1>Before you continue</h1>{COOKIES}<p>You can change your mind at any time.</p>", "cookie wall"),
        (page('<div class="paywall"><p>Subscribe to continue reading.</p></div>'), "paywall"),
        (page("<p>This article is for subscribers only.</p>"), "paywall"),
        (page("<p>La suite est réservée aux abonnés.</p>"), "paywall"),
        ("<title>Just a moment...</title><p>This may take a few seconds, so please bear with us.</p>", "bot check"),
        ("<p>Please verify that you are a human.</p>", "bot check"),
        ('<div id="root"></div><noscript>Turn on JavaScript.</noscript><script src="a.js"></script>', "script-only"),
        ('<nav><a href="/">Home</a></nav><main>Loading…</main><script src="a.js"></script>', "script-only"),
        ("<div>" * 5000 + "Kettles", "nested too deeply"),
        ("<p>" + "a" * (MOST_CHARACTERS + 1), "too large"),
        ("<style>" + "p{}" * 200_000, "too large"),
        ("<style>" + "p " * 1000 + "{ color: red }</style><p>Kettles", "too intricate"),
        ("<br>" * (MOST_TAGS + 1), "too large"),
        ("<p " + " ".join(f"a{number}=1" for number in range(5000)) + ">Kettles", "too large"),
    ],
    ids=lambda value: value[:24],
)
def test_stand_ins_are_named(markup, named):
    with pytest.raises(Unreadable, match=named):
        read(markup)


@pytest.mark.parametrize(
    "markup",
    [
        page(around=f"<div>{COOKIES}</div>"),
        page(top="<p>Subscribe to continue reading guides like this.</p>"),
        page(PROSE * 4 + "<p>Subscribe to keep reading our work.</p>"),
        page("<p>Subscribe to our newsletter.</p><p>Enable JavaScript to see the comments.</p>"),
        f'<h1>Kettles</h1><p>We timed them all with a stopwatch.</p><div id="gdpr">{COOKIES}</div><script></script>',
    ],
    ids=["cookie banner", "offer above", "offer below a whole article", "newsletter", "short page"],
)
def test_a_notice_beside_an_article_is_no_wall(markup):
    assert "stopwatch" in all_text(read(markup))
