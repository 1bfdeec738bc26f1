"""Bare values, twins, and intervals that say more than is known."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from core.engine.board import score_board
from core.files.pasted import without_pasted
from core.records.rules import FIRST_RULES, RULES
from tests.core.builders import NOW, board, inputs, metric, outlook, price, priced, row, score


def scored(rows, definition=None, **options):
    return score(rows, priced("a"), definition, **options).products[0].metrics[0]


def counted(rows, definition=None):
    return [each.row.id for each in scored(rows, definition).counted]


def crowning_rate(rules, boards, *, origins=2, lead=0, seed=1):
    """How often one of two products is Best, when each has only bare values with 8 points of noise."""
    chance, crowned = Random(seed), 0
    for _ in range(boards):
        levels = {"a": 50 + lead / 2, "b": 50 - lead / 2}
        rows = [row(f"{p}{n}", chance.gauss(levels[p], 8), product=p) for p in "ab" for n in range(origins)]
        world = replace(inputs(rows, priced(*"ab"), board("ab")), rules=rules)
        crowned += score_board("test", world, NOW).verdict.best is not None
    return crowned / boards


def test_equal_products_with_bare_values_are_seldom_crowned_and_a_clear_lead_still_is():
    assert crowning_rate(FIRST_RULES, 600) > 0.15
    assert crowning_rate(RULES, 600) < 0.05
    assert crowning_rate(RULES, 100, origins=3, lead=40) > 0.9


def test_bare_values_by_hand():
    # The mean is 52 and its standard error 2; t(0.90, 1) is 3.0777.
    result = scored([row("e1", 50), row("e2", 54, source_id="paper")])
    assert (result.low, result.high) == pytest.approx((52 - 6.1554, 52 + 6.1554), abs=1e-4)
    many = scored([row(f"e{value}", value) for value in range(40, 60)])
    assert (many.low, many.high, many.bounds) == (40, 59, "sensitivity_range")


def test_bare_values_are_widened_before_the_anchors_cut_them_off():
    assert scored([row("e1", 101), row("e2", 121)]).low == pytest.approx(111 - 30.777, abs=1e-3)


def test_equal_bare_values_of_separate_tests_are_two_origins_and_no_interval():
    result = score([row("e1", 83.3), row("e2", 83.3, separate_test=True)], priced("a"))
    (cell,) = result.products[0].metrics
    assert (len(cell.counted), cell.low, cell.high, cell.bounds) == (2, 0, 100, "unknown")
    assert [task.text.split(":")[0] for task in result.verdict.to_settle] == ["Find an interval for a's m"]


OBSERVED = {"observations": {"file": "o.csv", "where": {"product": "a"}}}


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({}, {}, ["old"]),
        ({"ci": (45, 55)}, {}, ["old"]),
        ({}, {"ci": (45, 55)}, ["old"]),
        ({"ci": (45, 55)}, {"ci": (45, 55)}, ["old"]),
        ({"value": 7}, {"value": 0.07, "unit": "fraction"}, ["old"]),
        (OBSERVED, OBSERVED | {"value": 50.4, "separate_test": True}, ["old"]),
        ({"ci": (45, 55)}, {"ci": (44, 55)}, ["copy", "old"]),
        ({}, {"value": 50.1}, ["copy", "old"]),
        ({}, {"separate_test": True}, ["copy", "old"]),
        ({"separate_test": True}, {}, ["copy", "old"]),
    ],
)
def test_of_twins_only_the_weightier_counts(first, second, count):
    rows = [row("old", age=5, **first), row("copy", source_id="paper", **second)]
    assert counted(rows, board(metrics=[metric(convert={"fraction": 100})])) == count


def test_a_twin_takes_over_when_the_weightier_expires():
    lapses = outlook([row("old", age=20), row("copy", source_id="paper")], [price(age=40)]).lapses
    assert [lapse.last_instant - NOW for lapse in lapses] == [timedelta(days=40), timedelta(days=60)]


def test_a_twins_expiry_lets_the_next_row_of_its_origin_in():
    rows = [row("first", ci=(45, 55)), row("copy", age=20, origin_group="o")]
    rows.append(row("own", 52, age=1, source_id="paper", origin_group="o"))
    first = outlook(rows, priced("a")).lapses[1]
    assert (first.last_instant - NOW, first.after.status) == (timedelta(days=40), "unresolved")


def test_an_interval_without_a_width_is_none():
    assert scored([row(ci=(50, 50))]).bounds == "unknown"
    for plus_minus, kind in ((0, "unknown"), (2, "tolerance")):
        lab = {"id": "lab", "status": "cleared", "protocol_grade": "auditable"}
        lab["tolerances"] = {"m": {"plus_minus": plus_minus, "unit": "pt"}}
        assert scored([row(ci=(50, 50))], sources=[lab]).bounds == kind


@pytest.mark.parametrize(
    ("columns", "kept"),
    [
        ({"value": "45354" * 2}, 5),
        ({"value": "1234" * 3}, 4),
        ({"value": sorted("123456789" * 2)}, 9),
        ({"run": "abcdefabc", "value": "445354445"}, 6),
        ({"value": "1" * 12 + "0" * 8}, 20),
        ({"value": "4535445533"}, 10),
        ({"run": "aabbcc", "value": "454433"}, 6),
    ],
)
def test_pasted_lines_are_read_once_and_merely_equal_ones_all_count(columns, kept):
    assert len(without_pasted(columns, [])) == kept
