"""Commands for whoever looks after a workspace: backups, the team's server, and the check of this computer."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from core.text import counted
from desktop.cli.common import AsJson, opened, print_json, say, warn, workspace_root
from ledger.errors import Refusal

_ADDRESS = "postgresql://LOGIN@HOST:PORT/DATABASE; the password comes from RECLEDGER_DATABASE_PASSWORD."
Logins = list[str] | None


def back_up_the_day(folder: Path | None) -> None:
    """Runs after a command, whose outcome it never changes."""
    from ledger.maintenance.daily import back_up_if_due, backup_problem
    from ledger.workspace.locate import find_workspace
    from ledger.workspace.workspace import Workspace

    # A workspace that will not open has been reported by the command, if it needed it.
    with suppress(Refusal, OSError), Workspace(find_workspace(folder)) as workspace:
        back_up_if_due(workspace)
        if problem := backup_problem(workspace.root):
            warn(problem)


def backup(
    context: typer.Context,
    to: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the folder chosen in Settings.")] = None,
) -> None:
    """Back up the database and the plain files, check the backup, and print its path."""
    from ledger.workspace.backups import make_backup

    with opened(context) as workspace:
        say(str(make_backup(workspace.root, workspace.database, "asked", to and to.resolve())))


def restore(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="Default: the last backup that opens.")] = None,
) -> None:
    """Go back to a backup, and keep what it replaces. With -w and an empty folder, bring back the whole workspace."""
    from ledger.maintenance import restoring
    from ledger.workspace.manifest import MANIFEST

    if file and context.obj and not (context.obj / MANIFEST).exists():
        warn(restoring.restore(context.obj.resolve(), file))
        return
    root = workspace_root(context)
    if (file := file or restoring.last_good_backup(root)) is None:
        if restoring.is_damaged(root):
            warn(restoring.start_empty(root))
            return
        raise Refusal("No backup that opens was found. Name one: `recledger restore FILE`.")
    warn(restoring.describe_restore(root, file))
    warn(restoring.restore(root, file))


def doctor(
    context: typer.Context,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write the report.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check files, database, backups, keyring, proxy and model, and write a report with no keys or page text."""
    from ledger.maintenance.doctor import examine, in_words
    from ledger.workspace.locate import NoWorkspace

    try:
        root: Path | None = workspace_root(context)
    except NoWorkspace:
        root = None
    checks, report = examine(root, out)
    print_json([asdict(check) for check in checks]) if as_json else say(in_words(checks))
    warn(f"The report is in {report}.")
    if failed := sum(check.outcome == "failed" for check in checks):
        raise Refusal(f"{counted(failed, 'check')} failed.")


def setup_server(
    address: Annotated[str, typer.Argument(help=f"With an administrator's login: {_ADDRESS}")],
    keeper: Annotated[Logins, typer.Option(metavar="LOGIN", help="May also move, restore and upgrade it.")] = None,
    checker: Annotated[Logins, typer.Option(metavar="LOGIN", help="May decide, but not alter or delete.")] = None,
    remove: Annotated[Logins, typer.Option(metavar="LOGIN", help="May no longer use the database.")] = None,
) -> None:
    """Make a team's database and its logins on PostgreSQL, and print each new password. Run it again to add more."""
    from ledger.workspace.server import Server
    from ledger.workspace.store.server import Role, set_up

    server = Server.parse(address)
    wanted: dict[Role, Logins] = {"checker": checker, "keeper": keeper, "none": remove}
    passwords = set_up(server.url(), {login: role for role, logins in wanted.items() for login in logins or ()})
    for login, password in passwords.items():
        say(f"{login}\t{password}")
    warn(f"{server.place} is ready." + (" These passwords are not shown again." if passwords else ""))


def move(
    context: typer.Context, to: Annotated[str, typer.Argument(help=f"`local`, or with a keeper's login {_ADDRESS}")]
) -> None:
    """Move the database to a team's server or back to this computer, verified by counts and hashes."""
    from ledger.maintenance import moving
    from ledger.workspace.server import Server, read_server

    root = workspace_root(context)
    if to != "local":
        warn(moving.move_to_server(root, Server.parse(to)))
    else:
        warn(moving.move_to_this_computer(root) if read_server(root) else moving.keep_apart(root))


def join(context: typer.Context, address: Annotated[str, typer.Argument(help=_ADDRESS)]) -> None:
    """Work on a team's database from now on."""
    from ledger.maintenance.moving import join_server
    from ledger.workspace.server import Server

    warn(join_server(workspace_root(context), Server.parse(address)))
