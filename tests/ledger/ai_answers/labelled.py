"""Scores the parser on answers that a model wrote and labelled. No alias is given."""

import tomllib
from pathlib import Path

from core.stats.proportions import wilson
from ledger.ai_answers.parser.reader import read_answer
from ledger.ai_answers.stances import recommended


def readings(name):
    """Each answer, what it recommends, and what the parser makes of it."""
    written = tomllib.loads((Path(__file__).parent / "written" / f"{name}.toml").read_text("utf-8"))
    for answer in written["answers"]:
        products = {product: [] for product in written["boards"][answer["board"]]}
        yield answer["text"], set(answer["recommends"]), read_answer(answer["text"], products)


def precision_and_recall(name):
    pairs = [(truth, recommended(parsed.stances)) for _, truth, parsed in readings(name)]
    right = sum(len(truth & found) for truth, found in pairs)
    return wilson(right, sum(len(found) for _, found in pairs)), wilson(right, sum(len(truth) for truth, _ in pairs))
