import csv
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from core.engine.what_if import Imagined, WhatIf
from ledger.boards.overview.seen import SeenBoard, change_since, last_seen, note_as_seen
from ledger.boards.overview.survey import changes, prospects
from ledger.boards.overview.view import View, follow_up, rows_behind, show
from ledger.boards.overview.work_list import export_work, work_list
from ledger.boards.scoring import BoardWorkspace, finished
from ledger.errors import Refusal
from ledger.recommendations.consensus.recommenders import recommendations
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.merges import merge, tie_to_board
from tests.core.builders import NOW, board, metric, price, priced, row, score, two_origins, write, write_two_boards
from tests.core.test_head_to_head import judged
from tests.support import pages

ROWS, PRICES, BOARD = two_origins("a", 70, 80) + two_origins("b", 40, 50), priced(*"ab"), board("ab")
WAS = "The verdict was “Best: a”."


@pytest.mark.parametrize(
    ("now", "told"),
    [
        (score(ROWS, PRICES, BOARD, as_of=NOW + timedelta(days=30)), None),
        (score(ROWS, PRICES, BOARD | {"title": "Renamed"}), None),
        (score(ROWS, PRICES, BOARD, as_of=NOW + timedelta(days=31)), f"{WAS} A price went stale for a and b."),
        (score(ROWS, PRICES, BOARD | {"budget": 5}), f"{WAS} The board's budget changed."),
        (score([*ROWS, row("z", 75)], PRICES, BOARD), "The verdict holds. Evidence on m from z now counts for a."),
        (score(ROWS[1:], PRICES, BOARD), f"{WAS} Evidence was removed from the files for a."),
        (
            score([*ROWS, row("fix", 1, supersedes="a-m-1")], PRICES, BOARD),
            f"{WAS} Ranks moved: b from 2 to 1 and a from 1 to 2. A measurement of m was corrected for a.",
        ),
        (
            score([*ROWS, row("out", supersedes="a-m-1", retracted=True)], PRICES, BOARD),
            f"{WAS} Evidence on m from a-m-1 was retracted or replaced for a.",
        ),
        (
            score([ROWS[0] | {"value": 76}, *ROWS[1:]], PRICES, BOARD),
            "The verdict holds. The value or interval of an existing m row changed for a.",
        ),
        (
            score(ROWS, [*PRICES, price("dearer", 150, supersedes="a-price")], BOARD),
            f"{WAS} Ranks moved: b from 2 to 1. A new price makes the cost 150.00 USD for a.",
        ),
    ],
)
def test_what_changed_and_why(now, told):
    change = change_since(SeenBoard.of(score(ROWS, PRICES, BOARD)), now)
    assert (change and change.text) == told


def test_expiry_is_named_and_the_last_look_survives_a_restart(tmp_path):
    rows = [*two_origins("a", 70, 80, age=60, origin_group="x"), row("y", 75)]
    note_as_seen(tmp_path, score(rows, priced("a")))
    change = change_since(last_seen(tmp_path, "test"), score(rows, priced("a"), as_of=NOW + timedelta(days=1)))
    assert (change.since, change.moves_verdict, change.causes) == (NOW, True, ("Evidence on m from x expired for a.",))
    write(tmp_path, ".local/seen/test.json", "damaged")
    assert last_seen(tmp_path, "test") is None


def test_a_boards_first_candidates_are_no_change(tmp_path):
    write(tmp_path, "boards/test.toml", board([]))
    assert finished(changes(BoardWorkspace(tmp_path))) == {}
    write(tmp_path, "boards/test.toml", BOARD)
    assert finished(changes(BoardWorkspace(tmp_path))) == {}
    assert set(last_seen(tmp_path, "test").products) == {"a", "b"}


def test_the_work_list_takes_turns_merges_shared_tasks_and_exports_inert_cells(tmp_path):
    write_two_boards(tmp_path)
    write(tmp_path, "boards/one.toml", board(["=1+1"], title="One"))
    write(tmp_path, "boards/two.toml", board(["=1+1"], title="Two", metrics=[metric("n")]))
    work = work_list(BoardWorkspace(tmp_path).scorer.score_all(NOW), {})
    assert [(each.step.remedy, each.step.metric, list(each.boards)) for each in work] == [
        ("add_measurement", "m", ["one"]),
        ("add_measurement", "n", ["two"]),
        ("add_price", None, ["one", "two"]),
    ]
    write(tmp_path, "workspace.toml", {"sample": True})
    export_work(BoardWorkspace(tmp_path), work, tmp_path / "work.csv")
    last = list(csv.DictReader((tmp_path / "work.csv").read_text(encoding="utf-8-sig").splitlines()))[-1]
    assert (last["sample"], last["boards"], last["product"]) == ("SAMPLE", "One; Two", "'=1+1")
    write(tmp_path, "workspace.toml", {"sample": False})
    export_work(BoardWorkspace(tmp_path), work, tmp_path / "work.xlsx")
    cell = load_workbook(tmp_path / "work.xlsx")["Work list"]["D2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    with pytest.raises(Refusal, match="must end in"):
        export_work(BoardWorkspace(tmp_path), work, tmp_path / "work.pdf")


def test_a_what_if_moves_the_verdict_and_leaves_no_trace(tmp_path):
    write_two_boards(tmp_path)
    metrics = [metric(weight=0.5, protocols=["p/1"]), metric("n", weight=0.5, critical=False)]
    write(tmp_path, "boards/one.toml", board("c", metrics=metrics, conditions={"language": "en"}))
    write(tmp_path, "prices/c.jsonl", [price("c", None, product="c", unit="hour", unit_price="0.1")])
    files = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    workspace, measured = (
        BoardWorkspace(tmp_path),
        (Imagined("c", "m", 80, 5), Imagined("c", "m", 70), Imagined("gone", "m", 1)),
    )

    def tried(what_if):
        return show(workspace, View("one", NOW.date(), what_if=what_if))

    best = tried(WhatIf(measurements=measured))
    assert (best.result.verdict.best, best.untried.headline) == ("c", "Too little evidence: c")
    assert best.what_if_in_words.endswith("Here c measures 80 pt ± 5 on m; c measures 70 pt on m.")
    assert [each.source.id for each in rows_behind(workspace, best.view, ("c", "m")).scored.counted] == ["what-if"] * 2
    assert finished(follow_up(workspace, best.view)).outlook.valid_until == NOW + timedelta(days=30)
    assert tried(best.view.what_if.with_weight(best.written, "m", 0.8)).result.products[0].low == pytest.approx(56)
    assert not WhatIf().with_weight(best.written, "m", 0.8).with_weight(best.written, "n", 0.5)
    assert tried(WhatIf(budget=Decimal(59))).result.verdict.status == "no_eligible_product"
    assert tried(WhatIf(workload=Decimal(5))).result.products[0].cost == 6
    assert tried(WhatIf()).result.verdict.status == "insufficient_evidence"
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == files


def test_a_long_bootstrap_tells_its_progress_once_and_repeats_give_a_reliability(tmp_path):
    write_two_boards(tmp_path)
    observed = []
    for name, least in (("x", 70), ("y", 71)):
        ratings = "".join(f"l{n},i{n},{least + n + again}\n" for n in range(6) for again in (0, 2))
        write(tmp_path, f"observations/{name}.csv", f"listener,item,value\n{ratings}")
        observed.append(row(name, least + 3.5, observations={"file": f"observations/{name}.csv"}))
    write(tmp_path, "evidence/observed.jsonl", observed)
    workspace, steps, view = BoardWorkspace(tmp_path), [], View("one", NOW.date())
    workspace.progress = lambda _, done, total: steps.append((done, total))
    show(workspace, view)
    found = finished(follow_up(workspace, view)).robustness.reliability
    assert steps == [(0, 2), (1, 2)]
    assert [(each.origin, each.repeats, each.mean_difference) for each in found] == [("x", 6, 2), ("y", 6, 2)]


def test_recommendations_follow_aliases_and_the_jobs_tied_to_the_board(workspace):
    for proposal in pages.proposed(workspace).values():
        accept(workspace, proposal, "Ada")
    rows = pages.rows(workspace)
    merge(workspace, "product", "Boil Two", "Aster Boil 2", "Ada")
    tie_to_board(workspace, rows["Dunmoor D5"]["job"], "kettles", "Ada")

    def beside(board_id):
        found = recommendations(workspace, board_id, ["Boil Two", "Unmentioned"])
        return [(each.row.product, each.candidate, each.for_this_job) for each in found]

    assert beside("kettles") == [("Aster Boil 2", "Boil Two", False), ("Dunmoor D5", None, True)]
    assert beside("another") == [("Aster Boil 2", "Boil Two", False)]


@pytest.mark.parametrize(
    ("rival", "kind", "remedy", "words"),
    [
        ((50.5, 60, 70.2, 55.1), "inseparable", "edit_board", "choose on price"),
        ((38, 49, 58.5, 43), "margin", "edit_board", "method to head to head"),
    ],
)
def test_the_work_list_gives_the_plans_advice_in_place_of_testing_further(tmp_path, rival, kind, remedy, words):
    write_two_boards(tmp_path)
    write(tmp_path, "boards/one.toml", board("ac"))
    (tmp_path / "boards/two.toml").unlink()
    today = str(datetime.now(UTC).date())
    rows = judged(1, a=(50, 61, 70, 55), c=rival)
    write(tmp_path, "evidence/base.jsonl", [each | {"tested_at": today, "retrieved_at": today} for each in rows])
    write(tmp_path, "prices/base.jsonl", [each | {"verified_at": today} for each in priced(*"ac")])
    workspace = BoardWorkspace(tmp_path)
    [work] = work_list(workspace.scorer.score_all(datetime.now(UTC)), finished(prospects(workspace)))
    assert (work.step.kind, work.step.remedy, words in work.step.text) == (kind, remedy, True)
