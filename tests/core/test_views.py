from datetime import UTC, datetime, timedelta

import pytest

from core.engine.as_json import board_json
from core.engine.instants import parse_as_of
from core.engine.results import Robustness
from tests.core.builders import NOW, board, outlook, price, priced, row, score, two_origins


def field(**products):
    rows = [row(name, value, product=name) for name, (value, _) in products.items() if value is not None]
    prices = [price(name, cost, product=name) for name, (_, cost) in products.items() if cost is not None]
    return score(rows, prices, board(products)).products


def test_equal_scores_share_a_rank_and_only_the_eligible_have_one():
    products = field(e=(None, 10), d=(99, 500), c=(70, 10), b=(80 + 1e-10, 10), a=(80, 10))
    assert [(p.product, p.rank) for p in products] == [("a", 1), ("b", 1), ("c", 3), ("e", None), ("d", None)]


def test_the_frontier():
    products = field(
        cheap=(50, 10), twin=(50, 10), dearer=(50, 11), worse=(49, 10), excluded=(90, 500), unpriced=(99, None)
    )
    assert {product.product for product in products if product.on_frontier} == {"cheap", "twin", "excluded"}


def test_the_outlook_lists_each_lapse_and_what_it_does():
    rows = [*two_origins("a", 70, 80, age=50), row("spare", 75, age=59)]
    result = outlook(rows, priced("a"))
    assert [(lapse.last_instant - NOW, lapse.after.status, lapse.changes_verdict) for lapse in result.lapses] == [
        (timedelta(days=1), "best", False),
        (timedelta(days=10), "insufficient_evidence", True),
        (timedelta(days=30), "insufficient_evidence", False),
    ]
    assert result.valid_until == NOW + timedelta(days=10)
    assert result.lapses[0].text == "Evidence from spare on m expires for a. The verdict holds."


def test_a_street_price_ends_a_verdict_within_the_day():
    result = outlook(two_origins("a", 70, 80), [price(kind="street", verified_at="2026-07-19T09:30:00Z")])
    assert result.valid_until == datetime(2026, 7, 22, 9, 30, tzinfo=UTC)


def test_a_lighter_row_of_the_same_origin_takes_over_at_expiry():
    rows = [row("heavy", age=29, origin_group="o"), row("light", source_id="paper", origin_group="o"), row("other", 51)]
    result = outlook(rows, [price(age=40)])
    assert [lapse.text.split(" on m")[0] for lapse in result.lapses] == ["Evidence from o", "Evidence from o and other"]
    assert result.valid_until == NOW + timedelta(days=60)


def test_a_verdict_that_time_cannot_change_has_no_end():
    assert outlook([row()], priced("a")).valid_until is None


@pytest.mark.parametrize("text", ["2026-07-20", "2026-07-20T23:59:59", "2026-07-21T01:59:59.5+02:00"])
def test_as_of(text):
    assert parse_as_of(text) == NOW


def test_json():
    rows = [*two_origins("a", 70, 80), row("old", age=61)]
    world = rows, [price("payg", None, unit="hour", unit_price="0.1")], board("ab")
    document = board_json(score(*world), outlook(*world), Robustness((), (), "It is fragile."))
    assert document["notes"] == ["It is fragile."]
    assert (document["as_of"], document["valid_until"]) == ("2026-07-20T23:59:59Z", "2026-09-18T23:59:59Z")
    assert (document["status"], document["best"], document["shortlist"]) == ("unresolved", None, ["a", "b"])
    assert set(document["to_settle"][0]) == {"kind", "product", "metric", "text"}
    known, unknown = document["products"]
    assert known == {
        "product": "a",
        "version": "1",
        "eligibility": "eligible",
        "rank": 1,
        "rank_range": [1, 1],
        "q": 75,
        "low": 70,
        "high": 80,
        "on_frontier": True,
        "cost": {"low": "12.00", "base": "60.00", "plan": "payg", "fresh": True},
        "metrics": {
            "m": {
                "score": 75,
                "low": 70,
                "high": 80,
                "bounds": "sensitivity_range",
                "evidence_ids": ["a-m-1", "a-m-2"],
                "left_out": [{"id": "old", "reason": "expired"}],
            }
        },
    }
    assert [unknown["rank"], unknown["q"], unknown["cost"], unknown["metrics"]["m"]["score"]] == [None] * 4
