"""The catalogue's entries: a main name each, and its aliases."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from sqlalchemy import and_, bindparam, func, or_
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select

from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.store.tables import Name, Row
from ledger.workspace.workspace import Workspace

Kind = Literal["product", "category", "use", "job", "reviewer"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_BY_KEY = select(Name).where(Name.kind == bindparam("kind"), Name.key == bindparam("key"))
_BY_KEYS = select(Name.kind, Name.id).where(
    or_(*(and_(col(Name.kind) == kind, col(Name.key) == bindparam(kind)) for kind in KINDS))
)


@dataclass(frozen=True)
class CatalogueEntry:
    id: int
    name: str
    aliases: tuple[str, ...]
    board: str | None
    rows: int
    is_chosen: bool = False
    candidate_on: tuple[str, ...] = ()  # boards

    @property
    def is_candidate_only(self) -> bool:
        return bool(self.candidate_on) and not (self.rows or self.is_chosen)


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


def name_ids(session: Session, spellings: Mapping[Kind, str | None]) -> dict[Kind, int]:
    """As `name_for`, with one query for all that are known. A blank spelling is left out."""
    keys: dict[str, str] = {kind: name_key(spellings.get(kind) or "") for kind in KINDS}
    known = dict(session.connection().execute(_BY_KEYS, keys).all())
    given = {kind: spelling for kind, spelling in spellings.items() if spelling and keys[kind]}
    return {kind: known.get(kind) or name_for(session, kind, spelling).id for kind, spelling in given.items()}


def main_name(session: Session, name: Name) -> Name:
    return session.get_one(Name, name.alias_of) if name.alias_of else name


def family(session: Session, name: Name) -> list[Name]:
    """The main name of this name's entry, then its aliases."""
    main = main_name(session, name)
    return [main, *session.exec(select(Name).where(Name.alias_of == main.id).order_by(col(Name.id)))]


def is_in_use(session: Session, kind: Kind, name: Name) -> bool:
    """Whether its entry has an alias or a row. An undone decision leaves names that have neither."""
    rows = select(Row.id).where(row_column(kind) == name.id, Row.in_force)
    return len(family(session, name)) > 1 or session.exec(rows.limit(1)).first() is not None


def spellings(session: Session, kind: Kind, spelling: str) -> tuple[str, ...]:
    """Every name of this spelling's entry, the main one first."""
    name = look_up(session, kind, spelling)
    return tuple(member.spelling for member in family(session, name)) if name else (spelling,)


def list_entries(
    workspace: Workspace, kind: Kind, candidates: Collection[tuple[str, str]] = ()
) -> list[CatalogueEntry]:
    """Every entry with a row, an alias or a board. Other names are left over from undone decisions.

    `candidates` are the boards' products, each with its board. One that nobody has decided about has an id below zero.
    """
    column = row_column(kind)
    columns: Any = Name.id, Name.key, Name.spelling, Name.alias_of, Name.board, Name.is_chosen
    with workspace.database.read() as session:
        counted = select(column, func.count()).where(col(Row.in_force).is_not(False)).group_by(column)
        counts = dict(session.exec(counted).all())
        names = session.exec(select(*columns).where(Name.kind == kind).order_by(col(Name.id))).all()
    mains = {key: alias_of or name_id for name_id, key, _, alias_of, *_ in names}
    aliases, boards = defaultdict(list), defaultdict(list)
    unknown: list[Any] = []
    for name_id, _, spelling, alias_of, *_ in names:
        if alias_of:
            aliases[alias_of].append((name_id, spelling))
    for product, board in candidates if kind == "product" else ():
        if (key := name_key(product)) not in mains:
            mains[key] = -1 - len(unknown)
            unknown.append((mains[key], key, product, None, None, False))
        boards[mains[key]].append(board)
    entries = []
    for name_id, _, spelling, alias_of, board, is_chosen in [*names, *unknown]:
        own, on = aliases.get(name_id, []), tuple(boards.get(name_id, ()))
        rows = counts.get(name_id, 0) + sum(counts.get(alias_id, 0) for alias_id, _ in own)
        if not alias_of and (rows or own or board or on):
            entries.append(
                CatalogueEntry(name_id, spelling, tuple(name for _, name in own), board, rows, is_chosen, on)
            )
    return sorted(entries, key=lambda entry: entry.name.casefold())
