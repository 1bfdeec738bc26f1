"""Commands about a workspace as a whole."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from core.text import counted
from desktop.cli.common import say, warn, workspace_root
from desktop.cli.display import has_display, open_window
from ledger.errors import Refusal


def demo(context: typer.Context) -> None:
    """Build the sample, fetch and read its pages, and open the window. With no display, print the results."""
    from ledger.sample.build import create_sample, default_folder, serving
    from ledger.workspace.locate import find_workspace

    folder, today = context.obj or default_folder(), datetime.now(UTC).date()
    create_sample(folder, today)
    if has_display():
        open_window(folder)
        return
    from desktop.cli.boards import print_boards
    from desktop.cli.review import print_queue
    from desktop.cli.working import run_tasks
    from ledger.workspace import tasks
    from ledger.workspace.workspace import Workspace

    with Workspace(find_workspace(folder)) as workspace, serving(workspace, today):
        warn(f"There is no display, so here is the sample as text. It is kept in {workspace.root}.")
        run_tasks(workspace, tasks.KINDS, "Fetching and reading")
        print_queue(workspace)
        say("")
        print_boards(workspace.root)


def init(
    context: typer.Context,
    name: Annotated[str | None, typer.Option(help="Default: the folder's name.")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Mark everything in it as SAMPLE.")] = False,
) -> None:
    """Make a workspace, in the folder given by -w or else the current one."""
    from ledger.workspace.locate import find_workspace
    from ledger.workspace.manifest import create_workspace

    folder = context.obj or Path.cwd()
    made = create_workspace(folder, name=name, sample=sample)
    root = find_workspace(folder)
    warn(f"Made a workspace in {root}." if made else f"{root} is already a workspace; nothing was changed.")


def check(context: typer.Context) -> None:
    """Validate every file, and list all faults."""
    from core.files.near_misses import near_misses
    from ledger.boards.scoring import BoardWorkspace
    from ledger.publishing.corrections import read_corrections
    from ledger.recommendations.review.syncing import ledger_faults_in
    from ledger.workspace.workspace import workspace_faults

    root = workspace_root(context)
    workspace = BoardWorkspace(root)
    faults = dict.fromkeys(
        [*workspace_faults(root), *workspace.faults(), *read_corrections(root)[1], *ledger_faults_in(root)]
    )
    for doubt in near_misses(workspace.files):
        warn(f"Take note: {doubt}")
    for fault in faults:
        warn(str(fault))
    if faults:
        raise Refusal(f"{counted(len(faults), 'fault')} found.")
    warn("No faults found.")
