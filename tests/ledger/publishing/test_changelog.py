import shutil

import pytest

from core.engine import verdict
from core.shadow import decision
from ledger.boards.scoring import BoardWorkspace, finished
from ledger.publishing.history import board_history
from tests.core.builders import board, days_ago, metric, price, priced, row, two_origins
from tests.core.random_boards import write_random_board

TOMORROW = {"age": -1}


@pytest.fixture
def race(press):
    """a is Best at 80, then b at 60 and c at 40. Nothing expires for 20 days."""
    (press.root / "boards/two.toml").unlink()
    press.write("boards/one.toml", board("abc"))
    rows = two_origins("a", 78, 82, age=40) + two_origins("b", 58, 62) + two_origins("c", 38, 42)
    press.write("evidence/base.jsonl", rows)
    press.write("prices/base.jsonl", priced("a", "b", "c"))
    return press


def explained(press, days=1):
    """Each change with its causes, and what happened besides."""
    story = press.publish(days=days).boards["one"].story
    moves = {move.text: sorted((cause.kind, cause.text) for cause in move.causes) for move in story.moves}
    return moves, [cause.text for cause in story.besides]


def test_what_merely_coincides_is_not_blamed(race):
    race.publish()
    race.write(
        "evidence/new.jsonl",
        [row("n", 100, product="c", origin_group="c-m-1", **TOMORROW), row("idle", 60, product="b", **TOMORROW)],
    )
    race.write("prices/new.jsonl", [price("cheaper", "5", product="c", **TOMORROW)])
    race.write("boards/one.toml", board("abc", budget=200))
    moves, besides = explained(race)
    cause = [("new_row", "New evidence on m from c-m-1 counts for c.")]
    assert moves["c rose from 3 to 2."] == moves["b fell from 2 to 3."] == cause
    assert moves["The verdict changed from “Best: a” to “No winner yet”. The shortlist gained c."] == cause
    assert sorted(besides) == [
        "A price was verified for c.",
        "New evidence on m from idle counts for b.",
        "The board's budget changed.",
    ]


def test_changes_that_coincide_each_get_their_own_cause(race):
    race.publish()
    fix = row("fix", 100, product="c", supersedes="c-m-1", **TOMORROW)
    race.write("evidence/new.jsonl", [fix])
    moves, _ = explained(race, days=21)
    assert {kind for kind, _ in moves["a left the ranking, from 1."]} == {"expiry"}
    assert {kind for kind, _ in moves["c rose from 3 to 1."]} == {"correction", "expiry"}


def test_two_causes_that_are_each_enough_are_both_named(race):
    race.write("evidence/base.jsonl", two_origins("a", 78, 82) + two_origins("b", 58, 62) + two_origins("c", 38, 42))
    race.publish()
    race.write("prices/new.jsonl", [price("dear", "500", plan="a-price", **TOMORROW)])
    race.write(
        "boards/one.toml", board("abc", candidates=[{"product": "a", "version": "2"}, *board("bc")["candidates"]])
    )
    moves, _ = explained(race)
    assert moves["a left the ranking, from 1."] == [
        ("definition", "The board names another version for a."),
        ("price", "A price was verified for a."),
    ]


def test_a_lapsed_price_is_blamed_only_where_it_mattered(race):
    race.write("evidence/base.jsonl", two_origins("a", 78, 82) + two_origins("b", 58, 62) + two_origins("c", 38, 42))
    race.publish()
    assert explained(race, days=31) == (
        {
            "The verdict changed from “Best: a” to “No winner yet”.": [("price", "A price lapsed for a.")],
            "a no longer passes the check “Fresh price”.": [("price", "A price lapsed for a.")],
        },
        ["A price lapsed for b and c."],
    )


def test_each_check_and_each_change_of_eligibility_has_its_own_cause(race):
    race.publish()
    race.write(
        "evidence/new.jsonl",
        [row("n", 100, product="b", **TOMORROW), row("gone", None, supersedes="a-m-1", retracted=True, **TOMORROW)],
    )
    race.write("prices/new.jsonl", [price("dear", "500", product="c", plan="c-price", **TOMORROW)])
    moves, _ = explained(race)
    assert moves["a no longer passes the check “Clear margin”."] == [
        ("new_row", "New evidence on m from n counts for b.")
    ]
    assert moves["a no longer passes the check “Independent evidence”."] == [
        ("correction", "Evidence on m from a-m-1 was retracted for a.")
    ]
    assert moves["c was eligible, and is now excluded."] == [("price", "A price was verified for c.")]


def test_a_definition_a_grade_and_an_edit_are_told_apart(race):
    race.publish()
    race.write("boards/one.toml", board("abc", revision=2, metrics=[metric(unacceptable=100, sufficient=0)]))
    assert explained(race)[0]["c rose from 3 to 1."] == [("definition", "The anchors of m changed.")]
    race.edit("prices/base.jsonl", '"10"', '"999"')
    assert explained(race, days=2)[0] == {
        "a left the ranking, from 3.": [("edit", "A price was edited in place for a.")],
        "a was eligible, and is now excluded.": [("edit", "A price was edited in place for a.")],
    }
    race.set_source("lab", protocol_grade="unsupported")
    assert explained(race, days=3)[0]["c left the ranking, from 1."] == [
        ("source", "The source lab is graded differently for c.")
    ]


def test_a_change_of_the_engine_is_named_when_nothing_else_accounts_for_it(race, monkeypatch):
    race.publish()
    monkeypatch.setattr(verdict, "MARGIN", 30)
    monkeypatch.setattr(decision, "MARGIN", 30)
    monkeypatch.setattr("core.shadow.board.MARGIN", 30)
    monkeypatch.setattr("core.engine.settle.MARGIN", 30)
    race.write("evidence/new.jsonl", [row("idle", 40, product="c", **TOMORROW)])
    moves = explained(race)[0]
    assert "a no longer passes the check “Clear margin”." in moves
    assert [[kind for kind, _ in causes] for causes in moves.values()] == [["engine"], ["engine"]]


def test_on_random_boards_every_move_has_a_cause_and_none_is_the_engine(press):
    moves = 0
    for name in ("boards/one.toml", "boards/two.toml", "evidence/base.jsonl", "prices/base.jsonl"):
        (press.root / name).unlink()
    for seed in range(16):
        write_random_board(press.root, seed)
        shutil.rmtree(press.root / "snapshots", ignore_errors=True)
        for days in (-25, 0, 33):
            for move in press.publish(days=days).boards["random"].story.moves:
                moves += 1
                assert move.causes, (seed, move)
                # A candidate that only a private source knew of may have become public.
                kinds = {cause.kind for cause in move.causes if "has a place" not in cause.text}
                assert not kinds & {"engine", "edit", "definition"}, (seed, move)
    assert moves > 20


def test_the_backtest_holds_past_bounds_against_later_evidence(race):
    race.publish()
    race.write(
        "evidence/new.jsonl", [row("fix", 100, product="c", supersedes="c-m-1", tested_at=days_ago(0), **TOMORROW)]
    )
    race.publish(days=1)
    told = (
        "a is no longer Best, but is still shortlisted. The evidence now puts 2 of 3 scores within the bounds it gave. "
        "c now has 70.0, outside 38.0 to 42.0."
    )
    assert f"Did not hold. {told}" in race.text("boards/one/index.html")
    entries, problems = finished(board_history(BoardWorkspace(race.root), "one"))
    assert ([entry.folder for entry in entries], problems) == (["2026-07-21", "2026-07-20"], [])
