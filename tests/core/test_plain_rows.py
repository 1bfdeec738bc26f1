"""The quick reader of evidence may decline any line, but must never read one otherwise than the record does."""

import json
from dataclasses import fields

from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from core.records.evidence import Evidence
from core.records.plain import plain_evidence
from tests.core.builders import row

ORDINARY = row(ci=(40, 60), product="Café 2", conditions={"on": True, "n": 1, "x": 1.0}, protocol="p/1", note="kept")
ODD = [None, "", " ", " a", "a\n", "a\u00a0b", "e\u0301", "a\u200b", "0", "86400", "2026-02-30", "2026-07-21"]
ODD += [
    "1899-12-31",
    "2026-07-01T00:00:00",
    "2026-07-01",
    "5",
    "none",
    True,
    0,
    -1,
    3,
    3.0,
    1e101,
    10**19,
    float("nan"),
]
ODD += [[], {}, {" a": 1}, {"a": "b "}, {"a": -1}, {"a": 10**30}, {"a": [1]}, {"a": float("inf")}, {"file": "o.csv"}]
ODD += [{"low": 2, "high": 1, "kind": "ci95"}, {"low": 1, "kind": "ci95"}, {"low": 1, "high": 2}]
NAMES = [field.name for field in fields(Evidence)]
RECORD = TypeAdapter(Evidence)


def reads_alike(line):
    quick = plain_evidence(line)
    return quick is None or repr(quick) == repr(RECORD.validate_json(line))


def test_an_ordinary_row_takes_the_quick_way():
    assert plain_evidence(json.dumps(ORDINARY)) == Evidence(**ORDINARY)


def test_every_field_with_every_odd_value():
    lines = [json.dumps(ORDINARY | {name: value}) for name in NAMES for value in ODD]
    lines += [json.dumps({key: value for key, value in ORDINARY.items() if key != name}) for name in NAMES]
    assert [line for line in lines if not reads_alike(line)] == []


@given(st.sampled_from(NAMES), st.text() | st.floats() | st.integers())
def test_any_value(name, value):
    assert reads_alike(json.dumps(ORDINARY | {name: value}))
