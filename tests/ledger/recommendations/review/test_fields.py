"""Which rows an edit reaches, and what it rests on."""

import shutil
from dataclasses import replace

import pytest

from ledger.errors import Refusal
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.listing import list_pages, read_document
from ledger.recommendations.parsing.document import Span
from ledger.recommendations.parsing.stored import to_json
from ledger.recommendations.readers.evidence import quote_name
from ledger.recommendations.review import decide, merges
from ledger.recommendations.review.completions import completions
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.removing import remove_pages
from ledger.recommendations.review.rows import correct_page, correct_row
from ledger.recommendations.review.sheet import give_verdict, open_sheet
from ledger.recommendations.review.syncing import sync
from ledger.workspace.store.tables import Capture, Page, Proposal, Row
from ledger.workspace.workspace import Workspace
from tests.support.pages import KETTLES, proposed, round_up, rows

ASTER, BIRCHLINE, DUNMOOR = KETTLES
ASIDE = "<p>Its lid rattles, but it pours cleanly, so long as you descale it. Editor's darling.</p>"


@pytest.fixture
def kettles(workspace):
    """Three proposals with no category or use, whatever the reader made of the page."""
    ids = proposed(workspace, round_up(extra=ASIDE))
    for proposal_id in ids.values():
        store(workspace, Proposal, proposal_id, category=None, use=None, job="")
    store(workspace, Page, 1, category=None)
    return workspace


def store(workspace, table, number, **values):
    with workspace.database.write() as session:
        session.get_one(table, number).sqlmodel_update(values)


def sheet(workspace):
    return open_sheet(workspace, 1, Filter())


def item(workspace, product):
    return next(item for item in sheet(workspace).items if item.proposal.product == product)


def accept(workspace, name, **changes):
    found = item(workspace, name)
    give_verdict(workspace, found, "Ada", replace(found.fields, **changes))


def correct(workspace, **changes):
    correct_page(workspace, 1, "Ada", replace(Fields.blank(list_pages(workspace)[0]), **changes))


def amend(workspace, product, **changes):
    with workspace.database.read() as session:
        row = session.get_one(Row, rows(workspace)[product]["id"])
    correct_row(workspace, row.id, "Ada", replace(Fields.of(row, row), **changes))


def column(workspace, key):
    return [rows(workspace)[product][key] for product in KETTLES if product in rows(workspace)]


def test_the_job_follows_category_and_use(kettles):
    accept(kettles, ASTER, category="kettle", use="tea")  # the page had none, and takes it
    accept(kettles, BIRCHLINE)
    assert column(kettles, "job") == ["kettle for tea", "kettle"]
    correct(kettles, category="electric kettle")
    amend(kettles, BIRCHLINE, use="travel")
    assert column(kettles, "job") == ["electric kettle for tea", "electric kettle for travel"]
    undo(kettles, "Ada")
    undo(kettles, "Ada")
    assert column(kettles, "job") == ["kettle for tea", "kettle"]


def test_an_older_row_keeps_its_job_until_it_is_given_a_use(kettles):
    store(kettles, Proposal, item(kettles, ASTER).proposal.id, job="boiling water")
    accept(kettles, ASTER)
    correct(kettles, category="kettle")
    assert (column(kettles, "category"), column(kettles, "job")) == (["kettle"], ["boiling water"])
    amend(kettles, ASTER, use="tea")
    assert column(kettles, "job") == ["kettle for tea"]


def test_on_a_mixed_page_a_row_keeps_its_own_category(kettles):
    correct(kettles, category="kettle")
    accept(kettles, ASTER)
    accept(kettles, BIRCHLINE, category="teapot")
    assert item(kettles, DUNMOOR).fields.category == "kettle"
    correct(kettles, category="electric kettle")
    accept(kettles, DUNMOOR)
    assert column(kettles, "job") == ["electric kettle", "teapot", "electric kettle"]


@pytest.mark.parametrize("poster", ["teafan", "Tamsin Example"])  # the second also began the thread
def test_a_poster_is_corrected_for_one_row_alone(kettles, poster):
    store(kettles, Proposal, item(kettles, BIRCHLINE).proposal.id, reviewer=poster, date="2026-03-04")
    accept(kettles, ASTER)
    assert {"reviewer", "date"} <= set(sheet(kettles).own_fields(item(kettles, BIRCHLINE)))
    assert "reviewer" not in sheet(kettles).own_fields(item(kettles, DUNMOOR))
    accept(kettles, BIRCHLINE, reviewer="tea_fan", date="2026-04-01")
    assert column(kettles, "reviewer") == ["Tamsin Example", "tea_fan"]
    correct(kettles, reviewer="Ursa Parr", date="2026-02")
    assert (column(kettles, "reviewer"), column(kettles, "date")) == (
        ["Ursa Parr", "tea_fan"],
        ["2026-02", "2026-04-01"],
    )


def test_a_missed_row_is_its_posters_though_another_has_named_the_product(kettles):
    document = read_document(kettles, 1)
    named = next(block for block in document.blocks if block.text.startswith("We recommend the Aster"))
    blocks = [replace(each, poster="teafan", posted="2026-05") if each is named else each for each in document.blocks]
    document = replace(document, blocks=tuple(blocks))
    store(kettles, Capture, 1, document=to_json(document))
    accept(kettles, ASTER)
    span = Span(named.number, 17, 17 + len(ASTER))
    fields = decide.missed_fields(sheet(kettles).page, document, span)
    decide.add_missed(kettles, 1, 1, span, "Ada", fields)
    page = sheet(kettles)
    assert [(row.product, row.reviewer, row.date) for row in page.added] == [(ASTER, "teafan", "2026-05")]
    assert (page.page.reviewer, page.page.date) == ("Tamsin Example", "2026-03-04")
    with pytest.raises(Refusal, match="already has a row"):
        decide.add_missed(kettles, 1, 1, span, "Ada", fields)


def test_edited_fields_have_evidence_and_travel_in_the_mirror(kettles, tmp_path):
    worded = {"award": "Editor's darling", "condition": "so long as you descale it", "drawbacks": ("lid rattles",)}
    accept(kettles, ASTER, category="kettle", use="tea", stance="conditional", rank=4, top_pick=True, **worded)
    row = rows(kettles)[ASTER]
    assert [(each["field"], each["text"]) for each in row["evidence"] if each["field"] in worded] == [
        ("condition", "so long as you descale it"),
        ("award", "Editor's darling"),
        ("drawbacks", "lid rattles"),
    ]
    sync(kettles)
    with Workspace(shutil.copytree(kettles.root, tmp_path / "clone", ignore=shutil.ignore_patterns(".local"))) as clone:
        assert sync(clone) == []
        names = ("category", "use", "job", "rank", "top_pick", *worded)
        assert [rows(clone)[ASTER][name] for name in names] == [
            *("kettle", "tea", "kettle for tea", 4, True),
            *("Editor's darling", "so long as you descale it", ["lid rattles"]),
        ]


def test_selected_text_waits_with_its_proposal_and_is_stored_only_by_accepting(kettles):
    desk, blocks = Desk(kettles), read_document(kettles, 1).blocks
    desk.open(1)
    desk.take(quote_name("drawbacks", blocks, "lid rattles"))
    desk.take(quote_name("product", blocks, "Aster Boil"))
    with pytest.raises(Refusal, match="the limit is"):
        desk.take(desk.item.taken[0] | {"text": "long " * 200})
    desk.step(1)
    assert (desk.item.amended, desk.take_back()) == (desk.item.fields, False)
    desk.open(1)
    assert ([each["text"] for each in desk.item.evidence if each["field"] == "product"], rows(kettles)) == (
        ["Aster Boil"],
        {},
    )
    give_verdict(kettles, desk.item, "Ada", None)
    desk.advance()
    assert rows(kettles)["Aster Boil"]["drawbacks"] == ["lid rattles"]
    assert (item(kettles, ASTER).outcome, desk.sheet.items[0].taken) == ("Accepted, with edits", [])


def test_a_page_is_confirmed_by_a_verdict_and_not_by_parking(kettles):
    decide.park(kettles, item(kettles, ASTER).proposal.id, "Ada")
    assert not sheet(kettles).is_confirmed
    accept(kettles, BIRCHLINE)
    assert sheet(kettles).is_confirmed
    undo(kettles, "Ada")
    assert not sheet(kettles).is_confirmed


def test_the_desk_leaves_a_page_that_is_removed(kettles):
    desk = Desk(kettles)
    desk.take_pages(Filter(), {1: 3})
    remove_pages(kettles, [1], "Ada")
    desk.take_pages(Filter(), {})
    assert (desk.sheet, desk.order) == (None, [])


def test_names_complete_to_main_names_that_are_in_use(any_workspace):
    proposed(any_workspace)
    for product, use in zip(KETTLES, ("green tea", "tea", "teal kitchens"), strict=True):
        accept(any_workspace, product, use=use)
    assert completions(any_workspace, "use", "TEA") == ["tea", "teal kitchens", "green tea"]
    undo(any_workspace, "Ada")
    merges.merge(any_workspace, "product", BIRCHLINE, ASTER, "Ada")
    assert completions(any_workspace, "use", "tea") == ["tea", "green tea"]
    assert [completions(any_workspace, "product", typed) for typed in ("birch", "%")] == [[ASTER], []]
