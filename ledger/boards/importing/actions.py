"""The steps of an import, for the window and the command line alike: inquire, preview, write."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from core.engine.names import looks_like_an_id
from core.engine.words import listed
from core.files.appending import append_lines, undone_on_failure
from core.files.text import write_atomically
from core.records.evidence import Evidence
from core.records.source import may_publish
from core.text import counted
from ledger.boards.editing.boards import add_candidates, board_file, name_candidates
from ledger.boards.editing.entries import board_to_enter
from ledger.boards.editing.fields import NOUN
from ledger.boards.editing.rows import subject_of, value_of
from ledger.boards.importing.drafts import forget_drafts
from ledger.boards.importing.effects import Effects, Objection, VerdictChange
from ledger.boards.importing.history import import_file_name
from ledger.boards.importing.matching import Match
from ledger.boards.importing.plan import ImportPlan, make_plan
from ledger.boards.importing.questions import Question
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.remembered import remember_mapping
from ledger.boards.importing.suggestions import NameChoice
from ledger.boards.importing.values import Problem
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked

Fate = Literal["counts", "left_out", "not_imported"]

_MOST_LISTED = 5000
_NOT_IMPORTED = {
    "present": Objection("Already there", "The workspace has this row, or an editor has corrected or retracted it."),
    "repeated": Objection("Repeated", "An earlier row of this file says exactly the same."),
    "changed": Objection("Changed", "It differs from the workspace's row, and is not to be recorded as a correction."),
}


@dataclass(frozen=True)
class Inquiry:
    """What must be said before a file can be imported."""

    unfit: list[str]
    lacking: list[str]
    gaps: set[str]
    questions: list[Question]
    problems: list[Problem]
    problem_count: int
    is_settled: bool
    names: list[NameChoice]
    targets: list[str]  # the products that any of those may stand for
    products: list[str]  # that could be the reference or the baseline


class Outcome(NamedTuple):
    row: int
    product: str
    subject: str  # the metric or the offer
    value: str
    was: str | None  # for a changed row
    fate: Fate
    objections: list[Objection]


@dataclass(frozen=True)
class Preview:
    seal: tuple[object, ...]  # the import writes only if the file and its matches are still these
    outcomes: list[Outcome]  # at most a few thousand
    fates: Counter[Fate]
    reasons: Counter[str]  # how many rows each keeps from counting
    to_write: int
    changed: int
    unknown_products: dict[str, str | None]  # with the version, where that is known
    unregistered: list[str]  # sources that the rows name
    moves: list[VerdictChange]
    notes: list[str]


def inquire(workspace: BoardWorkspace, path: Path, recipe: Recipe, now: datetime) -> Inquiry:
    plan = make_plan(workspace, path, recipe, now)
    drafts, problems = plan.drafts, plan.problems
    return Inquiry(
        drafts.unfit,
        drafts.lacking,
        drafts.gaps,
        plan.questions,
        problems[:_MOST_LISTED],
        len(problems),
        plan.is_settled,
        drafts.names.choices if drafts.names else [],
        drafts.names.targets if drafts.names else [],
        drafts.products,
    )


def preview_import(workspace: BoardWorkspace, path: Path, recipe: Recipe, now: datetime, as_of: datetime) -> Preview:
    return preview_of(workspace, _settled(make_plan(workspace, path, recipe, now)), as_of)


def preview_of(workspace: BoardWorkspace, plan: ImportPlan, as_of: datetime) -> Preview:
    effects = Effects(workspace, plan, as_of)
    outcomes = [_outcome(match, plan, effects) for match in plan.matches]
    reasons = Counter(reason for each in outcomes for reason in dict.fromkeys(o.reason for o in each.objections))
    notes = list(plan.drafts.notes)
    if plan.problems:
        notes.append(f"Left out as asked: {counted(len(plan.problems), 'fault')} in the file, with what it touches.")
    listed = outcomes if len(outcomes) <= _MOST_LISTED else sorted(outcomes, key=lambda each: each.fate != "left_out")
    return Preview(
        seal=_seal(plan),
        outcomes=listed[:_MOST_LISTED],
        fates=Counter(each.fate for each in outcomes),
        reasons=reasons,
        to_write=len(plan.lines),
        changed=plan.states["changed"],
        unknown_products=unknown_products(workspace, plan),
        unregistered=sorted(
            {each.row.source_id for each in plan.drafts.rows} - workspace.files.register.sources.keys()
        ),
        moves=effects.moves,
        notes=notes,
    )


def unknown_products(workspace: BoardWorkspace, plan: ImportPlan) -> dict[str, str | None]:
    """Each with the version in its latest test, in this file or else in the workspace."""
    if plan.recipe.board_id is None:
        return {}
    known = {each.product for each in board_to_enter(workspace, plan.recipe.board_id).candidates}
    rows = [match.draft.row for match in plan.matches]
    versions: dict[str, str | None] = {row.product: None for row in rows if row.product not in known}
    for tests in ([line.row for line in workspace.files.evidence.lines.values()], rows):
        relevant = [row for row in tests if isinstance(row, Evidence) and row.product in versions]
        versions |= {row.product: row.version for row in sorted(relevant, key=lambda row: str(row.tested_at or ""))}
    return versions


def import_rows(workspace: BoardWorkspace, path: Path, recipe: Recipe, now: datetime, seal: tuple[object, ...]) -> str:
    """All or nothing. The rows go last, in one new file, so that a crash cannot leave half of them."""
    root, kind = workspace.root, recipe.kind
    with files_locked(root):
        plan = _settled(make_plan(workspace, path, recipe, now))
        if _seal(plan) != seal:
            raise Refusal("The file or the workspace has changed since the preview. Look at it again.")
        if plan.states["changed"] and recipe.corrections is None:
            raise Refusal("Say whether the changed values are corrections.")
        unknown = unknown_products(workspace, plan)
        added = {product: version for product, version in recipe.candidates.items() if product in unknown}
        named = _readable_names(workspace, plan)
        board = [root / board_file(recipe.board_id)] if (added or named) and recipe.board_id else []
        attached = _attachments(plan) if plan.lines else {}
        with undone_on_failure([*board, *(root / name for name in attached)]):
            for name, content in attached.items():
                write_atomically(root / name, content)
            if added and recipe.board_id:
                add_candidates(root, recipe.board_id, added)
            if named and recipe.board_id:
                name_candidates(root, recipe.board_id, named)
            name = import_file_name(root, kind, path, now)
            if plan.lines:
                _write(root / name, plan)
        sources = {draft.row.source_id for draft in plan.drafts.rows}
        if plan.lines and (len(sources) == 1 or recipe.names):
            # Of a file from several sources, only the names hold for another.
            as_read = replace(recipe, columns=plan.drafts.uses, raw=plan.drafts.raw)
            if len(sources) > 1:
                sources, as_read = {""}, Recipe(kind, names=recipe.names)
            remember_mapping(root, sources.pop(), as_read, plan.drafts.opened.table, name)
    forget_drafts(workspace)
    return _summary(plan, path, len(added), named)


def _readable_names(workspace: BoardWorkspace, plan: ImportPlan) -> dict[str, str]:
    """The file's own, for candidates that have only an id. A private source's words must not reach the board."""
    register, names, board_id = workspace.files.register.sources, plan.drafts.names, plan.recipe.board_id
    sources = [register.get(draft.row.source_id) for draft in plan.drafts.rows]
    if not (board_id and names and plan.lines and all(map(may_publish, sources))):
        return {}
    candidates = board_to_enter(workspace, board_id).candidates
    unnamed = {each.product for each in candidates if not each.name and looks_like_an_id(each.product)}
    return {
        product: given
        for given, product in (names.renamed | names.respelled).items()
        # A name such as "Pro" may do within one file, and says less than the id.
        if product in unnamed and not looks_like_an_id(given) and 2 * len(given) > len(product)
    }


def with_all_candidates(workspace: BoardWorkspace, plan: ImportPlan) -> ImportPlan:
    versions = {product: version for product, version in unknown_products(workspace, plan).items() if version}
    return replace(plan, recipe=replace(plan.recipe, candidates=versions))


def _settled(plan: ImportPlan) -> ImportPlan:
    if not plan.is_settled:
        raise Refusal("There are open questions about this file, or it has changed since they were answered.")
    return plan


def _seal(plan: ImportPlan) -> tuple[object, ...]:
    return plan.drafts.opened.sha256, sorted(plan.states.items())


def _attachments(plan: ImportPlan) -> dict[str, bytes]:
    return plan.drafts.attachments | {name: path.read_bytes() for name, path in plan.drafts.borrowed.items()}


def _write(path: Path, plan: ImportPlan) -> None:
    try:
        append_lines(path, (line.text for line in plan.lines.values()))
    except ValueError as error:
        raise Refusal(f"Nothing was imported: {error}.") from None


def _summary(plan: ImportPlan, path: Path, candidates: int, named: dict[str, str]) -> str:
    states = plan.states
    corrections = len(plan.lines) - states["new"]
    parts = [
        f"Imported {counted(states['new'], NOUN[plan.recipe.kind])} from {path.name}.",
        f"Recorded {counted(corrections, 'correction')}." if corrections else "",
        f"{counted(states['present'], 'was', 'were')} there already." if states["present"] else "",
        f"Added {counted(candidates, 'candidate')}." if candidates else "",
        f"Readers will see {listed([f'{product} as {name}' for product, name in named.items()])}." if named else "",
    ]
    return " ".join(filter(None, parts))


def _outcome(match: Match, plan: ImportPlan, effects: Effects) -> Outcome:
    row = match.draft.row
    fate: Fate = "not_imported"
    if line := plan.lines.get(match.fields.get("id", "")):
        objections = effects.objections_to(line.row)
        fate = "left_out" if objections else "counts"
    else:
        objections = [_NOT_IMPORTED[match.state]]
    was = value_of(match.old) if match.old else None
    return Outcome(match.draft.number, row.product, subject_of(row), value_of(row), was, fate, objections)
