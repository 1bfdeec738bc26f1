import pytest

from core.files.sources import read_sources, save_source
from core.files.text import write_atomically
from ledger.boards.editing.sources import set_tolerances, tolerance_texts
from ledger.boards.importing.uses import SCORES, Use
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import BOARD, TOLD, published

WIDE = {name: text for name, text in TOLD.items() if name not in ("metric", "unit")}
TWO = {"time": Use(SCORES, "time", "s"), "acc": Use(SCORES, "acc", "%")}


def intervals(desk, content, **recipe):
    plan = desk.plan(content, **recipe)
    assert plan.is_settled, (plan.problems, plan.questions, plan.drafts.lacking, plan.drafts.unfit)
    rows = [line.row for line in plan.lines.values()]
    return {r.metric: r.uncertainty and (round(r.uncertainty.low, 2), round(r.uncertainty.high, 2)) for r in rows}


@pytest.mark.parametrize(
    ("headings", "cells", "time", "acc"),
    [
        ("time,SE,acc,SE", "100,1,80,2", (98.04, 101.96), (76.08, 83.92)),
        ("time,acc,acc_stderr,time_se", "100,80,2,1", (98.04, 101.96), (76.08, 83.92)),
        ("time,acc,SE", "100,80,2", None, (76.08, 83.92)),
        ("time,other,SE,acc", "100,5,1,80", None, None),
        ("n,time,SD,acc,SD of acc", "25,100,10,80,5", (95.87, 104.13), (77.94, 82.06)),
        ("time,time sd,time n,acc,acc correct,acc n", "100,10,25,80,40,50", (95.87, 104.13), (66.96, 88.76)),
        ("time,SD,acc", "100,10,80", None, None),
        ("time,time SE (ms),acc,acc SE (%)", "100,1000,80,2", (98.04, 101.96), (76.08, 83.92)),
        ("time,CI low,CI high,acc,acc_lower,acc_upper", "100,97,104,80,70,85", (97, 104), (70, 85)),
    ],
)
def test_each_metric_of_a_wide_table_gets_its_own_interval(desk, headings, cells, time, acc):
    facts = WIDE | {"uncertainty.kind": "ci95"}
    found = intervals(desk, f"product,{headings}\nAster,{cells}\n", columns=TWO, facts=facts)
    assert found == {"time": time, "acc": acc}


@pytest.mark.parametrize(
    ("text", "expected"),
    [("SE,time,product\n5,200,Aster", (190.2, 209.8)), ("product,price,SE,time\nAster,40,5,200", None)],
)
def test_an_error_before_the_only_values_is_theirs_unless_it_follows_other_figures(desk, text, expected):
    assert intervals(desk, text, columns={"time": TWO["time"]}, facts=WIDE) == {"time": expected}


def test_successes_give_the_value_and_what_it_came_from_is_kept(desk):
    facts = WIDE | {"metric": "acc"}
    desk.imports("product,correct,n\nAster,50,50\n", facts=facts)
    (row,) = (line.row for line in desk.board_workspace.files.evidence.lines.values())
    assert (row.value, row.unit, round(row.uncertainty.low, 2), row.uncertainty.high) == (100, "%", 92.87, 100)
    assert row.grounds == "Interval from successes 50 and n 50"
    plan = desk.plan("product,value,correct,n\nBirch,90,40,50\nCobbet,90,60,50\n", facts=facts | {"unit": "%"})
    assert [each.row for each in plan.problems] == [2, 3]


def test_a_baseline_is_exact_in_every_origin_and_is_named_once(desk):
    save_source(desk.root, {"id": "other", "status": "cleared", "protocol_grade": "auditable"})
    write_atomically(desk.root / "boards/kettles.toml", BOARD.replace('version = "1"', 'version = "2"'))
    desk.imports("product,value,SE\nAster,300,0\nBirch,250,3\n", reference="Aster")
    second = TOLD | {"source_id": "other", "origin_group": "other"}
    desk.imports("product,value,SE\nAster,300,0\nBirch,262,3\n", "other.csv", facts=second)
    aster = next(each for each in published(desk)["products"] if each["product"] == "Aster")
    assert (aster["low"], aster["high"], len(aster["metrics"]["boil"]["evidence_ids"])) == (50, 50, 2)


def test_a_typed_tolerance_becomes_the_interval_of_bare_rows(desk):
    desk.imports("product,value\nAster,300\n")
    line = {"metric": "boil", "plus_minus": "10", "unit": "s", "url": ""}
    set_tolerances(desk.root, "lab", [line])
    assert tolerance_texts(read_sources(desk.root)[0]["lab"]) == [line]
    aster = next(each for each in published(desk)["products"] if each["product"] == "Aster")
    assert (aster["low"], aster["high"]) == (45, 55)
    with pytest.raises(Refusal, match="must be above 0"):
        set_tolerances(desk.root, "lab", [line | {"plus_minus": "0"}])
