import json
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.boards.editing.entries import add_entry, correct_entry, open_entry, retract_entry
from ledger.boards.editing.facts import facts_text, read_facts
from ledger.boards.editing.price_sheet import PriceCheck, price_sheet, verify_prices
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import NOW, OFFER, TOLD

MEASUREMENT = TOLD | {"product": "Aster", "value": "250,5"}
DAY = timedelta(days=1)


def newest(desk, kind="evidence"):
    return list(getattr(desk.board_workspace.files, kind).lines)[-1]


def add_price(desk, product, **texts):
    add_entry(
        desk.board_workspace,
        "prices",
        OFFER | {"product": product, "currency": "usd", "delivered_price": "49.90"} | texts,
        NOW,
    )
    return newest(desk, "prices")


def test_add_correct_and_retract_leave_each_past_day_as_it_was(desk):
    add_entry(desk.board_workspace, "evidence", MEASUREMENT, NOW)
    with pytest.raises(Refusal, match="already has"):
        add_entry(desk.board_workspace, "evidence", MEASUREMENT, NOW)
    first = open_entry(desk.board_workspace, "evidence", newest(desk), NOW + DAY)
    correct_entry(desk.board_workspace, first, {"value": "240"}, "A typing slip", NOW + DAY)
    with pytest.raises(Refusal, match="corrected since"):
        correct_entry(desk.board_workspace, first, {"value": "230"}, "", NOW + DAY)
    retract_entry(desk.board_workspace, "evidence", newest(desk), "", NOW + 2 * DAY)
    assert [desk.counted(NOW + days * DAY) for days in range(3)] == [{"Aster": 250.5}, {"Aster": 240}, {}]
    assert desk.board_workspace.faults() == []


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"value": "1,234"}, "could be 1234 or 1.234"),
        ({"value": ""}, "Value: is required"),
        ({"tested_at": "01/06/2026"}, "could be 2026-06-01 or 2026-01-06"),
        ({"retrieved_at": "2027-01-01"}, "in the future"),
        ({"origin_group": " "}, "Origin: is required"),
        ({"uncertainty.low": "1", "uncertainty.high": "2"}, "Kind of interval"),
        ({"conditions": "volts = 120, eco = yes"}, "Conditions"),
    ],
)
def test_a_refused_measurement_names_its_box_and_writes_nothing(desk, texts, cause):
    with pytest.raises(Refusal, match=cause):
        add_entry(desk.board_workspace, "evidence", MEASUREMENT | texts, NOW)
    assert not (desk.root / "evidence").exists()


def test_a_correction_keeps_unknown_fields_and_its_subject(desk):
    desk.imports("product,value,remark\nAster,250,loud\n")
    entry = open_entry(desk.board_workspace, "evidence", newest(desk), NOW)
    with pytest.raises(Refusal, match="keeps its product"):
        correct_entry(desk.board_workspace, entry, {"product": "Birch"}, "", NOW)
    correct_entry(desk.board_workspace, entry, {"value": "240"}, "", NOW)
    assert json.loads(desk.board_workspace.files.evidence.successors[entry.row_id].text)["remark"] == "loud"


def test_a_price_is_corrected_and_retracted(desk):
    entry = open_entry(desk.board_workspace, "prices", add_price(desk, "Aster"), NOW)
    correct_entry(desk.board_workspace, entry, {"delivered_price": "44.90"}, "", NOW)
    assert desk.costs() == {"Aster": Decimal("44.90")}
    retract_entry(desk.board_workspace, "prices", newest(desk, "prices"), "", NOW)
    assert (desk.costs(NOW - DAY), desk.costs()) == ({"Aster": Decimal("49.90")}, {})


def test_one_sheet_verifies_changes_and_withdraws_prices(desk):
    add_price(desk, "Birch", verified_at="2026-07-01")
    aster, birch, outlet = add_price(desk, "Aster"), add_price(desk, "Birch"), add_price(desk, "Aster", seller="Outlet")
    later, before = NOW + 60 * DAY, desk.state()
    assert {each.price.id for each in price_sheet(desk.board_workspace, "kettles").offers} == {aster, birch, outlet}
    with pytest.raises(Refusal, match="Write 0 if it is free"):
        verify_prices(
            desk.board_workspace, "kettles", [PriceCheck(aster), PriceCheck(outlet, {"delivered_price": ""})], later
        )
    assert desk.state() == before

    findings = [PriceCheck(aster), PriceCheck(outlet, {"delivered_price": "39"}), PriceCheck(birch, withdrawn=True)]
    verify_prices(desk.board_workspace, "kettles", findings, later)
    sheet = price_sheet(desk.board_workspace, "kettles")
    assert ({each.price.verified_at for each in sheet.offers}, sheet.unpriced) == ({later}, ["Birch"])
    assert desk.costs(later) == {"Aster": 39}
    with pytest.raises(Refusal, match="since this sheet was opened"):
        verify_prices(desk.board_workspace, "kettles", findings, later)


texts = st.text('ab1 .,;="yesno-', min_size=1).map(str.strip)


@given(st.dictionaries(st.sampled_from(["volts", "room size"]), texts | st.booleans() | st.floats(-1e6, 1e6, width=32)))
def test_facts_read_back_from_their_line(facts):
    assert read_facts(facts_text(facts)) == facts
