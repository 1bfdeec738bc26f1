"""What the fuzzer feeds, and what must hold for any input. Each takes bytes."""

import os
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from allowlist.errors import Refused
from allowlist.policy import Policy, Site
from allowlist.urls import normalise
from ledger.editing.imports.plan import make_plan
from ledger.editing.imports.recipe import Recipe
from ledger.errors import Refusal
from ledger.extraction.checks import Dropped, check
from ledger.extraction.prompt import Recommendations
from ledger.llm.exchange import Reply
from ledger.llm.replies import understand
from ledger.pages.lists import parse_list
from ledger.reading.capture import read_capture
from ledger.scoring import Scorer
from ledger.store.tables import now
from ledger.workspace.manifest import create_workspace
from tests.support.pages import SITE, round_up

_POLICY = Policy([Site("https://example.org/reviews/", "example")])
_DOCUMENT = read_capture(round_up().encode(), "text/html", SITE)
_REPLY = Reply("", *[None] * 7)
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
    scorer = _scorer()
    (file := scorer.root / f"sheet.{_ENDINGS[choice % len(_ENDINGS)]}").write_bytes(data[1:])
    with suppress(Refusal):
        plan = make_plan(scorer, file, Recipe(kind="prices" if choice & 64 else "evidence"), now())
        assert all(row_id == line.row.id for row_id, line in plan.lines.items())


@cache
def _scorer():
    folder = tempfile.TemporaryDirectory()
    create_workspace(Path(folder.name))
    scorer = Scorer(Path(folder.name))
    scorer.kept_until_the_end = folder
    return scorer


SEEDS = {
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
