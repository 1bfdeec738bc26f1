"""Every name by which the workspace knows a board's candidates and their makers."""

from pathlib import Path

from core.files.board_files import BoardFiles
from core.records.board import Board
from ledger.boards.editing.catalogue_names import product_spellings
from ledger.boards.editing.fields import squashed

_MAKER_FEATURES = ("maker", "vendor", "brand", "manufacturer", "provider", "company", "developer")


def known_names(root: Path, files: BoardFiles, board: Board) -> dict[str, list[str]]:
    aliases, names = _aliases(root), {}
    for candidate in board.candidates:
        product = candidate.product
        own = [product, *aliases.get(squashed(product), ())]
        own += (str(value) for name, value in candidate.features.items() if squashed(name) in _MAKER_FEATURES)
        own += (price.seller for price in files.prices_by_product.get(product, ()))
        for metric in board.metrics:
            for row in files.evidence_by_subject.get((product, metric.id), ()):
                if row.conflict == "vendor" and (source := files.register.sources.get(row.source_id)):
                    own += (source.name or source.id).split()[:1]  # "Aster" of "Aster's data sheet"
        names[product] = list(dict.fromkeys(own))
    return names


def _aliases(root: Path) -> dict[str, list[str]]:
    """All the spellings of a catalogue entry, under each of them."""
    return {squashed(each): own for own in product_spellings(root) if own[1:] for each in own}
