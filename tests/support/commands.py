"""The real command, in a process of its own."""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from desktop.cli.main import main
from desktop.processes import own_command
from ledger.workspace.secrets import environment_with_secrets

SHARED = Path(__file__).parents[3] / "shared"


def recledger(root, *arguments, status=0, env=None):
    """Runs with no display, and checks the exit status."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in environment_with_secrets().items() if name not in displays} | (
        env or {}
    )
    arguments = [str(each) for each in arguments]
    if env or sys.platform != "linux":  # Python itself reads some variables, and only as it starts
        command = own_command(root, *arguments)
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=600)
    else:
        done = _forked(["recledger", "-w", str(root), *arguments], environment)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def _forked(command, environment):
    """From a process that has already loaded the libraries, which takes longer than most commands do."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "ledger.workspace.workspace", "desktop.cli.commands", "alembic.command"])
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "out"), Path(folder, "err")
        process = context.Process(target=_run, args=(command, environment, outputs))
        process.start()
        process.join(600)
        process.kill()
        return subprocess.CompletedProcess(command, process.exitcode, *(each.read_text("utf-8") for each in outputs))


def _run(command, environment, outputs):
    for descriptor, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    main()


def json_of(root, *arguments):
    return json.loads(recledger(root, *arguments, "--json").stdout)


def shared(*parts):
    """Real data that belongs to others, and is kept beside the checkout."""
    path = SHARED.joinpath(*parts)
    return path if path.exists() else pytest.skip(f"needs ../shared/{'/'.join(parts)}")
