"""The catalogue's entries: a main name each, and its aliases."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import bindparam, func
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select

from ledger.catalogue.names import name_key
from ledger.store.tables import Name, Row
from ledger.workspace.workspace import Workspace

Kind = Literal["product", "job", "reviewer"]

_BY_KEY = select(Name).where(Name.kind == bindparam("kind"), Name.key == bindparam("key"))


@dataclass(frozen=True)
class CatalogueEntry:
    id: int
    name: str
    aliases: tuple[str, ...]
    board: str | None
    rows: int


def row_column(kind: Kind) -> Mapped[int | None]:
    return col(getattr(Row, f"{kind}_id"))


def look_up(session: Session, kind: Kind, spelling: str) -> Name | None:
    return session.exec(_BY_KEY, params={"kind": kind, "key": name_key(spelling)}).first()


def name_for(session: Session, kind: Kind, spelling: str) -> Name:
    """The catalogue's record of this spelling, made if it is new. A near match is never taken for it."""
    name = look_up(session, kind, spelling)
    if name is None:
        name = Name(kind=kind, key=name_key(spelling), spelling=spelling)
        session.add(name)
        session.flush()
    return name


def main_name(session: Session, name: Name) -> Name:
    return session.get_one(Name, name.alias_of) if name.alias_of else name


def family(session: Session, name: Name) -> list[Name]:
    """The main name of this name's entry, then its aliases."""
    main = main_name(session, name)
    return [main, *session.exec(select(Name).where(Name.alias_of == main.id).order_by(col(Name.id)))]


def spellings(session: Session, kind: Kind, spelling: str) -> tuple[str, ...]:
    """Every name of this spelling's entry, the main one first."""
    name = look_up(session, kind, spelling)
    return tuple(member.spelling for member in family(session, name)) if name else (spelling,)


def list_entries(workspace: Workspace, kind: Kind) -> list[CatalogueEntry]:
    """Every entry with a row, an alias or a board. Other names are left over from undone decisions."""
    column = row_column(kind)
    with workspace.database.read() as session:
        counts = dict(session.exec(select(column, func.count()).where(Row.in_force).group_by(column)).all())
        names = session.exec(select(Name.id, Name.spelling, Name.alias_of, Name.board).where(Name.kind == kind)).all()
    aliases = defaultdict(list)
    for name_id, spelling, alias_of, _ in names:
        if alias_of:
            aliases[alias_of].append((name_id, spelling))
    entries = []
    for name_id, spelling, alias_of, board in names:
        own = aliases.get(name_id, [])
        rows = counts.get(name_id, 0) + sum(counts.get(alias_id, 0) for alias_id, _ in own)
        if not alias_of and (rows or own or board):
            entries.append(CatalogueEntry(name_id, spelling, tuple(alias for _, alias in own), board, rows))
    return sorted(entries, key=lambda entry: entry.name.casefold())
