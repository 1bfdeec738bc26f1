import csv
import zipfile
from collections import Counter
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.boards.definition_rating.dossier import gather
from ledger.boards.importing.history import past_imports, take_back
from ledger.boards.own_tests import drawing
from ledger.boards.own_tests.keys import read_keys
from ledger.boards.own_tests.making import make_test
from ledger.boards.own_tests.planning import forecast_test
from ledger.boards.own_tests.unblinding import import_sheets, own_tests, preview_sheets
from ledger.boards.scoring import BoardWorkspace, finished
from ledger.errors import Refusal
from ledger.workspace.store.tables import Name
from ledger.workspace.workspace import Workspace
from tests.core.builders import price, write
from tests.ledger.boards.editing.desk import NOW
from tests.ledger.boards.own_tests.studio import FORM, SCRIPTS, rates, set_up


class Studio:
    def __init__(self, root):
        self.root, self.board_workspace, self.clips = root, BoardWorkspace(root), set_up(root)

    def forecast(self, **texts):
        return forecast_test(self.board_workspace, "voices", FORM | {"outputs": str(self.clips)} | texts, NOW)

    def makes(self, within=None, **texts):
        form = FORM | {"outputs": str(self.clips)} | texts
        make_test(
            self.board_workspace, "voices", form, NOW, within or self.root.parent, Random(len(read_keys(self.root)))
        )
        key = read_keys(self.root)[-1]
        return key, sorted(Path(key.folder).glob("*.xlsx"))

    def imports(self, paths, now=NOW):
        unblinded = preview_sheets(self.board_workspace, paths, now)
        import_sheets(self.board_workspace, unblinded, now)
        assert self.board_workspace.faults() == []
        return " ".join(unblinded.notes)

    def counted(self):
        products = self.board_workspace.scorer.score("voices", NOW + timedelta(days=1)).products
        return {each.product: row for each in products for row in each.metrics[0].counted}


@pytest.fixture
def studio(root):
    return Studio(root)


def test_the_raters_folder_is_blind_shuffled_and_holds_no_key(studio):
    key, sheets = studio.makes()
    for path in Path(key.folder).rglob("*.*"):
        content = path.name.encode() + path.read_bytes()
        if path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as book:
                content = b"".join(map(book.read, book.namelist()))
        assert b"aster" not in content.lower().replace(b"master", b"")
        assert b"birch" not in content.lower()
    books = [openpyxl.load_workbook(path).active for path in sheets]
    orders = [tuple(row[1] for row in book.iter_rows(min_row=6, values_only=True)) for book in books]
    assert len(set(orders)) == 5
    for order in orders:
        assert sorted(order) == sorted(key.codes)
        assert all(key.codes[one] != key.codes[other] for one, other in pairwise(order))
    assert Counter(product for product, _ in key.codes.values()) == {"Aster": 8 + 2, "Birch": 8 + 2}
    assert {script for _, script in key.codes.values()} == set(SCRIPTS) - set(key.held_out)
    assert (books[0]["A1"].value, books[0]["A1"].data_type) == ("=How natural is it?", "s")


def test_sheets_become_observations_with_the_failed_runs(studio):
    for script in SCRIPTS[:3]:
        (studio.clips / "Aster" / f"Aster_{script}.wav").unlink()
    (studio.clips / "Aster/Aster_s03.wav").write_bytes(b"")
    key, sheets = studio.makes(repeats="0")
    notes = studio.imports([rates(path) for path in sheets])
    rated = [number for number, script in enumerate(SCRIPTS) if script not in key.held_out]
    counted = studio.counted()
    assert counted["Aster"].value == pytest.approx(fmean(1 if n < 4 else 4 + n % 2 for n in rated))
    assert counted["Birch"].value == pytest.approx(fmean(2 + n % 2 for n in rated))
    assert (counted["Aster"].interval.basis, counted["Aster"].source.is_safeguarded_own_test) == ("observations", True)
    failures = sum(number < 4 for number in rated)
    assert f"Scored 1: {failures} runs with no output" in notes
    with (studio.root / counted["Aster"].row.observations.file).open(encoding="utf-8") as file:
        assert Counter(line["failed"] for line in csv.DictReader(file))["true"] == 5 * failures


def test_late_sheets_correct_the_round_and_repeats_give_its_reliability(studio):
    key, sheets = studio.makes()
    studio.imports([rates(path) for path in sheets[:4]])
    late = rates(sheets[4], lambda row, _: None if row[0].row == 6 else "Failed")
    notes = studio.imports([late], NOW + timedelta(hours=1))
    assert "still counted: R1, R2, R3 and R4" in notes
    assert "Left blank, and not counted: R5 (1)" in notes
    assert sum(each.row.sample_units for each in studio.counted().values()) == 5 * len(key.codes) - 1
    assert preview_sheets(studio.board_workspace, sheets, NOW).preview.to_write == 0
    (retest,) = finished(
        studio.board_workspace.scorer.robustness(studio.board_workspace.scorer.score("voices", NOW))
    ).reliability
    assert "0 points apart" in retest.text

    for past in past_imports(studio.board_workspace):
        take_back(studio.board_workspace, past, NOW + timedelta(hours=2))
    assert (studio.counted(), own_tests(studio.board_workspace, "voices", NOW)[0].sheets_in) == ({}, 0)
    assert "1 of 5 sheets in" in studio.imports(sheets[:1], NOW + timedelta(hours=3))


@pytest.mark.parametrize("unit", ["points", "%"])
def test_a_run_and_its_hidden_repeat_count_as_one(studio, unit):
    file = studio.root / "boards/voices.toml"
    file.write_bytes(file.read_bytes().replace(b"points", unit.encode()))
    key, sheets = studio.makes()
    first = {run: code for code, run in reversed(key.codes.items())}
    twice = {run for code, run in key.codes.items() if first[run] != code}

    def rating(row, _):
        run = key.codes[row[1].value]
        return 5 if run not in twice else 1 if first[run] == row[1].value else 2

    studio.imports([rates(path, rating) for path in sheets])
    assert [row.value for row in studio.counted().values()] == pytest.approx([(6 * 5 + 2 * 1.5) / 8] * 2)
    (retest,) = finished(
        studio.board_workspace.scorer.robustness(studio.board_workspace.scorer.score("voices", NOW))
    ).reliability
    assert retest.text.startswith("20 items rated again by the same listener, 1")


def test_a_late_sheet_is_no_mark_against_our_own_source_but_a_changed_one_is(studio):
    def corrections():
        return [each.corrections for each in gather(studio.board_workspace, "voices", NOW + timedelta(days=1)).sources]

    _, sheets = studio.makes()
    studio.imports([rates(path) for path in sheets[:4]])
    studio.imports([rates(sheets[4])], NOW + timedelta(hours=1))
    assert corrections() == [0]
    studio.imports([rates(sheets[4], lambda *_: 1)], NOW + timedelta(hours=2))
    assert corrections() == [2]


def test_a_sheet_may_come_back_sorted_and_as_a_german_csv(studio):
    _, (sheet, *_) = studio.makes(worst="-3", best="5")
    rows = sorted(openpyxl.load_workbook(sheet).active.iter_rows(min_row=6, values_only=True))
    key, saved = read_keys(studio.root)[0], sheet.with_name("zurück.csv")
    lines = [f"{row[0]};{row[1].lower()};{'4,5' if key.codes[row[1]][0] == 'Aster' else '-1'};schön" for row in rows]
    saved.write_bytes("\r\n".join(["Rater;Code;Rating;Notiz", *lines]).encode("cp1252"))
    studio.imports([saved])
    assert {product: row.value for product, row in studio.counted().items()} == {"Aster": 4.5, "Birch": -1}


def test_faulty_sheets_are_refused_whole_with_each_place(studio):
    _, sheets = studio.makes()
    rates(sheets[0], lambda row, deserved: {7: 6, 9: "good"}.get(row[0].row, deserved))
    with pytest.raises(Refusal) as refusal:
        preview_sheets(studio.board_workspace, sheets[:2], NOW)
    assert str(refusal.value).splitlines() == [
        "sheet-R1.xlsx, row 7: the rating must be a number from 1 to 5, or failed, not “6”.",
        "sheet-R1.xlsx, row 9: the rating must be a number from 1 to 5, or failed, not “good”.",
        "sheet-R2.xlsx has no ratings yet.",
    ]
    twin = sheets[2].with_name("twin.xlsx")
    twin.write_bytes(rates(sheets[2]).read_bytes())
    with pytest.raises(Refusal, match="did two people use one sheet"):
        preview_sheets(studio.board_workspace, [sheets[2], rates(twin, lambda row, _: 1)], NOW)
    with pytest.raises(Refusal, match="different tests"):
        preview_sheets(studio.board_workspace, [sheets[2], studio.makes()[1][0]], NOW)
    with pytest.raises(Refusal, match="No key in this workspace"):
        preview_sheets(BoardWorkspace(studio.clips), sheets[2:3], NOW)


def test_a_round_that_gives_a_product_away_cannot_claim_to_be_blind(studio):
    first, _ = studio.makes(raters="1")
    (studio.clips / "Birch/Birch_s00.wav").write_bytes(b"RIFF LIST ISFT Birch 3")
    with pytest.raises(Refusal, match=r"lacks: identities hidden.*Birch is in the text or tags of Birch_s00.wav"):
        studio.forecast()
    other = studio.forecast(source="Another panel", held_out="0", public_endpoint="no")
    assert list(other.safeguards.values()) == [False, False, True, False]
    (studio.clips / "Birch/Birch_s00.wav").unlink()
    second, _ = studio.makes(raters="1")
    assert (second.round, second.source_id) == (2, first.source_id)
    assert not set(first.held_out) & set(second.held_out)


def test_an_alias_in_the_catalogue_and_the_seller_give_a_product_away(studio):
    write(studio.root, "prices/p.jsonl", [price(product="Aster", seller="Quillon Ltd")])
    with Workspace(studio.root) as workspace, workspace.database.write() as session:
        session.add(Name(id=1, kind="product", key="birch", spelling="Birch"))
        session.flush()
        session.add(Name(id=2, kind="product", key="betula", spelling="Betula", alias_of=1))
    (studio.clips / "Birch/Birch_s00.wav").write_bytes(b"RIFF\0ISFT\0betula\0 3")
    (studio.clips / "Aster/Aster_s01.wav").write_bytes(b"RIFF\0IART\0QUILLON\0 3")
    forecast = studio.forecast()
    assert [warning.split()[0] for warning in forecast.warnings] == ["Quillon", "Betula"]
    assert forecast.safeguards["identities_hidden"] is False


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"worst": "5", "best": "1"}, "a higher natural is better"),
        ({"raters": "2.5"}, "Raters: must be a whole number"),
        ({"tested_at": "2026-07-26"}, "must be a day up to 2026-07-25"),
        ({"question": " ", "metric": ""}, "Still needed: metric and question"),
        ({"conditions": "a = 1, b = 2"}, "Conditions: "),
    ],
)
def test_a_design_that_cannot_work_is_refused(studio, texts, cause):
    with pytest.raises(Refusal, match=cause):
        studio.forecast(**texts)


def test_a_refusal_leaves_nothing_behind(studio):
    with pytest.raises(Refusal, match="outside the folder of outputs"):
        studio.makes(within=studio.clips)
    (studio.clips / "Birch").rename(studio.clips / "Brich")
    with pytest.raises(Refusal, match="Brich is not named after one candidate"):
        studio.makes()
    assert (read_keys(studio.root), studio.board_workspace.files.register.sources) == ([], {})
    assert sorted(path.name for path in studio.root.parent.iterdir()) == ["clips", "workspace"]


@given(st.integers(2, 30), st.integers(1, 50), st.integers().map(Random))
def test_the_held_out_set_rotates_through_every_script(size, per_cent, chance):
    scripts, rounds = [str(number) for number in range(size)], []
    for _ in range(size):
        rounds.append(drawing.hold_out(scripts, drawing.how_many_held_out(scripts, per_cent, rounds), rounds, chance))
    assert all(held and not set(held) & set(before) for before, held in pairwise(rounds))
    assert {script for held in rounds for script in held} == set(scripts)
