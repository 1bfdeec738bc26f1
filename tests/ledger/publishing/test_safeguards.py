"""Files that would give an untrue publication, and what must never be in one."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from core.records.rules import FIRST_RULES, RULES, SECOND_RULES
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.blockers import Blocked
from ledger.publishing.material import Observed
from tests.core.builders import NOW, board, metric, price, priced, row, two_origins
from tests.ledger.publishing.press import Press, contents

RETRACTION = row("gone", None, supersedes="a-m-1", retracted=True)


def faults(press):
    return "\n".join(map(str, BoardWorkspace(press.root).faults()))


def result(press, board_id="one", **options):
    return BoardWorkspace(press.root).scorer.score(board_id, NOW, **options)


def holding(press, text):
    return [name for name, content in contents(press.out).items() if text.encode() in content]


def publish_under(rules, press, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ledger.publishing.sealing.Observed", lambda *given: Observed(*given).under(rules))
        return press.publish()


def test_a_snapshot_verifies_under_its_own_rules_and_the_changelog_names_the_new_ones(press, monkeypatch):
    press.write("observations/o.csv", "value\n" + "71\n74\n75\n77\n78\n" * 2)
    rows = [row("a1", 83.3), row("a2", 83.3), row("b1", 75, product="b", observations={"file": "observations/o.csv"})]
    press.write("evidence/base.jsonl", [*rows, row("b2", 70, product="b", ci=(70, 70))])
    assert publish_under(FIRST_RULES, press, monkeypatch).boards["one"].headline == "Best: a"
    boards = press.publish().boards
    move = boards["one"].story.moves[0]
    assert (move.causes[0].kind, move.causes[0].text[:37]) == ("engine", "Edition 2 of the rating rules applies")
    assert {cause.kind for cause in (*move.causes, *boards["two"].story.besides)} == {"engine"}
    assert (press.json("boards/one/board.json")["rules"], press.problems()) == (RULES, "")


def test_the_last_releases_boards_can_be_published_again(tmp_path):
    root = shutil.copytree(Path(__file__).parents[2] / "releases/0.1/workspace", tmp_path / "old")
    sealed = json.loads(next(root.glob("snapshots/*/kettles.json")).read_bytes())
    press = Press(root, tmp_path / "site")
    assert faults(press) == ""
    boards = press.publish(days=(datetime.fromisoformat(sealed["as_of"]) - NOW + timedelta(days=1)).days).boards
    told = [cause for each in boards.values() for move in each.story.moves for cause in move.causes]
    assert all("Edition" in cause.text for cause in told if cause.kind == "engine")
    assert press.problems() == ""


@pytest.mark.parametrize("name", ["evidence/base.jsonl", "prices/base.jsonl", "rights/sources.json"])
@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_text("")])
def test_a_lost_file_is_a_fault_and_blocks_publication(press, name, lose):
    press.publish()
    lose(press.root / name)
    assert "that snapshots/2026-07-20/one.json sealed" in faults(press)
    with pytest.raises(Blocked, match="restore the file"):
        press.publish(days=1)


def test_rows_that_cannot_be_restored_need_a_revision_of_their_own(press):
    press.publish()
    press.write("evidence/base.jsonl", two_origins("b", 40, 50, source_id="paper"))
    press.publish("two", days=1)
    press.write("boards/one.toml", board(revision=2, metrics=[metric(sufficient=90)]))
    with pytest.raises(Blocked, match="raise the revision of one to 3"):
        press.publish(days=1)
    press.write("boards/one.toml", board(revision=2))
    assert "A row was removed" in str(press.publish(days=1).boards["one"].story.lines)
    assert faults(press) == ""


def test_rows_may_move_between_files_and_a_forbidden_sources_may_be_deleted(press):
    press.publish()
    press.set_source("paper", status="forbidden")
    (press.root / "evidence/base.jsonl").unlink()
    press.write("evidence/other.jsonl", two_origins("a", 70, 80))
    assert faults(press) == ""


@pytest.mark.parametrize("name", ["r.json", "r.jsonl.txt", "r.txt", "r", "2026/r.jsonl", "a/b/r.JSONL"])
@pytest.mark.parametrize("text", [json.dumps(RETRACTION), json.dumps([RETRACTION], indent=2)])
def test_rows_saved_where_they_are_not_read_are_a_fault(press, name, text):
    press.write(f"evidence/{name}", text.encode("utf-16" if name == "r.txt" else "utf-8"))
    assert f"evidence/{name}: the rows in this file are not read" in faults(press)
    with pytest.raises(Blocked, match="one: evidence/"):
        press.publish()


def test_notes_and_spare_copies_are_no_fault_and_an_ending_in_capitals_is_read(press):
    shutil.copy(press.root / "evidence/base.jsonl", press.root / "evidence/base.jsonl.bak")
    press.write("evidence/originals/notes.md", "Ask the lab for its id: the first was lost.")
    press.write("evidence/r.JSONL", [RETRACTION])
    assert (faults(press), result(press).verdict.best) == ("", None)


def test_a_candidate_known_only_from_a_private_source_is_in_no_publication(press):
    press.write("boards/one.toml", board(["a", "Unannounced"]))
    press.write("evidence/nda.jsonl", two_origins("Unannounced", 95, 99, source_id="secret"))
    assert press.publish().boards["one"].headline == result(press).verdict.headline == "Best: a"
    assert holding(press, "Unannounced") == []
    assert b"Unannounced" not in b"".join(contents(press.root / "snapshots").values())
    assert result(press).products[1].pricing.reason.startswith("Only a private source")
    assert "Unannounced" in result(press, include_private=True).verdict.shortlist
    assert press.problems() == ""
    press.write("prices/launch.jsonl", [price("launch", product="Unannounced", age=-1)])
    assert press.publish(days=1).boards["one"].headline == "No winner yet: a and Unannounced"


def test_a_candidate_that_was_published_before_leaves_the_whole_site(press):
    press.write("boards/one.toml", board(["a", "Unannounced"]))
    press.publish()
    press.write("evidence/nda.jsonl", two_origins("Unannounced", 95, 99, source_id="secret"))
    with pytest.raises(Blocked, match="Publish this board too: its last publication names a candidate"):
        press.publish("two", days=1)
    press.publish(days=1)
    assert (holding(press, "Unannounced"), press.problems()) == ([], "")


def test_no_published_link_holds_a_token(press, monkeypatch):
    link = "https://lab.example/test?id=7&access_token=SECRET"
    press.write("evidence/more.jsonl", [row("linked", 74, source_url=link)])
    press.write("prices/more.jsonl", [price("linked", source_url=link)])
    press.set_source("lab", url=link, tolerances={"m": {"plus_minus": 1, "unit": "pt", "url": link}})
    with monkeypatch.context() as patch:
        patch.setattr("ledger.publishing.public_links.public_link", str)
        press.publish()
    press.publish(days=1)
    assert (holding(press, "SECRET"), press.problems()) == ([], "")
    assert "boards/one/evidence.html" in holding(press, "test?id=7")


@pytest.mark.parametrize("name", ["a.jsonl", "z.jsonl"])
@pytest.mark.parametrize("clash", [{"id": "a-m-1"}, {"supersedes": "a-m-1"}, {"id": "a-m-1", "product": "z"}])
def test_a_private_row_that_clashes_hides_no_verdict_from_the_editor(press, name, clash):
    press.write(f"evidence/{name}", [row("nda", 5, source_id="secret") | clash])
    assert result(press).verdict.headline == press.publish().boards["one"].headline == "Best: a"
    assert result(press, include_private=True).faults
    assert faults(press)


def test_anchors_too_close_to_score_by_are_a_fault(press):
    press.write("boards/one.toml", board(metrics=[metric(unacceptable=10, sufficient=9.9999999)]))
    assert "sufficient: is too close to unacceptable" in faults(press)
    press.write("boards/one.toml", board(metrics=[metric(unacceptable=10, sufficient=9.99989)]))
    press.write("evidence/base.jsonl", [row("a1", 9.999945), row("a2", 9.999947)])
    assert press.publish().boards["one"].headline == "Best: a"


@pytest.mark.parametrize(("value", "sound"), [(2, False), (8.0, False), (835, False), (8, True), (8.4, True)])
def test_a_value_must_be_what_its_observations_give(press, value, sound):
    press.write("observations/o.csv", "item,value\n" + "".join(f"{n},8.{n}\n" for n in range(1, 7)))
    press.write("evidence/more.jsonl", [row("seen", value, observations={"file": "observations/o.csv"})])
    assert ("its observations in observations/o.csv give 8.35" not in faults(press)) == sound
    assert hasattr(result(press), "verdict") == sound


def test_observations_pasted_twice_or_filed_twice_add_nothing(press):
    lines = "".join(f"{value}\n" for value in (71, 74, 74, 77, 79, 75))
    press.write("prices/base.jsonl", priced("a"))
    press.write("evidence/base.jsonl", [row("a2", 75, observations={"file": "observations/o.csv"})])
    found = []
    for days, times in enumerate((1, 2)):
        press.write("observations/o.csv", "value\n" + lines * times)
        press.publish("one", days=days)
        found.append(press.json("boards/one/board.json")["products"][0]["low"])
    assert found[0] == found[1] > 0
    press.write("observations/again.csv", "value\n" + lines)
    press.write("evidence/more.jsonl", [row("a1", 75.0001, observations={"file": "observations/again.csv"})])
    assert press.publish("one", days=2).boards["one"].headline == "Too little evidence: a"


@pytest.mark.parametrize(("values", "status"), [((71, 74, 74, 77, 79), "insufficient_evidence"), ((70, 80), "best")])
def test_a_copy_that_is_doubled_under_fresh_item_numbers_is_no_second_origin(press, monkeypatch, values, status):
    for name, times in (("a1", 3), ("a2", 6)):
        lines = "".join(f"{name}-{item},{value}\n" for item, value in enumerate(values * times))
        press.write(f"observations/{name}.csv", f"item,value\n{lines}")
    rows = [row(name, 75, observations={"file": f"observations/{name}.csv"}) for name in ("a1", "a2")]
    press.write("evidence/base.jsonl", rows)
    assert publish_under(SECOND_RULES, press, monkeypatch).boards["one"].headline == "Best: a"
    press.publish()
    assert (press.json("boards/one/board.json")["status"], press.problems()) == (status, "")


@pytest.mark.parametrize("method", [1, 2])
@pytest.mark.parametrize(("value", "leader"), [(60, "c"), (45, "a")])
def test_a_baseline_leads_only_with_the_highest_score(press, monkeypatch, method, value, leader):
    press.write("boards/one.toml", board("acd", method=method))
    measured = [row(name, v, ci=(v - 15, v + 15), product=name) for name, v in (("c", value), ("d", value - 2))]
    rows = [each | {"origin_group": "poll"} for each in (row("a", 50, by_definition=True), *measured)]
    press.write("evidence/base.jsonl", rows)
    press.write("prices/base.jsonl", priced(*"acd"))
    publish_under(SECOND_RULES, press, monkeypatch)
    assert press.json("boards/one/board.json")["leader"] == "a"
    press.publish()
    found = press.json("boards/one/board.json")
    assert (found["leader"], found["to_settle"][0]["product"], press.problems()) == (leader, leader, "")
