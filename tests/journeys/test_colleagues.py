"""Checking beside other people: a slow server, a second check, a clone."""

import shutil

from PySide6.QtCore import Qt

from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.syncing import sync
from ledger.workspace.manifest import set_second_check_share
from ledger.workspace.workspace import Workspace
from tests.support.checkers import at_the_desk, product
from tests.support.pages import allow, proposed, rows


def test_accept_says_that_it_waits_for_the_server_and_no_key_piles_up(person, team, tmp_path):
    root = team.workstation(tmp_path / "ada", "ada")
    with Workspace(root) as colleague:
        proposed(colleague)
        review = at_the_desk(person, colleague)
        with colleague.database.write(quietly=True):  # until it ends, nobody else can write
            for _ in range(2):
                person.qtbot.keyClick(review, Qt.Key.Key_A)
            assert "Waiting for the team's database" in review.wait_notice.text()
        person.waits_until(lambda: product(review) == "Birchline K7")
        assert (list(rows(colleague)), review.wait_notice.isVisible()) == (["Aster Boil 2"], False)
        person.presses("a")
        assert len(rows(colleague)) == 2
        with colleague.database.write(quietly=True):
            person.qtbot.keyClick(review, Qt.Key.Key_U)
            assert review.wait_notice.isVisible()
        person.waits_until(lambda: product(review) == "Birchline K7")
        assert len(rows(colleague)) == 1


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


def test_a_clones_owner_sees_its_rows_and_can_move_their_page(person, workspace, tmp_path):
    for proposal in proposed(workspace).values():
        accept(workspace, proposal, "Ada")
    allow(workspace.root, "https://elsewhere.example/", "paid", "private")
    sync(workspace)
    person.opens(shutil.copytree(workspace.root, tmp_path / "clone", ignore=shutil.ignore_patterns(".local")), "Ben")
    ledger = person.goes_to("Ledger")
    person.waits_until(lambda: ledger.summary.text().startswith("3 rows"))
    pages = person.goes_to("Pages")
    assert "Fetch it" in pages.problem.text()
    pages.source.click()
    person.presses("Down")
    person.presses("Return")
    assert {row["rights"] for row in rows(person.window.context.workspace).values()} == {"private"}
