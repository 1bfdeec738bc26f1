"""From sitemaps, pasted URLs and dropped files to the desk."""

import csv
import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from desktop.pages.sitemap import SitemapDialog
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.feeds import list_feeds
from ledger.recommendations.pages.listing import list_pages
from ledger.recommendations.pages.lists import Wanted
from tests.ledger.recommendations.pages.test_finding import serve_site
from tests.support.checkers import at_the_desk, lit, work_is_done
from tests.support.commands import shared
from tests.support.pages import allow, proposed, round_up, rows
from tests.support.pdfs import GUIDE


def test_a_checker_ticks_pages_in_a_sitemap_and_removes_one(person, workspace, web):
    serve_site(workspace.root, web)
    person.opens(workspace.root)
    screen = person.goes_to("Pages")
    screen.adding.ask_sitemap()
    person.types(web.url("/site/"))
    person.presses("Return")
    person.waits_until(lambda: isinstance(person.dialog, SitemapDialog) and person.dialog.table.records)
    dialog = person.dialog
    second = dialog.table.visualRect(dialog.table.model().index(1, 0)).center()
    QTest.mouseClick(dialog.table.viewport(), Qt.MouseButton.LeftButton, pos=second)
    dialog.table.setFocus()
    person.presses("Down", "Space")
    dialog.follow.setCurrentIndex(1)
    assert [page.is_advice for page in dialog.table.records] == [True, True, True, False, False]
    assert dialog.main_button.text() == "Add 2 pages"
    dialog.submit()
    person.waits_until(lambda: [page.status for page in list_pages(workspace)] == ["extracted"] * 2)
    assert list_pages(workspace)[0].url == web.url("/site/best-kettles")
    assert len(list_feeds(workspace)) == 1
    person.waits_until(lambda: len(screen.table.records) == 2)
    screen.table.setFocus()
    person.presses("Delete")
    person.waits_until(lambda: len(screen.table.records) == 1)
    person.presses("Ctrl+Z")
    person.waits_until(lambda: len(screen.table.records) == 2)


def test_rights_are_set_for_all_new_sites_at_once_and_never_by_the_wheel(person, workspace):
    at_the_desk(person, workspace)
    QApplication.clipboard().setText("https://one.example/a\nhttps://two.example/b")
    person.presses("Ctrl+1", "Ctrl+V")
    sheet = person.dialog
    sheet.all_rights.setFocus()
    person.presses("Down")
    held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    notch = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *held, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(sheet.lines[0].rights, notch)
    assert [line.rights.value() for line in sheet.lines] == ["facts-only", "facts-only"]
    sheet.reject()


def test_a_pdfs_evidence_is_lit_and_a_row_is_added_from_what_was_set_aside(person, workspace, tmp_path):
    allow(workspace.root)
    (tmp_path / "guide.pdf").write_bytes(GUIDE)
    add_pages(workspace, [Wanted("https://reviews.example/guide.pdf", tmp_path / "guide.pdf")])
    comment = '<div id="comments"><p>For a hotel room, the little Elsby Mini never leaves my suitcase.</p></div>'
    proposed(workspace, round_up().replace("</body>", f"{comment}</body>"))
    review = at_the_desk(person, workspace)
    assert (review.desk.sheet.page.id, lit(review)) == (1, ["Aster Boil 2"])
    person.presses("l", "Ctrl+F")
    person.types("elsby mini")
    person.presses("Esc", "m")
    person.types("travel")
    person.presses("Return")
    assert "suitcase" in rows(workspace)["Elsby Mini"]["evidence"][1]["text"]


@pytest.mark.long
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

    person.presses("Ctrl+2")
    accepted = []
    while review.desk.sheet:
        if (item := review.desk.item) is None:
            person.presses("s")
            continue
        assert lit(review) == [item.proposal.evidence[0]["text"]]
        accepted += [item.fields.product] * (not item.proposal.risk)
        person.presses("r" if item.proposal.risk else "a")
    assert all(page.signed_off_by == "Ada" for page in list_pages(workspace))

    ledger = person.goes_to("Ledger")
    ledger.turn_to(ledger.rows)
    person.settles()
    ledger.rows.export.click()
    person.presses("Ctrl+A")
    person.types(str(tmp_path / "rows.csv"))
    person.presses("Return")
    person.waits_until(lambda: "Exported" in person.window.status.message.text())
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["product"] for row in csv.DictReader(file)] == accepted[::-1]  # as shown: newest first
    assert len(accepted) > 100
