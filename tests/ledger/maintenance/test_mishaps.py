"""A full disk, a read-only folder and a clock set back: a clear message, and work goes on afterwards."""

import subprocess
import sys
from datetime import timedelta

import pytest
from sqlalchemy import update

from ledger.recommendations.review.decide import accept
from ledger.workspace import tasks
from ledger.workspace.backups import list_backups, make_backup
from ledger.workspace.manifest import create_workspace
from ledger.workspace.store import log
from ledger.workspace.store.tables import Task, now
from ledger.workspace.store.trouble import StoreTrouble
from ledger.workspace.workspace import Workspace
from tests.support.commands import json_of, recledger
from tests.support.pages import proposed, rows


@pytest.fixture
def disk(tmp_path):
    """A real, small file system."""
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root, on Linux")
    create_workspace(folder / "workspace")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk(disk):
    with Workspace(disk / "workspace") as workspace:
        first, second, _ = proposed(workspace).values()
        accept(workspace, first, "Ada")
        with pytest.raises(OSError, match="No space"):
            (disk / "filler").write_bytes(bytes(4_000_000))
        with pytest.raises(StoreTrouble, match="is full"):
            accept(workspace, second, "Ada")
        with pytest.raises((StoreTrouble, OSError), match=r"full|No space"):
            make_backup(workspace.root, workspace.database, "asked")
        assert (list(rows(workspace)), list_backups(workspace.root)) == (["Aster Boil 2"], [])
        (disk / "filler").unlink()
        accept(workspace, second, "Ada")
        with workspace.database.read() as session:
            assert (len(rows(workspace)), log.first_broken_link(session)) == (2, None)


def test_a_read_only_folder(disk):
    with Workspace(root := disk / "workspace") as workspace:
        first = proposed(workspace)["Aster Boil 2"]
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    assert "its disk is read-only" in recledger(root, "accept", first, "--as", "Ada", status=1).stderr
    subprocess.run(["mount", "-o", "remount,rw", disk], check=True)
    recledger(root, "accept", first, "--as", "Ada")
    assert len(json_of(root, "rows")) == 1


def test_a_clock_set_back_strands_no_job(any_workspace):
    """Whatever was stored before then lies in the future."""
    with any_workspace.database.write() as session:
        tasks.enqueue(session, "fetch", 1, lane="a")
        tomorrow = now() + timedelta(days=1)
        session.exec(update(Task).values(not_before=tomorrow, lease_until=tomorrow, worker="dead"))
    assert tasks.claim(any_workspace.database, "one", ["fetch"], idle=True).subject == 1
