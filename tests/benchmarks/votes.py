"""Chances from pairwise votes: speed beside evalica's, if that is installed, and how often intervals cover."""

import time
from importlib.util import find_spec

import numpy as np
from scipy.special import expit

from core.stats.bradley_terry import chances

POLLS = 400
# Raters, items, votes; how much tastes differ between raters, and products between items, in log odds.
CASES = ((5, 8, 240, 0, 0), (5, 8, 240, 0.7, 0.7), (20, 13, 600, 0.7, 0.7), (100, 50, 3000, 0.7, 0.3))


def measure():
    return [_against_evalica(), *(_coverage(*case) for case in CASES)]


def _poll(random, products, raters, items, votes, tastes, quirks):
    strengths = np.linspace(0, 1.5, products)
    left = random.integers(products, size=votes)
    right = (left + random.integers(1, products, size=votes)) % products
    rater, item = random.integers(raters, size=votes), random.integers(items, size=votes)
    merit = random.normal(0, tastes, (raters, products))[rater] + random.normal(0, quirks, (items, products))[item]
    merit += strengths
    won = random.random(votes) < expit(merit[np.arange(votes), left] - merit[np.arange(votes), right])
    left, right, rater, item = (each.astype(str).tolist() for each in (left, right, rater, item))
    return left, right, won.astype(float).tolist(), {"rater": rater, "item": item}


def _coverage(raters, items, votes, tastes, quirks):
    random = np.random.default_rng(1)
    truth = chances(*_poll(random, 4, 100_000, 100_000, 400_000, tastes, quirks)[:3], {}, "0")
    fits = (chances(*_poll(random, 4, raters, items, votes, tastes, quirks), "0") for _ in range(POLLS))
    held = [c.ends[0] <= truth[name].value <= c.ends[1] for fit in fits for name, c in fit.items() if c.ends]
    what = f"votes: {raters} raters, {items} items, {votes:,} votes, tastes {tastes}, quirks {quirks}"
    return what, f"{np.mean(held):.1%} of {len(held):,} intervals cover", "95%"


def _against_evalica():
    left, right, shares, clusters = _poll(np.random.default_rng(2), 59, 124, 13, 8_931, 0.3, 0.3)
    what = "votes: 59 products, 8,931 votes, with intervals"
    ours = min(_seconds(lambda: chances(left, right, shares, clusters, "0")) for _ in range(3))
    if not find_spec("evalica"):
        return what, f"{ours * 1000:.0f} ms; install evalica to compare", "3 times its bootstrap of 1,000 draws"
    import evalica

    winners = [evalica.Winner.X if share else evalica.Winner.Y for share in shares]
    theirs = _seconds(
        lambda: evalica.bootstrap(
            evalica.bradley_terry, left, right, winners, n_resamples=1_000, bootstrap_method="percentile"
        )
    )
    return what, f"{theirs / ours:.0f} times evalica's speed ({ours * 1000:.0f} ms against {theirs:.1f} s)", "3 times"


def _seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start
