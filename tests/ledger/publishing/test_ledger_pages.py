import shutil
from dataclasses import replace

import pytest

from ledger.publishing.blockers import Blocked
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.export import export_from
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.moves import move_pages
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.rows import correct_page, correct_row
from ledger.recommendations.review.sheet import open_sheet
from ledger.recommendations.review.syncing import ledger_faults, sync
from ledger.worker.runner import Worker
from ledger.workspace.manifest import set_named
from ledger.workspace.sites import disallow, update_source
from tests.ledger.publishing.press import Press, contents
from tests.ledger.publishing.test_site import broken_links
from tests.support.pages import SITE, allow, proposed, queue, round_up, rows

DISCLOSED = (
    "<p>We earn a commission when you buy through our links.</p>"
    '<p><a href="https://www.amazon.com/dp/B000000000?tag=kettles-20">Buy it</a></p>'
)


def accept_page(workspace, path="kettles", content=None):
    for proposal in proposed(workspace, content or round_up(extra=DISCLOSED), path).values():
        accept(workspace, proposal, "Ada")


def aster(press):
    (address,) = press.page("ledger/index.html").xpath("//a[.='Aster Boil 2']/@href")
    return press.text(f"ledger/{address}")


def test_a_row_is_published_in_full_as_facts_or_not_at_all(press, workspace):
    accept_page(workspace)
    assert press.publish().rows == 3
    facts = ("Tamsin Example", "1 link carries an affiliate tag", "discloses an interest")
    quoted = ("We recommend the Aster", "We earn a commission", "quiet element")
    assert all(words in aster(press) for words in (*facts, *quoted))
    assert list(broken_links(press)) == []

    update_source(press.root, {"id": "reviews", "status": "facts-only"})
    press.publish()
    assert all(words in aster(press) for words in facts)
    assert not [words for words in quoted for content in contents(press.out).values() if words.encode() in content]

    update_source(press.root, {"id": "reviews", "status": "private"})
    assert press.publish().rows == 0
    assert not [name for name, content in contents(press.out).items() if b"Aster" in content or b"reviews" in content]


def test_private_rows_leave_no_trace_not_even_their_spelling(press, workspace):
    allow(press.root, f"{SITE}hush", "hush", "private")
    accept_page(workspace, "hush", round_up({"ASTER Boil 2": "We recommend the ASTER Boil 2 for everyone."}))
    accept_page(workspace)
    press.publish()
    before = contents(press.out)
    assert not [name for name, content in before.items() if b"ASTER" in content or b"hush" in content]
    allow(press.root, f"{SITE}hush-too", "hush")
    accept_page(workspace, "hush-too")
    press.publish()
    assert contents(press.out) == before


def test_a_copy_without_the_database_publishes_the_mirror(press, workspace, tmp_path):
    accept_page(workspace)
    sync(workspace)
    copy = Press(shutil.copytree(press.root, tmp_path / "copy", ignore=shutil.ignore_patterns(".local")), press.out)
    assert copy.publish().rows == 3
    assert "We recommend the Aster" in aster(copy)
    copy.write("allowlist.toml", "[[sites")
    with pytest.raises(Blocked, match=r"allowlist\.toml"):
        copy.publish()


def leaks(press, *words):
    """Where the site, the files that git tracks or an export hold any of these."""
    press.publish()
    export_from(press.root, press.root.parent / "rows.csv")
    files = contents(press.out) | {"export": (press.root.parent / "rows.csv").read_bytes()}
    files |= {path.name: path.read_bytes() for path in (press.root / "ledger").iterdir()}
    return sorted({name for name, content in files.items() for word in words if word.encode() in content})


def fetch_and_accept(workspace, url):
    add_pages(workspace, [Wanted(url)], then_extract=True)
    Worker(workspace).drain()
    for entry in queue(workspace).values():
        accept(workspace, entry["id"], "Ada")


def test_a_page_has_the_rights_of_the_strictest_source_that_it_came_through(press, workspace, web):
    allow(press.root, web.url("/"), "open", "cleared")
    allow(press.root, web.url("/members/"), "paid", "private")
    web.redirect("/go", "/members/kettles")
    web.serve("/members/kettles", round_up())
    fetch_and_accept(workspace, web.url("/go"))
    assert {(row["source"], row["rights"]) for row in rows(workspace).values()} == {("paid", "private")}
    assert leaks(press, "quiet element", "We recommend") == []
    disallow(press.root, [web.url("/members/")])
    assert (leaks(press, "quiet element"), press.publish().rows) == ([], 0)
    move_pages(workspace, [1], "open", "Ada")
    assert press.publish().rows == 3
    undo(workspace, "Ada")
    assert leaks(press, "quiet element") == []


def test_a_stricter_entry_takes_effect_and_outlasts_its_removal(press, workspace):
    accept_page(workspace)
    assert leaks(press, "quiet element") != []
    allow(press.root, f"{SITE}kettles", "paid", "private")
    assert leaks(press, "quiet element") == []
    disallow(press.root, [f"{SITE}kettles"])
    assert leaks(press, "quiet element") == []


def test_no_token_is_handed_on_and_no_checker_is_named_unasked(press, workspace, web):
    allow(press.root, web.url("/"))
    web.serve("/kettles?p=7&access_token=SECRET", round_up())
    fetch_and_accept(workspace, web.url("/kettles?p=7&access_token=SECRET"))
    assert (leaks(press, "SECRET"), "Ada" in aster(press)) == ([], False)
    assert "rows.jsonl" in leaks(press, "/kettles?p=7")
    set_named(press.root, "Ada", True)
    press.publish()
    assert "Checked by Ada" in aster(press)


def test_a_checkers_own_words_are_never_quoted_as_the_pages(press, workspace):
    accept_page(workspace)
    fields = open_sheet(workspace, 1, Filter()).items[0].fields
    correct_row(workspace, 1, "Ada", replace(fields, award="Their darling"))
    correct_page(workspace, 1, "Ada", replace(fields, disclosure="I think they are paid.", signals=()))
    press.publish()
    assert "discloses an interest" in aster(press)
    assert not [words for words in ("I think", "darling", "affiliate tag") if words in aster(press)]


@pytest.mark.parametrize(("name", "content"), [("allowlist.toml", ""), ("rights/sources.json", '{"sources": []}')])
def test_an_emptied_allowlist_or_register_blocks_publication(press, workspace, name, content):
    accept_page(workspace)
    press.write(name, content)
    assert [fault.file for fault in ledger_faults(workspace)] == [name]
    with pytest.raises(Blocked, match="missing or empty"):
        press.publish()


def test_taking_the_last_site_off_the_allowlist_is_no_fault(press, workspace):
    accept_page(workspace)
    disallow(press.root, [site.url for site in workspace.permissions.sites])
    assert press.publish().rows == 3
    allow(press.root)
    assert len(workspace.permissions.sites) == 1
