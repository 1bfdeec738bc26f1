"""The answer parser's accuracy at finding "recommends", on answers that a model wrote and labelled."""

from tests.ledger.ai_answers.labelled import precision_and_recall

_SETS = {
    "unseen": "answers that it was never tuned on",
    "tuning": "answers that it was tuned on",
    "tuning_by_another": "more that it was tuned on",
}


def measure() -> list[tuple[str, str, str]]:
    return [
        (f"the parser's {what}, on {about}", f"{e.value:.1%} ({e.low:.0%} to {e.high:.0%}, n = {e.n})", target)
        for name, about in _SETS.items()
        for what, e, target in zip(("precision", "recall"), precision_and_recall(name), ("95%", "90%"), strict=True)
    ]
