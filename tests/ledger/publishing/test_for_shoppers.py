"""Names, product and category pages, the publisher, and our own corrections."""

import csv
import io
from dataclasses import replace

import feedparser
import pytest
from lxml import etree

from core.engine.names import Names, source_name
from core.records.board import Board
from core.records.source import Source
from ledger.boards.definition_rating.dossier import gather
from ledger.boards.editing.entries import correct_entry, open_entry
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.publishing.pages import slug
from ledger.recommendations.fields import Fields
from ledger.recommendations.parsing.document import Signal
from ledger.recommendations.review.rows import correct_row, withdraw_row
from ledger.workspace.manifest import read_manifest, set_publisher
from ledger.workspace.store.tables import Row
from tests.core.builders import NOW, board, days_ago, metric, price, priced, row, two_origins
from tests.ledger.publishing.press import contents
from tests.ledger.publishing.test_site import broken_links
from tests.support.ledgers import enter

ASTER = f"products/{slug('aster-boil')}.html"
KETTLES = f"categories/{slug('kettle')}.html"


@pytest.fixture
def named(press):
    """Aster Boil is Best, and Birch K7 is beaten."""
    candidates = [
        {"product": "aster-boil", "name": "Aster Boil", "version": "1"},
        {"product": "birch_k7", "name": "Birch K7", "version": "1"},
    ]
    metrics = [metric(name="word_loss") | {"name": "words lost", "unit": "%", "unit_name": "% of words"}]
    workload = {"unit": "audio_hour", "low": 1, "base": 2}
    press.write("boards/one.toml", board(candidates=candidates, metrics=metrics, workload=workload))
    about = {"metric": "word_loss", "unit": "%"}
    press.write(
        "evidence/n.jsonl", two_origins("aster-boil", 78, 82, **about) + two_origins("birch_k7", 58, 62, **about)
    )
    press.write("prices/n.jsonl", priced("aster-boil", "birch_k7"))
    return press


def read(press, name):
    """Without the ids of rows, which are set as code."""
    page = press.page(name)
    etree.strip_elements(page, "code", with_tail=False)
    return " ".join(page.text_content().split())


def test_readers_and_the_window_get_names_and_measured_values(named):
    named.publish()
    named.publish(days=61)
    pages = ["index.html", *(f"boards/one/{name}.html" for name in ("index", "changelog"))]
    assert not [
        (name, key)
        for name in pages
        for key in ("birch_k7 ", "birch_k7.", "audio_hour", " Q")
        if key in read(named, name)
    ]
    assert "No winner yet. No contender has a test result that counts." in named.text("index.html")
    assert "It expired at the end of 2026-09-18." in named.text("boards/one/evidence.html")
    named.publish(days=1)
    shown = read(named, "boards/one/index.html")
    assert not [key for key in ("aster-boil ", " word_loss") if key in shown]
    sentence = BoardWorkspace(named.root).scorer.score("one", NOW).verdict.sentence
    assert sentence == "Aster Boil is the best choice."
    assert all(text in shown for text in (sentence, "Words lost: 80% of words", "2 audio hours a month"))
    first, _ = csv.DictReader(io.StringIO((named.out / "boards/one/table.csv").read_text(encoding="utf-8-sig")))
    wanted = {"board_title": "A board", "product_name": "Aster Boil", "word_loss.measured_min": "80"}
    assert first.items() >= (wanted | {"word_loss.unit": "%", "workload_unit": "audio_hour"}).items()
    assert "one-2026-07-21.csv" in named.page("boards/one/index.html").xpath("//a/@download")


def test_only_whole_ids_are_renamed_in_a_sentence():
    given = {"a": "Aster", "rev": "Rev AI", "rev 2": None, "x-1": "Twin", "x-2": "Twin"}
    names = Names(Board(**board(candidates=[{"product": k, "name": v, "version": "1"} for k, v in given.items()])))
    said = "Find a price for rev's rival rev 2, by row price-rev, or x-1."
    assert names.within(said) == "Find a price for Rev AI's rival rev 2, by row price-rev, or Twin (x-1)."
    unnamed = Source(id="getvoip-example", status="cleared")
    assert source_name(unnamed, "https://www.getvoip.example/x") == "getvoip.example"
    assert source_name(unnamed, "https://other.example/") == "getvoip-example"


def test_a_shortlisted_product_over_budget_is_explained_where_it_is_listed(named):
    named.write("prices/n.jsonl", [price("dear", "500", product="aster-boil", age=40), *priced("birch_k7")])
    named.publish()
    verdict = named.page("boards/one/index.html").get_element_by_id("verdict")
    (item,) = verdict.xpath(".//li[.//a='Aster Boil']")
    assert "Over the budget of 100.00 USD at its last known price" in item.text_content()
    assert verdict.find("h2").text_content().startswith("No winner yet. Shortlist: ")


def test_a_summary_is_marked_as_the_editors_and_never_names_a_withheld_candidate(press):
    press.write("boards/one.toml", board(["a", "Unannounced"], summary="Wait for the unannounced."))
    press.publish()
    assert "The editors' summary Wait for the unannounced." in press.text("boards/one/index.html")
    press.write("evidence/nda.jsonl", two_origins("Unannounced", 95, 99, source_id="secret"))
    press.publish(days=1)
    assert not [name for name, content in contents(press.out).items() if b"unannounced" in content.lower()]


def test_a_product_has_one_page_under_all_its_names_and_old_addresses_lead_to_it(named, workspace):
    enter(workspace, "north", "Aster Boil")
    enter(workspace, "south", {"product": "ASTER-boil", "stance": "against", "drawbacks": ("it leaks",)})
    named.publish()
    page = named.text(ASTER)
    for said in ("Also listed as", "80% of words", "10.00 USD", "picked by 1 of the 2", "Drawbacks: it leaks"):
        assert said in page
    assert page.index("Advised against by") < page.index("Recommended by")
    assert named.page("products/index.html").xpath("//main//li/a/text()") == ["Aster Boil", "b", "Birch K7"]
    for spelling in ("Aster Boil", "ASTER-boil"):
        old = named.page(f"ledger/products/{slug(spelling)}.html")
        assert old.xpath("//meta[@http-equiv='refresh']/@content") == [f"0; url=../../{ASTER}"]
    assert "Aster Boil" in named.text(f"ledger/jobs/{slug('kettle')}.html")
    assert list(broken_links(named)) == []


def test_the_verdict_says_whose_tests_it_rests_on_and_a_plain_price_is_no_sum(press):
    press.publish()
    page = press.text("boards/one/index.html")
    assert "The verdict would change without the tests by a-m-1 or a-m-2." in page
    assert "10.00 USD to buy" in page


def test_on_a_phone_a_name_never_lies_across_another_products_bounds(press):
    names = ["A long first name", "A long second name", "A long third name"]
    press.write("boards/one.toml", board(names))
    press.write("evidence/n.jsonl", [each for name in names for each in two_origins(name, 20, 80)])
    press.write("prices/n.jsonl", [price(name, str(20 + 30 * n), product=name) for n, name in enumerate(names)])
    press.publish()
    assert press.page("boards/one/index.html").xpath("//ul[@class='key-list']//strong/text()") == ["A", "B", "C"]


def test_a_candidate_with_only_an_id_takes_the_catalogues_public_name(press, workspace):
    press.write("boards/one.toml", board(["aster-boil", "birch_k7"]))
    enter(workspace, "north", "Aster Boil")
    enter(workspace, "hush", "Birch K7", rights="private")
    press.publish()
    assert press.page("boards/one/index.html").xpath("//table[@class='ranking']//th/a/text()") == [
        "Aster Boil",
        "birch_k7",
    ]
    assert press.problems() == ""


def test_a_category_counts_public_owners_and_leads_with_an_interest(press, workspace):
    enter(workspace, "north", {"product": "Aster Boil", "top_pick": True}, "Birch K7")
    enter(workspace, "south", "Aster Boil")
    enter(workspace, "east", {"product": "Birch K7", "stance": "against"})
    enter(
        workspace,
        "birch",
        "Birch K7",
        {"product": "Cobbet", "stance": "against"},
        signals=(Signal("vendor_author", "“Birch” is listed first"),),
    )
    press.publish()
    page = press.text(KETTLES)
    assert "Aster Boil is picked by 2 of the 4 publishers" in page
    assert "Pick: north. Against: east. Not counted, as it is their own product: birch." in page
    assert "What changed" in page
    (interest,) = press.page(f"products/{slug('Birch K7')}.html").find_class("notice")
    assert interest.text_content().startswith("This page's publisher offers Birch K7 itself.")
    assert "This page's publisher offers Birch K7, which it also lists." in press.text(
        f"products/{slug('Cobbet')}.html"
    )

    before = contents(press.out)
    ids = enter(workspace, "hush", "BIRCH k7", "Unannounced", rights="private", category="Kettle")
    enter(workspace, "hush", "Aster Boil", rights="private", category="urn", date="2026-04")
    withdraw_row(workspace, ids[1], "Ada")
    press.publish()
    assert contents(press.out) == before


def test_a_category_tells_no_slip_of_the_desk_and_facts_only_rows_quote_nothing(press, workspace):
    quoted = {
        "award": "Quotable award",
        "condition": "quotable if",
        "reasons": ("quotable",),
        "drawbacks": ("quotable",),
    }
    pick = {"product": "Aster Boil", "stance": "conditional", **quoted}
    _, slip, mistaken = enter(workspace, "north", pick, "Birch K7", "Mistaken", rights="facts-only")
    withdraw_row(workspace, mistaken, "Ada")
    with workspace.database.read() as session:
        was = session.get_one(Row, slip)
        fields = Fields.of(was, was)
    correct_row(workspace, slip, "Ada", replace(fields, stance="against"))
    press.publish()
    held = b"".join(contents(press.out).values()).lower()
    assert not [word for word in (b"quotable", b"mistaken") if word in held]
    assert press.page(KETTLES).xpath("//*[@id='changes']//*[@class='chip']/text()") == ["New", "New"]


def test_the_publisher_is_named_and_an_address_gives_a_sitemap(named):
    named.publish()
    assert not (named.out / "sitemap.xml").exists()
    assert "Send it" not in named.text("corrections.html")
    for given in (("", "x", ""), ("x", " ", ""), ("x", "x", "example.org"), ("x", "x", "https://u:p@example.org")):
        with pytest.raises(Refusal):
            set_publisher(named.root, *given)
    assert read_manifest(named.root)[0].contact == ""
    set_publisher(named.root, 'The "Kettle" Desk', "desk@example.org", "https://example.org/advice")
    named.publish()
    assert named.page("corrections.html").xpath("//main//a[.='desk@example.org']/@href") == ["mailto:desk@example.org"]
    tags = {each.get("property") or each.get("name"): each.get("content") for each in named.page(ASTER).iter("meta")}
    assert (tags["og:title"], tags["og:site_name"]) == ("Aster Boil", 'The "Kettle" Desk')
    listed = [each.text for each in etree.parse(named.out / "sitemap.xml").iter("{*}loc")]
    pages = [named.page(each.removeprefix("https://example.org/advice/")) for each in listed]
    assert [page.xpath("//link[@rel='canonical']/@href") for page in pages] == [[each] for each in listed]
    assert tags["og:url"] in listed
    assert all(page.xpath("//meta[@name='description']/@content")[0] for page in pages)
    feed = feedparser.parse((named.out / "boards/one/feed.xml").read_bytes())
    (entry,) = feed.entries
    assert (entry.title, feed.feed.author) == ("Aster Boil is the best choice.", 'The "Kettle" Desk')
    assert entry.link == "https://example.org/advice/boards/one/changelog.html#on-2026-07-20"


def test_our_own_corrections_give_the_old_value_the_new_and_the_reason(named):
    named.publish()
    about = {"product": "aster-boil", "metric": "word_loss", "unit": "%", "age": -1, "tested_at": days_ago(0)}
    fix = row("fix", 8, supersedes="aster-boil-word_loss-1", reason="A zero too many.", own_error=True, **about)
    unseen = [row("slip", 1, **about), row("mended", None, supersedes="slip", retracted=True, **about)]
    named.write("evidence/fix.jsonl", [fix, *unseen])
    typed_for_the_desk = price("now", "12", product="birch_k7", supersedes="birch_k7-price", age=-1, reason="Hush")
    named.write("prices/entries-2026-07.jsonl", [typed_for_the_desk])
    named.publish(days=1)
    told = "Corrected from 80% to 8%. The error was ours. Reason: A zero too many."
    evidence, corrections = named.text("boards/one/evidence.html"), named.text("corrections.html")
    assert (told in evidence, "Retracted. It was 1%." in evidence) == (True, True)
    assert (told in corrections, "Retracted" in corrections) == (True, False)
    assert "We withdrew Aster Boil as Best, which it had been since 2026-07-20." in corrections
    assert "Birch K7, price. Corrected from 10 USD to 12 USD. No reason is given." in corrections
    assert list(broken_links(named)) == []

    named.edit("evidence/fix.jsonl", "A zero too many", "Not sealed")
    named.publish("two", days=2)
    assert "Not sealed" not in named.text("corrections.html")


@pytest.mark.parametrize(("own_error", "marks"), [(True, 0), (False, 1)])
def test_our_typing_error_is_no_mark_against_a_source(press, own_error, marks):
    boards = BoardWorkspace(press.root)
    correct_entry(boards, open_entry(boards, "evidence", "a-m-1", NOW), {"value": "76"}, "A slip", NOW, own_error)
    (record,) = gather(BoardWorkspace(press.root), "one", NOW).sources
    assert (record.source.id, record.corrections) == ("lab", marks)
    press.publish()
    assert ("The error was ours." in press.text("boards/one/evidence.html")) == own_error
