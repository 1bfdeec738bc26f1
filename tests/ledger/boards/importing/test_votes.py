import csv
import math
from random import Random

import pytest

from core.files.text import write_atomically
from core.records.evidence import LEFT, RIGHT
from core.shadow.lines import Lines
from core.shadow.resampling import _from_votes
from core.stats.bradley_terry import chances
from ledger.errors import Refusal
from ledger.publishing.verify import verify
from tests.ledger.boards.editing.desk import BOARD, TOLD, published
from tests.support.commands import shared

VOTES = {"votes": True, "raw": True, "reference": "Birch", "facts": TOLD | {"metric": "liked"}}
LIKED = BOARD.replace('"boil"', '"liked"').replace('"s"', '"%"').replace("400", "0").replace("200", "100")


def invented(chance, products, count):
    for _ in range(count):
        left, right = chance.sample(range(len(products)), 2)
        share = 0.5 if chance.random() < 0.1 else float(chance.random() < 1 / (1 + math.exp(left - right)))
        yield products[left], products[right], share, f"r{chance.randrange(9)}", f"i{chance.randrange(7)}"


def test_votes_become_chances_that_both_calculators_seal_and_no_voter_is_kept(desk):
    write_atomically(desk.root / "boards/kettles.toml", LIKED.replace('version = "1"', 'version = "2"'))
    words = {1: "model_a", 0: "model_b", 0.5: "tie (bothbad)"}
    votes = list(invented(Random(1), ["Aster", "Birch", "=Cobbet"], 300))
    lines = [f"{a},{b},{words[share]},{who}@example.org,{item},secret" for a, b, share, who, item in votes]
    content = "\n".join(["model_a,model_b,winner,judge,question_id,comment", *lines, "Dale,Aster,Dale,r1,i1,"])
    desk.imports(content, **VOTES)
    assert "were there already" in desk.imports(content, **VOTES)
    rows = {line.row.product: line.row for line in desk.board_workspace.files.evidence.lines.values()}
    assert (rows["Birch"].value, rows["Birch"].by_definition, rows["Dale"].value) == (50, True, None)
    assert rows["=Cobbet"].value < 50 < rows["Aster"].value
    aster = next(each for each in published(desk)["products"] if each["product"] == "Aster")
    assert 50 < aster["low"] < aster["q"] < aster["high"] < 100
    assert not any(word in content for content in desk.state().values() for word in (b"secret", b"example.org"))

    with pytest.raises(Refusal, match="already a chance of beating Birch"):
        desk.plan(content, **VOTES | {"reference": "Aster"})
    (stored,) = (desk.root / "observations").iterdir()
    stored.write_text(stored.read_text().replace("Aster,Birch", "Birch,Aster", 1))
    assert any(each.problems for each in verify(desk.board_workspace, ()))


def test_a_poll_is_published_once_for_all_its_products(desk):
    listed = LIKED + '[[candidates]]\nproduct = "Cobbet"\nversion = "1"\n'
    write_atomically(desk.root / "boards/kettles.toml", listed.replace('version = "1"', 'version = "2"'))
    votes = invented(Random(1), ["Aster", "Birch", "Cobbet"], 90)
    lines = [f"{a},{b},{a if share else b},{who}" for a, b, share, who, _ in votes]
    desk.imports("\n".join(["left,right,winner,judge", *lines]), **VOTES)
    published(desk)
    home = desk.root.parent / "site/boards/kettles"
    (download,) = (home / "observations").iterdir()
    assert (home / "evidence.html").read_text("utf-8").count(f'href="observations/{download.name}"') == 2
    assert len(download.read_bytes().splitlines()) == 91


def test_a_tie_is_half_a_win_and_a_winner_in_doubt_is_a_fault(desk):
    content = "left,right,winner\nAster,Birch,left\nBirch,Aster,tie\nBirch,Aster,1\nAster,aster,left\n"
    plan = desk.plan(content, skip_faulty=True, **VOTES)
    assert [each.row for each in plan.problems] == [4, 5]
    assert {line.row.product: line.row.value for line in plan.lines.values()} == {"Aster": 75, "Birch": 50}


@pytest.mark.parametrize("seed", range(25))
def test_the_calculators_agree_on_any_votes(seed):
    chance = Random(seed)
    products = list("abcdefg")[: chance.randint(2, 7)]
    left, right, shares, *columns = zip(*invented(chance, products, chance.choice((8, 30, 200))), strict=True)
    columns, reference = columns[: seed % 3], chance.choice(products)
    fitted = chances(left, right, shares, dict(enumerate(columns)), reference)
    for product in products:
        ends = fitted[product].ends if product in fitted else None
        again = _from_votes(Lines(shares, None, {LEFT: left, RIGHT: right}), columns, product, reference)
        assert again == (ends and pytest.approx(ends, abs=1e-10))


def test_real_votes_give_the_published_chances(desk):
    folder = shared("data", "votes")
    found = desk.values((folder / "crowd-comparisons.csv").read_bytes(), **VOTES | {"reference": "GPT 3.5 Turbo"})
    with (folder / "expected.csv").open(encoding="utf-8") as file:
        expected = {product: float(value) for product, value in list(csv.reader(file))[1:]}
    assert dict(found) == pytest.approx(expected, abs=0.001)
