"""What a person should know about where their work is kept, until they have seen to it."""

from ledger.maintenance.daily import backup_problem
from ledger.maintenance.location import shared_folder
from ledger.workspace.store.database import moved_to
from ledger.workspace.workspace import Workspace


def storage_cautions(workspace: Workspace) -> list[str]:
    with workspace.database.snapshot() as connection:
        place = moved_to(connection)
    cautions = [backup_problem(workspace.root)]
    if place:
        cautions.append(f"This database has moved to {place}, and takes no more changes. Settings has the way on.")
    elif not workspace.database.is_shared and (team := workspace.manifest.team_database):
        cautions.append(f"Your team works on the database {team}, and this computer does not. Join it in Settings.")
    if not workspace.database.is_shared and (where := shared_folder(workspace.local)):
        cautions.append(
            f"The database is {where}, which can damage it. In Settings, keep it on this computer's own disk, "
            "or move it to a server."
        )
    return list(filter(None, cautions))
