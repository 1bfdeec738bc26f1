"""The desk moves on from a plain verdict without reading the page again, and must show what a reading would."""

import random

import pytest

from ledger.recommendations.review import decide
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.sheet import give_verdict, open_sheet
from ledger.workspace.manifest import set_second_check_share
from tests.support.pages import pages_to_check, proposed


def as_shown(sheet):
    items = [(each.proposal.model_dump(), each.fields, each.outcome, each.question, each.asked) for each in sheet.items]
    return items, sheet.is_confirmed, sheet.awaits_sign_off


@pytest.mark.parametrize(("view", "seed"), [("open", 1), ("open", 2), ("parked", 3)])
def test_the_desk_agrees_with_the_database_after_every_verdict(workspace, view, seed):
    chance, wanted, desk, verdicts = random.Random(seed), Filter("Ada", view), Desk(workspace), 0
    set_second_check_share(workspace.root, 0.5)
    for path in ("one", "two"):
        for proposal_id in proposed(workspace, path=path).values():
            if view == "parked":
                decide.park(workspace, proposal_id, "Ada")
    desk.take_pages(wanted, pages_to_check(workspace, wanted))
    while desk.sheet:
        if desk.item is None:
            desk.read_ahead()
            if seed == 2 and desk.next_page_id:  # a colleague, after the next page was read
                decide.park(workspace, open_sheet(workspace, desk.next_page_id, wanted).items[0].proposal.id, "Ben")
                verdicts += 1
            decide.sign_off(workspace, desk.sheet.page.id, "Ada")
            desk.advance()
            assert not desk.sheet or as_shown(desk.sheet) == as_shown(open_sheet(workspace, desk.sheet.page.id, wanted))
            continue
        desk.item, reason = chance.choice(desk.sheet.asked), chance.choice([None, None, "advert"])
        give_verdict(workspace, desk.item, "Ada", reason)
        desk.advance_after(reason)
        verdicts += 1
        assert desk.counts == pages_to_check(workspace, wanted)
        if desk.sheet:
            assert as_shown(desk.sheet) == as_shown(open_sheet(workspace, desk.sheet.page.id, wanted))
    assert verdicts == 6
