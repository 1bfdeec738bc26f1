import hashlib
import math
import statistics
from collections import Counter
from random import Random

import numpy as np
import pytest

from core.stats.bootstrap import bootstrap_interval, small_sample_factor
from core.stats.draws import level_picks
from core.stats.sample import Sample

T_975 = {5: 2.7764451052, 6: 2.5705818356, 12: 2.2009851601}  # by levels, from a table of Student's t


def by_the_recipe(sample, seed, row_id):
    """docs/boards.md followed step by step, one line and one draw at a time."""
    lines = list(zip(sample.values, sample.denominators or [1] * len(sample.values), strict=True))
    columns = [sample.clusters[name] for name in sorted(sample.clusters)]
    if not columns:
        lines, columns = sorted(lines), [range(len(lines))]
    levels = [sorted(set(column)) for column in columns]
    stream = np.random.PCG64(int(hashlib.sha256(f"{seed}:{row_id}".encode()).hexdigest(), 16))
    words = stream.random_raw(5_000 * sum(map(len, levels))).tolist()
    halves = (half for word in words for half in (word % 2**32, word // 2**32))
    results = []
    for _ in range(10_000):
        counts = [Counter(own[next(halves) * len(own) // 2**32] for _ in own) for own in levels]
        weights = [math.prod(map(Counter.__getitem__, counts, line)) for line in zip(*columns, strict=True)]
        top, bottom = (sum(w * line[part] for w, line in zip(weights, lines, strict=True)) for part in (0, 1))
        if bottom:
            results.append(top / bottom)
    cuts = statistics.quantiles(results, n=40, method="inclusive")
    estimate, n = sum(line[0] for line in lines) / sum(line[1] for line in lines), min(map(len, levels))
    return [estimate + (end - estimate) * T_975[n] / 1.96 * math.sqrt(n / (n - 1)) for end in (cuts[0], cuts[-1])]


VALUES = [3, 0, 7.5, 2, 2, 9, 1, 4, 6, 0.5, 8, 5]
WORDS = [10, 12, 30, 9, 8, 25, 0, 14, 20, 7, 22, 16]
LISTENERS = ["9", "10", "11", "2", "3", "4"] * 2
ITEMS = list("aabbccddeeab")
SAMPLES = {
    "lines": Sample(VALUES),
    "ratio": Sample(VALUES, WORDS),
    "clustered": Sample(VALUES, WORDS, {"listener": LISTENERS}),
    "crossed": Sample(VALUES, None, {"listener": LISTENERS, "item": ITEMS}),
    "some draws select nothing": Sample(VALUES[:5], None, {"listener": list("abcde"), "item": list("vwxyz")}),
}


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_reader_can_repeat_the_interval(sample):
    assert bootstrap_interval(sample, 7, "é1") == pytest.approx(by_the_recipe(sample, 7, "é1"), abs=1e-8)


def test_the_draws_are_those_that_the_docs_print():
    assert next(level_picks(7, "e1", [5]))[:2].tolist() == [[2, 3, 2, 3, 4], [4, 1, 4, 1, 0]]


def test_batching_does_not_change_the_draws():
    small, large = ([batch.copy() for batch in level_picks(1, "e", [5, 6], size)] for size in (40, 10**6))
    assert np.array_equal(np.concatenate(small), np.concatenate(large))


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_the_order_of_lines_and_columns_changes_nothing(sample):
    order = Random(1).sample(range(len(sample.values)), len(sample.values))

    def shuffled(column):
        return column and [column[line] for line in order]

    clusters = {name: shuffled(cells) for name, cells in reversed(sample.clusters.items())}
    other = Sample(shuffled(sample.values), shuffled(sample.denominators), clusters)
    assert bootstrap_interval(other, 7, "e") == bootstrap_interval(sample, 7, "e")


def test_seed_and_row_id_each_change_the_draws():
    assert len({bootstrap_interval(SAMPLES["ratio"], *key) for key in ((1, "a"), (2, "a"), (1, "b"))}) == 3


def test_a_column_with_one_level_is_ignored():
    assert bootstrap_interval(Sample(VALUES, None, {"unit": ["x"] * 12}), 7, "e") == bootstrap_interval(
        Sample(VALUES), 7, "e"
    )


@pytest.mark.parametrize(
    "sample",
    [
        Sample(VALUES[:4]),
        Sample(VALUES, None, {"listener": LISTENERS, "item": list("abcd") * 3}),
        Sample([0.1] * 12, None, {"listener": LISTENERS, "item": ITEMS}),
        Sample(VALUES, [0] * 12),
    ],
    ids=["four lines", "four items", "no width", "nothing to divide by"],
)
def test_no_interval(sample):
    assert bootstrap_interval(sample, 7, "e") is None


def test_the_correction_for_few_clusters():
    assert small_sample_factor(5) == pytest.approx(1.58375, abs=1e-5)
