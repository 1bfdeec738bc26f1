"""Commands that list and decide proposals and rows."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from desktop.cli.common import AsJson, mark_sample, opened, print_json, print_table, warn, workspace_root
from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.workspace.workspace import Workspace

Checker = Annotated[str, typer.Option("--as", metavar="NAME", help="Who is deciding.")]
ProposalId = Annotated[str, typer.Argument(metavar="ID", help="From `recledger queue`.")]
RejectCode = Literal[
    "not_a_recommendation", "wrong_product", "wrong_reviewer", "outdated", "advert", "duplicate", "other"
]


def queue(context: typer.Context, as_json: AsJson = False) -> None:
    """List the undecided proposals."""
    from ledger.recommendations.review.listing import queue_json

    with opened(context) as workspace:
        if as_json:
            print_json(list(queue_json(workspace)))
        else:
            print_queue(workspace)


def rows(context: typer.Context, as_json: AsJson = False) -> None:
    """List the ledger's rows in force."""
    from ledger.recommendations.review.listing import rows_json

    with opened(context) as workspace:
        listed = list(rows_json(workspace))
        if as_json:
            print_json(listed)
        elif listed:
            mark_sample(workspace)
            print_table([*_HEADERS, "Checked by"], [(*_cells(row), row["checked_by"]) for row in listed])
        else:
            warn("The ledger has no rows yet. `recledger queue` lists what can be accepted.")


def accept(context: typer.Context, proposal: ProposalId, checker: Checker) -> None:
    """Make a proposal a row of the ledger."""
    from ledger.recommendations.review import decide

    with opened(context) as workspace:
        warn(f"{decide.accept(workspace, _number(proposal), checker)}.")


def reject(
    context: typer.Context, proposal: ProposalId, reason: Annotated[RejectCode, typer.Option()], checker: Checker
) -> None:
    """Reject a proposal, or a page's change. The ledger stays as it is."""
    from ledger.recommendations.review import decide

    with opened(context) as workspace:
        warn(f"{decide.reject(workspace, _number(proposal), checker, reason)}.")


def withdraw(
    context: typer.Context,
    row: Annotated[str, typer.Argument(metavar="ID", help="From `recledger rows`.")],
    checker: Checker,
) -> None:
    """Take a row out of the ledger. Its history stays."""
    from ledger.recommendations.review.rows import withdraw_row

    if not row.isdecimal() or len(row) > 9:
        raise Refusal(f"There is no row {row}. `recledger rows` lists the ids.")
    with opened(context) as workspace:
        warn(f"{withdraw_row(workspace, int(row), checker)}.")


def merge(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="It becomes an alias.")],
    into: Annotated[str, typer.Argument(metavar="INTO", help="A name that the catalogue has.")],
    checker: Checker,
    kind: Annotated[
        Literal["product", "category", "use", "job", "reviewer"] | None,
        typer.Option(help="Needed only if the names are of several kinds."),
    ] = None,
) -> None:
    """Count one name of the catalogue as another. Rows keep their own spelling."""
    from ledger.recommendations.review import merges

    with opened(context) as workspace:
        warn(f"{merges.merge(workspace, merges.kind_of(workspace, name, into, kind), name, into, checker)}.")


def undo(context: typer.Context, checker: Checker) -> None:
    """Reverse your latest decision."""
    from ledger.recommendations.review import journal

    with opened(context) as workspace:
        warn(f"Undid: {journal.undo(workspace, checker).summary}.")


def export(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="Ends in .csv, .xlsx or .jsonl.")]
) -> None:
    """Write the rows in force to a file."""
    from ledger.recommendations.review.export import export_from

    warn(export_from(workspace_root(context), file))


def print_queue(workspace: "Workspace") -> None:
    from ledger.recommendations.review.listing import queue_json

    listed = list(queue_json(workspace))
    if not listed:
        warn("Nothing is waiting to be checked.")
        return
    mark_sample(workspace)
    print_table(
        [*_HEADERS, "Interest and signals", "Warnings"],
        [(*_cells(entry), _interest(entry), " ".join(_notices(entry))) for entry in listed],
    )


_HEADERS = ("Id", "Product", "Job", "Stance", "Recommended by")
_CHANGES = {
    "reworded": "Reworded: accept takes the new wording.",
    "reversed": "Reversed: accept takes the new stance.",
    "gone": "Gone from the page: accept withdraws the row.",
    "interest": "The page's interest or signals: accept takes them into all of its rows.",
}


def _cells(entry: dict[str, Any]) -> list[object]:
    return [entry[key] for key in ("id", "product", "job", "stance", "reviewer")]


def _interest(entry: dict[str, Any]) -> str:
    return "; ".join(filter(None, (entry["disclosure"], *(signal["text"] for signal in entry["signals"]))))


def _notices(entry: dict[str, Any]) -> list[str]:
    return [
        *([_CHANGES[entry["change"]]] if entry["change"] else []),
        *["Parked."] * entry["parked"],
        *entry["warnings"],
    ]


def _number(proposal: str) -> int:
    if not proposal.isdecimal() or len(proposal) > 20:
        raise Refusal(f"There is no proposal {proposal}. `recledger queue` lists the ids.")
    return int(proposal)
