"""The test plan: what it offers, what it rules out, and whether its chances come true."""

from decimal import Decimal
from random import Random
from statistics import fmean

import pytest

from core.engine.planning.plan import find_plan
from core.engine.planning.wording import advice, cheapest_first
from core.files.sealing import declared
from core.stats.sample import Sample
from ledger.boards.overview.saving_costs import save_costs_of_testing
from ledger.boards.overview.testing_costs import costs_of_testing
from ledger.boards.scoring import BoardWorkspace, finished
from ledger.errors import Refusal
from tests.core.builders import board, priced, score, write_two_boards
from tests.core.simulated import Setting, World, plan_of
from tests.core.test_head_to_head import judged


def result(method, arm, **values):
    rows = [each | {"sample_units": 100} for each in judged(arm, **values)]
    return score(rows, priced(*values), board(values, method=method))


NOISY = {"a": (62, 63, 61), "b": (50, 52, 51)}


def test_wide_intervals_ask_for_samples_and_count_them():
    plan = plan_of(result(1, 6, **NOISY))
    step = plan.steps[0]
    assert (plan.obstacle, step.kind, step.chance >= 0.5) == (None, "samples", True)
    assert step.amounts == (("sample", 600 * (step.size - 1)),)


def test_crossed_ratings_ask_for_raters_and_items():
    ratings = Sample([0.0] * 20, None, {"listener": list("abcd" * 5), "item": list("vwxyz" * 4)})
    step = finished(find_plan(result(1, 6, **NOISY), lambda row: ratings)).steps[0]
    assert dict(step.amounts) == {"rater": 3 * 4 * (step.size - 1), "item": 3 * 5 * (step.size - 1)}


def test_origins_that_disagree_ask_for_origins_and_steps_go_by_cost():
    plan = plan_of(result(2, 0.5, a=(45, 62, 90), b=(40, 48, 73)))
    assert (plan.obstacle, {step.kind for step in plan.steps}) == ("origins", {"origins"})
    plan = plan_of(result(2, 10, **NOISY))
    for sample, first in (("0.01", "samples"), ("100", "origins")):
        costed = cheapest_first(plan, {"sample": Decimal(sample), "origin": Decimal(300)})
        assert (costed[0][0].kind, [cost for _, cost in costed]) == (first, sorted(cost for _, cost in costed))


def test_harsh_origins_ask_for_the_other_method():
    plan = plan_of(result(1, 2, a=(42, 61, 83), b=(30, 50, 70)))
    assert advice(plan, {}) == "Change the board's method to head to head, which already shows a clear lead."


def test_equal_products_are_called_equal():
    plan = plan_of(result(2, 1, a=(50, 61, 70, 55), b=(50.5, 60, 70.2, 55.1)))
    assert (plan.obstacle, plan.steps) == ("equal", ())
    assert "choose on price" in advice(plan, {})


def test_there_is_none_for_a_best_or_while_a_rival_is_unmeasured():
    assert plan_of(result(1, 1, **NOISY)) is None
    assert plan_of(result(1, 1, a=(60, 61), b=())) is None


def test_stated_chances_come_true():
    chance, outcomes = Random(5), []
    for _ in range(120):
        setting = Setting(chance.choice([2, 3]), chance.choice([0, 8]), chance.choice([0.5, 2]), chance.choice([2, 4]))
        world = World(chance, setting, {"a": chance.uniform(50, 66), "b": 50})
        if (plan := plan_of(world.result(2))) and plan.steps:
            world.carry_out(step := chance.choice(plan.steps), plan.products)
            outcomes.append((step.chance, world.result(2).verdict.best is not None))
    stated, happened = map(fmean, zip(*outcomes, strict=True))
    assert len(outcomes) > 60
    assert stated == pytest.approx(happened, abs=0.12)


def test_rates_are_kept_in_the_boards_file_and_never_sealed(tmp_path):
    write_two_boards(tmp_path)
    save_costs_of_testing(tmp_path, "one", {"sample": "0.05", "origin": "300"})
    save_costs_of_testing(tmp_path, "one", {"origin": ""})
    for bad in ("cheap", "-1"):
        with pytest.raises(Refusal):
            save_costs_of_testing(tmp_path, "one", {"sample": bad})
    definition = BoardWorkspace(tmp_path).files.boards["one"][0]
    assert costs_of_testing(definition) == {"sample": Decimal("0.05")}
    assert "test_costs" not in declared(definition)
