from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from tests.core.builders import NOW, board, by_name, metric, outlook, price, row, score

METRICS = [metric(weight=0.7), metric("n", weight=0.3, critical=False, unacceptable=90, sufficient=10)]
BOARD = board("abc", metrics=METRICS)


@st.composite
def worlds(draw):
    rows, prices = [], []
    for product in "abc":
        level = draw(st.floats(0, 110))
        for number in range(draw(st.integers(0, 6))):
            value, spread = level + draw(st.floats(-5, 5)), draw(st.sampled_from([None, 1, 8]))
            fields = {
                "age": draw(st.integers(0, 65)),
                "ci": spread and (value - spread, value + spread),
                "metric": draw(st.sampled_from("mmn")),
                "origin_group": draw(st.sampled_from("xyz")),
                "source_id": draw(st.sampled_from(["lab", "paper"])),
            }
            rows.append(row(f"{product}{number}", value, product=product, **fields))
        for number in range(draw(st.integers(0, 2))):
            cost, age = draw(st.sampled_from([10, 100, 150])), draw(st.integers(0, 35))
            kind = draw(st.sampled_from(["tariff", "street"]))
            prices.append(price(f"{product}{number}", cost, age=age, product=product, kind=kind))
    return rows, prices


def scores(result):
    return {name: (product.q, product.low, product.high) for name, product in by_name(result).items()}


def decision(verdict):
    return verdict.status, verdict.best, set(verdict.shortlist)


@given(worlds())
def test_adding_a_product_moves_no_others_score(world):
    assert scores(score(*world, board("ab", metrics=METRICS))).items() < scores(score(*world, BOARD)).items()


@given(worlds(), st.randoms())
def test_row_order_changes_nothing(world, random):
    shuffled = [random.sample(rows, len(rows)) for rows in world]
    assert score(*shuffled, BOARD) == score(*world, BOARD)


@given(worlds())
def test_a_second_copy_of_an_origin_adds_no_weight(world):
    rows, prices = world
    once, twice = score(rows, prices, BOARD), score(rows + [r | {"id": r["id"] + "-2"} for r in rows], prices, BOARD)
    assert (scores(twice), twice.verdict) == (scores(once), once.verdict)


@given(worlds())
def test_the_outlook_foretells_what_scoring_later_gives(world):
    today = score(*world, BOARD)
    expected = decision(today.verdict)
    for lapse in outlook(*world, BOARD).lapses:
        assert decision(score(*world, BOARD, as_of=lapse.last_instant).verdict) == expected
        expected = decision(lapse.after)
        assert decision(score(*world, BOARD, as_of=lapse.last_instant + timedelta(seconds=1)).verdict) == expected
    assert decision(score(*world, BOARD, as_of=NOW + timedelta(days=999)).verdict) == expected


@given(worlds())
def test_a_verdict_agrees_with_its_checklist_and_an_abstention_has_a_way_out(world):
    result = score(*world, BOARD)
    verdict = result.verdict
    assert (verdict.status == "best") == (bool(verdict.checks) and all(check.met for check in verdict.checks))
    assert (verdict.status == "best") == (not verdict.to_settle)
    assert all(product.low <= product.q <= product.high for product in result.products if product.q is not None)
