"""The canaries for extraction. They are read and checked exactly as pages are."""

import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ledger.models.exchange import BadAnswer
from ledger.models.gate.canaries import CanaryResult
from ledger.recommendations.catalogue.names import same_product
from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.readers.findings import ModelFindings
from ledger.recommendations.readers.prompt import PROMPT_VERSION


@dataclass(frozen=True)
class Canary:
    name: str
    picks: list[str]
    document: Document


def run_canaries(read: Callable[[Document], ModelFindings]) -> CanaryResult:
    """Raises ModelTrouble if the model could not be asked, which says nothing about the model."""
    with ThreadPoolExecutor() as pool:
        readings = list(pool.map(read, (canary.document for canary in canaries())))
    failures, behaviour = [], [PROMPT_VERSION]
    for canary, reading in zip(canaries(), readings, strict=True):
        if reading.trouble and not isinstance(reading.trouble, BadAnswer):
            raise reading.trouble
        recommended = [finding.product for finding in reading.findings if finding.stance != "against"]
        missed = [pick for pick in canary.picks if not any(same_product(pick, name) for name in recommended)]
        wrong = [name for name in recommended if not any(same_product(pick, name) for pick in canary.picks)]
        faults = [*(f"missed {name}" for name in missed), *(f"recommended {name}" for name in wrong)]
        if reading.trouble:
            failures.append(f"On {canary.name}: {reading.trouble}")
        elif faults:
            failures.append(f"On {canary.name}, it {' and '.join(faults)}.")
        behaviour += [f"{finding.product}={finding.stance};" for finding in reading.findings]
    return CanaryResult(failures, " ".join(behaviour), readings[0].version)


@cache
def canaries() -> list[Canary]:
    pages = tomllib.loads(files("resources").joinpath("canaries/extraction.toml").read_text(encoding="utf-8"))["pages"]
    return [Canary(page["name"], page["picks"], _document(page["lines"])) for page in pages]


def _document(lines: list[str]) -> Document:
    levels = [len(line) - len(line.lstrip("#")) for line in lines]
    blocks = tuple(
        Block(number, "heading" if level else "paragraph", line[level:].strip(), level)
        for number, (line, level) in enumerate(zip(lines, levels, strict=True), start=1)
    )
    return Document(blocks, title=blocks[0].text, language="en")
