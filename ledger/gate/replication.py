"""How often a question is put: in batches, until every rate is narrow enough or the limit is reached."""

from collections.abc import Iterable

from ledger.gate.badges import is_narrow

BATCH = 5
MOST_RUNS = 40
ECONOMY_RUNS = 25
WHAT_VERIFIED_TAKES = (
    "Even unanimous answers need 25 runs to be Verified. One dissenting run makes it 35, "
    "and with two it cannot be done within 40."
)


def next_batch(successes: Iterable[int], valid: int, asked: int, most_runs: int) -> range:
    """The numbers of the runs to make now, from 1. Runs that were left out count towards the limit."""
    if asked % BATCH == 0 and valid and all(is_narrow(count, valid) for count in successes):
        return range(0)
    return range(asked + 1, min(most_runs, asked - asked % BATCH + BATCH) + 1)


def fewest_runs(most_runs: int) -> int:
    """What unanimous answers take."""
    return next((runs for runs in range(BATCH, most_runs, BATCH) if is_narrow(runs, runs)), most_runs)
