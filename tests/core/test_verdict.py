import pytest

from tests.core.builders import SAFEGUARDS, board, by_name, metric, price, priced, row, score, two_origins

PAIR = board("ab")


def duel(a, b, prices=None):
    return score(two_origins("a", *a) + two_origins("b", *b), priced(*"ab") if prices is None else prices, PAIR).verdict


def unmet(verdict):
    return [check.condition for check in verdict.checks if not check.met]


def tasks(verdict):
    return [(task.kind, task.product, task.metric) for task in verdict.to_settle]


def test_exactly_three_points_win_whatever_floating_point_makes_of_them():
    verdict = duel((4.1, 20), (0.5, 1.1))  # 4.1 - 1.1 is 2.9999999999999996
    assert (verdict.status, verdict.best, verdict.shortlist) == ("best", "a", ("a",))
    assert (verdict.headline, unmet(verdict), verdict.to_settle) == ("Best: a", [], ())


def test_a_narrower_lead_is_unresolved_and_says_how_far_to_go():
    verdict = duel((71.2, 88), (60, 69.9))
    assert (verdict.status, verdict.best, verdict.headline) == ("unresolved", None, "No winner yet: a and b")
    assert verdict.explanation == "a's lower bound 71.2 is 1.3 above b's upper bound 69.9; a lead of 3 is needed."
    assert tasks(verdict) == [("margin", "a", "m")]
    assert verdict.to_settle[0].text.endswith("a's lower bound must rise, or b's upper bound fall, by 1.7 points.")


def test_a_near_miss_is_not_rounded_up_to_the_margin():
    verdict = duel((72.99, 80), (60, 70))
    assert "2.99 above" in verdict.explanation
    assert "by 0.01 points" in verdict.to_settle[0].text


def test_the_sentence_says_what_stands_in_the_way():
    assert duel((70, 80), (69, 79)).sentence == "No winner yet. Shortlist: a and b, which are too close to call."
    assert duel((70, 80), (50, 60)).sentence == "a is the best choice."
    stale = score(two_origins("a", 70, 80), [price(age=31)]).verdict
    assert stale.sentence == "No winner yet. a is the only contender, but its price or features need checking."
    unmeasured = score(two_origins("a", 70, 80), priced(*"ab"), board("ab")).verdict
    assert unmeasured.sentence == "No winner yet. Shortlist: a and b, with test results still missing."


def test_two_sufficient_products_cannot_be_separated():
    assert tasks(duel((100, 120), (105, 110))) == [("inseparable", "a", None)]


def test_a_stale_price_withholds_best():
    verdict = duel((70, 80), (10, 20), [price(age=31), *priced("b")])
    assert (verdict.status, verdict.shortlist, unmet(verdict)) == ("unresolved", ("a",), ["price"])
    assert tasks(verdict) == [("price", "a", None)]


def test_an_unconfirmed_product_cannot_win_and_blocks_those_that_do_not_beat_it():
    verdict = duel((70, 80), (10, 20), priced("b"))
    assert (verdict.status, set(verdict.shortlist)) == ("unresolved", {"a", "b"})
    assert tasks(verdict)[0] == ("price", "a", None)
    assert duel((70, 80), (10, 20), priced("a")).best == "a"


def test_a_lone_unconfirmed_product_is_not_best():
    verdict = score(two_origins("a", 70, 80), [price(currency="EUR")]).verdict
    assert (verdict.status, tasks(verdict)) == ("unresolved", [("eligibility", "a", None)])


def test_an_excluded_product_is_no_competitor():
    verdict = duel((10, 20), (70, 80), [price(), price("p2", "500", product="b")])
    assert (verdict.best, verdict.explanation) == ("a", "a is the only eligible product.")


def test_no_eligible_product():
    verdict = duel((70, 80), (10, 20), [price(cost="130"), price("p2", "120", product="b")])
    assert (verdict.status, verdict.shortlist, verdict.checks) == ("no_eligible_product", (), ())
    assert "b for 20.00 USD less" in verdict.to_settle[0].text
    assert score(definition=board("")).verdict.status == "no_eligible_product"


def test_the_best_of_a_bad_lot_is_not_recommended():
    verdict = score(two_origins("a", 0, 20), priced("a")).verdict
    assert (verdict.status, unmet(verdict), tasks(verdict)) == ("unresolved", ["floor"], [("floor", "a", "m")])


def test_only_the_shortlist_decides_between_insufficient_and_unresolved():
    leader = row(value=80, ci=(75, 85))
    beaten = score([leader, *two_origins("b", 10, 20)], priced(*"ab"), PAIR).verdict
    assert (beaten.status, tasks(beaten)) == ("insufficient_evidence", [("origin", "a", "m")])
    assert score([leader, *two_origins("b", 70, 80)], priced(*"ab"), PAIR).verdict.status == "unresolved"


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "best"),
        ({"own_test": False}, "insufficient_evidence"),
        ({"protocol_grade": "documented"}, "insufficient_evidence"),
        ({"safeguards": SAFEGUARDS | {"failed_runs_kept": False}}, "insufficient_evidence"),
        ({"safeguards": SAFEGUARDS | {"failed_runs_kept": None}}, "insufficient_evidence"),
    ],
)
def test_a_safeguarded_own_test_stands_for_two_origins(change, status):
    own = {"id": "lab", "status": "cleared", "protocol_grade": "auditable", "own_test": True, "safeguards": SAFEGUARDS}
    assert score([row(ci=(45, 55))], priced("a"), sources=[own | change]).verdict.status == status


def test_a_best_may_lack_a_metric_that_is_not_critical():
    definition = board("ab", metrics=[metric(weight=0.9), metric("n", weight=0.1, critical=False)])
    result = score(two_origins("a", 80, 90) + two_origins("b", 10, 20), priced(*"ab"), definition)
    assert (result.verdict.best, by_name(result)["a"].q, by_name(result)["a"].rank) == ("a", None, None)


def test_a_board_without_candidates_asks_for_some():
    verdict = score(definition=board(())).verdict
    assert (verdict.status, verdict.headline) == ("no_eligible_product", "Needs candidates")
    assert [task.remedy for task in verdict.to_settle] == ["edit_board"]
