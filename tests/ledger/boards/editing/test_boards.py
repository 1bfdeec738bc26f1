import copy
import json
import tomllib

import pytest

from core.files.text import write_atomically
from ledger.boards.editing.board_form import TEMPLATES, template_form
from ledger.boards.editing.boards import create_board, open_board, save_board
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import BOARD


def opened_with_form(desk):
    opened = open_board(desk.root, "kettles")
    return opened, copy.deepcopy(opened.form)


def text(desk):
    return (desk.root / "boards" / "kettles.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("category", TEMPLATES)
def test_a_template_with_a_title_and_job_is_a_sound_draft(desk, category):
    form = template_form(category)
    form.settings |= {"title": "Kettles", "job": "Boil water"}
    form.candidates.append({"product": "Aster", "version": "3.10", "features": "litres = 1,5; cordless = yes"})
    assert create_board(desk.root, category, form) == "kettles-2"
    board, faults = desk.board_workspace.files.boards["kettles-2"]
    assert (faults, board.draft, board.category) == ([], True, category)
    assert (board.candidates[0].version, board.candidates[0].features) == ("3.10", {"litres": 1.5, "cordless": True})


def test_saving_changes_only_what_was_changed(desk):
    opened, form = opened_with_form(desk)
    save_board(desk.root, opened, form)
    assert text(desk) == BOARD
    form.settings["budget"], form.metrics[0]["unacceptable"] = "120", "380"
    save_board(desk.root, opened, form)
    assert text(desk) == BOARD.replace("90", "120").replace("400", "380")


def test_comments_stay_with_their_entries_as_others_come_and_go(desk):
    opened, form = opened_with_form(desk)
    del form.candidates[0]
    form.metrics[0] |= {"weight": "70", "rationale": "Timed against a pan"}
    form.metrics.append({"id": "noise", "unit": "dB", "unacceptable": "70", "sufficient": "50", "weight": "30%"})
    form.settings |= {"workload.unit": "boil", "workload.low": "30", "workload.base": "90", "draft": "yes"}
    form.requirements += [{"name": "litres", "comparison": end, "value": n} for end, n in (("min", "1"), ("max", "2"))]
    form.exchange_rates.append({"currency": "eur", "rate": "1.08", "date": "1 July 2026"})
    save_board(desk.root, opened, form)
    saved = text(desk)
    assert [line for line in BOARD.splitlines() if "#" in line] == [line for line in saved.splitlines() if "#" in line]
    assert '# Birch was recalled once.\n[[candidates]]\nproduct = "Birch"' in saved
    assert "\n\n# Speed is all that matters.\n[[metrics]]" in saved
    assert saved.index("rationale") < saved.index("noise") < saved.index("# The shortlist.")
    board = desk.board_workspace.files.boards["kettles"][0]
    assert [each.weight for each in board.metrics] == [0.7, 0.3]
    assert (board.owner, board.workload.base, board.requirements) == ("Ada", 90, {"litres": {"min": 1, "max": 2}})
    assert str(board.exchange_rates["EUR"].date) == "2026-07-01"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"weight": "60"}, "add up to 100%, not 60%"),
        ({"sufficient": "400"}, "Metric 1, Sufficient: the anchors must differ"),
        ({"sufficient": "quick"}, '"quick" is not a number'),
        ({"critical": "no"}, "mark at least one metric as critical"),
    ],
)
def test_a_board_that_could_not_be_scored_is_not_saved(desk, change, cause):
    opened, form = opened_with_form(desk)
    form.metrics[0] |= change
    with pytest.raises(Refusal, match=cause):
        save_board(desk.root, opened, form)
    assert text(desk) == BOARD


def test_a_faulty_board_can_be_mended(desk):
    write_atomically(desk.root / "boards" / "kettles.toml", BOARD.replace("1.0", "0.5").replace('"2"', "2.50"))
    opened, form = opened_with_form(desk)
    form.metrics[0]["weight"] = "100"
    save_board(desk.root, opened, form)
    assert desk.board_workspace.files.boards["kettles"][0].candidates[0].version == "2.50"


def test_another_editors_changes_are_kept_or_reported(desk):
    opened, form = opened_with_form(desk)
    write_atomically(desk.root / "boards" / "kettles.toml", BOARD.replace('"Aster"', '"Aster II"'))
    form.settings["budget"] = "100"
    save_board(desk.root, opened, form)
    assert "Aster II" in text(desk)
    form.candidates.pop()
    with pytest.raises(Refusal, match="Someone has changed this board's candidates"):
        save_board(desk.root, opened, form)


def test_published_anchors_are_frozen_until_the_revision_rises(desk):
    snapshot = json.dumps({"definition": tomllib.loads(BOARD)})
    write_atomically(desk.root / "snapshots" / "2026-07-01.2" / "kettles.json", snapshot)
    opened, form = opened_with_form(desk)
    form.settings["budget"] = "100"
    save_board(desk.root, opened, form)
    form.metrics[0]["sufficient"] = "180"
    with pytest.raises(Refusal, match="the anchors of boil have moved"):
        save_board(desk.root, opened, form)
    form.settings["revision"] = "2"
    save_board(desk.root, opened, form)
    assert desk.board_workspace.files.boards["kettles"][0].metrics[0].sufficient == 180
