"""The real command, in a process of its own."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from desktop.processes import own_command

SHARED = Path(__file__).parents[3] / "shared"


def recledger(root, *arguments, status=0, env=None):
    """Runs with no display, and checks the exit status."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in displays} | (env or {})
    command = own_command(root, *map(str, arguments))
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=600)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def json_of(root, *arguments):
    return json.loads(recledger(root, *arguments, "--json").stdout)


def shared(*parts):
    """Real data that belongs to others, and is kept beside the checkout."""
    path = SHARED.joinpath(*parts)
    return path if path.exists() else pytest.skip(f"needs ../shared/{'/'.join(parts)}")
