"""One table, saved in many ways, and files that are past a limit."""

import io
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from core.files.tables import grid
from ledger.boards.importing.doubts import mark_key
from ledger.boards.importing.uses import SCORES, Use
from ledger.errors import Refusal
from tests.ledger.boards.editing.desk import TOLD

PLAIN = "product,value,tested_at\nCafé,1234.5,2026-07-14\nBirch,3,2026-06-02\n"
EXPECTED = [("Café", 1234.5), ("Birch", 3)]


def workbook(*rows, merge=(), formats=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merge:
        book.active.merge_cells(cells)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    book.save(content)
    return content.getvalue()


def opendocument(*rows):
    """Each row is its cells' XML. As in LibreOffice, every row and the sheet end in a long run of blanks."""
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    blank = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(f"<table:table-row>{row}{blank}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<office:document {names}><table:table>{body}</table:table></office:document>")
    return content.getvalue()


SAVINGS = {
    "utf16.txt": PLAIN.replace(",", "\t").encode("utf-16"),
    "windows.csv": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "german.csv": "sep=;\nProduct ;VALUE;Tested at\nCafé;1.234,5;14.07.2026\nBirch;3;02.06.2026\n;;\n",
    "american.csv": 'product,value (s),testedAt\nCafé,"1,234.5",7/14/2026\nBirch,3 s,6/2/2026\n',
    "report.csv": f"Kettle report\nExported:,today\n\n{PLAIN}Total,1237.5,\nMeasured twice\n",
    "units.csv": PLAIN.replace("at\n", "at\n,(s),\n"),
    "readme.txt": "```\n| product | value | tested_at |\n|---|--:|---|\n"
    "| Café | 1234.5 | 2026-07-14 |\n| Birch | 3 | 2 June 2026 |\n```",
    "list.json": '{"version": 9, "rows": [{"product": "Café", "value": 1234.5, "tested_at": "2026-07-14"},'
    '{"value": "3", "product": "Birch", "tested_at": "2026-06-02"}]}',
    "lines.jsonl": '{"product": "Caf\\u00e9", "value": 1.2345e3, "tested_at": "2026-07-14"}\n\n'
    '{"product": "Birch", "results": [{"value": 3, "tested_at": "2026-06-02"}]}',
    "runs.yml": "- &a {product: Café, value: 1234.5, tested_at: 2026-07-14}\n"
    "- <<: *a\n  product: Birch\n  value: 3\n  tested_at: 2026-06-02\n",
    "book.xlsx": workbook(
        ["Report"],
        [],
        ["product", "value", "tested_at"],
        ["Café", 1234.5, date(2026, 7, 14)],
        ["Birch", 3, date(2026, 6, 2)],
    ),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_every_saving_gives_the_same_rows(desk, name):
    def rows(content, name):
        return [line.row for line in desk.plan(content, name).lines.values()]

    assert desk.values(SAVINGS[name], name) == EXPECTED
    assert rows(SAVINGS[name], name) == rows(PLAIN, "plain.csv")


@pytest.mark.parametrize(
    ("product", "encoding"), [("Чайник", "cp1251"), ("電気ケトル", "cp932"), ("Łódź", "cp1250"), ("Café", "mac_roman")]
)
def test_an_older_encoding_is_asked_about_instead_of_garbled(desk, product, encoding):
    content = f"product,value\n{product},3\n".encode(encoding)
    plan = desk.plan(content)
    assert not plan.is_settled
    assert plan.drafts.opened.encodings[encoding] == product
    desk.imports(content, encoding=encoding, board_id="kettles", candidates={product: "2"})
    assert desk.counted() == {product: 3}
    assert desk.values(content.replace(b"3\n", b"4\n")) == [(product, 4)]  # a candidate's name now settles it


@pytest.mark.parametrize(
    ("content", "answers", "value"),
    [
        ('product,value\nA,"1,234"\n', {"decimal": "point"}, 1234),
        ("product;value\nA;1.234\n", {"decimal": "comma"}, 1234),
        ("product\tvalue\nA\t4.250\n", {"decimal": "comma"}, 4250),
        ("product,value\nA,4.250\nB,950\n", {"decimal": "comma"}, 4250),
        ("product,value\nA,-1\nB,4\n", {mark_key("-1"): "missing"}, None),
        ("product,value\nA,-1\nB,4\n", {mark_key("-1.0", "value"): "number"}, -1),
        ("product,value\nA,P1839\n", {mark_key("P"): "number"}, 1839),
        ("product,value\nA,#DIV/0!\n", {mark_key("#DIV/0!"): "missing"}, None),
        ("product,value,tested_at\nA,4,01/06/2026\n", {"dates": "dmy"}, 4),
    ],
)
def test_what_has_two_readings_waits_for_an_answer(desk, content, answers, value):
    plan = desk.plan(content)
    assert (plan.is_settled, len(plan.drafts.questions)) == (False, 1)
    assert desk.values(content, answers=answers)[0] == ("A", value)


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ("product,value\nA,1.234\n", 1.234),
        ("product;value\nA;1,234\nB;0,5\n", 1.234),
        ("product,value\nA,-1\nB,-2.5\n", -1),
    ],
)
def test_the_rest_of_the_file_can_settle_it(desk, content, value):
    assert desk.values(content)[0] == ("A", value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("product,value\nA,3,5\n", "3 cells under 2 headings"),
        ("product,value,repeats\nA,3,1\nB,4,1\nC,4", "cut short"),
        ("product,value,repeats\nA;3;1\nB,4,1\n", "another separator"),
        ("product,value,unit\nA,3 kg,s\n", "is in kg, but the row's unit is s"),
        ("product,value,tested_at\nA,3,2026-07-21\n", "after its retrieval"),
        (workbook(["product", "value"], ["A", "=1+2"]), "formula without a saved result"),
    ],
    ids=range(6),
)
def test_a_row_that_would_be_misread_is_a_fault(desk, content, cause):
    plan = desk.plan(content)
    assert not plan.is_settled
    assert cause in plan.problems[0].text


def test_a_workbook_reads_as_its_author_sees_it(desk):
    rows = [["Title"], [None, "Speed", None], ["Model", "cold", "warm"], ["A", 0.0425, 1.234], [None, 0.5, 2]]
    content = workbook(*rows, merge=["B2:C2", "A4:A5"], formats={"B4": "0.00%", "B5": "0%"})
    columns = {"Model": Use("product"), "Speed cold": Use(SCORES, "cold", "%"), "Speed warm": Use(SCORES, "warm", "s")}
    assert desk.values(content, "a.xlsx", columns=columns, answers={"repeats": "keep"}) == [
        ("A", 4.25),
        ("A", 1.234),
        ("A", 50),
        ("A", 2),
    ]


def test_a_version_keeps_the_zeros_that_its_cell_shows(desk):
    rows = [["product", "version", "value"], ["A", 1.1, 1.256], [7, 1.25, 1200], ["Aster", 2, 3]]
    formats = {"B2": "0.00", "B3": "0.00", "B4": "0.00", "A3": "000", "C2": "0.0", "C3": "#,##0.000"}
    lines = desk.plan(workbook(*rows, formats=formats), "a.xlsx").lines.values()
    assert [(each.row.product, each.row.version, each.row.value) for each in lines] == [
        ("A", "1.10", 1.256),
        ("007", "1.25", 1200),
        ("Aster", "2", 3),
    ]


@pytest.mark.parametrize("separator", "\t,;")
def test_quotation_marks_within_a_cell_are_text(desk, separator):
    content = 'product|value|notes\n"Tessaly" One|1|"Eco" mode\nBorrin 7" Tall|2|"two\nlines"\n"Jug"|3|\n'
    assert desk.values(content.replace("|", separator)) == [('"Tessaly" One', 1), ('Borrin 7" Tall', 2), ("Jug", 3)]


def test_stray_quotation_marks_between_tabs_swallow_no_row(desk):
    content = 'product\tvalue\tnotes\nA\t1\t"loud\nB\t2\t\nC\t3\tis 7"\n'
    assert desk.values(content) == [("A", 1), ("B", 2), ("C", 3)]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_kind_of_workbook_keeps_what_its_cells_show(desk, suffix):
    """Invented rows, written with openpyxl and saved again by LibreOffice. A second sheet is hidden."""
    content = (Path(__file__).parent / "workbooks" / f"kettles.{suffix}").read_bytes()
    facts = {name: text for name, text in TOLD.items() if name != "unit"}
    plan = desk.plan(content, f"a.{suffix}", facts=facts, answers={mark_key("#DIV/0!"): "missing"})
    assert (plan.is_settled, plan.drafts.opened.sheets) == (True, ["Results"])
    rows = [line.row for line in plan.lines.values()]
    assert [(row.product, row.version, row.value, row.unit, str(row.tested_at)) for row in rows] == [
        ("Café", "1.10", 4.25, "%", "2026-07-14"),
        ("Café", "1.10", 204, "s", "2026-07-14"),
        ("Birch", "2", 1200, "W", "2026-06-02"),
        ("Birch", "2", None, "s", "2026-06-02"),
    ]


def test_a_unit_in_a_cells_format_is_read(desk):
    content = workbook(["product", "value"], ["A", 4000], formats={"B2": '0" ms"'})
    assert desk.values(content, "a.xlsx") == [("A", 4)]
    content = workbook(["product", "value", "conditions.volts"], ["A", 4, 120], formats={"C2": '0" V"'})
    assert desk.plan(content, "a.xlsx").drafts.rows[0].row.conditions == {"volts": 120}
    content = workbook(
        ["product", "delivered_price", "currency"], ["A", 19.9, "USD"], formats={"B2": "0.00\\ [$€-407]"}
    )
    assert "is in €" in desk.plan(content, "a.xlsx", kind="prices").problems[0].text


@pytest.mark.parametrize("product", ["£25 jug", "Señor Niño", "De’Longhi 20 °C", "Müller Größe", "Nescafé® Dolce"])
def test_western_letters_need_no_question(desk, product):
    assert desk.values(f"product,value\n{product},3\n".encode("cp1252")) == [(product, 3)]


def test_versions_and_conditions_keep_their_meaning(desk):
    content = '- {product: A, value: 1, version: 3.10, conditions: {volts: 120, code: "120", eco: true}}'
    (line,) = desk.plan(content, "a.yaml", facts=TOLD | {"conditions": "room = 20 C"}).lines.values()
    assert line.row.version == "3.10"
    assert line.row.conditions == {"volts": 120, "code": "120", "eco": True, "room": "20 C"}


def test_prices_keep_their_digits_and_check_their_currency(desk):
    plan = desk.plan("product,delivered_price,currency\nA,€19.90,\nB,Free,usd\nC,£5,USD\n", kind="prices")
    assert [(str(line.row.delivered_price), line.row.currency) for line in plan.lines.values()] == [
        ("19.90", "EUR"),
        ("0", "USD"),
    ]
    assert [problem.row for problem in plan.problems] == [4]


def zipped(name, text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr(name, text)
    return content.getvalue()


def multiplying_aliases():
    levels = [f"a{level}: &a{level} [{f'*a{level - 1}, ' * 9}]" for level in range(1, 12)]
    return "\n".join(["a0: &a0 [x]", *levels])


PAST_A_LIMIT = {
    "size.csv": (lambda: "x" * (grid.MAX_FILE_BYTES + 1), "the limit is 32 MB"),
    "rows.csv": (lambda: "product,value\n" + "a,1\n" * (grid.MAX_ROWS + 1), "more than 250,000 rows"),
    "columns.csv": (lambda: "a," * grid.MAX_COLUMNS + "a\n", "more than 500 columns"),
    "cells.json": (lambda: "[" + "{}," * (grid.MAX_CELLS + 1) + "{}]", "more than 3,000,000 cells"),
    "nested.json": (lambda: '[{"a":' * 30 + "1" + "}]" * 30, "nested more than 20"),
    "bottomless.json": (lambda: "[" * 100_000, "nested more than 20"),
    "nested.yaml": (lambda: "[" * 30 + "]" * 30, "nested more than 20"),
    "bottomless.yaml": (lambda: "[" * 100_000, "nest"),
    "size.yaml": (lambda: "#" * (grid.MAX_YAML_BYTES + 1), "limit for YAML"),
    "aliases.yaml": (multiplying_aliases, "more than 3,000,000 cells"),
    "repeats.yaml": (lambda: f"- {{a: &a {'x' * 10**6}}}\n" + "- {a: *a}\n" * 90, "more than"),
    "huge.xlsx": (lambda: zipped("xl/styles.xml", " " * (grid.MAX_UNPACKED_BYTES + 1)), "unpacks to 48 MB"),
    "texts.xlsx": (lambda: zipped("xl/sharedStrings.xml", "<si/>" * 600_000), "more than 500,000 tags"),
    "row.xlsx": (lambda: zipped("xl/worksheets/sheet1.xml", f"<row>{'<c/>' * 600_000}</row>"), "500,000 tags"),
    "rows.xlsx": (lambda: zipped("xl/worksheets/sheet1.xml", "<row></row>" * 300_000), "more than 250,000 rows"),
    "wide.ods": (
        lambda: opendocument(
            '<table:table-cell table:number-columns-repeated="999999999"><text:p>a</text:p></table:table-cell>'
        ),
        "more than 500 columns",
    ),
    "rows.yaml": (lambda: "- a: 1\n" * 300_000, "more than 250,000 rows"),
}
UNREADABLE = {
    "cut.xlsx": (lambda: SAVINGS["book.xlsx"][:900], "damaged"),
    "holed.xlsx": (lambda: SAVINGS["book.xlsx"][:200] + SAVINGS["book.xlsx"][700:], "holed.xlsx .* is damaged"),
    "cut.xls": (lambda: (Path(__file__).parent / "workbooks" / "kettles.xls").read_bytes()[:2000], "damaged"),
    "cut.ods": (lambda: opendocument("<table:table-cell>"), "damaged"),
    "paper.csv": (lambda: b"%PDF-1.7 \xe2\xe3", "a PDF document"),
    "quote.csv": (lambda: 'product,value\n"A,1\nB,2\n', "line 2 has a quotation mark"),
    "twice.json": (lambda: '[{"value": 1, "value": 2}]', 'gives "value" twice'),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT | UNREADABLE)
def test_a_refused_file_is_told_its_true_cause(desk, name):
    make, cause = (PAST_A_LIMIT | UNREADABLE)[name]
    with pytest.raises(Refusal, match=cause):
        desk.plan(make(), name)
