"""Stamps a build with its commit, which every snapshot records. Run as a script, it writes the stamp to a path."""

import json
import runpy
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
STAMP = "resources/commit.json"


def write_stamp(path: Path) -> None:
    commit, modified = runpy.run_path(str(PROJECT / "ledger" / "version.py"))["checkout_commit"](PROJECT)
    path.write_text(json.dumps({"commit": commit, "modified": modified}), encoding="utf-8")


if __name__ == "__main__":
    write_stamp(Path(sys.argv[1]))
else:
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class StampHook(BuildHookInterface):
        def initialize(self, version: str, build_data: dict) -> None:
            self._folder = tempfile.TemporaryDirectory()
            # An editable install asks git each time, and a source archive has brought its stamp along.
            if version != "editable" and not (PROJECT / STAMP).exists():
                stamp = Path(self._folder.name) / "commit.json"
                write_stamp(stamp)
                build_data["force_include"][str(stamp)] = STAMP

        def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
            self._folder.cleanup()
