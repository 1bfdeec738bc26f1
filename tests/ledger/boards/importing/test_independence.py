"""An import never passes off one study as two, or a few people's answers as many."""

import random

import pytest

from ledger.boards.importing.uses import IGNORED, SCORES, Use
from tests.ledger.boards.editing.desk import NOW, TOLD

STUDY = "product,version,value\nAster,2,247.31\nBirch,1,301.68\n"
MAGAZINE = TOLD | {"origin_group": "magazine"}


def survey(heading):
    chance = random.Random(1)
    answers = (f"Aster,p{n}@mail.example,{220 + 10 * n + chance.random():.4f}" for n in range(12) for _ in range(10))
    return "\n".join([f"product,{heading},value", *answers])


def counted(desk):
    return desk.board_workspace.scorer.score("kettles", NOW).products[0].metrics[0].counted


@pytest.mark.parametrize(
    "values", [("247.31", "301.68"), ("247.3", "301.7"), ("250", "300"), ("247.312", "301.679"), ("247310 ms", "5 min")]
)
def test_a_reprint_is_asked_about_and_takes_the_studys_origin(desk, values):
    desk.imports(STUDY)
    reprint = "product,version,value\nAster,2,{}\nBirch,1,{}\n".format(*values)
    plan = desk.plan(reprint, facts=MAGAZINE)
    assert (plan.is_settled, list(plan.questions[0].options)) == (False, ["same as lab", "separate"])
    desk.imports(reprint, facts=MAGAZINE | {"tested_at": "2026-07-02"}, answers={"study": "same as lab"})
    assert [line.row.origin_group for line in desk.board_workspace.files.evidence.lines.values()] == ["lab"] * 4
    assert len(counted(desk)) == 1


def test_a_separate_test_counts_and_is_not_asked_about_again(desk):
    desk.imports(STUDY)
    desk.imports(STUDY, facts=MAGAZINE, answers={"study": "separate"})
    assert {each.row.origin_group: each.row.separate_test for each in counted(desk)} == {"lab": None, "magazine": True}
    assert desk.preview(STUDY, facts=MAGAZINE).to_write == 0


def test_other_values_are_not_asked_about_but_two_origins_of_one_file_are(desk):
    desk.imports(STUDY)
    assert desk.plan(STUDY.replace("247.31", "247").replace("301.68", "305"), facts=MAGAZINE).is_settled
    (question,) = desk.plan("product,origin_group,value\nAster,one,260.4\nAster,two,260\n").questions
    assert (question.about, next(iter(question.options))) == ("two", "same as one")


@pytest.mark.parametrize(
    ("heading", "recipe"),
    [
        ("Respondent ID", {}),
        ("respondent", {"raw": True, "columns": {"respondent": Use(IGNORED)}}),
        ("Who", {"raw": True}),
        ("Who", {}),
        ("respondent", {"raw": False}),
        ("respondent", {"columns": {"value": Use(SCORES, "boil", "s")}}),
    ],
)
def test_a_surveys_answers_are_grouped_by_who_gave_them(desk, heading, recipe):
    answers = {}
    while not (plan := desk.plan(survey(heading), answers=dict(answers), **recipe)).is_settled:
        question = next(each for each in plan.questions if each.answer is None)
        answers[question.key] = next(iter(question.options))
    desk.imports(survey(heading), answers=answers, **recipe)
    (row,) = counted(desk)
    assert row.value == pytest.approx(275.5, abs=0.1)
    assert row.interval.high - row.interval.low > 35  # 120 independent answers would give about 12
    assert not any(b"@" in content for content in desk.state().values())


def test_answers_on_different_days_are_still_answers(desk):
    content = "product,respondent,tested_at,value\nAster,a,2026-07-01,3\nAster,b,2026-07-02,5\n"
    assert [each.topic for each in desk.plan(content).questions] == ["repeats"]
    assert desk.values(content, answers={"repeats": "average"}) == [("Aster", 4)]
    assert desk.plan(content.replace("respondent", "note")).is_settled


@pytest.mark.parametrize("heading", ["item", "run"])
@pytest.mark.parametrize("arrange", [lambda a: a * 2, lambda a: sorted(a * 3), lambda a: a + a[1:5]])
def test_observations_pasted_twice_are_read_once(desk, heading, arrange):
    lines = [f"Aster,{n},{value}\n" for n, value in enumerate((231, 245, 238, 249, 233, 241))]
    content = f"product,{heading},value\n" + "".join(arrange(lines))
    assert [each.topic for each in desk.plan(content, raw=True).questions] == ["copies"]
    for answer, size in (("drop", 6), ("keep", len(arrange(lines)))):
        answers = {"copies": answer, "group": "independent"}
        assert [each.row.sample_units for each in desk.plan(content, raw=True, answers=answers).lines.values()] == [
            size
        ]


def test_lines_said_to_be_observed_again_all_reach_the_board(desk):
    content = "product,value\n" + "".join(f"Aster,{value}\n" for value in (231, 245, 238, 249, 233, 241)) * 2
    desk.imports(content, raw=True, answers={"copies": "keep"})
    (row,) = counted(desk)
    assert row.interval.high - row.interval.low < 11  # the six alone give about 14


def test_ratings_that_repeat_by_chance_are_seldom_asked_about(desk):
    chance, asked = random.Random(2), 0
    for trial in range(40):
        lines = [f"{name},{chance.randint(1, 5)}\n" for name in "ABC" for _ in range(chance.randint(5, 60))]
        asked += not desk.plan("product,value\n" + "".join(lines), f"{trial}.csv", raw=True).is_settled
    assert asked <= 1
