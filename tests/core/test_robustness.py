from dataclasses import replace

import pytest
from hypothesis import given

from core.engine.board import score_board, still_true
from core.engine.inputs import Changes
from core.engine.robustness import fragility, real_doubt, reliability, variations
from core.records.board import Board
from core.records.evidence import Evidence
from core.stats.reliability import intraclass_correlation, mean_difference
from core.stats.sample import Sample
from tests.core.builders import NOW, board, inputs, metric, priced, row, score, two_origins
from tests.core.test_properties import BOARD, METRICS, decision, worlds


def test_a_best_that_rests_on_two_origins_falls_without_either_and_one_on_three_stands():
    rows = [row(origin, 80, ci=(78, 82), separate_test=True) for origin in "xy"]
    fragile = list(variations(score(rows, priced("a"))))
    assert [(each.text, each.decision.status, each.leader) for each in fragile] == [
        ("Without x", "insufficient_evidence", "a"),
        ("Without y", "insufficient_evidence", "a"),
    ]
    assert fragility(fragile) == "The verdict changes if the origin x or y is left out."
    assert fragility(list(variations(score([*rows, row("z", 80, ci=(78, 82))], priced("a"))))) is None


def test_nobody_leads_without_evidence():
    # Each row has no interval and covers one of two metrics, so every lower bound is 0 and nobody has a Q.
    rows = [row("x-b", product="b", origin_group="x"), row("y-c", product="c", origin_group="y")]
    definition = board("abc", metrics=[metric(weight=1), metric("n", weight=0)])
    assert [each.leader for each in variations(score(rows, priced(*"abc"), definition))] == ["c", "b"]
    assert [each.leader for each in variations(score(rows[:1], priced(*"abc"), definition))] == [None]


def test_a_weight_moves_by_a_fifth_and_the_rest_is_rescaled():
    # a leads by 40 on m and trails by 30 on n: by 5 in all, by 12 at 60:40, and behind by 2 at 40:60.
    rows = two_origins("a", 89.9, 90.1) + two_origins("b", 49.9, 50.1)
    rows += two_origins("a", 29.9, 30.1, metric="n") + two_origins("b", 59.9, 60.1, metric="n")
    definition = board("ab", metrics=[metric(weight=0.5), metric("n", weight=0.5)])
    moved = [each for each in variations(score(rows, priced(*"ab"), definition)) if each.kind == "weight"]
    assert [(each.text, each.decision.best, each.leader, each.changes_verdict) for each in moved[:2]] == [
        ("Weight of m up, from 50% to 60%", "a", "a", False),
        ("Weight of m down, from 50% to 40%", None, "b", True),
    ]
    assert fragility(moved) == "The verdict changes if the weight of m or n moves by 20%."


def test_no_weight_passes_the_whole():
    result = score(definition=board(metrics=[metric(weight=0.9), metric("n", weight=0.1)]))
    assert next(variations(result)).text == "Weight of m up, from 90% to 100%"


def test_a_copy_of_an_origins_test_leaves_with_it():
    (without,) = variations(score([row("first", 80), row("copy", 80, source_id="paper")], priced("a")))
    assert (without.name, without.leader) == ("first", None)


def test_a_best_is_fragile_only_if_another_product_could_lead_or_a_weight_matters():
    firm = score(two_origins("a", 80, 90) + two_origins("b", 50, 60), priced(*"ab"), board("ab"))
    found = list(variations(firm))
    assert fragility(found)
    assert real_doubt("a", found) is None
    metrics = [metric(weight=0.5), metric("n", weight=0.5)]
    rows = two_origins("a", 90, 91) + two_origins("b", 50, 51)
    rows += two_origins("a", 50, 51, metric="n") + two_origins("b", 80, 81, metric="n")
    close = score(rows, priced(*"ab"), board("ab", metrics=metrics))
    assert "the weight of m or n moves" in real_doubt(close.verdict.best, list(variations(close)))


@given(worlds())
def test_leaving_an_origin_out_is_the_same_as_never_having_had_it(world):
    rows, prices = [each | {"separate_test": True} for each in world[0]], world[1]
    for each in variations(score(rows, prices, BOARD)):
        if each.kind == "origin":
            result = score([r for r in rows if r["origin_group"] != each.name], prices, BOARD)
            measured = [product.product for product in result.products if product.is_measured]
            leader = result.verdict.leader if result.verdict.leader in measured else None
            assert (decision(each.decision), each.leader) == (decision(result.verdict), leader)


@pytest.mark.parametrize(
    "fields",
    [
        {"metrics": [METRICS[0] | {"weight": 0.2}, METRICS[1] | {"weight": 0.8, "sufficient": 40}]},
        {"category": "hardware"},
        {"conditions": {"language": "en"}},
        {"candidates": [{"product": "a", "version": "2"}, {"product": "b", "version": "1"}]},
    ],
)
@given(worlds())
def test_scoring_only_what_changed_gives_what_scoring_everything_does(fields, world):
    then = inputs(*world, BOARD)
    now = Changes(Board(**BOARD | fields), [Evidence(**row("new", product="b"))]).applied_to(then)
    known = still_true(score_board("test", then, NOW), then, now, NOW.date())
    assert score_board("test", now, NOW, known) == score_board("test", now, NOW)
    assert still_true(score_board("test", then, NOW), then, replace(then, sources={}), NOW.date()) == {}


def test_test_retest_by_hand():
    # Means 1.5, 3 and 4.5: the mean square is 4.5 between and 1/3 within, so (4.5 - 1/3) / (4.5 + 1/3) = 25/29.
    clusters = {"listener": list("xxxxyyy"), "item": list("1122112")}
    ratings = Sample([1, 2, 3, 3, 5, 4, 1], clusters=clusters)
    result = score([row(observations={"file": "o.csv", "scale": 10}), row("stated", 60)])
    (found,) = reliability(result, lambda _: ratings)
    assert (found.origin, found.repeats) == ("e1", 3)
    assert (found.correlation, found.mean_difference) == pytest.approx((25 / 29, 20 / 3))
    assert list(reliability(result, lambda _: Sample([1, 2], clusters={"listener": "xy", "item": "11"}))) == []


def test_ratings_that_cannot_give_a_correlation():
    assert intraclass_correlation([[1, 2]]) is None
    assert intraclass_correlation([[0.1, 0.1], [0.1, 0.1, 0.1]]) is None
    assert mean_difference([[1, 2, 4]]) == 2
