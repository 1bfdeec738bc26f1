"""The form of a new round: its boxes, what they start with, and what may be typed into them."""

from collections.abc import Mapping
from datetime import date, datetime

from core.engine.words import listed
from core.records.board import Board, Metric
from core.records.source import Safeguard, Source
from core.stats.sample import FEWEST_LEVELS
from ledger.boards.editing.cells import read_typed, typed_number
from ledger.boards.editing.facts import facts_text
from ledger.boards.own_tests.keys import PAIRS, RANKING, RATINGS, BlindingKey
from ledger.errors import Refusal

LABELS = {
    "design": "Raters give",
    "outputs": "Folder of outputs",
    "tested_at": "Outputs made on",
    "public_endpoint": "Made as any customer would",
    "metric": "Metric",
    "reference": "Reference",
    "question": "Question",
    "worst": "Worst rating",
    "best": "Best rating",
    "raters": "Raters",
    "repeats": "Hidden repeats, %",
    "held_out": "Scripts held out, %",
    "source": "Source",
    "protocol_grade": "Raw ratings",
    "protocol": "Protocol",
    "conditions": "Conditions",
}
DESIGNS = {
    RATINGS: "A rating for each output",
    PAIRS: "A vote between two outputs",
    RANKING: "An expert's ranking, to check the board",
}
# The boxes that a design does not ask for, with what stands in for them.
UNASKED = {
    RATINGS: {"reference": ""},
    PAIRS: {"worst": "0", "best": "100", "repeats": "0"},
    RANKING: dict.fromkeys(("metric", "reference", "source", "protocol_grade", "protocol", "conditions"), "")
    | {"public_endpoint": "n/a", "worst": "0", "best": "1", "repeats": "0", "held_out": "0"},
}
PUBLIC_ENDPOINT: dict[str, Safeguard] = {"yes": True, "no": False, "n/a": "n/a"}
_LIMITS = {"raters": (1, 50), "repeats": (0, 50), "held_out": (0, 50)}


def first_texts(board: Board, last: BlindingKey | None, source: Source | None) -> dict[str, str]:
    """What the form starts with: the board's last round again, or else the usual design."""
    texts = {"design": RATINGS, "raters": str(FEWEST_LEVELS), "repeats": "10", "held_out": "20"}
    if last and source:
        return texts | {
            "design": last.design,
            "reference": last.reference,
            "metric": last.metric,
            "question": last.question,
            "worst": f"{last.worst:g}",
            "best": f"{last.best:g}",
            "raters": str(len(last.raters)),
            "source": source.name or source.id,
            "protocol_grade": source.protocol_grade,
            "protocol": last.protocol,
            "conditions": last.conditions,
        }
    return texts | {
        "metric": board.metrics[0].id if len(board.metrics) == 1 else "",
        "worst": "1",
        "best": "5",
        "source": f"Our tests: {board.title}",
        "protocol": "blind-rating/1",
        "conditions": facts_text(board.conditions),
    }


def filled_in(given: Mapping[str, str]) -> dict[str, str]:
    """Every box, with stand-ins for those that the design does not ask for. Raises Refusal if one is blank."""
    texts = {name: given.get(name, "").strip() for name in LABELS}
    design = texts["design"] = texts["design"] or RATINGS
    texts |= UNASKED[design]
    optional = ("conditions", *UNASKED[design])
    if lacking := [LABELS[name].lower() for name, text in texts.items() if not text and name not in optional]:
        raise Refusal(f"Still needed: {listed(lacking, at_most=14)}.")
    return texts


def read_numbers(texts: Mapping[str, str], metric: Metric | None) -> dict[str, float]:
    numbers = {}
    for name in ("worst", "best", *_LIMITS):
        try:
            numbers[name] = float(typed_number(texts[name]))
        except ValueError as error:
            raise Refusal(f"{LABELS[name]}: “{texts[name]}” {error}.") from None
    for name, (least, most) in _LIMITS.items():
        if not (numbers[name].is_integer() and least <= numbers[name] <= most):
            raise Refusal(f"{LABELS[name]}: must be a whole number from {least} to {most}.")
    # The wrong way round, a failed run would earn the top score.
    if metric and (numbers["best"] - numbers["worst"]) * (metric.sufficient - metric.unacceptable) <= 0:
        way = ("higher", "above") if metric.sufficient > metric.unacceptable else ("lower", "below")
        raise Refusal(f"On this board a {way[0]} {metric.id} is better, so the best rating must be {way[1]} the worst.")
    return numbers


def read_day(texts: Mapping[str, str], now: datetime) -> date:
    """Also checks the conditions, which are better refused now than once the sheets have come back."""
    read = {}
    for name in ("tested_at", "conditions"):
        try:
            read[name] = read_typed("evidence", name, texts[name])
        except ValueError as error:
            raise Refusal(f"{LABELS[name]}: “{texts[name]}” {error}.") from None
    if not read["tested_at"] or (day := date.fromisoformat(read["tested_at"][:10])) > now.date():
        raise Refusal(f"{LABELS['tested_at']}: must be a day up to {now:%Y-%m-%d}.")
    return day
