import json
import shutil
from dataclasses import replace
from datetime import date

import pytest

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.consensus.changes import changes_since
from ledger.recommendations.consensus.queries import changes_of, consensus_of, read_histories, rows_in_force
from ledger.recommendations.fields import Fields
from ledger.recommendations.review import merges
from ledger.recommendations.review.browse import story
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.listing import rows_json
from ledger.recommendations.review.mirror import MIRROR, NAMES
from ledger.recommendations.review.rows import correct_row, withdraw_row
from ledger.recommendations.review.syncing import sync
from ledger.workspace.sites import update_source
from ledger.workspace.workspace import Workspace
from tests.support.commands import json_of
from tests.support.ledgers import enter

LONG_AGO = date(2020, 1, 1)


def counts(workspace, category="kettle"):
    return {line["product"]: (line["picked_by"], line["of"]) for line in consensus_of(workspace, category)[0].as_json()}


def mirrored(workspace):
    assert sync(workspace) == []
    lines = map(json.loads, (workspace.root / MIRROR).read_text("utf-8").splitlines())
    return {line["product"]: line["merged_product"] for line in lines}


def entries(workspace):
    return {entry.name: sorted(entry.aliases) for entry in list_entries(workspace, "product")}


def test_merges_owners_makers_and_threads_all_reach_the_count(any_workspace):
    workspace = any_workspace
    enter(workspace, "one", "Aster K2", "Birch 7")
    enter(workspace, "two", "K2 kettle", category="kettles")
    enter(workspace, "three", "Aster K2")
    enter(workspace, "birch", "Birch 7")
    enter(workspace, "forum", "Birch 7", is_thread=True)
    assert counts(workspace) == {"Aster K2": (2, 2), "Birch 7": (1, 2)}
    merges.merge(workspace, "product", "K2 kettle", "Aster K2", "Ada")
    merges.merge(workspace, "category", "kettles", "kettle", "Ada")
    assert counts(workspace, "KETTLES") == {"Aster K2": (3, 3), "Birch 7": (1, 3)}
    update_source(workspace.root, {"id": "two", "owner": "three"})
    assert counts(workspace) == {"Aster K2": (2, 2), "Birch 7": (1, 2)}
    with pytest.raises(Refusal, match=r"no category “toaster”\. It has kettle"):
        counts(workspace, "toaster")


def test_changes_follow_the_decisions_that_stand_and_the_desks_own_are_not_published(any_workspace):
    workspace = any_workspace
    aster, birch, cedar = enter(workspace, "one", "Aster K2", "Birch 7", "Cedar 3")
    row = story(workspace, aster).row
    correct_row(workspace, aster, "Ada", replace(Fields.of(row, row), stance="against"))
    withdraw_row(workspace, birch, "Ada")
    withdraw_row(workspace, cedar, "Ada")
    undo(workspace, "Ada")
    found = changes_of(workspace, LONG_AGO, "kettle")
    assert [(each.of.product, each.kind, each.after.by_checker) for each in found] == [
        *[("Aster K2", "new", False), ("Aster K2", "reversed", True)],
        *[("Birch 7", "new", False), ("Birch 7", "dropped", True), ("Cedar 3", "new", False)],
    ]
    assert changes_of(workspace, date(2999, 1, 1)) == []
    public = changes_since(read_histories(workspace, publishable=True), LONG_AGO)
    assert [(each.of.product, each.after.verdict) for each in public] == [("Aster K2", "against"), ("Cedar 3", "pick")]


def test_nothing_of_a_private_row_reaches_a_public_one(workspace):
    enter(workspace, "secret", "Aster K2 Nightjar", "BIRCH-7", rights="private")
    enter(workspace, "facts", {"product": "Aster K2", "reasons": ("quiet",)}, "Birch 7", rights="facts-only")
    merges.merge(workspace, "product", "Aster K2", "Aster K2 Nightjar", "Ada")
    update_source(workspace.root, {"id": "secret", "owner": "LARCH MEDIA"})
    update_source(workspace.root, {"id": "facts", "owner": "Larch Media"})
    public = rows_in_force(workspace, publishable=True)
    assert {each.owner for each in public} == {"Larch Media"}
    assert sorted((each.product, each.reasons) for each in public) == [("Aster K2", ()), ("Birch 7", ())]
    assert {each.url for each in public} == {"https://facts.example/2026-03"}
    assert set(mirrored(workspace).values()) == {"Aster K2", "Birch 7"}
    assert {row["merged_product"] for row in rows_json(workspace)} == {"Aster K2 Nightjar", "BIRCH-7"}
    merges.rename(workspace, "product", "Aster K2", "Aster Kettle K2", "Ada")
    assert mirrored(workspace)["Aster K2"] == "Aster Kettle K2"


def test_a_clone_gets_the_merges_and_two_desks_agree_after_crossing_ones(workspace, tmp_path):
    enter(workspace, "one", "Aster K2", "Aster K2 Kettle", "Birch 7", "Birch Seven")
    enter(workspace, "forum", "Birch 7", is_thread=True)
    merges.merge(workspace, "product", "Aster K2", "Aster K2 Kettle", "Ada")
    merges.tie_to_board(workspace, "kettle", "kettles", "Ada", "category")
    assert mirrored(workspace)["Aster K2"] == "Aster K2 Kettle"
    with Workspace(
        shutil.copytree(workspace.root, tmp_path / "clone", ignore=shutil.ignore_patterns(".local"))
    ) as clone:
        assert sync(clone) == []
        assert (counts(clone), consensus_of(clone, None)[0].board) == (counts(workspace), "kettles")
        merges.merge(workspace, "product", "Birch 7", "Birch Seven", "Ada")
        merges.merge(clone, "product", "Birch Seven", "Birch 7", "Ben")
        merges.split(clone, "product", "Aster K2", "Ben")
        for _ in range(2):
            mirrored(workspace), mirrored(clone)
            both = "=======\n".join((each.root / NAMES).read_text("utf-8") for each in (workspace, clone))
            for each in (workspace, clone):
                (each.root / NAMES).write_text(both, "utf-8")
                assert sync(each) == []
            assert (
                entries(each)
                == entries(workspace)
                == {"Aster K2": [], "Aster K2 Kettle": [], "Birch Seven": ["Birch 7"]}
            )


def test_the_commands_print_the_promised_keys(workspace):
    [one], [two] = enter(workspace, "one", "Aster K2"), enter(workspace, "two", "Aster K2", date="2020")
    [line] = json_of(workspace.root, "consensus", "--since", "2021-01-01")
    keys = ("category", "product", "picked_by", "top_picks", "against", "of", "rows")
    assert [line[key] for key in keys] == ["kettle", "Aster K2", 1, 0, 0, 1, [one]]
    changes = json_of(workspace.root, "changes", "--since", "2021-01-01", "--category", "kettle")
    assert [(each["kind"], each["source"], each["row"]) for each in changes] == [
        ("new", "one", one),
        ("new", "two", two),
    ]
