"""What the fuzzer feeds, and what must hold for any input. Each takes bytes."""

import os
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from allowlist.errors import FetchError, Refused
from allowlist.policy import Policy, Site
from allowlist.urls import normalise
from ledger.boards.importing.plan import make_plan
from ledger.boards.importing.recipe import Recipe
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.models.exchange import ModelReply
from ledger.models.replies import understand
from ledger.recommendations.pages.lists import parse_list
from ledger.recommendations.pages.sitemaps import parse_sitemap
from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.document import Unreadable
from ledger.recommendations.parsing.pagination import neighbours
from ledger.recommendations.parsing.pdf import read_pdf
from ledger.recommendations.parsing.stored import from_json, to_json
from ledger.recommendations.parsing.transcripts import is_transcript, read_transcript
from ledger.recommendations.readers.checks import Dropped, check
from ledger.recommendations.readers.prompt import Recommendations
from ledger.workspace.manifest import create_workspace
from ledger.workspace.store.tables import now
from tests.support.pages import SITE, round_up
from tests.support.pdfs import pdf, text_at

_POLICY = Policy([Site("https://example.org/reviews/", "example")])
_DOCUMENT = read_capture(round_up().encode(), "text/html", SITE)
_REPLY = ModelReply("", *[None] * 7)
_ENDINGS = ("csv", "tsv", "json", "jsonl", "yaml")
_FIELDS = "product,version,metric,unit,value,tested_at,retrieved_at,source_id,origin_group,claim_type,conflict"
_ROW = '{"product": "aster", "metric": "noise", "value": "1,5 dB", "tested_at": "1 June 2026", "conditions": {"a": 1}}'


def urls(data):
    """Normalising is stable, and whatever is admitted lies inside the entry for another parser too."""
    text = data.decode("utf-8", "replace")
    with suppress(Refusal):
        parse_list(text, Path())
    try:
        address = normalise(text)
    except Refused:
        return
    assert normalise(address) == address
    try:
        _POLICY.admit(text)
    except Refused:
        return
    parts = urlsplit(address)
    assert (parts.scheme, parts.netloc) == ("https", "example.org")
    assert f"{os.path.normpath(unquote(parts.path))}/".startswith("/reviews/")


def replies(data):
    """Any reply is understood or named as unusable, and what passes the checks is quoted from the page."""
    outcome, answer = understand(replace(_REPLY, text=data.decode("utf-8", "replace")), Recommendations)
    assert (outcome == "ok") == (answer is not None)
    for claim in answer.claims() if answer else ():
        with suppress(Dropped):
            for quote in check(claim, _DOCUMENT).evidence:
                assert _DOCUMENT.block(quote["block"]).text[quote["start"] : quote["end"]] == quote["text"]


def imports(data):
    """Any file is planned or refused. The first byte chooses its format and what it holds."""
    choice = data[0] if data else 0
    workspace = _opened()
    (file := workspace.root / f"sheet.{_ENDINGS[choice % len(_ENDINGS)]}").write_bytes(data[1:])
    with suppress(Refusal):
        plan = make_plan(workspace, file, Recipe(kind="prices" if choice & 64 else "evidence"), now())
        assert all(row_id == line.row.id for row_id, line in plan.lines.items())


def transcripts(data):
    """Any text is read as a transcript or refused, and what is read is numbered lines."""
    text = data.decode("utf-8", "replace")
    with suppress(Unreadable):
        _check_blocks(read_transcript(text) if is_transcript(text) else _DOCUMENT)


def pdfs(data):
    """The bytes are what a page draws, so that they reach our layout and not only PDFium's parser."""
    with suppress(Unreadable):
        _check_blocks(read_pdf(pdf(data, data))[0])


def sitemaps(data):
    with suppress(FetchError):
        for listed in parse_sitemap(data, SITE):
            assert all(normalise(url) == url for url in listed)


def pagers(data):
    around = neighbours(data, None, f"{SITE}kettles/2")
    assert all(normalise(url) == url for url in (around.previous, around.next) if url)


def _check_blocks(document):
    for number, block in enumerate(document.blocks, 1):
        assert (block.number, block.text) == (number, " ".join(block.text.split()))
        assert block.text
        assert 0 <= block.lead_in <= len(block.text)
    assert from_json(to_json(document)) == document


@cache
def _opened():
    folder = tempfile.TemporaryDirectory()
    create_workspace(Path(folder.name))
    workspace = BoardWorkspace(Path(folder.name))
    workspace.kept_until_the_end = folder
    return workspace


SEEDS = {
    transcripts: [
        b"WEBVTT\n\nNOTE x\n\n1\n00:01.000 --> 00:04.000 line:0\n<v Ada Lin>We like the\n<b>Aster</b> &amp; Birch.\n",
        b"1\r\n00:00:01,000 --> 00:00:04,000\r\nADA: Hello.\r\n\r\n2\r\n01:00:05,000 --> 01:00:06,000\r\n[Music]",
        b"Kettles\n[0:01] Ada Lin: Hello\nBen (0:09): and\n0:12\nthe Aster.\nBen  1:00:00\nBye",
    ],
    pdfs: [
        text_at(72, 700, "Kettles", 20, "B")
        + text_at(72, 660, "Aster", 11, "B")
        + text_at(300, 660, "re-")
        + text_at(300, 647, "boils")
        + text_at(72, 600, "- Quiet")
        + text_at(300, 30, "2")
    ],
    sitemaps: [
        b'<urlset xmlns="urn:s"><url><loc>/a?b&c</loc><lastmod>2026-03-04T10:00Z</lastmod></url></urlset>',
        b"<sitemapindex><sitemap><loc><![CDATA[https://a.example/b.xml]]></loc></sitemap></sitemapindex>",
        b"https://a.example/b\r\nhttp://[::1]/c",
    ],
    pagers: [b'<base href="/kettles/"><p>Page 2 of 3 <a href="1">1</a> <a rel="next" href="3?p=3">Next page</a></p>'],
    urls: [b"https://example.org/reviews/a/../b?x=1#y", b"HTTPS://EX%41MPLE.org:443/reviews/%2e%2E/", b"http://[::1]/"],
    replies: [
        b'<think>{"a"</think>```json\n{"page": "review", "advises_what_to_buy": true, "recommendations": [{"product": '
        b'"Aster Boil 2", "blocks": [4], "job": "tea", "reasons": ["quiet element"], "stance": "recommended"}]}```',
        b'[{"product": "Birchline K7", "stance": "pick", "reasons": [{"text": "cool", "block": 6}]}]',
    ],
    imports: [
        f"\0{_FIELDS}\naster,1,noise,dB,1.5,2026-03-01,2026-03-02,lab,lab,MEASURED,none\n".encode(),
        b"Aproduct;plan;kind;seller;currency;verified_at;source_id;monthly_fee\na;b;tariff;s;USD;2026-03-02;lab;$1,50",
        f"\2[{_ROW}]".encode(),
        f"\3{_ROW}\n{_ROW}".encode(),
        b"\4- product: aster\n  value: 1e3\n  tested_at: 2026-03-01\n",
    ],
}
