"""A unit that a file states is converted, or asked about."""

from decimal import Decimal
from fractions import Fraction

import pytest

from ledger.boards.editing import entries
from ledger.boards.editing.units import factor
from ledger.boards.importing.uses import SCORES, Use
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import NOW, OFFER, TOLD

CI = TOLD | {"uncertainty.kind": "ci95"}
UNITLESS = {name: text for name, text in CI.items() if name != "unit"}
METERED = OFFER | {"currency": "USD", "unit": "audio_hour"}


def rows(desk, content, **recipe):
    plan = desk.plan(content, **recipe)
    assert plan.is_settled, (plan.problems, plan.questions, plan.drafts.lacking, plan.drafts.unfit)
    return [line.row for line in plan.lines.values()]


@pytest.mark.parametrize(
    ("given", "wanted", "expected"),
    [
        ("Minutes", "s", 60),
        ("µs", "ms", Fraction(1, 1000)),
        ("Mbps", "MB/s", Fraction(1, 8)),
        ("tokens per minute", "tok/s", Fraction(1, 60)),
        ("1M tokens", "1,000 tokens", 1000),
        ("GiB", "MiB", 1024),
        ("Points", "points", 1),
        ("m", "s", None),
        ("MW", "mW", None),
        ("°F", "°C", None),
        ("ms", "1/s", None),
    ],
)
def test_factors(given, wanted, expected):
    assert factor(given, wanted) == expected
    assert factor(wanted, given) == (expected and 1 / Fraction(expected))


@pytest.mark.parametrize(
    ("heading", "cells", "seconds"),
    [
        ("Time (ms)", "A,4000", 4),
        ("Time [min]", "A,4", 240),
        ("Time in ms", "A,4000", 4),
        ("Time (ms; lower is better)", "A,4000", 4),
        ("Time", ",ms\nA,4000", 4),
        ("Time", "A,4000 ms", 4),
        ("Time (ms)", "A,4 s", 4),
        ("Time (mean)", "A,4", 4),
    ],
)
@pytest.mark.parametrize("use", [Use("value"), Use(SCORES, "boil", "s")])
def test_values_are_converted_into_the_unit_given(desk, heading, cells, seconds, use):
    (row,) = rows(desk, f'product,"{heading}"\n{cells}\n', columns={heading: use})
    assert (row.value, row.unit) == (seconds, "s")


@pytest.mark.parametrize(
    ("content", "unit", "answers"),
    [
        ("product,wer\nA,0.045\nB,1.9%\n", "%", {"fraction": (4.5, "%"), "%": (0.045, "%")}),
        ("product,time\nA,900\nB,4000 ms\n", "s", {"ms": (0.9, "s"), "s": (900, "s")}),
        ("product,time_min\nA,2\n", "s", {"min": (120, "s"), "s": (2, "s")}),
        ("product,time (m)\nA,2\n", "s", {"m": (2, "m"), "s": (2, "s"), "min": (120, "s")}),
        ("product,value (ms),unit\nA,2,s\n", "s", {"ms": (0.002, "s"), "s": (2, "s")}),
    ],
)
def test_a_unit_in_doubt_is_asked_about(desk, content, unit, answers):
    recipe = {"columns": {content.split("\n")[0].split(",")[1]: Use("value")}, "facts": TOLD | {"unit": unit}}
    plan = desk.plan(content, **recipe)
    (question,) = plan.questions
    assert (plan.is_settled, list(question.options)) == (False, list(answers)[:2])
    for answer, expected in answers.items():
        row = rows(desk, content, answers={question.key: answer}, **recipe)[0]
        assert (row.value, row.unit) == expected


@pytest.mark.parametrize(
    ("headings", "cells", "facts", "expected"),
    [
        ("value (ms),uncertainty.plus_minus (%)", "4000,10", UNITLESS, (3600, 4400)),
        ("value (ms),uncertainty.plus_minus (s)", "4000,0.5", UNITLESS, (3500, 4500)),
        ("value (ms),uncertainty.plus_minus", "4000,500", CI, (3.5, 4.5)),
        ("value,uncertainty.plus_minus", "4 s,200 ms", UNITLESS, (3.8, 4.2)),
        ("value,uncertainty.plus_minus", "4,5%", CI, (3.8, 4.2)),
        ("value (%),uncertainty.plus_minus (%)", "40,5", UNITLESS, (35, 45)),
        ("value,uncertainty.low (ms),uncertainty.high (ms)", "4,3900,4100", CI, (3.9, 4.1)),
        ("value,standard_error", "40,1", TOLD, (38.04004, 41.95996)),
        ("value,Std. Err. (ms),sample_units", "40,1000,5", TOLD, (37.22355, 42.77645)),
    ],
)
def test_an_interval_is_in_its_values_unit(desk, headings, cells, facts, expected):
    (row,) = rows(desk, f"product,{headings}\nA,{cells}\n", facts=facts)
    assert (row.uncertainty.low, row.uncertainty.high, row.uncertainty.kind) == (*expected, "ci95")


@pytest.mark.parametrize(("heading", "reach"), [("standard_error", 4.26290), ("SD", 1.06572), ("1.96 SE", 2)])
def test_an_error_marked_as_plus_or_minus_is_still_an_error(desk, heading, reach):
    content = f"product,value,{heading},sample_units\nA,40,2,16\nBaseline,50,0,16\n"
    measured, baseline = rows(desk, content, columns={heading: Use("uncertainty.plus_minus")}, facts=CI)
    assert (measured.uncertainty.high, baseline.uncertainty) == (pytest.approx(40 + reach), None)


def test_an_error_belongs_to_the_column_that_it_follows(desk):
    content = "product,wins,standard_error,length\nA,40,2,900\n"
    found = [rows(desk, content, columns={name: Use(SCORES, name, "%")})[0].uncertainty for name in ("wins", "length")]
    assert [each is not None for each in found] == [True, False]


def test_observations_in_several_units_make_one_row(desk):
    (row,) = rows(desk, "product,item,value\nA,1,4 s\nA,2,4000 ms\nA,3,5 s\nA,4,5000 ms\n", facts=UNITLESS)
    assert (row.value, row.unit, row.sample_units) == (4.5, "s", 4)


@pytest.mark.parametrize(
    ("heading", "cell", "term", "amount"),
    [
        ("Price (USD/min)", "0.006", "unit_price", "0.36"),
        ("price_per_minute", "$0.006", "unit_price", "0.36"),
        ("Price (cents per audio minute)", "0.6", "unit_price", "0.36"),
        ("Price", "$0.0001/s", "unit_price", "0.36"),
        ("Price per unit", "0.36", "unit_price", "0.36"),
        ("Fee", "$120/year", "monthly_fee", "10"),
        ("Fee", "120 USD per year", "monthly_fee", "10"),
        ("Fee per user ($/yr)", "120", "monthly_fee", "10"),
        ("Monthly fee (billed annually)", "12", "monthly_fee", "12"),
        ("Filters (per month)", "2", "maintenance_per_year", "24"),
        ("maintenance_per_year", "2", "maintenance_per_year", "2"),
        ("Allowance", "600 min", "included_units", "10"),
        ("Included minutes per month", "600", "included_units", "10"),
        ("Term (years)", "2", "min_months", "24"),
        ("min_months", "2", "min_months", "2"),
        ("Price (incl. VAT)", "19.90", "residual_value", "19.90"),
    ],
)
def test_a_prices_terms_are_converted(desk, heading, cell, term, amount):
    content = f"product,delivered_price,{heading}\nA,50,{cell}\n"
    (row,) = rows(desk, content, kind="prices", columns={heading: Use(term)}, facts=METERED)
    assert (getattr(row, term), row.currency, row.unit) == (Decimal(amount), "USD", "audio_hour")


@pytest.mark.parametrize(
    ("heading", "cell", "term", "cause"),
    [
        ("Price (USD per 1M tokens)", "3", "unit_price", "is per 1M tokens, but the metered unit is audio_hour"),
        ("price_eur", "3", "delivered_price", "but the currency is USD"),
        ("Price (EUR)", "$3", "delivered_price", "its heading says EUR"),
        ("Price", "$3/month", "delivered_price", "cannot be per month"),
    ],
)
def test_a_term_that_cannot_be_converted_is_a_fault(desk, heading, cell, term, cause):
    plan = desk.plan(f"product,{heading}\nA,{cell}\n", kind="prices", columns={heading: Use(term)}, facts=METERED)
    assert not plan.is_settled
    assert cause in plan.problems[0].text


@pytest.mark.parametrize("cell", ["499 kr.", "kr. 499", "499 Kr", "499,- kr.", "DKK 499", "499,-"])
def test_crowns(desk, cell):
    assert rows(desk, f"product;delivered_price;currency\nA;{cell};DKK\n", kind="prices")[0].delivered_price == 499


@pytest.mark.parametrize("cell", ["1.299 €", "1.299"])
def test_a_price_with_a_point_for_thousands_is_asked_about(desk, cell):
    content = f"product,delivered_price,currency\nA,{cell},EUR\nB,19.90,EUR\n"
    assert not desk.plan(content, kind="prices").is_settled
    assert rows(desk, content, kind="prices", answers={"decimal": "comma"})[0].delivered_price == 1299
    with pytest.raises(Refusal, match="thousands mark"):
        entries.add_entry(desk.board_workspace, "prices", OFFER | {"product": "A", "delivered_price": cell}, NOW)


def test_the_form_converts_too_and_refuses_an_interval_without_width(desk):
    typed = CI | {"product": "Aster", "value": "4 min"}
    with pytest.raises(Refusal, match="needs some width"):
        entries.add_entry(
            desk.board_workspace, "evidence", typed | {"uncertainty.low": "240", "uncertainty.high": "240"}, NOW
        )
    entries.add_entry(desk.board_workspace, "evidence", typed | {"uncertainty.kind": ""}, NOW)
    assert desk.counted() == {"Aster": 240}
