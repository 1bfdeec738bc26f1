"""Other spellings of one name. Left apart they would match no board, or make one origin count as two."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from core.files.board_files import BoardFiles
from core.files.numbers import plain_digits
from ledger.editing.fields import squashed

Fields = dict[str, Any]


class KnownNames:
    def __init__(self, files: BoardFiles, board_id: str | None, rows: Sequence[Fields]) -> None:
        boards = [board for board, _ in files.boards.values() if board]
        target = files.boards.get(board_id or "", (None, []))[0]
        candidates = [each for board in boards for each in board.candidates]
        known: dict[str, Iterable[str]] = {
            "product": (each.product for each in candidates),
            "metric": (each.id for board in boards for each in board.metrics),
            "source_id": files.register.sources,
            "origin_group": {line.row.origin_group for line in files.evidence.lines.values()},
        }
        self.respelled: dict[str, str] = {}
        self.versions = {each.product: each.version for each in target.candidates} if target else {}
        self._spellings = {
            name: _respellings(Counter(row[name] for row in rows if name in row), names)
            for name, names in known.items()
        }
        self._listed = {(each.product, each.version) for each in candidates}
        self._facts = {squashed(name): name for board in boards for name in (*board.conditions, *board.requirements)}

    def applied(self, fields: Fields) -> Fields:
        fields = {self._field(name) if "." in name else name: value for name, value in fields.items()}
        for name, spellings in self._spellings.items():
            if (given := fields.get(name)) in spellings:
                fields[name] = self.respelled[given] = spellings[given]
        product, version = fields.get("product", ""), fields.get("version")
        if version and (product, version) not in self._listed:
            # A spreadsheet takes a version for a number: 3 comes back as 3.0, and 2.5 as 2,5.
            for meant in (version.replace(",", "."), version.removesuffix(".0"), f"{version}.0"):
                if (product, meant) in self._listed:
                    fields["version"] = self.respelled[version] = meant
        return fields

    def _field(self, name: str) -> str:
        """The case of a heading never matters, so conditions.Language is the board's language."""
        group, _, member = name.partition(".")
        if group in ("conditions", "features"):
            return f"{group}.{self._facts.get(squashed(member), member.lower())}"
        return name


def _respellings(given: Counter[str], known: Iterable[str]) -> dict[str, str]:
    """Into the workspace's spelling if it has just one; if it has none, into the file's commonest."""
    spellings: dict[str, set[str]] = {}
    for name in known:
        spellings.setdefault(_folded(name), set()).add(name)
    respelled = {}
    for name, _ in given.most_common():
        meant = spellings.setdefault(_folded(name), {name})
        if len(meant) == 1 and name not in meant:
            respelled[name] = next(iter(meant))
    return respelled


def _folded(name: str) -> str:
    return plain_digits(name).casefold().removesuffix(".")
