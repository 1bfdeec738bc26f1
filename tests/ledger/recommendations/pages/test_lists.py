import pytest

from ledger.errors import Refusal
from ledger.recommendations.pages.lists import MAX_PAGES, Wanted, read_list

A, B = "https://reviews.example/a", "https://reviews.example/b,c;d?e=1"


def read(tmp_path, content):
    (tmp_path / "list.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_list(tmp_path / "list.csv")


@pytest.mark.parametrize(
    "content",
    [
        f"{A}\n{B}\n",
        f"\ufeff{A}\r\n\r\n{B}",
        f"{A}\r{B}\r",
        f"{A}\n{B}\n".encode("utf-16"),
        f"Pages to read this week\n\n  {A}\u00a0\n# later\n\t{B} \n",
        f'URL\n"{A}"\n"{B}"\n',
        f'url;;\n{A};;\n"{B}";;\n;;\n',
        f'Our list;\nsep=;\n Url ; Notes\n{A};café\n"{B}";\n'.encode("cp1252"),
        f'title,url\n"Kettles, best",{A}\nMore,"{B}"\n',
        f"url\tnote\n{A}\tone\n{B}\ttwo\n",
        f"- {A}\n2. <{B}>\n",
        f"{A}\tKettles\n{B}\tMore kettles\n",
        f"{A} {B}",
    ],
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    listed = read(tmp_path, content)
    assert (listed.pages, listed.problems) == ([Wanted(A), Wanted(B)], [])


def test_files_are_found_beside_the_list(tmp_path):
    listed = read(tmp_path, f'FILE;url\nsaved\\a.html ;{A}\n;"{B}"\n')
    assert listed.pages == [Wanted(A, tmp_path / "saved/a.html"), Wanted(B)]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (f"{A}\nreviews.example/b\n", "line 2: “reviews.example/b” does not start with https://"),
        (f"reviews.example/b\n{A}\n", "line 1:"),
        (f"url,file\n{A},\n,b.html\n", "line 3: the URL is missing"),
        (f"url,file\n{A},\n{B},b.html\n", "line 3: more cells than headers"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_kept(tmp_path, content, problem):
    listed = read(tmp_path, content)
    assert listed.pages == [Wanted(A)]
    assert problem in listed.problems[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04xl/workbook.xml", "an Excel workbook"),
        (b"%PDF-1.4", "a PDF"),
        (f"<!DOCTYPE html><a href='{A}'>", "a web page"),
        (f'["{A}"]', "JSON"),
        ("name,price\nkettle,20\n", "holds no URLs"),
        ("", "holds no URLs"),
        (f"{A}\n" * (MAX_PAGES + 1), "the limit is 10,000"),
        (b" " * 6_000_000, "the limit is 5 MB"),
    ],
    ids=lambda value: value if len(value) < 25 and isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_for_what_it_is(tmp_path, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(tmp_path, content)
