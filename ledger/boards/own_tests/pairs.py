"""A test by pairwise votes: every two products meet once on each script."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ledger.boards.own_tests.keys import BlindingKey

MOST_PAIRS = 2_000  # on one sheet
CHOICES = {"A": 1.0, "B": 0.0, "tie": 0.5}  # with A's share of the win


def pairs_in(key: BlindingKey) -> list[tuple[str, str]]:
    by_script: dict[str, list[str]] = {}
    for code, (_, script) in key.codes.items():
        by_script.setdefault(script, []).append(code)
    return [pair for codes in by_script.values() for pair in combinations(codes, 2)]


def pairs_for_a_rater(key: BlindingKey, chance: Random) -> list[str]:
    """Each as the codes of A and B. Sides are drawn too, since people favour the first."""
    pairs = ["-".join(chance.sample(pair, 2)) for pair in pairs_in(key)]
    return chance.sample(pairs, len(pairs))


def is_a_pair(key: BlindingKey, code: str) -> bool:
    one, _, other = code.partition("-")
    return one != other and one in key.codes and other in key.codes and key.codes[one][1] == key.codes[other][1]


def unblinded_votes(key: BlindingKey) -> Iterator[dict[str, str]]:
    """A failed run loses to every output for its script, and ties with another that failed."""
    failed, winners = set(key.failed), {1.0: "left", 0.0: "right", 0.5: "tie"}
    forfeits = [
        (one, other, script, 0.5 + (((other, script) in failed) - ((one, script) in failed)) / 2)
        for script in sorted({script for _, script in failed})
        for one, other in combinations(key.versions, 2)
        if failed & {(one, script), (other, script)}
    ]
    for rater, given in key.received.items():
        cast = []
        for pair, share in sorted(given.items()):
            (left, script), (right, _) = (key.codes[code] for code in pair.split("-"))
            cast.append((left, right, script, share or 0.0))
        for left, right, script, share in (*cast, *forfeits):
            yield {"left": left, "right": right, "winner": winners[share], "rater": rater, "item": script}
