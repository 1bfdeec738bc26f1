"""The names by which a board's products are known in answers, and the editor's word on the short ones."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlmodel import select

from core.records.board import Board
from ledger.ai_answers.browse import answers_of
from ledger.ai_answers.parser.short_names import RULED_OUT, own_names, ruled_out_names
from ledger.recommendations.catalogue.entries import list_entries, spellings
from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.store.answer_tables import Measurement, PassedName
from ledger.workspace.workspace import Workspace


class ShortName(NamedTuple):
    name: str
    product: str
    counts: bool  # False once an editor has overruled it
    answers: int  # that use it
    found_in: Measurement
    first_run: int


def candidates_of(board: Board) -> dict[str, list[str]]:
    """Each with its name and version together, or the version would read as another model's number."""
    return {each.product: [f"{each.product} {each.version}"] for each in board.candidates}


def tracked_products(
    workspace: Workspace, board_id: str, candidates: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """The candidates, then the catalogue's products that are tied to the board, each with its other names."""
    with workspace.database.read() as session:
        products = {
            product: [*(name for name in spellings(session, "product", product) if name != product), *versioned]
            for product, versioned in candidates.items()
        }
        passed = session.exec(select(PassedName.key).where(PassedName.stands)).all()
    known = {name_key(name) for product, aliases in products.items() for name in (product, *aliases)}
    tied = [entry for entry in list_entries(workspace, "product") if entry.board == board_id]
    products |= {entry.name: list(entry.aliases) for entry in tied if name_key(entry.name) not in known}
    for product, names in products.items():
        names += sorted(key.removeprefix(name_key(product)) for key in passed if key.startswith(_ruling(product, "")))
    return products


def short_names_in(workspace: Workspace, measurements: Sequence[Measurement]) -> list[ShortName]:
    """Those that the answers use, the commonest first."""
    uses: Counter[tuple[str, str]] = Counter()
    first: dict[tuple[str, str], ShortName] = {}
    for measurement in measurements:
        unruled = json.dumps({product: own_names(names) for product, names in measurement.products.items()})
        for shown in answers_of(workspace, measurement.id):
            for key, name in _short_names(shown.text, unruled).items() if shown.answer.state != "left_out" else ():
                counts = key[1] not in ruled_out_names(measurement.products[key[0]])
                first.setdefault(key, ShortName(name, key[0], counts, 0, measurement, shown.answer.number))
                uses[key] += 1
    return [first[key]._replace(answers=answers) for key, answers in uses.most_common()]


def overrule(workspace: Workspace, name: str, product: str, *, overruled: bool = True) -> str:
    """Say that a short name does not mean this product, or take that back."""
    with workspace.database.write() as session:
        record = session.exec(select(PassedName).where(PassedName.key == _ruling(product, name))).first()
        record = record or PassedName(key=_ruling(product, name))
        record.stands = overruled
        session.add(record)
    return f"“{name}” {'no longer counts' if overruled else 'counts again'} as {product}"


def _ruling(product: str, name: str) -> str:
    return f"{name_key(product)}{RULED_OUT}{name_key(name)}"


@lru_cache(maxsize=4096)  # the list is made again after each decision
def _short_names(text: str, products: str) -> dict[tuple[str, str], str]:
    from ledger.ai_answers.parser.reader import read_answer

    places = read_answer(text, json.loads(products)).places
    return {(place.name, name_key(place.short_name)): place.short_name for place in places if place.short_name}
