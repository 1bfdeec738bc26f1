"""What the benchmarks share."""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from ledger.workspace.manifest import create_workspace, set_second_check_share


@contextmanager
def scratch():
    """A folder on a real disk, since /tmp may be memory; and preferences of its own."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        os.environ["RECLEDGER_HOME"] = str(Path(name) / "home")
        os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
        yield Path(name)


def new_workspace(folder):
    create_workspace(folder)
    set_second_check_share(folder, 0)
    return folder


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def p95(times):
    return statistics.quantiles(times, n=20)[-1]
