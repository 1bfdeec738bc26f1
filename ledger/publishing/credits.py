"""The sources that a site draws on, and when each was last read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.records.snapshot import Snapshot
from core.records.source import Source
from ledger.publishing.recommendations import Ledger


@dataclass
class Credit:
    source: Source
    last_read: str = ""
    boards: dict[str, str] = field(default_factory=dict)  # titles, by id
    in_ledger: bool = False

    @property
    def supplies(self) -> str:
        supplies = self.source.supplies or ""
        return supplies if isinstance(supplies, str) else ", ".join(supplies)


class Credits:
    def __init__(self, register: Mapping[str, Source]) -> None:
        self._register = register
        self._credits: dict[str, Credit] = {}

    def note_board(self, snapshot: Snapshot) -> None:
        result = snapshot.result
        read = {(row["source_id"], row["retrieved_at"]) for row in result["evidence"]}
        read |= {
            (offer["source_id"], offer["verified_at"][:10]) for each in result["products"] for offer in each["offers"]
        }
        for source_id, day in read:
            self._note(source_id, day).boards[snapshot.board] = snapshot.definition.title

    def note_ledger(self, ledger: Ledger) -> None:
        read = {(row.source_id, row.read_on) for row in ledger.rows}
        read |= {(each.of.source, "") for each in ledger.changes if each.of.source and each.of.category}
        for source_id, day in read:
            self._note(source_id, day).in_ledger = True

    def listed(self) -> list[Credit]:
        return sorted(
            self._credits.values(), key=lambda each: ((each.source.name or each.source.id).casefold(), each.source.id)
        )

    def _note(self, source_id: str, day: str) -> Credit:
        credit = self._credits.setdefault(source_id, Credit(self._register[source_id]))
        credit.last_read = max(credit.last_read, day)
        return credit
