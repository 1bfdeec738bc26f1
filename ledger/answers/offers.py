"""Products that assistants recommend and a board does not track. A person decides what each name is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import select

from ledger.answers.browse import latest_measurements
from ledger.catalogue.entries import look_up, main_name, name_for, spellings
from ledger.catalogue.names import name_key
from ledger.errors import Refusal
from ledger.review.journal import deciding
from ledger.store.answer_tables import Measurement, PassedName
from ledger.workspace.workspace import Workspace

_MOST_OFFERED = 200


class Offer(NamedTuple):
    name: str
    answers: int  # in how many it is recommended
    found_in: Measurement  # the one that recommends it most
    is_in_catalogue: bool
    is_tied: bool  # to this board, since it was measured
    is_tracked: bool  # that, or it has become a candidate or a candidate's alias
    is_passed_over: bool


def offers(workspace: Workspace, board_id: str, candidates: Sequence[str]) -> list[Offer]:
    """From the board's latest measurements: the undecided first, and of those the most recommended."""
    counts: Counter[str] = Counter()
    most: dict[str, tuple[int, str, Measurement]] = {}
    for measurement, _ in latest_measurements(workspace, board_id):
        for name, count in measurement.others.items():
            counts[key := name_key(name)] += count
            if count > most.get(key, (0,))[0]:
                most[key] = count, name, measurement
    found = []
    with workspace.database.read() as session:
        passed = set(session.exec(select(PassedName.key).where(PassedName.stands)))
        on_board = {main_name(session, known).id for each in candidates if (known := look_up(session, "product", each))}
        for key, count in counts.most_common(_MOST_OFFERED):
            _, name, measurement = most[key]
            entry = main_name(session, known) if (known := look_up(session, "product", name)) else None
            is_tied = entry is not None and entry.board == board_id
            is_tracked = is_tied or key in map(name_key, candidates) or (entry is not None and entry.id in on_board)
            found.append(Offer(name, count, measurement, entry is not None, is_tied, is_tracked, key in passed))
    return sorted(found, key=lambda offer: offer.is_tracked or offer.is_passed_over)


def untracked_favourites(
    workspace: Workspace, measurements: Sequence[Measurement], candidates: Sequence[str]
) -> dict[str, int]:
    """Names that half of all these answers recommend, and in how many, unless a person has said what they are."""
    counts = Counter(name_key(name) for each in measurements for name in Counter(each.others).elements())
    names = {name_key(name): name for each in measurements for name in each.others}
    half = sum(each.valid for each in measurements) / 2
    with workspace.database.read() as session:
        decided = set(session.exec(select(PassedName.key).where(PassedName.stands)))
        decided |= {name_key(name) for each in candidates for name in spellings(session, "product", each)}
    return {names[key]: count for key, count in counts.items() if count >= half and key not in decided}


def track(workspace: Workspace, board_id: str, name: str, checker: str, *, tracked: bool = True) -> str:
    """Put a product in the catalogue, tied to this board: later measurements then give it a rate."""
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
