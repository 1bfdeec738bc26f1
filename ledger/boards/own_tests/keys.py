"""The key to a test: whose output each code stands for. It stays in .local, away from raters and from git."""

from datetime import date, datetime
from pathlib import Path

from pydantic import BaseModel, Field

from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.workspace.manifest import LOCAL

RATINGS, PAIRS, RANKING = "ratings", "pairs", "ranking"  # the designs of a test

ROUND = "round"  # the condition that tells one round's rows from another's

Attempt = tuple[str, str]  # a product and a script
Ratings = dict[str, float | None]  # by code; None where the rater found that the run had failed


class BlindingKey(BaseModel):
    name: str  # of the key's file, and of the raters' folder
    source_id: str
    round: int
    made_at: datetime
    board_id: str
    metric: str
    unit: str
    question: str
    worst: float
    best: float
    protocol: str
    conditions: str
    tested_at: date
    versions: dict[str, str]
    held_out: list[str]
    failed: list[Attempt]
    codes: dict[str, Attempt]  # a hidden repeat is a second code for one run
    raters: list[str]
    folder: str
    design: str = RATINGS
    reference: str = ""  # of pairwise votes
    received: dict[str, Ratings] = Field(default_factory=dict)  # by rater, as last imported

    @property
    def has_repeats(self) -> bool:
        return len(set(self.codes.values())) < len(self.codes)


def keys_folder(root: Path) -> Path:
    return root / LOCAL / "own-tests"


def key_path(root: Path, name: str) -> Path:
    return keys_folder(root) / f"{name}.json"


def save_key(root: Path, key: BlindingKey) -> None:
    write_atomically(key_path(root, key.name), key.model_dump_json(indent=1))


def read_keys(root: Path) -> list[BlindingKey]:
    """Each source's rounds in order."""
    keys = []
    for path in keys_folder(root).glob("[!.]*.json"):
        try:
            keys.append(BlindingKey.model_validate_json(path.read_bytes()))
        except ValueError:
            raise Refusal(f"The key {path} is damaged. Put back a copy, or move it out of that folder.") from None
    return sorted(keys, key=lambda key: (key.source_id, key.round))
