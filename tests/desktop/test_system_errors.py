import errno
import sys
from pathlib import Path

import pytest

from core.files.system_errors import naming
from core.files.text import write_atomically
from ledger.errors import explain
from tests.support.commands import recledger

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="each system has its own errors")


def test_a_command_names_the_file_and_the_cause(root, tmp_path):
    said = recledger(root, "restore", tmp_path, status=1).stderr
    assert said == f"{tmp_path}: this is a folder, where a file is needed.\n"
    said = recledger(root, "publish", "--out", tmp_path / ("x" * 300), status=1).stderr
    assert said.endswith("xxx: the name is too long.\n")


def test_a_full_disk_names_the_file_that_was_being_written():
    with pytest.raises(OSError, match="No space") as caught, naming(Path("rows.csv")):
        Path("/dev/full").write_bytes(b"row")
    assert explain(caught.value) == "rows.csv: its disk is full."


def test_a_failed_write_names_the_file_and_not_its_draft(tmp_path):
    (tmp_path / "rows.csv").mkdir()
    with pytest.raises(IsADirectoryError) as caught:
        write_atomically(tmp_path / "rows.csv", "row")
    assert (caught.value.errno, caught.value.filename) == (errno.EISDIR, str(tmp_path / "rows.csv"))
