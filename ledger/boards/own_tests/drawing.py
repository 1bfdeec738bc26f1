"""All that is left to chance: which scripts are held out, which runs come twice, their codes and their order."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from random import Random

from ledger.boards.own_tests.keys import Attempt

# No vowels or digits, so that a code spells no word and no spreadsheet takes it for a date or a number.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 7
_SHUFFLES = 200


def share_of(count: int, per_cent: int) -> int:
    """At least one, if any share is asked for."""
    return max(1, round(count * per_cent / 100)) if per_cent and count else 0


def how_many_held_out(scripts: Sequence[str], per_cent: int, earlier: Sequence[Sequence[str]]) -> int:
    free = set(scripts) - set(earlier[-1] if earlier else ())
    return min(share_of(len(scripts), per_cent), len(scripts) // 2, len(free))


def hold_out(scripts: Sequence[str], count: int, earlier: Sequence[Sequence[str]], chance: Random) -> list[str]:
    """Never a script of the last round's set, and none again until all the others have had their turn."""
    turns, last = Counter(script for held in earlier for script in held), set(earlier[-1] if earlier else ())
    shuffled = chance.sample(scripts, len(scripts))
    return sorted(sorted(shuffled, key=lambda script: (script in last, turns[script]))[:count])


def coded(runs: dict[str, list[str]], repeats: int, taken: Container[str], chance: Random) -> dict[str, Attempt]:
    """A code for each product's scripts, and a second one for `repeats` of each product's."""
    codes: dict[str, Attempt] = {}
    for product, scripts in runs.items():
        for script in (*scripts, *chance.sample(scripts, min(repeats, len(scripts)))):
            while (code := "".join(chance.choices(_LETTERS, k=_CODE_LENGTH))) in codes or code in taken:
                pass
            codes[code] = product, script
    return dict(sorted(codes.items()))  # files are made in this order, which must say nothing


def order_for_a_rater(codes: dict[str, Attempt], chance: Random) -> list[str]:
    """A repeat straight after its twin would be noticed, so that is avoided wherever there are enough runs."""
    order = list(codes)
    for _ in range(_SHUFFLES):
        chance.shuffle(order)
        if all(codes[one] != codes[other] for one, other in pairwise(order)):
            break
    return order
