"""An editor's morning on the Boards screen, in the real window with its real scoring process."""

import json
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from tests.core.builders import SOURCES, board, metric, price, row, two_origins, write
from tests.core.test_head_to_head import judged

# Qt's offscreen platform says this whenever a window's least size changes.

TRICKY = '<b>A&B</b> "<img src=x>"'


def dated(days_ago):
    day = str(datetime.now(UTC).date() - timedelta(days_ago))
    return {"tested_at": day, "retrieved_at": day, "verified_at": day}


def write_board(root):
    """The tricky name is Best, by 80 to 90 against 50 to 60, on two origins that lapse in 50 days."""
    write(root, "workspace.toml", {"format": 1, "name": "Test", "sample": True, "second_check_share": 0})
    write(root, "rights/sources.json", {"sources": SOURCES})
    write(root, "boards/one.toml", board([TRICKY, "b"], title=f"{TRICKY} board", metrics=[metric(yields="pages")]))
    rows = two_origins(TRICKY, 80, 90, **dated(10)) + two_origins("b", 50, 60, **dated(10))
    write(root, "evidence/e.jsonl", [*rows, row("hidden", 95, product="b", source_id="secret", **dated(10))])
    write(root, "prices/p.jsonl", [price("p1", 90, product=TRICKY, **dated(10)), price("p2", product="b", **dated(10))])


def cells(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def test_reading_a_board_and_trying_things_on_it(person, root, tmp_path):
    write_board(root)
    person.opens(root)
    screen = person.window.go_to("Boards", "one")
    page = screen.page

    def verdict_is(headline):
        person.waits_until(lambda: page.verdict.headline.text().startswith(headline) and screen.watch.follow_up)

    verdict_is(f"{TRICKY} is the best choice.")
    assert [page.tabs.tabText(n) for n in range(page.tabs.count())] == ["Result", "Evidence", "Cost", "Plan", "History"]
    assert not any(each.isVisible() for each in (page.verdict.fragile, page.verdict.notes))
    page.verdict.why.click()
    assert page.verdict.notes.isVisible()
    assert "The verdict changes if the origin" in page.verdict.notes.text()
    for view in page.views.values():
        assert view.isVisible()
        person.presses("Ctrl+PgDown")
    assert "Outside the score" in page.views["Recommended by"].outside.text()

    # A click on a product's line opens its rows, and those that are left out say why.
    chart = page.open_tab("Ranking").view
    box = chart.chart.targets[1].box
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(100, round(box.y + box.height)))
    person.waits_until(lambda: len(cells(page.evidence.rows)) == 3)
    assert cells(page.evidence.rows)[2] == ["✕ No right to use", "hidden", "95 pt", "The source secret is private."]

    page.private.click()
    verdict_is(f"No winner yet. Shortlist: {TRICKY} and b, which are too close to call.")
    assert "UNPUBLISHABLE" in page.marks.text()
    page.ranking.save(tmp_path / "chart.svg")
    page.map.save(tmp_path / "chart.png")
    drawing = ElementTree.parse(tmp_path / "chart.svg").getroot()
    texts = [element.text for element in drawing.findall(".//{*}text")]
    assert TRICKY in texts
    assert {"SAMPLE", "UNPUBLISHABLE"} <= {text.split(":")[0] for text in texts}
    assert not drawing.findall(".//{*}b") + drawing.findall(".//{*}img")
    assert QImage(str(tmp_path / "chart.png")).width() > 1000
    page.reset.click()

    page.day.setDate(QDate.fromString(dated(11)["tested_at"], "yyyy-MM-dd"))
    verdict_is("No winner yet. No contender has a test result that counts.")
    page.reset.click()
    verdict_is(f"{TRICKY} is the best choice.")

    person.presses("Ctrl+T", "Ctrl+A")
    person.types("50")
    verdict_is("b is the only eligible product")
    assert page.verdict.what_if.isVisible()
    assert (
        page.what_if_notice.text()
        == f"WHAT IF, never stored. The real verdict is “Best: {TRICKY}”. Here the budget is 50.00 USD."
    )
    assert person.window.context.boards.results[0].verdict.best == TRICKY
    person.presses("Escape")
    verdict_is(f"{TRICKY} is the best choice.")
    assert (page.verdict.what_if.isVisible(), page.what_if.budget.value()) == (False, 100)


def test_following_a_test_plan_to_a_winner(person, root):
    write_board(root)
    rows = judged(a=(42, 61, 83), b=(30, 50, 70))
    write(root, "boards/one.toml", board("ab"))
    write(root, "evidence/e.jsonl", [each | dated(1) for each in rows])
    write(root, "prices/p.jsonl", [price(name, product=name, **dated(1)) for name in "ab"])
    person.opens(root)
    page = person.window.go_to("Boards", "one").page
    person.waits_until(lambda: page.verdict.next_step.text().startswith("Next: Change the board's method"))
    pairs = page.open_tab("Head to head")
    person.waits_until(
        lambda: cells(pairs.table) == [["a", "b", "12.0 (9.5 to 14.5)", "3 of 3 on m", "✓ A clear lead"]]
    )
    grid = page.open_tab("By origin")
    person.waits_until(lambda: cells(grid.table)[:1] == [["a", "42  (42.0)", "61  (61.0)", "83  (83.0)"]])

    page.verdict.remedy.click()
    page.views["Next steps"].remedy.click()
    person.waits_until(lambda: person.dialog)
    person.dialog.boxes["method"].setCurrentIndex(1)
    person.dialog.proceed()
    person.waits_until(lambda: page.verdict.headline.text() == "a is the best choice.")


def test_boards_follow_their_files_and_the_clock_and_the_overview_says_why(person, root, tmp_path):
    person.opens(root)
    screen = person.goes_to("Boards")
    person.waits_until(lambda: screen.body.is_empty)
    write_board(root)
    overview, page = screen.overview, screen.page
    person.waits_until(lambda: cells(overview.calendar))
    assert cells(overview.calendar)[0][0].endswith("in 20 days")
    assert overview.briefing.text() == "No verdict has changed since you last looked."

    # The leader's price is replaced by one with two seconds left to live.
    verified = (datetime.now(UTC) - timedelta(hours=72, seconds=-2)).isoformat()
    with (root / "prices/p.jsonl").open("a", encoding="utf-8") as file:
        file.write(json.dumps(price("p3", 80, product=TRICKY, kind="street", verified_at=verified, supersedes="p1")))
    person.waits_until(lambda: "1 verdict changed" in overview.briefing.text())
    assert cells(overview.changes)[0][1] == f"No winner yet: {TRICKY}"
    assert cells(overview.changes)[0][2].startswith(
        f"The verdict was “Best: {TRICKY}”. A new price makes the cost 80.00"
    )
    assert cells(overview.work)[0][1] == "Verify a price"
    overview.export_work(tmp_path / "work.csv")
    person.waits_until((tmp_path / "work.csv").exists)
    assert "SAMPLE" in (tmp_path / "work.csv").read_text(encoding="utf-8")

    person.presses("Ctrl+L", "Down")
    person.waits_until(page.changed.isVisible)
    page.seen.click()
    person.waits_until(lambda: not page.changed.isVisible())

    # Each button leads to the dialog for what is selected.
    def opens(control, naming):
        person.waits_until(control.isEnabled)
        control.click()
        person.waits_until(lambda: person.dialog)
        assert naming in person.dialog.windowTitle().lower()
        person.dialog.reject()

    opens(page.verdict.remedy, "verify")
    for tab, noun in (("Evidence", "measurement"), ("Cost", "price")):
        view = page.open_tab(tab)
        person.waits_until(view.details.text)
        opens(view.correct, "correct")
        opens(view.retract, "retract")
        opens(view.add, noun)

    write(root, "evidence/bad.jsonl", ["", row(product="b", value="high")])
    person.waits_until(page.faults.isVisible)
    assert cells(page.faults) == [["evidence/bad.jsonl", "2", "value", 'must be a number, not "high"']]
    (root / "evidence/bad.jsonl").unlink()
    person.waits_until(page.verdict.isVisible)
