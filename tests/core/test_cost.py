from decimal import Decimal

import pytest

from tests.core.builders import board, price, score

METERED = {"cost": None, "unit": "hour"}


def pricing(prices, *, private=False, features=None, **fields):
    definition = board(candidates=[{"product": "a", "version": "1", "features": features}], **fields)
    return score((), prices, definition, private=private).products[0].pricing


def test_every_term_of_the_formula():
    terms = {"monthly_fee": "5", "min_months": 24, "maintenance_per_year": "8", "residual_value": "30"}
    found = pricing([price(cost="100", unit="hour", included_units=20, unit_price="0.1", **terms)], horizon_months=18)
    assert str(found.chosen.cost) == "256.00"  # 100 + 5*24 + 30*0.1*18 + 8*1.5 - 30
    assert str(found.low_cost) == "202.00"


@pytest.mark.parametrize(("cost", "expected"), [("1.005", "1.01"), ("1.0049", "1.00"), ("0", "0.00")])
def test_half_a_cent_rounds_up(cost, expected):
    assert str(pricing([price(cost=cost)]).chosen.cost) == expected


def test_conversion_comes_before_rounding_and_keeps_an_exact_half_cent():
    offer = price(cost="0", maintenance_per_year="1", currency="EUR")
    found = pricing([offer], horizon_months=1, exchange_rates={"EUR": {"rate": 1.5}})
    assert found.chosen.cost == Decimal("0.13")  # 1/12 * 1.5 = 0.125


@pytest.mark.parametrize(
    ("offer", "outcome"),
    [
        (price(unit="hour", included_units=50), "qualifies"),
        (price(unit="hour", included_units=49), "fails"),
        (price(**METERED, unit_price="0"), "qualifies"),
        (price(unit="minute", included_units=1), "unknown"),
        (price(currency="EUR"), "unknown"),
        (price(currency="EUR", unit="hour", included_units=49), "fails"),
    ],
)
def test_outcomes(offer, outcome):
    (found,) = pricing([offer]).offers
    assert found.outcome == outcome
    assert (found.cost is not None) == (outcome == "qualifies") == (not found.problems)


def test_a_metered_offer_is_unknown_on_a_board_with_no_workload():
    assert pricing([price(**METERED, unit_price="1")], category="hardware", workload=None).eligibility == "unconfirmed"


@pytest.mark.parametrize(
    ("wanted", "offered", "own", "outcome"),
    [
        ({"min": 8}, 8, None, "qualifies"),
        ({"min": 8}, 7.9, 9, "fails"),
        ({"min": 8}, None, 9, "qualifies"),
        ({"min": 1, "max": 8}, 8.1, None, "fails"),
        ({"min": 8}, None, None, "unknown"),
        ({"min": 8}, "nine", None, "unknown"),
        (True, False, True, "fails"),
        (True, "yes", None, "unknown"),
        (False, False, None, "qualifies"),
        ("usb-c", "micro", None, "fails"),
    ],
)
def test_requirements_look_to_the_offer_then_the_candidate(wanted, offered, own, outcome):
    found = pricing([price(features={"f": offered})], features={"f": own}, requirements={"f": wanted})
    assert found.offers[0].outcome == outcome


@pytest.mark.parametrize(
    ("kind", "verified", "fresh"),
    [
        ("tariff", "2026-06-20", True),
        ("tariff", "2026-06-19T23:59:59Z", False),
        ("tariff", "2026-06-19T20:00:00-05:00", True),
        ("street", "2026-07-17T23:59:59Z", True),
        ("street", "2026-07-17T23:59:58Z", False),
        ("street", "2026-07-17", False),
    ],
)
def test_freshness(kind, verified, fresh):
    assert pricing([price(kind=kind, verified_at=verified)]).chosen.fresh is fresh


def test_offers_in_force():
    prices = [
        price("older", plan="same", age=2),
        price("newer-1", plan="same", age=1),
        price("newer-2", plan="same", age=1),
        price("tomorrow", plan="same", age=-1, supersedes="newer-2"),
        price("other-seller", plan="same", seller="shop", age=5),
        price("here", region="US"),
        price("abroad", region="DE"),
        price("withdrawn"),
        price("withdrawal", None, supersedes="withdrawn", retracted=True),
        price("linked", source_id="shop", source_url="https://shop.example.org"),
        price("unlinked", source_id="shop"),
        price("private", source_id="secret"),
        price("forbidden", source_id="banned"),
    ]
    public = {"newer-2", "other-seller", "here", "linked"}
    assert {offer.price.id for offer in pricing(prices).offers} == public
    assert {offer.price.id for offer in pricing(prices, private=True).offers} == public | {"unlinked", "private"}


@pytest.mark.parametrize(
    ("prices", "chosen"),
    [
        ([price("fresh", "90"), price("stale", "10", age=31)], "fresh"),
        ([price("fresh", "101"), price("stale", "10", age=31)], "stale"),
        ([price("fresh", "200"), price("stale", "200", age=31)], "fresh"),
        ([price("p1"), price("p2")], "p2"),
    ],
)
def test_the_chosen_offer(prices, chosen):
    assert pricing(prices).chosen.price.id == chosen


def test_the_low_workload_chooses_its_own_offer():
    found = pricing([price("small", "12", unit="hour", included_units=10), price("large", "60")])
    assert (found.low_cost, found.chosen.cost) == (12, 60)


@pytest.mark.parametrize(
    ("prices", "expected"),
    [
        ([price(cost="100")], "eligible"),
        ([price(cost="100", age=31)], "eligible"),
        ([price(cost="100.01")], "excluded"),
        ([price(cost="100.01", age=31)], "unconfirmed"),
        ([price("p1", "200"), price("p2", unit="hour")], "excluded"),
        ([price("p1", "200"), price("p2", currency="EUR")], "unconfirmed"),
        ([], "unconfirmed"),
    ],
)
def test_eligibility(prices, expected):
    found = pricing(prices)
    assert found.eligibility == expected
    assert (found.reason is None) == (expected == "eligible")


def test_without_offers_a_products_own_features_can_exclude_it():
    found = pricing([], features={"hours": 6}, requirements={"hours": {"min": 8}})
    assert (found.eligibility, found.reason) == (
        "excluded",
        "It fails a requirement: hours is 6 and must be at least 8.",
    )
