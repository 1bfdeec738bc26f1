"""The bootstrap against scipy's, and on a board the size of a large listening test."""

import time
from collections.abc import Callable

import numpy as np
import scipy.stats

from core.stats.bootstrap import bootstrap_interval
from core.stats.draws import DRAWS
from core.stats.sample import Sample

CLIPS = 2_620
PRODUCTS, METRICS, RATINGS, LISTENERS, ITEMS = 33, 2, 889, 594, 80


def measure() -> list[tuple[str, str, str]]:
    return [_against_scipy(), _crossed()]


def _against_scipy() -> tuple[str, str, str]:
    random = np.random.default_rng(1)
    words = random.integers(3, 60, CLIPS).astype(float)
    errors = random.binomial(words.astype(int), 0.02).astype(float)
    sample = Sample(errors.tolist(), words.tolist())

    def theirs() -> None:
        scipy.stats.bootstrap(
            (errors, words),
            lambda errors, words, axis: errors.sum(axis) / words.sum(axis),
            paired=True,
            vectorized=True,
            n_resamples=DRAWS,
            method="percentile",
        )

    # Taken in turns, so that a busy moment on the machine does not fall on one side only.
    turns = [(_seconds(lambda: bootstrap_interval(sample, 7, "row")), _seconds(theirs)) for _ in range(5)]
    ours, scipys = (min(times) for times in zip(*turns, strict=True))
    return (
        f"bootstrap, {CLIPS:,} clips, {DRAWS:,} draws",
        f"{scipys / ours:.1f} times scipy's speed ({ours * 1000:.0f} ms against {scipys * 1000:.0f} ms)",
        "3 times",
    )


def _crossed() -> tuple[str, str, str]:
    random = np.random.default_rng(2)
    samples = [
        Sample(
            random.integers(1, 6, RATINGS).tolist(),
            clusters={
                "listener": random.integers(0, LISTENERS, RATINGS).astype(str).tolist(),
                "item": random.integers(0, ITEMS, RATINGS).astype(str).tolist(),
            },
        )
        for _ in range(PRODUCTS * METRICS)
    ]
    seconds = _seconds(lambda: [bootstrap_interval(sample, 7, str(row)) for row, sample in enumerate(samples)])
    return f"crossed bootstrap, {PRODUCTS} products, {len(samples) * RATINGS:,} ratings", f"{seconds:.1f} s", "10 s"


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
