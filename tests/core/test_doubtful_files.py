"""Hand-edited files that are sound but misspelt, and files that would exhaust a parser."""

import pytest

from core.files.near_misses import near_misses
from ledger.boards.scoring import BoardWorkspace
from tests.core.builders import row, write, write_two_boards


@pytest.mark.parametrize(
    ("field", "name"),
    [("product", "A"), ("metric", "m."), ("metric", "ｍ"), ("source_id", "Lab"), ("origin_group", "A-M-1")],
)
def test_a_name_that_is_almost_another_is_pointed_out_until_its_row_is_retracted(tmp_path, field, name):
    write_two_boards(tmp_path)
    rows = [row("other", product="c", metric="n"), row("odd", **{field: name})]
    write(tmp_path, "evidence/typed.jsonl", rows)
    workspace = BoardWorkspace(tmp_path)
    (doubt,) = near_misses(workspace.files)
    assert (doubt.place, workspace.faults()) == (f"evidence/typed.jsonl, line 2, {field}", [])
    write(tmp_path, "evidence/typed.jsonl", [*rows, row("gone", supersedes="odd", retracted=True, **{field: name})])
    assert near_misses(workspace.files) == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("boards/deep.toml", "a." * 400_000 + "a = 1", "nested too deeply"),
        ("boards/long.toml", f"candidates = [{'{},' * 600_000}]", "100,000 entries"),
        ("rights/sources.json", f'{{"sources": [{"{}," * 2_000_000}{{}}]}}', "200,000 entries"),
    ],
    ids=["deep", "long", "register"],
)
def test_a_small_file_that_would_take_minutes_or_gigabytes_is_one_fault(tmp_path, name, content, cause):
    write(tmp_path, name, content)
    (fault,) = BoardWorkspace(tmp_path).faults()
    assert (fault.file, cause in fault.message) == (name, True)
