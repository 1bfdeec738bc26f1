"""A workspace stored by any release opens whole, and commands print all that they printed then."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.maintenance.moving import move_to_server
from ledger.recommendations.review.journal import undo
from ledger.workspace.workspace import Workspace
from tests.support.commands import json_of, recledger
from tests.support.desks import contents
from tests.support.pages import rows

KEPT = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))
_WORDING = {
    "text",
    "headline",
    "detail",
    "caveats",
    "why",
    "problem",
    "title",
}  # of boards: for people, and free to change


@pytest.fixture(params=KEPT, ids=lambda kept: kept.name)
def stored(request, tmp_path):
    root = shutil.copytree(request.param / "workspace", tmp_path / "workspace")
    (root / ".local").mkdir()
    with closing(sqlite3.connect(root / ".local" / "ledger.sqlite3")) as database:
        database.executescript((request.param / "database.sql").read_text("utf-8"))
        tables = [
            name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
        ]
        counts = {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}
    return root, counts, json.loads((request.param / "printed.json").read_bytes())


def assert_still_holds(then, now, free=()):
    if isinstance(then, dict):
        for key in then:
            assert key in now
            if key not in free:
                assert_still_holds(then[key], now[key], free)
    elif isinstance(then, list):
        for earlier, later in zip(then, now, strict=True):
            assert_still_holds(earlier, later, free)
    else:
        assert now == (pytest.approx(then, abs=1e-9) if isinstance(then, float) else then)


def test_it_opens_whole(stored):
    root, counts, printed = stored
    for line, then in printed.items():
        assert_still_holds(then, json_of(root, *line.split()), _WORDING if line.startswith("boards") else ())
    assert all(tally.rows >= counts.get(table, 0) for table, tally in contents(root).items())
    recledger(root, "check")
    recledger(root, "verify")


def test_its_decisions_can_still_be_undone_after_a_move_to_a_server(stored, team):
    move_to_server(stored[0], *team.login("keeper"))
    with Workspace(stored[0]) as workspace:
        before = len(rows(workspace))
        while rows(workspace):
            undo(workspace, "Ada")
        assert before > 0
