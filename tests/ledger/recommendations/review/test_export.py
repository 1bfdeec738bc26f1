import csv
import json
from dataclasses import replace

import openpyxl
import pytest

from ledger.errors import Refusal
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.export import export_rows
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.sheet import open_sheet
from ledger.workspace.editing import update_toml
from tests.support.pages import proposed

HOSTILE = {
    "product": '=HYPERLINK("http://x.example","café")',
    "job": "@SUM(A1);=1+1",
    "reviewer": "-2+3",
    "date": "2015-11",
}


@pytest.fixture
def exported(workspace, tmp_path):
    aster = proposed(workspace)["Aster Boil 2"]
    accept(workspace, aster, "Ada", replace(open_sheet(workspace, 1, Filter()).items[0].fields, **HOSTILE))

    def export(name):
        assert export_rows(workspace, tmp_path / name) == 1
        return tmp_path / name

    return export


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_cells_cannot_be_formulas(exported):
    [row] = read_csv(exported("rows.csv"))
    assert [row[name] for name in ("product", "job", "reviewer")] == [
        "'" + HOSTILE[n] for n in ("product", "job", "reviewer")
    ]
    assert "sample" not in row


def test_xlsx_cells_are_all_text(exported):
    header, row = openpyxl.load_workbook(exported("rows.xlsx")).active.rows
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert {name: (cells[name].value, cells[name].data_type) for name in HOSTILE} == {
        n: (v, "s") for n, v in HOSTILE.items()
    }


def test_a_samples_exports_say_so(workspace, exported):
    update_toml(workspace.root, "workspace.toml", {"sample": True})
    assert read_csv(exported("rows.csv"))[0]["sample"] == "SAMPLE"
    assert json.loads(exported("rows.jsonl").read_bytes())["sample"] == "SAMPLE"
    assert openpyxl.load_workbook(exported("rows.xlsx")).active["A2"].value == "SAMPLE"


def test_an_unknown_ending_is_refused(exported):
    with pytest.raises(Refusal, match=r"\.csv, \.xlsx, \.jsonl"):
        exported("rows.pdf")
