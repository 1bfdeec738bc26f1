"""A quick, seeded part of the long stress tests."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stress.targets import SEEDS


@pytest.mark.long
def test_kills_at_random_moments_lose_nothing():
    command = [sys.executable, "-m", "tests.stress.kills", "5"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("1 kill")) == (0, 5), done.stderr


@pytest.mark.parametrize("target", SEEDS, ids=lambda target: target.__name__)
def test_what_must_hold_for_any_input_holds_for_mangled_ones(target):
    chance = random.Random(1)
    for _ in range(200):
        data = bytearray(chance.choice(SEEDS[target]))
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(3)] = chance.choice(
                [b"%", b"/..", b'"', b"\0", b"\xff", b"[", b",", b"9e9"]
            )
        target(bytes(data))  # it asserts for itself
