"""What people have decided about the catalogue, as a plain file beside the rows: merges, names and ties to boards.

As with rows, each decision about a name raises its revision, and the higher revision is the later.
"""

from collections.abc import Iterator
from typing import Any

from sqlmodel import Session, col, or_, select

from core.text import counted
from ledger.recommendations.catalogue.entries import Kind, name_for
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.review.journal import deciding
from ledger.recommendations.review.mirror import NAMES, MirroredName
from ledger.workspace.store.tables import Name
from ledger.workspace.workspace import Workspace

_Names = dict[tuple[Kind, str], MirroredName]


def names_json(workspace: Workspace) -> Iterator[dict[str, Any]]:
    with workspace.database.read() as session:
        decided = _decided(session)
    for key in sorted(decided):
        yield decided[key].model_dump(exclude_defaults=True) | workspace.manifest.mark


def adopt_names(workspace: Workspace, theirs: _Names) -> None:
    with workspace.database.read() as session:
        if not _news(_decided(session), theirs):
            return
    with deciding(workspace, "the mirror", "adopt") as step:
        news = _news(_decided(step.session), theirs)
        for line in news:
            name = name_for(step.session, line.kind, line.name)
            main = name_for(step.session, line.kind, line.same_as).id if line.same_as else None
            step.set(name, alias_of=main, board=line.board, is_chosen=line.chosen, distinct_from=line.distinct_from)
            step.set(name, spelling=line.name)
            name.revision = line.revision
        step.names.clear()  # they keep the revisions that they came with
        step.summary = f"Took {counted(len(news), 'name')} from {NAMES}"


def _decided(session: Session) -> _Names:
    query = select(Name).where(or_(Name.revision > 0, col(Name.id).in_(select(Name.alias_of))))
    names = {name.id: name for name in session.exec(query)}
    lines = (
        MirroredName.model_construct(
            kind=name.kind,
            name=name.spelling,
            same_as=names[name.alias_of].spelling if name.alias_of else None,
            board=name.board,
            chosen=name.is_chosen,
            distinct_from=name.distinct_from,
            revision=name.revision,
        )
        for name in names.values()
        if name.revision
    )
    return {line.key: line for line in lines}


def _news(ours: _Names, theirs: _Names) -> list[MirroredName]:
    latest = ours | {
        key: max(ours.get(key, line), line, key=lambda each: each.lateness) for key, line in theirs.items()
    }
    settled = {key: line.model_copy(update={"same_as": _main(latest, line)}) for key, line in latest.items()}
    for line in list(settled.values()):
        if line.same_as and line.board:  # tied by one person while another merged it: the entry keeps the tie
            main = MirroredName(kind=line.kind, name=line.same_as, revision=1)
            main = settled.get(main.key, main)
            settled[main.key] = main.model_copy(update={"board": main.board or line.board})
            settled[line.key] = line.model_copy(update={"board": None})
    return [line for key, line in settled.items() if key not in ours or line.lateness != ours[key].lateness]


def _main(names: _Names, line: MirroredName) -> str | None:
    """Two people's merges can make a chain or a ring. Every computer straightens them alike."""
    spellings, spelling = {}, line.name
    while (key := name_key(spelling)) not in spellings:
        spellings[key] = spelling
        spelling = ((line.kind, key) in names and names[line.kind, key].same_as) or spelling
    ring = list(spellings)[list(spellings).index(key) :]
    main = max(ring, key=lambda each: (len(each), each))
    return None if main == line.key[1] else spellings[main]
