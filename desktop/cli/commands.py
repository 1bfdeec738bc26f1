"""Lists the commands, and the options that they share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from desktop.cli import answers, boards, importing, pages, processes, publishing, review, upkeep, workspace
from desktop.cli.display import open_window

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

_COMMANDS: tuple[Callable[..., None], ...] = (
    *(workspace.demo, workspace.init, workspace.check),
    *(pages.allow, pages.add, pages.extract, pages.refresh, pages.pages),
    *(review.queue, review.accept, review.reject, review.undo, review.rows, review.export),
    *(boards.boards, boards.board),
    *(publishing.publish, publishing.verify, answers.ask, answers.rate),
    *(upkeep.backup, upkeep.restore, upkeep.doctor, upkeep.setup_server, upkeep.move, upkeep.join),
)
for command in _COMMANDS:
    app.command()(command)
app.command("import")(importing.import_file)
app.command("_work", hidden=True)(processes.work)
app.command("_call", hidden=True)(processes.call)
app.command("_score", hidden=True)(processes.score)


@app.callback(invoke_without_command=True)
def recledger(
    context: typer.Context,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--workspace", "-w", metavar="DIR", help="Default: the current folder if it is one, else the last opened."
        ),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Who recommends what, beside what measurements support. With no command, opens the window."""
    context.obj = folder
    if version:
        from ledger.version import application_version

        print(f"recledger {application_version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_window(folder)
