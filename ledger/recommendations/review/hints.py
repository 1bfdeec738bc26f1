"""What the catalogue can tell a checker: possible misses on a page, and near matches for a name."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmodel import Session, col, select

from ledger.recommendations.catalogue.entries import KINDS, Kind, is_in_use, look_up, main_name, spellings
from ledger.recommendations.catalogue.index import NameIndex
from ledger.recommendations.catalogue.likeness import Lookalikes
from ledger.recommendations.catalogue.names import find_all, name_key, same_product
from ledger.recommendations.fields import Fields
from ledger.recommendations.parsing.document import Block, Document, Span
from ledger.recommendations.review.sheet import Sheet
from ledger.workspace.store.tables import Capture, Name, Row
from ledger.workspace.workspace import Workspace

_MOST_OFFERED = 5


class _Mention(NamedTuple):
    start: int
    end: int
    why: str  # the name is known


Mentions = list[tuple[Block, list[_Mention]]]  # in each block, the longest first


class NearMatch(NamedTuple):
    kind: Kind
    spelling: str  # the proposal's
    entry: str  # that may be the same


@dataclass
class Miss:
    name: str
    why: str
    spans: list[Span] = field(default_factory=list)


@dataclass(frozen=True)
class Known:
    """What the catalogue holds about a proposal."""

    spellings: tuple[str, ...]  # every name of its product, the main one first
    near: tuple[NearMatch, ...]
    job_board: str | None


class Hints:
    """Keeps the catalogue's names in memory. Use it from one thread."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._products = NameIndex()
        self._lookalikes: dict[str, Lookalikes] = {kind: Lookalikes(kind) for kind in KINDS}
        self._last_name_id = 0
        self._mentions: tuple[object, Mentions] = (None, [])

    def misses(
        self, sheet: Sheet, capture_id: int, document: Document, on_boards: frozenset[str] = frozenset()
    ) -> list[Miss]:
        """Products that the page names, and that no proposal or row of it accounts for."""
        with self._workspace.database.read() as session:
            self._catch_up(session)
            built_in = session.exec(select(Capture.second_opinion).where(Capture.id == capture_id)).one()
            in_rows = session.exec(select(Row.product).where(Row.page_id == sheet.page.id, Row.in_force)).all()
            covered = {*in_rows, *(item.proposal.product for item in sheet.items)}
            covered |= {row.evidence[0]["text"] for row in sheet.added}
            covered = {spelling for name in covered for spelling in spellings(session, "product", name)}
        question = (capture_id, self._last_name_id, on_boards, tuple(built_in))
        if self._mentions[0] != question:  # the same page is asked about after each of its decisions
            self._mentions = (question, self._find_mentions(document, list(built_in), on_boards))
        misses: dict[str, Miss] = {}
        naming = defaultdict(list)
        for name in covered:
            for block in document.naming(name):
                naming[block.number].append(name)
        for block, mentions in self._mentions[1]:
            taken = [span for name in naming[block.number] for span in find_all(block.text, name)]
            for start, end, why in mentions:
                name = block.text[start:end]
                if any(low <= start and end <= high for low, high in taken):
                    continue
                taken.append((start, end))
                if not any(same_product(known, name) for known in covered):
                    misses.setdefault(name_key(name), Miss(name, why)).spans.append(Span(block.number, start, end))
        return list(misses.values())

    def _find_mentions(self, document: Document, built_in: list[str], on_boards: frozenset[str]) -> Mentions:
        sources = {
            "found by the built-in reader": NameIndex(built_in),
            "in the catalogue": self._products,
            "on a board": NameIndex(on_boards),
        }
        mentions = []
        for block in document.article:
            found = [_Mention(*span, why) for why, index in sources.items() for span in index.mentions(block.text)]
            if found:
                mentions.append((block, sorted(found, key=lambda mention: mention.start - mention.end)))
        return mentions

    def known(self, fields: Fields) -> Known:
        named: dict[Kind, str | None] = {kind: getattr(fields, kind) for kind in KINDS if kind != "job"}
        with self._workspace.database.read() as session:
            self._catch_up(session)
            near = [
                NearMatch(kind, spelling, match)
                for kind, spelling in named.items()
                if spelling
                for match in self._near(session, kind, spelling)
            ]
            tied = look_up(session, "job", fields.job), look_up(session, "category", fields.category or "")
            job_board = next(filter(None, (main_name(session, name).board for name in tied if name)), None)
            return Known(spellings(session, "product", fields.product), tuple(near), job_board)

    def near_matches(self, kind: Kind, spelling: str) -> list[str]:
        with self._workspace.database.read() as session:
            self._catch_up(session)
            return self._near(session, kind, spelling)

    def _near(self, session: Session, kind: Kind, spelling: str) -> list[str]:
        own = look_up(session, kind, spelling)
        own_id = main_name(session, own).id if own else None
        alike = self._lookalikes[kind].of(spelling)[:_MOST_OFFERED]
        matches = filter(None, (look_up(session, kind, near) for near in alike))
        mains = (main_name(session, match) for match in matches if not (own and _are_apart(own, match)))
        others = (main.spelling for main in mains if main.id != own_id and is_in_use(session, kind, main))
        return list(dict.fromkeys(others))

    def _catch_up(self, session: Session) -> None:
        new = select(Name.id, Name.kind, Name.spelling, Name.key).where(Name.id > self._last_name_id)
        for self._last_name_id, kind, spelling, key in session.exec(new.order_by(col(Name.id))):
            self._lookalikes[kind].add(spelling)
            if kind == "product":
                self._products.add(spelling, key)


def _are_apart(one: Name, other: Name) -> bool:
    return one.key in other.distinct_from or other.key in one.distinct_from
