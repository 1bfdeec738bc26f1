"""Names that differ from the workspace's only in case, which would otherwise match nothing."""

from collections.abc import Iterable
from typing import Any

from core.files.board_files import BoardFiles
from ledger.editing.fields import squashed


class KnownNames:
    def __init__(self, files: BoardFiles, board_id: str | None) -> None:
        boards = [board for board, _ in files.boards.values() if board]
        target = files.boards.get(board_id or "", (None, []))[0]
        self.respelled: dict[str, str] = {}
        self.versions = {each.product: each.version for each in target.candidates} if target else {}
        self._known = {
            "product": _by_folded(each.product for board in boards for each in board.candidates),
            "metric": _by_folded(each.id for board in boards for each in board.metrics),
            "source_id": _by_folded(files.register.sources),
        }
        facts = (name for board in boards for name in (*board.conditions, *board.requirements))
        self._facts = {squashed(name): name for name in facts}

    def applied(self, fields: dict[str, Any]) -> dict[str, Any]:
        fields = {self._field(name): value for name, value in fields.items()}
        for name, known in self._known.items():
            given = fields.get(name, "")
            spellings = known.get(given.casefold(), ())
            if len(spellings) == 1 and given not in spellings:
                fields[name] = self.respelled[given] = next(iter(spellings))
        return fields

    def _field(self, name: str) -> str:
        """The case of a heading never matters, so conditions.Language is the board's language."""
        group, _, member = name.partition(".")
        if member and group in ("conditions", "features"):
            return f"{group}.{self._facts.get(squashed(member), member.lower())}"
        return name


def _by_folded(names: Iterable[str]) -> dict[str, set[str]]:
    spellings: dict[str, set[str]] = {}
    for name in names:
        spellings.setdefault(name.casefold(), set()).add(name)
    return spellings
