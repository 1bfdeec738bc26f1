import pytest

from tests.core.builders import board, days_ago, metric, row, score

STRICT = board(conditions={"language": "en"}, metrics=[metric(protocols=["p/1"])])
SOUND = {"conditions": {"language": "en", "room": "quiet"}, "protocol": "p/1"}

# In the method's order, each with a field that no other entry uses.
DEFECTS = [
    ("superseded", {"retracted": True}),
    ("rights", {"source_id": "secret"}),
    ("other_version", {"version": "2"}),
    ("not_comparable", {"unit": "kg"}),
    ("no_value", {"value": None}),
    ("undated", {"tested_at": None}),
    ("no_weight", {"claim_type": "STATED"}),
    ("expired", {"tested_at": days_ago(61)}),
]


def outcome(rows, definition=None, **options):
    (result,) = score(rows, (), definition, **options).products[0].metrics
    return {c.row.id: "counted" for c in result.counted} | {left.row.id: left.reason for left in result.left_out}


@pytest.mark.parametrize("first", range(len(DEFECTS)))
def test_the_first_reason_that_applies_is_kept(first):
    fields = row()
    for _, defect in reversed(DEFECTS[first:]):
        fields |= defect
    assert outcome([fields]) == {"e1": DEFECTS[first][0]}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "counted"),
        ({"protocol": "p/2"}, "not_comparable"),
        ({"protocol": None}, "not_comparable"),
        ({"conditions": {"language": "de"}}, "not_comparable"),
        ({"conditions": None}, "not_comparable"),
        ({"value": 0}, "counted"),
        ({"sample_units": 0}, "no_value"),
        ({"claim_type": "OPINION"}, "no_weight"),
        ({"conflict": "vendor"}, "no_weight"),
        ({"conflict": "sponsored"}, "counted"),
        ({"source_id": "blog"}, "no_weight"),
        ({"tested_at": days_ago(60)}, "counted"),
    ],
)
def test_what_counts(fields, expected):
    assert outcome([row(**SOUND | fields)], STRICT) == {"e1": expected}


def test_true_is_not_the_condition_1():
    rows = [row("flag", conditions={"n": True}), row("number", conditions={"n": 1.0})]
    assert outcome(rows, board(conditions={"n": 1})) == {"flag": "not_comparable", "number": "counted"}


def test_hardware_counts_for_two_years():
    rows = [row("edge", age=730), row("past", age=731)]
    assert outcome(rows, board(category="hardware")) == {"edge": "counted", "past": "expired"}


@pytest.mark.parametrize(
    ("source", "public", "private"),
    [
        ("paper", "counted", "counted"),
        ("shop", "rights", "counted"),
        ("secret", "rights", "counted"),
        ("banned", "rights", "rights"),
        ("unregistered", "rights", "no_weight"),
    ],
)
def test_rights(source, public, private):
    assert outcome([row(source_id=source)]) == {"e1": public}
    assert outcome([row(source_id=source)], private=True) == {"e1": private}


def test_a_correction_supersedes_even_if_it_does_not_count_itself():
    assert outcome([row("old"), row("new", None, supersedes="old")]) == {"old": "superseded", "new": "no_value"}


def test_a_retraction_removes_both_rows_and_revives_none():
    rows = [row("first"), row("second", supersedes="first"), row("third", supersedes="second", retracted=True)]
    assert set(outcome(rows).values()) == {"superseded"}


def test_a_correction_retrieved_later_does_not_exist_yet():
    assert outcome([row("old"), row("new", age=-1, supersedes="old")]) == {"old": "counted"}


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        (row("z", source_id="paper"), row("a", age=29)),  # 0.5 against 0.512
        (row("z", age=30), row("a", source_id="paper")),  # both 0.5: the later test
        (row("a"), row("z")),  # the greater id
    ],
)
def test_an_origin_counts_once(loser, winner):
    rows = [fields | {"origin_group": "shared"} for fields in (loser, winner)]
    assert outcome(rows) == {winner["id"]: "counted", loser["id"]: "same_origin"}


def test_a_row_that_is_left_out_does_not_displace_its_origins_other_row():
    rows = [row("claim", claim_type="STATED", origin_group="o"), row("test", age=50, origin_group="o")]
    assert outcome(rows) == {"claim": "no_weight", "test": "counted"}
