"""Finds the date that a page gives itself, at the precision it gives."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from core.files.dates import LANGUAGES, DateOrder, UnclearDate, read_date
from ledger.recommendations.parsing.layout import Layout, PassageSpan, Region
from ledger.recommendations.parsing.metadata import Metadata
from ledger.recommendations.parsing.text import phrases, word_count

# These only find where a date stands in a line. It is read as the dates in people's files are.
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_HAS_A_YEAR = re.compile(_YEAR)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_MONTH = r"(?P<name>[^\W\d]{3,12})\.?"
_FORMATS = [
    re.compile(rf"(?<!\w){pattern}(?:(?!\d)|(?=\d\d? ?min))", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
        rf"{_DAY}[ -](?:de |of )?{_MONTH},?[ -](?:de )?{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"(?P<digits>\d\d?(?P<separator>[-/.]) ?\d\d?(?P=separator) ?{_YEAR})",
        rf"{_MONTH},? (?:de )?{_YEAR}",
        rf"{_YEAR}(?:-|年)(?P<month>\d\d?)(?![-/.\d])",
    )
]
_UPDATED = phrases(
    "(?:last ?)?update[d]?, modified, revised, aktualisiert, stand, mis à jour, modifié, actualizad[oa], aggiornat[oa]",
    "bijgewerkt, atualizad[oa], aktualizacja, uppdaterad",
)
_PUBLISHED = phrases(
    "published, posted, written, created, reviewed, date, veröffentlicht, publié, publicad[oa], pubblicat[oa]",
    "gepubliceerd, opublikowano, publicerad",
)
_YEAR_ALONE = re.compile(rf"(?:{_PUBLISHED.pattern}|{_UPDATED.pattern}):? (?:in )?{_YEAR}\.?$", re.IGNORECASE)
_NOT_THE_PAGES_DATE = re.compile(r"©|copyright|\(c\)|photo|foto|image|until|expires|since|joined", re.IGNORECASE)
_LONGEST_DATELINE = 160
_MOST_OTHER_WORDS = 8


@dataclass(frozen=True, slots=True)
class PageDate:
    iso: str
    quote: PassageSpan | None = None
    is_labelled: bool = False
    is_update: bool = False


def find_date(
    layout: Layout, metadata: Metadata, opening: list[int], closing: list[int], language: str
) -> PageDate | None:
    """The date shown by the headline, an update before a first publication; else the one in the metadata."""
    published, modified = (
        [iso for value in values for iso, _, _ in islice(dates_in(value, language), 1)]
        for values in (metadata.published, metadata.modified)
    )
    marked = _time_elements(layout, opening, language)
    declared = [*published, *modified, *marked]
    shown = [date for index in opening for date in _datelines(layout, index, language)]
    shown += [date for index in closing for date in _datelines(layout, index, language) if date.is_labelled]
    for date in sorted(shown, key=lambda date: not date.is_update):
        # A template may write 11/01 the American way on a page in any language.
        swapped = f"{date.iso[:5]}{date.iso[8:]}-{date.iso[5:7]}" if len(date.iso) == 10 else date.iso
        confirmed = next((iso for reading in (date.iso, swapped) for iso in declared if iso.startswith(reading)), None)
        # A site stamps every page as modified each time it is rebuilt, so that alone overrules nothing.
        if confirmed or date.is_labelled or not (published or marked):
            return PageDate(confirmed or date.iso, date.quote)
    return PageDate(next(iter((*published, *marked, *modified)))) if declared else None


def without_dates(text: str) -> str:
    """The text with a bar in place of each date."""
    for _, start, end in reversed(list(dates_in(text, ""))):
        text = f"{text[:start]}|{text[end:]}"
    return text


def date_of_element(region: Region, language: str) -> str | None:
    """The date that an element holds for machines, where it may show only "two days ago"."""
    element = region.element
    if element.tag != "time" and "date" not in region.names and "time" not in region.names:
        return None
    value = element.get("datetime") or element.get("content") or element.get("title") or ""
    return next((iso for iso, _, _ in dates_in(value[:60], language)), None)


def _time_elements(layout: Layout, opening: list[int], language: str) -> list[str]:
    nearby = {index for index in opening if len(layout.passages[index].text) <= _LONGEST_DATELINE}
    return [iso for region in layout.regions if region.start in nearby and (iso := date_of_element(region, language))]


def _datelines(layout: Layout, index: int, language: str) -> Iterator[PageDate]:
    passage = layout.passages[index]
    text = passage.text
    if len(text) > _LONGEST_DATELINE or passage.level == 1 or _NOT_THE_PAGES_DATE.search(text):
        return
    previous = layout.passages[index - 1].text if index else ""
    label_start = 0
    for iso, start, end in dates_in(text, language):
        label = text[label_start:start][-30:] or (previous if len(previous) < 20 else "")
        label_start = end
        is_update = bool(_UPDATED.search(label))
        is_labelled = is_update or bool(_PUBLISHED.search(label))
        other_words = word_count(text[:start]) + word_count(text[end:])
        is_sentence = text.endswith((".", "!", "?")) and other_words > 4 and not text.startswith("By ")
        is_dateline = not is_sentence and other_words <= _MOST_OTHER_WORDS * (2 if len(iso) == 10 else 1)
        if is_labelled or (is_dateline and not (passage.level and other_words > 3)):
            yield PageDate(iso, PassageSpan(index, start, end), is_labelled, is_update)
    if not label_start and (year := _YEAR_ALONE.search(text)):
        yield PageDate(year["year"], PassageSpan(index, *year.span("year")), is_labelled=True)


def dates_in(text: str, language: str) -> Iterator[tuple[str, int, int]]:
    """Each date in the text, in order, with where it starts and ends."""
    found: list[tuple[int, int, str | None]] = []
    for pattern in _FORMATS if _HAS_A_YEAR.search(text) else ():
        for match in pattern.finditer(text):
            if any(start < match.end() and match.start() < end for start, end, _ in found):
                continue
            parts = match.groupdict()
            if "name" in parts:
                parts["month"] = _month_named(parts["name"], language[:2], "day" in parts) or ""
            if parts.get("month") != "":
                found.append((*match.span(), _to_iso(parts, language)))
    return ((iso, start, end) for start, end, iso in sorted(found) if iso)


@lru_cache(maxsize=4096)
def _month_named(word: str, language: str, has_day: bool) -> str | None:
    """Beside a bare year, "out" and "set" are months only in the page's own language."""
    for languages in (("en",), (language,), LANGUAGES if has_day else ()):
        with suppress(ValueError):
            if any(languages):
                return read_date(f"15 {word} 2001", languages=languages)[5:7]
    return None


def _to_iso(parts: dict[str, str], language: str) -> str | None:
    try:
        if "digits" in parts:
            return _in_digits(parts["digits"], language)
        iso = read_date(f"{parts['year']}-{parts['month']}-{parts.get('day', 1)}")
    except ValueError:
        return None
    if iso == "1970-01-01":  # a timestamp that was never set
        return None
    return iso if "day" in parts else iso[:7]


def _in_digits(digits: str, language: str) -> str:
    try:
        return read_date(digits)
    except UnclearDate as unclear:
        order: DateOrder = "mdy" if language == "en-us" else "dmy"
        # 01/06 is January to some readers of English and June to others.
        return digits[-4:] if language in ("", "en") else unclear.readings[order]
