"""Decisions about the catalogue. They regroup names and never rewrite a row, so each can be undone exactly."""

from core.text import one_line
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import KINDS, Kind, family, is_in_use, look_up, main_name, name_for
from ledger.recommendations.catalogue.likeness import fuller
from ledger.recommendations.catalogue.names import LONGEST_PHRASE, name_key
from ledger.recommendations.review.journal import Step, deciding
from ledger.workspace.store.tables import Name
from ledger.workspace.workspace import Workspace


def merge(workspace: Workspace, kind: Kind, spelling: str, into: str, checker: str) -> str:
    """Make a name, with any aliases it has, an alias of another. A name that is new to the catalogue is added."""
    spelling = _typed(spelling)
    with deciding(workspace, checker, "merge") as step:
        main = main_name(step.session, name_for(step.session, kind, into))
        joining = family(step.session, name_for(step.session, kind, spelling))
        if joining[0].id == main.id:
            raise Refusal(f"“{spelling}” already counts as “{main.spelling}”.")
        _gather(step, joining, main)
        step.summary = f"Merged “{joining[0].spelling}” into “{main.spelling}”"
        return step.summary


def kind_of(workspace: Workspace, spelling: str, into: str, stated: Kind | None = None) -> Kind:
    """The second must be known, or a slip of the finger would become a main name."""
    with workspace.database.read() as session:
        kinds: list[Kind] = [kind for kind in ([stated] if stated else KINDS) if look_up(session, kind, into)]
        kinds = [kind for kind in kinds if look_up(session, kind, spelling)] or kinds
    if "category" in kinds:  # with no use, a row's job is spelled as its category is
        kinds = [kind for kind in kinds if kind != "job"]
    if not kinds:
        raise Refusal(f"The catalogue has no {stated or 'name'} “{one_line(into)}”.")
    if len(kinds) > 1:
        raise Refusal(f"“{one_line(into)}” is a {' and a '.join(kinds)}. Say which kind is meant.")
    return kinds[0]


def merge_keeping_fuller(workspace: Workspace, kind: Kind, spelling: str, entry: str, checker: str) -> str:
    """Unless a person chose the entry's name."""
    with workspace.database.read() as session:
        known = look_up(session, kind, entry)
        stays = kind != "product" or (known and main_name(session, known).is_chosen) or fuller(entry, spelling) == entry
    return merge(workspace, kind, *((spelling, entry) if stays else (entry, spelling)), checker=checker)


def rename(workspace: Workspace, kind: Kind, spelling: str, to: str, checker: str) -> str:
    """Give an entry the name that it is shown and published under. Its earlier name becomes an alias."""
    to = _typed(to)
    with deciding(workspace, checker, "merge") as step:
        names, chosen = family(step.session, name_for(step.session, kind, spelling)), name_for(step.session, kind, to)
        step.summary = f"Renamed “{names[0].spelling}” to “{to}”"
        others = {name.id: name for name in [*names, *family(step.session, chosen)] if name.id != chosen.id}
        if chosen.id not in {name.id for name in names} and is_in_use(step.session, kind, chosen):
            raise Refusal(f"“{to}” is another entry. If the two are one, merge them.")
        _gather(step, list(others.values()), chosen)
        step.set(chosen, spelling=to, is_chosen=True)
        if not step.changes:
            raise Refusal("Nothing was changed.")
        return step.summary


def keep_apart(workspace: Workspace, kind: Kind, one: str, other: str, checker: str) -> str:
    """So that the two are never offered as duplicates again."""
    with deciding(workspace, checker, "split") as step:
        _part(step, name_for(step.session, kind, one), name_key(other))
        step.summary = f"Kept “{one}” apart from “{other}”"
        return step.summary


def split(workspace: Workspace, kind: Kind, alias: str, checker: str) -> str:
    """Make an alias an entry of its own again, with the rows that spell it so."""
    with deciding(workspace, checker, "split") as step:
        name = _alias(step, kind, alias)
        step.summary = f"Split “{name.spelling}” from “{main_name(step.session, name).spelling}”"
        _part(step, name, main_name(step.session, name).key)
        step.set(name, alias_of=None)
        return step.summary


def make_main(workspace: Workspace, kind: Kind, alias: str, checker: str) -> str:
    with deciding(workspace, checker, "merge") as step:
        name = _alias(step, kind, alias)
        _gather(step, [other for other in family(step.session, name) if other.id != name.id], name)
        step.summary = f"Made “{name.spelling}” the main name"
        return step.summary


def tie_to_board(workspace: Workspace, spelling: str, board: str | None, checker: str, kind: Kind = "job") -> str:
    with deciding(workspace, checker, "tie") as step:
        main = main_name(step.session, name_for(step.session, kind, spelling))
        step.set(main, board=board)
        step.summary = f"Tied “{main.spelling}” to the board {board}" if board else f"Untied “{main.spelling}”"
        return step.summary


def _gather(step: Step, names: list[Name], main: Name) -> None:
    step.set(main, alias_of=None, board=next(filter(None, (name.board for name in (main, *names))), None))
    for name in names:
        step.set(name, alias_of=main.id, board=None)


def _part(step: Step, name: Name, from_key: str) -> None:
    step.set(name, distinct_from=sorted({*name.distinct_from, from_key}))


def _typed(spelling: str) -> str:
    spelling = one_line(spelling)
    if not name_key(spelling) or len(spelling) > LONGEST_PHRASE:
        raise Refusal(f"A name needs a letter or a digit, and at most {LONGEST_PHRASE} characters.")
    return spelling


def _alias(step: Step, kind: Kind, spelling: str) -> Name:
    name = look_up(step.session, kind, spelling)
    if name is None or name.alias_of is None:
        raise Refusal(f"“{spelling}” is not an alias.")
    return name
