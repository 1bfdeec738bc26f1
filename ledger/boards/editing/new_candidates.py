"""Adds products to a board by name, as when reviewers pick one that it lacks."""

from collections.abc import Mapping
from pathlib import Path

from core.engine.words import listed
from ledger.boards.editing.boards import add_candidates
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked


def add_to_board(root: Path, board_id: str, versions: Mapping[str, str]) -> str:
    if not versions:
        raise Refusal("Tick the products to add.")
    if unversioned := [product for product, version in versions.items() if not version.strip()]:
        raise Refusal(
            f"Say which version is meant of {listed(unversioned)}: a measurement counts for one version only."
        )
    with files_locked(root):
        add_candidates(root, board_id, {product: version.strip() for product, version in versions.items()})
    return f"Added {listed(list(versions))} to the board."
