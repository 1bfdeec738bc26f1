from dataclasses import replace
from datetime import timedelta
from decimal import ROUND_DOWN

import pytest

from core.engine import (
    admission,
    comparisons,
    cost,
    explain,
    head_to_head,
    outlook,
    robustness,
    scores,
    settle,
    value,
    verdict,
    views,
)
from core.engine.planning import steps
from core.engine.sentence import sentence_in
from core.files.board_files import BoardFiles
from core.shadow.compare import differences
from core.stats import bootstrap
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.blockers import Blocked
from ledger.publishing.material import Material, Observed
from ledger.publishing.publish import publish
from tests.core.builders import NOW, board, metric, price, row, write, write_two_boards
from tests.core.random_boards import write_random_board


def both_calculators(root):
    files = BoardFiles(root)
    files.refresh()
    assert files.faults() == []
    material = Material.gather(files, Observed(root, files.observations), files.boards["random"][0], NOW)
    result = material.compute("random", NOW)
    return result, material.check(result, NOW)


def test_engine_and_shadow_agree_on_random_boards(tmp_path):
    statuses, reasons = set(), set()
    for seed in range(120):
        write_random_board(tmp_path, seed)
        result, mismatches = both_calculators(tmp_path)
        assert mismatches == [], seed
        assert sentence_in(result).startswith("No ") == (result["best"] is None)
        statuses.add(result["status"])
        reasons |= {r["reason"] for p in result["products"] for m in p["metrics"].values() for r in m["left_out"]}
    assert (len(statuses), len(reasons)) == (4, 8)  # every one but `rights`, which no publication shows


def test_they_agree_on_bootstraps_and_reliability(tmp_path):
    drawn = retested = 0
    for seed in range(8):
        write_random_board(tmp_path, seed, observed=0.4)
        result, mismatches = both_calculators(tmp_path)
        assert mismatches == [], seed
        intervals = [each["counted"]["interval"] for each in result["evidence"] if each["counted"]]
        drawn += sum(bool(each) and each["basis"] == "observations" for each in intervals)
        retested += len(result["reliability"])
    assert drawn >= 5
    assert retested >= 5


def test_a_number_that_the_shadow_lacks_is_a_mismatch():
    (found,) = differences({"q": 1.0, "text": "words", "extra": {"n": 2}}, {"q": 1.0})
    assert found.place == "extra"


def changed(module, name, change):
    """The real function, with its result passed through `change`."""
    real = getattr(module, name)
    return module, name, lambda *arguments: change(real(*arguments))


FAULTS = {
    "evidence[a1].counted.score": changed(scores, "_cut", lambda score: score + 1e-5),
    "evidence[a2].counted.weight": (admission, "_STARTING_WEIGHT", {"auditable": 1.0, "documented": 0.6}),
    "products[a].metrics.m.evidence_ids": changed(admission, "outweighs", lambda stronger: not stronger),
    "products[a].metrics.m.low": changed(scores, "_bounds", lambda ends: (ends[0] + 0.001, *ends[1:])),
    "evidence[b1].counted.interval.low": changed(bootstrap, "small_sample_factor", lambda _: 1.0),
    "products[a].cost.base": (cost, "ROUND_HALF_UP", ROUND_DOWN),
    "products[a].offers[pa].fresh_until": (cost, "TARIFF_LIFE", timedelta(days=31)),
    "products[b].eligibility": changed(cost, "_eligibility", lambda _: ("unconfirmed", "Planted.")),
    "shortlist": (verdict, "MARGIN", 0),
    "products[b].rank": changed(views, "_rank", lambda _: 1),
    "products[b].on_frontier": changed(views, "_on_frontier", lambda on: not on),
    "valid_until": changed(outlook, "decide", lambda decision: replace(decision, status="unresolved", shortlist=())),
    "variations[weight, m, up].weight": (robustness, "WEIGHT_MOVE", 0.25),
    "reliability[b1, m].correlation": changed(robustness, "intraclass_correlation", lambda icc: icc * 0.99),
    "value[a, m].ratio": changed(value, "_ratio", lambda each: replace(each, ratio=each.ratio * 2)),
    "checks[margin].figures.lead": changed(explain, "_margin", lambda check: replace(check, figures=(("lead", 9),))),
    "products[b].rank_range": changed(views, "_rank_ranges", lambda ranges: ranges | {"b": (2, 1)}),
    "head_to_head[a, b].metrics.m.low": changed(head_to_head, "_compare", lambda lead: lead._replace(low=-50)),
    "origins[a1, m].offset": changed(comparisons, "_record", lambda record: record._replace(offset=9.0)),
    "plan.steps[1].chance": changed(steps, "share_settled", lambda chance: chance + 0.2),
    "figures.shortfall": (settle, "MARGIN", 4),
}


@pytest.fixture
def close_race(root):
    write_two_boards(root)
    metrics = [metric(weight=0.5, yields="tasks"), metric("n", weight=0.5, critical=False)]
    write(root, "boards/one.toml", board("ab", metrics=metrics))
    lines = [f"l{n % 6},i{n % 5},{58 + n % 6 + n // 30}" for n in range(60)]
    write(root, "observations/b.csv", "\n".join(["listener,item,value", *lines]))
    rows = [
        *(row("a1", 70, ci=(69, 71)), row("a2", 72, age=5, source_id="paper"), row("a3", 60, age=9, origin_group="a1")),
        *(row("b1", 61, product="b", observations={"file": "observations/b.csv"}), row("b2", 66, product="b")),
        *(row(f"{name}-n", 50, ci=(49.9, 50.1), product=name, metric="n") for name in "ab"),
    ]
    write(root, "evidence/base.jsonl", rows)
    write(root, "prices/base.jsonl", [price("pa", "10.005"), price("pb", "20", product="b")])
    return root


def test_without_a_fault_the_race_is_published(close_race, tmp_path):
    assert (
        publish(BoardWorkspace(close_race), ["one"], NOW, tmp_path / "site").boards["one"].headline
        == "No winner yet: a and b"
    )


@pytest.mark.parametrize("number", FAULTS)
def test_a_fault_planted_in_the_engine_blocks_publication_and_is_named(close_race, tmp_path, monkeypatch, number):
    monkeypatch.setattr(*FAULTS[number])
    with pytest.raises(Blocked) as blocked:
        publish(BoardWorkspace(close_race), ["one"], NOW, tmp_path / "site")
    assert number in str(blocked.value)
    assert not (tmp_path / "site").exists()
    assert not (close_race / "snapshots").exists()
