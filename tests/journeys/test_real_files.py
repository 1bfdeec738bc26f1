"""Real files become boards through the window, unedited. Every date and price typed here is invented."""

import csv
import json
from datetime import UTC, datetime
from statistics import fmean

import openpyxl
import pytest
import yaml

from ledger.boards.scoring import BoardWorkspace
from ledger.workspace.manifest import create_workspace
from tests.support.commands import shared
from tests.support.editors import Editor

pytestmark = pytest.mark.long

TODAY = f"{datetime.now(UTC):%Y-%m-%d}"
INVENTED = {"Tested on": TODAY, "Conditions": "test date = invented"}
TOLD = {"Version": "as tested", "Origin": "publisher", "Kind of claim": "Measured", "Conflict of interest": "Unknown"}


@pytest.fixture
def sample_root(tmp_path):
    create_workspace(tmp_path / "old", sample=True)
    return tmp_path / "old"


def starts(editor, path, source):
    dialog = editor.opens("import_file", None, path)
    editor.registers(dialog.columns.source, source)
    return dialog


def counted(root, board_id, as_of=None):
    """The values that the board counts, by product and metric."""
    result = BoardWorkspace(root).scorer.score(board_id, as_of or datetime.now(UTC))
    return {(p.product, m.metric.id): row.value for p in result.products for m in p.metrics for row in m.counted}


def csv_rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def test_hand_kept_spreadsheets(person, sample_root):
    folder = shared("data", "spreadsheets")
    editor = Editor(person, sample_root)
    for journey in (three_d_mark, geekbench, one_gpu, several_gpus, nbench, open_asr):
        journey(editor, folder, sample_root)
    assert BoardWorkspace(sample_root).faults() == []


def three_d_mark(editor, folder, root):
    path = folder / "3Dmark_3dmark.csv"
    starts(editor, path, "3DMark sheet")
    # A computer's name is repeated, so its graphics card is part of the product.
    editor.maps({"gpu": "Product", "cpu_ghz": ("clock", "GHz"), "3DMark_Vantage_mark": ("vantage", "points")})
    editor.makes_board("Graphics", [("1", "3"), ("200", "20000")])
    editor.details(TOLD | INVENTED, ["The number counts"])
    editor.previews()
    assert editor.goes_on() == ""
    expected = {}
    for row in csv_rows(path, ";"):
        product = f"{row['computer']} {row['gpu']}"
        expected[product, "clock"] = float(row["cpu_ghz"].replace(",", "."))
        if row["3DMark_Vantage_mark"]:
            expected[product, "vantage"] = float(row["3DMark_Vantage_mark"][1:])
    assert counted(root, "graphics") == expected


def geekbench(editor, folder, root):
    path = folder / "geekbench_geekbench.xlsx"
    dialog = starts(editor, path, "Geekbench sheet")
    assert dialog.columns.sheet.count() == 6
    scores = {
        "Geekbench 4 Multi-core": ("multi", "points"),
        "JetStream 1.1": ("jet", "points"),
        "kraken": ("kraken", "ms"),
    }
    editor.maps({"GPU": "Product"} | scores)
    editor.makes_board("Devices", [("500", "15000"), ("10", "200"), ("20000", "800")])
    editor.details(TOLD | INVENTED)
    assert "row 36 (one cell of text)" in " ".join(editor.previews().notes)
    assert editor.goes_on() == ""
    expected = {
        (" ".join(filter(None, (row[0], row[3]))), metric): row[place]
        for row in openpyxl.load_workbook(path, data_only=True)["2020"].iter_rows(min_row=4, values_only=True)
        for metric, place in (("multi", 8), ("jet", 15), ("kraken", 20))
        if row[0] and row[place] is not None
    }
    assert counted(root, "devices") == expected


def one_gpu(editor, folder, root):
    path = folder / "llm_ollama_GPU.csv"
    starts(editor, path, "Ollama sheet")
    editor.maps({"llama3.2:3b": ("small", "tokens/s"), "llama3.1:70b": ("large", "tokens/s")})
    editor.makes_board("Cards", [("5", "100"), ("0.5", "20")])
    editor.details(TOLD | INVENTED)
    editor.previews()
    assert editor.goes_on() == ""
    columns = {"small": "llama3.2:3b ", "large": "llama3.1:70b"}
    cells = {(row["GPU"], metric): row[heading] for row in csv_rows(path) for metric, heading in columns.items()}
    assert counted(root, "cards") == {key: float(cell) for key, cell in cells.items() if cell not in ("", "-")}


def several_gpus(editor, folder, root):
    path = folder / "llm_ollama_multi_GPU.csv"
    starts(editor, path, "Split sheet")
    naming = {"offload": "Product", "CPU/GPU": "Product", "date": "Not used"}
    editor.maps(naming | {"memory required": ("memory", "GiB"), "token/s": ("speed", "tokens/s")})
    editor.makes_board("Splits", [("48", "4"), ("1", "30")])
    editor.details(TOLD | INVENTED)
    assert "Answer each question" in editor.goes_on()  # two models of one size share a name
    editor.sets(editor.dialog.details.picks["repeats"], "Separate results")
    editor.previews()
    assert editor.goes_on() == ""
    values = counted(root, "splits")
    assert (values["14b 13/12/12/12", "speed"], values["14b 13/12/12/12", "memory"]) == (10.8, 15.6)
    assert (values["1.5b", "speed"], values["1.5b", "memory"]) == (158, 1.9)
    speeds = [float(row["token/s"]) for row in csv_rows(path) if row["token/s"]]
    assert sorted(value for (_, metric), value in values.items() if metric == "speed") == sorted(speeds)


def nbench(editor, folder, root):
    path = folder / "nbench_list2026.csv"
    starts(editor, path, "nbench sheet")
    editor.maps({"CPU": "Product", "Integer Index": ("integer", "index"), "SuperPI 1M": ("pi", "s")})
    editor.makes_board("Processors", [("1", "80"), ("500", "6")])
    editor.details(TOLD | {"Retrieved on": "2026-04-05"})
    assert editor.previews("2026-04-05").reasons["Expired"] > 50
    assert editor.goes_on() == ""
    rows = BoardWorkspace(root).files.evidence_by_subject
    for row in csv_rows(path):
        (found,) = rows[" ".join(f"{row['Device']} {row['CPU']}".split()), "integer"]
        assert (found.value, str(found.tested_at)) == (float(row["Integer Index"]), row["Test Date"])
    assert rows["Vobis PC Pentium II", "pi"][0].value == 496.4
    assert counted(root, "processors", datetime(2026, 4, 6, tzinfo=UTC))["HP mini 400 G9 i7 13700T", "pi"] == 6.917


def open_asr(editor, folder, root):
    path = folder / "open_asr_shortform.csv"
    starts(editor, path, "Open ASR")
    editor.maps({"RTFx": ("speed", "x"), "LS Clean WER": ("wer", "%")})
    editor.makes_board("Transcription", [("1", "1000"), ("5", "1")], "An AI service")
    editor.details(TOLD | INVENTED, ["There is no value"])
    editor.previews()
    assert editor.goes_on() == ""
    columns = {"speed": "RTFx", "wer": "LS Clean WER"}
    cells = {(row["model"], metric): row[heading] for row in csv_rows(path) for metric, heading in columns.items()}
    assert counted(root, "transcription") == {key: float(cell) for key, cell in cells.items() if cell != "-1"}


def test_a_leaderboard_in_yaml_gives_evidence_and_prices(person, sample_root):
    path = shared("data", "coding-leaderboard", "polyglot_leaderboard.yml")
    runs = yaml.safe_load(path.read_text(encoding="utf-8"))
    editor = Editor(person, sample_root)
    starts(editor, path, "Aider")
    editor.maps({"pass_rate_2": ("solved", "%")})
    editor.makes_board("Coding", [("20", "90")], "An AI service")
    editor.details(TOLD | {"Retrieved on": "2025-10-04"})
    assert editor.previews("2025-10-04").to_write == len(runs) == 69
    assert editor.goes_on() == ""
    recent = {(run["model"], "solved"): run["pass_rate_2"] for run in runs if str(run["date"]) >= "2025-08-05"}
    assert counted(sample_root, "coding", datetime(2025, 10, 4, 12, tzinfo=UTC)) == recent != {}

    editor.opens("import_file", "coding", path)
    editor.fills({"The file holds": "Prices"})
    editor.maps({"total_cost": "Monthly fee"})
    offer = {"Plan": "invented: one run a month", "Seller": "maker", "Kind of price": "Tariff", "Currency": "USD"}
    editor.details(offer, ["There is no value"])
    assert "cannot be read" in editor.goes_on()  # a cost of 0 is not known, and a blank is not free
    editor.sets(editor.dialog.details.skip_faulty, True)
    editor.previews("2025-10-04")
    assert editor.goes_on() == ""
    fees = sorted(float(line.row.monthly_fee) for line in BoardWorkspace(sample_root).files.prices.lines.values())
    assert fees == sorted(run["total_cost"] for run in runs if run.get("total_cost"))


def test_raw_ratings_become_rows_with_their_observations(person, sample_root):
    path = shared("data", "listening-test", "ratings.csv")
    editor = Editor(person, sample_root)
    dialog = starts(editor, path, "Voice Conversion Challenge")
    assert dialog.columns.holds.currentText().startswith("Raw ratings")
    editor.makes_board("Voices", [("1", "5"), ("1", "4")], "An AI service", unit="points")
    editor.details(TOLD | INVENTED | {"Unit": "points"})
    assert len(editor.previews(add=False).unknown_products) == 33
    for product in ("T10", "T11"):  # each further one costs a bootstrap
        editor.sets(dialog.outcome.products[product], True)
    assert editor.goes_on() == ""

    ratings = {}
    for row in csv_rows(path):
        ratings.setdefault((row["product"], row["metric"]), []).append(int(row["value"]))
    (written,) = sample_root.glob("evidence/*.jsonl")
    rows = {(row["product"], row["metric"]): row for row in map(json.loads, written.read_text().splitlines())}
    assert {key: row["sample_units"] for key, row in rows.items()} == {key: len(each) for key, each in ratings.items()}
    assert all(row["value"] == pytest.approx(fmean(ratings[key])) for key, row in rows.items())
    best = next(
        each
        for each in BoardWorkspace(sample_root).scorer.score("voices", datetime.now(UTC)).products
        if each.product == "T10"
    )
    interval = best.metrics[0].counted[0].interval
    assert (interval.low, interval.high) == pytest.approx((4.06, 4.31), abs=0.02)
