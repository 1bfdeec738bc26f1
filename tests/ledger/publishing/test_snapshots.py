import json
import shutil
import sqlite3
from datetime import UTC, date, datetime, timedelta

import pytest

from core.files.sealing import sealed
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.publishing.blockers import Blocked
from ledger.publishing.publish import publish
from ledger.recommendations.review.decide import accept
from ledger.sample.boards import write_sample_boards
from ledger.version import checkout_commit, code_commit
from ledger.workspace.manifest import create_workspace
from tests.core.builders import NOW, row
from tests.ledger.publishing.press import Press, contents
from tests.support.pages import proposed

ONE = "snapshots/2026-07-20/one.json"


def test_a_snapshot_is_never_overwritten(press):
    press.publish()
    first = contents(press.root / "snapshots")
    again = publish(BoardWorkspace(press.root), None, NOW - timedelta(hours=1), press.out)
    assert not again.boards["one"].is_new
    press.write("evidence/more.jsonl", [row("new", 90)])
    assert press.publish().boards["one"].snapshot == "snapshots/2026-07-20.2/one.json"
    after = contents(press.root / "snapshots")
    assert after.keys() - first.keys() == {"2026-07-20.2/one.json"}
    assert after.items() >= first.items()


def test_a_snapshot_holds_its_inputs_and_its_code(press):
    press.write("evidence/more.jsonl", [row("new", 70, age=7)])
    press.publish()
    snapshot = json.loads((press.root / ONE).read_bytes())
    weight = 2 ** (-7 / 30)
    assert snapshot["result"]["products"][0]["q"] == round((150 + 70 * weight) / (2 + weight), 9)
    assert list(snapshot["inputs"]["evidence"]) == ["a-m-1", "a-m-2", "new"]
    assert snapshot["code"]["commit"] == code_commit()[0]
    assert checkout_commit(press.root) == (None, False)


def test_verify_needs_only_the_plain_files_however_they_were_saved(press, tmp_path):
    press.write("observations/a.csv", "product,value\n" + "".join(f"a,{70 + n}\n" for n in range(9)))
    press.write(
        "evidence/more.jsonl", [row("seen", 74, observations={"file": "observations/a.csv", "where": {"product": "a"}})]
    )
    press.publish()
    copy = Press(tmp_path / "copy", None)
    for name, content in contents(press.root).items():
        copy.write(name, content.replace(b"\n", b"\r\n"))
    copy.write("evidence/appended.jsonl", [row("backdated", 5, age=3), row("fix", 1, supersedes="a-m-1")])
    copy.edit("observations/a.csv", "a,70", "z,1\na,70")
    copy.edit("evidence/base.jsonl", '"value": 75.0', '"note": null,   "value": 75')
    copy.write(ONE, json.loads((copy.root / ONE).read_bytes()))
    copy.set_source("lab", protocol_grade="unsupported")
    shutil.rmtree(copy.root / "boards")
    assert copy.problems() == ""
    assert not (copy.root / ".local").exists()
    copy.edit("observations/a.csv", "a,71", "a,72")
    assert "The observations of seen, in observations/a.csv, have been edited." in copy.problems()


def test_a_colleagues_import_of_a_sealed_row_breaks_no_seal(press):
    press.write("evidence/mine.jsonl", [row("shared", imported_from={"file": "mine.csv", "row": 2})])
    press.publish()
    press.write("evidence/hers.jsonl", [row("shared", imported_from={"file": "hers.csv", "row": 7})])
    assert press.problems() == ""
    assert not press.publish().boards["one"].is_new


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("evidence/base.jsonl", "75.0", "76.0", "The row a-m-1 has been edited: evidence/base.jsonl, line 1."),
        ("evidence/base.jsonl", '"id"', '"remark": "new", "id"', "The row a-m-1 has been edited"),
        ("evidence/base.jsonl", '{"id"', "{", "The row a-m-1 is missing"),
        ("prices/base.jsonl", '"10"', '"11"', 'products[a].cost.base is "10.00" in the snapshot, and "11.00"'),
        (ONE, '"q": 75.0', '"q": 75.00000001', "products[a].q is 75.00000001 in the snapshot, and 75.0 when"),
        (ONE, "the only eligible product", "wonderful", 'explanation is "a is wonderful."'),
        (ONE, '"modified"', '"other"', "code.modified is missing or damaged"),
        (ONE, '"products"', '"goods"', "edited since it was sealed"),
        (ONE, "{", "", "not valid JSON"),
    ],
)
def test_verify_names_what_was_edited(press, file, old, new, named):
    press.publish()
    press.edit(file, old, new)
    assert named in press.problems()
    assert named in press.problems("2026-07-20")
    assert press.problems("snapshots/2026-07-20/two.json") == ""


def test_a_forgery_with_a_fresh_seal_is_still_caught(press):
    press.publish()
    press.publish(days=1)
    forged = json.loads((press.root / ONE).read_bytes())
    forged["result"]["products"][0]["low"] = 74.0
    del forged["seal"]
    press.write(ONE, sealed(forged))
    assert "products[a].low is 74.0 in the snapshot, and 70.0" in press.problems()
    assert f"It follows {ONE}, which has been replaced" in press.problems()


def test_an_edited_snapshot_is_not_built_on(press):
    press.publish()
    press.edit(ONE, '"q": 75.0', '"q": 99.0')
    with pytest.raises(Blocked, match=r"one\.json cannot be trusted: it has been edited"):
        press.publish(days=1)
    with pytest.raises(Refusal, match='no snapshot "1999-01-01"'):
        press.problems("1999-01-01")


def test_verify_names_the_first_broken_link_of_the_decision_log(press, workspace):
    for proposal in proposed(workspace).values():
        accept(workspace, proposal, "Ada")
    assert press.problems() == ""
    database = sqlite3.connect(workspace.local / "ledger.sqlite3", isolation_level=None)
    for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
        database.execute(f"DROP TRIGGER {name}")
    database.execute("UPDATE decision SET checker = 'Eve' WHERE id >= 2")
    database.close()
    assert "first broken link is decision 2" in press.problems()


def test_the_sample_publishes_and_verifies_after_it_has_dated_itself_afresh(tmp_path):
    press, workspace = Press(tmp_path / "sample", tmp_path / "site"), BoardWorkspace(tmp_path / "sample")
    create_workspace(press.root, sample=True)
    for day in (date(2026, 3, 1), date(2026, 5, 20)):
        write_sample_boards(press.root, day)
        done = publish(workspace, ["kettles"], datetime(day.year, day.month, day.day, 12, tzinfo=UTC), press.out)
    assert not done.boards["kettles"].story.moves
    assert "edited" not in press.text("boards/kettles/changelog.html")
    assert press.problems() == ""
    for name, content in contents(press.out).items():
        if name.endswith((".html", ".csv", ".xml")) or name.startswith("boards/"):
            assert b"SAMPLE" in content, name
