"""The rows that a file would give, and all that stands in their way."""

from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from core.engine.words import listed
from core.files.cache import stamp
from core.files.faults import quoted
from core.files.tables.table import HeadedTable
from core.records.board import Board
from core.text import counted
from ledger.boards.editing.fields import FIELDS, STANDARD_DEVIATION, STANDARD_ERROR, SUCCESSES
from ledger.boards.editing.rows import has_no_width
from ledger.boards.importing import votes
from ledger.boards.importing.assembly import Drafts, add_if_sound, assemble
from ledger.boards.importing.baselines import mark_baseline
from ledger.boards.importing.independence import AVERAGE, KEEP, ask_about_copies, ask_about_groups, ask_about_repeats
from ledger.boards.importing.names import KnownNames
from ledger.boards.importing.observations import respondent_columns, summed_up
from ledger.boards.importing.opening import forget_table, open_table
from ledger.boards.importing.panels import Weighting
from ledger.boards.importing.recipe import Recipe, columns_of
from ledger.boards.importing.uses import CLUSTER, IGNORED, KEPT, Use
from ledger.boards.importing.values import Problem, TableValues, read_table, unfit_columns
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.manifest import read_manifest

# The last drafts and what they were made from: a preview is asked for again after every tick of a box.
_last: WeakKeyDictionary[BoardWorkspace, tuple[object, Drafts]] = WeakKeyDictionary()


def draft_rows(workspace: BoardWorkspace, path: Path, recipe: Recipe) -> Drafts:
    how = replace(recipe, skip_faulty=False, corrections=None, candidates={})
    basis = path, stamp(path), how, workspace.files.edition, read_manifest(workspace.root)[0].sample
    if workspace not in _last or _last[workspace][0] != basis:
        _last.pop(workspace, None)
        _last[workspace] = basis, _draft(workspace, path, recipe)
    return _last[workspace][1]


def board_of(workspace: BoardWorkspace, recipe: Recipe) -> Board | None:
    return workspace.files.sound_boards.get(recipe.board_id or "")


def forget_drafts(workspace: BoardWorkspace) -> None:
    _last.pop(workspace, None)
    forget_table()


def _draft(workspace: BoardWorkspace, path: Path, recipe: Recipe) -> Drafts:
    drafts = _draft_as_told(workspace, path, recipe)
    rows = [(each.number, each.row) for each in drafts.rows]
    if not drafts.raw and (question := ask_about_repeats(rows, drafts.uses, recipe.answers)):
        if question.answer == AVERAGE:
            drafts = _draft_as_told(workspace, path, replace(recipe, raw=True))
        drafts.questions.insert(0, question)
    return drafts


def _without_copies(drafts: Drafts, recipe: Recipe) -> HeadedTable:
    table = drafts.opened.table
    question, copies = ask_about_copies(table, drafts.uses, recipe.answers)
    if question:
        drafts.questions.append(question)
        if question.answer != KEEP:
            table = replace(table, rows=[row for place, row in enumerate(table.rows) if place not in copies])
            drafts.notes.append(f"{counted(len(copies), 'line')} pasted twice: read once.")
    return table


def _observations(drafts: Drafts, recipe: Recipe) -> HeadedTable:
    """The table without the lines that were pasted twice. Columns that turn out to group its lines become clusters."""
    table = _without_copies(drafts, recipe)
    for question in list(ask_about_groups(table, drafts.uses, recipe.answers)):
        drafts.questions.append(question)
        if question.answer == CLUSTER:
            drafts.uses[question.about] = Use(CLUSTER)
    return table


def _draft_as_told(workspace: BoardWorkspace, path: Path, recipe: Recipe) -> Drafts:
    opened = open_table(workspace, path, recipe)
    uses, raw = columns_of(opened.table, recipe, board_of(workspace, recipe))
    drafts = Drafts(
        opened, uses, raw, votes.unfit_for_votes(uses) if recipe.votes else unfit_columns(recipe.kind, uses, raw)
    )
    if drafts.unfit:
        return drafts
    if recipe.votes:
        return _draft_votes(workspace, drafts, recipe)
    weighting = Weighting.of(uses)
    table_values = read_table(_observations(drafts, recipe) if raw else opened.table, uses, recipe, raw)
    names = drafts.names = KnownNames(workspace, recipe, [values.fields for values in table_values.values])
    drafts.questions += table_values.questions
    entries, drafts.lacking, problems = assemble(table_values.values, drafts.uses, recipe, names)
    drafts.problems, drafts.gaps = table_values.problems + problems, table_values.gaps
    if not raw and recipe.kind == "evidence":
        drafts.products = sorted({each.fields["product"] for each in table_values.values if "product" in each.fields})
    if raw and not drafts.lacking:
        summaries, drafts.attachments = summed_up(
            entries, weighting, path.stem, read_manifest(workspace.root)[0].sample
        )
        if respondent_columns(entries, weighting) is not None:
            drafts.uses |= {heading: Use(IGNORED) for heading, use in uses.items() if use.role == KEPT}
            drafts.notes.append("A panel: respondents are stored as numbers, and nothing else that they wrote is kept.")
        for summary in summaries:
            add_if_sound(drafts, workspace.root, recipe, summary.row, summary.fields, summary.sample)
    elif not drafts.lacking:
        mark_baseline(workspace, entries, names.product(recipe.reference))
        if certain := [entry for entry in entries if has_no_width(entry.fields)]:
            products = listed(list(dict.fromkeys(entry.fields["product"] for entry in certain)), at_most=3)
            drafts.notes.append(f"An interval with no width is no interval, and is not stored: {products}.")
            drafts.notes.append("If a value is fixed by definition, name its product as the baseline.")
        for entry in certain:
            del entry.fields["uncertainty"]
        for entry in entries:
            add_if_sound(drafts, workspace.root, recipe, entry.row, entry.fields | entry.kept, None)
    drafts.problems = sorted(set(drafts.problems))
    drafts.notes += _notes(drafts, table_values, names)
    return drafts


def _draft_votes(workspace: BoardWorkspace, drafts: Drafts, recipe: Recipe) -> Drafts:
    is_clustered = Use(CLUSTER) in drafts.uses.values()  # if not, an unused column may say who voted
    table = _without_copies(drafts, recipe) if is_clustered else _observations(drafts, recipe)
    # Each line is read as an observation whose value is still to be found.
    told = replace(recipe, facts=recipe.facts | {"value": "0", "unit": "%"})
    read = read_table(table, votes.as_labels(drafts.uses), told, raw=True)
    drafts.questions += read.questions
    cast, problems = votes.read_votes(read.values, drafts.uses)
    drafts.problems, drafts.gaps = read.problems + problems, read.gaps - {"product", "unit"}
    sides = [{"product": name} for vote in cast for name in (vote.left, vote.right)]
    names = drafts.names = KnownNames(
        workspace, recipe, [*sides, *{id(vote.fields): vote.fields for vote in cast}.values()]
    )
    drafts.products = sorted({each["product"] for each in sides})
    cast = [vote._replace(left=names.product(vote.left), right=names.product(vote.right)) for vote in cast]
    drafts.problems += [
        Problem(each.row, f"It sets {each.left} against itself.") for each in cast if each.left == each.right
    ]
    drafts.problems.sort()
    if not cast or not recipe.reference:
        drafts.lacking = [votes.REFERENCE] if cast else []
        return drafts
    products = {name.casefold(): names.product(name) for name in drafts.products}
    reference = (products | {name.casefold(): name for name in products.values()}).get(recipe.reference.casefold())
    if reference is None:
        raise Refusal(f"No vote names {quoted(recipe.reference)}. They name {listed(drafts.products, at_most=12)}.")
    clusters = [heading for heading, use in drafts.uses.items() if use.role == CLUSTER]
    cast, sample = [each for each in cast if each.left != each.right], read_manifest(workspace.root)[0].sample
    tally = votes.tallied(cast, clusters, reference, drafts.opened.path.stem, sample)
    votes.refuse_another_reference(tally.rows, (line.row for line in workspace.files.evidence.in_force()), reference)
    drafts.attachments = tally.files
    for values in tally.rows:
        # A product that the board does not list has no version to take, and is only an opponent.
        if recipe.listed_versions and "version" not in values.fields and values.fields["product"] not in names.versions:
            continue
        entries, lacking, problems = assemble([values], drafts.uses, recipe, names)
        drafts.lacking, drafts.problems = list(dict.fromkeys(drafts.lacking + lacking)), drafts.problems + problems
        for entry in entries:
            observations, poll = tally.observations.get(id(values.fields), ({}, None))
            fields = entry.fields | ({"observations": observations} if poll else {})
            its_votes = poll.sample_for(observations["votes_for"]) if poll else None
            add_if_sound(drafts, workspace.root, recipe, entry.row, fields, its_votes)
    grouped = [f"Intervals are clustered by {listed([quoted(each) for each in clusters])}."] if clusters else []
    drafts.notes += [*tally.notes, *grouped, *_reading_notes(drafts, names)]
    return drafts


def _notes(drafts: Drafts, table_values: TableValues, names: KnownNames) -> list[str]:
    notes = list(table_values.notes)
    for heading, use in drafts.uses.items():
        if use.role in (STANDARD_ERROR, STANDARD_DEVIATION):
            spread = FIELDS["evidence"][use.role].label.lower()
            notes.append(f"{quoted(heading)} is read as a {spread}, and each 95% interval is derived from it.")
        elif use.role == SUCCESSES:
            notes.append(f"{quoted(heading)} is read as successes out of the sample size, for Wilson's 95% interval.")
    if table_values.blanks:
        notes.append(
            f"{counted(table_values.blanks, 'cell has', 'cells have')} no value, and no row is made for those."
        )
    if valueless := sum(each.fields.get("value") is None and "metric" in each.fields for each in drafts.rows):
        notes.append(f"{counted(valueless, 'row has', 'rows have')} no value.")
    if drafts.raw and drafts.rows:
        notes.append(
            f"{counted(len(table_values.values), 'observation')} are summed up in {counted(len(drafts.rows), 'row')}."
        )
    if kept := [quoted(heading) for heading, use in drafts.uses.items() if use.role == KEPT]:
        notes.append(f"Kept with the rows, but never scored: {listed(kept, at_most=6)}.")
    return notes + _reading_notes(drafts, names)


def _reading_notes(drafts: Drafts, names: KnownNames) -> list[str]:
    table, notes = drafts.opened.table, []
    if table.passed_over:
        rows = [f"{table.grid.noun} {number} ({what})" for number, what in sorted(table.passed_over)]
        notes.append(f"Not read as data: {listed(rows, at_most=6)}.")
    if respelled := names.renamed | names.respelled:
        notes.append(f"Read {listed([f'{quoted(old)} as {quoted(new)}' for old, new in respelled.items()])}.")
    if drafts.opened.encodings:
        notes.append("The file is not in UTF-8. Check that accents and other letters look right.")
    return notes
