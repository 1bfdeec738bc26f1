"""How often a question is put: in batches, until every rate is narrow enough or the limit is reached."""

from collections.abc import Iterable

from ledger.models.gate.badges import Count

BATCH = 5
MOST_RUNS = 40
ECONOMY_RUNS = 25
WHAT_VERIFIED_TAKES = (
    "Even unanimous answers need 25 runs to be Verified. One dissenting run makes it 35, "
    "and with two it cannot be done within 40."
)


def next_batch(counts: Iterable[Count], asked: int, most_runs: int) -> range:
    """The numbers of the runs to make now, from 1. Runs that were left out count towards the limit."""
    if asked % BATCH == 0 and asked and all(count.is_narrow for count in counts):
        return range(0)
    return range(asked + 1, min(most_runs, asked - asked % BATCH + BATCH) + 1)


def fewest_runs(most_runs: int) -> int:
    """What unanimous answers take."""
    return next((runs for runs in range(BATCH, most_runs, BATCH) if Count(runs, runs).is_narrow), most_runs)
