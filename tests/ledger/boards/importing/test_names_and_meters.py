from decimal import Decimal

import pytest

from core.files.sources import save_source
from core.files.text import write_atomically
from ledger.boards.editing.price_sheet import PriceCheck, verify_prices
from ledger.boards.importing import history
from ledger.boards.importing.suggestions import name_choices, suggested_names
from ledger.workspace.store.tables import Name
from ledger.workspace.workspace import Workspace
from tests.ledger.boards.editing.desk import BOARD, NOW, OFFER, TOLD, published

KNOWN = ["GPT-4 (0613)", "GPT-4 (0314)", "Claude 3 Opus", "Nova 2"]
METERED = 'workload = { unit = "1M input tokens", low = 1, base = 2, meters = { "1M output tokens" = 0.25 } }\nowner'
PRICES = {"kind": "prices", "board_id": "kettles", "facts": OFFER | {"currency": "USD"}}


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("gpt4-0613", "GPT-4 (0613)"),
        ("openai/gpt4_0314", "GPT-4 (0314)"),
        ("claude-3-opus-20240229", "Claude 3 Opus"),
        ("nova-3", None),
        ("Nova 2 Pro", None),
        ("Nova 2+", None),
        ("Mistral 2", None),
    ],
)
def test_only_another_spelling_is_taken_unseen(name, meant):
    assert suggested_names(name_choices([name], {}, {each: each for each in KNOWN}, ())).get(name) == meant


def test_an_answer_is_remembered_until_its_import_is_taken_back(desk):
    content = "product,value\naster-kettle,250\n"
    assert desk.values(content, board_id="kettles") == [("aster-kettle", 250)]
    assert desk.plan(content, board_id="kettles").drafts.names.choices[0].likely == "Aster"
    desk.imports(content, names={"aster-kettle": "Aster"})
    later = {"content": "product,value\naster-kettle,260\n", "facts": TOLD | {"tested_at": "2026-07-02"}}
    assert desk.values(**later) == [("Aster", 260)]
    elsewhere = desk.plan(later["content"], facts=TOLD | {"source_id": "other"})
    assert elsewhere.drafts.names.choices[0].likely == "Aster"
    history.take_back(desk.board_workspace, history.past_imports(desk.board_workspace)[0], NOW)
    assert desk.values(**later) == [("aster-kettle", 260)]


@pytest.mark.parametrize(("status", "name"), [("cleared", "Aster Kettle"), ("private", None)])
def test_a_candidate_with_only_an_id_takes_the_name_in_a_publishable_file(desk, status, name):
    save_source(desk.root, {"id": "lab", "status": status, "protocol_grade": "auditable"})
    write_atomically(desk.root / "boards/kettles.toml", BOARD.replace('"Aster"', '"aster-k"'))
    names = {"Aster Kettle": "aster-k", "Birch One": "Birch"}
    desk.imports("product,value\nAster Kettle,250\nBirch One,260\n", board_id="kettles", names=names)
    assert [each.name for each in desk.board_workspace.files.boards["kettles"][0].candidates] == [name, None]


def test_the_catalogues_aliases_are_followed_and_its_names_suggested(desk):
    with Workspace(desk.root) as workspace, workspace.database.write() as session:
        session.add(Name(id=1, kind="product", key="aster", spelling="Aster"))
        session.add(Name(id=3, kind="product", key="cobbetpro", spelling="Cobbet Pro"))
        session.flush()
        session.add(Name(id=2, kind="product", key="ak200", spelling="AK-200", alias_of=1))
    plan = desk.plan("product,value\nak-200,250\ncobbet_pro,260\n", board_id="kettles")
    assert [line.row.product for line in plan.lines.values()] == ["Aster", "cobbet_pro"]
    assert suggested_names(plan.drafts.names.choices) == {"cobbet_pro": "Cobbet Pro"}


def test_a_column_named_as_a_metric_needs_no_mapping(desk):
    facts = {name: text for name, text in TOLD.items() if name not in ("metric", "unit")}
    assert desk.values("product,Boil (ms),litres\nAster,250000,2\n", board_id="kettles", facts=facts) == [
        ("Aster", 250)
    ]


def test_each_meter_is_charged_for_its_own_workload_and_a_blank_is_not_free(desk):
    write_atomically(desk.root / "boards/kettles.toml", BOARD.replace("owner", METERED))
    desk.imports("product,Input ($/1K tokens),Output price\nAster,0.002,6\nBirch,0.001,\n", **PRICES)
    assert desk.costs() == {"Aster": Decimal("84.00")}  # (2 × 2 + 0.5 × 6) × 12
    products = {each["product"]: each for each in published(desk)["products"]}
    assert products["Aster"]["cost"]["low"] == "42.00"
    assert products["Aster"]["offers"][0]["text"].startswith("2 × 2")
    assert " per 1M input tokens × 12 months + 0.5" in products["Aster"]["offers"][0]["text"]
    assert "at 2 × 1M input tokens a month" in (desk.root.parent / "site/boards/kettles/index.html").read_text("utf-8")
    assert products["Birch"]["offers"][0]["text"] == "it has no price for 1M output tokens"
    check = PriceCheck(products["Aster"]["cost"]["price_id"], {"unit_prices.1M output tokens": "4"})
    verify_prices(desk.board_workspace, "kettles", [check], NOW)
    assert desk.costs() == {"Aster": Decimal("72.00")}


def test_an_empty_board_is_offered_only_the_names_that_look_alike(desk):
    write_atomically(desk.root / "boards/empty.toml", BOARD.partition("# The shortlist.")[0])
    names = desk.plan("product,value\naster-kettle,250\nCedar,300\n", board_id="empty").drafts.names
    assert (names.targets, [each.suggestions for each in names.choices]) == ([], [["Aster"], []])


def test_a_column_called_origin_says_who_tested_unless_that_is_given(desk):
    content = "product,value,Origin\nAster,250,Elm Lab\n"
    untold = {name: fact for name, fact in TOLD.items() if name != "origin_group"}
    found = [
        line.row.origin_group for facts in (untold, TOLD) for line in desk.plan(content, facts=facts).lines.values()
    ]
    assert found == ["Elm Lab", "lab"]
