"""Products that assistants recommend and a board does not track. A person decides what each name is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import select

from ledger.ai_answers.browse import latest_measurements
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import look_up, main_name, name_for, spellings
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.review.journal import deciding
from ledger.workspace.store.answer_tables import Measurement, PassedName
from ledger.workspace.workspace import Workspace

_MOST_OFFERED = 200


class OfferedName(NamedTuple):
    name: str
    answers: int  # in how many it is recommended
    found_in: Measurement  # the one that recommends it most
    is_in_catalogue: bool
    is_tied: bool  # to this board
    is_tracked: bool  # that, or it has become a candidate or a candidate's alias
    is_passed_over: bool


def offers(workspace: Workspace, board_id: str, candidates: Sequence[str]) -> list[OfferedName]:
    """From the board's latest measurements: the undecided first, and of those the most recommended."""
    counts: Counter[str] = Counter()
    most: dict[str, tuple[int, str, Measurement]] = {}
    for measurement, _ in latest_measurements(workspace, board_id):
        for name, count in measurement.others.items():
            counts[key := name_key(name)] += count
            if count > most.get(key, (0,))[0]:
                most[key] = count, name, measurement
        for name in measurement.products.keys() - set(candidates):  # those taken up here, so that they can be dropped
            counts[key := name_key(name)] += (count := measurement.recommended.get(name, 0))
            most[key] = max(
                most.get(key, (-1, name, measurement)), (count, name, measurement), key=lambda each: each[0]
            )
    found = []
    with workspace.database.read() as session:
        passed = set(session.exec(select(PassedName.key).where(PassedName.stands)))
        on_board = {main_name(session, known).id for each in candidates if (known := look_up(session, "product", each))}
        for key, count in counts.most_common(_MOST_OFFERED):
            _, name, measurement = most[key]
            entry = main_name(session, known) if (known := look_up(session, "product", name)) else None
            is_tied = entry is not None and entry.board == board_id
            is_tracked = is_tied or key in map(name_key, candidates) or (entry is not None and entry.id in on_board)
            found.append(OfferedName(name, count, measurement, entry is not None, is_tied, is_tracked, key in passed))
    return sorted(found, key=lambda offer: offer.is_tracked or offer.is_passed_over)


def untracked_favourites(
    workspace: Workspace, measurements: Sequence[Measurement], candidates: Sequence[str]
) -> list[str]:
    """Names that half the answers of each measurement recommend, unless a person has said what they are."""
    names = {name_key(name): name for each in measurements for name in each.others}
    with workspace.database.read() as session:
        decided = set(session.exec(select(PassedName.key).where(PassedName.stands)))
        decided |= {name_key(name) for each in candidates for name in spellings(session, "product", each)}
    for each in measurements:
        often = {name_key(name) for name, count in each.others.items() if 2 * count >= each.valid + each.disputed}
        names = {key: name for key, name in names.items() if key in often}
    return [name for key, name in names.items() if key not in decided]


def track(workspace: Workspace, board_id: str, name: str, checker: str, *, tracked: bool = True) -> str:
    """Put a product in the catalogue, tied to this board: it then has a rate."""
    with deciding(workspace, checker, "tie") as entry:
        main = main_name(entry.session, name_for(entry.session, "product", name))
        if main.board not in (None, board_id):
            raise Refusal(
                f"“{main.spelling}” is tracked for the board {main.board}. Add it as a candidate here instead."
            )
        entry.set(main, board=board_id if tracked else None)
        entry.summary = f"{'Tracking' if tracked else 'No longer tracking'} “{main.spelling}” for the board {board_id}"
        return entry.summary


def pass_over(workspace: Workspace, name: str, *, passed: bool = True) -> str:
    with workspace.database.write() as session:
        record = session.exec(select(PassedName).where(PassedName.key == name_key(name))).first()
        record = record or PassedName(key=name_key(name))
        record.stands = passed
        session.add(record)
    return f"“{name}” is not a product" if passed else f"“{name}” is offered again"
