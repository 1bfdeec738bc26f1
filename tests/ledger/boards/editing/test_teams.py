"""Two editors, one workspace: through real git, and through a sync tool's copies."""

import json
import os
import shutil
import subprocess
from datetime import timedelta

import pytest

from core.engine.results import StoppedBoard
from core.files.conflicts import copied_from
from ledger.boards.editing.boards import open_board
from ledger.boards.editing.entries import add_entry, retract_entry
from ledger.boards.editing.merging import keep_both
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import BOARD, NOW, OFFER, TOLD, Desk

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(root, *arguments, check=True):
    own = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    who = ["-c", "user.name=Sample", "-c", "user.email=sample@example.org"]
    return subprocess.run(["git", *who, *arguments], cwd=root, env=own, check=check, capture_output=True).returncode


def commits(desk):
    git(desk.root, "add", ".")
    git(desk.root, "commit", "--allow-empty", "-m", "Work")


def colleague_of(desk, with_attributes=True):
    if not with_attributes:
        (desk.root / ".gitattributes").unlink()
    git(desk.root, "init")
    commits(desk)
    git(desk.root.parent, "clone", desk.root.name, "other")
    return Desk(desk.root.parent / "other")


def merges(desk, other, *settings):
    commits(desk)
    commits(other)
    return git(desk.root, *settings, "pull", "--no-rebase", "--no-edit", str(other.root), check=False) == 0


def measures(desk, product, value):
    version = {"Aster": "2", "Birch": "1"}.get(product, "1")
    add_entry(
        desk.board_workspace, "evidence", TOLD | {"product": product, "version": version, "value": str(value)}, NOW
    )


def prices(desk, product, amount):
    add_entry(
        desk.board_workspace, "prices", OFFER | {"product": product, "currency": "USD", "delivered_price": amount}, NOW
    )


@needs_git
def test_rows_that_two_editors_append_at_once_merge_cleanly(desk):
    measures(desk, "Cedar", 250)  # so evidence is appended to, while each side creates the file of prices
    other = colleague_of(desk)
    for editor, product, value in ((desk, "Aster", 210), (other, "Birch", 320)):
        measures(editor, product, value)
        measures(editor, "Dahlia", 300)
        prices(editor, product, str(value // 10))
    assert merges(desk, other)
    assert desk.board_workspace.faults() == []
    assert (desk.counted(), desk.costs()) == ({"Aster": 210, "Birch": 320}, {"Aster": 21, "Birch": 32})
    assert len(desk.board_workspace.files.evidence.lines) == 4


@needs_git
@pytest.mark.parametrize(
    ("name", "retrieved"), [("results.csv", "2026-07-20"), ("results.csv", "2026-07-21"), ("copy.csv", "2026-07-20")]
)
def test_two_editors_import_the_same_results_without_a_clash_of_ids(desk, name, retrieved):
    other, content = colleague_of(desk), "product,value\nAster,210\n"
    desk.imports(content)
    other.imports(content, name, NOW + timedelta(hours=1), facts=TOLD | {"retrieved_at": retrieved})
    assert merges(desk, other)
    assert (desk.board_workspace.faults(), desk.counted()) == ([], {"Aster": 210})


@needs_git
def test_two_changes_to_one_row_are_named_with_the_cure(desk):
    measures(desk, "Aster", 210)
    other, (row_id,) = colleague_of(desk), desk.board_workspace.files.evidence.lines
    retract_entry(desk.board_workspace, "evidence", row_id, "Wrong kettle", NOW)
    retract_entry(other.board_workspace, "evidence", row_id, "Cold start", NOW)
    assert merges(desk, other)
    (fault,) = desk.board_workspace.faults()
    assert "if two people changed it at once, delete one of the two lines" in fault.message


@needs_git
@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_markers_are_named_once_in_each_kind_of_file(desk, style):
    other = colleague_of(desk, with_attributes=False)
    for editor, product, number in ((desk, "Aster", "210"), (other, "Birch", "320")):
        measures(editor, product, number)
        prices(editor, product, number)
        for name, old in (("boards/kettles.toml", "90"), ("rights/sources.json", "The Lab")):
            path = editor.root / name
            path.write_text(path.read_text(encoding="utf-8").replace(old, number), encoding="utf-8")
    assert not merges(desk, other, "-c", f"merge.conflictStyle={style}")
    faults = desk.board_workspace.faults()
    assert [fault.file.split("/")[0] for fault in faults] == ["boards", "evidence", "prices", "rights"]
    for fault in faults:
        assert "conflict markers" in fault.message
        assert (desk.root / fault.file).read_text(encoding="utf-8").splitlines()[fault.line - 1].startswith("<<<<<<<")
    with pytest.raises(Refusal, match="conflict markers"):
        open_board(desk.root, "kettles")
    for fault in faults[1:3]:
        keep_both(desk.board_workspace, fault.file)
    assert desk.board_workspace.faults() == [faults[0], faults[3]]
    assert sorted(desk.board_workspace.files.prices_by_product) == ["Aster", "Birch"]
    with pytest.raises(Refusal, match="no conflict"):
        keep_both(desk.board_workspace, faults[0].file)


@pytest.mark.parametrize(("between", "is_stopped"), [("Aster", True), ("Cedar", False)])
def test_markers_stop_only_the_boards_of_the_rows_between_them(desk, between, is_stopped):
    measures(desk, "Birch", 320)
    measures(desk, between, 210)
    (path,) = desk.root.glob("evidence/*")
    first, second = path.read_text(encoding="utf-8").splitlines()
    path.write_text(f"{first}\n<<<<<<< HEAD\n{second}\n=======\n>>>>>>> theirs\n", encoding="utf-8")
    assert isinstance(desk.board_workspace.scorer.score("kettles", NOW), StoppedBoard) == is_stopped
    assert [fault.line for fault in desk.board_workspace.faults()] == [2]


@pytest.mark.parametrize(
    ("stem", "tool"),
    [
        ("kettles (Ada's conflicted copy 2026-07-20)", "Dropbox"),
        ("kettles (Ada's conflicted copy 2026-07-20 (1))", "Dropbox"),
        ("kettles (In Konflikt stehende Kopie von Ada 2026-07-20)", "Dropbox"),
        ("kettles (conflicted copy 2026-07-20 101500)", "Nextcloud"),
        ("kettles_conflict-20260720-101500", "Nextcloud"),
        ("kettles.sync-conflict-20260720-101500-ABCDEF7", "Syncthing"),
        ("kettles-DESKTOP-4F7K2QA", "OneDrive"),
        ("kettles-LAPTOP-4F7K2QAB-2", "OneDrive"),
        ("kettles-Ada’s MacBook Pro", "OneDrive"),
    ],
)
def test_a_copy_of_a_board_stops_it_and_is_no_board_itself(desk, stem, tool):
    copy = desk.root / "boards" / f"{stem}.toml"
    copy.write_text(BOARD, encoding="utf-8")
    (board,) = desk.board_workspace.scorer.score_all(NOW)
    (fault,) = board.faults
    assert (board.board_id, fault.file) == ("kettles", f"boards/{copy.name}")
    assert "conflicted copy of boards/kettles.toml" in fault.message
    assert tool in fault.message
    copy.unlink()
    assert desk.board_workspace.faults() == []


@pytest.mark.parametrize(
    "stem", ["kettles-UK", "kettles-2", "kettles (travel)", "kettles-MacBook", "conflict-minerals"]
)
def test_a_variant_that_a_person_named_is_no_copy(stem):
    assert copied_from(f"boards/{stem}.toml", ["boards/kettles.toml"]) is None


def test_the_rows_of_a_copy_count_and_it_is_named(desk):
    measures(desk, "Aster", 210)
    (path,) = desk.root.glob("evidence/*")
    shared = path.read_bytes()
    measures(desk, "Birch", 320)
    path.rename(path.with_stem(f"{path.stem}-NEWSROOM4"))
    path.write_bytes(shared)
    (fault,) = desk.board_workspace.faults()
    assert f"conflicted copy of evidence/{path.name}, which OneDrive made" in fault.message
    assert desk.counted() == {"Aster": 210, "Birch": 320}
    assert desk.board_workspace.files.evidence_by_subject["Aster", "boil"][0].id in path.read_text(encoding="utf-8")
    assert keep_both(desk.board_workspace, fault.file).startswith("Moved 1 row")
    assert (list(desk.root.glob("evidence/*")), desk.counted()) == ([path], {"Aster": 210, "Birch": 320})


@pytest.mark.parametrize(("status", "is_stopped"), [("cleared", False), ("forbidden", True)])
def test_a_copy_of_the_register_stops_the_boards_of_sources_that_differ(desk, status, is_stopped):
    measures(desk, "Aster", 210)
    assert desk.board_workspace.faults() == []
    register = json.loads((desk.root / "rights/sources.json").read_text(encoding="utf-8"))
    register["sources"][0]["status"] = status
    copy = desk.root / "rights/sources.sync-conflict-20260720-101500-ABCDEF7.json"
    copy.write_text(json.dumps(register), encoding="utf-8")
    assert desk.board_workspace.files_changed()
    assert [fault.file for fault in desk.board_workspace.faults()] == [f"rights/{copy.name}"]
    assert isinstance(desk.board_workspace.scorer.score("kettles", NOW), StoppedBoard) == is_stopped
