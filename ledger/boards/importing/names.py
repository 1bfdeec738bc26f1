"""Other spellings of one name. Left apart they would match no board, or make one origin count as two."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from core.files.numbers import plain_digits
from ledger.boards.editing.catalogue_names import product_spellings
from ledger.boards.editing.fields import squashed
from ledger.boards.editing.rows import Fields
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.remembered import recall_names
from ledger.boards.importing.suggestions import NameChoice, name_choices
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal


class KnownNames:
    def __init__(self, workspace: BoardWorkspace, recipe: Recipe, rows: Sequence[Fields]) -> None:
        files = workspace.files
        boards, target = files.sound_boards.values(), files.sound_boards.get(recipe.board_id or "")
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
        self.choices: list[NameChoice] = []
        self._products = list(self.versions or dict.fromkeys(each.product for each in candidates))
        # Every name is new to an empty board, so other boards' products are only suggested, where they look alike.
        self.targets = list(self.versions) if target else self._products
        self._match_products(workspace.root, dict.fromkeys(row["product"] for row in rows if "product" in row), recipe)
        self._listed = {(each.product, each.version) for each in candidates}
        self._facts = {squashed(name): name for board in boards for name in (*board.conditions, *board.requirements)}

    def product(self, name: str) -> str:
        return self._spellings["product"].get(name, name)

    @property
    def renamed(self) -> dict[str, str]:
        return {each.name: each.meant for each in self.choices if each.meant != each.name}

    def _match_products(self, root: Path, given: Collection[str], recipe: Recipe) -> None:
        """A person's answer holds; then the catalogue's aliases, which are a checker's. The rest get suggestions."""
        targets = set(self._products)
        sure, likely = recall_names(root, recipe.facts.get("source_id"))
        said = {name: meant for name, meant in sure.items() if name not in targets} | recipe.names
        present = {self.product(name) for name in given}
        strangers = [name for name in given if self.product(name) not in targets or said.get(name, name) != name]
        spellings, aliases = {name: name for name in self._products}, dict[str, str]()
        with suppress(Refusal):  # an import does not wait for a database that is away
            for entry in product_spellings(root) if strangers else ():
                listed = [each for each in entry if each in targets]
                spellings |= {each: (listed or entry)[0] for each in entry if each not in targets}
                aliases |= {_folded(each): listed[0] for each in entry if len(listed) == 1}
        answers = {name: aliases[_folded(name)] for name in strangers if _folded(name) in aliases}
        answers = {name: meant for name, meant in answers.items() if meant not in present}
        answers |= {name: said[name] for name in strangers if name in said}
        self._spellings["product"] |= {name: meant for name, meant in answers.items() if meant != name}
        spellings |= {name: meant for name, meant in likely.items() if name not in targets}
        self.choices = name_choices(strangers, answers, spellings, present)

    def applied(self, fields: Fields) -> Fields:
        fields = {self._field(name) if "." in name else name: value for name, value in fields.items()}
        for name, spellings in self._spellings.items():
            if (given := fields.get(name)) in spellings:
                fields[name] = self.respelled[given] = spellings[given]
        product, version = fields.get("product", ""), fields.get("version")
        if version and (product, version) not in self._listed:
            # A spreadsheet takes a version for a number: 3 comes back as 3.0, and 2.5 as 2,5.
            for meant in (version.replace(",", "."), re.sub(r"\.0+$", "", version), f"{version}.0"):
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
