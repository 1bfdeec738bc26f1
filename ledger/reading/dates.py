"""Finds the date that a page gives itself, at the precision it gives."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ledger.reading.layout import Layout, Quote
from ledger.reading.metadata import Metadata
from ledger.reading.text import phrases, word_count
from ledger.reading.zones import Zone

_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene gennaio gen januari janeiro stycznia styczeń",
    "february feb februar février févr fév febrero febbraio februari fevereiro fev lutego luty",
    "march mar märz mär mars marzo maart mrt março marts marca marzec",
    "april apr avril avr abril abr aprile kwietnia kwiecień",
    "may mai mayo maggio mag mei maio maj maja",
    "june jun juni juin junio giugno giu junho czerwca czerwiec",
    "july jul juli juillet juil julio luglio lug julho lipca lipiec",
    "august aug août agosto ago augustus augusti sierpnia sierpień",
    "september sep sept septembre septiembre settembre setembro września wrzesień",
    "october oct oktober okt octobre octubre ottobre ott outubro października październik",
    "november nov novembre noviembre novembro listopada listopad",
    "december dec dezember dez décembre déc diciembre dic dicembre dezembro desember grudnia grudzień",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_MONTH = r"(?P<name>[^\W\d]{3,12})\.?"
_FORMATS = [
    re.compile(rf"(?<!\w){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
        rf"{_DAY}[ -](?:de |of )?{_MONTH},?[ -](?:de )?{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"(?P<first>\d\d?)(?P<separator>[-/.]) ?(?P<second>\d\d?)(?P=separator) ?{_YEAR}",
        rf"{_MONTH},? (?:de )?{_YEAR}",
        rf"{_YEAR}(?:-|年)(?P<month>\d\d?)(?![-/.\d])",
    )
]
_UPDATED = phrases(
    "(?:last ?)?update[d]?, modified, revised, aktualisiert, stand, mis à jour, modifié, actualizad[oa], aggiornat[oa]",
    "bijgewerkt, atualizad[oa], aktualizacja, uppdaterad",
)
_PUBLISHED = phrases(
    "published, posted, written, reviewed, date, veröffentlicht, publié, publicad[oa], pubblicat[oa], gepubliceerd",
    "opublikowano, publicerad",
)
_YEAR_ALONE = re.compile(rf"(?:{_PUBLISHED.pattern}|{_UPDATED.pattern}):? (?:in )?{_YEAR}\.?$", re.IGNORECASE)
_NOT_THE_PAGES_DATE = re.compile(r"©|copyright|\(c\)|photo|foto|image|until|expires|since|joined", re.IGNORECASE)
_LONGEST_DATELINE = 160
_MOST_OTHER_WORDS = 8


@dataclass(frozen=True, slots=True)
class Dated:
    iso: str
    quote: Quote | None = None
    is_labelled: bool = False
    is_update: bool = False


def find_date(
    layout: Layout, metadata: Metadata, opening: list[int], closing: list[int], language: str
) -> Dated | None:
    """The date shown by the headline, an update before a first publication; else the one in the metadata."""
    declared = [iso for value in metadata.dates for iso, _, _ in islice(_dates_in(value, language), 1)]
    declared += _time_elements(layout, opening, language)
    shown = [date for index in opening for date in _datelines(layout, index, language)]
    shown += [date for index in closing for date in _datelines(layout, index, language) if date.is_labelled]
    for date in sorted(shown, key=lambda date: not date.is_update):
        confirmed = next((iso for iso in declared if iso.startswith(date.iso)), None)
        if confirmed or date.is_labelled or not declared:
            return Dated(confirmed or date.iso, date.quote)
    return Dated(declared[0]) if declared else None


def without_dates(text: str) -> str:
    """The text with a bar in place of each date."""
    for _, start, end in reversed(list(_dates_in(text, ""))):
        text = f"{text[:start]}|{text[end:]}"
    return text


def _time_elements(layout: Layout, opening: list[int], language: str) -> list[str]:
    nearby = set(opening)
    values = (
        region.element.get("datetime") or region.element.get("content") or ""
        for region in layout.regions
        if region.start in nearby
        and (region.element.tag == "time" or "date published" in region.names)
        and layout.zone_at(region) <= Zone.MARGIN
        and len(layout.passages[region.start].text) <= _LONGEST_DATELINE
    )
    return [iso for value in values for iso, _, _ in _dates_in(value[:40], language)]


def _datelines(layout: Layout, index: int, language: str) -> Iterator[Dated]:
    passage = layout.passages[index]
    text = passage.text
    if len(text) > _LONGEST_DATELINE or passage.level == 1 or _NOT_THE_PAGES_DATE.search(text):
        return
    previous = layout.passages[index - 1].text if index else ""
    label_start = 0
    for iso, start, end in _dates_in(text, language):
        label = text[label_start:start][-30:] or (previous if len(previous) < 20 else "")
        label_start = end
        is_update = bool(_UPDATED.search(label))
        is_labelled = is_update or bool(_PUBLISHED.search(label))
        other_words = word_count(text[:start]) + word_count(text[end:])
        is_sentence = text.endswith((".", "!", "?")) and other_words > 4 and not text.startswith("By ")
        is_dateline = not is_sentence and other_words <= _MOST_OTHER_WORDS * (2 if len(iso) == 10 else 1)
        if is_labelled or (is_dateline and not (passage.level and other_words > 3)):
            yield Dated(iso, Quote(index, start, end), is_labelled, is_update)
    if not label_start and (year := _YEAR_ALONE.search(text)):
        yield Dated(year["year"], Quote(index, *year.span("year")), is_labelled=True)


def _dates_in(text: str, language: str) -> Iterator[tuple[str, int, int]]:
    """Each date in the text, in order, with where it starts and ends."""
    found: list[tuple[int, int, str | None]] = []
    for pattern in _FORMATS:
        for match in pattern.finditer(text):
            is_date = match.groupdict().get("name", "may").lower() in _MONTHS
            if is_date and not any(start < match.end() and match.start() < end for start, end, _ in found):
                found.append((*match.span(), _to_iso(match.groupdict(), language)))
    return ((iso, start, end) for start, end, iso in sorted(found) if iso)


def _to_iso(parts: dict[str, str], language: str) -> str | None:
    year = int(parts["year"])
    if "first" in parts:
        day, month = int(parts["first"]), int(parts["second"])
        is_ambiguous = day != month and max(day, month) <= 12 and parts["separator"] != "."
        if is_ambiguous and language in ("", "en"):
            return str(year)  # 01/06 is January to some readers of English and June to others
        if month > 12 or (is_ambiguous and language == "en-us"):
            day, month = month, day
    else:
        month = _MONTHS[parts["name"].lower()] if "name" in parts else int(parts["month"])
        day = int(parts.get("day", 1))
    try:
        iso = datetime.date(year, month, day).isoformat()
    except ValueError:
        return None
    if iso == "1970-01-01":  # a timestamp that was never set
        return None
    return iso if "day" in parts or "first" in parts else iso[:7]
