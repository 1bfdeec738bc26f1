import hashlib

import pytest

from core.files.observations import BadCells, ObservationTable
from core.records.evidence import Observations
from core.stats.sample import Sample

PLAIN = "product,listener,value\na,1,1.5\nb,1,9\na,2,3\n"


def table(tmp_path, text):
    (tmp_path / "o.csv").write_bytes(text.encode())
    return ObservationTable(tmp_path / "o.csv", "o.csv")


def select(tmp_path, text, **fields):
    return table(tmp_path, text).select(Observations(file="o.csv", **{"where": {"product": "a"}} | fields))


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace(",", "\t"),
        "sep=;\n" + PLAIN.replace(",", ";").replace(".", ","),
        'Ratings, July\n\n Product , "Listener",VALUE,\na, 1,"1.5",\n,,,\n\nb,1,n/a\n a ,2,3.0',
    ],
)
def test_observations_as_spreadsheets_save_them(tmp_path, text):
    assert select(tmp_path, text) == Sample([1.5, 3], None, {"listener": ["1", "2"]})


def test_selecting_by_a_number_and_without_clusters(tmp_path):
    assert select(tmp_path, PLAIN, where={"listener": 1}, clusters=[]) == Sample([1.5, 9])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("a,,1", "value: is blank"),
        ("a,NaN,1", "value: must be a finite number"),
        ("a,1e999,1", "value: must be a finite number"),
        ('a,"1,234",1', "value: must be a finite number"),
        ("a,1,-1", "denominator: must be at least 0"),
        ("a,1,5,1", "4 cells"),
        ('a,"1,1', "not valid CSV"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, complaint):
    with pytest.raises(BadCells, match=f"o.csv, line 3.*{complaint}"):
        select(tmp_path, f"product,value,denominator\na,1,2\n{line}\n")


@pytest.mark.parametrize(
    ("text", "fields", "complaint"),
    [
        ("product,score\na,1\n", {}, 'a "value" column'),
        (PLAIN, {"clusters": ["speaker"]}, 'no column "speaker"'),
        (PLAIN, {"where": {"product": "c"}}, 'no line with product "c"'),
    ],
)
def test_asking_for_what_is_not_there(tmp_path, text, fields, complaint):
    with pytest.raises(ValueError, match=complaint):
        select(tmp_path, text, **fields)


def test_the_hash_survives_new_line_ends_but_not_an_edit(tmp_path):
    unix, windows = PLAIN, PLAIN.replace("\n", "\r\n")
    assert table(tmp_path, windows).has_hash(hashlib.sha256(unix.encode()).hexdigest())
    assert table(tmp_path, unix).has_hash(hashlib.sha256(windows.encode()).hexdigest().upper())
    assert not table(tmp_path, unix.replace("9", "8")).has_hash(hashlib.sha256(unix.encode()).hexdigest())
