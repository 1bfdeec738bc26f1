"""From a number to its rows, trials, a conflict between editors, and a blind test: all in the real window."""

import json
from datetime import UTC, datetime
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit

from tests.core.builders import SOURCES, board, metric, price, row, two_origins, write
from tests.journeys.test_boards import cells, dated
from tests.journeys.test_editing import assert_usable
from tests.ledger.boards.own_tests.studio import rates, set_up
from tests.support.editors import Editor


def write_board(root):
    """Maple is Best, at 60 a year, until its price lapses. Willow costs 30 whatever the use."""
    write(root, "rights/sources.json", {"sources": SOURCES})
    write(root, "boards/one.toml", board(["Maple", "Willow"], metrics=[metric(yields="pages")]))
    rows = two_origins("Maple", 80, 90, **dated(10)) + two_origins("Willow", 50, 60, **dated(20))
    write(root, "evidence/e.jsonl", rows)
    metered = price("p1", None, product="Maple", unit="hour", unit_price="0.10", **dated(25))
    write(root, "prices/p.jsonl", [metered, price("p2", "30", product="Willow", **dated(1))])


def picks_files(person, *paths):
    assert isinstance(person.dialog, QFileDialog)
    typed = str(paths[0]) if len(paths) == 1 else " ".join(f'"{path.name}"' for path in paths)
    person.dialog.setDirectory(str(paths[0].parent))
    person.dialog.findChild(QLineEdit, "fileNameEdit").setText(typed)
    person.dialog.accept()


def test_every_number_opens_its_rows_and_trials_move_the_verdict(person, root):
    write_board(root)
    before = {path: path.read_bytes() for path in root.glob("[!.]*/*")}
    editor = Editor(person, root)
    screen = editor.window.go_to("Boards", "one")
    page = screen.page

    def verdict_is(headline):
        person.waits_until(lambda: page.verdict.headline.text().startswith(headline) and screen.watch.follow_up)

    def chooses(tab, words):
        view = page.open_tab(tab)
        view.table.select([words in " ".join(line) for line in cells(view.table)].index(True))
        return view

    def subjects():
        assert page.evidence.isVisible()
        return [each.product for each in page.evidence.subjects.records]

    verdict_is("Maple is the best")
    editor.presses(chooses("Value for money", "Willow").show_rows)
    assert subjects() == ["Willow"]
    person.waits_until(lambda: [line[1] for line in cells(page.evidence.rows)] == ["Willow-m-1", "Willow-m-2"])
    editor.presses(chooses("Value for money", "Willow").show_cost)
    assert (page.cost.isVisible(), page.cost.products.current().product) == (True, "Willow")
    chooses("How firm", "Without Maple-m-1")
    person.presses("Return")
    assert subjects() == ["Maple"]
    editor.presses(chooses("Expiries", "expires for Willow").show_rows)
    assert subjects() == ["Willow"]
    editor.presses(chooses("Expiries", "stale for Maple").show_rows)
    assert (page.cost.isVisible(), page.cost.products.current().product) == (True, "Maple")

    trial = page.open_tab("What if")
    trial.workload.setFocus()
    person.presses("Ctrl+A")
    person.types("100")
    verdict_is("Willow is the")
    assert "the workload is 100 hour a month" in page.what_if_notice.text()
    person.presses("Escape")
    verdict_is("Maple is the best")
    editor.sets(trial.product, "Willow")
    trial.value.setFocus()
    person.presses("Ctrl+A")
    person.types("95")
    person.presses("Return")
    verdict_is("No winner yet. Shortlist: Maple and Willow")
    assert "Willow measures 95 pt on m" in page.what_if_notice.text()
    editor.presses(trial.forget)
    verdict_is("Maple is the best")
    assert not page.verdict.what_if.isVisible()
    assert {path: path.read_bytes() for path in root.glob("[!.]*/*")} == before


def test_the_overview_names_a_conflict_and_a_near_miss_and_keeps_both_sides(person, root):
    write_board(root)
    ours, theirs = (json.dumps(row(name, product=name, **dated(1))) for name in ("Maple", "willow"))
    write(root, "evidence/new.jsonl", ["<<<<<<< HEAD", ours, "=======", theirs, ">>>>>>> theirs"])
    editor = Editor(person, root)
    overview = person.goes_to("Boards").overview
    person.waits_until(lambda: len(cells(overview.files)) == 2)
    overview.tabs.setCurrentIndex(overview.tabs.count() - 1)
    conflict, doubt = cells(overview.files)
    assert (conflict[1], "conflict markers" in conflict[2]) == ("evidence/new.jsonl, line 1", True)
    assert doubt[2].startswith('"willow" is not quite "Willow"')
    editor.presses(overview.keep_both)
    person.waits_until(lambda: len(cells(overview.files)) == 1)
    assert (root / "evidence/new.jsonl").read_text(encoding="utf-8").splitlines() == [ours, theirs]
    assert "Not scored" not in cells(overview.verdicts)[0][1]


def test_a_blind_test_from_a_folder_of_clips_to_a_best(person, root, tmp_path):
    clips = set_up(root)
    write(root, "rights/sources.json", {"sources": SOURCES})
    write(root, "prices/p.jsonl", [price(name, product=name, **dated(1)) for name in ("Aster", "Birch")])
    editor = Editor(person, root)
    page = editor.window.go_to("Boards", "voices").page
    person.waits_until(page.verdict.headline.text)
    editor.presses(page.open_tab("Evidence").own_tests)
    person.waits_until(lambda: person.dialog)
    editor.waits()
    tests = editor.dialog
    editor.presses(tests.main_button)
    assert "Still needed: folder of outputs" in editor.goes_on()
    editor.presses(editor.dialog.browse)
    picks_files(person, clips)
    editor.fills({"Question": "How natural is it?", "Made as any customer would": "Yes", "Raw ratings": "We publish"})
    editor.fills({"Outputs made on": dated(0)["tested_at"]})
    assert editor.goes_on() == ""
    assert (editor.dialog.forecast.warnings, set(editor.dialog.forecast.safeguards.values())) == ([], {True})
    assert_usable(editor.dialog)
    editor.presses(editor.dialog.main_button)
    picks_files(person, tmp_path)
    person.waits_until(lambda: tests.table.records)
    assert cells(tests.table) == [
        ["Our tests: Voices", "1", "natural", str(datetime.now(UTC).date()), "2", "0", "0 of 5"]
    ]
    assert_usable(tests)

    sheets = [rates(path) for path in Path(tests.table.current().key.folder).glob("*.xlsx")]
    editor.presses(tests.bring_in)
    picks_files(person, *sheets)
    editor.waits()
    assert [(line[0], line[2]) for line in sorted(cells(editor.dialog.table))] == [
        ("Aster", "Counts"),
        ("Birch", "Counts"),
    ]
    assert_usable(editor.dialog)
    assert editor.goes_on() == ""
    person.waits_until(lambda: cells(tests.table)[0][-1] == "5 of 5")
    tests.reject()
    person.waits_until(lambda: page.verdict.headline.text().startswith("Aster is the"))
    person.waits_until(lambda: "✓ Identities hidden" in page.evidence.details.text())
    sources = editor.window.go_to("Sources", "our-tests-voices")
    person.waits_until(lambda: sources.form.own_test.isChecked())
    assert [each.currentText() for each in sources.form.safeguards.values()] == ["Yes"] * 4
