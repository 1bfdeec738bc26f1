"""Names from the catalogue that fit what a checker has typed so far."""

from sqlalchemy import exists, func
from sqlmodel import col, select

from ledger.recommendations.catalogue.entries import Kind, main_name, row_column
from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.store.tables import Name, Row
from ledger.workspace.workspace import Workspace

_MOST = 8


def completions(workspace: Workspace, kind: Kind, typed: str) -> list[str]:
    """Main names, also where an alias fits; those that begin so come first. What an undo left is not offered."""
    key = name_key(typed)
    if not key:
        return []
    has_row = exists().where(row_column(kind) == Name.id, col(Row.in_force))
    fitting = select(Name).where(
        Name.kind == kind,
        col(Name.key).contains(key, autoescape=True),
        col(Name.alias_of).is_not(None) | col(Name.board).is_not(None) | has_row,
    )
    order = (~col(Name.key).startswith(key, autoescape=True), func.length(Name.key), col(Name.key))
    with workspace.database.read() as session:
        names = session.exec(fitting.order_by(*order).limit(_MOST)).all()
        return list(dict.fromkeys(main_name(session, name).spelling for name in names))
