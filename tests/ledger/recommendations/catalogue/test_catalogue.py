import pytest

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.catalogue.index import NameIndex
from ledger.recommendations.catalogue.likeness import Lookalikes
from ledger.recommendations.pages.listing import read_document
from ledger.recommendations.review import merges
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.hints import Hints
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.sheet import open_sheet
from tests.support.models import ScriptedModel, naming
from tests.support.pages import add_saved, extract, proposed, round_up, rows


def entries(workspace, kind="product"):
    return {entry.name: (entry.aliases, entry.rows) for entry in list_entries(workspace, kind)}


def misses(workspace, page_id, on_boards=()):
    sheet = open_sheet(workspace, page_id, Filter())
    document = read_document(workspace, sheet.page.capture_id)
    found = Hints(workspace).misses(sheet, sheet.page.capture_id, document, frozenset(on_boards))
    assert all(document.quote(miss.spans[0]) == miss.name for miss in found)
    return {miss.name: miss.why for miss in found}


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("Aster Modell 2", ["Aster Model 2"]),
        ("Model 2", ["Aster Model 2"]),
        ("Aster Model 3", []),
        ("Aster Model 2+", []),
        ("Aster Model 25", []),
        ("aster model-2", []),
    ],
)
def test_near_matches_never_cross_a_number(name, offered):
    assert Lookalikes("product", ["Aster Model 2", "Birchline K2"]).of(name) == offered


def test_mentions_are_whole_names_in_any_script():
    text = "😀 The ASTER boil-2 beats the Aster Boil 25. A notion: use Notion. 我推荐小米电水壶给你。"
    index = NameIndex(["Aster Boil 2", "Notion", "小米电水壶"])
    assert sorted(text[start:end] for start, end in index.mentions(text)) == ["ASTER boil-2", "Notion", "小米电水壶"]


def test_a_near_match_is_offered_and_merged_only_on_request(any_workspace):
    workspace = any_workspace
    accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    second = proposed(
        workspace, round_up({"Aster Boill 2": "Good.", "Aster Boil 3": "Good.", "Ivory I2": "Good."}), "two"
    )
    typo, successor, _ = open_sheet(workspace, 2, Filter()).items
    assert ("product", "Aster Boill 2", "Aster Boil 2") in Hints(workspace).known(typo.fields).near
    assert not [near for near in Hints(workspace).known(successor.fields).near if near[0] == "product"]
    accept(workspace, second["Aster Boill 2"], "Ada")
    apart = {"Aster Boil 2": ((), 1), "Aster Boill 2": ((), 1)}
    assert entries(workspace) == apart

    merges.merge(workspace, "product", "Aster Boill 2", "Aster Boil 2", "Ada")
    assert entries(workspace) == {"Aster Boil 2": (("Aster Boill 2",), 2)}
    assert "Aster Boill 2" in rows(workspace)
    with pytest.raises(Refusal, match="already counts as"):
        merges.merge(workspace, "product", "Aster Boil 2", "Aster Boill 2", "Ada")
    merges.make_main(workspace, "product", "Aster Boill 2", "Ada")
    assert list(entries(workspace)) == ["Aster Boill 2"]
    merges.split(workspace, "product", "Aster Boil 2", "Ada")
    assert entries(workspace) == apart
    undo(workspace, "Ada")
    undo(workspace, "Ada")
    assert list(entries(workspace)) == ["Aster Boil 2"]


def test_a_job_keeps_its_board_through_a_merge(workspace):
    proposed(workspace)
    fields = open_sheet(workspace, 1, Filter()).items[0].fields
    merges.tie_to_board(workspace, fields.job, "kettles", "Ada")
    merges.merge(workspace, "job", fields.job, "making tea", "Ada")
    assert Hints(workspace).known(fields).job_board == "kettles"


def test_possible_misses_are_catalogue_names_and_what_only_the_built_in_reader_found(workspace, web):
    accept(
        workspace,
        proposed(workspace, round_up({"Elsby Mini": "Good.", "Boil 2": "Good.", "Ivory I2": "Good."}), "old")[
            "Elsby Mini"
        ],
        "Ada",
    )
    add_saved(workspace, round_up(extra="<p>We also own an Elsby mini and a Cobbet Pour.</p>"))
    extract(workspace, **ScriptedModel(web, naming("Aster Boil 2", "Birchline K7")).settings())
    assert misses(workspace, 2, ["cobbet-pour", "Boil 2"]) == {
        "Dunmoor D5": "found by the built-in reader",
        "Elsby mini": "in the catalogue",
        "Cobbet Pour": "on a board",
    }
