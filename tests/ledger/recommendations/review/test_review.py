import random
from dataclasses import replace

import pytest

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.pages.listing import list_pages, page_ids, read_document
from ledger.recommendations.parsing.document import Span
from ledger.recommendations.review import browse, decide, merges
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.listing import queue_json, rows_json
from ledger.recommendations.review.notes import add_note
from ledger.recommendations.review.queue import Filter, count_views
from ledger.recommendations.review.rows import correct_page, correct_row, withdraw_row
from ledger.recommendations.review.sheet import open_sheet
from ledger.workspace.sites import update_source
from ledger.workspace.store.log import first_broken_link
from ledger.workspace.workspace import Workspace
from tests.support.pages import KETTLES, article, extract, pages_to_check, proposed, queue, round_up, rows

ASIDE = "<p>For a hotel room, the little Elsby Mini never leaves our suitcase.</p>"


def item(workspace, product, page_id=1):
    return next(item for item in open_sheet(workspace, page_id, Filter()).items if item.proposal.product == product)


def edited(workspace, original, **changes):
    return replace(item(workspace, original).fields, **changes)


def add_elsby(workspace, checker="Ada"):
    block = next(block for block in read_document(workspace, 1).blocks if "Elsby" in block.text)
    start = block.text.index("Elsby")
    fields = edited(workspace, "Aster Boil 2", product="Elsby Mini", job="travel", reasons=())
    return decide.add_missed(workspace, 1, 1, Span(block.number, start, start + 10), checker, fields)


def test_no_row_exists_until_a_person_accepts(any_workspace):
    ids = proposed(any_workspace)
    assert rows(any_workspace) == {}
    decide.accept(any_workspace, ids["Aster Boil 2"], " Ada ")
    decide.reject(any_workspace, ids["Birchline K7"], "Ada", "advert")
    [row] = rows(any_workspace).values()
    assert (row["product"], row["checked_by"], row["reviewer"], row["model"]) == (
        "Aster Boil 2",
        "Ada",
        "Tamsin Example",
        "rules",
    )
    assert list(queue(any_workspace)) == ["Dunmoor D5"]


def test_two_decisions_on_one_proposal_never_both_stand(any_workspace):
    aster = proposed(any_workspace)["Aster Boil 2"]
    decide.accept(any_workspace, aster, "Ada")
    with pytest.raises(Refusal, match="already been accepted"):
        decide.reject(any_workspace, aster, "Ben", "other")
    for missing in (99, 10**30):
        with pytest.raises(Refusal, match="no proposal"):
            decide.accept(any_workspace, missing, "Ada")


def test_edits_go_into_the_row_and_the_original_is_kept(workspace):
    aster = proposed(workspace)["Aster Boil 2"]
    decide.accept(
        workspace,
        aster,
        "Ada",
        edited(workspace, "Aster Boil 2", product="Aster Boil II", reasons=("quiet element", "", "my own words")),
    )
    row = rows(workspace)["Aster Boil II"]
    backing = [quote["text"] for quote in row["evidence"] if quote["field"] == "reasons"]
    assert (row["reasons"], backing[0], len(backing)) == (["quiet element", "my own words"], "quiet element", 2)
    assert item(workspace, "Aster Boil 2").outcome == "Accepted, with edits"
    assert item(workspace, "Aster Boil 2").fields.reasons == ("quiet element", "my own words")
    extract(workspace, again=True)
    assert (list(rows(workspace)), "Aster Boil 2" in queue(workspace)) == (["Aster Boil II"], False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"product": " – "}, "needs the product's name"),
        ({"date": "01-06-1999"}, "year first"),
        ({"date": "2026-02-30"}, "no such date"),
        ({"interest": "disclosed", "disclosure": ""}, "needs the sentence"),
        ({"use": "x" * 161}, "the limit is 160"),
    ],
)
def test_a_bad_edit_is_refused_and_decides_nothing(workspace, change, cause):
    aster = proposed(workspace)["Aster Boil 2"]
    with pytest.raises(Refusal, match=cause):
        decide.accept(workspace, aster, "Ada", edited(workspace, "Aster Boil 2", **change))
    assert len(queue(workspace)) == 3


def test_page_level_fields_are_corrected_once_for_all_its_rows(any_workspace):
    workspace, ids = any_workspace, proposed(any_workspace)
    decide.accept(workspace, ids["Aster Boil 2"], "Ada")
    decide.accept(
        workspace, ids["Birchline K7"], "Ada", edited(workspace, "Birchline K7", reviewer="Idris", date="2015/3")
    )
    everything = [*rows(workspace).values(), *queue(workspace).values()]
    assert [(entry["reviewer"], entry["date"]) for entry in everything] == [("Idris", "2015-03")] * 3
    undo(workspace, "Ada")
    assert [row["reviewer"] for row in rows(workspace).values()] == ["Tamsin Example"]


def test_a_corrected_page_keeps_its_correction_when_captured_again(workspace):
    proposed(workspace)
    correct_page(workspace, 1, "Ada", edited(workspace, "Aster Boil 2", reviewer="Idris"))
    proposed(workspace, round_up(extra=ASIDE))
    assert list_pages(workspace)[0].reviewer == "Idris"


def test_undo_reverses_only_your_own_and_survives_a_restart(any_workspace, database_url):
    ids = proposed(any_workspace)
    decide.accept(any_workspace, ids["Aster Boil 2"], "Ada")
    decide.accept(any_workspace, ids["Birchline K7"], "Ben")
    with Workspace(any_workspace.root, database_url) as reopened:
        assert undo(reopened, "Ada").summary == "Accepted Aster Boil 2"
        assert list(rows(reopened)) == ["Birchline K7"]
        with pytest.raises(Refusal, match="no decision to undo"):
            undo(reopened, "Ada")


def test_undo_will_not_pull_a_row_from_under_a_colleagues_correction(workspace):
    decide.accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    correct_row(workspace, 1, "Ben", edited(workspace, "Aster Boil 2", job="tea"))
    with pytest.raises(Refusal, match="colleague has built on it"):
        undo(workspace, "Ada")
    assert rows(workspace)["Aster Boil 2"]["job"] == "tea"


@pytest.mark.parametrize("seed", range(3))
def test_undo_retraces_any_run_of_decisions(any_workspace, seed):
    workspace, chance = any_workspace, random.Random(seed)
    ids = list(proposed(workspace, round_up(extra=ASIDE)).values())

    def state():
        page = list_pages(workspace)[0]
        return (
            list(queue_json(workspace)),
            list(rows_json(workspace)),
            page.signed_off_by,
            [(entry.name, entry.rows) for entry in list_entries(workspace, "product") if entry.rows],
        )

    def any_row():
        return chance.choice([row["id"] for row in rows_json(workspace)] or [0])

    actions = [
        lambda: decide.accept(workspace, chance.choice(ids), "Ada"),
        lambda: decide.reject(workspace, chance.choice(ids), "Ada", "other"),
        lambda: decide.park(workspace, chance.choice(ids), "Ada"),
        lambda: decide.sign_off(workspace, 1, "Ada"),
        lambda: add_elsby(workspace),
        lambda: withdraw_row(workspace, any_row(), "Ada"),
        lambda: correct_row(workspace, any_row(), "Ada", edited(workspace, "Aster Boil 2", job=str(chance.random()))),
        lambda: correct_page(
            workspace, 1, "Ada", edited(workspace, "Aster Boil 2", date=str(chance.randint(1990, 2020)))
        ),
        lambda: merges.merge(workspace, "product", *chance.sample(list(KETTLES), 2), "Ada"),
        lambda: merges.split(workspace, "product", chance.choice(list(KETTLES)), "Ada"),
    ]
    history = []
    for _ in range(40):
        before = state()
        try:
            chance.choice(actions)()
            history.append(before)
        except Refusal:
            assert state() == before
    assert len(history) > 10
    for before in reversed(history):
        undo(workspace, "Ada")
        assert state() == before
    with workspace.database.read() as session:
        assert first_broken_link(session) is None


def test_bulk_rejection_spares_what_is_decided_and_is_one_undo(workspace):
    ids = proposed(workspace)
    decide.accept(workspace, ids["Aster Boil 2"], "Ben")
    assert decide.reject_all(workspace, list(ids.values()), "Ada", "advert") == "Rejected 2 proposals: advert"
    assert (list(rows(workspace)), queue(workspace)) == (["Aster Boil 2"], {})
    undo(workspace, "Ada")
    assert len(queue(workspace)) == 2


def test_a_missed_row_rests_on_the_selected_text_and_is_not_proposed_later(workspace):
    proposed(workspace, round_up(extra=ASIDE))
    add_elsby(workspace)
    row = rows(workspace)["Elsby Mini"]
    assert [quote["text"] for quote in row["evidence"][:2]] == ["Elsby Mini", ASIDE[3:-4]]
    assert row["model"] is None
    with pytest.raises(Refusal, match="already has a row"):
        add_elsby(workspace)
    proposed(workspace, round_up(KETTLES | {"Elsby Mini": "We recommend the Elsby Mini."}))
    assert [entry["change"] for entry in queue_json(workspace) if entry["product"] == "Elsby Mini"] == ["reworded"]


def test_every_page_waits_for_a_sign_off_even_with_no_proposals(any_workspace):
    workspace, ids = any_workspace, proposed(any_workspace)
    proposed(workspace, article("<p>Fill the kettle halfway, add citric acid and boil it.</p>" * 3, "Descaling"), "how")
    assert pages_to_check(workspace, Filter()) == {1: 3, 2: 0}
    with pytest.raises(Refusal, match="3 open proposals first"):
        decide.sign_off(workspace, 1, "Ada")
    decide.reject_all(workspace, list(ids.values()), "Ada", "other")
    for page_id in (1, 2):
        decide.sign_off(workspace, page_id, "Ada")
    assert pages_to_check(workspace, Filter()) == {}
    assert list(pages_to_check(workspace, Filter(view="signed_off"))) == [2, 1]


def test_views_search_and_riskiest_first(any_workspace):
    workspace = any_workspace
    decide.park(workspace, proposed(workspace)["Dunmoor D5"], "Ada")
    doubtful = {
        "Éclair 100%": "We recommend it for tea.",
        "Halden Loop": "We used to recommend the Halden Loop.",
        "Ivory I2": "Good.",
    }
    proposed(workspace, round_up(doubtful, title="The best urns"), "urns")

    def found(**wanted):
        return pages_to_check(workspace, Filter(**wanted))

    assert (found(view="parked"), found(view="warned")) == ({1: 1}, {2: 1})
    assert list(found(riskiest_first=True)) == [2, 1]
    assert open_sheet(workspace, 2, Filter(riskiest_first=True)).items[0].proposal.product == "Halden Loop"
    assert (found(search="ÉCLAIR"), found(search="birch KETTLES"), found(search="_"), found(search="' OR 1=1 --")) == (
        {2: 1},
        {1: 1},
        {},
        {},
    )
    assert count_views(workspace, "Ada")["parked"] == 1


def test_a_search_finds_a_title_whatever_its_capitals(any_workspace):
    proposed(any_workspace)
    proposed(any_workspace, round_up(title="Лучшие bouilloires ÉLECTRIQUES, Straße"), "other")
    for search in ("Лучшие", "лучшие", "ЛУЧШИЕ", "électriques", "Straße"):
        wanted = Filter(search=search)
        assert list(pages_to_check(any_workspace, wanted)) == page_ids(any_workspace, search=search) == [2]
        assert {bool(item.question) for item in open_sheet(any_workspace, 2, wanted).items} == {True}


def test_the_checker_sees_what_may_be_published(workspace):
    proposed(workspace)
    seen = {}
    for status in ("cleared", "attribution", "facts-only", "private", "forbidden"):
        update_source(workspace.root, {"id": "reviews", "status": status})
        seen[status] = open_sheet(workspace, 1, Filter()).publication
    assert list(seen.values()) == ["full", "full", "facts", "none", "none"]


def test_a_rows_story_holds_its_notes_corrections_and_undoing(any_workspace):
    workspace = any_workspace
    aster = proposed(workspace)["Aster Boil 2"]
    add_note(workspace, item(workspace, "Aster Boil 2").proposal, "Ben", "Check the model year")
    assert [note.text for note in item(workspace, "Aster Boil 2").notes] == ["Check the model year"]
    decide.accept(workspace, aster, "Ada")
    corrected = correct_row(workspace, 1, "Ada", edited(workspace, "Aster Boil 2", stance="conditional"))
    withdraw_row(workspace, corrected.id, "Ada")
    undo(workspace, "Ada")
    events = browse.story(workspace, corrected.id).events
    assert [event.text.split()[0] for event in events] == ["Note:", "Accepted", "Corrected", "Withdrew", "Undid:"]
    assert (events[2].before, events[2].after) == ("stance “Pick”", "stance “Conditional”")
