import csv
import hashlib
import json
import pickle
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from core.engine.results import StoppedBoard
from core.files import rows as row_files
from core.stats import bootstrap
from ledger.boards.scoring import BoardWorkspace, UnknownBoard, finished
from tests.core.builders import NOW, SOURCES, board, by_name, price, row, two_origins, write, write_two_boards

SPEECH_TO_TEXT = Path(__file__).parents[4] / "shared/data/speech-to-text"
RATINGS = "value\n0.70\n0.72\n0.74\n0.76\n0.78\n0.80\n"
OBSERVED = {"file": "observations/o.csv", "sha256": hashlib.sha256(RATINGS.encode()).hexdigest(), "scale": 100}


@pytest.fixture
def root(tmp_path):
    write_two_boards(tmp_path / "workspace")
    return tmp_path / "workspace"


def stopped(root, **options):
    return {
        entry.board_id
        for entry in BoardWorkspace(root).scorer.score_all(NOW, **options)
        if isinstance(entry, StoppedBoard)
    }


def without(fields, name):
    return {key: value for key, value in fields.items() if key != name}


def test_a_sound_workspace(root):
    workspace = BoardWorkspace(root)
    assert [(result.board_id, result.verdict.best) for result in workspace.scorer.score_all(NOW)] == [
        ("one", "a"),
        ("two", "b"),
    ]
    assert workspace.faults() == []
    with pytest.raises(UnknownBoard, match="one, two"):
        workspace.scorer.score("../one", NOW)


@pytest.mark.parametrize(
    ("folder", "line", "field"),
    [
        ("evidence", without(row(), "origin_group"), "origin_group"),
        ("evidence", without(row(), "metric"), "metric"),
        ("evidence", row(unit=" "), "unit"),
        ("evidence", row("a-m-1"), "id"),
        ("evidence", two_origins("a", 70, 80)[0] | {"note": "an unknown field is content too"}, "id"),
        ("evidence", row(value=float("nan")), "value"),
        ("evidence", row(value=True), "value"),
        ("evidence", row(conditions={"heat": float("inf")}), "conditions.heat"),
        ("evidence", row(ci=(60, 40)), "uncertainty"),
        ("evidence", row(uncertainty={"low": 1, "kind": "tolerance"}), "uncertainty.high"),
        ("evidence", row(tested_at="2026-07-21"), "tested_at"),
        ("evidence", row(tested_at="01/06/2026"), "tested_at"),
        ("evidence", row(tested_at=1700006400), "tested_at"),
        ("evidence", row(supersedes="nothing"), "supersedes"),
        ("evidence", row(supersedes="e1"), "supersedes"),
        ("evidence", row(supersedes="a-m-1", source_id="paper"), "supersedes"),
        ("evidence", row(supersedes="a-m-1", metric="other"), "supersedes"),
        ("evidence", row(supersedes="a-m-1", product="other"), "supersedes"),
        ("evidence", json.dumps(row())[:90], None),
        ("prices", without(price(), "seller"), "seller"),
        ("prices", price(cost="-1"), "delivered_price"),
        ("prices", price(cost=float("inf")), "delivered_price"),
        ("prices", price(cost=None), "delivered_price"),
        ("prices", price(cost=""), "delivered_price"),
        ("prices", price(unit_price="1"), "unit"),
        ("prices", price(included_units=0), "unit"),
        ("prices", price(residual_value="10.01"), "residual_value"),
        ("prices", price(verified_at="9999-12-31"), "verified_at"),
        ("prices", price(supersedes="a-price", source_id="paper"), "supersedes"),
    ],
)
def test_a_faulty_row_is_placed_and_stops_only_its_board(root, folder, line, field):
    write(root, f"{folder}/new.jsonl", ["", line])
    assert [(f.file, f.line, f.field) for f in BoardWorkspace(root).faults()] == [(f"{folder}/new.jsonl", 2, field)]
    assert stopped(root) == {"one"}


def test_faults_between_rows_all_come_at_once(root):
    cycle = [row("x", supersedes="y"), row("y", supersedes="x")]
    write(root, "evidence/new.jsonl", [*cycle, row("c1", supersedes="a-m-1"), row("c2", supersedes="a-m-1")])
    faults = BoardWorkspace(root).scorer.score("one", NOW).faults
    assert [(fault.line, "cycle" in fault.message) for fault in faults] == [(1, True), (2, True), (4, False)]


@pytest.mark.parametrize(
    "content",
    [
        ["not a row"],
        ["[1, 2]"],
        ["[" * 5_000],
        ['{"value": 1e99999999999999999999999}'],
        [without(row(), "product")],
        [json.dumps(row()) + json.dumps(row("e2", product="b"))],
        [row(note="x" * 100_000)],
        json.dumps([row()], indent=1),
        b"PK\x03\x04",
        "\n" * 500_001,
    ],
    ids=range(10),
)
@pytest.mark.parametrize("folder", ["evidence", "prices"])
def test_what_could_be_about_any_product_stops_every_board(root, folder, content):
    write(root, f"{folder}/new.jsonl", content)
    assert stopped(root) == {"one", "two"}


def test_an_id_repeated_across_products_stops_both_boards(root):
    write(root, "evidence/new.jsonl", [row("b-m-1")])
    assert stopped(root) == {"one", "two"}


def test_faulty_rows_that_no_board_could_use_stop_none(root):
    unused = [row("e1", "?", product="c"), row("e2", "?", metric="n"), row("e3", "?", source_id="banned")]
    write(root, "evidence/new.jsonl", unused)
    write(root, "prices/new.jsonl", [price(cost="?", region="DE")])
    assert (len(BoardWorkspace(root).faults()), stopped(root, include_private=True)) == (4, set())


def test_a_faulty_private_row_stops_only_the_private_view(root):
    write(root, "evidence/new.jsonl", [row(value="?", source_id="secret")])
    assert (stopped(root), stopped(root, include_private=True)) == (set(), {"one"})


def test_the_same_row_twice_is_one_row(root):
    before = BoardWorkspace(root).scorer.score_all(NOW)
    again = dict(reversed(two_origins("a", 70, 80)[0].items())) | {"value": 75, "supersedes": None}
    write(root, "evidence/copy.JSONL", [again])
    write(root, "evidence/._copy.jsonl", b"\x00\x05\x16\x07")
    assert BoardWorkspace(root).scorer.score_all(NOW) == before


def test_a_broken_board_or_source_stops_only_what_uses_it(root):
    write(root, "boards/three.toml", "title = ")
    write(root, "rights/sources.json", {"sources": [SOURCES[0], SOURCES[1] | {"status": "fine"}]})
    assert stopped(root) == {"two", "three"}


def test_an_unreadable_register_stops_every_board_that_has_rows(root):
    write(root, "boards/empty.toml", board("z"))
    write(root, "rights/sources.json", "{")
    assert stopped(root) == {"one", "two"}


def test_names_that_look_alike_match(root):
    write(root, "boards/one.toml", board(["Caf\u00e9 2"]))
    write(root, "evidence/new.jsonl", two_origins("Cafe\u0301 2", 70, 80))
    write(root, "prices/new.jsonl", [price(product="\u200bCaf\u00e9\u00a02 ")])
    assert BoardWorkspace(root).scorer.score("one", NOW).verdict.best == "Caf\u00e9 2"


def test_money_is_read_exactly(root):
    write(root, "prices/new.jsonl", [json.dumps(price()).replace('"10"', "1.00499999999999999990")])
    chosen = BoardWorkspace(root).scorer.score("one", NOW).products[0].pricing.chosen
    assert (str(chosen.price.delivered_price), str(chosen.cost)) == ("1.00499999999999999990", "1.00")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"file": "observations/gone.csv"}, "does not exist"),
        ({"sha256": "0" * 64}, "has changed"),
        ({"where": {"product": "a"}}, "no column"),
        ({"file": "../outside.csv"}, "inside the workspace"),
        ({"file": "C:\\outside.csv"}, "inside the workspace"),
        ({"file": "observations/link.csv"}, "inside the workspace"),
    ],
)
def test_bad_observations_stop_the_boards_that_count_them(root, change, cause):
    write(root, "observations/o.csv", RATINGS)
    write(root.parent, "outside.csv", RATINGS)
    (root / "observations/link.csv").symlink_to(root.parent / "outside.csv")
    bad = OBSERVED | change
    write(root, "evidence/new.jsonl", [row(observations=bad), row("e2", product="b", age=61, observations=bad)])
    assert stopped(root) == {"one"}
    assert [cause in fault.message for fault in BoardWorkspace(root).faults()] == [True, True]


def test_a_corrected_rows_old_observations_are_no_fault(root):
    write(root, "observations/o.csv", RATINGS)
    old = row("old", observations=OBSERVED | {"sha256": "0" * 64})
    write(root, "evidence/new.jsonl", [old, row("new", 75, observations=OBSERVED, supersedes="old")])
    assert (BoardWorkspace(root).faults(), stopped(root)) == ([], set())


def record_calls(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments) or real(*arguments))
    return calls


def test_only_what_changed_is_read_or_bootstrapped_again(root, monkeypatch):
    write(root, "observations/o.csv", RATINGS)
    write(root, "evidence/observed.jsonl", [row(value=75, observations=OBSERVED)])
    draws, reads = (
        record_calls(monkeypatch, bootstrap, "bootstrap_interval"),
        record_calls(monkeypatch, row_files, "read_bytes"),
    )
    workspace = BoardWorkspace(root)
    assert workspace.files_changed()
    interval = workspace.scorer.score("one", NOW).products[0].metrics[0].counted[-1].interval
    assert (interval.basis, 70 < interval.low < 75 < interval.high < 80) == ("observations", True)
    assert not workspace.files_changed()

    reads.clear()
    write(root, "evidence/new.jsonl", [row("e2", 10)])
    assert workspace.files_changed()
    assert workspace.scorer.score("one", NOW).products[0].low == 10
    assert ([path.name for path, _ in reads], len(draws)) == (["new.jsonl"], 1)

    write(root, "boards/one.toml", board(seed=99))
    (root / "evidence/new.jsonl").unlink()
    assert (workspace.scorer.score("one", NOW).products[0].low, len(draws)) == (70, 2)

    write(root, "observations/o.csv", RATINGS + "0.1\n")
    assert workspace.files_changed()
    assert isinstance(workspace.scorer.score("one", NOW), StoppedBoard)
    write(root, "observations/o.csv", RATINGS)
    assert workspace.scorer.score("one", NOW).verdict.best == "a"


def test_when_time_alone_next_matters(root):
    write(root, "prices/new.jsonl", [price(kind="street", verified_at="2026-07-18T09:30:00Z")])
    workspace = BoardWorkspace(root)
    workspace.scorer.score_all(NOW)
    midnight = NOW + timedelta(seconds=1)
    assert workspace.scorer.next_change(NOW) == midnight
    assert workspace.scorer.next_change(midnight) == datetime(2026, 7, 21, 9, 30, 1, tzinfo=UTC)


def test_results_reach_another_process_that_has_no_numpy(root):
    write(root, "observations/o.csv", RATINGS)
    write(root, "evidence/new.jsonl", [row(value=75, observations=OBSERVED), row("e2", "?", product="b")])
    script = (
        "import pickle, sys, core.charts.map, core.charts.ranking, ledger.boards.scoring;"
        "results = pickle.load(sys.stdin.buffer);"
        "assert not {'numpy', 'scipy', 'tomlkit'} & set(sys.modules);"
        "pickle.dump(results, sys.stdout.buffer)"
    )
    results = BoardWorkspace(root).scorer.score_all(NOW)
    echo = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(results), capture_output=True, check=True)
    assert pickle.loads(echo.stdout) == results


@pytest.fixture
def real(tmp_path):
    if not SPEECH_TO_TEXT.is_dir():
        pytest.skip("the speech-to-text workspace is not beside this checkout")
    for path in SPEECH_TO_TEXT.rglob("*.*"):
        copy = tmp_path / path.relative_to(SPEECH_TO_TEXT)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, copy)
    return tmp_path


def observed_interval(product):
    (interval,) = (c.interval for c in product.metrics[0].counted if c.interval and c.interval.basis == "observations")
    return interval.low, interval.high


def test_a_real_workspace_opens_and_scores(real):
    workspace = BoardWorkspace(real)
    audiobooks, dictation = workspace.scorer.score_all(NOW)
    assert workspace.faults() == []
    assert (audiobooks.verdict.status, dictation.verdict.status) == ("insufficient_evidence", "unresolved")
    assert finished(workspace.scorer.outlook(dictation)).valid_until == NOW + timedelta(days=1)
    assert observed_interval(audiobooks.products[0]) == pytest.approx((1.21, 1.74), abs=0.02)


def test_unclustered_intervals_agree_with_the_published_ones(real):
    evidence = real / "evidence/verli.jsonl"
    evidence.write_bytes(evidence.read_bytes().replace(b'"clusters": ["speaker"]', b'"clusters": []'))
    products = by_name(BoardWorkspace(real).scorer.score("audiobooks", NOW))
    published = list(csv.DictReader((real / "published.csv").read_text(encoding="utf-8").splitlines()))
    assert len(published) == len(products) == 12
    for line in published:
        theirs = float(line["published_ci_low"]), float(line["published_ci_high"])
        assert observed_interval(products[line["product"]]) == pytest.approx(theirs, abs=0.05)
