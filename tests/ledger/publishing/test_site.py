import csv
import io
import json
from datetime import date
from urllib.parse import unquote, urlsplit

import feedparser
import pytest
from jsonschema import Draft202012Validator

from core.files.intervals import bootstrapped
from core.records.evidence import Evidence
from core.stats.sample import Sample
from ledger.errors import Refusal
from ledger.publishing.corrections import decide_correction, read_corrections, record_correction
from tests.core.builders import board, price, row, two_origins
from tests.core.random_boards import write_random_board
from tests.ledger.publishing.press import contents

HOSTILE = '=1+1 <b>"Bold"</b> & <script>alert(1)</script>\x07'


def broken_links(press):
    pages = {press.out / name: press.page(name) for name in contents(press.out) if name.endswith(".html")}
    ids = {path: page.xpath("//@id") for path, page in pages.items()}
    for path, page in pages.items():
        assert len(ids[path]) == len(set(ids[path])), path
        for element, _, link, _ in page.iterlinks():
            parts = urlsplit(link)
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            if parts.scheme:
                if element.tag != "a" or parts.scheme not in ("http", "https"):
                    yield link
            elif not target.is_file() or (parts.fragment and parts.fragment not in ids[target]):
                yield link


def test_anyones_text_stays_text_and_every_link_leads_somewhere(press):
    press.write("boards/a b#é.toml", board([HOSTILE], title=HOSTILE, job=HOSTILE))
    rows = two_origins(HOSTILE, 70, 80, source_url="javascript:alert(1)", protocol=HOSTILE)
    press.write("evidence/more.jsonl", rows)
    press.write("prices/more.jsonl", [price(HOSTILE, product=HOSTILE, source_url="data:text/html,x")])
    press.set_source("lab", name=HOSTILE, attribution=HOSTILE, url="javascript:alert(1)")
    record_correction(press.root, vendor=HOSTILE, claim=HOSTILE, evidence="javascript:x", received_at=date(2026, 7, 1))
    press.publish()
    press.publish(days=61)
    assert list(broken_links(press)) == []
    for name in (name for name in contents(press.out) if name.endswith(".html")):
        assert not press.page(name).xpath("//b | //script[not(@src)]"), name
    assert HOSTILE[:-1] in press.text("boards/a b#é/index.html")
    table = list(csv.DictReader(io.StringIO((press.out / "boards/a b#é/table.csv").read_text(encoding="utf-8-sig"))))
    assert table[0]["product"] == f"'{HOSTILE}"
    feed = feedparser.parse((press.out / "boards/a b#é/feed.xml").read_bytes())
    assert (feed.bozo, feed.version, len(feed.entries)) == (False, "atom10", 2)
    assert "expired" in feed.entries[0].content[0].value


def test_the_json_twin_follows_the_published_schema(press):
    for seed in (1, 3, 4, 11):
        write_random_board(press.root, seed, observed=0.1)
        (press.root / "boards/random.toml").rename(press.root / f"boards/r{seed}.toml")
        press.publish(f"r{seed}")
        schema, twin = press.json("board.schema.json"), press.json(f"boards/r{seed}/board.json")
        Draft202012Validator(schema).validate(twin)
        assert twin.keys() <= schema["properties"].keys()
    Draft202012Validator.check_schema(schema)
    assert list(broken_links(press)) == []


def test_a_page_puts_its_verdict_first_and_says_when_it_lapses(press):
    press.publish()
    page = press.page("boards/one/index.html")
    assert page.xpath("//main/section/@id") == [
        "verdict",
        "ranking",
        "map",
        "costs",
        "voices",
        "robustness",
        "definition",
    ]
    assert page.xpath("//p[@hidden]/@data-valid-until") == ["2026-08-19T23:59:59Z"]
    assert "Valid until the end of 2026-08-19 UTC" in press.text("boards/one/index.html")
    assert page.xpath("//tr[@id='rank-a']//a[strong='75.0']/@href") == ["evidence.html#product-a"]
    assert "unvalidated editorial choices" in press.text("method.html")


def test_the_sources_page_gives_terms_and_safeguards(press):
    guards = {"identities_hidden": True, "scripts_rotated": "n/a", "failed_runs_kept": False}
    press.set_source("lab", licence="CC0", attribution="By the lab", supplies=["m"], own_test=True, safeguards=guards)
    press.publish()
    shown = press.page("sources.html").get_element_by_id("source-lab")
    facts = {term.text: term.getnext().text_content().strip() for term in shown.iter("dt")}
    assert facts.items() >= {"Credit": "By the lab", "Supplies": "m", "Last read": "2026-07-20"}.items()
    assert [
        facts[name] for name in ("Identities hidden", "Scripts rotated", "Failed runs kept", "Public endpoint")
    ] == [*("Yes", "Does not apply", "No", "Not stated")]


def test_a_reader_can_repeat_a_bootstrap_from_the_site_without_learning_a_name(press):
    lines = [f"Listener {n % 12},{n % 7 - 3}" for n in range(40)]
    press.write("observations/a.csv", "\n".join(["listener,value", *lines]))
    observed = row("seen", 0, observations={"file": "observations/a.csv"})
    press.write("evidence/more.jsonl", [observed])
    press.publish()
    (address,) = press.page("boards/one/evidence.html").xpath("//a[.='Observations']/@href")
    text = (press.out / "boards/one" / address).read_text(encoding="utf-8-sig")
    table = list(csv.DictReader(io.StringIO(text)))
    sample = Sample([float(each["value"]) for each in table], None, {"c": [each["cluster.listener"] for each in table]})
    interval = press.json("boards/one/board.json")["evidence"][-1]["counted"]["interval"]
    assert bootstrapped(sample, Evidence(**observed), 0) == pytest.approx((interval["low"], interval["high"]))
    assert "Listener" not in text
    assert {(each["scale"], each["result_unit"]) for each in table} == {("1", "pt")}


def test_publishing_one_board_leaves_the_others_pages_as_they_were(press, tmp_path):
    press.publish()
    before = contents(press.out / "boards/two")
    press.write("evidence/more.jsonl", [row("x", 1, product="b"), row("y", 99)])
    press.write("boards/two.toml", board("b", title="Renamed"))
    press.publish("one", days=3)
    assert press.json("boards/one/board.json")["as_of"] == "2026-07-23T23:59:59Z"
    assert contents(press.out / "boards/two") == before
    press.publish("two", days=5, out=tmp_path / "elsewhere")
    press.publish("one", days=6)
    assert contents(press.out / "boards/two") == before
    (press.root / "boards/two.toml").unlink()
    assert "two leaves the site" in press.publish(days=6).warnings[0]
    assert not (press.out / "boards/two").exists()


def test_a_correction_is_published_with_its_outcome_and_holds_nothing_back(press):
    sent = {"vendor": "Acme", "claim": "Too low", "evidence": "https://acme.example/test", "board": "one"}
    correction = record_correction(press.root, **sent, received_at=date(2026, 7, 19))
    press.publish()
    assert "Acme Under review" in press.text("corrections.html")
    with pytest.raises(Refusal, match="The response is required with an outcome"):
        decide_correction(press.root, correction.id, "declined", " ", "Ada", date(2026, 7, 20))
    decide_correction(press.root, correction.id, "declined", "It is a self-test.", "Ada", date(2026, 7, 20))
    with (press.root / "corrections.jsonl").open("a", encoding="utf-8") as file:
        file.write(json.dumps({"id": "half"}) + "\n{\n")
    assert "corrections.jsonl, line 3, vendor" in press.publish().warnings[0]
    assert "Acme Declined" in press.text("corrections.html")
    assert "It is a self-test." in press.text("corrections.html")
    assert [each.outcome for each in read_corrections(press.root)[0]] == ["declined"]


def test_the_ranking_tells_a_shared_reason_once(press):
    press.write("boards/one.toml", board("axy"))
    press.publish()
    ranking = press.page("boards/one/index.html").get_element_by_id("ranking").text_content()
    assert ranking.count("no usable price") == 1
    assert "x and y are not ranked. Each has no usable price for US. No evidence counts for m." in ranking
