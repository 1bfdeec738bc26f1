"""Experts' blind rankings beside a board's order. They check the board, and never become evidence."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from core.engine.experts import check_against
from core.engine.results import BoardResult
from core.files.appending import undone_on_failure
from core.files.rankings import rankings_folder
from core.files.sealing import as_bytes, declared, digest
from core.files.text import write_atomically
from core.records.rankings import Rankings
from core.stats.concordance import Concordance
from ledger.boards.own_tests.keys import BlindingKey, Ratings, key_path, save_key
from ledger.boards.scoring import BoardWorkspace
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import read_manifest


class Placed(NamedTuple):
    product: str
    place: float  # the experts' mean
    q: float | None


@dataclass(frozen=True)
class Agreement:
    products: list[Placed]
    figures: Concordance | None
    text: str


def agreement(workspace: BoardWorkspace, key: BlindingKey, now: datetime) -> Agreement:
    """With the board as it stands now."""
    rankings = _rankings(workspace.root, key, now)
    if not rankings.orders:
        return Agreement([], None, "No expert has ranked all the outputs of a script yet.")
    result = workspace.scorer.score(key.board_id, now)
    scores, figures, text = check_against(rankings, result.products if isinstance(result, BoardResult) else ())
    products = [Placed(name, fmean(each[name] for each in rankings.orders), scores.get(name)) for name in key.versions]
    return Agreement(sorted(products, key=lambda each: each.place), figures, text)


def record_rankings(root: Path, key: BlindingKey, now: datetime) -> None:
    """The key stays on this workstation. The orders alone become a plain file, for the board's next publication."""
    # Named by its codes too, since another workstation's first round has the same name.
    path = rankings_folder(root, key.board_id) / f"{key.name}-{digest(sorted(key.codes))[:8]}.json"
    with files_locked(root), undone_on_failure([key_path(root, key.name)]):
        save_key(root, key)
        write_atomically(path, as_bytes(declared(_rankings(root, key, now).among(key.versions)), depth=2))


def _rankings(root: Path, key: BlindingKey, now: datetime) -> Rankings:
    orders = tuple(places for ratings in key.received.values() if (places := _mean_places(key, ratings)))
    return Rankings(ranked_on=now.date(), versions=key.versions, orders=orders, sample=read_manifest(root)[0].sample)


def _mean_places(key: BlindingKey, ratings: Ratings) -> dict[str, float]:
    """Over the scripts that the expert finished. Failed runs come last, and equals share their places."""
    scripts: dict[str, dict[str, float]] = {}
    unfinished = {script for code, (_, script) in key.codes.items() if code not in ratings}
    for code, (product, script) in key.codes.items():
        if script not in unfinished:
            own = scripts.setdefault(script, dict.fromkeys(key.versions, key.worst + 1))
            own[product] = ratings[code] or key.worst + 1

    def place(given: dict[str, float], product: str) -> float:
        return 0.5 + sum((each < given[product]) + (each == given[product]) / 2 for each in given.values())

    return {name: fmean(place(given, name) for given in scripts.values()) for name in key.versions if scripts}
