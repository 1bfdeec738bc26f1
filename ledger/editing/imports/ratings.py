"""Raw observations, summed up as one row for each product and metric, and kept in a file of their own."""

import csv
import hashlib
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from core.files.appending import as_line
from core.stats.sample import Sample
from ledger.editing.fields import FIELDS
from ledger.editing.imports.recipe import DENOMINATOR
from ledger.editing.rows import SAMPLE_MARK, Fields, slug, unused
from ledger.errors import Refusal

_OWN = ("value", DENOMINATOR, "tested_at", "id", "sample_units", "uncertainty")  # to one observation
_SUBJECT = {name.partition(".")[0] for name in FIELDS["evidence"]} - set(_OWN)


@dataclass(frozen=True)
class Observed:
    row: int
    fields: Fields
    clusters: dict[str, str]
    kept: dict[str, str]


@dataclass(frozen=True)
class Summary:
    row: int  # where its first observation is
    fields: Fields
    sample: Sample


def summed_up(observed: Sequence[Observed], file_stem: str, sample: bool) -> tuple[list[Summary], dict[str, bytes]]:
    """The rows, and the file that they point to, by its name in the workspace."""
    groups: dict[str, list[Observed]] = {}
    subjects: dict[int, str] = {}  # many observations share one dict of fields
    for each in observed:
        if id(each.fields) not in subjects:
            subjects[id(each.fields)] = repr([item for item in each.fields.items() if item[0] in _SUBJECT])
        groups.setdefault(subjects[id(each.fields)], []).append(each)
    if not groups:
        return [], {}
    taken = {"product", "metric", "series", "value", DENOMINATOR, SAMPLE_MARK}
    columns = _column_names(observed[0].clusters, taken)
    kept = _column_names(dict.fromkeys(heading for each in observed for heading in each.kept), taken)
    is_ratio = any(DENOMINATOR in each.fields for each in observed)
    selectors = _selectors([members[0].fields for members in groups.values()])
    text = io.StringIO()
    writer, mark = csv.writer(text, lineterminator="\n"), ["true"] * sample
    measures = ["value", *[DENOMINATOR] * is_ratio]
    writer.writerow([*selectors[0], *columns.values(), *measures, *kept.values(), *[SAMPLE_MARK] * sample])
    for where, members in zip(selectors, groups.values(), strict=True):
        for each in members:
            levels = (_inert(each.clusters[heading]) for heading in columns)
            remarks = (_inert(each.kept.get(heading, "")) for heading in kept)
            writer.writerow([*where.values(), *levels, *(each.fields[name] for name in measures), *remarks, *mark])
    content = text.getvalue().encode()
    sha256 = hashlib.sha256(content).hexdigest()
    name = f"observations/{slug(file_stem) or 'observations'}-{sha256[:10]}.csv"
    summaries = [
        _summary(members, columns, is_ratio, {"file": name, "sha256": sha256, "where": where})
        for where, members in zip(selectors, groups.values(), strict=True)
    ]
    return summaries, {name: content}


def _column_names(headings: Iterable[str], taken: set[str]) -> dict[str, str]:
    columns = {}
    for heading in headings:
        columns[heading] = unused(slug(heading) or "group", taken)
        taken.add(columns[heading])
    return columns


def _selectors(subjects: list[Fields]) -> list[dict[str, str]]:
    """What picks out each row's lines: product and metric, and a number where those do not suffice."""
    selectors = [{"product": _inert(each["product"]), "metric": _inert(each["metric"])} for each in subjects]
    if len(set(map(as_line, selectors))) < len(selectors):
        return [where | {"series": str(number)} for number, where in enumerate(selectors, start=1)]
    return selectors


def _inert(text: str) -> str:
    """The file may be opened in a spreadsheet, which would run a name that looks like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _summary(members: list[Observed], columns: dict[str, str], is_ratio: bool, place: dict[str, Any]) -> Summary:
    first = members[0].fields
    values = [float(each.fields["value"]) for each in members]
    denominators = [float(each.fields[DENOMINATOR]) for each in members] if is_ratio else None
    total = len(values) if denominators is None else math.fsum(denominators)
    if total <= 0:
        raise Refusal(f"The denominators of {first['product']} add up to 0, so it has no {first['metric']}.")
    scale = first.get("observations", {}).get("scale")
    if is_ratio and first["unit"] == "%" and scale is None:
        scale = 100
    fields = {name: value for name, value in first.items() if name in _SUBJECT}
    if days := [each.fields["tested_at"] for each in members if "tested_at" in each.fields]:
        fields["tested_at"] = min(days)  # a test is as old as its oldest observation
    fields |= {
        "value": float(f"{(scale or 1) * math.fsum(values) / total:.12g}"),
        "sample_units": len(values),
        "observations": place | {"clusters": list(columns.values())} | ({"scale": scale} if scale else {}),
    }
    levels = {name: [_inert(each.clusters[heading]) for each in members] for heading, name in columns.items()}
    return Summary(members[0].row, fields, Sample(values, denominators, levels))
