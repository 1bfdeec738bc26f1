"""The options of `import`, read into its recipe."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import typer

from core.records.fields import as_typed
from desktop.cli.common import warn
from ledger.boards.editing.fields import FIELDS, Kind, field_named, squashed
from ledger.boards.editing.rows import slug
from ledger.boards.importing.independence import INDEPENDENT
from ledger.boards.importing.opening import open_table
from ledger.boards.importing.questions import key_of
from ledger.boards.importing.recipe import Recipe, names_people, use_named
from ledger.boards.importing.remembered import recall
from ledger.boards.importing.spreads import OF_ONE_METRIC
from ledger.boards.importing.uses import CLUSTER, DENOMINATOR, IGNORED, KEPT, RAKED, SCORES, VOTE, WEIGHT, Use
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal


def names_given(settings: list[str]) -> dict[str, str]:
    pairs = [(as_typed(name), as_typed(meant)) for name, _, meant in (each.partition("=") for each in settings)]
    if not all(name and meant for name, meant in pairs):
        raise typer.BadParameter("give NAME=PRODUCT", param_hint="--name")
    return dict(pairs)


def for_votes(recipe: Recipe, file: Path, now: datetime) -> Recipe:
    """What is not said is recorded as not known, and such rows count on no board."""

    source = recipe.facts.get("source_id") or slug(file.stem) or "votes"
    facts = {"source_id": source, "origin_group": source, "claim_type": "MEASURED", "conflict": "unknown"}
    facts |= {"retrieved_at": str(now.date())} | ({} if recipe.listed_versions else {"version": "not stated"})
    if "source_id" not in recipe.facts:
        warn("To count, votes need --set source_id=ID, --set tested_at=DAY, and --set version=V or --listed-versions.")
    return replace(recipe, votes=True, raw=True, facts=facts | recipe.facts)


def facts_given(kind: Kind, settings: list[str] | None) -> dict[str, str]:

    facts = {}
    for setting in settings or ():
        heading, equals, value = setting.partition("=")
        if not equals or not (name := field_named(kind, heading)):
            raise typer.BadParameter(f"give FIELD=VALUE; the fields are {', '.join(FIELDS[kind])}", param_hint="--set")
        facts[name] = value
    return facts


def with_columns(
    workspace: BoardWorkspace,
    file: Path,
    recipe: Recipe,
    settings: list[str],
    units: list[str],
    independent: list[str],
) -> Recipe:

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


def _use(kind: Kind, heading: str, text: str) -> Use:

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
