"""Works out which kind of name two typed names are, so that they can be merged."""

from typing import get_args

from core.text import one_line
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import Kind, look_up
from ledger.workspace.workspace import Workspace


def kind_of(workspace: Workspace, spelling: str, into: str, stated: Kind | None = None) -> Kind:
    """The second must be known, or a slip of the finger would become a main name."""
    with workspace.database.read() as session:
        kinds: list[Kind] = [kind for kind in ([stated] if stated else get_args(Kind)) if look_up(session, kind, into)]
        kinds = [kind for kind in kinds if look_up(session, kind, spelling)] or kinds
    if "category" in kinds:  # with no use, a row's job is spelled as its category is
        kinds = [kind for kind in kinds if kind != "job"]
    if not kinds:
        raise Refusal(f"The catalogue has no {stated or 'name'} “{one_line(into)}”.")
    if len(kinds) > 1:
        raise Refusal(f"“{one_line(into)}” is a {' and a '.join(kinds)}. Say which kind is meant.")
    return kinds[0]
