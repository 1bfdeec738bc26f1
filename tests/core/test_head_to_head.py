"""Products compared within each origin, rank ranges, caution and the origins' records."""

from random import Random

import pytest

from core.engine.comparisons import origin_records, pairs
from core.files.board_files import BoardFiles
from core.files.snapshots import Definition, frozen_changes
from core.records.board import Board
from ledger.publishing.material import Material, Observed
from tests.core.builders import NOW, SOURCES, board, by_name, metric, priced, row, score, write


def judged(arm=2, **values):
    """Each product's values, by origin; None where that origin did not measure it."""
    return [
        row(f"{name}{n}", value, ci=arm and (value - arm, value + arm), product=name, origin_group=f"o{n}")
        | {"separate_test": True}
        for name, each in values.items()
        for n, value in enumerate(each)
        if value is not None
    ]


def scored(method=2, arm=2, **values):
    return score(judged(arm, **values), priced(*values), board(values, method=method))


def test_a_lead_that_every_origin_sees_wins_only_by_method_2():
    values = {"a": (42, 61, 83), "b": (30, 50, 70)}
    by_bounds, paired = scored(1, **values), scored(2, **values)
    assert (by_bounds.verdict.best, paired.verdict.best) == (None, "a")
    assert [each.rank_range for each in by_bounds.products] == [(1, 2), (1, 2)]
    assert [each.rank_range for each in paired.products] == [(1, 1), (2, 2)]
    assert list(pairs(by_bounds)) == list(pairs(paired))
    # The differences 12, 11 and 13 allow 4.303 / sqrt(3) = 2.48, which the rows' own 2 * sqrt(2 / 3) = 1.63 is within.
    (lead,) = pairs(paired)
    assert (lead.estimate, lead.low, lead.high) == pytest.approx((12, 9.516, 14.484), abs=1e-3)
    assert paired.verdict.explanation == "Head to head, a leads b by at least 9.5; a lead of 3 is needed."


def test_the_interval_is_never_narrower_than_the_rows_own_allow():
    (lead,) = pairs(scored(a=(42, 62, 82), b=(30, 50, 70)))
    assert lead.low == pytest.approx(12 - 2 * (2 / 3) ** 0.5)


@pytest.mark.parametrize(("arm", "b"), [(2, (30, None, None)), (None, (30, 50, 70))])
def test_one_common_origin_or_equal_bare_differences_are_not_pooled(arm, b):
    result = scored(arm=arm, a=(42, 62, 82), b=b)
    (lead,), found = pairs(result), by_name(result)
    assert not lead.metrics[0].pooled
    assert (abs(lead.estimate), lead.low) == pytest.approx((12, found[lead.product].low - found[lead.rival].high))


def test_two_common_origins_decide_only_a_wide_lead():
    verdict = scored(a=(42, 82), b=(30, 70)).verdict
    assert verdict.explanation.endswith(
        "at least 9.2; a lead of 21.2 is needed, because too few origins measured both."
    )
    assert scored(a=(42, 82), b=(16, 55)).verdict.best == "a"


def test_no_order_is_given_against_the_only_origin_of_both():
    result = scored(a=(26, 64, None), b=(28, None, 38))
    assert [(each.product, each.rank, each.rank_range) for each in result.products] == [
        ("a", 1, (1, 2)),
        ("b", 2, (1, 2)),
    ]


def test_a_product_that_only_harsh_origins_measured_can_win_with_the_lower_score():
    result = scored(a=(30, 41, 52), b=(20, 30, 40, 90, 95))
    assert (result.verdict.best, [(each.product, each.rank) for each in result.products]) == ("a", [("a", 2), ("b", 1)])


def test_origins_that_put_products_in_a_circle_leave_all_on_the_shortlist():
    high, low, none = (60, 61, 62), (50, 51, 52), (None,) * 3
    verdict = scored(a=high + none + low, b=low + high + none, c=none + low + high).verdict
    assert (verdict.status, set(verdict.shortlist)) == ("unresolved", {"a", "b", "c"})


def test_beating_the_one_who_beats_a_third_is_not_enough():
    high, low, none = (60, 61, 62), (50, 51, 52), (None,) * 3
    verdict = scored(a=high + none, b=low + high, c=(*none, 50, 51, 53)).verdict
    assert verdict.best == "a"  # by its bounds
    verdict = scored(a=high + none, b=(*low, 60, 71, 82), c=(*none, 50, 61, 72)).verdict
    assert (verdict.best, verdict.shortlist, verdict.to_settle[0].rival) == (None, ("a",), "c")


def test_origins_that_disagree_need_a_wider_margin():
    verdict = scored(1, 1, a=(70, 74), b=(62, 63)).verdict
    assert "is 5.0 above b's upper bound 64.0; a lead of 7.0 is needed, because" in verdict.explanation
    assert scored(1, 1, a=(70, 74), b=(60, 59)).verdict.best == "a"


def test_a_rivals_lone_origin_may_be_harsh():
    assert scored(1, 1, a=(70, 71), b=(58,)).verdict.best is None
    assert scored(1, 1, a=(70, 71), b=(57,)).verdict.best == "a"


def test_each_origins_record():
    first, _, third = origin_records(scored(a=(40, 50, 62), b=(20, 30, 38), c=(70, None, None)))
    assert (first.products, first.offset, first.scatter) == pytest.approx((2, -15, 2**0.5))
    assert (first.low, first.high) == pytest.approx((-15 - 12.706, -15 + 12.706), abs=1e-3)
    assert third.text.startswith("15.0 points above the other origins, over 2 products")


def test_a_published_method_is_frozen_with_its_revision():
    published = Definition.model_validate(board())
    assert frozen_changes(published, Board(**board(method=2))) == ["the method has changed"]
    assert frozen_changes(published, Board(**board(method=2, revision=2))) == []


@pytest.mark.parametrize("method", [0, 3, True, "2"])
def test_an_unknown_method_is_a_fault(method):
    with pytest.raises(ValueError, match="must be 1, to compare"):
        Board(**board(method=method))


def test_both_calculators_agree_where_many_origins_measure_the_same_products(tmp_path):
    write(tmp_path, "rights/sources.json", {"sources": SOURCES})
    write(tmp_path, "prices/p.jsonl", priced(*"abcd"))
    pooled = decided = steps = 0
    for seed in range(20):
        chance, rows = Random(seed), []
        harshness = [chance.gauss(0, 12) for _ in range(5)]
        for name, level in zip("abcd", (70, 60, 58, 45), strict=True):
            for measured in "mn":
                values = [round(level + h + chance.gauss(0, 2)) if chance.random() < 0.9 else None for h in harshness]
                for each in judged(chance.choice([None, 1, 3, 3]), **{name: values}):
                    rows.append(each | {"id": each["id"] + measured, "metric": measured})
        metrics = [metric(weight=0.7), metric("n", weight=0.3, sufficient=80)]
        write(tmp_path, "boards/x.toml", board("abcd", method=2, metrics=metrics))
        write(tmp_path, "evidence/e.jsonl", rows)
        files = BoardFiles(tmp_path)
        files.refresh()
        material = Material.gather(files, Observed(tmp_path, files.observations), files.boards["x"][0], NOW)
        result = material.compute("x", NOW)
        assert material.check(result, NOW) == [], seed
        pooled += sum(part["pooled"] for lead in result["head_to_head"] for part in lead["metrics"].values())
        steps += len(result["plan"]["steps"]) if result["plan"] else 0
        decided += result["best"] == "a"
    assert steps > 10
    assert pooled > 150
    assert decided > 5
