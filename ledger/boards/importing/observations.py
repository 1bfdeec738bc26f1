"""Raw observations, summed up as one row for each product and metric, and kept in a file of their own."""

import csv
import hashlib
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.files.appending import as_line
from core.files.inert import inert
from core.files.pasted import without_pasted
from core.stats.sample import Sample
from ledger.boards.editing.fields import FIELDS
from ledger.boards.editing.rows import SAMPLE_MARK, Fields, slug, unused
from ledger.boards.importing.panels import Weighting
from ledger.boards.importing.recipe import identifies_people, names_people
from ledger.boards.importing.uses import DENOMINATOR, WEIGHT
from ledger.errors import Refusal

_OF_ONE_LINE = ("value", DENOMINATOR, "tested_at", "id", "sample_units", "effective_sample_size", "uncertainty")
_SUBJECT = {name.partition(".")[0] for name in FIELDS["evidence"]} - set(_OF_ONE_LINE)


@dataclass(frozen=True)
class Observation:
    row: int
    fields: Fields
    clusters: dict[str, str]
    kept: dict[str, str]
    groups: dict[str, str]  # of the population, for raking


@dataclass(frozen=True)
class Summary:
    row: int  # where its first observation is
    fields: Fields
    sample: Sample


def summed_up(
    observed: Sequence[Observation], weighting: Weighting, file_stem: str, sample: bool
) -> tuple[list[Summary], dict[str, bytes]]:
    """The rows, and the file that they point to, by its name in the workspace."""
    people = respondent_columns(observed, weighting)
    if people is not None:
        observed = _anonymous(observed, people)
    groups: dict[str, list[Observation]] = {}
    subjects: dict[int, str] = {}  # many observations share one dict of fields
    for each in observed:
        if id(each.fields) not in subjects:
            subjects[id(each.fields)] = repr([item for item in each.fields.items() if item[0] in _SUBJECT])
        groups.setdefault(subjects[id(each.fields)], []).append(each)
    if not groups:
        return [], {}
    has_denominators = any(DENOMINATOR in each.fields for each in observed)
    if weighting.is_weighted:
        groups = {subject: _weighted(members, weighting) for subject, members in groups.items()}
    taken = {"product", "metric", "series", "value", DENOMINATOR, SAMPLE_MARK}
    columns = column_names(observed[0].clusters, taken)
    kept = column_names(dict.fromkeys(heading for each in observed for heading in each.kept), taken)
    is_ratio = has_denominators or weighting.is_weighted
    selectors = _selectors([members[0].fields for members in groups.values()])
    measures = ["value", *[DENOMINATOR] * is_ratio]
    headings = [*columns.values(), *measures, *kept.values()]
    tables = [
        [
            (
                *(inert(each.clusters[heading]) for heading in columns),
                *(str(each.fields[name]) for name in measures),
                *(inert(each.kept.get(heading, "")) for heading in kept),
            )
            for each in members
        ]
        for members in groups.values()
    ]
    # The import has settled which lines are copies. Numbers keep a board from taking the rest for some.
    if any(_looks_pasted(headings, lines, list(columns.values())) for lines in tables):
        headings.append(unused("line", taken))
        tables = [[(*line, str(number)) for number, line in enumerate(lines, start=1)] for lines in tables]
    body = ([*where.values(), *line] for where, lines in zip(selectors, tables, strict=True) for line in lines)
    place, files = observations_file([*selectors[0], *headings], body, file_stem, sample)
    summaries = [
        _summary(members, columns, has_denominators, place | {"where": where}, people is not None)
        for where, members in zip(selectors, groups.values(), strict=True)
    ]
    return _within_the_answers(summaries) if people is not None else summaries, files


def _within_the_answers(summaries: list[Summary]) -> list[Summary]:
    """Unless a panel's scale is stated, it runs from the lowest answer on any product to the highest."""
    answers: dict[tuple[str, str], list[float]] = {}
    for each in summaries:
        scale = float(each.fields["observations"].get("scale", 1))
        own = answers.setdefault((each.fields["metric"], each.fields["unit"]), [])
        own += (float(f"{end * scale:.10g}") for end in each.sample.extremes)

    def limited(fields: Fields) -> Fields:
        given = answers[fields["metric"], fields["unit"]]
        ends = {"lowest": min(given), "highest": max(given)}
        return fields | {"observations": fields["observations"] | ends | fields["observations"]}

    return [replace(each, fields=limited(each.fields)) for each in summaries]


def observations_file(
    headings: Sequence[str], lines: Iterable[Sequence[str]], file_stem: str, sample: bool
) -> tuple[Fields, dict[str, bytes]]:
    """What a row says of the file, and its content by its name in the workspace."""
    text = io.StringIO()
    writer, mark = csv.writer(text, lineterminator="\n"), ["true"] * sample
    writer.writerow([*headings, *[SAMPLE_MARK] * sample])
    writer.writerows([*line, *mark] for line in lines)
    content = text.getvalue().encode()
    sha256 = hashlib.sha256(content).hexdigest()
    name = f"observations/{slug(file_stem) or 'observations'}-{sha256[:10]}.csv"
    return {"file": name, "sha256": sha256}, {name: content}


def respondent_columns(observed: Sequence[Observation], weighting: Weighting) -> list[str] | None:
    """None unless the answers are a panel's; empty for a panel with one line for each respondent."""
    headings = observed[0].clusters if observed else {}
    people = [name for name in headings if identifies_people(name, {each.clusters[name] for each in observed})]
    return people or (list(filter(names_people, headings)) or list(headings)[:1] if weighting.is_weighted else None)


def _weighted(members: list[Observation], weighting: Weighting) -> list[Observation]:
    """A weighted mean is a ratio of sums, which is how its lines are stored."""
    start = [float(each.fields.get(WEIGHT, 1)) for each in members]
    weights = weighting.weights(members[0].fields["product"], start, [each.groups for each in members])

    def times(fields: Fields, weight: float) -> Fields:
        return fields | {name: float(f"{fields.get(name, 1) * weight:.12g}") for name in ("value", DENOMINATOR)}

    return [replace(each, fields=times(each.fields, weight)) for each, weight in zip(members, weights, strict=True)]


def _looks_pasted(headings: list[str], lines: list[tuple[str, ...]], clusters: list[str]) -> bool:
    return len(without_pasted(dict(zip(headings, zip(*lines, strict=True), strict=True)), clusters)) < len(lines)


def _anonymous(observed: Sequence[Observation], people: list[str]) -> list[Observation]:
    """Observations may be published. The interval needs only to know which answers are one person's."""
    numbers: dict[str, dict[str, int]] = {heading: {} for heading in people}

    def numbered(clusters: dict[str, str]) -> dict[str, str]:
        own = {name: str(seen.setdefault(clusters[name], len(seen) + 1)) for name, seen in numbers.items()}
        return own | clusters | own  # the respondent comes first

    return [replace(each, clusters=numbered(each.clusters), kept={}) for each in observed]


def column_names(headings: Iterable[str], taken: set[str]) -> dict[str, str]:
    columns = {}
    for heading in headings:
        columns[heading] = unused(slug(heading) or "group", taken)
        taken.add(columns[heading])
    return columns


def _selectors(subjects: list[Fields]) -> list[dict[str, str]]:
    """What picks out each row's lines: product and metric, and a number where those do not suffice."""
    selectors = [{"product": inert(each["product"]), "metric": inert(each["metric"])} for each in subjects]
    if len(set(map(as_line, selectors))) < len(selectors):
        return [where | {"series": str(number)} for number, where in enumerate(selectors, start=1)]
    return selectors


def _summary(
    members: list[Observation], columns: dict[str, str], is_ratio: bool, place: dict[str, Any], is_panel: bool
) -> Summary:
    first = members[0].fields
    values = [float(each.fields["value"]) for each in members]
    denominators = [float(each.fields[DENOMINATOR]) for each in members] if DENOMINATOR in first else None
    total = len(values) if denominators is None else math.fsum(denominators)
    if total <= 0:
        raise Refusal(f"The denominators of {first['product']} add up to 0, so it has no {first['metric']}.")
    stated = first.get("observations", {})
    scale, ends = stated.get("scale"), {name: stated[name] for name in ("lowest", "highest") if name in stated}
    if is_ratio and first["unit"] == "%" and scale is None:
        scale = 100
    fields = {name: value for name, value in first.items() if name in _SUBJECT}
    if days := [each.fields["tested_at"] for each in members if "tested_at" in each.fields]:
        fields["tested_at"] = min(days)  # a test is as old as its oldest observation
    fields |= {
        "value": float(f"{(scale or 1) * math.fsum(values) / total:.12g}"),
        "sample_units": len(values),
        "observations": place | {"clusters": list(columns.values())} | ({"scale": scale} if scale else {}) | ends,
    }
    levels = {name: [inert(each.clusters[heading]) for each in members] for heading, name in columns.items()}
    sample = Sample(values, denominators, levels)
    if is_panel:
        respondents, effective = sample.panel_size
        fields |= {"sample_units": respondents, "effective_sample_size": round(effective, 9)}
    return Summary(members[0].row, fields, sample)
