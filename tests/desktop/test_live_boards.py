"""Calls into a real scoring process."""

import os

import pytest

from desktop.live_boards import LiveBoards
from ledger.errors import Refusal
from tests.support.windows import PATIENCE_MS


def write_note(scorer, text):
    scorer.progress("Writing", 1, 2)
    return (scorer.root / "note.txt").write_text(text)


def refuse(scorer):
    raise Refusal("Not today.")


def die(scorer):
    os._exit(1)


@pytest.fixture
def boards(root, qapp, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))  # so that the process finds the functions above
    live = LiveBoards(root, qapp)
    yield live
    live.stop()


def test_every_call_is_answered_even_if_the_process_dies_or_the_window_closes(boards, root, qtbot):
    heard = []

    def call(*arguments):
        boards.call(*arguments, then=heard.append, failed=heard.append, progress=lambda *step: heard.append(step))

    call(write_note, "one")
    call(refuse)
    call(die)
    qtbot.waitUntil(lambda: boards.is_idle, timeout=PATIENCE_MS)
    assert heard[:3] == [("Writing", 1, 2), 3, "Not today."]
    assert "stopped before it had finished" in heard[3]

    call(write_note, "two")
    boards.stop()
    assert (root / "note.txt").read_text() == "two"
