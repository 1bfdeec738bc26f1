"""Wording that should make a checker look twice. Each caution has a weight, and a proposal's risk is their sum."""

from dataclasses import dataclass

from core.text import counted, shortened
from ledger.language.passages import doubts_in, gives_advice, gives_orders
from ledger.language.stances import Stance
from ledger.language.vocabulary import LANGUAGES
from ledger.recommendations.parsing.document import Document


@dataclass(frozen=True)
class Caution:
    text: str
    weight: int


_MOST_QUOTED = 160


def wording_cautions(passage: str, stance: str, language: str | None = None) -> list[Caution]:
    """For the sentences that a proposal rests on. A page of unknown language is tried in every one."""
    doubts = doubts_in(passage, language)
    cautions = []
    if gives_orders(passage):
        cautions.append(Caution("The evidence is in a passage that gives orders to an AI model.", 8))
    if stance != "against" and (words := doubts.get(Stance.AGAINST)):
        cautions.append(Caution(f"The wording is negative (“{words}”): this may be advice against it.", 4))
    if words := doubts.get(Stance.USED_TO):
        cautions.append(Caution(f"This may be a past pick, not today's (“{words}”).", 3))
    if words := doubts.get(Stance.SECOND_HAND):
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
    if document.language and document.language not in LANGUAGES:
        unchecked = "negative wording, past picks and other people's picks would go unnoticed"
        cautions.append(Caution(f"The wording checks do not know this language ({document.language}): {unchecked}.", 0))
    return cautions


def lacks_advice(passage: str, language: str | None) -> bool:
    """False where the language is not known well enough to say."""
    return language in LANGUAGES and not gives_advice(passage)
