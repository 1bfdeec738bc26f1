"""A board of two voices, a folder of their clips, and raters who fill sheets in."""

import openpyxl

from tests.core.builders import board, metric, write

SCRIPTS = [f"s{number:02}" for number in range(10)]
FORM = {
    "tested_at": "2026-07-20",
    "public_endpoint": "yes",
    "metric": "natural",
    "question": "=How natural is it?",
    "worst": "1",
    "best": "5",
    "raters": "5",
    "repeats": "25",
    "held_out": "20",
    "source": "Our panel",
    "protocol_grade": "auditable",
    "protocol": "blind-rating/1",
}


def set_up(root):
    """Returns the folder of clips. Each holds the rating that it deserves, in a form that names no product."""
    natural = metric(id="natural", unit="points", unacceptable=1, sufficient=5)
    write(root, "boards/voices.toml", board(["Aster", "Birch"], title="Voices", metrics=[natural]))
    folder = root.parent / "clips"
    for product, base in (("Aster", 4), ("Birch", 2)):
        (folder / product).mkdir(parents=True)
        for number, script in enumerate(SCRIPTS):
            (folder / product / f"{product}_{script}.wav").write_bytes(b"RIFF %d" % (base + number % 2))
    return folder


def rates(path, change=lambda row, deserved: deserved):
    """As a rater does it: from the files that the sheet links to, and nothing else."""
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=6):
        row[4].value = change(row, int((path.parent / row[3].hyperlink.target).read_bytes().split()[-1]))
    book.save(path)
    return path
