"""The `import evidence` and `import prices` commands."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.engine.words import SAMPLE_IN_BRIEF
from desktop.cli.common import is_sample, say, warn, workspace_root
from ledger.errors import Refusal
from ledger.text import counted

if TYPE_CHECKING:
    from ledger.editing.fields import Kind
    from ledger.editing.imports.actions import Preview
    from ledger.editing.imports.doubts import Question
    from ledger.editing.imports.plan import Plan
    from ledger.editing.imports.recipe import Recipe, Use
    from ledger.scoring import Scorer

_MOST_SHOWN = 20


class Holds(StrEnum):
    evidence = "evidence"
    prices = "prices"


class Mark(StrEnum):
    point = "point"
    comma = "comma"


class Order(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    serial = "serial"


def _many(name: str, metavar: str, text: str) -> object:
    return typer.Option(name, metavar=metavar, help=f"{text} Can be repeated.")


def import_file(
    context: typer.Context,
    holds: Annotated[Holds, typer.Argument(metavar="evidence|prices")],
    file: Annotated[Path, typer.Argument(help="CSV, TSV, XLSX, JSON, JSON Lines or YAML.")],
    facts: Annotated[list[str] | None, _many("--set", "FIELD=VALUE", "What holds wherever the file is silent.")] = None,
    columns: Annotated[
        list[str] | None,
        _many("--column", "HEADING=USE", "A field, metric:NAME:UNIT, cluster, denominator, keep or ignore."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Which sheet, or which list of a document.")] = None,
    heading_row: Annotated[int | None, typer.Option(min=1, metavar="N", help="Where the headings are.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="For a file that is not Unicode.")] = None,
    decimal: Annotated[Mark | None, typer.Option(help="Settles 1,234 and 1.234.")] = None,
    dates: Annotated[Order | None, typer.Option(help="Settles 01/06/2026, or a spreadsheet's day numbers.")] = None,
    missing: Annotated[list[str] | None, _many("--missing", "MARK", "A mark, such as -1, for no value.")] = None,
    number: Annotated[list[str] | None, _many("--number", "MARK", "A real -1, or a label before numbers.")] = None,
    raw: Annotated[bool | None, typer.Option("--raw/--no-raw", help="Whether rows are single observations.")] = None,
    board: Annotated[str | None, typer.Option(metavar="ID", help="The board that the rows are meant for.")] = None,
    add_candidates: Annotated[bool, typer.Option("--add-candidates", help="Add new products to --board.")] = False,
    corrections: Annotated[bool, typer.Option("--corrections", help="Record changed values as corrections.")] = False,
    skip_faulty: Annotated[bool, typer.Option("--skip-faulty", help="Leave out what cannot be read.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")] = False,
) -> None:
    """Append a spreadsheet's rows as evidence or prices: all of them, or none."""
    from ledger.editing.imports import actions
    from ledger.editing.imports.doubts import MISSING, NUMBER, mark_key
    from ledger.editing.imports.plan import make_plan
    from ledger.editing.imports.recipe import Recipe
    from ledger.scoring import Scorer

    if add_candidates and board is None:
        raise typer.BadParameter("say which board with --board ID", param_hint="--add-candidates")
    kind: Kind = "evidence" if holds == Holds.evidence else "prices"
    answers = {key: str(answer) for key, answer in (("decimal", decimal), ("dates", dates)) if answer}
    answers |= {mark_key(mark): MISSING for mark in missing or ()} | {mark_key(mark): NUMBER for mark in number or ()}
    recipe = Recipe(kind, board, sheet, heading_row, encoding, raw=raw, facts=_facts(kind, facts), answers=answers)
    recipe = replace(recipe, skip_faulty=skip_faulty, corrections=corrections or None)
    scorer, now = Scorer(workspace_root(context)), datetime.now(UTC)
    plan = make_plan(scorer, file, _with_columns(scorer, file, recipe, columns or []), now)
    if not plan.is_settled:
        raise Refusal("\n".join([f"Nothing was imported from {file.name}.", *_obstacles(plan)]))
    if add_candidates:
        plan = actions.with_all_candidates(scorer, plan)
    preview = actions.preview_of(scorer, plan, now)
    if is_sample(scorer.root):
        say(SAMPLE_IN_BRIEF)
    _print_preview(plan, preview)
    if preview.changed and not corrections:
        changed = counted(preview.changed, "row differs", "rows differ")
        raise Refusal(f"Nothing was imported: {changed} from the workspace. To record that, add --corrections.")
    say("Nothing was written." if dry_run else actions.import_rows(scorer, file, plan.recipe, now, preview.seal))


def _facts(kind: "Kind", settings: list[str] | None) -> dict[str, str]:
    from ledger.editing.fields import FIELDS, field_named

    facts = {}
    for setting in settings or ():
        heading, equals, value = setting.partition("=")
        if not equals or not (name := field_named(kind, heading)):
            raise typer.BadParameter(f"give FIELD=VALUE; the fields are {', '.join(FIELDS[kind])}", param_hint="--set")
        facts[name] = value
    return facts


def _with_columns(scorer: "Scorer", file: Path, recipe: "Recipe", settings: list[str]) -> "Recipe":
    from ledger.editing.fields import squashed
    from ledger.editing.imports.opening import open_table
    from ledger.editing.imports.remembered import recall

    opened = open_table(scorer, file, recipe)
    headings = opened.table.headings
    if recipe.sheet is None and len(opened.sheets) > 1 and len(opened.plain_sheets) != 1:
        raise Refusal(f"{file.name} has several sheets: {', '.join(opened.sheets)}. Choose one with --sheet NAME.")
    columns = {}
    for setting in settings:
        wanted, _, use = setting.rpartition("=")
        found = [wanted] if wanted in headings else [name for name in headings if squashed(name) == squashed(wanted)]
        if len(found) != 1:
            raise Refusal(f'{file.name} has no one column "{wanted}". Its columns are: {", ".join(headings)}.')
        columns[found[0]] = _use(recipe.kind, found[0], use)
    source_id = recipe.facts.get("source_id")
    if not columns and source_id and (known := recall(scorer.root, recipe.kind, headings, source_id)):
        warn(f"Reading the columns as in the last import from {source_id}.")
        # Only the columns: nobody is looking, as they are in the window, at whether the rest still holds.
        return replace(known.applied_to(recipe), facts=recipe.facts, answers=recipe.answers)
    return replace(recipe, columns=columns)


def _use(kind: "Kind", heading: str, text: str) -> "Use":
    from ledger.editing.fields import FIELDS
    from ledger.editing.imports.recipe import CLUSTER, DENOMINATOR, IGNORED, KEPT, SCORES, Use, use_named

    if kind == "evidence" and text.startswith("metric:"):
        name, _, unit = text.removeprefix("metric:").partition(":")
        return Use(SCORES, name or heading, unit)
    others = (KEPT, IGNORED, *((CLUSTER, DENOMINATOR) if kind == "evidence" else ()))
    if use := Use(text) if text in others else use_named(kind, text):
        return use
    uses = ", ".join((*FIELDS[kind], *others))
    raise typer.BadParameter(f'"{text}" is not a use; give one of {uses}', param_hint="--column")


def _obstacles(plan: "Plan") -> Iterator[str]:
    drafts, table = plan.drafts, plan.drafts.opened.table
    if drafts.opened.encoding_in_doubt:
        yield "It is not in UTF-8, and its letters depend on the encoding. Choose the one that reads right:"
        yield from (f"  --encoding {name}: {words}" for name, words in drafts.opened.encodings.items())
    yield from drafts.unfit
    if drafts.unfit or "product" in drafts.lacking:
        yield f"Its columns are: {', '.join(table.headings)}."
        wide = ", or --column HEADING=metric:NAME:UNIT for each metric" * (plan.recipe.kind == "evidence")
        yield f"Say what they hold with --column HEADING=FIELD{wide}."
    if drafts.lacking:
        yield f"It has no column for {', '.join(drafts.lacking)}. Give each for the whole file with --set FIELD=VALUE."
    yield from (f"{each.text} {_options(each)}" for each in drafts.questions if each.answer is None)
    if plan.problems and not plan.recipe.skip_faulty:
        yield from _faults(plan)
        yield "Mend the file, or leave these out with --skip-faulty."


def _faults(plan: "Plan") -> Iterator[str]:
    noun = plan.drafts.opened.table.grid.noun.capitalize()
    yield from (f"{noun} {problem.row}: {problem.text}" for problem in plan.problems[:_MOST_SHOWN])
    if (more := len(plan.problems) - _MOST_SHOWN) > 0:
        yield f"...and {more:,} more."


def _options(question: "Question") -> str:
    def option(answer: str) -> str:
        return f"--{answer}={shlex.quote(question.mark)}" if question.topic == "mark" else f"--{question.key} {answer}"

    return "; ".join(f"{words}: add {option(answer)}" for answer, words in question.options.items()) + "."


def _print_preview(plan: "Plan", preview: "Preview") -> None:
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
    if left := [name for name in preview.unknown_products if name not in plan.recipe.candidates]:
        warn(f"{counted(len(left), 'product is', 'products are')} not on the board. --add-candidates adds tested ones.")
