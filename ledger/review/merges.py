"""Decisions about the catalogue. They regroup names and never rewrite a row, so each can be undone exactly."""

from ledger.catalogue.entries import Kind, family, look_up, main_name, name_for
from ledger.catalogue.names import LONGEST_PHRASE, name_key
from ledger.errors import Refusal
from ledger.review.journal import Entry, deciding
from ledger.store.tables import Name
from ledger.text import one_line
from ledger.workspace.workspace import Workspace


def merge(workspace: Workspace, kind: Kind, spelling: str, into: str, checker: str) -> str:
    """Make a name, with any aliases it has, an alias of another. A name that is new to the catalogue is added."""
    spelling = one_line(spelling)
    if not name_key(spelling) or len(spelling) > LONGEST_PHRASE:
        raise Refusal(f"An alias needs a name of at most {LONGEST_PHRASE} characters.")
    with deciding(workspace, checker, "merge") as entry:
        main = main_name(entry.session, name_for(entry.session, kind, into))
        joining = family(entry.session, name_for(entry.session, kind, spelling))
        if joining[0].id == main.id:
            raise Refusal(f"“{spelling}” already counts as “{main.spelling}”.")
        _gather(entry, joining, main)
        entry.summary = f"Merged “{joining[0].spelling}” into “{main.spelling}”"
        return entry.summary


def split(workspace: Workspace, kind: Kind, alias: str, checker: str) -> str:
    """Make an alias an entry of its own again, with the rows that spell it so."""
    with deciding(workspace, checker, "split") as entry:
        name = _alias(entry, kind, alias)
        entry.summary = f"Split “{name.spelling}” from “{main_name(entry.session, name).spelling}”"
        entry.set(name, alias_of=None)
        return entry.summary


def make_main(workspace: Workspace, kind: Kind, alias: str, checker: str) -> str:
    with deciding(workspace, checker, "merge") as entry:
        name = _alias(entry, kind, alias)
        _gather(entry, [other for other in family(entry.session, name) if other.id != name.id], name)
        entry.summary = f"Made “{name.spelling}” the main name"
        return entry.summary


def tie_to_board(workspace: Workspace, job: str, board: str | None, checker: str) -> str:
    with deciding(workspace, checker, "tie") as entry:
        main = main_name(entry.session, name_for(entry.session, "job", job))
        entry.set(main, board=board)
        entry.summary = f"Tied “{main.spelling}” to the board {board}" if board else f"Untied “{main.spelling}”"
        return entry.summary


def _gather(entry: Entry, names: list[Name], main: Name) -> None:
    entry.set(main, alias_of=None, board=main.board or names[0].board)
    for name in names:
        entry.set(name, alias_of=main.id, board=None)


def _alias(entry: Entry, kind: Kind, spelling: str) -> Name:
    name = look_up(entry.session, kind, spelling)
    if name is None or name.alias_of is None:
        raise Refusal(f"“{spelling}” is not an alias.")
    return name
