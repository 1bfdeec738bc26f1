"""The sums that an editor is shown: costs written out, and value ratios."""

from decimal import Decimal

import pytest

from core.engine.cost import prices_left_out
from core.engine.value import value_ratios
from core.engine.workings import workings, written_out
from tests.core.builders import NOW, board, inputs, metric, price, row, score


def test_a_cost_written_out_adds_up():
    terms = {"monthly_fee": "5", "min_months": "24", "unit": "hour", "included_units": "20", "unit_price": "0.10"}
    terms |= {"maintenance_per_year": "6", "residual_value": "40", "currency": "EUR"}
    result = score([], [price(cost="100", **terms)], board(exchange_rates={"EUR": {"rate": "1.5"}}))
    pricing = result.products[0].pricing
    assert written_out(result.board, pricing.chosen, Decimal(50)) == (
        "(100 to buy + 5 fee × 24 months (the minimum term) + (50 − 20 included) hour × 0.10 × 12 months"
        " + 6 upkeep a year × 12 months ÷ 12 − 40 residual value) EUR × 1.5 = 333.00 USD"
    )
    for offer, workload, total in ((pricing.chosen, 50, 222), (pricing.chosen_for_low, 10, 186)):
        amounts = [term.amount for term in workings(result.board, offer.price, Decimal(workload))]
        assert sum(amounts) == total == offer.cost / Decimal("1.5")


def test_every_price_that_is_not_in_force_says_why():
    prices = [price("old", age=3, plan="p"), price("new", plan="p"), price("abroad", region="DE")]
    prices += [price("unlinked", source_id="shop"), price("wrong"), price("gone", supersedes="wrong", retracted=True)]
    given = inputs([], prices)
    assert {each.id: why for each, why in prices_left_out(given, given.prices["a"], NOW)} == {
        "old": "A later price for this plan and seller replaces it.",
        "abroad": "It is for DE, not US.",
        "unlinked": "The source shop is facts-only, and the price has no link.",
        "wrong": "Retracted by gone.",
        "gone": "This row is a retraction.",
    }


def test_the_value_ratio_is_the_yield_over_the_horizon_for_one_unit_of_money():
    # a: (60% at weight 1 + 90% at weight 0.5) / 1.5 = 70%, of 50 x 12 tries, for 84. The anchor at 50 cuts off nothing.
    rows = [row("x", 60, unit="%"), row("y", 90, unit="%", age=30), *(row(p, 30, unit="%", product=p) for p in "bcd")]
    prices = [price("pa", 84), price("pb", 18, product="b"), price("pc", 0, product="c"), price("pe", product="e")]
    definition = board("abcde", metrics=[metric(unit="%", sufficient=50, yields="solved tasks")])
    found = {each.product: each for each in value_ratios(score(rows, prices, definition))}
    assert [(name, each.ratio) for name, each in found.items()][:2] == [("b", 10), ("a", pytest.approx(5))]
    assert found["a"].sum == "70% × 50 hour × 12 months = 420 solved tasks, for 84.00 USD."
    assert [(found[name].ratio, found[name].caveat) for name in "cde"] == [
        (None, "It is free, so there is nothing to divide by."),
        (None, "It has no usable price for US."),
        (None, "No evidence counts."),
    ]


def test_a_count_is_taken_as_it_is():
    (found,) = value_ratios(score([row(value=2)], [price()], board(metrics=[metric(yields="pages")])))
    assert found.ratio == 2 * 50 * 12 / 10


@pytest.mark.parametrize("fields", [{}, {"unit": "Elo", "yields": "wins"}, {"id": "mean_mos", "yields": "quality"}])
def test_no_ratio_without_a_physical_yield(fields):
    assert value_ratios(score([row()], [price()], board(metrics=[metric() | fields]))) == ()
