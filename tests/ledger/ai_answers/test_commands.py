"""`ask` and `rate`, in this process: each would spend seconds loading litellm in one of its own."""

import json
import logging

import pytest
from typer.testing import CliRunner

from desktop.cli.commands import app
from ledger.errors import Refusal
from tests.support.assistants import ASTER, BIRCH, COBBET, FOR_ASTER, QUESTION, in_turn


@pytest.fixture
def run(root):
    logger = logging.getLogger()
    level, handlers = logger.level, logger.handlers
    logger.handlers = []  # a command replaces them, to log to its workspace's file
    yield lambda *arguments: CliRunner().invoke(app, ["-w", str(root), *arguments], catch_exceptions=False)
    for handler in logger.handlers:
        handler.close()
    logger.handlers = handlers
    logger.setLevel(level)
    logging.captureWarnings(False)


def test_ask_lists_every_candidate_and_says_the_cost_first(run, assistant):
    done = run("ask", "kettles", *assistant.options(), "--most-runs", "5", "--json")
    listed = json.loads(done.stdout)
    assert (done.exit_code, "is asked 1 question: 5 calls" in done.stderr) == (0, True)
    assert [(each["product"], each["rate"]) for each in listed] == [(ASTER, 1), (BIRCH, 0), (COBBET, 0)]
    assert list(listed[0])[:9] == [
        "question",
        "model",
        "product",
        "valid_runs",
        "rate",
        "low",
        "high",
        "badge",
        "failed",
    ]
    assert (listed[0]["question"], listed[0]["badge"]) == (QUESTION, "provisional")

    assistant.answers = in_turn("", FOR_ASTER)
    said = run("ask", "kettles", *assistant.options(), "--most-runs", "5", "--question", "Any?").stdout
    assert ("Insufficient data" in said, "1 run left out: 1 empty." in said, "%" in said) == (True, True, False)


def test_a_quarantined_model_exits_1_and_still_lists_every_product(run, assistant):
    assistant.answers_canaries = in_turn("Lyon")
    done = run("ask", "kettles", *assistant.options(), "--json")
    assert (done.exit_code, "quarantined" in done.stderr, assistant.asked) == (1, True, [])
    assert [(each["badge"], each["rate"]) for each in json.loads(done.stdout)] == [("insufficient_data", None)] * 3


def test_rate_is_a_range_without_a_model(run, assistant):
    rating = json.loads(run("rate", "kettles", "--json").stdout)
    assert [rating[name] for name in ("score", "low", "high", "band")] == [None, 0, 70, None]
    assert (len(rating["gates"]), sum(each["weight"] for each in rating["criteria"])) == (2, pytest.approx(1))
    assert "To raise it: Add evidence from 5 more origins" in run("rate", "kettles").stdout


def test_wrong_usage_and_unknown_boards_are_told_apart(run, assistant):
    assert run("ask", "kettles").exit_code == run("rate", "kettles", "--as-of", "soon").exit_code == 2
    for command in ("ask", "rate"):
        with pytest.raises(Refusal, match="The boards are: kettles"):
            run(command, "toasters", "--model", "m")
