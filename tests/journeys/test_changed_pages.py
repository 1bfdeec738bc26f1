"""A page changes after its rows were accepted."""

from PySide6.QtWidgets import QApplication

from ledger.recommendations.review import browse
from ledger.recommendations.review.decide import accept
from tests.support.checkers import at_the_desk, lit, product, work_is_done
from tests.support.pages import KETTLES, proposed, round_up, rows


def test_a_withdrawn_pick_comes_back(person, workspace, web):
    web.serve("/kettles", round_up())
    review = at_the_desk(person, workspace)
    QApplication.clipboard().setText(web.url("/kettles"))
    person.presses("Ctrl+1", "Ctrl+V")
    assert (person.dialog.lines[0].url.text(), web.requests) == (web.url(), [])
    person.presses("Return", "Ctrl+2")
    person.waits_until(lambda: product(review))
    person.presses("a", "a", "a", "s")

    def page_becomes(picks):
        work_is_done(person)
        web.serve("/kettles", round_up(picks))
        person.presses("Ctrl+1", "F5")
        work_is_done(person)
        person.presses("Ctrl+2")

    page_becomes(dict(list(KETTLES.items())[:2]))
    assert (review.card.state.text(), lit(review)) == ("Gone from the page", ["Dunmoor D5"])
    assert "Before: “Best for families: Dunmoor D5" in review.card.change.text()
    person.presses("a")
    assert "Dunmoor D5" not in rows(workspace)
    page_becomes(KETTLES)
    person.presses("a")
    history = [event.text for event in browse.story(workspace, rows(workspace)["Dunmoor D5"]["id"]).events]
    assert [text.split()[0] for text in history] == ["Accepted", "Gone", "Withdrew", "Back", "Accepted"]


def test_a_false_signal_is_removed_on_the_card_and_a_reversal_is_taken(person, workspace):
    for proposal in proposed(workspace).values():
        accept(workspace, proposal, "Ada")
    changed = (
        '<p>We earn a commission on <a href="https://www.amazon.com/dp/B000000000?tag=kettles-20">our links</a>.</p>'
        "<p>We no longer recommend the Dunmoor D5.</p>"
    )
    proposed(workspace, round_up(extra=changed))
    review = at_the_desk(person, workspace)
    assert review.card.state.text() == "Interest or signals"
    assert "affiliate tag" in review.card.fields.values["signals"].text()
    person.presses("f", "f", "e", "Space")
    person.presses("Return")
    assert {(row["disclosed_interest"], len(row["signals"])) for row in rows(workspace).values()} == {("disclosed", 0)}
    assert (product(review), review.card.fields.values["stance"].text()) == ("Dunmoor D5", "Against")
    person.presses("a")
    assert rows(workspace)["Dunmoor D5"]["stance"] == "against"
