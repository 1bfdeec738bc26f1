import pytest

from tests.core.builders import board, metric, row, score

ERRORS = board(metrics=[metric(unit="%", unacceptable=5, sufficient=1, convert={"fraction": 100})])
TOLERANT = [
    {
        "id": "lab",
        "status": "cleared",
        "protocol_grade": "auditable",
        "tolerances": {"m": {"plus_minus": 2, "unit": "pt"}},
    }
]


def scored(rows, definition=None, **options):
    return score(rows, (), definition, **options).products[0].metrics[0]


def bounds(result):
    return pytest.approx(result.low), pytest.approx(result.high), result.bounds


@pytest.mark.parametrize(("value", "expected"), [(6, 0), (5, 0), (2, 75), (1, 100), (0.2, 100)])
def test_anchors_where_lower_is_better(value, expected):
    assert scored([row(value=value, unit="%")], ERRORS).score == pytest.approx(expected)


def test_rows_weigh_by_grade_and_age():
    result = scored([row("e1", 90), row("e2", 40, age=30, source_id="paper")])
    assert [counted.weight for counted in result.counted] == [1, 0.25]
    assert result.score == pytest.approx((90 + 40 * 0.25) / 1.25)


def test_values_are_clipped_before_they_are_averaged():
    assert scored([row("e1", 300), row("e2", 50)]).score == 75


def test_an_interval_is_converted_with_its_value_and_turned_by_the_anchors():
    result = scored([row(value=0.02, ci=(0.018, 0.03), unit="fraction")], ERRORS)
    assert result.score == pytest.approx(75)
    assert bounds(result) == (50, 80, "ci95")


def test_an_interval_is_widened_to_contain_its_value():
    assert bounds(scored([row(value=50, ci=(55, 60))])) == (50, 60, "ci95")


def test_intervals_in_order_of_preference():
    observed = row(ci=(45, 55), observations={"file": "o.csv"})
    assert bounds(scored([observed], sources=TOLERANT, observed=(40, 49))) == (40, 50, "ci95")
    assert bounds(scored([observed], sources=TOLERANT, observed=None)) == (45, 55, "ci95")
    assert bounds(scored([row()], sources=TOLERANT)) == (48, 52, "tolerance")
    assert bounds(scored([row()])) == (0, 100, "unknown")


def test_ends_of_an_unknown_kind_are_no_interval():
    assert scored([row(uncertainty={"low": 49, "high": 51, "kind": "unknown"})]).bounds == "unknown"


def test_a_sources_tolerance_applies_only_in_the_rows_unit():
    definition = board(metrics=[metric(convert={"tens": 10})])
    assert scored([row(value=5, unit="tens")], definition, sources=TOLERANT).bounds == "unknown"


def test_several_origins_give_an_envelope():
    result = scored([row("e1", 50, ci=(45, 55)), row("e2", 70)])
    assert bounds(result) == (45, 70, "sensitivity_range")


def test_a_bare_value_inside_another_origins_interval_sets_no_bound():
    assert bounds(scored([row("e1", 50, ci=(45, 55)), row("e2", 52)])) == (45, 55, "sensitivity_range")


def test_q_and_bounds_are_weighted_sums_and_a_missing_metric_keeps_its_weight():
    definition = board(metrics=[metric(weight=0.75), metric("n", weight=0.25)])
    first, second = row("e1", 80, ci=(72, 88)), row("e2", 40, ci=(20, 60), metric="n")

    (whole,) = score([first, second], (), definition).products
    assert (whole.q, whole.low, whole.high) == (70, 59, 81)

    (partial,) = score([first], (), definition).products
    assert (partial.q, partial.low, partial.high) == (None, 54, 91)
    assert partial.metrics[1].bounds == "missing"
    assert "No evidence counts for n" in partial.unranked_because
