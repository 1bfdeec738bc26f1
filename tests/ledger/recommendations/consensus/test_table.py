import csv
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.consensus.cited_tables import consensus_table, rows_table
from ledger.recommendations.consensus.columns import COLUMNS, USUAL_COLUMNS, export_keys, lines_by_id
from ledger.recommendations.consensus.counting import Filters
from ledger.recommendations.consensus.row_filter import NOT_GIVEN, RowFilter
from ledger.recommendations.consensus.table import row_ids
from ledger.recommendations.parsing.document import Signal
from ledger.recommendations.review import categories, merges
from ledger.recommendations.review.browse import story
from ledger.recommendations.review.export import export_rows
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.rows import withdraw_row
from ledger.workspace.sites import update_source
from ledger.workspace.workspace import Workspace
from tests import releases
from tests.support.ledgers import enter
from tests.support.pages import rows

PAID = {
    "interest": "disclosed",
    "disclosure": "We earn a commission.",
    "signals": (Signal("affiliate_link", "3 tags"),),
}


def shown(workspace, column="spelling", **wanted):
    ids = row_ids(workspace, RowFilter(**wanted))
    lines = lines_by_id(workspace, ids)
    return [lines[row_id].cells[column] for row_id in ids]


def test_search_and_filters_find_the_same_on_both_databases(any_workspace):
    workspace = any_workspace
    travel = {"product": "Café WH-1000XM5", "use": "travel", "drawbacks": ("静かな電気ケトル",), "top_pick": True}
    enter(workspace, "one", "Aster K2", travel, **PAID)
    enter(workspace, "aster", "Aster K20", "Boil Two", category=None, signals=(Signal("vendor_author", "Its own"),))
    [_, gone] = enter(workspace, "three", {"product": "Birch 7", "stance": "against"}, "Aster K2")
    withdraw_row(workspace, gone, "Ada")
    merges.merge(workspace, "product", "Boil Two", "Aster K2", "Ada")
    update_source(workspace.root, {"id": "three", "name": "Tea Notes", "owner": "Larch"})
    found = {
        "COMMISS": ["Café WH-1000XM5", "Aster K2"],
        "k2": ["Boil Two", "Aster K2"],
        "two commission": ["Aster K2"],
        **{search: ["Café WH-1000XM5"] for search in ("cafe xm5", "wh1000", "電気", "ル", "top travel")},
        **{search: ["Birch 7"] for search in ("larch", "tea against")},
        **{search: [] for search in ("100%", '"gpt-4', "' | !q:* \\", "*", "NEAR(a b)", "気電")},
    }
    assert {search: shown(workspace, search=search) for search in found} == found
    assert shown(workspace, "interest", interest="any") == [
        *("Makes it", "Makes it"),
        *["Affiliate links, Discloses an interest"] * 2,
    ]
    assert shown(workspace, interest="none") == shown(workspace, source="three") == ["Birch 7"]
    assert (
        shown(workspace, category=NOT_GIVEN) == shown(workspace, interest="vendor_author") == ["Boil Two", "Aster K20"]
    )
    [use] = list_entries(workspace, "use")
    assert shown(workspace, use=use.id) == shown(workspace, verdict="top_pick") == ["Café WH-1000XM5"]


def test_every_column_sorts_with_empty_cells_last(any_workspace):
    workspace, chance = any_workspace, random.Random(3)
    assert [row_ids(workspace, RowFilter(sort=name)) for name in COLUMNS] == [[]] * len(COLUMNS)
    for source, day in (("b", "2025"), ("C", None), ("a", "2024-06-01")):
        picks = [
            {"product": name, "rank": chance.choice([None, 2, 10]), "award": chance.choice([None, "best", "Cheap"])}
            for name in chance.sample(["aster", "Birch", "cedar", "Dune"], 3)
        ]
        enter(workspace, source, *picks, date=day)
    merges.rename(workspace, "product", "aster", "Zinnia", "Ada")
    for name in COLUMNS:
        for descending in (False, True):
            cells = shown(workspace, name, sort=name, descending=descending)
            filled = sorted(filter(None, cells), key=int if name == "rank" else str.casefold, reverse=descending)
            assert cells == filled + [""] * (9 - len(filled)), name


def test_many_rows_change_in_one_decision_that_one_undo_reverses(workspace):
    ids = [*enter(workspace, "one", "Aster K2", "Birch 7"), *enter(workspace, "two", "Cedar 3")]
    before = rows(workspace)
    assert categories.set_on_many(workspace, ids[1:], "use", " travel ", "Ben") == "Gave 2 rows the use “travel”"
    assert [row["job"] for row in rows(workspace).values()] == ["kettle", "kettle for travel", "kettle for travel"]
    assert "use “travel”" in story(workspace, rows(workspace)["Cedar 3"]["id"]).events[-1].after
    undo(workspace, "Ben")
    assert rows(workspace) == before
    with pytest.raises(Refusal, match="2,000 rows"):
        categories.set_on_many(workspace, range(3000), "use", "travel", "Ben")


@pytest.mark.parametrize(
    ("title", "jobs", "suggested"),
    [
        ("Our favourites", ["budget GPS watches", "GPS watches for hiking", "GPS watches"], "GPS watch"),
        ("The best electric kettles for tea", ["budget kettles", "travel kettle"], "kettle"),
        ("The 7 Best Electric Kettles of 2026, Tested", ["tea", "travel"], "electric kettle"),
        ("9 team chat apps to try", ["Slack alternatives"], "team chat app"),
        ("Slack alternatives for 2026", ["Slack alternatives"], ""),
    ],
)
def test_a_category_is_suggested_from_the_jobs_or_the_title(title, jobs, suggested):
    assert categories.suggest_category(title, jobs, {"team chat app": "team chat app"}) == suggested


def test_an_export_holds_what_is_shown_under_both_names(workspace, tmp_path):
    enter(workspace, "one", "Birch 7", "Aster K2", "Aster K2 Kettle", "Cedar 3")
    merges.merge_keeping_fuller(workspace, "product", "Aster K2 Kettle", "Aster K2", "Ada")
    ids = row_ids(workspace, RowFilter("aster", sort="spelling"))
    export_rows(workspace, tmp_path / "rows.csv", ids, export_keys(["product"]))
    assert [line[:2] for line in csv.reader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines())] == [
        ["merged_product", "product"],
        ["Aster K2 Kettle", "Aster K2"],
        ["Aster K2 Kettle", "Aster K2 Kettle"],
    ]
    assert export_rows(workspace, tmp_path / "all.xlsx", ids, export_keys(list(COLUMNS))) == 2


def test_a_copied_table_cites_its_sources_and_holds_only_what_may_be_published(workspace):
    enter(workspace, "secret", "Aster K2 Nightjar", "Unreleased 9", rights="private")
    with pytest.raises(Refusal, match="None of this may be published"):
        consensus_table(workspace, "kettle", Filters())
    enter(workspace, "open", {"product": "Aster K2", "reasons": ("quiet",), "top_pick": True}, **PAID)
    enter(workspace, "facts", {"product": "Aster K2", "reasons": ("bespoke",), "award": "bespoke"}, rights="facts-only")
    merges.merge(workspace, "product", "Aster K2", "Aster K2 Nightjar", "Ada")
    update_source(workspace.root, {"id": "open", "name": "Open Tests", "licence": "CC BY 4.0"})
    counts = consensus_table(workspace, "kettle", Filters())
    assert counts.as_text().splitlines()[1:5] == [
        "Product\tPicked by\tTop pick of\tAlso picked by\tReasons",
        "Aster K2\t2 of 2\tOpen Tests [1]\tfacts [2]\tquiet [1]",
        "",
        "[1] Open Tests, https://open.example/2026-03. 2026-03. "
        "Interest: affiliate links, discloses an interest. CC BY 4.0.",
    ]
    for table in (counts, rows_table(workspace, row_ids(workspace), list(COLUMNS))):
        written = table.as_text() + table.as_html() + table.as_markdown()
        assert [
            word for word in ("Nightjar", "Unreleased", "secret", "bespoke", "utm_", "Ada") if word in written
        ] == []
        assert table.left_out == 2


def test_a_pages_words_stay_words_in_a_copied_table(workspace):
    hostile = '=1+1 | <img src=x> ![a](http://x.example) *b* `c` &amp; "d"'
    enter(workspace, "one", hostile)
    table = rows_table(workspace, row_ids(workspace), USUAL_COLUMNS)
    escaped = "<td>=1+1 | &lt;img src=x&gt; ![a](http://x.example) *b* `c` &amp;amp; &quot;d&quot;</td>"
    assert escaped in table.as_html()
    assert escaped in MarkdownIt().enable("table").render(table.as_markdown())
    assert table.as_text().splitlines()[2].startswith(f"'{hostile}\t")


def test_an_earlier_releases_rows_are_found_by_their_interest_and_take_a_category(tmp_path):
    kept = Path(releases.__file__).with_name("0.1")
    (root := shutil.copytree(kept / "workspace", tmp_path / "old")).joinpath(".local").mkdir()
    with closing(sqlite3.connect(root / ".local/ledger.sqlite3")) as database, database:
        database.executescript((kept / "database.sql").read_text("utf-8"))
        [(row_id,)] = database.execute("SELECT max(id) FROM ledger_row WHERE in_force")
        told = "interest = 'disclosed', disclosure = 'We earn a commission.'"
        database.execute(f"UPDATE ledger_row SET {told} WHERE id = ?", (row_id,))
    with Workspace(root) as workspace:
        assert row_ids(workspace, RowFilter("commission", interest="disclosed")) == [row_id]
        jobs = {name: row["job"] for name, row in rows(workspace).items()}
        while page := categories.next_uncategorised(workspace)[0]:
            categories.categorise_page(workspace, page.page_id, page.suggestion, "Ada")
        assert {name: row["job"] for name, row in rows(workspace).items() if row["category"]} == jobs
