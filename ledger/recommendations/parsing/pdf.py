"""Reads a PDF into blocks. A PDF holds only placed letters, so lines, paragraphs and tables are found by position."""

import ctypes
import math
import re
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

import pypdfium2
from pypdfium2 import raw as pdfium

from core.text import counted
from ledger.recommendations.parsing.document import Block, Document, Unreadable
from ledger.recommendations.parsing.markup import MOST_CHARACTERS, TOO_LARGE
from ledger.recommendations.parsing.text import as_seen

MOST_PAGES = 300
_MOST_SECONDS = 60
_TURNS = threading.Lock()  # PDFium must never be in use by two threads, even for different files

_PICTURE_SIDE = 1000  # pixels along a page's longer side, when looking whether its text shows
_LEAST_CONTRAST = 16  # of 255
_SMALLEST_TYPE = 3  # points
_FEWEST_LETTERS = 60  # on a page with a picture; a scanner's stamp has fewer
_MARGIN = 0.1  # of a page's height, where running heads and page numbers stand
_LONGEST_HEADING = 150
_LONGEST_CELL = 400
_BULLETS = "•◦▪■●‣∙·\uf0a7\uf0b7"
_BULLET = re.compile(rf"[{_BULLETS}]\s*|[-–*]\s+")
_NUMBER = re.compile(r"\d{1,3}[.)] ")
_MARKER = re.compile(rf"[{_BULLETS}]|\d{{1,3}}[.)]")
_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:(?:page|seite|p[aá]gina|p\.) ?)?\d{1,3}(?: ?(?:/|\w{1,3}) ?\d{1,3})?\W{0,3}", re.I
)
_PAGE_NUMBER_AT_AN_END = re.compile(r"^\d+ [|·–] |(?:[|·–]|page) \d+(?: of \d+)?$", re.I)
_BROKEN_WORD = "\x02"  # PDFium's mark for a hyphen at the end of a line


@dataclass(slots=True)
class _Text:
    """A line, or several. Lengths are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    top: float
    size: float
    lead_in: int  # how many characters are bold from its start
    last_left: float = 0
    last_right: float = 0

    @property
    def is_bold(self) -> bool:
        return self.lead_in >= len(self.text.rstrip())


@dataclass(frozen=True, slots=True)
class _Style:
    size: float
    is_bold: bool
    shows: bool
    is_unpainted: bool  # as is the text that recognition lays over a scan


@dataclass(frozen=True, slots=True)
class _Page:
    lines: list[_Text]
    hidden: str
    bottom: float
    top: float
    is_scan: bool


def read_pdf(body: bytes) -> tuple[Document, str | None]:
    """Its blocks, title and hidden text; and, if some of its pages are scans, a sentence that says so."""
    with _TURNS:
        try:
            with closing(pypdfium2.PdfDocument(body)) as pdf:
                pages, title = list(_pages(pdf)), _stated_title(pdf)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise Unreadable("This PDF is locked with a password. Add a copy saved without one.") from None
            raise Unreadable("This PDF is damaged or cut short, and cannot be opened.") from None
    if any(page.is_scan for page in pages) and all(page.is_scan or not page.lines for page in pages):
        raise Unreadable("This PDF is a scan: it holds pictures of text. Add a copy made searchable by OCR.")
    if not (blocks := _blocks(pages)):
        raise Unreadable("This PDF is empty: it has no text to read.")
    title = next((block.text for block in blocks[:10] if block.level == 1), title)
    hidden = tuple(page.hidden[:2000] for page in pages if page.hidden)[:50]
    # A first page that is a picture with a few words on it is a cover.
    scans = [number for number, page in enumerate(pages, 1) if page.is_scan and (number > 1 or not page.lines)]
    listed = ", ".join(map(str, scans[:10])) + ", …" * (len(scans) > 10)
    unread = f"{counted(len(scans), 'page')} of this PDF could not be read, being a scan or picture: {listed}."
    return Document(blocks, title or None, hidden_text=hidden), unread if scans else None


def _stated_title(pdf: Any) -> str:
    try:
        return as_seen(pdf.get_metadata_value("Title"))[:300]
    except UnicodeError:
        return ""


def _pages(pdf: Any) -> Iterator[_Page]:
    if len(pdf) > MOST_PAGES:
        raise Unreadable(f"This PDF has {len(pdf):,} pages; the limit is {MOST_PAGES}.")
    letters, deadline = 0, time.monotonic() + _MOST_SECONDS
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            letters += text.count_chars()
            if letters > MOST_CHARACTERS:
                raise Unreadable(TOO_LARGE)
            if time.monotonic() > deadline:
                raise Unreadable(f"This PDF is too intricate to read within {_MOST_SECONDS} seconds.")
            yield _read_page(page, text)


def _read_page(page: Any, text: Any) -> _Page:
    letters = list(_letters(text, _Picture(page)))
    has_picture = next(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]), None) is not None
    is_recognised = has_picture and sum(style.is_unpainted for _, _, style in letters) * 2 > len(letters)
    turn = page.get_rotation()
    lines: list[_Text] = []
    hidden = []
    for letter, box, style in letters:
        if not style.shows or (style.is_unpainted and not is_recognised):
            hidden.append(letter)
        else:
            _add_letter(lines, letter, _upright(box, turn), style)
    _, bottom, _, top = _upright(page.get_bbox(), turn)
    few = sum(len(line.text) for line in lines) < _FEWEST_LETTERS
    return _Page(lines, _tidy("".join(hidden)), bottom, top, few and has_picture and _is_mostly_picture(page))


Box = tuple[float, float, float, float]  # left, bottom, right, top


def _upright(box: Box, turn: int) -> Box:
    for _ in range(turn // 90):
        box = (box[1], -box[2], box[3], -box[0])
    return box


def _is_mostly_picture(page: Any) -> bool:
    boxes = (picture.get_bounds() for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((r - left) * (t - b) for left, b, r, t in boxes) * 2 > page.get_width() * page.get_height())


class _Picture:
    """The page as it is seen. Where it is all one shade no text shows, be it white, covered or off the page."""

    def __init__(self, page: Any) -> None:
        bitmap = page.render(_PICTURE_SIDE / max(*page.get_size(), 1), grayscale=True)
        self._shades = bitmap.to_numpy().copy()
        self._to_pixel = bitmap.get_posconv(page).to_bitmap
        bitmap.close()

    def shows(self, left: float, bottom: float, right: float, top: float) -> bool:
        xs, ys = zip(self._to_pixel(left, top), self._to_pixel(right, bottom), strict=True)
        patch = self._shades[max(0, min(ys) - 1) : max(0, max(ys) + 1), max(0, min(xs) - 1) : max(0, max(xs) + 1)]
        return bool(patch.size) and int(patch.max()) - int(patch.min()) >= _LEAST_CONTRAST


def _letters(text: Any, picture: _Picture) -> Iterator[tuple[str, Box, _Style]]:
    """In the order of the file, which is nearly always that of reading. A space comes with the letter after it."""
    styles: dict[int, _Style] = {}
    box, space, handle = pdfium.FS_RECTF(), "", text.raw
    for index in range(text.count_chars()):
        letter = chr(min(pdfium.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if letter.isspace():
            space = " "
        elif run := pdfium.FPDFText_GetTextObject(handle, index):
            if (key := ctypes.addressof(run.contents)) not in styles:
                styles[key] = _style(handle, index, run, picture)
            pdfium.FPDFText_GetLooseCharBox(handle, index, box)
            yield space + letter, (box.left, box.bottom, box.right, box.top), styles[key]
            space = ""


def _style(text: Any, index: int, run: Any, picture: _Picture) -> _Style:
    matrix, font = pdfium.FS_MATRIX(), ctypes.create_string_buffer(200)
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    pdfium.FPDFText_GetFontInfo(text, index, font, len(font), None)
    size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    # A run's own bounds are relative to any form that holds it; those of its letters are the page's.
    boxes, address = [], ctypes.addressof(run.contents)
    for each in range(index, index + 200):
        other, sides = pdfium.FPDFText_GetTextObject(text, each), [ctypes.c_double() for _ in range(4)]
        if not other or ctypes.addressof(other.contents) != address:
            break
        pdfium.FPDFText_GetCharBox(text, each, *sides)
        boxes.append([side.value for side in sides])
    lefts, rights, bottoms, tops = zip(*boxes, strict=True)
    return _Style(
        round(size, 1),
        is_bold=bool(re.search(rb"bold|black|heavy|demi|-medi\b|cmbx", font.value.lower())),
        shows=size >= _SMALLEST_TYPE and picture.shows(min(lefts), min(bottoms), max(rights), max(tops)),
        is_unpainted=pdfium.FPDFTextObj_GetTextRenderMode(run) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
    )


def _add_letter(lines: list[_Text], letter: str, box: Box, style: _Style) -> None:
    """A wide gap ends a line as a new height does, so that each cell of a table has lines of its own."""
    left, bottom, right, top = box
    if lines and (line := lines[-1]).bottom < (bottom + top) / 2 < line.top:
        after_marker = len(line.text) < 5 and _MARKER.fullmatch(line.text)
        if left - line.right < line.size * (4 if after_marker else 1):
            if style.is_bold and line.lead_in == len(line.text):
                line.lead_in += len(letter)
            line.text += letter
            line.left, line.right = min(line.left, left), max(line.right, right)
            line.size = style.size if after_marker or len(line.text) < 4 else line.size
            return
    lines.append(_Text(letter.lstrip(), left, right, bottom, top, style.size, int(style.is_bold)))


def _paragraphs(lines: list[_Text], leading: float) -> list[_Text]:
    found: list[_Text] = []
    for line in lines:
        if found and _goes_on(above := found[-1], line, leading):
            joint = "" if above.text.endswith(("-", _BROKEN_WORD)) else " "
            if above.is_bold and line.lead_in:
                above.lead_in = len(above.text) + len(joint) + line.lead_in
            above.text += joint + line.text
            above.left, above.right = min(above.left, line.left), max(above.right, line.right)
            above.bottom, above.last_left, above.last_right = line.bottom, line.left, line.right
        else:
            found.append(replace(line, last_left=line.left, last_right=line.right))
    return found


def _goes_on(above: _Text, line: _Text, leading: float) -> bool:
    is_mid_sentence = line.text[0].islower() and not above.text.endswith((".", "!", "?", ":"))
    # A table's cells may be set more loosely than the prose.
    is_below = 0 < above.bottom - line.bottom < line.size * max(leading * 1.2, 2.2 * is_mid_sentence)
    if not is_below or abs(above.size - line.size) > 0.6 or line.left > above.right or line.right < above.left:
        return False
    if _BULLET.match(line.text) or _NUMBER.match(line.text):
        return False
    if is_mid_sentence or line.is_bold:
        return is_mid_sentence or above.is_bold
    if (_BULLET.match(above.text) or _NUMBER.match(above.text)) and line.left > above.left + line.size / 2:
        return True  # it hangs under the item's first word
    first_word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
    ended_early = above.last_right + first_word + line.size < max(above.right, line.right)
    is_indented = line.left > above.last_left + line.size / 2 and above.text.endswith((".", "!", "?"))
    return not (ended_early or is_indented or above.is_bold)


def _rows(paragraphs: list[_Text]) -> list[list[_Text]]:
    """Short paragraphs that stand side by side are the cells of a table's row."""
    rows: list[list[_Text]] = []
    for each in paragraphs:
        row = rows[-1] if rows else []
        is_beside = row and each.left >= row[-1].right and any(_share_height(each, cell) for cell in row)
        if is_beside and min(len(each.text), len(row[-1].text)) < _LONGEST_CELL:
            row.append(each)
        else:
            rows.append([each])
    return rows


def _share_height(one: _Text, other: _Text) -> bool:
    return min(one.top, other.top) - max(one.bottom, other.bottom) > one.size / 4


def _usual_leading(pages: list[_Page], body_size: float) -> float:
    """From one line of a paragraph to the next, in sizes of its type."""
    steps = Counter(
        round((above.bottom - line.bottom) / line.size, 1)
        for page in pages
        for above, line in zip(page.lines, page.lines[1:], strict=False)
        if above.size == line.size == body_size and line.text[0].islower() and line.left < above.right
    )
    return next((step for step, _ in steps.most_common() if 1 <= step <= 2.6), 1.25)


def _without_running_heads(pages: list[_Page]) -> Iterator[list[_Text]]:
    """Each stays where it first stands, since a disclosure may be one."""
    seen = set()
    for page in pages:
        margin, kept = _MARGIN * (page.top - page.bottom), []
        for line in page.lines:
            if line.bottom > page.top - margin or line.top < page.bottom + margin:
                if _PAGE_NUMBER.fullmatch(line.text) and _is_alone(line, page):
                    continue
                # Only a page number may differ: "Aster 2" is not "Aster 3".
                if (key := (_PAGE_NUMBER_AT_AN_END.sub("", line.text), round(line.bottom / 4))) in seen:
                    continue
                seen.add(key)
            kept.append(line)
        yield kept


def _is_alone(line: _Text, page: _Page) -> bool:
    """Clear of other text, as a page number is and a table's last row is not."""
    return not any(line.size / 2 < abs(other.bottom - line.bottom) < 2 * line.size for other in page.lines)


def _blocks(pages: list[_Page]) -> tuple[Block, ...]:
    sizes = Counter[float]()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text)
    if not sizes:
        return ()
    body_size = sizes.most_common(1)[0][0]
    leading = _usual_leading(pages, body_size)
    larger = sorted((size for size in sizes if size > body_size * 1.1), reverse=True)
    blocks: list[Block] = []
    for number, lines in enumerate(_without_running_heads(pages), 1):
        for position, row in enumerate(_rows(_paragraphs(lines, leading))):
            block = _block(row, larger, len(blocks) + 1, f"page {number}")
            if not position and blocks and _runs_over(last := blocks[-1], block, number):
                blocks[-1] = replace(last, text=f"{last.text} {block.text}", place=f"pages {number - 1}–{number}")
            elif block.text:
                blocks.append(block)
    return tuple(blocks)


def _runs_over(last: Block, block: Block, page: int) -> bool:
    is_prose = last.kind in ("paragraph", "list_item") and block.kind == "paragraph"
    return is_prose and last.place == f"page {page - 1}" and last.text[-1] not in ".!?" and block.text[:1].islower()


def _block(row: list[_Text], larger: list[float], number: int, place: str) -> Block:
    first, cells = row[0], [text for cell in row if (text := _tidy(cell.text))]
    text = " ".join(cells)
    is_numbered_title = len(row) == 2 and re.fullmatch(r"[\d.]+", first.text) and first.size == row[1].size
    if first.size in larger and len(text) <= _LONGEST_HEADING and (len(row) == 1 or is_numbered_title):
        return Block(number, "heading", text, min(larger.index(first.size) + 1, 5), place=place)
    if len(cells) > 1:
        return Block(number, "table_row", " | ".join(cells), place=place)
    if bullet := _BULLET.match(text):
        return Block(number, "list_item", text[bullet.end() :], place=place)
    if first.is_bold and len(text) <= _LONGEST_HEADING and not text.endswith((".", "!")):
        return Block(number, "heading", text, 6, place=place)
    lead_in = 0 if first.is_bold else min(len(text), len(_tidy(first.text[: first.lead_in])))
    return Block(number, "list_item" if _NUMBER.match(text) else "paragraph", text, lead_in=lead_in, place=place)


def _tidy(text: str) -> str:
    """A hyphen at a line's end stays unless it plainly breaks a word: names such as WH-1000 need theirs."""
    text = re.sub(rf"(?<=[^\W\dA-Z]){_BROKEN_WORD} ?(?=[^\W\dA-Z])", "", text)
    whole = re.sub(f"{_BROKEN_WORD} ?", "-", text).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return as_seen(whole)
