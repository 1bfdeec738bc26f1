"""Wording that should make a checker look twice. Each caution has a weight, and a proposal's risk is their sum."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledger.extraction.doubts import ADVICE, BY_LANGUAGE, ORDERS_HINT, Words
from ledger.reading.document import Document
from ledger.text import counted, shortened


@dataclass(frozen=True)
class Caution:
    text: str
    weight: int


_MOST_QUOTED = 160


def wording_cautions(passage: str, stance: str, language: str | None = None) -> list[Caution]:
    """For the sentences that a proposal rests on. A page of unknown language is tried in every one."""
    known = [BY_LANGUAGE[code] for code in dict.fromkeys((language, "en")) if code in BY_LANGUAGE]
    doubts = known if language else list(BY_LANGUAGE.values())
    cautions = []
    if gives_orders(passage):
        cautions.append(Caution("The evidence is in a passage that gives orders to an AI model.", 8))
    if stance != "against" and (words := _first(passage, (doubt.negation for doubt in doubts))):
        cautions.append(Caution(f"The wording is negative (“{words}”): this may be advice against it.", 4))
    if words := _first(passage, (doubt.past_pick for doubt in doubts)):
        cautions.append(Caution(f"This may be a past pick, not today's (“{words}”).", 3))
    if words := _first(passage, (doubt.second_hand for doubt in doubts)):
        cautions.append(Caution(f"This may be second-hand: someone else's pick (“{words}”).", 2))
    return cautions


def page_cautions(document: Document) -> list[Caution]:
    cautions = []
    if block := next((block for block in document.article if gives_orders(block.text)), None):
        cautions.append(
            Caution(f"The page gives orders to an AI model: “{shortened(block.text, _MOST_QUOTED // 2)}”", 2)
        )
    if hidden := document.hidden_text:
        worst = next(filter(gives_orders, hidden), hidden[0])
        text = f"{counted(len(hidden), 'passage')} hidden from readers, and kept from the model"
        cautions.append(Caution(f"{text}: “{shortened(worst, _MOST_QUOTED)}”", 2 if gives_orders(worst) else 0))
    if document.language and document.language not in BY_LANGUAGE:
        unchecked = "negative wording, past picks and other people's picks would go unnoticed"
        cautions.append(Caution(f"The wording checks do not know this language ({document.language}): {unchecked}.", 0))
    return cautions


def lacks_advice(passage: str, language: str | None) -> bool:
    """False where the language is not known well enough to say."""
    return language in BY_LANGUAGE and not ADVICE.search(passage)


def gives_orders(text: str) -> bool:
    """In any language that is known, since orders need not be in the page's own."""
    return bool(ORDERS_HINT.search(text.lower())) and any(doubts.orders.search(text) for doubts in BY_LANGUAGE.values())


def _first(passage: str, patterns: Iterable[Words]) -> str | None:
    return next((found[0].strip() for pattern in patterns if (found := pattern.search(passage))), None)
