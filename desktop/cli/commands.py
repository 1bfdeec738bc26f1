"""Lists the commands, and the options that they share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from desktop.cli import answers, boards, importing, ledger, maintenance, pages, processes, publishing, review, workspace
from desktop.cli.display import open_window

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

_COMMANDS: tuple[Callable[..., None], ...] = (
    *(workspace.demo, workspace.init, workspace.check),
    *(pages.allow, pages.add, pages.extract, pages.refresh, pages.pages, pages.remove),
    *(
        review.queue,
        review.accept,
        review.reject,
        review.withdraw,
        review.merge,
        review.undo,
        review.rows,
        review.export,
    ),
    *(ledger.consensus, ledger.changes),
    *(boards.boards, boards.board),
    *(publishing.publish, publishing.verify, answers.ask, answers.rate),
    *(
        maintenance.backup,
        maintenance.restore,
        maintenance.doctor,
        maintenance.setup_server,
        maintenance.move,
        maintenance.join,
    ),
)
# These change nothing and need no database, or look after the database themselves.
_NO_BACKUP_AFTER = (
    *("boards", "board", "check", "verify", "init", "demo"),
    *("backup", "restore", "doctor", "setup-server", "move", "join"),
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
    elif context.invoked_subcommand not in _NO_BACKUP_AFTER and not context.invoked_subcommand.startswith("_"):
        context.call_on_close(lambda: maintenance.back_up_the_day(folder))
