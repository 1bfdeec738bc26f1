"""Changes a TOML file and keeps what a person wrote in it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from core.files.text import decode, read_bytes, write_atomically
from core.files.toml import MAX_TOML_BYTES
from ledger.errors import Refusal

if TYPE_CHECKING:
    from tomlkit import TOMLDocument


@contextmanager
def editing_toml(root: Path, name: str) -> Iterator["TOMLDocument"]:
    import tomlkit

    path = root / name
    try:
        document = tomlkit.parse(decode(read_bytes(path, MAX_TOML_BYTES)) if path.exists() else "")
    except (ValueError, tomlkit.exceptions.TOMLKitError) as error:
        raise Refusal(f"{name} needs repair before it can be changed: {error}") from error
    yield document
    write_atomically(path, tomlkit.dumps(document))


def update_toml(root: Path, name: str, fields: Mapping[str, object]) -> None:
    """Set top-level fields. TOML has no null, so None removes one."""
    with editing_toml(root, name) as document:
        for field, value in fields.items():
            if value is None:
                document.pop(field, None)
            else:
                document[field] = value
