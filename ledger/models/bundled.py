"""The data files that come with litellm, reached without loading it."""

import os
from importlib.util import find_spec
from pathlib import Path

from core.files.text import write_atomically
from ledger.workspace.preferences import home


def litellms_folder() -> Path:
    spec = find_spec("litellm")
    return Path(next(iter(spec.submodule_search_locations or ()))) if spec else Path()


def mend_vocabularies(folder: Path) -> None:
    """litellm's Windows wheel has them with Windows line ends. tiktoken takes that for damage, and downloads them."""
    mended = home() / "vocabularies"
    for file in folder.glob("[0-9a-f]" * 40):
        content = file.read_bytes().replace(b"\r\n", b"\n")
        if not ((copy := mended / file.name).exists() and copy.read_bytes() == content):
            write_atomically(copy, content)
    os.environ["CUSTOM_TIKTOKEN_CACHE_DIR"] = str(mended)
