"""A board's past publications, in words: for its changelog, its feed, the History tab and the preview."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from core.engine.as_json import board_json
from core.engine.backtest import Backtest, backtest
from core.engine.names import Names
from core.engine.published import Json
from core.engine.results import BoardResult, Outlook, Robustness
from core.engine.sentence import sentence_in
from core.engine.words import STATUS, listed
from core.files.snapshots import read_snapshot, same_scale, snapshots_of
from core.records.board import Board
from core.records.snapshot import CauseKind, ChangesSince, Code, Event, Move, Snapshot
from core.records.source import Source, may_publish
from ledger.boards.scoring import BoardWorkspace, Steps
from ledger.publishing.public_links import has_private_links
from ledger.publishing.withheld import without_candidates, without_names

KIND_WORDS: dict[CauseKind, str] = {
    "new_row": "New row",
    "correction": "Correction",
    "expiry": "Expiry",
    "price": "Price",
    "definition": "Definition",
    "source": "Source",
    "edit": "Edit",
    "engine": "Engine version",
}
_OF_A_RESULT = ("status", "best", "shortlist", "headline", "valid_until")
_OF_A_PRODUCT = ("product", "version", "q", "low", "high")


class Cause(NamedTuple):
    kind: CauseKind
    text: str
    rows: tuple[str, ...]


class Told(NamedTuple):
    text: str
    causes: tuple[Cause, ...]


class Group(NamedTuple):
    texts: list[str]
    causes: tuple[Cause, ...]


class Story(NamedTuple):
    since: str | None  # None for a first publication
    moves: tuple[Told, ...]
    grouped: tuple[Group, ...]  # the same moves, with causes that they share told once
    besides: tuple[Cause, ...]  # what happened and moved no rank or verdict

    def named(self, names: Names) -> "Story":
        def causes(listed: Iterable[Cause]) -> tuple[Cause, ...]:
            return tuple(each._replace(text=names.within(each.text)) for each in listed)

        moves = tuple(Told(names.within(each.text), causes(each.causes)) for each in self.moves)
        grouped = tuple(Group([*map(names.within, each.texts)], causes(each.causes)) for each in self.grouped)
        return Story(self.since, moves, grouped, causes(self.besides))

    @property
    def summary(self) -> str:
        if self.since is None:
            return "First publication."
        if not self.moves:
            return "No rank or verdict changed."
        further = len(self.moves) - 1
        return self.moves[0].text + (f" {further} more change{'s' * (further > 1)}." if further else "")

    @property
    def lines(self) -> list[tuple[str, str]]:
        """The changes, each with its causes as one text."""
        lines = [(" ".join(group.texts), _in_a_line(group.causes)) for group in self.grouped]
        besides = _in_a_line(self.besides)
        if not lines:
            return [(self.summary, besides)]
        return [*lines, ("Changed, and moved no rank or verdict:", besides)] if besides else lines


@dataclass(frozen=True)
class Publication:
    """A snapshot without its rows, so that a long history takes little room."""

    folder: str
    as_of: datetime
    seal: str
    code: Code
    definition: Board
    result: Json
    changes: ChangesSince | None
    cites: Mapping[str, bool]  # by source, whether it supplies only linked prices
    leak: str | None  # what else it holds that no site may show, worded to follow "it"

    @classmethod
    def of(cls, snapshot: Snapshot, folder: str) -> "Publication":
        result = snapshot.result
        brief = {name: result[name] for name in _OF_A_RESULT}
        brief["sentence"] = sentence_in(result, Names(snapshot.definition).product)
        brief["products"] = [{name: each[name] for name in _OF_A_PRODUCT} for each in result["products"]]
        events = snapshot.changes.events if snapshot.changes else ()
        cites = dict.fromkeys([*snapshot.sources, *(event.source_id for event in events if event.source_id)], True)
        offers = (offer for product in result["products"] for offer in product["offers"])
        cites |= {offer["source_id"]: False for offer in offers if not offer["source_url"]}
        cites |= {row["source_id"]: False for row in result["evidence"]}
        leak = "has a link that may hold a token" if has_private_links(snapshot) else None
        return cls(
            folder,
            snapshot.as_of,
            snapshot.seal,
            snapshot.code,
            snapshot.definition,
            brief,
            snapshot.changes,
            cites,
            leak,
        )

    def without(self, withheld: Collection[str]) -> "Publication":
        """As a site may tell of it, now that only a private source knows of these products."""
        changes = self.changes and without_names(self.changes, withheld)
        definition = without_candidates(self.definition, withheld)
        if definition is self.definition and changes == self.changes:
            return self
        result = self.result
        if any(name in withheld for name in result["shortlist"]):
            result = result | dict.fromkeys(("headline", "sentence"), STATUS[result["status"]])
        leak = "names a candidate that only a private source knows of"
        return replace(self, definition=definition, result=result, changes=changes, leak=leak)

    def is_open(self, register: Mapping[str, Source]) -> bool:
        """Whether its snapshot may still be on a site."""
        return not (self.leak or self.barred_sources(register))

    def barred_sources(self, register: Mapping[str, Source]) -> list[str]:
        """Those that it draws on and that may no longer be published."""
        return [key for key, linked in self.cites.items() if not may_publish(register.get(key), linked_fact=linked)]

    def story(self, register: Mapping[str, Source]) -> Story:
        if self.changes is None:
            return Story(None, (), (), ())
        barred = self.barred_sources(register)
        events = [
            Event(kind="source", what="Something changed in a source that is now withheld", product=event.product)
            if event.source_id in barred
            else event
            for event in self.changes.events
        ]
        moves = tuple(Told(move.text, _worded(events[n] for n in move.causes)) for move in self.changes.moves)
        used = {place for move in self.changes.moves for place in move.causes}
        besides = _worded(event for place, event in enumerate(events) if place not in used)
        return Story(self.changes.since, moves, _grouped(self.changes.moves, events), besides)

    def backtest(self, definition: Board, result: Json) -> Backtest:
        return backtest(self.result, result, same_scale(self.definition, definition))


def read_history(root: Path, board_id: str) -> tuple[list[Publication], list[str]]:
    """Oldest first, and what is wrong with each snapshot that is left out."""
    found, problems = [], []
    for path in snapshots_of(root, board_id):
        try:
            found.append(Publication.of(read_snapshot(path), path.parent.name))
        except (ValueError, KeyError, TypeError) as error:
            cause = error if isinstance(error, ValueError) else "its result is damaged"
            problems.append(f"{path.relative_to(root).as_posix()} cannot be trusted: {cause}.")
    return found, problems


class PastVerdict(NamedTuple):
    folder: str
    headline: str
    story: Story
    backtest: Backtest | None  # None while the board cannot be scored


def board_history(workspace: BoardWorkspace, board_id: str) -> Steps[tuple[list[PastVerdict], list[str]]]:
    """For the scoring process: newest first, each tested against the public view as of now."""
    history, problems = read_history(workspace.root, board_id)
    yield
    present, register = workspace.scorer.score(board_id, datetime.now(UTC)), workspace.files.register.sources
    tests: list[Backtest | None] = [None] * len(history)
    if isinstance(present, BoardResult):
        result = board_json(present, Outlook(()), Robustness((), (), None))
        tests = [each.backtest(present.board, result) for each in history]
    entries = [
        PastVerdict(each.folder, each.result["sentence"], each.story(register).named(Names(each.definition)), test)
        for each, test in zip(history, tests, strict=True)
    ]
    return entries[::-1], problems


def _grouped(moves: Sequence[Move], events: Sequence[Event]) -> tuple[Group, ...]:
    """One product's fall moves many others, and one expiry may fall on each product alike."""
    alike: dict[object, list[Move]] = {}
    for move in moves:
        own = [events[place] for place in move.causes]
        each_its_own = move.product and all(event.product == move.product for event in own)
        shares_causes = sum(other.causes == move.causes for other in moves) > 1
        key = frozenset(event.what for event in own) if each_its_own and not shares_causes else move.causes
        alike.setdefault(key, []).append(move)
    return tuple(
        Group([move.text for move in group], _worded(events[place] for move in group for place in move.causes))
        for group in alike.values()
    )


def _in_a_line(causes: Iterable[Cause]) -> str:
    return " ".join(cause.text for cause in causes)


def _worded(events: Iterable[Event]) -> tuple[Cause, ...]:
    """One spreadsheet touches many products, and should read as one cause."""
    alike: dict[tuple[CauseKind, str], list[Event]] = {}
    for event in events:
        alike.setdefault((event.kind, event.what), []).append(event)
    return tuple(
        Cause(kind, _sentence(what, group), tuple(dict.fromkeys(row for event in group for row in event.rows)))
        for (kind, what), group in alike.items()
    )


def _sentence(what: str, events: Sequence[Event]) -> str:
    products = list(dict.fromkeys(event.product for event in events if event.product))
    return f"{what} for {listed(products, at_most=len(products))}." if products else f"{what}."
