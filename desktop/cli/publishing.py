"""Commands that publish boards, and check what was published."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.engine.words import SAMPLE_IN_BRIEF
from core.text import counted
from desktop.cli.boards import AsOf, instant_of
from desktop.cli.common import is_sample, say, warn, workspace_root

if TYPE_CHECKING:
    from ledger.boards.scoring import BoardWorkspace

_SECONDS_BETWEEN_LINES = 2


def publish(
    context: typer.Context,
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="A new or empty folder, or the site's present one.")
    ],
    boards: Annotated[
        list[str] | None, typer.Argument(metavar="[BOARD]...", help="Default: every board that is not a draft.")
    ] = None,
    as_of: AsOf = None,
) -> None:
    """Seal a snapshot of each board, and build the public site."""
    from ledger.publishing import publish as publishing
    from ledger.workspace.manifest import read_manifest

    instant, root = instant_of(as_of), workspace_root(context)
    with _with_progress(root) as workspace:
        done = publishing.publish(workspace, boards or None, instant, out)
    for warning in done.warnings:
        warn(warning)
    if is_sample(root):
        say(SAMPLE_IN_BRIEF)
    elif not read_manifest(root)[0].contact:
        warn("The site gives no address for corrections. Set name and contact in workspace.toml, or under Publishing.")
    for board in done.boards.values():
        say(f"{board.board_id}: {board.headline}")
        say(f"  Sealed {board.snapshot}. {board.story.summary}" if board.is_new else f"  As in {board.snapshot}.")
    say(f"Published {done.summary}: {out / 'index.html'}")


def verify(
    context: typer.Context,
    snapshots: Annotated[
        list[str] | None, typer.Argument(metavar="[SNAPSHOT]...", help="A snapshot's file or date. Default: all.")
    ] = None,
) -> None:
    """Recompute sealed snapshots from the plain files, and check the decision log."""
    from ledger.publishing import verify as verifying

    root = workspace_root(context)
    with _with_progress(root) as workspace:
        verifications = verifying.verify(workspace, snapshots or ())
    if is_sample(root):
        say(SAMPLE_IN_BRIEF)
    for subject, problems in verifications:
        if problems:
            warn("\n  ".join([f"{subject} does not verify:", *problems]))
        else:
            say(f"{subject}: verified")
    if failed := sum(bool(each.problems) for each in verifications):
        warn(f"{failed} of {counted(len(verifications), 'check')} failed.")
        raise typer.Exit(1)
    if not verifications:
        say("Nothing has been sealed yet, so there is nothing to verify.")


@contextmanager
def _with_progress(root: Path) -> Iterator["BoardWorkspace"]:
    """A bar on a terminal. Anywhere else, a line every few seconds."""
    from time import monotonic

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    from core.text import one_line, shortened
    from ledger.boards.scoring import BoardWorkspace

    console, workspace, said_at = Console(stderr=True), BoardWorkspace(root), monotonic()
    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False))
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task("Reading the files", total=None)

    def show(text: str, done: int, total: int) -> None:
        nonlocal said_at
        bar.update(task, description=shortened(one_line(text), 60), completed=done, total=total or 1)
        if not console.is_terminal and monotonic() > said_at + _SECONDS_BETWEEN_LINES:
            said_at = monotonic()
            warn(f"{text} ({done + 1} of {total})" if total else text)

    workspace.progress = show
    with bar if console.is_terminal else nullcontext():
        yield workspace
