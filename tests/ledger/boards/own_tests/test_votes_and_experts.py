from pathlib import Path
from random import Random

import openpyxl
import pytest
from scipy.stats import kendalltau

from core.stats.concordance import concordance, kendall_tau
from ledger.boards.own_tests.keys import read_keys
from ledger.boards.own_tests.making import make_test
from ledger.boards.own_tests.unblinding import import_sheets, own_tests, preview_sheets
from ledger.errors import Refusal
from tests.core.builders import board, metric, write
from tests.ledger.boards.editing.desk import NOW, TOLD, published
from tests.ledger.boards.own_tests.studio import FORM

MERITS = {"Aster": (3, 3, 3, 3, 1, 3), "Birch": (2, 2, 1, 2, 2, 3), "Cobbet": (1, 1, 2, 1, 3, None)}


def sheets_for(desk, **texts):
    liked = metric(id="liked", unit="%", unacceptable=0, sufficient=100)
    write(desk.root, "boards/kettles.toml", board(list(MERITS), metrics=[liked]))
    for product, merits in MERITS.items():
        (folder := desk.root.parent / "clips" / product).mkdir(parents=True)
        for script, merit in enumerate(merits):
            (folder / f"s{script}.txt").write_text(str(merit or ""))
    form = FORM | {"outputs": str(folder.parent), "metric": "liked", "held_out": "0"} | texts
    make_test(desk.board_workspace, "kettles", form, NOW, desk.root.parent, Random(1))
    return sorted(Path(read_keys(desk.root)[0].folder).glob("*.xlsx"))


def fills(path, answer):
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=6):
        assert not any(product in str(cell.value) for cell in row for product in MERITS)
        row[-1].value = answer(*(int((path.parent / cell.value).read_text()) for cell in row[3:-1]))
    book.save(path)
    return path


def test_blind_votes_become_chances_and_a_failed_run_loses(desk):
    sheets = sheets_for(desk, design="pairs", reference="Birch")
    with pytest.raises(Refusal, match="must be A, B or tie"):
        preview_sheets(desk.board_workspace, [fills(sheets[0], lambda a, b: 3)], NOW)
    for path in sheets:
        fills(path, lambda a, b: "a" if a > b else "B" if b > a else "tie")
    for some in (sheets[:2], sheets[2:]):
        import_sheets(desk.board_workspace, preview_sheets(desk.board_workspace, some, NOW), NOW)
    scored = {each.product: each.metrics[0] for each in desk.board_workspace.scorer.score("kettles", NOW).products}
    assert scored["Cobbet"].score < scored["Birch"].score == 50 < scored["Aster"].score
    assert scored["Cobbet"].counted[0].row.sample_units == 5 * 6 * 2
    assert scored["Aster"].bounds == "ci95"


def test_experts_check_the_board_and_never_enter_it(desk):
    sheets = sheets_for(desk, design="ranking", raters="3")
    version = desk.board_workspace.files.boards["kettles"][0].candidates[0].version
    told = TOLD | {"metric": "liked", "unit": "%", "version": version, "tested_at": "2026-07-20"}
    desk.imports("product,value\nAster,80\nBirch,40\nCobbet,60\n", facts=told)
    before = desk.state()
    unranked = published(desk)
    filled = [fills(path, lambda merit: 4 - merit) for path in sheets]
    import_sheets(desk.board_workspace, preview_sheets(desk.board_workspace, filled, NOW), NOW)
    assert desk.state().items() > before.items()
    ranked = published(desk)
    (round_,) = ranked["experts"]
    assert (round_["tau"], round_["among_experts"], round_["experts"]) == (0.333333333, 1, 3)
    assert ranked["products"] == unranked["products"]
    (stored,) = (desk.root / "observations/experts/kettles").iterdir()
    assert "R1" not in stored.read_text()
    (test,) = own_tests(desk.board_workspace, "kettles", NOW)
    figures = test.agreement.figures
    assert [each.product for each in test.agreement.products] == ["Aster", "Birch", "Cobbet"]
    assert (figures.tau, figures.among_experts, figures.experts) == (pytest.approx(1 / 3), 1, 3)
    assert figures.ends[0] < 0 < figures.ends[1]


def test_tau_is_scipys_and_its_interval_covers():
    chance, board_order = Random(3), list(range(6))

    def expert():
        return [round(chance.gauss(place, 2)) for place in board_order]

    many = [expert() for _ in range(3000)]
    assert all(
        kendall_tau(a, b) == pytest.approx(kendalltau(a, b)[0]) for a, b in zip(many[:20], many[20:40], strict=True)
    )
    truth = sum(kendall_tau(board_order, each) or 0 for each in many) / len(many)
    ends = [concordance(board_order, many[at : at + 5]).ends for at in range(0, 3000, 5)]
    assert sum(low <= truth <= high for low, high in ends) / len(ends) > 0.92
