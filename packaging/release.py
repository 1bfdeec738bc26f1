"""What is being released, and by whom: the facts that every installer states."""

import os
import platform
import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from string import Template

from common import CACHE, DIST, HERE, Failure, run

APPLICATION = CACHE / "application"  # the unpacked wheel
ICONS = CACHE / "icons"
WORK = CACHE / "pyinstaller"
FROZEN = CACHE / "frozen"


@dataclass(frozen=True)
class Publisher:
    name: str
    email: str
    homepage: str
    application_id: str
    licence: str
    metadata_licence: str

    @classmethod
    def read(cls) -> "Publisher":
        return cls(**tomllib.loads((HERE / "publisher.toml").read_text(encoding="utf-8")))


@dataclass(frozen=True)
class Release:
    version: str
    commit: str | None
    made: datetime  # the commit's time, so that building it again gives the same dates
    publisher: Publisher

    @classmethod
    def of(cls, source: Path) -> "Release":
        project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        commit, seconds = _last_commit(source)
        made = datetime.fromtimestamp(int(os.environ.get("SOURCE_DATE_EPOCH", seconds)), UTC)
        return cls(project["version"], commit, made, Publisher.read())

    def file(self, ending: str) -> Path:
        system = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
        return DIST / f"recledger-{self.version}-{system}-{platform.machine().lower()}{ending}"


def filled(template: str, **values: object) -> str:
    return Template((HERE / template).read_text(encoding="utf-8")).substitute(values)


def _last_commit(source: Path) -> tuple[str | None, int]:
    if (source / ".git").exists():
        try:
            commit, seconds = run(
                "git", "-c", f"safe.directory={source}", "log", "-1", "--format=%H %ct", cwd=source
            ).split()
            return commit, int(seconds)
        except Failure:
            pass
    return None, int((source / "pyproject.toml").stat().st_mtime)  # `git archive` dates files by their commit
