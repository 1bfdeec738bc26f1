import pytest

from ledger.review import browse
from ledger.review.decide import accept, reject
from ledger.review.journal import undo
from ledger.review.queue import Filter
from ledger.review.recheck import recheck_rows, standing_of_rows
from ledger.review.sheet import open_sheet
from tests.support.pages import KETTLES, add_saved, proposed, queue, round_up, rows

WITHOUT_DUNMOOR = {name: text for name, text in KETTLES.items() if name != "Dunmoor D5"}
REWORDED = KETTLES | {"Aster Boil 2": "We still like the Aster Boil 2 for small kitchens. It has a quiet element."}


@pytest.fixture
def checked(any_workspace):
    for proposal in proposed(any_workspace).values():
        accept(any_workspace, proposal, "Ada")
    return any_workspace


def changes(workspace):
    return {product: entry["change"] for product, entry in queue(workspace).items()}


def test_only_reworded_and_gone_rows_return_to_a_person(checked):
    proposed(checked, round_up({name: REWORDED[name] for name in WITHOUT_DUNMOOR}))
    recheck_rows(checked, 1)
    assert changes(checked) == {"Aster Boil 2": "reworded", "Dunmoor D5": "gone"}
    assert standing_of_rows(checked, [1]) == {"unchanged": 1, "reworded": 1, "gone": 1}
    assert list(rows(checked)) == list(KETTLES)
    reworded, gone = (item for item in open_sheet(checked, 1, Filter()).asked)
    assert ("most kitchens" in reworded.change.before, "small kitchens" in reworded.change.after) == (True, True)
    assert (reworded.proposal.capture_id, gone.proposal.capture_id) == (2, 1)


def test_a_change_elsewhere_on_the_page_asks_nothing(checked):
    proposed(
        checked, round_up(extra="<p>Prices were checked again today.</p>", title="The best electric kettles of 2027")
    )
    assert changes(checked) == {}
    assert browse.story(checked, 1).events[-1].text == "The page changed; this row is unchanged"


def test_a_retraction_counts_even_if_the_old_praise_stays(checked):
    add_saved(checked, round_up(extra="<h2>Update</h2><p>We no longer recommend the Aster Boil 2.</p>"))
    [entry] = queue(checked).values()
    assert (entry["product"], entry["change"], bool(entry["warnings"])) == ("Aster Boil 2", "reworded", True)


def test_accepting_takes_the_new_wording_and_rejecting_withdraws(checked):
    entry = proposed(checked, round_up(REWORDED))["Aster Boil 2"]
    accept(checked, entry, "Ben")
    assert any("small kitchens" in quote["text"] for quote in rows(checked)["Aster Boil 2"]["evidence"])
    undo(checked, "Ben")
    reject(checked, entry, "Ben", "outdated")
    assert "Aster Boil 2" not in rows(checked)


def test_a_row_that_was_kept_is_not_asked_about_again(checked):
    reject(checked, proposed(checked, round_up(WITHOUT_DUNMOOR))["Dunmoor D5"], "Ada", "other")
    proposed(checked, round_up(WITHOUT_DUNMOOR, extra="<p>Prices were checked again today.</p>"))
    assert (changes(checked), "Dunmoor D5" in rows(checked)) == ({}, True)


def test_a_withdrawn_pick_that_comes_back_is_proposed_once(checked):
    accept(checked, proposed(checked, round_up(WITHOUT_DUNMOOR))["Dunmoor D5"], "Ada")
    assert "Dunmoor D5" not in rows(checked)
    back = proposed(checked, round_up())
    assert changes(checked) == {"Dunmoor D5": None}
    assert "names the product again" in " ".join(queue(checked)["Dunmoor D5"]["warnings"])
    accept(checked, back["Dunmoor D5"], "Ada")
    proposed(checked, round_up(extra="<p>Prices were checked again today.</p>"))
    assert (changes(checked), "Dunmoor D5" in rows(checked)) == ({}, True)


def test_a_question_lapses_when_the_page_or_the_row_moves_on(checked):
    proposed(checked, round_up(WITHOUT_DUNMOOR))
    proposed(checked, round_up())
    assert changes(checked) == {}
    proposed(checked, round_up(WITHOUT_DUNMOOR))
    undo(checked, "Ada")  # the row itself
    assert changes(checked) == {"Dunmoor D5": None}


def test_an_undecided_proposal_stays_with_its_capture_until_the_new_one_is_read(workspace):
    proposed(workspace)
    add_saved(workspace, round_up(WITHOUT_DUNMOOR))
    sheet = open_sheet(workspace, 1, Filter())
    assert ({item.proposal.capture_id for item in sheet.items}, sheet.page.capture_id) == ({1}, 2)
