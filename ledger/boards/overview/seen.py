"""What each board looked like when the editor last marked it as seen, and what has moved it since."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from core.engine.results import BoardResult, ProductResult
from core.engine.words import REASON, SETTINGS, listed, money
from core.files.text import write_atomically
from ledger.workspace.manifest import LOCAL, make_local_folder

_MOST_CAUSES = 8
_FATES = {"expired": "expired", "superseded": "was retracted or replaced"}
_DEFINITION = SETTINGS | {"metrics": "metrics", "candidates": "candidates"}


class Change(NamedTuple):
    since: datetime
    moves_verdict: bool
    effect: str
    causes: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join((self.effect, *self.causes))


class _SeenProduct(BaseModel):
    model_config = ConfigDict(defer_build=True)

    rank: int | None
    rows: dict[str, tuple[float, float, float, float]]  # by id, for each that counts: value, score and bounds
    offers: dict[str, tuple[str | None, bool]]  # by id, for each in force: its cost, and whether it is fresh


class SeenBoard(BaseModel):
    model_config = ConfigDict(defer_build=True)

    as_of: datetime
    headline: str
    status: str
    shortlist: frozenset[str]
    definition: dict[str, Any]
    sources: dict[str, str]  # by id, the grade of each that counts
    products: dict[str, _SeenProduct]

    @classmethod
    def of(cls, result: BoardResult) -> "SeenBoard":
        verdict = result.verdict
        rows = (row for product in result.products for scored in product.metrics for row in scored.counted)
        sources = {row.source.id: row.source for row in rows}
        return cls(
            as_of=result.as_of,
            headline=verdict.headline,
            status=verdict.status,
            shortlist=frozenset(verdict.shortlist),
            definition=result.board.model_dump(mode="json", include=set(_DEFINITION)),
            sources={key: f"{each.protocol_grade} {each.is_safeguarded_own_test}" for key, each in sources.items()},
            products={product.product: _seen(product) for product in result.products},
        )


def last_seen(root: Path, board_id: str) -> SeenBoard | None:
    try:
        return SeenBoard.model_validate_json((root / LOCAL / "seen" / f"{board_id}.json").read_bytes())
    except (OSError, ValueError):
        return None


def note_as_seen(root: Path, result: BoardResult) -> None:
    write_atomically(
        make_local_folder(root) / "seen" / f"{result.board_id}.json", SeenBoard.of(result).model_dump_json()
    )


def change_since(then: SeenBoard, result: BoardResult) -> Change | None:
    now = SeenBoard.of(result)
    moves_verdict = (then.status, then.shortlist) != (now.status, now.shortlist)
    causes = list(_causes(then, now, result))
    if not (causes or moves_verdict):
        return None
    if len(causes) > _MOST_CAUSES:
        causes[_MOST_CAUSES - 1 :] = [f"There are {len(causes) - _MOST_CAUSES + 1} further changes."]
    effect = f"The verdict was “{then.headline}”." if moves_verdict else "The verdict holds."
    ranks = [
        (name, then.products[name].rank, each.rank) for name, each in now.products.items() if name in then.products
    ]
    if moved := [f"{name} from {old} to {new}" for name, old, new in ranks if old and new and old != new]:
        if moves_verdict:  # which is news enough for one line
            causes.insert(0, f"Ranks moved: {listed(moved)}.")
        else:
            effect += f" Ranks moved: {listed(moved)}."
    return Change(then.as_of, moves_verdict, effect, tuple(causes))


def _seen(product: ProductResult) -> _SeenProduct:
    return _SeenProduct(
        rank=product.rank,
        rows={c.row.id: (c.value, c.score, c.low, c.high) for scored in product.metrics for c in scored.counted},
        offers=_offers(product),
    )


def _offers(product: ProductResult) -> dict[str, tuple[str | None, bool]]:
    return {o.price.id: (None if o.cost is None else str(o.cost), o.fresh) for o in product.pricing.offers}


def _causes(then: SeenBoard, now: SeenBoard, result: BoardResult) -> Iterator[str]:
    edited = [words for name, words in _DEFINITION.items() if then.definition.get(name) != now.definition.get(name)]
    if edited:
        yield f"The board's {listed(edited)} changed."
    if regraded := [key for key, grade in now.sources.items() if then.sources.get(key, grade) != grade]:
        yield f"The register grades {listed(regraded)} differently."
    # One spreadsheet touches many products, and should read as one cause.
    events: dict[str, list[str]] = {}
    for product in result.products:
        if before := then.products.get(product.product):
            prices = _of_prices(before, product, result.board.currency, bool(edited))
            for what in (*_of_evidence(before, product, bool(edited)), *prices):
                events.setdefault(what, []).append(product.product)
    for what, products in events.items():
        yield f"{what} for {listed(list(dict.fromkeys(products)))}."


def _of_evidence(before: _SeenProduct, product: ProductResult, redefined: bool) -> Iterator[str]:
    """A new definition moves the scores of rows that have not changed themselves."""
    gone = dict(before.rows)
    for scored in product.metrics:
        name = scored.metric.id
        for each in scored.counted:
            if figures := gone.pop(each.row.id, None):
                if not redefined and figures != (each.value, each.score, each.low, each.high):
                    yield f"The value or interval of an existing {name} row changed"
            elif gone.pop(each.row.supersedes or "", None):
                yield f"A measurement of {name} was corrected"
            else:
                yield f"Evidence on {name} from {each.row.origin_group} now counts"
        for row, reason, _ in scored.left_out:
            if gone.pop(row.id, None) and reason != "same_origin":  # for then the row that took its place is named
                fate = _FATES.get(reason) or f"was left out ({REASON[reason].lower()})"
                yield f"Evidence on {name} from {row.origin_group} {fate}"
    if gone and not redefined:
        yield "Evidence was removed from the files"


def _of_prices(before: _SeenProduct, product: ProductResult, currency: str, redefined: bool) -> Iterator[str]:
    offers = _offers(product)
    if offers.keys() - before.offers.keys():
        cost = product.cost
        is_another = cost is not None and all(str(cost) != old for old, _ in before.offers.values())
        yield f"A new price makes the cost {money(cost, currency)}" if cost and is_another else "A price was entered"
    elif before.offers.keys() - offers.keys():
        yield "A price was withdrawn"
    for key, (amount, fresh) in offers.items():
        old_amount, was_fresh = before.offers.get(key, (amount, fresh))
        if was_fresh and not fresh:
            yield "A price went stale"
        if old_amount != amount and not redefined:
            yield "The terms of an existing price changed"
