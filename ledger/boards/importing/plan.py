"""Exactly what an import would write."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from core.files.faults import Fault
from core.files.observations import BadCells, ObservationTable
from core.files.rows import IMPORTED_FROM, RowFile, RowLine
from core.files.rowset import RowSet
from core.records.evidence import Evidence
from core.stats.sample import Sample
from ledger.boards.editing.fields import label_of
from ledger.boards.editing.rows import BadRow, checked, marked, rows_of
from ledger.boards.importing.assembly import Drafts
from ledger.boards.importing.drafts import draft_rows
from ledger.boards.importing.history import void_files
from ledger.boards.importing.matching import Match, Matcher, State
from ledger.boards.importing.questions import Question
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.reprints import ask_about_reprints
from ledger.boards.importing.values import Problem
from ledger.boards.scoring import BoardWorkspace
from ledger.workspace.manifest import read_manifest

_NEW_FILE = "this import"


@dataclass
class ImportPlan:
    recipe: Recipe
    drafts: Drafts
    questions: list[Question]
    matches: list[Match] = field(default_factory=list)
    lines: dict[str, RowLine[Any]] = field(default_factory=dict)  # to be written, by id
    problems: list[Problem] = field(default_factory=list)
    samples: dict[str, Sample] = field(default_factory=dict)  # by id, observations that are not in the workspace yet

    @property
    def states(self) -> Counter[State]:
        return Counter(match.state for match in self.matches)

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to ask, apart from what to do with changed values."""
        drafts = self.drafts
        unanswered = drafts.opened.encoding_in_doubt or any(each.answer is None for each in self.questions)
        return not (drafts.unfit or drafts.lacking or unanswered or (self.problems and not self.recipe.skip_faulty))


def make_plan(workspace: BoardWorkspace, path: Path, recipe: Recipe, now: datetime) -> ImportPlan:
    kind, drafts = recipe.kind, draft_rows(workspace, path, recipe)
    rows, sample = rows_of(workspace.files, kind), read_manifest(workspace.root)[0].sample
    matcher = Matcher(rows, void := void_files(workspace.root, kind), now)
    matches = matcher.match(drafts.rows)
    arriving = [match.draft for match in matches if match.state in ("new", "changed")]
    reprints, amended = ask_about_reprints(drafts.rows, arriving, rows, recipe.answers)
    if any(question.answer for question in reprints):
        matcher = Matcher(rows, void, now)
        matches = matcher.match(amended)
    plan = ImportPlan(
        recipe, drafts, [*drafts.questions, *reprints], matches, problems=[*drafts.problems, *matcher.problems]
    )
    sheet = {"sheet": name} if (name := drafts.opened.table.grid.name) else {}
    for match in plan.matches:
        if match.state == "new" or (match.state == "changed" and recipe.corrections is not False):
            number = match.draft.number
            if match.draft.sample:
                plan.samples[match.fields["id"]] = match.draft.sample
            fields = match.fields | {IMPORTED_FROM: {"file": path.name, **sheet, "row": number}}
            try:
                plan.lines[match.fields["id"]] = checked(kind, marked(fields, sample), _NEW_FILE, number)
            except BadRow as error:
                plan.problems += [Problem(number, text) for text in error.sentences(kind)]
    # Leaving one row out can strand another that corrects it, so this repeats until the rest are sound.
    while faults := _faults_between(rows, plan) or _faults_in_observations(workspace, plan):
        plan.problems += [Problem(each.line or 0, f"{label_of(kind, each.field)}: {each.message}.") for each in faults]
        faulty = {each.line for each in faults}
        plan.lines = {row_id: line for row_id, line in plan.lines.items() if line.number not in faulty}
    dropped = {each.row for each in plan.problems}
    plan.matches = [m for m in plan.matches if m.fields.get("id") in plan.lines or m.draft.number not in dropped]
    plan.problems.sort()
    return plan


def _faults_between(rows: RowSet[Any], plan: ImportPlan) -> list[Fault]:
    if not any(line.row.supersedes for line in plan.lines.values()):
        return []
    together = RowSet([RowFile([*rows.lines.values(), *plan.lines.values()])])
    return list({fault for faults in together.faults.values() for fault in faults if fault.file == _NEW_FILE})


def _faults_in_observations(workspace: BoardWorkspace, plan: ImportPlan) -> list[Fault]:
    """Rows that point to observations of their own would stop a board if those did not fit."""
    faults = []
    tables: dict[str, ObservationTable] = {}
    for line in plan.lines.values() if not plan.drafts.raw else ():
        if not isinstance(line.row, Evidence) or not (wanted := line.row.observations):
            continue
        name = wanted.file.replace("\\", "/")
        try:
            if name not in plan.drafts.borrowed:
                faults += [
                    line.fault("observations", each.message) for each in workspace.files.observations.faults(line)
                ]
                continue
            if name not in tables:
                tables[name] = ObservationTable(plan.drafts.borrowed[name], name)
            if wanted.sha256 and not tables[name].has_hash(wanted.sha256):
                raise ValueError("it has changed since this row was written")
            plan.samples[line.row.id] = tables[name].select(wanted)
        except (ValueError, BadCells) as error:
            faults.append(line.fault("observations", f"{name}: {error}"))
    return faults
