"""The catalogue's products and their spellings: all that the boards know of the ledger."""

from pathlib import Path

from ledger.workspace.folders import DATABASE, find_private_folder


def product_spellings(root: Path) -> list[list[str]]:
    """Each entry's spellings, its own name first."""
    # Loaded here, so that scoring a board never waits for the database's libraries.
    from ledger.workspace.server import read_server

    if not (find_private_folder(root) / DATABASE).exists() and not read_server(root):
        return []

    from sqlmodel import select

    from ledger.workspace.store.tables import Name
    from ledger.workspace.workspace import Workspace

    entries: dict[int, list[str]] = {}
    with Workspace(root) as workspace, workspace.database.read() as session:
        names = session.exec(select(Name).where(Name.kind == "product")).all()
        for name in sorted(names, key=lambda name: name.alias_of is not None):
            entries.setdefault(name.alias_of or name.id, []).append(name.spelling)
    return list(entries.values())
