"""Calls into a real scoring process."""

import os

import pytest

from desktop.live_boards import LiveBoards
from desktop.work import Runner, on_boards
from ledger.errors import Refusal
from tests.support.windows import PATIENCE_MS


def write_note(workspace, text):
    workspace.progress("Writing", 1, 2)
    return (workspace.root / "note.txt").write_text(text)


def refuse(workspace):
    raise Refusal("Not today.")


def die(workspace):
    os._exit(1)


def endless(workspace):
    while True:
        yield


def in_steps(workspace, answer):
    yield
    return answer


@pytest.fixture
def boards(root, qapp, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))  # so that the process finds the functions above
    live = LiveBoards(root, qapp)
    yield live
    live.stop()


@pytest.fixture
def work(root, boards, qapp):
    return Runner(root, boards, pytest.fail, pytest.fail, qapp)


def test_every_call_is_answered_even_if_the_process_dies_or_the_window_closes(boards, work, root, qtbot):
    heard = []

    def call(*arguments):
        work.change(on_boards(*arguments), heard.append, failed=heard.append, progress=lambda *step: heard.append(step))

    call(write_note, "one")
    call(refuse)
    call(die)
    qtbot.waitUntil(lambda: boards.is_idle, timeout=PATIENCE_MS)
    assert heard[:3] == [("Writing", 1, 2), 3, "Not today."]
    assert "stopped before it had finished" in heard[3]

    call(write_note, "two")
    boards.stop()
    assert (root / "note.txt").read_text() == "two"


def test_only_the_last_question_on_a_topic_is_answered_and_slow_work_holds_up_nothing(boards, work, qtbot):
    heard = []
    for topic, *question in (("slow", endless), ("quick", in_steps, "first"), ("quick", in_steps, "second")):
        work.query(on_boards(*question), heard.append, topic=topic, failed=heard.append)
    qtbot.waitUntil(lambda: bool(heard), timeout=PATIENCE_MS)
    assert (heard, boards.is_idle) == (["second"], False)
