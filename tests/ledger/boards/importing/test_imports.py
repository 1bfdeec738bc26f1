import json
from datetime import timedelta

import pytest

from ledger.boards.editing import entries
from ledger.boards.importing import actions, history
from ledger.boards.importing.first_look import look_at_file
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.uses import DENOMINATOR, SCORES, Use
from ledger.errors import Refusal
from ledger.sample.boards import write_sample_boards
from ledger.workspace.manifest import create_workspace
from tests.ledger.boards.editing.desk import NOW, TOLD, Desk

FIRST, CHANGED = "product,value\nAster,250\n", "product,value\nAster,260\n"
WITH_IDS = ("id,product,value\na1,Aster,250\n", "id,product,value\na1,Aster,260\n")
DAY = timedelta(days=1)


def take_back(desk, original):
    past = next(
        each for each in history.past_imports(desk.board_workspace) if each.original == original and not each.taken_back
    )
    summary = history.take_back(desk.board_workspace, past, NOW)
    assert desk.board_workspace.faults() == []
    return summary


def test_what_the_file_lacks_is_asked_for_and_not_guessed(desk):
    plan = desk.plan(FIRST, facts={"metric": "boil"})
    assert plan.drafts.lacking == [
        "version",
        "unit",
        "source_id",
        "origin_group",
        "claim_type",
        "conflict",
        "retrieved_at",
    ]


def test_a_preview_gives_every_reason_and_the_verdict_and_writes_nothing(desk):
    before = desk.state()
    content = (
        "product,value,conflict,tested_at\nAster,250,none,2026-07-01\nBirch,n/a,Vendor ,2020-01-01\nCobbet,1,none,\n"
    )
    preview = desk.preview(content, board_id="kettles")
    assert [[each.reason for each in outcome.objections] for outcome in preview.outcomes] == [
        [],
        ["Another version", "No value", "Carries no weight", "Expired"],
        ["Not a candidate"],
    ]
    assert preview.unknown_products == {"Cobbet": "2"}
    assert "It changes 1 score" in preview.moves[0].detail
    assert desk.state() == before


def test_prices_can_move_a_verdict(desk):
    preview = desk.preview("product,delivered_price,currency\nAster,99,USD\nBirch,95,USD\n", kind="prices")
    assert preview.moves[0].before.startswith("Too little evidence")
    assert preview.moves[0].after == "Nothing fits"


@pytest.mark.parametrize(("first", "changed"), [(FIRST, CHANGED), WITH_IDS])
def test_import_again_correct_and_take_back(desk, first, changed):
    desk.imports(first, "first.csv")
    before = desk.state()
    assert "1 was there already" in desk.imports(first, "again.csv", facts=TOLD | {"retrieved_at": "2026-07-24"})
    with pytest.raises(Refusal, match="corrections"):
        desk.imports(changed, "second.csv")
    desk.imports(changed, "second.csv", corrections=False)
    assert desk.state() == before

    desk.imports(changed, "second.csv", corrections=True)
    assert (desk.counted(NOW - DAY), desk.counted()) == ({"Aster": 250}, {"Aster": 260})
    assert (desk.preview(first).changed, desk.preview(changed).to_write) == (1, 0)
    take_back(desk, "second.csv")
    assert desk.counted() == {"Aster": 250}
    take_back(desk, "first.csv")
    assert (desk.counted(NOW - DAY), desk.counted()) == ({"Aster": 250}, {})
    assert before.items() <= desk.state().items()

    desk.imports(first, "first.csv")
    assert desk.counted() == {"Aster": 250}
    assert desk.preview(first).to_write == 0


@pytest.mark.parametrize("template", ["product,value\nAster,{}\n", "id,product,value\na1,Aster,{}\n"])
def test_a_source_can_go_back_to_an_earlier_value(desk, template):
    for step, value in enumerate((4, 9, 4, 9, 7, 4)):
        desk.imports(template.format(value), f"{step}.csv", corrections=True)
        assert desk.counted() == {"Aster": value}
        assert desk.preview(template.format(value)).to_write == 0
    take_back(desk, "5.csv")
    desk.imports(template.format(9), corrections=True)
    assert desk.counted() == {"Aster": 9}


def test_a_mapping_goes_with_its_import_and_the_one_before_returns(desk):
    def proposed():
        path = desk.file("product,Time\nAster,1\n")
        return look_at_file(desk.board_workspace, path, Recipe(facts={"source_id": "lab"}), False).recipe.columns[
            "Time"
        ]

    for unit in ("ms", "s"):
        columns = {"Time": Use(SCORES, "boil", unit)}
        desk.imports("product,Time\nAster,2000\n", f"{unit}.csv", columns=columns, corrections=True)
    assert proposed().unit == "s"
    take_back(desk, "s.csv")
    assert proposed().unit == "ms"
    take_back(desk, "ms.csv")
    assert proposed().role == "ignore"


def test_a_mapping_that_relied_on_a_row_of_units_is_not_used_without_one(desk):
    desk.imports("product,Time\n,ms\nAster,2000\n", columns={"Time": Use(SCORES, "boil", "s")})
    path = desk.file("product,Time\nAster,2100\n")
    assert look_at_file(desk.board_workspace, path, Recipe(facts={"source_id": "lab"}), False).remembered_for is None


def test_an_editors_correction_survives_a_second_import_and_a_take_back(desk):
    content = "product,version,value\nAster,2,250\nBirch,1,300\n"
    desk.imports(content)
    row_id = desk.board_workspace.files.evidence_by_subject["Aster", "boil"][0].id
    entries.correct_entry(
        desk.board_workspace,
        entries.open_entry(desk.board_workspace, "evidence", row_id, NOW),
        {"value": "205"},
        "",
        NOW,
    )
    desk.imports(content)
    assert "1 later change" in take_back(desk, "results.csv")
    assert desk.counted() == {"Aster": 205}


def test_a_price_seen_again_is_new_and_taking_it_back_restores_the_last(desk):
    for name, cells in (("a.csv", "50,2026-07-10"), ("b.csv", "60,2026-07-20")):
        desk.imports(f"product,currency,delivered_price,verified_at\nAster,USD,{cells}\n", name, kind="prices")
    assert desk.costs() == {"Aster": 60}
    take_back(desk, "b.csv")
    assert desk.costs() == {"Aster": 50}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,Aster,1,\na,Aster,2,", "already used"),
        ("b,Aster,1,nowhere", "no row"),
        ("a1,Birch,1,", "belongs to another row"),
        ("b,Birch,1,a1", "must keep its product"),
    ],
)
def test_rows_that_would_stop_a_board_are_refused(desk, rows, cause):
    desk.imports(WITH_IDS[0])
    plan = desk.plan(f"id,product,value,supersedes\n{rows}\n")
    assert not plan.is_settled
    assert cause in plan.problems[0].text


def test_one_fault_stops_all_unless_it_is_left_out(desk):
    content, before = "product,value\nAster,250\nBirch,3-5\n", desk.state()
    with pytest.raises(Refusal):
        desk.imports(content)
    assert desk.state() == before
    desk.imports(content, skip_faulty=True)
    assert desk.counted() == {"Aster": 250}


def test_a_failed_write_leaves_every_file_as_it_was(desk):
    (desk.root / "evidence").write_text("in the way", encoding="utf-8")
    path, before = desk.file("product,listener,value\nNew,a,1\nNew,b,2\n"), desk.state()
    recipe = Recipe(board_id="kettles", facts=TOLD, candidates={"New": "2"})
    seal = actions.preview_import(desk.board_workspace, path, recipe, NOW, NOW).seal
    with pytest.raises(FileExistsError):
        actions.import_rows(desk.board_workspace, path, recipe, NOW, seal)
    assert desk.state() == before


def test_a_file_that_changed_after_its_preview_is_not_imported(desk):
    seal = desk.preview(FIRST).seal
    with pytest.raises(Refusal, match="changed since the preview"):
        actions.import_rows(desk.board_workspace, desk.file(CHANGED), Recipe(facts=TOLD), NOW, seal)


def test_other_spellings_join_the_known_name_and_unknown_columns_are_kept(desk):
    desk.imports(
        "product,version,value,origin_group,Remark\nASTER,2.0,250,Lab,loud\naster,2,251,lab.,\n",
        answers={"repeats": "keep"},
    )
    lines = list(desk.board_workspace.files.evidence.lines.values())
    assert {(line.row.product, line.row.version, line.row.origin_group) for line in lines} == {("Aster", "2", "Lab")}
    assert json.loads(lines[0].text)["Remark"] == "loud"


def test_a_wide_tables_mapping_is_remembered_for_its_source(desk):
    columns = {"Kettle": Use("product"), "Time": Use(SCORES, "boil", "s")}
    desk.imports(
        "Kettle,Time\nAster,250\nCobbet,300\n", columns=columns, board_id="kettles", candidates={"Cobbet": "2"}
    )
    assert desk.counted() == {"Aster": 250, "Cobbet": 300}

    def proposed(source_id):
        path = desk.file("Kettle,Colour,Time\nAster,red,240\n")
        return look_at_file(desk.board_workspace, path, Recipe(facts={"source_id": source_id}), False).recipe

    assert columns.items() <= proposed("lab").columns.items()
    assert (proposed("lab").facts["conflict"], proposed("lab").facts.get("tested_at")) == ("none", None)
    assert proposed("other").columns["Time"].role == "ignore"


def test_raw_observations_give_a_value_and_an_interval(desk):
    lines = [f"Aster,L{listener},{240 + 2 * listener + trial}" for listener in range(8) for trial in (0, 2)]
    content = "\n".join(["Product,Listener,Value", *lines, "Aster,L1,-"])
    desk.imports(content)
    (row,) = desk.board_workspace.scorer.score("kettles", NOW).products[0].metrics[0].counted
    assert (row.value, row.row.sample_units, row.interval.basis) == (248, 16, "observations")
    assert desk.preview(content).to_write == 0


def test_a_ratio_of_sums_is_not_a_mean_of_ratios(desk):
    columns = {"errors": Use("value"), "words": Use(DENOMINATOR)}
    content = "product,errors,words\nAster,1,10\nAster,1,90\n"
    assert desk.values(content, columns=columns, facts=TOLD | {"unit": "%"}) == [("Aster", 2)]


def test_a_real_workspace_refuses_a_samples_rows_wherever_they_were_copied(desk, tmp_path):
    create_workspace(tmp_path / "sample", sample=True)
    write_sample_boards(tmp_path / "sample", NOW.date())
    sample = Desk(tmp_path / "sample")
    sample.imports("product,listener,value\nAster,a,1\nAster,b,2\n")
    entries.add_entry(sample.board_workspace, "evidence", TOLD | {"product": "Aster", "value": "3"}, NOW)
    files = [path for folder in ("evidence", "prices", "observations") for path in (sample.root / folder).iterdir()]
    assert len(files) > 10
    for path in files:
        with pytest.raises(Refusal, match="sample's rows"):
            desk.plan(path.read_bytes(), path.name)
    (sample.root / "by-hand.csv").write_text(FIRST, encoding="utf-8")
    with pytest.raises(Refusal, match="sample's rows"):
        actions.inquire(desk.board_workspace, sample.root / "by-hand.csv", Recipe(), NOW)
    assert desk.values("product,value,sample\nAster,250,B1\n") == [("Aster", 250)]


def test_rows_from_another_workspace_bring_their_observations(desk, tmp_path):
    create_workspace(tmp_path / "other")
    other = Desk(tmp_path / "other")
    other.imports("product,listener,value\n" + "".join(f"Aster,L{n},{240 + n}\n" for n in range(6)))
    (path,) = other.root.glob("evidence/*")
    seal = actions.preview_import(desk.board_workspace, path, Recipe(), NOW, NOW).seal
    actions.import_rows(desk.board_workspace, path, Recipe(), NOW, seal)
    assert (
        desk.board_workspace.scorer.score("kettles", NOW).products
        == other.board_workspace.scorer.score("kettles", NOW).products
    )


def test_a_columns_examples_come_from_the_whole_file(desk):
    names = [f"a metric with a name of more than forty letters, number {number}" for number in range(6)]
    path = desk.file("product;metric;value\n" + "Aster;boil;1\n" * 3000 + "".join(f"Aster;{n};1\n" for n in names))
    assert look_at_file(desk.board_workspace, path, Recipe(), False).examples["metric"] == ["boil", *names]
