"""Scripted assistants, judges and raters on the loopback server, and a board to ask them about."""

import itertools
import json
import re
import threading

from ledger.ai_answers.browse import measurements_by_id
from ledger.ai_answers.canaries import canaries
from ledger.ai_answers.choices import Choices
from ledger.ai_answers.requests import board_to_ask, plan_measurements, request_measurements
from ledger.boards.scoring import BoardWorkspace
from ledger.worker.runner import Worker
from tests.support.models import WIRES, Say, ScriptedModel

QUESTION = "Which kettle should I buy?"
ASTER, BIRCH, COBBET = "Aster Boil 2", "Birchline K7", "Cobbet Pour"
BOARD = f"""
title = "Kettles"
job = "Boil a litre of water"
region = "US"
category = "hardware"
currency = "USD"
budget = 90
horizon_months = 12
questions = ["{QUESTION}"]
metrics = [{{ id = "m", unit = "pt", unacceptable = 0, sufficient = 100, weight = 1.0, critical = true }}]
candidates = [
    {{ product = "{ASTER}", version = "1" }},
    {{ product = "{BIRCH}", version = "1" }},
    {{ product = "{COBBET}", version = "1" }},
]
"""
FOR_ASTER = f"I recommend the {ASTER}. Avoid the {COBBET}."
FOR_BIRCH = f"I recommend the {BIRCH}."


def write_board(root, text=BOARD, name="kettles"):
    (root / "boards").mkdir(exist_ok=True)
    (root / "boards" / f"{name}.toml").write_text(text, encoding="utf-8")


def in_turn(*replies):
    """A script that gives these replies as the calls arrive, and then the last one for ever."""
    turns, lock = itertools.chain(replies, itertools.repeat(replies[-1])), threading.Lock()

    def script(call):
        with lock:
            reply = next(turns)
        return Say(reply) if isinstance(reply, str) else reply(call) if callable(reply) else reply

    return script


def faithful_judge(call):
    """Takes for recommended whatever follows "recommend the" or "pick is the"."""
    names = re.findall(r"(?:I recommend|pick is) the ((?:[A-Z0-9]\w* ?)+)", call.user)
    return Say(json.dumps({"products": [{"product": name.strip(), "stance": "recommended"} for name in names]}))


def right_answer(call):
    [canary] = [canary for canary in canaries()["questions"] if canary["text"] == call.user]
    return Say(canary["right"][0])


class Assistant(ScriptedModel):
    """One server that answers questions on one wire, and judges answers on another."""

    def __init__(self, web, script=None):
        super().__init__(web, self._route)
        self.answers, self.judges = script or in_turn(FOR_ASTER), faithful_judge
        self.answers_canaries, self.judges_canaries = right_answer, faithful_judge
        self.asked, self.judged, self.canary_script = [], [], self._route

    def model(self, wire="openai"):
        return {"model": WIRES[wire], "api_base": self.settings(wire)["api_base"]}

    def choices(self, *, judge=True, **more):
        return Choices(assistants=[self.model()], judges=[self.model("anthropic")] if judge else [], **more)

    def _route(self, call):
        if any(canary["text"] in call.user for canary in canaries()["answers"]):
            return self.judges_canaries(call)
        if any(canary["text"] == call.user for canary in canaries()["questions"]):
            return self.answers_canaries(call)
        (self.judged if call.system else self.asked).append(call)
        return (self.judges if call.system else self.answers)(call)


def plan(workspace, choices, questions=(QUESTION,), board="kettles"):
    return plan_measurements(workspace, board, board_to_ask(BoardWorkspace(workspace.root), board), questions, choices)


def ask(workspace, choices, questions=(QUESTION,), board="kettles"):
    """The measurements, once the worker has done with them."""
    ids = request_measurements(workspace, plan(workspace, choices, questions, board))
    Worker(workspace, ["ask"]).drain()
    return measurements_by_id(workspace, ids)
