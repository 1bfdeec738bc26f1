"""Two meters, a weighted panel, blind votes and experts' rankings: each to its figure, in the real window."""

from pathlib import Path

import pytest

from tests.core.builders import SOURCES, board, metric, write
from tests.journeys.test_boards import cells
from tests.journeys.test_desk import picks_files
from tests.journeys.test_editing import TODAY, TOLD, assert_usable
from tests.ledger.boards.editing.desk import Desk
from tests.ledger.boards.own_tests.test_votes_and_experts import MERITS, fills
from tests.support.editors import Editor


def shows_board(editor, board_id):
    page = editor.window.go_to("Boards", board_id).page
    editor.person.waits_until(page.verdict.headline.text)
    return page


def evidence_of(editor, page, product):
    """The value and the account of the product's only row, as the Evidence tab shows them."""
    tab = page.open_tab("Evidence")
    editor.person.waits_until(lambda: tab.subjects.records and all(each.counted for each in tab.subjects.records))
    tab.subjects.selectRow([each.product for each in tab.subjects.records].index(product))
    editor.person.waits_until(lambda: [each.row.product for each in tab.rows.records] == [product])
    return cells(tab.rows)[0][2:]


def test_a_tariff_with_two_meters_and_a_weighted_panel(person, root):
    desk = Desk(root)
    liking = metric("satisfaction", unit="points", unacceptable=1, sufficient=5)
    write(root, "boards/kettles.toml", board(["Aster"], metrics=[liking]))
    editor = Editor(person, root)
    dialog = editor.opens("new_board")
    editor.fills({"Title": "Chat", "Job": "Answer customers", "Workload unit": "1M input tokens"})
    editor.fills({"Low workload": "2", "Base workload": "10", "Further meters": "1M output tokens = 0.25"})
    dialog.tabs.setCurrentIndex(2)
    editor.presses(dialog.candidates.add_button)
    person.types("Aster")
    person.presses("Tab")
    person.types("2")
    assert editor.goes_on() == ""

    cost = shows_board(editor, "chat").open_tab("Cost")
    person.waits_until(cost.products.current)
    editor.presses(cost.add)
    person.waits_until(lambda: person.dialog)
    editor.fills({"Plan": "pay as you go", "Seller": "Maker", "Kind of price": "Tariff", "Source": "The Lab"})
    editor.fills({"Metered unit": "1M input tokens", "Price per unit": "3", "Further meters": "1M output tokens = 15"})
    assert_usable(editor.dialog)
    assert editor.goes_on() == ""
    person.waits_until(lambda: cells(cost.offers))
    assert cost.products.current().cost == 12 * (10 * 3 + 2.5 * 15) == 810
    assert "810" in cost.summary.text()
    assert "1M output tokens" in cells(cost.offers)[0][2]

    answers = [(5, 3), (5, 3), (2, 1), (2, 1), (3, 1), (3, 1)]
    lines = [f"r{number},Aster,{rating},{weight}" for number, (rating, weight) in enumerate(answers)]
    page = shows_board(editor, "kettles")
    editor.opens("import_file", "kettles", desk.file("\n".join(["respondent,product,satisfaction,weight", *lines])))
    assert editor.dialog.columns.rows["weight"].role.currentText() == "Respondent's weight"
    editor.details(TOLD | {"Source": "The Lab", "Version": "1"})
    assert editor.previews().fates == {"counts": 1}
    assert editor.goes_on() == ""

    value, account = evidence_of(editor, page, "Aster")
    assert float(value.split()[0]) == 4  # 3.33 without the weights
    assert "6 respondents; effective sample size 4.5" in account  # 10² / 22


def makes_sheets(editor, tests, outputs, folder, entries):
    rounds = len(tests.table.records)
    editor.presses(tests.main_button)
    editor.presses(editor.dialog.browse)
    picks_files(editor.person, outputs)
    editor.fills(entries | {"Question": "Which is better?", "Outputs made on": str(TODAY)})
    assert editor.goes_on() == ""
    assert_usable(editor.dialog)
    editor.presses(editor.dialog.main_button)
    picks_files(editor.person, folder)
    editor.person.waits_until(lambda: len(tests.table.records) > rounds)
    return sorted(Path(tests.table.current().key.folder).glob("*.xlsx"))


def brings_in(editor, tests, sheets):
    editor.presses(tests.bring_in)
    picks_files(editor.person, *sheets)
    editor.waits()
    assert editor.dialog.problem.text() == ""
    assert_usable(editor.dialog)
    return editor.dialog


def test_blind_votes_become_evidence_and_experts_check_the_order(person, root, tmp_path):
    write(root, "rights/sources.json", {"sources": SOURCES})
    write(root, "boards/chat.toml", board(list(MERITS), metrics=[metric("liked", unit="%")]))
    outputs = tmp_path / "outputs"
    for product, merits in MERITS.items():
        (outputs / product).mkdir(parents=True)
        for script, merit in enumerate(merits):
            (outputs / product / f"s{script}.txt").write_text(str(merit or ""))
    editor = Editor(person, root)
    page = shows_board(editor, "chat")
    editor.presses(page.open_tab("Evidence").own_tests)
    person.waits_until(lambda: person.dialog)
    editor.waits()
    tests = editor.dialog

    votes = {"Raters give": "A vote", "Reference": "Birch", "Scripts held out, %": "0"}
    votes |= {"Made as any customer would": "Yes", "Raw ratings": "We publish"}
    sheets = makes_sheets(editor, tests, outputs, tmp_path, votes)
    filled = [fills(path, lambda a, b: "A" if a > b else "B" if b > a else "tie") for path in sheets]
    assert [line[2] for line in cells(brings_in(editor, tests, filled).table)] == ["Counts"] * 3
    assert editor.goes_on() == ""
    person.waits_until(lambda: cells(tests.table)[0][-1] == "5 of 5")

    sheets = makes_sheets(editor, tests, outputs, tmp_path, {"Raters give": "An expert's ranking", "Raters": "3"})
    filled = [fills(path, lambda merit: 4 - merit) for path in sheets[:2]] + [fills(sheets[2], lambda merit: merit)]
    assert [line[0] for line in cells(brings_in(editor, tests, filled).places)] == ["Aster", "Birch", "Cobbet"]
    assert editor.goes_on() == ""
    person.waits_until(tests.agreement.text)
    assert "Agreement is 0.56 with the order of its scores" in tests.agreement.text()  # of 1, 1 and -1/3
    assert "0.11 among themselves" in tests.agreement.text()
    tests.reject()

    shown = {product: evidence_of(editor, page, product) for product in MERITS}
    assert "Chance of beating Birch, from 60 votes" in shown["Aster"][1]
    chances = {product: float(value.rstrip(" %")) for product, (value, _) in shown.items()}
    odds = {product: chance / (100 - chance) for product, chance in chances.items()}
    assert chances["Birch"] == 50
    # A Bradley-Terry fit expects of each product just the wins that it had with each rater, over the six scripts.
    wins = [sum(6 * odds[one] / (odds[one] + odds[other]) for other in odds if other != one) for one in odds]
    assert wins == pytest.approx([9.5, 5.5, 3], abs=0.02)
