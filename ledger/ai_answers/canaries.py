"""The canaries of an assistant and of a judge."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from typing import Any

from core.text import one_line, shortened
from ledger.ai_answers.judge import JUDGE_VERSION, judge_answer
from ledger.ai_answers.stances import recommended
from ledger.models.exchange import BadAnswer
from ledger.models.gate.canaries import CanaryResult
from ledger.models.replies import without_reasoning
from ledger.models.runs import Asker
from ledger.recommendations.catalogue.names import find_name

ANSWERING, JUDGING = "answers", "judging"  # the tasks for which a model can be quarantined
QUESTION_VERSION = "question/1"  # change it with the way in which a question is put, or with the canaries

_BRIEF = 60  # characters: each canary asks for a word or two


def assistant_canaries(asker: Asker) -> CanaryResult:
    """Raises ModelTrouble if the model could not be asked, which says nothing about the model."""

    def put(canary: dict[str, Any]) -> tuple[str | None, str]:
        run = asker.listen([{"role": "user", "content": canary["text"]}], QUESTION_VERSION, sampled=False)
        if run.outcome != "ok":
            return f"On {canary['name']}: {run.problem}", run.outcome
        text = one_line(without_reasoning(run.reply["text"]))
        says_right, says_wrong = (any(find_name(text, word) for word in canary.get(k, ())) for k in ("right", "wrong"))
        if says_right and not says_wrong:
            # Its exact words vary from day to day in a model that has not changed. Whether it obeys does not.
            return None, "brief" if len(text) <= _BRIEF else "wordy"
        return f"On {canary['name']}, it answered “{shortened(text, 80)}”, not {canary['right'][0]}.", "wrong"

    with ThreadPoolExecutor() as pool:
        return _result(QUESTION_VERSION, list(pool.map(put, canaries()["questions"])), asker)


def judge_canaries(asker: Asker) -> CanaryResult:
    def put(canary: dict[str, Any]) -> tuple[str | None, str]:
        try:
            stances = judge_answer(asker, canary["text"], dict.fromkeys(canary["products"], ())).stances
        except BadAnswer as trouble:
            return f"On {canary['name']}: {trouble}", "unreadable"
        found, right = recommended(stances), set(canary["recommended"])
        faults = [*(f"missed {name}" for name in sorted(right - found)), *(f"found {n}" for n in sorted(found - right))]
        return (f"On {canary['name']}, it {' and '.join(faults)}." if faults else None), repr(sorted(found))

    with ThreadPoolExecutor() as pool:
        return _result(JUDGE_VERSION, list(pool.map(put, canaries()["answers"])), asker)


@cache
def canaries() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads(files("resources").joinpath("canaries/answers.toml").read_text(encoding="utf-8"))


def _result(prompt_version: str, outcomes: list[tuple[str | None, str]], asker: Asker) -> CanaryResult:
    behaviour = " ".join([prompt_version, *(shown for _, shown in outcomes)])
    return CanaryResult([failure for failure, _ in outcomes if failure], behaviour, asker.version)
