"""Pairs of entries that may be one, for a person to go through."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlmodel import col, select

from ledger.recommendations.catalogue.entries import CatalogueEntry, Kind, list_entries, row_column
from ledger.recommendations.catalogue.likeness import Lookalikes, fuller
from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import Name, Row
from ledger.workspace.workspace import Workspace


@dataclass(frozen=True)
class Duplicate:
    fuller: CatalogueEntry  # the one to keep, unless the person says otherwise
    other: CatalogueEntry
    categories: tuple[str, str]  # of each, in words
    share_a_page: bool  # one page has a row for each, which speaks against it


def likely_duplicates(
    workspace: Workspace,
    kind: Kind,
    candidates: Collection[tuple[str, str]] = (),
    among: Collection[str] | None = None,
    around: str | None = None,
) -> list[Duplicate]:
    """The likeliest and most used first. `candidates` are the boards' products, each with its board.

    `among` are the main names to compare, if not all. With `around`, each pair has the entry of that name.
    """
    entries = {
        entry.name: entry for entry in list_entries(workspace, kind, candidates) if among is None or entry.name in among
    }
    keys = {name: {name_key(each) for each in (name, *entry.aliases)} for name, entry in entries.items()}
    index = Lookalikes(kind, list(entries))
    asked = [name for name in entries if around is None or name_key(around) in keys[name]]
    alike = [(name, like) for name in asked for like in index.of(name)]
    alike += _sharing_products(workspace, entries, asked) if kind == "category" else []
    pairs = {(min(pair), max(pair)) for pair in alike}
    pages, categories, apart = (defaultdict[str, set[str]](set) for _ in range(3))
    with workspace.database.read() as session:
        for key, others in session.exec(
            select(Name.key, Name.distinct_from).where(Name.kind == kind, Name.revision > 0)
        ):
            apart[key].update(others)
        if kind == "product":
            named = select(Name.key, Row.page_id, Row.category).join(Name, col(Name.id) == row_column(kind))
            named = named.where(Name.kind == kind, col(Row.in_force).is_not(False))
            for batch in in_batches(list({key for pair in pairs for name in pair for key in keys[name]})):
                for key, page_id, category in session.exec(named.where(col(Name.key).in_(batch))):
                    pages[key].add(str(page_id))
                    categories[key].update(filter(None, [category]))

    def of(name: str, facts: dict[str, set[str]]) -> set[str]:
        return {fact for key in keys[name] for fact in facts.get(key, ())}

    ranked = []
    for names in pairs:
        kept, other = sorted(names, key=lambda name: -entries[name].rows)
        if kind == "product" and fuller(kept, other) == other:
            kept, other = other, kept
        if _claim(entries[other]) > _claim(entries[kept]):
            kept, other = other, kept
        on_one_board = set(entries[kept].candidate_on) & set(entries[other].candidate_on)
        if on_one_board or of(kept, apart) & keys[other] or of(other, apart) & keys[kept]:
            continue
        ours, theirs = of(kept, categories), of(other, categories)
        words = (", ".join(sorted(ours)), ", ".join(sorted(theirs)))
        pair = Duplicate(entries[kept], entries[other], words, bool(of(kept, pages) & of(other, pages)))
        doubts = pair.share_a_page + bool(ours and theirs and not ours & theirs)
        ranked.append(((doubts, -pair.fuller.rows - pair.other.rows, kept, other), pair))
    return [pair for _, pair in sorted(ranked, key=lambda each: each[0])]


def _sharing_products(
    workspace: Workspace, entries: Mapping[str, CatalogueEntry], asked: Collection[str]
) -> list[tuple[str, str]]:
    """Sites name one category in quite different words, but half of the smaller one's products are in both."""
    names = {entry.id: name for name, entry in entries.items()}
    with workspace.database.read() as session:
        mains = dict(session.exec(select(Name.id, Name.alias_of).where(col(Name.alias_of).is_not(None))).all())
        listed = select(Row.category_id, Row.product_id).where(col(Row.in_force).is_not(False)).distinct()
        found = session.exec(listed).all()
    products, categories = defaultdict(set), defaultdict(set)
    for category_id, product_id in found:
        if name := names.get(mains.get(category_id or 0) or category_id or 0):
            product = mains.get(product_id) or product_id
            products[name].add(product)
            categories[product].add(name)
    return [
        (name, other)
        for name in asked
        for other, shared in Counter(each for product in products[name] for each in categories[product]).items()
        if other != name and shared >= max(2, min(len(products[name]), len(products[other])) / 2)
    ]


def _claim(entry: CatalogueEntry) -> int:
    """To be kept, whatever its length: a person has chosen one name, and a board's id is no name to show."""
    return entry.is_chosen - entry.is_candidate_only
