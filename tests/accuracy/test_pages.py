"""The built-in reader must not get worse. When it gets better, raise its floors: see `./run bench accuracy`."""

import pytest

from tests.accuracy.measure import INVENTED, measure_reader, tally_of, words_apart
from tests.support.commands import shared

# The reader was trained on both sets, so these guard against a fall and say nothing of other sites.
FLOORS = {
    "invented": {"precision": 0.96, "recall": 0.88, "reviewer": 0.90, "published": 1}
    | {"whole": 0.77, "category": 0.89, "award": 0.90, "rank": 1, "poster": 1}
    | {"affiliate_links": 1, "disclosure": 1, "vendor_authored": 1},
    "real": {"precision": 0.99, "recall": 0.98, "reviewer": 0.96, "published": 1}
    | {"affiliate_links": 0.95, "disclosure": 0.91, "vendor_authored": 0.96},
}


@pytest.mark.parametrize("pages", ["invented", pytest.param("real", marks=pytest.mark.long)])
def test_the_built_in_reader_has_not_fallen(tmp_path, pages):
    tally = measure_reader(INVENTED if pages == "invented" else shared("data", "pages"), tmp_path)
    figures = tally.figures()
    fallen = {name: round(figures[name], 3) for name, floor in FLOORS[pages].items() if figures[name] < floor}
    assert not fallen, f"false: {tally.false}; missed: {tally.missed}"


@pytest.mark.parametrize(
    ("name", "apart"),
    [("ASTER™ K-1", 0), ("the Aster K1 kettle", 2), ("K1", 1), ("Aster K10", None), ("K1 Aster", None), (None, None)],
)
def test_two_spellings_are_one_name_only_if_one_holds_the_other(name, apart):
    assert words_apart(name, "Aster K1") == apart


def test_a_pick_is_found_once_and_a_neutral_product_counts_neither_way():
    label = {"file": "f", "url": "u", "kind": "roundup", "reviewer": "Ida", "published": None, "modified": None}
    label |= {"recommended": [{"product": name, "aliases": []} for name in ("Aster K1", "Birch B2")]}
    label |= {"neutral": ["Cedar"], "advised_against": ["Dunmoor"], "unsure_fields": []}
    stances = [("Aster K1", "pick"), ("K1", "pick"), ("Cedar", "pick"), ("Dunmoor", "pick"), ("Birch B2", "against")]
    proposals = [{"url": "u", "product": product, "stance": stance} for product, stance in stances]
    tally = tally_of([label], [{"url": "u", "reviewer": "Ida", "date": "2026-01-01"}], proposals)
    assert tally.figures() == {"precision": 1 / 3, "recall": 1 / 2, "reviewer": 1, "published": 0}
