from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.pages.sitemap import SitemapDialog
from ledger.recommendations.pages.feeds import list_feeds
from ledger.recommendations.pages.listing import list_pages
from tests.ledger.recommendations.pages.test_finding import serve_site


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
    dialog.follow.click()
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
