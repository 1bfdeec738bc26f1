"""A checker's work, through the real window and by keys alone."""

import csv
import json

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLabel, QLineEdit

from desktop.screens import SCREENS
from ledger import jobs
from ledger.pages.listing import list_pages
from ledger.review import browse
from ledger.review.decide import accept
from ledger.sample.build import create_sample
from ledger.store.tables import now
from ledger.workspace.guidelines import read_guidelines
from ledger.workspace.manifest import set_second_check_share
from tests.support.commands import shared
from tests.support.pages import KETTLES, allow, proposed, queue, round_up, rows


def at_the_desk(person, workspace, name="Ada"):
    person.opens(workspace.root, name)
    return person.goes_to("Review")


def product(review):
    return review.card.fields.values["product"].text() if review.desk.item else None


def lit(review):
    view = review.page.view
    return [view.text.cursor(span).selectedText() for span in view.lit]


def work_is_done(person):
    person.settles()
    person.waits_until(lambda: not jobs.outstanding(person.window.context.workspace.database))


def test_the_sample_from_fetching_to_rows_beside_live_boards(person, tmp_path):
    create_sample(tmp_path / "sample", now().date())
    window = person.opens(tmp_path / "sample", name="")
    review, workspace = window.current, window.context.workspace
    person.waits_until(lambda: len(review.desk.order) == 5)
    assert (window.sidebar.sample.isVisible(), "SAMPLE" in window.windowTitle()) == (True, True)
    review.reveal(1)
    person.waits_until(lambda: "Best: Aster Boil 2" in review.card.boards.text())
    person.presses("a")
    assert rows(workspace) == {}
    person.types("Ada")
    person.presses("Return")
    assert rows(workspace)["Aster Boil 2"]["checked_by"] == "Ada"
    while review.desk.item:
        person.presses("r")
    person.waits_until(lambda: "Elsby Mini (on a board)" in review.last_step.misses.text())
    person.leaves()
    assert json.loads((workspace.root / "ledger/rows.jsonl").read_bytes())["sample"] == "SAMPLE"


def test_deciding_editing_and_undoing_after_a_restart(person, workspace):
    proposed(workspace, round_up(extra="<p>For a hotel room, the little Elsby Mini never leaves our suitcase.</p>"))
    review = at_the_desk(person, workspace)
    assert lit(review) == ["Aster Boil 2"]
    person.presses("f", "f")
    assert "We recommend the Aster Boil 2 for most kitchens." in lit(review)
    person.presses("f", "f")
    assert lit(review) == ["Tamsin Example"]

    person.presses("e")  # opens on the lit field
    person.types("Ursa Parr 1")  # every one of these is a decision key
    person.presses("Backspace", "Backspace", "Tab")
    person.types("4/3/2026")
    person.presses("Return")
    assert ("year first" in review.editor.problem.text(), rows(workspace)) == (True, {})
    person.presses("Ctrl+A")
    person.types("2026-03")
    person.presses("Return")
    assert (rows(workspace)["Aster Boil 2"]["reviewer"], queue(workspace)["Dunmoor D5"]["date"]) == (
        "Ursa Parr",
        "2026-03",
    )

    person.presses("n")
    person.types("An advert?")
    person.presses("Return")
    assert review.card.notes.text() == "Ada: An advert?"
    person.presses("5", "p")
    assert review.desk.sheet.items[1].outcome == "Rejected: advert"
    person.presses("Ctrl+F")
    person.types("elsby mini")
    person.presses("Esc", "m")
    person.types("travel")
    person.presses("Return", "s")
    assert (rows(workspace)["Elsby Mini"]["job"], review.body.is_empty) == ("travel", True)
    person.presses("v", "v", "v")
    assert (review.view.currentText(), product(review)) == ("Parked (1)", "Dunmoor D5")

    review = at_the_desk(person, workspace)
    person.presses("u", "u", "u", "Ctrl+Z")
    assert (product(review), list(rows(workspace)), list(queue(workspace))) == (
        "Birchline K7",
        ["Aster Boil 2"],
        ["Birchline K7", "Dunmoor D5"],
    )


def test_searching_bulk_rejection_and_help(person, workspace):
    proposed(workspace)
    proposed(
        workspace,
        round_up({"Halden Loop": "We used to recommend the Halden Loop.", "Ivory I2": "Good.", "Juno J3": "Good."}),
        "more",
    )
    review = at_the_desk(person, workspace)
    for held in (True, True):
        QApplication.sendEvent(
            review, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, Qt.KeyboardModifier.NoModifier, "a", held)
        )
    person.presses("w")
    assert (product(review), "past pick" in review.card.warnings.text()) == ("Halden Loop", True)
    person.presses("/")
    person.types("aster")
    person.waits_until(lambda: review.desk.order == [1])
    assert rows(workspace) == {}
    person.presses("Ctrl+A", "Del", "Return")
    person.waits_until(lambda: len(review.desk.order) == 2)
    person.presses("a", "Shift+R")
    assert "Reject 2 undecided proposals" in person.dialog.windowTitle()
    person.presses("Return", "Right", "Down")
    assert (list(rows(workspace)), list(queue(workspace)), product(review)) == (
        ["Halden Loop"],
        list(KETTLES),
        "Birchline K7",
    )
    person.presses("?")
    assert "Sign off: read, nothing missed" in [label.text() for label in person.dialog.findChildren(QLabel)]
    person.presses("a", "Esc", "g", "Shift+Tab")
    person.types("No adverts. ")
    person.presses("Esc")
    assert (read_guidelines(workspace.root)[:11], len(rows(workspace))) == ("No adverts.", 1)


def test_rights_are_set_for_all_new_sites_at_once_and_never_by_the_wheel(person, workspace):
    at_the_desk(person, workspace)
    QApplication.clipboard().setText("https://one.example/a\nhttps://two.example/b")
    person.presses("Ctrl+3", "Ctrl+V")
    sheet = person.dialog
    sheet.all_rights.setFocus()
    person.presses("Down")
    held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    notch = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *held, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(sheet.lines[0].rights, notch)
    assert [line.rights.value() for line in sheet.lines] == ["facts-only", "facts-only"]
    sheet.reject()


def test_a_withdrawn_pick_comes_back(person, workspace, web):
    web.serve("/kettles", round_up())
    review = at_the_desk(person, workspace)
    QApplication.clipboard().setText(web.url("/kettles"))
    person.presses("Ctrl+3", "Ctrl+V")
    assert (person.dialog.lines[0].url.text(), web.requests) == (web.url(), [])
    person.presses("Return", "Ctrl+1")
    person.waits_until(lambda: product(review))
    person.presses("a", "a", "a", "s")

    def page_becomes(picks):
        work_is_done(person)
        web.serve("/kettles", round_up(picks))
        person.presses("Ctrl+3", "F5")
        work_is_done(person)
        person.presses("Ctrl+1")

    page_becomes(dict(list(KETTLES.items())[:2]))
    assert (review.card.state.text(), lit(review)) == ("Gone from the page", ["Dunmoor D5"])
    assert "Before: “Best for families: Dunmoor D5" in review.card.change.text()
    person.presses("a")
    assert "Dunmoor D5" not in rows(workspace)
    page_becomes(KETTLES)
    person.presses("a")
    history = [event.text for event in browse.story(workspace, rows(workspace)["Dunmoor D5"]["id"]).events]
    assert [text.split()[0] for text in history] == ["Accepted", "Gone", "Withdrew", "Back", "Accepted"]


def test_a_second_checker_disagrees_and_it_is_settled(person, workspace):
    set_second_check_share(workspace.root, 1)
    accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    review = at_the_desk(person, workspace, "Ben")
    person.presses(*"vvvv")
    assert (review.card.state.text(), product(review)) == ("Second check", "Aster Boil 2")
    person.presses("4", "v")
    assert "Ben rejected it (outdated)" in review.card.change.text()
    person.presses("4")
    assert rows(workspace) == {}
    [everyone, _] = person.goes_to("Quality").decisions.agreement.records
    assert (everyone.agreed.n, everyone.agreed.value) == (1, 0)


def test_the_ledger_the_catalogue_and_the_sources(person, workspace):
    for proposal in proposed(workspace).values():
        accept(workspace, proposal, "Ada")
    proposed(workspace, round_up({"Aster Boill 2": "Good.", "Ivory I2": "Good.", "Juno J3": "Good."}), "more")
    review = at_the_desk(person, workspace)
    person.presses("s")
    person.waits_until(lambda: "Aster Boil 2" in review.card.near.text())
    person.presses("y", "a", "Ctrl+4")
    ledger = person.window.current
    assert (ledger.groups.records[1].name, ledger.groups.records[1].rows) == ("Aster Boil 2", 2)
    person.presses("/")
    person.types("big families")
    person.waits_until(lambda: len(ledger.table.records) == 1)
    person.presses("Return", "e", "Tab", "Ctrl+A")
    person.types("soup")
    person.presses("Return")
    assert "After: job “soup”" in ledger.story.history.text()
    person.presses("Del")
    assert "Dunmoor D5" not in rows(workspace)
    person.presses("Ctrl+Z")
    assert rows(workspace)["Dunmoor D5"]["job"] == "soup"

    catalogue = person.goes_to("Catalogue")
    catalogue.split.click()
    person.settles()
    person.settles()
    assert list(catalogue.near.records) == ["Aster Boill 2"]
    person.goes_to("Sources")
    person.presses("Tab", "Up")
    assert workspace.permissions.sources["reviews"].status == "facts-only"
    assert person.goes_to("Review").page.publication.text() == "Facts only"


def test_every_control_has_a_name_and_no_label_takes_markup(person, workspace):
    accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    window = person.opens(workspace.root)
    for name in SCREENS:
        screen = person.goes_to(name)
        assert window.minimumSizeHint().width() <= 1366, name
        assert window.minimumSizeHint().height() <= 700, name
        for kind in (QAbstractItemView, QComboBox, QLineEdit, QAbstractButton):
            for control in screen.findChildren(kind):
                if control.isVisible() and control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy():
                    assert control.accessibleName() or (kind is QAbstractButton and control.text()), (name, control)
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_broken_file_is_shown_and_stops_nothing_else(person, workspace):
    proposed(workspace)
    (workspace.root / "allowlist.toml").write_text("[[sites]\n", encoding="utf-8")
    at_the_desk(person, workspace)
    person.waits_until(lambda: "allowlist.toml, line 1" in person.window.faults.text())
    person.presses("a")
    assert list(rows(workspace)) == ["Aster Boil 2"]
    (workspace.root / "allowlist.toml").unlink()
    allow(workspace.root)
    person.waits_until(lambda: not person.window.faults.isVisible())


def test_the_36_real_pages_from_dropped_copies_to_an_export(person, workspace, tmp_path):
    folder = shared("data", "pages")
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    review = at_the_desk(person, workspace)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(folder / "pages" / label["file"]) for label in labels])
    where, how = QPointF(400, 300), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    person.window.dropEvent(QDropEvent(where, Qt.DropAction.CopyAction, dropped, *how))
    person.waits_until(lambda: person.dialog)
    person.dialog.findChild(QLineEdit).setFocus()
    for label in labels:  # saved copies cause no request
        person.presses("Ctrl+A")
        person.types(label["url"])
        person.presses("Tab")
    person.presses("Ctrl+Return")
    assert person.dialog.windowTitle().startswith("Allow")
    person.presses("Return")
    work_is_done(person)
    assert [page.status for page in list_pages(workspace)] == ["extracted"] * 36

    person.presses("Ctrl+1")
    accepted = []
    while review.desk.sheet:
        if (item := review.desk.item) is None:
            person.presses("s")
            continue
        assert lit(review) == [item.proposal.evidence[0]["text"]]
        accepted += [item.fields.product] * (not item.proposal.risk)
        person.presses("r" if item.proposal.risk else "a")
    assert all(page.signed_off_by == "Ada" for page in list_pages(workspace))

    person.presses("Ctrl+4", "Ctrl+E", "Ctrl+A")
    person.types(str(tmp_path / "rows.csv"))
    person.presses("Return")
    person.waits_until(lambda: "Exported" in person.window.status.message.text())
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["product"] for row in csv.DictReader(file)] == accepted
    assert len(accepted) > 100


def test_an_empty_queue_says_what_waits_in_other_views(person, workspace):
    set_second_check_share(workspace.root, 0)
    proposed(workspace)
    review = at_the_desk(person, workspace)
    for key in "PAAS":
        person.presses(key)
    person.waits_until(lambda: review.body.advice.text().startswith("Still waiting: Parked (1)."))
