"""Reads the dependency lock."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from environment import LOCK


@dataclass(frozen=True)
class Pin:
    requirement: Requirement
    hashes: list[str]

    @property
    def version(self) -> str:
        return next(iter(self.requirement.specifier)).version


def read_pins(lock: Path = LOCK) -> list[Pin]:
    lines = lock.read_text(encoding="utf-8").replace("\\\n", " ").splitlines()
    entries = [re.split(r"\s+--hash=", line.strip()) for line in lines if line.strip()[:1] not in ("", "#")]
    return [Pin(Requirement(requirement), hashes) for requirement, *hashes in entries]


def unmet_requirements(
    requirements: Iterable[str], system: Mapping[str, str] | None = None, lock: Path = LOCK
) -> list[str]:
    """Those that the lock does not satisfy. `system` overrides this machine's environment markers."""

    def applies(requirement: Requirement) -> bool:
        return not requirement.marker or requirement.marker.evaluate({"extra": "", **(system or {})})

    locked = {
        canonicalize_name(pin.requirement.name): pin.version for pin in read_pins(lock) if applies(pin.requirement)
    }
    return [
        str(wanted)
        for wanted in filter(applies, map(Requirement, requirements))
        if not (version := locked.get(canonicalize_name(wanted.name))) or version not in wanted.specifier
    ]
