"""A satisfaction panel: respondents weighted by a column, raked to a population's shares, and counted."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from core.engine.words import listed
from core.files.faults import quoted
from core.records.fields import as_typed
from ledger.boards.editing.cells import typed_number
from ledger.boards.importing.uses import RAKED, WEIGHT, Use
from ledger.errors import Refusal

Shares = dict[str, float]  # by group, in lower case; they sum to 1

_MOST_ROUNDS = 500


@dataclass(frozen=True)
class Weighting:
    is_weighted: bool = False
    population: dict[str, Shares] = field(default_factory=dict)  # by heading

    @classmethod
    def of(cls, uses: Mapping[str, Use]) -> "Weighting":
        """Raises Refusal for shares that cannot be read."""
        plain = cls(any(use.role in (WEIGHT, RAKED) for use in uses.values()))
        return replace(plain, population={h: _shares(h, use.name) for h, use in uses.items() if use.role == RAKED})

    def weights(self, product: str, start: Sequence[float], groups: Sequence[Mapping[str, str]]) -> list[float]:
        """Of one product's answers, with a mean of 1. Raises Refusal where they cannot stand for the population."""
        weights = list(start)
        members = {heading: self._members(product, heading, groups) for heading in self.population}
        for _ in range(_MOST_ROUNDS):
            worst = 0.0
            for heading, shares in self.population.items():
                total = math.fsum(weights)
                for group, places in members[heading].items():
                    by = shares[group] * total / math.fsum(weights[place] for place in places)
                    worst = max(worst, abs(by - 1))
                    for place in places:
                        weights[place] *= by
            if worst < 1e-10:
                mean = math.fsum(weights) / len(weights)
                return [weight / mean for weight in weights]
        columns = listed([quoted(heading) for heading in self.population])
        raise Refusal(f"No weights give the respondents of {product} the shares of {columns} at once. Rake by fewer.")

    def _members(self, product: str, heading: str, groups: Sequence[Mapping[str, str]]) -> dict[str, list[int]]:
        members, shares = defaultdict(list), self.population[heading]
        for place, each in enumerate(groups):
            members[each[heading].casefold()].append(place)
        if unknown := [quoted(group) for group in members if group not in shares]:
            raise Refusal(f"Give the population's share of {listed(unknown, at_most=6)} under {quoted(heading)}.")
        if absent := [quoted(group) for group in shares if group not in members]:
            raise Refusal(
                f"Nobody with {listed(absent, at_most=6)} under {quoted(heading)} rated {product}, so no weights can"
                " stand for them. Join that group with another, in the file and in the shares."
            )
        return members


def _shares(heading: str, text: str) -> Shares:
    shares: Shares = {}
    try:
        for pair in filter(str.strip, text.split(";")):
            group, _, number = pair.rpartition("=")
            group, share = as_typed(group).casefold(), float(typed_number(number.strip().removesuffix("%")))
            if not group or group in shares or share <= 0:
                raise ValueError(pair)
            shares[group] = share
    except ValueError:
        raise Refusal(f"Give each group of {quoted(heading)} one share above 0, like this: a = 40; b = 60.") from None
    total = math.fsum(shares.values())
    if not any(math.isclose(total, whole, rel_tol=0.02) for whole in (1, 100)):
        raise Refusal(f"The population's shares of {quoted(heading)} add up to {total:g}, not to 100.")
    return {group: share / total for group, share in shares.items()}
