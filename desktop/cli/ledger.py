"""Commands that ask the ledger."""

from datetime import date
from typing import Annotated

import typer

from core.text import counted
from desktop.cli.common import AsJson, mark_sample, opened, print_json, print_table, say, warn


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("write a day that exists, with its year first: 2026-06-01") from None


def consensus(
    context: typer.Context,
    category: Annotated[str | None, typer.Argument(help="Default: every category.")] = None,
    use: Annotated[str | None, typer.Option(metavar="NAME", help="Only picks for this use.")] = None,
    since: Annotated[
        date | None, typer.Option(metavar="DAY", parser=_day, help="Only pages dated this day or later.")
    ] = None,
    without_interest: Annotated[
        bool, typer.Option("--without-interest", help="Only pages on which no interest was found.")
    ] = False,
    hands_on: Annotated[bool, typer.Option("--hands-on", help="Only authors who say that they tried it.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say which products reviewers pick, and who disagrees."""
    from ledger.recommendations.consensus.counting import Filters
    from ledger.recommendations.consensus.queries import consensus_of
    from ledger.recommendations.review.categories import count_uncategorised

    with opened(context) as workspace:
        found = consensus_of(
            workspace, category, Filters(use, since.isoformat() if since else None, without_interest, hands_on)
        )
        if left_out := count_uncategorised(workspace):
            warn(f"Not counted: {counted(left_out, 'row')} with no category. The Ledger screen suggests one for each.")
        if as_json:
            print_json([line | workspace.manifest.mark for each in found for line in each.as_json()])
            return
        mark_sample(workspace)
        if not found:
            warn("No row in force has a category yet.")
        for each in found:
            say(f"{each.category}: {each.headline} {each.dissent}".rstrip())
            lines = [
                (
                    *(one.product, f"{one.picked_by} of {len(each.owners)}", one.top_picks, one.conditional),
                    *(one.against, one.posters("pick") or None),
                    ", ".join(owner for owner, voice in one.voices.items() if voice.is_own_product),
                )
                for one in each.products
            ]
            headers = ("Product", "Picked by", "Top pick", "Conditional", "Against", "Forum picks")
            if lines:
                print_table([*headers, "Its maker, not counted"], lines)
            say("")


def changes(
    context: typer.Context,
    since: Annotated[date, typer.Option(metavar="DAY", parser=_day, help="From the start of this day, in UTC.")],
    category: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    as_json: AsJson = False,
) -> None:
    """List new, dropped, promoted, demoted and reversed picks."""
    from ledger.recommendations.consensus.changes import CHANGE_WORDS
    from ledger.recommendations.consensus.queries import changes_of

    with opened(context) as workspace:
        found = changes_of(workspace, since, category)
        if as_json:
            print_json([change.as_json() | workspace.manifest.mark for change in found])
        elif found:
            mark_sample(workspace)
            lines = [
                (
                    *(each.of.category, each.date, CHANGE_WORDS[each.kind], each.of.product, each.of.source_name),
                    *(each.before and each.before.in_words, each.after.in_words),
                    *("By a checker" if each.after.by_checker else None, each.after.row),
                )
                for each in found
            ]
            print_table(("Category", "Date", "Change", "Product", "Source", "Was", "Is", "Note", "Row"), lines)
        else:
            warn(f"Nothing has changed since {since}.")
