import itertools
import json

import pytest

from ledger.errors import Refusal
from ledger.recommendations.catalogue.duplicates import likely_duplicates
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.catalogue.likeness import Lookalikes
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.review import merges
from ledger.recommendations.review.journal import undo
from tests.support.commands import shared
from tests.support.ledgers import enter


@pytest.mark.parametrize(
    ("kind", "one", "other", "alike"),
    [
        ("product", "Breville Precision Brewer Drip Coffee Maker", "Breville Precision Brewer", True),
        ("product", "Salesforce", "Salesforce CRM", True),
        ("product", "Aster Kettle", "Aster 12-Cup Kettle (2026)", True),
        ("product", "Private Internet Access", "PIA", True),
        ("product", "Kit (formerly ConvertKit)", "ConvertKit", True),
        ("product", "小米电水壶", "米家小米电水壶", True),
        ("product", "Keychron K2", "Keychron K2 Pro", False),
        ("product", "K2", "Keychron K2 Pro Wireless Keyboard", False),
        ("product", "Keychron K2", "Keychron K2 HE", False),
        ("product", "Keychron K2", "Keychron K2Pro", False),
        ("product", "Keychron K2", "Keychron K20", False),
        ("product", "Galaxy S24", "Galaxy S24+", False),
        ("product", "Aster Pocket", "Aster Pocket 2", False),
        ("product", "Ergotron WorkFit-S", "Ergotron WorkFit-T", False),
        ("product", "Zoho CRM", "Zoho Books", False),
        ("job", "GPS watches", "budget GPS watches", False),
        ("category", "GPS watches", "GPS watch", True),
        ("category", "CRM", "CRM software", True),
        ("use", "men", "women", False),
        ("reviewer", "Dr Ada Example", "Ada Example", True),
        ("reviewer", "Ada Example", "Ben Example", False),
    ],
)
def test_what_is_offered_as_the_same(kind, one, other, alike):
    assert (Lookalikes(kind, [one]).of(other), Lookalikes(kind, [other]).of(one)) == ([one] * alike, [other] * alike)


def test_most_real_aliases_are_offered_and_few_different_picks():
    aliases, strangers = [], []
    for page in map(json.loads, shared("data", "corpus", "labels.jsonl").read_text("utf-8").splitlines()):
        if int(page["file"][1:4]) % 4 == 0:  # held back, to judge by
            continue
        names = [pick["product"] for pick in page["recommended"]]
        index = Lookalikes("product", names)
        for name, pick in zip(names, page["recommended"], strict=True):
            aliases += [name in index.of(each) for each in pick["aliases"] if name_key(each) != name_key(name)]
        alike = {name: index.of(name) for name in names}
        strangers += [one in alike[other] or other in alike[one] for one, other in itertools.combinations(names, 2)]
    assert sum(aliases) / len(aliases) >= 0.85
    assert sum(strangers) / len(strangers) < 0.02


def test_the_list_keeps_the_fuller_name_and_remembers_a_no(any_workspace):
    workspace = any_workspace
    enter(workspace, "one", "Aster K2", "Aster K2 Pro", "Birch")
    enter(workspace, "two", "Aster K2 Kettle", "Birch Teapot", "Cedar Three")
    candidates = [("cedar-three-cordless", "kettles")]

    def listed():
        return [(pair.fuller.name, pair.other.name) for pair in likely_duplicates(workspace, "product", candidates)]

    pairs = [("Aster K2 Kettle", "Aster K2"), ("Birch Teapot", "Birch"), ("Cedar Three", "cedar-three-cordless")]
    assert listed() == pairs
    merges.keep_apart(workspace, "product", "Birch", "Birch Teapot", "Ada")
    merges.merge(workspace, "product", "cedar-three-cordless", "Cedar Three", "Ada")
    assert listed() == pairs[:1]
    assert [each.name for each in list_entries(workspace, "product", candidates) if each.candidate_on] == [
        "Cedar Three"
    ]
    undo(workspace, "Ada")
    undo(workspace, "Ada")
    assert listed() == pairs
    with pytest.raises(Refusal, match="is another entry"):
        merges.rename(workspace, "product", "Birch", "aster k2", "Ada")
