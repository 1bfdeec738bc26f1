import json
import os

import pytest

from core.files.sources import read_sources, save_source
from core.files.text import decode, read_bytes, write_atomically
from core.files.toml import read_toml
from core.records.board import Board
from tests.core.builders import board, metric, write

TEXT = "name = “Café”\nsecond line\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_files_joined_from_different_editors():
    assert decode(TEXT.encode("utf-8-sig") * 2 + TEXT.encode("cp1252")) == TEXT * 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04...xl/workbook.xml", "Excel"),
        (b"PK\x03\x04...", "ZIP"),
        (b"%PDF-1.7", "PDF"),
        (b"abc\x00\x00\x00\x01def", "binary"),
        ("abc".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(ValueError, match=cause):
        decode(data)


def test_a_file_past_its_limit_or_a_folder_is_refused(tmp_path):
    write(tmp_path, "big", b"x" * (2**20 + 1))
    with pytest.raises(ValueError, match="the limit is 1 MB"):
        read_bytes(tmp_path / "big", 2**20)
    with pytest.raises(ValueError, match="folder"):
        read_bytes(tmp_path, 2**20)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError("No space left on device")

    write_atomically(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(tmp_path / "file", "new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"old")]


def test_all_of_a_boards_faults_come_at_once_each_on_its_line(tmp_path):
    text = """\
title = \"\"\"Two
budget = [lines]\"\"\"
job = "x" # [[metrics]]
region = "US"
category = "hardware"
currency = "USD"
budget = "lots"
candidates = [
    { product = "a", version = 1 },
    { product = "a", version = "2" },
]
[[metrics]]
id = "m"
unit = "pt"
unacceptable = nan
sufficient = 1
weight = 0.5
[[metrics]]
id = "n"
unacceptable = 1
sufficient = 1
weight = 0.5
[metrics.convert]
"a.b" = 0
"""
    write(tmp_path, "b.toml", text)
    parsed, faults = read_toml(tmp_path, "b.toml", Board)
    assert parsed is None
    assert [(fault.line, fault.field) for fault in faults] == [
        (None, "horizon_months"),
        (7, "budget"),
        (10, "candidates.product"),
        (15, "metrics.unacceptable"),
        (18, "metrics.unit"),
        (21, "metrics.sufficient"),
        (24, "metrics.convert.a.b"),
    ]
    assert str(faults[1]) == 'b.toml, line 7, budget: must be a number, not "lots"'


@pytest.mark.parametrize(
    ("fields", "causes"),
    [
        ({"metrics": [metric(weight=0.9, critical=False)]}, ["critical = true", "sum to 1, not 0.9"]),
        ({"metrics": [metric(weight=0.5)] * 2}, ["repeated"]),
        ({"metrics": [metric(weight=1 + 1e-10)]}, []),
        ({"metrics": [metric(weight=1.5), metric("n", weight=-0.5)]}, ["at least 0"]),
        ({"metrics": []}, ["at least one metric"]),
        ({"budget": float("inf")}, ["finite"]),
        ({"requirements": {"hours": {"minimum": 8}}}, ["min or max"]),
        ({"candidates": [{"product": "a", "version": 3.10}]}, ["text in quotes"]),
        ({"candidates": [{"product": "a", "version": "1", "draft": True}]}, ["move it above"]),
        ({"editor": "unknown fields are fine"}, []),
    ],
)
def test_a_boards_rules(tmp_path, fields, causes):
    write(tmp_path, "b.toml", board(**fields))
    faults = read_toml(tmp_path, "b.toml", Board)[1]
    assert len(faults) == len(causes)
    assert all(any(cause in fault.message for fault in faults) for cause in causes)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("title = “x”", "straight quotes"), ("budget = 1,200", "no separators"), ("job = 'again'", "given twice")],
)
def test_toml_that_does_not_parse(tmp_path, line, cause):
    write(tmp_path, "b.toml", f"job = 'x'\n{line}\n")
    (fault,) = read_toml(tmp_path, "b.toml", Board)[1]
    assert (fault.line, fault.field, cause in fault.message) == (2, line.split()[0], True)


def test_saving_a_source_keeps_everything_else(tmp_path):
    assert read_sources(tmp_path) == ({}, [])
    write(tmp_path, "rights/sources.json", {"note": "ours", "sources": [{"id": "a", "status": "private", "x": 1}]})
    save_source(tmp_path, {"id": "a", "status": "cleared"})
    save_source(tmp_path, {"id": "b", "status": "forbidden"})
    assert json.loads((tmp_path / "rights/sources.json").read_bytes()) == {
        "note": "ours",
        "sources": [{"id": "a", "status": "cleared", "x": 1}, {"id": "b", "status": "forbidden"}],
    }


def test_saving_refuses_a_bad_source_or_a_broken_register(tmp_path):
    with pytest.raises(ValueError, match="status must be"):
        save_source(tmp_path, {"id": "a", "status": "fine"})
    write(tmp_path, "rights/sources.json", '{"sources": [\n{"id": "a"},\n]}')
    with pytest.raises(ValueError, match=r"needs repair.*comma"):
        save_source(tmp_path, {"id": "b", "status": "cleared"})
    assert (tmp_path / "rights/sources.json").read_bytes().endswith(b",\n]}")


def test_a_source_registered_twice_differently_is_not_trusted(tmp_path):
    entries = [{"id": "a", "status": "cleared"}, {"id": "b", "status": "cleared"}, {"id": "a", "status": "forbidden"}]
    write(tmp_path, "rights/sources.json", {"sources": entries})
    sources, (fault,) = read_sources(tmp_path)
    assert (list(sources), fault.line, fault.field) == (["b"], 12, "id")
