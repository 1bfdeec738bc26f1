import random
from datetime import UTC, date, datetime

import pytest

from core.records.source import Source
from ledger.recommendations.consensus.changes import History, Version, changes_since
from ledger.recommendations.consensus.counting import Filters, RowInForce, count
from ledger.recommendations.consensus.reasons import commonest
from ledger.recommendations.review.publishers import brands_of, is_own, owners_of


def said(owner, product, stance="pick", date="2026-03", **more):
    return RowInForce(0, "kettle", product, owner, f"https://{owner}.example/{date}", stance, date=date, **more)


def counts(opinions, **filters):
    lines = count("kettle", opinions, Filters(**filters)).as_json()
    keys = ("picked_by", "top_picks", "conditional", "against", "of")
    return {line["product"]: tuple(line[key] for key in keys) for line in lines}


def test_an_owner_is_one_voice_and_its_latest_page_decides():
    opinions = [said("a", "Aster", date=day) for day in ("2024", "2025-02", "2025-06-01")]
    opinions += [said("b", "Aster", top_pick=True), said("b", "Aster", "against", "2026-04")]
    opinions += [said("c", "Aster", "conditional"), said("c", "Aster", date=None), said("c", "Birch", top_pick=True)]
    assert counts(opinions) == {"Birch": (1, 1, 0, 0, 3), "Aster": (1, 0, 1, 1, 3)}


def test_a_makers_own_product_and_a_forum_are_shown_and_not_counted():
    posts = [said("forum", "Aster", reviewer=name, in_thread=True) for name in ("ann", "bo", "bo")]
    found = count("kettle", [said("aster", "Aster", is_own_product=True), said("a", "Birch"), *posts])
    birch, aster = found.products
    assert (found.owners, found.makers) == (["a"], ["aster"])
    assert (birch.picked_by, aster.picked_by, aster.posters("pick"), list(aster.voices)) == (1, 0, 2, ["aster"])


@pytest.mark.parametrize(
    ("picks", "headline"),
    [
        ("aA bA", "No consensus. 2 owners cover this category, and it takes 3."),
        ("aA bB cC", "No consensus. No two of the 3 owners pick the same product."),
        ("aA bA bB cB", "No consensus. A and B are level, each picked by 2 of the 3 owners."),
        ("aA bA cA- dA-", "No consensus. A is picked by 2 of the 4 owners, and 2 advise against it."),
        ("aA bA cB", "A is picked by 2 of the 3 owners that cover this category."),
    ],
)
def test_it_names_a_consensus_or_says_what_is_lacking(picks, headline):
    opinions = [said(each[0], each[1], "against" if "-" in each else "pick") for each in picks.split()]
    assert count("kettle", opinions).headline == headline


def test_it_says_who_disagrees():
    opinions = [*(said(owner, "A") for owner in "abc"), said("d", "A", "against"), said("e", "B", top_pick=True)]
    assert count("kettle", opinions).dissent == "Against it: d. Another top pick: B at e. Silent on it: e."


def test_filters_narrow_the_owners_and_bring_back_no_abandoned_pick():
    paid = {"interests": ("affiliate_link",)}
    opinions = [said("a", "Aster", date="2024", hands_on=True), said("a", "Aster", "against", **paid)]
    opinions += [said("b", "Aster", date="2026", use="Travel"), said("c", "Aster", date=None, **paid)]
    assert counts(opinions) == {"Aster": (2, 0, 0, 1, 3)}
    assert counts(opinions, without_interest=True) == counts(opinions, use="travel") == {"Aster": (1, 0, 0, 0, 1)}
    assert counts(opinions, since="2026-03-15") == {"Aster": (1, 0, 0, 1, 2)}
    assert counts(opinions, hands_on=True) == {"Aster": (0, 0, 0, 0, 0)}


def test_neither_order_nor_repetition_changes_a_count():
    chance = random.Random(7)
    choices = ("abcde", "WXYZ", ("pick", "conditional", "against"), ("2025", "2026-01", None))
    for _ in range(50):
        opinions = [said(*map(chance.choice, choices), top_pick=chance.random() < 0.3) for _ in range(25)]
        found = counts(opinions)
        assert list(counts(chance.sample(opinions * 2, 50)).items()) == list(found.items())
        assert all(top <= picked and picked + maybe + no <= of for picked, top, maybe, no, of in found.values())


def test_sources_share_an_owner_however_it_is_given():
    given = {"a": "Fennel Media", "b": "fennel media", "c": "a", "d": None, "e": "The D", "x": "y", "y": "x"}
    register = {key: Source(id=key, status="cleared", owner=owner) for key, owner in given.items()}
    register["d"] = Source(id="d", status="cleared", name="The D")
    assert list(owners_of(register).values()) == [*["Fennel Media"] * 3, "The D", "The D", "x", "x"]


@pytest.mark.parametrize(
    ("url", "product", "own"),
    [
        ("https://blog.aster.co.uk/best", "Aster CRM", True),
        ("https://getaster.example/", "Aster", True),
        ("https://birch.chat/", "Birch.Chat", True),
        ("https://cake.example/", "Dunmoor by Cake", True),
        ("https://aster.forums.example/", "Aster CRM", False),
        ("https://aster.example/", "Asteroid 2", False),
        ("http://127.0.0.1:8000/", "127 Kettle", False),
    ],
)
def test_a_product_is_its_publishers_own_if_it_bears_its_name(url, product, own):
    assert is_own(product, brands_of(url, None, [])) is own


def test_like_reasons_are_one_point_that_an_owner_makes_once():
    given = {"a": ("Very quiet motor", "quiet motors"), "b": ("a quiet motor", "cheap"), "c": ("not a quiet motor",)}
    points = commonest([said(owner, "Aster", reasons=reasons) for owner, reasons in given.items()], "reasons")
    assert [(point.text, point.owners) for point in points[:2]] == [("quiet motors", ["a", "b"]), ("cheap", ["b"])]


def history(*states, first_day=1, page_date="2026"):
    versions = [Version(n, datetime(2026, 5, first_day + n, tzinfo=UTC), *state) for n, state in enumerate(states)]
    return History("kettle", "Aster", "a", f"https://a.example/{page_date}", versions, date=page_date)


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (("pick",), ("top_pick",), ["promoted"]),
        (("pick", 4), ("pick", 2), ["promoted"]),
        (("pick",), ("conditional",), ["demoted"]),
        (("top_pick",), ("against",), ["reversed"]),
        (("pick",), (None,), ["dropped"]),
        ((None,), ("pick",), ["new"]),
        (("pick", 3), ("pick",), []),
    ],
)
def test_kinds_of_change(before, after, kinds):
    assert [change.kind for change in changes_since([history(before, after)], date(2026, 5, 2))] == kinds


def test_a_sources_later_page_can_reverse_its_earlier_one():
    old, new = history(("pick",), page_date="2024"), history(("against",), first_day=9)
    assert [(each.date, each.kind) for each in changes_since([old, new], date(2026, 1, 1))] == [
        ("2026-05-09", "reversed"),
        ("2026-05-01", "new"),
    ]
