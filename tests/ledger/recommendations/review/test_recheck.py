from dataclasses import replace
from datetime import date

import pytest

from ledger.errors import Refusal
from ledger.recommendations.consensus.queries import changes_of
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.listing import read_document
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.pages.refresh import request_refresh
from ledger.recommendations.parsing.document import Span
from ledger.recommendations.review import browse
from ledger.recommendations.review.decide import accept, add_missed, reject
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.listing import queue_json
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.recheck import recheck_rows, standing_of_rows
from ledger.recommendations.review.sheet import give_verdict, open_sheet
from ledger.worker.runner import Worker
from tests.support.pages import KETTLES, add_saved, allow, article, extract, proposed, queue, round_up, rows

WITHOUT_DUNMOOR = {name: text for name, text in KETTLES.items() if name != "Dunmoor D5"}
COMMISSION = "<p>We earn a commission when you buy through our links.</p>"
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
    assert standing_of_rows(checked, [1]) == {"unchanged": 1, "reworded": 1, "reversed": 0, "gone": 1, "interest": 0}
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


@pytest.mark.parametrize(
    "page",
    [
        round_up(extra="<h2>Update</h2><p>We no longer recommend the Aster Boil 2.</p>"),  # the old praise stays
        round_up(extra="<p>Update: avoid the Aster Boil 2. It has been recalled.</p>"),
        round_up(KETTLES | {"Aster Boil 2": "We no longer recommend it. Ours began to leak."}),
    ],
)
def test_a_retraction_is_proposed_with_its_new_stance(checked, page):
    add_saved(checked, page)
    [entry] = queue(checked).values()
    assert (entry["product"], entry["change"], entry["stance"]) == ("Aster Boil 2", "reversed", "against")
    accept(checked, entry["id"], "Ada")
    row = rows(checked)["Aster Boil 2"]
    [quoted] = [each["text"] for each in row["evidence"] if each["field"] == "stance"]
    assert (row["stance"], row["reasons"], "no longer" in quoted or "avoid" in quoted) == ("against", [], True)


def test_a_past_pick_is_gone(checked):
    add_saved(checked, round_up(KETTLES | {"Dunmoor D5": "We used to recommend the Dunmoor D5."}))
    assert changes(checked) == {"Dunmoor D5": "gone"}


def test_accepting_takes_the_new_wording(checked):
    accept(checked, proposed(checked, round_up(REWORDED))["Aster Boil 2"], "Ben")
    assert any("small kitchens" in quote["text"] for quote in rows(checked)["Aster Boil 2"]["evidence"])


def test_a_new_authors_wording_is_not_credited_to_the_old_one(checked):
    add_saved(checked, round_up(REWORDED).replace("Tamsin Example", "Idris Sample"))
    accept(checked, queue(checked)["Aster Boil 2"]["id"], "Ben")
    assert [row["reviewer"] for row in rows(checked).values()] == ["Idris Sample", "Tamsin Example", "Tamsin Example"]


def test_rejecting_any_change_leaves_the_ledger_as_it_is(checked):
    before = rows(checked)
    picks = {"Aster Boil 2": REWORDED["Aster Boil 2"], "Birchline K7": "Avoid the Birchline K7."}
    add_saved(checked, round_up(picks, extra=COMMISSION))
    entries = list(queue_json(checked))
    assert sorted(entry["change"] for entry in entries) == ["gone", "interest", "reversed", "reworded"]
    for entry in entries:
        reject(checked, entry["id"], "Ben", "outdated")
    assert rows(checked) == before


def test_a_new_disclosure_is_asked_about_once_for_the_page(checked):
    proposed(checked, round_up(extra=COMMISSION))
    [entry] = queue_json(checked)
    assert (entry["change"], entry["disclosed_interest"]) == ("interest", "disclosed")
    assert {row["disclosed_interest"] for row in rows(checked).values()} == {"none_found"}
    accept(checked, entry["id"], "Ada")
    for row in rows(checked).values():
        assert {"field": "disclosed_interest", "text": row["disclosure"]}.items() <= row["evidence"][-1].items()
    proposed(checked, round_up(extra=f"{COMMISSION}<p>Prices were checked again today.</p>"))
    assert changes(checked) == {}


def test_a_signal_that_was_removed_stays_away_until_the_page_changes_it(checked):
    link = '<p><a href="https://www.amazon.com/dp/B00000000{}?tag=kettles-20">Buy it</a></p>'
    add_saved(checked, round_up(extra=link.format(1)))
    [item] = open_sheet(checked, 1, Filter()).asked
    assert [signal.kind for signal in item.fields.signals] == ["affiliate_link"]
    accept(checked, item.proposal.id, "Ada", replace(item.fields, signals=()))
    add_saved(checked, round_up(extra=link.format(1) + "<p>Prices were checked again today.</p>"))
    assert (changes(checked), rows(checked)["Dunmoor D5"]["signals"]) == ({}, [])
    add_saved(checked, round_up(extra=link.format(1) + link.format(2)))
    assert list(changes(checked).values()) == ["interest"]


def test_nothing_is_accepted_that_was_not_in_view(workspace):
    proposed(workspace)
    item = open_sheet(workspace, 1, Filter()).asked[0]
    add_saved(workspace, round_up(extra=COMMISSION))
    with pytest.raises(Refusal, match="changed just now"):
        give_verdict(workspace, item, "Ada", None)


@pytest.mark.parametrize(("status", "gone"), [(404, True), (410, True), (403, False)])
def test_the_rows_of_a_page_that_is_no_more_are_gone_until_it_returns(workspace, web, status, gone):
    def refreshed(**reply):
        web.serve("/kettles", **reply)
        request_refresh(workspace)
        Worker(workspace).drain()
        return changes(workspace)

    allow(workspace.root, web.url("/"))
    add_pages(workspace, [Wanted(web.url("/kettles"))])
    refreshed(body=round_up())
    extract(workspace)
    for entry in queue(workspace).values():
        accept(workspace, entry["id"], "Ada")
    assert refreshed(body="", status=status) == (dict.fromkeys(KETTLES, "gone") if gone else {})
    assert refreshed(body=round_up()) == {}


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


def _laid_out(layout, *names):
    labels = ("Best overall", "Best for travel", "Best for families")
    sections = (
        layout.format(rank=rank, award=award, name=name) + f"<p>The {name} has a quiet element.</p>"
        for rank, (award, name) in enumerate(zip(labels, names, strict=True), start=1)
    )
    return article("".join(sections))


@pytest.mark.parametrize(
    "layout",
    [
        "<h2>{rank}. {award}: {name}</h2>",
        "<p>{award}</p><h2>{rank}. {name}</h2>",
        "<h2>{award}</h2><h3>{rank}. {name}</h3>",
    ],
)
def test_picks_that_change_places_are_promoted_and_demoted(workspace, layout):
    for proposal in proposed(workspace, _laid_out(layout, *KETTLES)).values():
        accept(workspace, proposal, "Ada")
    add_saved(workspace, _laid_out(layout, "Birchline K7", "Aster Boil 2", "Dunmoor D5"))
    assert changes(workspace) == {"Aster Boil 2": "reworded", "Birchline K7": "reworded"}
    for entry in queue(workspace).values():
        accept(workspace, entry["id"], "Ada")
    assert [[row[key] for key in ("rank", "award", "top_pick", "job")] for row in rows(workspace).values()] == [
        [2, "Best for travel", False, "electric kettle for travel"],
        [1, "Best overall", True, "electric kettle"],
        [3, "Best for families", False, "electric kettle for families"],
    ]
    moves = {each.of.product: each.kind for each in changes_of(workspace, date.min) if each.kind != "new"}
    assert moves == {"Aster Boil 2": "demoted", "Birchline K7": "promoted"}


def test_an_award_that_only_a_person_saw_does_not_follow_its_product_elsewhere(workspace):
    def page(first, second):
        return article(f"<p>Golden Spout</p><p>We drank from the {first} daily.</p><p>Also a {second}.</p>", "Tea")

    add_saved(workspace, page("Aster Boil 2", "Birchline K7"))
    block = next(each for each in read_document(workspace, 1).blocks if "Aster" in each.text)
    fields = Fields(product="Aster Boil 2", award="Golden Spout", top_pick=True)
    add_missed(workspace, 1, 1, Span(block.number, 18, 30), "Ada", fields)
    add_saved(workspace, page("Aster Boil 2", "Dunmoor D5"))
    assert changes(workspace) == {}
    add_saved(workspace, page("Birchline K7", "Dunmoor D5.</p><p>We drank from the Aster Boil 2 daily"))
    [entry] = queue(workspace).values()
    assert (entry["change"], entry["award"], entry["top_pick"]) == ("reworded", None, False)


def test_a_new_proviso_or_a_retracted_drawback_returns_to_a_person(workspace):
    complaining = KETTLES | {"Dunmoor D5": f"{KETTLES['Dunmoor D5']} The lid is flimsy."}
    for proposal in proposed(workspace, round_up(complaining)).values():
        accept(workspace, proposal, "Ada")
    assert rows(workspace)["Dunmoor D5"]["drawbacks"] == ["lid is flimsy"]
    hedged = KETTLES | {"Birchline K7": f"{KETTLES['Birchline K7']} Buy it only if you have soft water."}
    add_saved(workspace, round_up(hedged))
    assert {
        name: (each["stance"], each["condition"], each["drawbacks"]) for name, each in queue(workspace).items()
    } == {
        "Birchline K7": ("conditional", "if you have soft water", []),
        "Dunmoor D5": ("pick", None, []),
    }
