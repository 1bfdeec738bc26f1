import json
from random import Random

import pytest

from core.engine import experts
from core.engine.published import published_json
from core.engine.results import Outlook, Robustness
from core.files.sealing import sealed
from core.records.rankings import Rankings
from core.shadow.compare import differences
from core.shadow.experts import expert_figures
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.blockers import Blocked
from tests.core.builders import board, days_ago, row, score
from tests.ledger.publishing.press import contents

FILE, SNAPSHOT = "observations/experts/one/first.json", "snapshots/2026-07-20/one.json"


def rankings(*orders, **fields):
    """Each order names its products from the best to the worst."""
    places = [{name: place for place, name in enumerate(order, 1)} for order in orders]
    return {"ranked_on": days_ago(1), "versions": dict.fromkeys(orders[0], "1"), "orders": places} | fields


@pytest.fixture
def ranked(press):
    press.write("boards/one.toml", board("acde"))
    press.write("evidence/more.jsonl", [row(name, 60 - 9 * n, product=name) for n, name in enumerate("cde")])
    press.write(FILE, rankings("acde", "acde", "cade", "aced", names=["Ada"]))
    return press


def test_agreement_is_sealed_and_told_and_verifies_without_its_file(ranked):
    ranked.publish()
    text = ranked.text("boards/one/index.html")
    assert "4 experts ranked 4 products without knowing which was which. On the whole they agree" in text
    assert "0.83 with the order of its scores (95% interval 0.53 to 1.00), and 0.67 among themselves" in text
    assert not any(b"Ada" in content for content in contents(ranked.out).values())
    assert not ranked.publish().boards["one"].is_new
    (ranked.root / FILE).unlink()
    assert ranked.problems() == ""
    assert ranked.publish().boards["one"].is_new
    assert "experts" not in ranked.json("boards/one/board.json")


def test_verify_names_a_forged_agreement(ranked):
    ranked.publish()
    forged = json.loads((ranked.root / SNAPSHOT).read_bytes())
    forged["result"]["experts"][0]["tau"] = 1.0
    del forged["seal"]
    ranked.write(SNAPSHOT, sealed(forged))
    assert "experts[1].tau is 1.0 in the snapshot, and 0.833333333" in ranked.problems()


def test_a_wrong_tau_blocks_publication(ranked, monkeypatch):
    right = experts.concordance
    monkeypatch.setattr(experts, "concordance", lambda board, orders: right(board[::-1], orders))
    with pytest.raises(Blocked, match=r"disagree on experts\[1\]\.tau"):
        ranked.publish()


def test_a_withheld_product_leaves_no_trace_and_later_rankings_do_not_exist_yet(ranked):
    ranked.write("boards/one.toml", board([*"acde", "Unreleased"]))
    ranked.write("evidence/private.jsonl", [row("hidden", product="Unreleased", source_id="secret")])
    ranked.write(FILE, rankings(["a", "Unreleased", "c", "d"]))
    ranked.write(FILE.replace("first", "later"), rankings("edca", ranked_on=days_ago(-1)))
    ranked.publish()
    assert not any(b"Unreleased" in content for content in contents(ranked.out).values())
    (only,) = json.loads((ranked.root / SNAPSHOT).read_bytes())["rankings"]
    assert only["orders"] == [{"a": 1, "c": 2, "d": 3}]


@pytest.mark.parametrize("content", ["{", rankings("acd", "ac"), rankings("acd", sample=True)])
def test_faulty_rankings_block_their_board(ranked, content):
    ranked.write(FILE, content)
    with pytest.raises(Blocked, match=f"one: {FILE}"):
        ranked.publish()
    assert {fault.file for fault in BoardWorkspace(ranked.root).faults()} == {FILE}


@pytest.mark.parametrize("seed", range(40))
def test_the_calculators_agree_on_any_rankings(seed):
    chance = Random(seed)
    names = "abcdef"[: chance.randint(2, 6)]
    rows = [row(name, chance.choice((20, 40, 60, None)), product=name) for name in names]
    orders = [{name: chance.randint(1, 3) for name in names} for _ in range(chance.randint(0, 6))]
    given = [Rankings(ranked_on=days_ago(0), versions={name: chance.choice("11112") for name in names}, orders=orders)]
    result = score(rows, (), board(names))
    whole = published_json(result, Outlook(()), Robustness((), (), None), None, given)
    scores = {(each.product, each.version): each.q for each in result.products}
    assert differences(whole.get("experts", []), list(expert_figures(given, scores))) == []
