"""Whole spreadsheets, as people keep them, give the values that a person reads in them."""

import json

import pytest

from ledger.boards.importing.uses import Use
from tests.accuracy.measure import INVENTED
from tests.ledger.boards.editing.desk import TOLD, Desk

LABELS = json.loads((INVENTED / "spreadsheets.json").read_text("utf-8"))


@pytest.mark.parametrize("name", LABELS)
def test_every_value_is_read_and_no_other(root, name):
    label = LABELS[name]
    plan = Desk(root).plan(
        (INVENTED / "spreadsheets" / name).read_bytes(),
        name,
        sheet=label.get("sheet"),
        columns={heading: Use(*use) for heading, use in label["columns"].items()},
        facts={fact: text for fact, text in TOLD.items() if fact not in ("metric", "unit")},
    )
    assert plan.is_settled, (plan.problems, plan.questions)
    rows = [line.row for line in plan.lines.values()]
    values = {(metric, product): value for metric, own in label["values"].items() for product, value in own.items()}
    assert {(row.metric, row.product): row.value for row in rows} == pytest.approx(values)
    assert sorted({str(row.tested_at) for row in rows}) == label.get("days", [TOLD["tested_at"]])
