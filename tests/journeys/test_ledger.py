"""An editor asks the ledger, and keeps it in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ledger.recommendations.parsing.document import Signal
from tests.support.ledgers import enter
from tests.support.pages import rows


def products(ledger):
    return [line.cells["product"] for line in ledger.rows.table.records]


def test_an_editors_questions_and_the_tidying_behind_them(person, workspace):
    enter(workspace, "one", {"product": "Aster K2", "top_pick": True, "reasons": ("quiet",)}, "Birch 7")
    enter(workspace, "two", "Aster K2 Kettle", "Birch 7", signals=(Signal("affiliate_link", "3 links carry a tag"),))
    enter(workspace, "three", "Aster K2", {"product": "Birch 7", "stance": "against"})
    enter(workspace, "old", {"product": "Dunmoor D5", "job": "budget toasters"}, category=None)
    person.opens(workspace.root)
    ledger = person.goes_to("Ledger")
    consensus = ledger.consensus
    assert consensus.headline.text().startswith("No consensus. Aster K2 and Birch 7 are level")
    consensus.duplicates.click()
    person.presses("y", "Esc")
    assert consensus.headline.text().startswith("Aster K2 Kettle is picked by 3 of the 3 owners")
    assert consensus.product.reasons.text() == "quiet (1)"
    ledger.copy.copy("markdown")
    person.settles()
    assert "| Aster K2 Kettle | 3 of 3 | one" in QApplication.clipboard().text()

    person.presses("Down", "Right", "Right", "Right", "Right", "Right")
    assert "Stance: Against" in consensus.pane.story.facts.text()
    person.presses("Return")
    assert [line.cells["source"] for line in ledger.rows.table.records] == ["three"]
    ledger.rows.clear.click()
    ledger.rows.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    ledger.rows.interest.setFocus()
    person.presses("Down")
    assert products(ledger) == ["Aster K2 Kettle", "Birch 7"]
    ledger.rows.table.setFocus()
    person.presses("Ctrl+A", "u")
    person.types("travel")
    person.presses("Return")
    person.waits_until(lambda: [line.cells["use"] for line in ledger.rows.table.records] == ["travel"] * 2)

    ledger.categorise.click()
    assert person.dialog.category.text() == "toaster"
    person.presses("Return")
    assert (person.dialog, ledger.categorise.isVisible()) == (None, False)
    assert [rows(workspace)["Dunmoor D5"][key] for key in ("category", "job")] == ["toaster", "budget toasters"]
    ledger.rows.clear.click()
    person.presses("/")
    person.types("dunmoor toast")
    person.waits_until(lambda: products(ledger) == ["Dunmoor D5"])
    person.presses("Return", "e", "Tab", "Tab", "Ctrl+A")
    person.types("soup")
    person.presses("Return")
    person.waits_until(lambda: "use “soup”" in ledger.rows.pane.story.history.text())
    person.presses("Del", "Ctrl+Tab")
    person.waits_until(lambda: ledger.changes.count.text() == "7 new, 1 dropped")
    person.presses("Ctrl+Z")
    assert rows(workspace)["Dunmoor D5"]["use"] == "soup"

    catalogue = person.goes_to("Catalogue")
    assert list(catalogue.aliases.records) == ["Aster K2"]
    catalogue.split.click()
    person.settles()
    assert [entry.name for entry in catalogue.entries.records][:2] == ["Aster K2", "Aster K2 Kettle"]
    sources = person.goes_to("Sources")
    person.presses("Tab", "Up")
    sources.form.texts["owner"].setFocus()
    person.types("Larch Media")
    person.presses("Return")
    source = workspace.permissions.sources["old"]
    assert (source.status, source.owner) == ("facts-only", "Larch Media")


def test_a_category_under_two_names_is_offered_where_it_spoils_the_consensus(person, workspace):
    enter(workspace, "one", "Aster", "Birch", "Cedar", category="team chat")
    enter(workspace, "two", "Aster", "Damson", category="team chat")
    enter(workspace, "three", "Aster", "Damson", "Elm", category="workplace messenger")
    enter(workspace, "four", "Aster", "Fir", category="video calls")
    person.opens(workspace.root)
    consensus = person.goes_to("Ledger").consensus
    assert consensus.same_category.text() == "1 other category may be the same…"
    consensus.same_category.click()
    person.presses("s", "Esc")
    assert consensus.category.currentText() == "workplace messenger (8)"
    assert consensus.headline.text().startswith("Aster is picked by 3 of the 3 owners")
    assert not consensus.same_category.isVisible()
