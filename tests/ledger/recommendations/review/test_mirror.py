"""A row leaves the ledger only by a decision, however the plain files travel."""

import json
import random
import shutil
import subprocess
from dataclasses import replace

import pytest

from ledger.maintenance.restoring import restore, start_empty
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.listing import list_pages
from ledger.recommendations.review.browse import story
from ledger.recommendations.review.decide import accept, reject
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.listing import rows_json
from ledger.recommendations.review.mirror import MIRROR
from ledger.recommendations.review.rows import correct_row, withdraw_row
from ledger.recommendations.review.syncing import ledger_faults, sync
from ledger.workspace.backups import make_backup
from ledger.workspace.folders import DATABASE
from ledger.workspace.sites import update_source
from ledger.workspace.workspace import Workspace
from tests.support.commands import json_of, recledger
from tests.support.pages import KETTLES, proposed, queue, round_up, rows

CEDAR = {"Cedar C3": "We recommend the Cedar C3 for offices. It is light."}


@pytest.fixture
def ours(workspace):
    for proposal in proposed(workspace).values():
        accept(workspace, proposal, "Ada")
    sync(workspace)
    return workspace


@pytest.fixture
def clone_of(tmp_path):
    opened = []

    def clone(workspace, database_url=None):
        root = shutil.copytree(workspace.root, tmp_path / "clone", ignore=shutil.ignore_patterns(".local"))
        opened.append(Workspace(root, database_url))
        assert sync(opened[-1]) == []
        return opened[-1]

    yield clone
    for each in opened:
        each.close()


def said(workspace):
    """What the rows say, without what numbers them in one database."""
    listed = [row | {"evidence": sorted(each["text"] for each in row["evidence"])} for row in rows_json(workspace)]
    return {row["key"]: {name: row[name] for name in row if name not in ("id", "warnings")} for row in listed}


def pull(source, target):
    sync(source)
    shutil.copytree(source.root / "ledger", target.root / "ledger", dirs_exist_ok=True)
    sync(target)


def correct(workspace, row_id, **changes):
    row = story(workspace, row_id).row
    correct_row(workspace, row_id, "Ben", replace(Fields.of(row, row), **changes))


def test_a_clone_has_the_rows_and_keeps_them_through_its_own_work(ours, clone_of, database_url):
    mirrored = (ours.root / MIRROR).read_bytes()
    clone = clone_of(ours, database_url)
    assert said(clone) == said(ours)
    assert (clone.root / MIRROR).read_bytes() == mirrored
    reject(clone, proposed(clone, round_up(CEDAR), "other")["Cedar C3"], "Ben", "other")
    correct(clone, rows(clone)["Aster Boil 2"]["id"], job="tea", reasons=("quiet",))
    sync(clone)
    lines = [json.loads(line) for line in (clone.root / MIRROR).read_bytes().splitlines()]
    assert [(line["product"], line["checked_by"]) for line in lines] == list(
        zip(KETTLES, ("Ben", "Ada", "Ada"), strict=True)
    )


def test_fetching_a_cloned_rows_page_asks_only_about_what_has_changed(ours, clone_of):
    clone = clone_of(ours)
    assert "Fetch it" in list_pages(clone)[0].problem
    proposed(clone, round_up({name: KETTLES[name] for name in list(KETTLES)[:2]}))
    assert {product: entry["change"] for product, entry in queue(clone).items()} == {"Dunmoor D5": "gone"}


def test_colleagues_decisions_travel_and_an_old_file_takes_nothing_back(ours, clone_of):
    clone, old = clone_of(ours), (ours.root / MIRROR).read_bytes()
    correct(clone, rows(clone)["Aster Boil 2"]["id"], job="tea")
    withdraw_row(clone, rows(clone)["Birchline K7"]["id"], "Ben")
    pull(clone, ours)
    for content in (old, b""):
        (ours.root / MIRROR).write_bytes(content)
        sync(ours)
        assert said(ours) == said(clone)
        assert len((ours.root / MIRROR).read_bytes().splitlines()) == 2
    undo(clone, "Ben")
    pull(clone, ours)
    assert sorted(rows(ours)) == sorted(KETTLES)


@pytest.mark.parametrize("seed", range(3))
def test_two_copies_agree_after_any_decisions_and_a_merge_by_git(ours, clone_of, seed):
    pair, draw = (ours, clone_of(ours)), random.Random(seed)
    for turn in range(4):
        base = pair[0].root.parent / "base"
        shutil.copyfile(ours.root / MIRROR, base)
        for copy in pair:
            if listed := list(rows(copy).values()):
                row_id = draw.choice(listed)["id"]
                withdraw_row(copy, row_id, "Ben") if draw.random() < 0.3 else correct(
                    copy, row_id, job=f"{draw.random()}"
                )
                if draw.random() < 0.3:
                    undo(copy, "Ben")
            sync(copy)
        subprocess.run(["git", "merge-file", "-q", ours.root / MIRROR, base, pair[1].root / MIRROR], check=False)
        if (withdrawn := pair[1].root / "ledger/withdrawn.jsonl").exists():
            with (ours.root / "ledger" / withdrawn.name).open("ab") as file:
                file.write(withdrawn.read_bytes())
        pull(*pair)
        assert said(pair[0]) == said(pair[1]), turn


def test_a_private_row_travels_as_facts_and_loses_nothing_at_home(ours, clone_of):
    update_source(ours.root, {"id": "reviews", "status": "private"})
    sync(ours)
    assert b"quiet element" not in (ours.root / MIRROR).read_bytes()
    clone = clone_of(ours)
    correct(clone, rows(clone)["Aster Boil 2"]["id"], job="tea")
    reasons = rows(ours)["Aster Boil 2"]["reasons"]
    pull(clone, ours)
    assert (rows(ours)["Aster Boil 2"]["job"], rows(ours)["Aster Boil 2"]["reasons"]) == ("tea", reasons)


def test_a_mirror_with_no_keys_is_taken_once(ours, clone_of):
    since = ("key", "revision", "sources", "rights", "signals", "read_at", "saved_copy")
    lines = [{name: row[name] for name in row if name not in since} for row in rows_json(ours)]
    (ours.root / MIRROR).write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    clone = clone_of(ours)
    sync(ours)
    for each in (ours, clone):
        assert [(row["product"], row["rights"]) for row in rows_json(each)] == [
            (name, "attribution") for name in KETTLES
        ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda line: line[:40], "not a row of the ledger"),
        (lambda line: line.replace('"pick"', '"love"'), "Stance must be"),
        (lambda line: line.replace('"checked_by"', '"by"'), "checked_by"),
        (lambda line: line.replace("https://", "ftp://"), "http"),
        (lambda line: line.replace("{", '{"sample": "SAMPLE", ', 1), "a sample's row"),
    ],
)
def test_a_faulty_line_is_reported_and_kept(ours, change, cause):
    text = (ours.root / MIRROR).read_text("utf-8")
    faulty = change(text.splitlines()[0])
    (ours.root / MIRROR).write_text(f"{text}{faulty}\n", encoding="utf-8")
    withdraw_row(ours, 1, "Ada")
    [fault] = ledger_faults(ours)
    assert (fault.line, cause in str(fault)) == (4, True)
    assert faulty in (ours.root / MIRROR).read_text("utf-8")


def test_an_emptied_database_is_called_damaged_and_its_rows_come_back(ours):
    before = said(ours)
    ours.close()
    (ours.local / DATABASE).write_bytes(b"")
    for command in ("check", "verify", "rows"):
        done = recledger(ours.root, command, status=1)
        assert "damaged" in done.stderr + done.stdout
    assert "3 rows" in start_empty(ours.root)
    assert {row["key"] for row in json_of(ours.root, "rows")} == before.keys()


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_removes_later_rows_only_if_a_person_chose_to_lose_them(ours, damaged):
    backup = make_backup(ours.root, ours.database, "manual")
    accept(ours, proposed(ours, round_up(CEDAR), "other")["Cedar C3"], "Ada")
    withdraw_row(ours, 1, "Ada")
    sync(ours)
    ours.close()
    if damaged:
        (ours.local / DATABASE).write_bytes(b"")
    restore(ours.root, backup)
    wanted = [*list(KETTLES)[1:], *CEDAR] if damaged else list(KETTLES)
    assert [json.loads(line)["product"] for line in (ours.root / MIRROR).read_bytes().splitlines()] == wanted
