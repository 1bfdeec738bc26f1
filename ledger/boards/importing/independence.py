"""Lines that would pass for more evidence than they are: pasted twice, or given by the same few people."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from core.files.faults import quoted
from core.files.tables.table import HeadedTable
from core.records.evidence import Evidence
from ledger.boards.editing.rows import AnyRow
from ledger.boards.editing.sameness import identity_of
from ledger.boards.importing.questions import Question, asked
from ledger.boards.importing.recipe import names_people
from ledger.boards.importing.uses import CLUSTER, FACT, IGNORED, KEPT, Use

AVERAGE, KEEP, DROP, INDEPENDENT = "average", "keep", "drop", "independent"

# Ratings on a short scale repeat by chance, so it takes several different lines to show a copy.
_FEWEST_IN_A_RUN, _FEWEST_IN_A_FILE, _FEWEST_IN_ANY_ORDER = 4, 4, 10


def ask_about_repeats(
    rows: Sequence[tuple[int, AnyRow]], uses: Mapping[str, Use], answers: dict[str, str]
) -> Question | None:
    """Of several measurements that report one test, a board counts one, whatever the others say."""
    by_people = any(names_people(heading) for heading, use in uses.items() if use.role in (IGNORED, KEPT))
    replaced = {row.supersedes for _, row in rows}
    tests: dict[str, list[tuple[int, Evidence]]] = {}
    for number, row in rows:
        if isinstance(row, Evidence) and row.value is not None and not row.retracted and row.id not in replaced:
            tests.setdefault(identity_of(row, dated=not by_people), []).append((number, row))
    repeats = [test for test in tests.values() if len({(row.value, row.unit) for _, row in test}) > 1]
    if not repeats:
        return None
    (first, row), (second, _) = repeats[0][:2]
    text = (
        f"{row.product} has {len(repeats[0]):,} values of {row.metric} from one origin, as in rows {first} and"
        f" {second}. A board would count only one. If they are of two products, name them apart. What are they?"
    )
    options = {AVERAGE: "Answers or runs, to be averaged", KEEP: "Separate results, of which any one may count"}
    return asked("repeats", "", text, options, answers)


def ask_about_groups(table: HeadedTable, uses: Mapping[str, Use], answers: dict[str, str]) -> Iterator[Question]:
    """An unused column whose entries recur for one product may say who answered, or what was tested."""
    subjects = _subjects(table, uses)
    columns = {heading: _column(table, heading) for heading, use in uses.items() if use.role in (IGNORED, KEPT)}
    clusters = [_column(table, heading) for heading, use in uses.items() if use.role == CLUSTER]
    for heading, cells in columns.items():
        levels, pairs = set(cells), set(zip(subjects, cells, strict=True))
        if names_people(heading):
            is_group = len(pairs) < len(cells)
        else:
            varies = len(pairs) > len(set(subjects)) and len(levels) > 2  # two entries are a yes or no
            is_coarser = any(len(set(zip(each, cells, strict=True))) == len(set(each)) for each in clusters)
            is_group = varies and not is_coarser and "" not in levels and len(cells) >= 1.5 * len(pairs)
        if is_group:
            text = (
                f"{len(cells):,} lines have only {len(levels):,} different entries under {quoted(heading)}."
                " Does it say who answered, or what was tested?"
            )
            options = {CLUSTER: "Yes: its lines belong together", INDEPENDENT: "No: the lines are independent"}
            yield asked("group", heading, text, options, answers)


def ask_about_copies(
    table: HeadedTable, uses: Mapping[str, Use], answers: dict[str, str]
) -> tuple[Question | None, set[int]]:
    """With the places, among the table's rows, of the lines that seem to be copies."""
    lines = [tuple(cell.strip() for cell in row.cells) for row in table.rows]
    copies = _multiples(lines, range(len(lines)), _FEWEST_IN_A_FILE)
    if not copies:
        places: dict[Hashable, list[int]] = {}
        for place, subject in enumerate(_subjects(table, uses)):
            places.setdefault(subject, []).append(place)
        for own in places.values():
            copies |= _multiples(lines, own, _FEWEST_IN_ANY_ORDER) or _repeated_runs(lines, own)
    if not copies:
        return None, copies
    noun, first = table.grid.noun, table.rows[min(copies)].number
    text = f"{len(copies):,} observations, from {noun} {first} on, repeat earlier ones exactly. Were they pasted twice?"
    options = {DROP: "Yes: read each once", KEEP: "No: they were observed again"}
    return asked("copies", "", text, options, answers), copies


def _multiples(lines: Sequence[Hashable], places: Sequence[int], fewest: int) -> set[int]:
    """Where every line is there twice, or every line three times, in whatever order."""
    counts = Counter(lines[place] for place in places)
    times = math.gcd(*counts.values())
    if times < 2 or len(counts) < fewest:
        return set()
    seen: Counter[Hashable] = Counter()
    copies = set()
    for place in places:
        seen[lines[place]] += 1
        if seen[lines[place]] > counts[lines[place]] // times:
            copies.add(place)
    return copies


def _repeated_runs(lines: Sequence[Hashable], places: Sequence[int]) -> set[int]:
    """One product's lines again in the same order: all of them, or a run of lines that are otherwise rare."""
    own = [lines[place] for place in places]
    counts, half = Counter(own), len(own) // 2
    if half >= _FEWEST_IN_A_RUN and len(counts) > 2 and own[:half] == own[half:]:
        return set(places[half:])
    first: dict[Hashable, int] = {}
    runs: list[list[int]] = [[]]
    for at, line in enumerate(own):
        if first.setdefault(line, at) < at and counts[line] <= 3:
            if runs[-1] and runs[-1][-1] == at - 1 and first[own[at - 1]] == first[line] - 1:
                runs[-1].append(at)
            else:
                runs.append([at])
    return {places[at] for run in runs if len(run) >= _FEWEST_IN_A_RUN for at in run}


def _column(table: HeadedTable, heading: str) -> list[str]:
    place = table.headings.index(heading)
    return [row.cells[place].strip() for row in table.rows]


def _subjects(table: HeadedTable, uses: Mapping[str, Use]) -> list[tuple[str, ...]]:
    roles = ("product", "metric", "version", "origin_group", FACT)
    places = [table.headings.index(heading) for heading, use in uses.items() if use.role in roles]
    return [tuple([row.cells[place] for place in places]) for row in table.rows]
