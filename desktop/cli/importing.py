"""The `import evidence`, `import prices` and `import votes` commands."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.engine.words import SAMPLE_IN_BRIEF
from core.records.fields import as_typed
from core.text import counted
from desktop.cli.common import is_sample, say, warn, workspace_root
from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.boards.editing.fields import Kind
    from ledger.boards.importing.actions import Preview
    from ledger.boards.importing.plan import ImportPlan
    from ledger.boards.importing.questions import Question
    from ledger.boards.importing.recipe import Recipe
    from ledger.boards.importing.uses import Use
    from ledger.boards.scoring import BoardWorkspace

_MOST_SHOWN = 20


class Holds(StrEnum):
    evidence = "evidence"
    prices = "prices"
    votes = "votes"


class DecimalMark(StrEnum):
    point = "point"
    comma = "comma"


class Order(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    serial = "serial"


class Copies(StrEnum):
    drop = "drop"
    keep = "keep"


class Repeats(StrEnum):
    average = "average"
    keep = "keep"


def _many(name: str, metavar: str, text: str) -> object:
    return typer.Option(name, metavar=metavar, help=f"{text} Can be repeated.")


def _take_back(context: typer.Context, wanted: str | None) -> None:
    if wanted is None:
        return
    from ledger.boards.importing.history import past_import, take_back
    from ledger.boards.scoring import BoardWorkspace

    workspace = BoardWorkspace(workspace_root(context))
    say(take_back(workspace, past_import(workspace, wanted), datetime.now(UTC)))
    raise typer.Exit


def import_file(
    context: typer.Context,
    holds: Annotated[Holds, typer.Argument(metavar="evidence|prices|votes")],
    file: Annotated[Path, typer.Argument(help="CSV, TSV, XLSX, XLS, ODS, JSON, JSON Lines or YAML.")],
    facts: Annotated[list[str] | None, _many("--set", "FIELD=VALUE", "What holds wherever the file is silent.")] = None,
    columns: Annotated[
        list[str] | None,
        _many("--column", "HEADING=USE", "A field, metric:NAME:UNIT, cluster, weight, keep, ignore and more."),
    ] = None,
    metric: Annotated[str | None, typer.Option(metavar="ID", help="What the votes or values measure.")] = None,
    reference: Annotated[
        str, typer.Option("--reference", "--baseline", metavar="PRODUCT", help="What the others are measured against.")
    ] = "",
    names: Annotated[list[str] | None, _many("--name", "NAME=PRODUCT", "What a name in the file stands for.")] = None,
    match_names: Annotated[bool, typer.Option("--match-names", help="Take the suggested spellings of names.")] = False,
    listed_versions: Annotated[
        bool, typer.Option("--listed-versions", help="Candidates were tested in the version that --board lists.")
    ] = False,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Which sheet, or which list of a document.")] = None,
    heading_row: Annotated[int | None, typer.Option(min=1, metavar="N", help="Where the headings are.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="For a file that is not Unicode.")] = None,
    decimal: Annotated[DecimalMark | None, typer.Option(help="Settles 1,234 and 1.234.")] = None,
    dates: Annotated[Order | None, typer.Option(help="Settles 01/06/2026, or a spreadsheet's day numbers.")] = None,
    missing: Annotated[list[str] | None, _many("--missing", "MARK", "A mark, such as -1, for no value.")] = None,
    number: Annotated[list[str] | None, _many("--number", "MARK", "A real -1, or a label before numbers.")] = None,
    units: Annotated[list[str] | None, _many("--unit", "HEADING=UNIT", "The unit of a column's bare numbers.")] = None,
    repeats: Annotated[Repeats | None, typer.Option(help="Settles several values of one test.")] = None,
    copies: Annotated[Copies | None, typer.Option(help="Settles observations that seem pasted twice.")] = None,
    independent: Annotated[
        list[str] | None, _many("--independent", "HEADING", "A column that does not group the observations.")
    ] = None,
    same_study: Annotated[str | None, typer.Option(metavar="ORIGIN", help="Repeated values are this origin's.")] = None,
    separate_test: Annotated[bool, typer.Option("--separate-test", help="Repeated values are a coincidence.")] = False,
    raw: Annotated[bool | None, typer.Option("--raw/--no-raw", help="Whether rows are single observations.")] = None,
    board: Annotated[str | None, typer.Option(metavar="ID", help="The board that the rows are meant for.")] = None,
    add_candidates: Annotated[bool, typer.Option("--add-candidates", help="Add new products to --board.")] = False,
    corrections: Annotated[bool, typer.Option("--corrections", help="Record changed values as corrections.")] = False,
    skip_faulty: Annotated[bool, typer.Option("--skip-faulty", help="Leave out what cannot be read.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")] = False,
    _taken_back: Annotated[
        str | None,
        typer.Option("--take-back", metavar="ID", is_eager=True, callback=_take_back, help="Only retract this import."),
    ] = None,
) -> None:
    """Append a spreadsheet's rows as evidence or prices, or its pairwise votes as evidence: all of them, or none."""
    from ledger.boards.importing import actions
    from ledger.boards.importing.doubts import MISSING, NUMBER, mark_key
    from ledger.boards.importing.plan import make_plan
    from ledger.boards.importing.recipe import Recipe
    from ledger.boards.importing.reprints import SAME_AS, SEPARATE
    from ledger.boards.importing.suggestions import suggested_names
    from ledger.boards.scoring import BoardWorkspace

    if same_study and separate_test:
        raise typer.BadParameter("it cannot also be a separate test", param_hint="--same-study")
    if (add_candidates or listed_versions) and board is None:
        option = "--add-candidates" if add_candidates else "--listed-versions"
        raise typer.BadParameter("say which board with --board ID", param_hint=option)
    if holds == Holds.votes and not reference:
        raise typer.BadParameter("name the product that the others are measured against", param_hint="--reference")
    if holds == Holds.prices and reference:
        raise typer.BadParameter("prices have none", param_hint="--reference")
    facts = [*(facts or ()), *([f"metric={metric}"] if metric else ())]
    kind: Kind = "prices" if holds == Holds.prices else "evidence"
    study = SAME_AS + same_study if same_study else SEPARATE * separate_test
    said = {"decimal": decimal, "dates": dates, "repeats": repeats, "copies": copies, "study": study}
    answers = {key: str(answer) for key, answer in said.items() if answer}
    answers |= {mark_key(mark): MISSING for mark in missing or ()} | {mark_key(mark): NUMBER for mark in number or ()}
    recipe = Recipe(kind, board, sheet, heading_row, encoding, raw=raw, facts=_facts(kind, facts), answers=answers)
    recipe = replace(recipe, skip_faulty=skip_faulty, corrections=corrections or None)
    workspace, now = BoardWorkspace(workspace_root(context)), datetime.now(UTC)
    recipe = replace(recipe, reference=reference, names=_names(names or []), listed_versions=listed_versions)
    if holds == Holds.votes:
        recipe = _for_votes(recipe, file, now)
    recipe = _with_columns(workspace, file, recipe, columns or [], units or [], independent or [])
    plan = make_plan(workspace, file, recipe, now)
    if match_names and plan.drafts.names:
        recipe = replace(recipe, names=suggested_names(plan.drafts.names.choices) | recipe.names)
        plan = make_plan(workspace, file, recipe, now)
    if not plan.is_settled:
        raise Refusal("\n".join([f"Nothing was imported from {file.name}.", *_obstacles(plan)]))
    if add_candidates:
        plan = actions.with_all_candidates(workspace, plan)
    preview = actions.preview_of(workspace, plan, now)
    if is_sample(workspace.root):
        say(SAMPLE_IN_BRIEF)
    _print_preview(plan, preview)
    if preview.changed and not corrections:
        changed = counted(preview.changed, "row differs", "rows differ")
        raise Refusal(f"Nothing was imported: {changed} from the workspace. To record that, add --corrections.")
    say("Nothing was written." if dry_run else actions.import_rows(workspace, file, plan.recipe, now, preview.seal))


def _names(settings: list[str]) -> dict[str, str]:
    pairs = [(as_typed(name), as_typed(meant)) for name, _, meant in (each.partition("=") for each in settings)]
    if not all(name and meant for name, meant in pairs):
        raise typer.BadParameter("give NAME=PRODUCT", param_hint="--name")
    return dict(pairs)


def _for_votes(recipe: "Recipe", file: Path, now: datetime) -> "Recipe":
    """What is not said is recorded as not known, and such rows count on no board."""
    from ledger.boards.editing.rows import slug

    source = recipe.facts.get("source_id") or slug(file.stem) or "votes"
    facts = {"source_id": source, "origin_group": source, "claim_type": "MEASURED", "conflict": "unknown"}
    facts |= {"retrieved_at": str(now.date())} | ({} if recipe.listed_versions else {"version": "not stated"})
    if "source_id" not in recipe.facts:
        warn("To count, votes need --set source_id=ID, --set tested_at=DAY, and --set version=V or --listed-versions.")
    return replace(recipe, votes=True, raw=True, facts=facts | recipe.facts)


def _facts(kind: "Kind", settings: list[str] | None) -> dict[str, str]:
    from ledger.boards.editing.fields import FIELDS, field_named

    facts = {}
    for setting in settings or ():
        heading, equals, value = setting.partition("=")
        if not equals or not (name := field_named(kind, heading)):
            raise typer.BadParameter(f"give FIELD=VALUE; the fields are {', '.join(FIELDS[kind])}", param_hint="--set")
        facts[name] = value
    return facts


def _with_columns(
    workspace: "BoardWorkspace",
    file: Path,
    recipe: "Recipe",
    settings: list[str],
    units: list[str],
    independent: list[str],
) -> "Recipe":
    from ledger.boards.editing.fields import squashed
    from ledger.boards.importing.independence import INDEPENDENT
    from ledger.boards.importing.opening import open_table
    from ledger.boards.importing.questions import key_of
    from ledger.boards.importing.recipe import names_people
    from ledger.boards.importing.remembered import recall

    opened = open_table(workspace, file, recipe)
    headings = opened.table.headings
    if recipe.sheet is None and len(opened.sheets) > 1 and len(opened.plain_sheets) != 1:
        raise Refusal(f"{file.name} has several sheets: {', '.join(opened.sheets)}. Choose one with --sheet NAME.")

    def heading(wanted: str) -> str:
        found = [wanted] if wanted in headings else [name for name in headings if squashed(name) == squashed(wanted)]
        if len(found) != 1:
            raise Refusal(f'{file.name} has no one column "{wanted}". Its columns are: {", ".join(headings)}.')
        return found[0]

    def by_heading(pairs: list[str]) -> dict[str, str]:
        # A raked column's shares have equals signs of their own.
        parted = (re.split(r"=(?=rake:)|=(?=[^=]*$)", pair, maxsplit=1) for pair in pairs)
        return {heading(parts[0] if parts[1:] else ""): parts[-1] for parts in parted}

    columns = {name: _use(recipe.kind, name, use) for name, use in by_heading(settings).items()}
    # To name a column's use is to have looked at it, but one that names people is always asked about.
    ungrouped = [*map(heading, independent), *(name for name in columns if not names_people(name))]
    answers = {key_of("unit", name): unit for name, unit in by_heading(units).items()}
    answers |= {key_of("group", name): INDEPENDENT for name in ungrouped}
    recipe = replace(recipe, answers=recipe.answers | answers)
    source_id = recipe.facts.get("source_id")
    known = recall(workspace.root, recipe.kind, opened.table, source_id) if source_id and not columns else None
    if known and known.votes == recipe.votes:
        warn(f"Reading the columns as in the last import from {source_id}.")
        # Only the columns: nobody is looking, as they are in the window, at whether the rest still holds.
        groups = {key: answer for key, answer in known.answers.items() if key.startswith("group")}
        return replace(known.applied_to(recipe), facts=recipe.facts, answers=groups | recipe.answers)
    return replace(recipe, columns=columns)


def _use(kind: "Kind", heading: str, text: str) -> "Use":
    from ledger.boards.editing.fields import FIELDS
    from ledger.boards.importing.recipe import use_named
    from ledger.boards.importing.spreads import OF_ONE_METRIC
    from ledger.boards.importing.uses import CLUSTER, DENOMINATOR, IGNORED, KEPT, RAKED, SCORES, VOTE, WEIGHT, Use

    if kind == "evidence" and text.startswith("metric:"):
        name, _, unit = text.removeprefix("metric:").partition(":")
        return Use(SCORES, name or heading, unit)
    role, _, name = text.partition(":")
    if kind == "evidence" and role == RAKED:
        return Use(RAKED, name)
    if name and (use := use_named(kind, role)) and use.role in OF_ONE_METRIC:
        return Use(use.role, name)
    others = (KEPT, IGNORED, *((CLUSTER, DENOMINATOR, WEIGHT, *VOTE) if kind == "evidence" else ()))
    if use := Use(text) if text in others else use_named(kind, text):
        return use
    uses = ", ".join((*FIELDS[kind], *others))
    raise typer.BadParameter(f'"{text}" is not a use; give one of {uses}', param_hint="--column")


def _obstacles(plan: "ImportPlan") -> Iterator[str]:
    drafts, table = plan.drafts, plan.drafts.opened.table
    if drafts.opened.encoding_in_doubt:
        yield "It is not in UTF-8, and its letters depend on the encoding. Choose the one that reads right:"
        yield from (f"  --encoding {name}: {words}" for name, words in drafts.opened.encodings.items())
    yield from drafts.unfit
    if drafts.unfit or "product" in drafts.lacking:
        yield f"Its columns are: {', '.join(table.headings)}."
        wide = ", or --column HEADING=metric:NAME:UNIT for each metric" * (plan.recipe.kind == "evidence")
        wide = ", where FIELD is left, right, winner or cluster" if plan.recipe.votes else wide
        yield f"Say what they hold with --column HEADING=FIELD{wide}."
    if drafts.lacking:
        yield f"It has no column for {', '.join(drafts.lacking)}. Give each for the whole file with --set FIELD=VALUE."
    yield from (f"{each.text} {_options(each)}" for each in plan.questions if each.answer is None)
    if plan.problems and not plan.recipe.skip_faulty:
        yield from _faults(plan)
        yield "Mend the file, or leave these out with --skip-faulty."


def _faults(plan: "ImportPlan") -> Iterator[str]:
    noun = plan.drafts.opened.table.grid.noun.capitalize()
    yield from (f"{noun} {problem.row}: {problem.text}" for problem in plan.problems[:_MOST_SHOWN])
    if (more := len(plan.problems) - _MOST_SHOWN) > 0:
        yield f"...and {more:,} more."


def _options(question: "Question") -> str:
    from ledger.boards.importing.reprints import SAME_AS, SEPARATE
    from ledger.boards.importing.uses import CLUSTER

    def option(answer: str) -> str:
        match question.topic:
            case "mark":
                return f"--{answer}={shlex.quote(question.about)}"
            case "unit":
                return f"--unit {shlex.quote(f'{question.about}={answer}')}"
            case "group" if answer == CLUSTER:
                return f"--column {shlex.quote(f'{question.about}={CLUSTER}')}"
            case "group":
                return f"--independent {shlex.quote(question.about)}"
            case "study" if answer == SEPARATE:
                return "--separate-test"
            case "study":
                return f"--same-study {shlex.quote(answer.removeprefix(SAME_AS))}"
        return f"--{question.key} {answer}"

    return "; ".join(f"{words}: add {option(answer)}" for answer, words in question.options.items()) + "."


def _print_preview(plan: "ImportPlan", preview: "Preview") -> None:
    from ledger.boards.importing.suggestions import suggested_names

    for note in (*preview.notes, *_faults(plan)):
        warn(note)
    say(f"{counted(preview.fates['counts'], 'row')} will count, and {preview.fates['left_out']:,} will not.")
    for reason, rows in preview.reasons.most_common():
        details = (o.detail for each in preview.outcomes for o in each.objections if o.reason == reason)
        distinct = list(dict.fromkeys(details))
        say(f"  {reason} ({rows:,}): {' '.join(distinct[:3])}{' ...' * (len(distinct) > 3)}")
    for each in [each for each in preview.outcomes if each.was is not None][:_MOST_SHOWN]:
        change = f"{each.was} becomes {each.value}" if each.was != each.value else "its details have changed"
        say(f"  {each.product}, {each.subject}: {change}.")
    for move in preview.moves:
        verdict = f"stays {move.after}" if move.before == move.after else f"{move.before} -> {move.after}"
        say(f"{move.title}: {verdict}. {move.detail}")
    choices = plan.drafts.names.choices if plan.drafts.names else []
    for name, likely in [(choice.name, choice.likely) for choice in choices if choice.likely][:_MOST_SHOWN]:
        warn(f"Is {name} the known {likely}? Then add --name {shlex.quote(f'{name}={likely}')}.")
    if close := suggested_names(choices):
        warn(f"--match-names takes the {counted(len(close), 'suggestion')} of another spelling at once.")
    if left := [name for name in preview.unknown_products if name not in plan.recipe.candidates]:
        warn(f"{counted(len(left), 'product is', 'products are')} not on the board. --add-candidates adds tested ones.")
