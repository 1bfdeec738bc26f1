import re
import shutil

import pytest

from ledger.publishing.blockers import Blocked
from tests.core.builders import board, metric, price, row
from tests.ledger.publishing.press import contents


def test_every_blocker_is_listed_at_once_and_nothing_changes(press):
    press.publish()
    press.write(
        "evidence/more.jsonl", [row("x1", source_id="nobody", age=90), row("x2", source_id="shop", version="0")]
    )
    press.write("prices/more.jsonl", [price("x3", product="b", source_id="shop")])
    press.write("boards/two.toml", board("b", metrics=[metric(sufficient=90)]))
    press.write("boards/draft.toml", board("c", draft=True))
    press.write("boards/broken.toml", "title = ")
    before = contents(press.root.parent)
    with pytest.raises(Blocked) as blocked:
        press.publish("one", "two", "draft", "broken", "absent", days=1)
    assert {(each.board_id, each.cure, each.subject) for each in blocked.value.blockers} == {
        (None, None, ""),
        ("broken", "open_board", "broken"),
        ("draft", "edit_board", "draft"),
        ("one", "edit_source", "nobody"),
        ("one", "edit_source", "shop"),
        ("two", "correct_price", "x3"),
        ("two", "edit_board", "two"),
    }
    assert all(words in str(blocked.value) for words in ("x1", "x2", '"absent"', "Raise its revision to 2"))
    assert contents(press.root.parent) == before


def test_rows_that_are_not_in_force_neither_block_nor_appear(press):
    unlicensed = row("hush-1", 12.345, source_id="nobody")
    retraction = unlicensed | {"id": "hush-2", "supersedes": "hush-1", "retracted": True}
    elsewhere = [row("hush-3", product="z", source_id="nobody"), row("hush-4", source_id="shop", age=-1)]
    press.write("evidence/more.jsonl", [unlicensed, retraction, *elsewhere])
    linked = price("linked", "5", source_id="shop", source_url="https://shop.example/a", plan="list")
    press.write("prices/more.jsonl", [price("hush-5", source_id="shop", plan="list", age=3), linked])
    press.write("boards/draft.toml", board("z", draft=True))
    assert list(press.publish().boards) == ["one", "two"]
    assert press.json("boards/one/board.json")["products"][0]["cost"]["price_id"] == "linked"
    assert not [name for name, content in contents(press.out).items() if b"hush" in content or b'nobody"' in content]


def test_private_and_forbidden_rows_leave_the_build_byte_for_byte_the_same(press, tmp_path):
    def build(name):
        shutil.rmtree(press.root / "snapshots", ignore_errors=True)
        press.publish(out=tmp_path / name)
        press.publish(days=40, out=tmp_path / name)
        return contents(tmp_path / name), contents(press.root / "snapshots")

    clean = build("clean")
    for value in (99, "not even a number"):
        press.write(
            "evidence/a.jsonl", [row("s", value, source_id="secret"), row("f", value, source_id="banned", age=-9)]
        )
        press.write(
            "prices/a.jsonl", [price("sp", value, source_id="secret", plan="a-price"), price("fp", source_id="banned")]
        )
        press.set_source("secret", name=f"Secret {value}")
        assert build(str(value)) == clean


@pytest.mark.parametrize("source", ["secret", "banned"])
def test_a_dropped_row_cannot_reach_a_public_one_through_its_id(press, tmp_path, source):
    press.publish(out=tmp_path / "clean")
    shutil.rmtree(press.root / "snapshots")
    reaching = [row("a-m-1", 5), row("over", supersedes="a-m-2"), row("b-m-1", "?"), row("z", "?", supersedes="b-m-2")]
    offers = [price("a-price", "1"), price("gone", product="b", supersedes="b-price", retracted=True)]
    # These files are read before those with the public rows.
    press.write("evidence/a.jsonl", [each | {"source_id": source} for each in reaching])
    press.write("prices/a.jsonl", [each | {"source_id": source} for each in offers])
    press.publish()
    assert contents(press.out) == contents(tmp_path / "clean")
    assert press.problems() == ""


def test_a_public_row_cannot_lean_on_a_private_one(press):
    press.write("evidence/more.jsonl", [row("hidden", "?", source_id="secret"), row("fix", supersedes="hidden")])
    with pytest.raises(Blocked, match='there is no row "hidden"'):
        press.publish()


def test_fields_of_ones_own_are_not_published(press):
    press.write("boards/one.toml", board("a", note="hush", metrics=[metric(aside="hush")]))
    press.write("evidence/more.jsonl", [row("noted", remark="hush")])
    press.set_source("lab", contract="hush")
    press.publish()
    assert not [name for name, content in contents(press.out).items() if b"hush" in content]


def test_a_source_that_turns_private_leaves_the_whole_site(press):
    press.publish()
    press.write("evidence/more.jsonl", [row("b-m-3", 45, product="b", source_id="paper", age=-1)])
    press.write("prices/more.jsonl", [price("b-open", product="b")])
    press.publish(days=1)
    press.set_source("paper", status="private")
    with pytest.raises(Blocked, match="two: Publish this board too"):
        press.publish("one", days=2)
    press.publish(days=2)
    assert "A source may no longer be published for b." in press.text("boards/two/changelog.html")
    assert not [name for name, content in contents(press.out).items() if re.search(rb"b-m-\d\b|paper", content)]
    assert press.problems() == ""
