"""The `import evidence`, `import prices` and `import votes` commands."""

from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.engine.words import SAMPLE_IN_BRIEF
from core.text import counted
from desktop.cli.common import is_sample, say, workspace_root
from ledger.errors import Refusal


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
    from desktop.cli.import_options import facts_given, for_votes, names_given, with_columns
    from desktop.cli.import_report import obstacles, print_preview
    from ledger.boards.editing.fields import Kind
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
    recipe = Recipe(kind, board, sheet, heading_row, encoding, raw=raw, facts=facts_given(kind, facts), answers=answers)
    recipe = replace(recipe, skip_faulty=skip_faulty, corrections=corrections or None)
    workspace, now = BoardWorkspace(workspace_root(context)), datetime.now(UTC)
    recipe = replace(recipe, reference=reference, names=names_given(names or []), listed_versions=listed_versions)
    if holds == Holds.votes:
        recipe = for_votes(recipe, file, now)
    recipe = with_columns(workspace, file, recipe, columns or [], units or [], independent or [])
    plan = make_plan(workspace, file, recipe, now)
    if match_names and plan.drafts.names:
        recipe = replace(recipe, names=suggested_names(plan.drafts.names.choices) | recipe.names)
        plan = make_plan(workspace, file, recipe, now)
    if not plan.is_settled:
        raise Refusal("\n".join([f"Nothing was imported from {file.name}.", *obstacles(plan)]))
    if add_candidates:
        plan = actions.with_all_candidates(workspace, plan)
    preview = actions.preview_of(workspace, plan, now)
    if is_sample(workspace.root):
        say(SAMPLE_IN_BRIEF)
    print_preview(plan, preview)
    if preview.changed and not corrections:
        changed = counted(preview.changed, "row differs", "rows differ")
        raise Refusal(f"Nothing was imported: {changed} from the workspace. To record that, add --corrections.")
    say("Nothing was written." if dry_run else actions.import_rows(workspace, file, plan.recipe, now, preview.seal))
