"""A TOML file checked against a model, with every fault placed on its line."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from core.files.conflicts import marker_fault
from core.files.faults import Fault, validation_faults
from core.files.lines import LineFinder
from core.files.text import MEGABYTE, decode, read_bytes

MAX_TOML_BYTES = 2 * MEGABYTE
MAX_TOML_ENTRIES = 100_000

M = TypeVar("M", bound=BaseModel)

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
# The time that tomllib takes grows with the square of a key's depth.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')[ \t]*){50}""")


def toml_text(path: Path) -> str:
    """Raises ValueError for a file that is past a limit, before any parser has spent time on it."""
    text = decode(read_bytes(path, MAX_TOML_BYTES))
    if sum(map(text.count, ("{", "[[", ","))) > MAX_TOML_ENTRIES:
        raise ValueError(f"the file has more than {MAX_TOML_ENTRIES:,} entries, which is the limit")
    if _ENDLESS_KEY.search(text):
        raise ValueError("lists or tables are nested too deeply")
    return text


def read_toml(root: Path, name: str, model: type[M]) -> tuple[M | None, list[Fault]]:
    """The file's content, or None and all its faults. A file that does not exist is a fault."""
    try:
        text = toml_text(root / name)
    except ValueError as error:
        return None, [Fault(name, None, None, str(error))]
    try:
        return model.model_validate(tomllib.loads(text)), []
    except ValidationError as error:
        faults = validation_faults(error, name, LineFinder(text))
        return None, sorted(faults, key=lambda fault: fault.line or 0)
    except ValueError as error:
        return None, [marker_fault(name, text) or _syntax_fault(name, text, str(error))]
    except RecursionError:
        return None, [Fault(name, None, None, "lists or tables are nested too deeply")]


def _syntax_fault(name: str, text: str, complaint: str) -> Fault:
    lines = text.rstrip("\n").split("\n")
    position = _POSITION.search(complaint)
    if not position:
        return Fault(name, None, None, f"this is not valid TOML: {complaint}")
    line = min(int(position[1] or len(lines)), len(lines))
    cause = complaint[: position.start()]
    cause = cause[0].lower() + cause[1:]
    if re.search("[“”‘’]", lines[line - 1]):
        cause += '; use straight quotes ("), not curly ones'
    elif "\u00a0" in lines[line - 1]:
        cause += "; the line holds a no-break space, so type its spaces again"
    elif cause == "invalid value":
        cause += '; text needs "quotes", and true and false are lower case'
    elif cause.startswith("cannot overwrite"):
        cause = "this field is given twice"
    elif re.search(r"=\s*\d+,\d", lines[line - 1]):
        cause += "; write numbers with a decimal point and no separators, such as 1200.50"
    key = re.match(r"\s*([\w.-]+)\s*=", lines[line - 1])
    return Fault(name, line, key[1] if key else None, f"this is not valid TOML: {cause}")
