"""What a model says of a page and its picks is taken only where the page bears it out."""

import json

import pytest

from ledger.recommendations.pages.listing import list_pages, page_json, read_document
from ledger.recommendations.review.decide import accept
from tests.support.models import Say, ScriptedModel, pick
from tests.support.pages import add_saved, extract, queue, rows

PAGE = """<html lang="en"><title>Kettles for everyone</title><body><article><h1>Kettles for everyone</h1>
<p>Tamsin Example put this together on 4 March 2026, after weeks in which she boiled water in every one of them.</p>
<p>Our bills are met by the shops that we link to. That changes nothing below.</p>
<h2>1. Aster Boil 2</h2><p>Best overall</p><p>We recommend the Aster Boil 2. It is quiet, though the lid is stiff.</p>
<h2>2. Birchline K7</h2><p>Best for travel</p><p>Buy the Birchline K7 only if you fly often. The Birchy folds.</p>
</article></body></html>"""


def replying(about=(), **changes):
    def reply(call):
        aster = pick(call, "Aster Boil 2", job="", reasons=["quiet"]) | {"award": "best overall", "rank": 1}
        aster |= {"top_pick": True, "drawbacks": ["the lid is stiff"]} | changes
        birch = pick(call, "Birchline K7", "conditional", "") | {"use": "travel", "condition": "if you fly often"}
        entries = [aster, birch | {"other_names": ["Birchy"], "rank": 2}, pick(call, "Birchy")]
        return Say(json.dumps({"category": "electric kettle", **dict(about), "recommendations": entries}))

    return reply


def read(workspace, model, path="kettles"):
    add_saved(workspace, PAGE, path)
    extract(workspace, **model.settings())
    return queue(workspace)


def test_a_row_is_whole_and_one_product_is_one_row(workspace, web):
    aster, birch = read(workspace, ScriptedModel(web, replying())).values()
    wanted = {"category": "electric kettle", "job": "electric kettle", "award": "Best overall", "rank": 1}
    assert (
        wanted | {"top_pick": True, "reasons": ["quiet"], "drawbacks": ["the lid is stiff"]}
    ).items() <= aster.items()
    assert (birch["job"], birch["condition"]) == ("electric kettle for travel", "if you fly often")


def test_what_the_page_does_not_say_is_left_out(workspace, web):
    about = {"author": "Ursa Parr", "interest": "disclosed", "interest_sentence": "We are paid.", "tested_block": 99}
    model = ScriptedModel(web, replying(about, award="Gold medal", rank=8, drawbacks=["leaks badly"]))
    aster = read(workspace, model)["Aster Boil 2"]
    assert (aster["award"], aster["rank"], aster["drawbacks"]) == (None, None, [])
    assert (aster["reviewer"], aster["disclosed_interest"], aster["signals"]) == (None, "none_found", [])


def test_byline_and_interest_are_taken_from_the_page_where_a_model_points(workspace, web):
    about = {"author": "tamsin example", "interest": "disclosed", "interest_sentence": "bills are met by the shops"}
    aster = read(workspace, ScriptedModel(web, replying(about | {"date": "4 March 2026", "tested_block": 2})))[
        "Aster Boil 2"
    ]
    assert (aster["reviewer"], aster["date"]) == ("Tamsin Example", "2026-03-04")
    assert aster["disclosure"] == "Our bills are met by the shops that we link to."
    assert [signal["kind"] for signal in page_json(list_pages(workspace)[0])["signals"]] == ["disclosure", "hands_on"]
    assert f"“{read_document(workspace, 1).blocks[1].text}”" in aster["signals"][0]["text"]


@pytest.mark.parametrize("spelling", ["Electric Kettles", "electric-kettle"])
def test_pages_converge_on_the_workspaces_names(workspace, web, spelling):
    model = ScriptedModel(web, replying())
    for entry in read(workspace, model).values():
        accept(workspace, entry["id"], "Ada")
    model.script = replying({"category": spelling})
    assert {entry["category"] for entry in read(workspace, model, "more").values()} == {
        rows(workspace)["Birchline K7"]["category"]
    }
    assert "Categories: electric kettle\nUses: travel" in model.calls[-1].user
