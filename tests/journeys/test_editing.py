"""An editor makes a board and fills it, without a terminal."""

import json
import subprocess
import sys
import tomllib
from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QTableView, QWidget

from core.files.text import write_atomically
from ledger.workspace.manifest import set_publisher
from tests.ledger.boards.editing.desk import BOARD, Desk
from tests.support.editors import Editor

TODAY = datetime.now(UTC).date()
TOLD = {"Origin": "lab", "Kind of claim": "Measured", "Conflict of interest": "None", "Tested on": str(TODAY)}


def soon():
    return datetime.now(UTC) + timedelta(seconds=5)


def assert_usable(dialog):
    assert dialog.width() <= 1366
    assert dialog.height() <= 720
    for part in dialog.findChildren(QWidget):
        if part.isVisible() and isinstance(part, QLineEdit | QComboBox | QTableView | QAbstractButton):
            assert part.accessibleName() or part.text(), part


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url.toString())


def test_making_and_revising_a_board(person, root):
    desk, editor = Desk(root), Editor(person, root)
    dialog = editor.opens("new_board")
    person.types("<b>Fans</b>")
    editor.fills({"Category": "Hardware"})
    person.presses("Return")
    assert "Job: " in dialog.problem.text()
    editor.fills({"Job": "Cool a room"})
    dialog.tabs.setCurrentIndex(2)
    editor.presses(dialog.candidates.add_button)
    person.types("Gale")
    person.presses("Tab")
    person.types("2.10")
    dialog.tabs.setCurrentIndex(3)
    editor.presses(dialog.requirements.add_button)
    editor.fills({"Feature": "speeds", "Comparison": "is at least", "Value": "3"})
    assert_usable(dialog)
    assert editor.goes_on() == ""
    board = desk.board_workspace.files.boards["b-fans-b"][0]
    assert (board.title, board.workload, board.candidates[0].version) == ("<b>Fans</b>", None, "2.10")
    assert (board.metrics[0].id, board.requirements) == ("performance", {"speeds": {"min": 3}})

    write_atomically(root / "snapshots/2026-07-01/kettles.json", json.dumps({"definition": tomllib.loads(BOARD)}))
    dialog = editor.opens("edit_board", "kettles")
    dialog.tabs.setCurrentIndex(1)
    assert not editor.box("Sufficient").isEnabled()
    editor.presses(dialog.revise_button)
    editor.fills({"Sufficient": "180", "Weight": "90"})
    assert "not 90%" in editor.goes_on()
    editor.fills({"Weight": "100"})
    assert editor.goes_on() == ""
    board = desk.board_workspace.files.boards["kettles"][0]
    assert (board.revision, board.metrics[0].sufficient) == (2, 180)


def test_single_entries_and_the_price_sheet(person, root):
    desk, editor = Desk(root), Editor(person, root)
    assert_usable(editor.opens("add", "evidence", "kettles", "Aster"))
    person.types("1,234")
    editor.fills(TOLD | {"Source": "The Lab"})
    assert "could be 1234 or 1.234" in editor.goes_on()
    editor.fills({"Value": "234"})
    assert editor.goes_on() == ""
    editor.opens("correct", "evidence", *desk.board_workspace.files.evidence.lines)
    editor.fills({"Value": "243"})
    assert editor.goes_on() == ""
    assert desk.counted(soon()) == {"Aster": 243}
    editor.opens("retract", "evidence", list(desk.board_workspace.files.evidence.lines)[-1])
    assert editor.goes_on() == ""
    assert desk.counted(soon()) == {}

    editor.opens("add", "prices", "kettles", "Aster")
    offer = {
        "Plan": "retail",
        "Seller": "Shop",
        "Kind of price": "Street",
        "Source": "The Lab",
        "Delivered price": "40",
    }
    editor.fills(offer | {"Link": "https://shop.example/aster", "Verified on": str(TODAY - timedelta(days=9))})
    assert editor.goes_on() == ""
    sheet, browser = editor.opens("verify_prices", "kettles"), Browser()
    editor.presses(editor.box("Add a price for Birch"))
    editor.fills(offer | {"Link": "file:///etc/hostname"})
    assert editor.goes_on() == ""
    editor.waits()
    aster, birch = sheet.rows.values()
    QDesktopServices.setUrlHandler("https", browser, "open")
    editor.presses(aster.link)
    QDesktopServices.unsetUrlHandler("https")
    assert (browser.opened, birch.link.isEnabled()) == (["https://shop.example/aster"], False)
    assert "No price is marked" in editor.goes_on()
    editor.sets(aster.amounts["delivered_price"], "35.50")
    assert_usable(sheet)
    assert editor.goes_on() == ""
    assert desk.costs(soon()) == {"Aster": 35.5, "Birch": 40}
    editor.opens("correct", "prices", desk.board_workspace.files.prices_by_product["Birch"][-1].id)
    editor.fills({"Delivered price": "44", "Reason": "Postage"})
    assert (editor.goes_on(), desk.costs(soon())["Birch"]) == ("", 44)
    editor.opens("retract", "prices", desk.board_workspace.files.prices_by_product["Birch"][-1].id)
    assert (editor.goes_on(), desk.costs(soon())) == ("", {"Aster": 35.5})


def test_a_price_takes_the_boards_unit_and_the_last_offer(person, root):
    desk, editor = Desk(root), Editor(person, root)
    write_atomically(root / "boards/kettles.toml", f'{BOARD}\n[workload]\nunit = "litre"\nlow = 1\nbase = 10\n')
    assert not editor.opens("add", "prices", "kettles", "Aster").same_offer.isVisible()
    editor.fills({"Plan": "hire", "Seller": "Shop", "Kind of price": "Tariff", "Source": "The Lab"})
    editor.fills({"Price per unit": "0.5"})
    assert editor.goes_on() == ""
    editor.presses(editor.opens("add", "prices", "kettles", "Birch").same_offer)
    editor.fills({"Price per unit": "0.25"})
    assert (editor.goes_on(), desk.costs(soon())) == ("", {"Aster": 60, "Birch": 30})


def test_an_empty_board_takes_the_files_products_and_opens_at_its_method(person, root):
    desk, editor = Desk(root), Editor(person, root)
    write_atomically(root / "boards/kettles.toml", BOARD.partition("# The shortlist.")[0])
    editor.opens("import_file", "kettles", desk.file("product,boil\nAster,247\nBirch,260\n"))
    editor.details(TOLD | {"Source": "The Lab", "Version": "2"})
    editor.previews(add=False)
    assert (editor.goes_on(), desk.counted(soon())) == ("", {"Aster": 247, "Birch": 260})
    assert editor.opens("edit_board", "kettles", "method").focusWidget() is editor.box("Method")


def test_a_panel_is_known_by_its_respondents_and_its_groups_are_listed(person, root):
    desk, editor = Desk(root), Editor(person, root)
    answers = "respondent,age,product,liking\nr1,young,Aster,7\nr2,old,Aster,5\n"
    columns = editor.opens("import_file", "kettles", desk.file(answers)).columns
    editor.maps({"age": "Group, raked"})
    assert (columns.holds.value(), columns.rows["age"].name.text()) == ("raw", "young = ; old = ")


def test_after_a_new_price_it_is_the_one_to_correct_and_publishing_clears_the_change(person, root):
    Desk(root)
    editor = Editor(person, root)
    screen = editor.window.go_to("Boards", "kettles")
    person.waits_until(lambda: screen.watch.shown and screen.survey.prospects)
    cost = screen.page.open_tab("Cost")
    offer = {"Plan": "retail", "Seller": "Shop", "Kind of price": "Street", "Source": "The Lab"}
    for days, amount in ((2, 40), (1, 45)):
        editor.opens("add", "prices", "kettles", "Aster")
        editor.fills(offer | {"Delivered price": str(amount), "Verified on": str(TODAY - timedelta(days=days))})
        assert editor.goes_on() == ""
        person.waits_until(lambda: len(cost.offers.records) == 3 - days)  # noqa: B023
    assert cost.offers.current().price.delivered_price == 45
    person.waits_until(lambda: screen.survey.changes)
    set_publisher(root, "The Desk", "desk@example.org", "")
    publishing = person.goes_to("Publishing")
    person.waits_until(publishing.publish_button.isEnabled)
    publishing.publish_button.click()
    person.waits_until(lambda: "Published 1 board and 0 ledger rows." in publishing.outcome.text())
    person.settles()
    person.goes_to("Boards")
    person.waits_until(lambda: not screen.survey.changes)


def test_importing_correcting_and_taking_back(person, root):
    desk, editor = Desk(root), Editor(person, root)
    content = "Чайники\n\nKettle;Time\nAster;1,234\nЧайник;300\n"
    dialog = editor.opens("import_file", "kettles", desk.file(content.encode("cp1251")))
    assert "Encoding" in editor.goes_on()
    editor.fills({"Encoding": "Чайники", "Source": "The Lab"})
    assert "No column holds the values" in editor.goes_on()
    editor.maps({"Time": "Values of boil"})
    assert_usable(dialog)
    editor.details(TOLD, ["1234"])
    assert editor.goes_on() == "Still needed: version."
    editor.fills({"Version": "2"})
    editor.presses(dialog.back_button)
    editor.details({}, ["1234"])
    assert_usable(dialog)
    assert editor.previews().fates == {"counts": 2}
    assert_usable(dialog)
    assert not (root / "evidence").exists()
    assert editor.goes_on() == ""
    assert desk.counted(soon()) == {"Aster": 1234, "Чайник": 300}

    editor.opens("import_file", "kettles", desk.file(content.replace("300", "310"), "mended.csv"))
    editor.details({"Version": "2", "Tested on": str(TODAY)}, ["1234"])  # the rest is remembered
    assert editor.previews().changed == 1
    assert editor.goes_on() == ""
    assert desk.counted(soon())["Чайник"] == 310

    past = editor.opens("past_imports")
    past.table.selectRow([each.original for each in past.table.records].index("mended.csv"))
    assert editor.goes_on() == ""
    assert not past.main_button.isEnabled()
    assert desk.counted(soon())["Чайник"] == 300


def test_a_study_imported_under_a_second_name_is_asked_about(person, root):
    desk, editor = Desk(root), Editor(person, root)
    content = "product,version,metric,value,unit\nAster,2,boil,247.3,s\nBirch,1,boil,301.7,s\n"
    desk.imports(content)
    dialog = editor.opens("import_file", "kettles", desk.file(content.replace(".3", ""), "reprint.csv"))
    editor.details(TOLD | {"Source": "The Lab", "Origin": "magazine"})
    assert "Answer each question" in editor.goes_on()
    editor.sets(*dialog.details.picks.values(), "A separate test")
    editor.waits()
    assert editor.previews().fates == {"counts": 2}
    assert editor.goes_on() == ""

    editor.opens("add", "evidence", "kettles", "Aster")
    editor.fills(TOLD | {"Source": "The Lab", "Origin": "club", "Value": "247.3", "Standard error": "2"})
    editor.presses(editor.box("Separate test"))
    assert editor.goes_on() == ""
    assert len(desk.board_workspace.scorer.score("kettles", soon()).products[0].metrics[0].counted) == 3


def test_marking_the_values_proposes_the_boards_unit_and_their_standard_errors(person, root):
    desk, editor = Desk(root), Editor(person, root)
    editor.opens("import_file", "kettles", desk.file("Kettle,Time (ms),standard_error\nAster,247000,1000\n"))
    editor.maps({"Time (ms)": "Values of boil"})
    editor.details(TOLD | {"Source": "The Lab", "Version": "2"})
    editor.previews()
    assert editor.goes_on() == ""
    (row,) = desk.board_workspace.files.evidence_by_subject["Aster", "boil"]
    assert (row.value, row.unit, row.uncertainty.high) == (247, "s", 248.95996)


def test_a_mended_file_is_asked_for_what_its_rows_lack(person, root):
    desk, editor = Desk(root), Editor(person, root)
    content = "product,plan,seller,kind,currency,region,delivered price\nAster,retail,Shop,{},USD,US,30\n"
    editor.opens("import_file", "kettles", desk.file(content.format("unheard of")))
    editor.details({})
    desk.file(content.format("street"))
    assert editor.goes_on() == "Still needed: source and verified on."
    editor.fills({"Source": "The Lab", "Verified on": str(TODAY)})
    assert editor.previews().to_write == 1


def test_the_dialogs_load_no_heavy_library():
    dialogs = ("board.editor", "entries", "importing.dialog", "own_tests.listing", "past_imports", "price_sheet")
    check = "".join(f"import desktop.editing.{name}; " for name in dialogs)
    check += "import sys; sys.exit(len({'numpy', 'scipy', 'openpyxl'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-P", "-c", check]).returncode == 0
