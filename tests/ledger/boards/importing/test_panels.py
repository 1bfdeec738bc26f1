import pytest

from ledger.boards.importing.panels import Weighting
from ledger.boards.importing.uses import KEPT, RAKED, WEIGHT, Use
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import TOLD, published

# Six young respondents say about 300, and two old ones about 200. The first answers twice.
PEOPLE = [("Ann", "young", 1, 300), ("Ann", "young", 1, 290)]
PEOPLE += [(f"Young{n}", "young", 1, 290 + 4 * n) for n in range(1, 6)]
PEOPLE += [("Old1", "old", 3, 190), ("Old2", "old", 3, 210)]
PANEL = "product,respondent,age,w,value,comment\n" + "".join(
    f"Aster,{name},{age},{weight},{value},secret {value}{place}\n"
    for place, (name, age, weight, value) in enumerate(PEOPLE)
)


@pytest.mark.parametrize(
    ("columns", "value", "effective"),
    [
        ({}, 2500 / 9, 81 / 11),
        ({"w": Use(WEIGHT)}, 3300 / 13, 169 / 27),
        ({"age": Use(RAKED, "Young = 50; old = 50%")}, 250, 1 / (9 / 196 + 2 / 16)),
    ],
)
def test_a_panel_counts_respondents_and_keeps_nothing_of_them(desk, columns, value, effective):
    desk.imports(PANEL, columns=columns | {"comment": Use(KEPT)}, answers={"group": "independent"})
    (row,) = (line.row for line in desk.board_workspace.files.evidence.lines.values())
    assert (row.value, row.sample_units) == (pytest.approx(value), 8)
    assert row.effective_sample_size == pytest.approx(effective, abs=0.005)
    assert published(desk)["products"][0]["metrics"]["boil"]["bounds"] == "ci95"
    assert not any(word in content for content in desk.state().values() for word in (b"secret", b"Ann", b"young"))


@pytest.mark.parametrize(("stated", "top"), [({}, 5), ({"observations.highest": "5.02"}, 5.02)])
def test_an_interval_stops_at_the_end_of_the_scale(desk, stated, top):
    content = "product,respondent,value\n" + "".join(f"Aster,r{n},{given}\n" for n, given in enumerate("555554"))
    desk.imports(content, raw=True, facts=TOLD | stated)
    interval = published(desk)["evidence"][0]["counted"]["interval"]
    assert (interval["low"], interval["high"]) == (pytest.approx(4.354, abs=0.001), top)

    narrowed = {"observations.highest": "4.9"}
    assert "but an observation is 5" in desk.plan(content, raw=True, facts=TOLD | narrowed).problems[0].text
    (rows,) = (desk.root / "evidence").iterdir()
    rows.write_text(rows.read_text().replace('"lowest": 4', '"lowest": 4.5, "was": 4'))
    assert "but an observation is 4" in str(desk.board_workspace.faults()[0])


def test_raking_meets_every_margin_or_says_why_not():
    groups = [{"age": age, "sex": sex} for age, sex in ("yf", "yf", "ym", "of", "om", "om", "om")]
    weighting = Weighting.of({"age": Use(RAKED, "y = 30; o = 70"), "sex": Use(RAKED, "f = 0.6; m = 0.4")})
    weights = weighting.weights("Aster", [1] * 7, groups)
    assert sum(weights[:3]) == pytest.approx(0.3 * 7)
    assert weights[0] + weights[1] + weights[3] == pytest.approx(0.6 * 7)
    with pytest.raises(Refusal, match="Nobody with"):
        weighting.weights("Aster", [1] * 3, groups[:3])
    with pytest.raises(Refusal, match="Rake by fewer"):
        weighting.weights("Aster", [1] * 2, [groups[0], groups[4]])
    with pytest.raises(Refusal, match="add up to 90"):
        Weighting.of({"age": Use(RAKED, "y = 30; o = 60")})
