"""Experts' rankings as plain files, observations/experts/<board>/<round>.json, so that any workstation can publish."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from core.files.faults import Fault, validation_faults
from core.files.observations import BadCells
from core.files.text import MEGABYTE, decode, read_bytes
from core.records.rankings import Rankings

_MAX_BYTES = 2 * MEGABYTE


def rankings_folder(root: Path, board_id: str) -> Path:
    return root / "observations" / "experts" / board_id


def read_rankings(root: Path, board_id: str, *, is_sample: bool) -> list[Rankings]:
    """The latest first. Raises BadCells for faulty files."""
    found, faults = _read(root, board_id, is_sample)
    if faults:
        raise BadCells(faults)
    return sorted(found, key=lambda each: each.ranked_on, reverse=True)


def rankings_faults(root: Path, board_ids: Iterable[str], *, is_sample: bool) -> list[Fault]:
    return [fault for board_id in board_ids for fault in _read(root, board_id, is_sample)[1]]


def _read(root: Path, board_id: str, is_sample: bool) -> tuple[list[Rankings], list[Fault]]:
    found, faults = [], list[Fault]()
    for path in sorted(rankings_folder(root, board_id).glob("[!.]*.json")):
        name = path.relative_to(root).as_posix()
        try:
            found.append(rankings := Rankings.model_validate_json(decode(read_bytes(path, _MAX_BYTES))))
            if rankings.sample and not is_sample:
                faults.append(Fault(name, None, "sample", "these rankings come from a SAMPLE workspace"))
        except ValidationError as error:
            faults += validation_faults(error, name, lambda _: None)
        except ValueError as error:
            faults.append(Fault(name, None, None, str(error)))
    return found, faults
