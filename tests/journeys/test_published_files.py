"""Leaderboards and votes, as their sources publish them, reach a verdict in the window. All figures are invented."""

from datetime import UTC, datetime

import pytest

from ledger.boards.scoring import BoardWorkspace
from tests.core.builders import board, metric, write
from tests.support.editors import Editor

TODAY = f"{datetime.now(UTC):%Y-%m-%d}"
TOLD = {"Origin": "judge", "Kind of claim": "Measured", "Conflict of interest": "None", "Tested on": TODAY}
LEADERBOARD = """\
,win_rate,standard_error,n_total
aster_1,50.0,0.0,805
birch-2-20240229,27.45,1.57,805
cobbet,15.2,1.26,805
"""
VOTES = "left,right,winner,worker\n" + "".join(
    f"aster_1,Birch 2,{'right' if number % 4 == 0 else 'left'},w{number % 7}\n" for number in range(28)
)


def test_names_baselines_and_votes(person, root, tmp_path):
    rates = [metric(id=name, unit="%", unacceptable=0, sufficient=100, weight=0.5) for name in ("win rate", "liked")]
    write(root, "boards/chat.toml", board(["Aster 1", "Birch 2"], metrics=rates))
    (tmp_path / "judge.csv").write_text(LEADERBOARD)
    (tmp_path / "votes.csv").write_text(VOTES)
    editor = Editor(person, root)

    dialog = editor.opens("import_file", "chat", tmp_path / "judge.csv")
    editor.registers(dialog.columns.source, "Judge")
    editor.details(TOLD | {"Version": "1", "Baseline": "aster_1"})
    editor.presses(dialog.details.names.accept_all)
    editor.previews()
    editor.presses(dialog.back_button)
    editor.previews(add=False)
    assert dialog.outcome.products["cobbet"].isChecked()
    assert editor.goes_on() == ""

    dialog = editor.opens("import_file", "chat", tmp_path / "votes.csv")
    editor.sets(dialog.columns.source.pick, "Judge")
    editor.details(TOLD | {"Version": "1", "Metric": "liked"})
    assert editor.goes_on() == "Still needed: reference."
    editor.fills({"Reference": "Birch 2"})
    editor.previews()
    assert editor.goes_on() == ""

    products = BoardWorkspace(root).scorer.score("chat", datetime.now(UTC)).products
    scored = {each.product: each.metrics for each in products}
    assert [each.score for each in scored["Aster 1"]] == [50, 75]
    assert (scored["Aster 1"][0].low, scored["Birch 2"][0].low) == (50, pytest.approx(27.45 - 1.963 * 1.57, abs=0.01))
    assert scored["cobbet"][0].score == pytest.approx(15.2)
