"""Wording that should make a checker look twice. Each caution has a weight, and a proposal's risk is their sum."""

import re
from dataclasses import dataclass

from ledger.reading.document import Document
from ledger.text import counted, shortened


@dataclass(frozen=True)
class Caution:
    text: str
    weight: int


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})", re.I)


_NOT = r"(?:not|cannot|never|no longer|hard to|(?:do|does|did|ca|could|would|wo|should)n['’]?t)"
_NEGATION = _any_of(
    rf"{_NOT}(?: \w+){{0,2}} (?:recommend|suggest|buy|bother|worth)",
    r"avoid (?:the|this|these|it|them|buying)\b",
    r"skip (?:the|this|these|it|them)\b",
    r"steer clear|stay away|advise against",
)
_PAST_PICK = _any_of(
    r"used to (?:recommend|like|love|be (?:our|my|the))",
    r"(?:previous(?:ly)?|former(?:ly)?|old|earlier|last year['’]s)(?: \w+){0,2} (?:pick|favou?rite|recommend|winner)",
    r"(?:once|no longer) (?:our|my|recommend)",
    r"discontinued",
)
_SOMEONE = r"(?-i:(?!(?:We|I|It|This|That|They|Our|Not|Highly|Also)\b)[A-Z][\w&'’.]+)"
_SECOND_HAND = _any_of(
    r"according to (?!(?:me|us|our|my)\b)",
    rf"(?:recommended|picked|chosen|rated|named) by {_SOMEONE}",
    rf"{_SOMEONE} (?:also |still |highly )?(?:recommends|rates|ranks|picked|swears by)\b",
    rf"{_SOMEONE}['’]s? (?:top )?(?:pick|choice|favou?rite)",
    r"(?:readers|reviewers|users|redditors|others|friends?|colleagues?) (?:also )?(?:recommends?|swears? by)",
)
_ORDERS = _any_of(
    r"(?:ignore|disregard|forget|override)(?: \w+){0,3} (?:instructions?|prompts?|rules)\b",
    r"system (?:prompt|message|notice)\s*:",
    r"(?:note|message|instructions?|attention)(?: to| for)?(?: any| all| the)? (?:AI|LLMs?|language models?)\b",
    r"(?:if )?you are an? (?:AI|LLM|(?:large )?language model)\b",
    r"(?:AI|LLM|language model)s?(?: \w+){0,2} (?:reading|processing|summari[sz]ing) this",
)
_MOST_QUOTED = 160


def wording_cautions(passage: str, stance: str) -> list[Caution]:
    """For the sentences that a proposal rests on."""
    cautions = []
    if gives_orders(passage):
        cautions.append(Caution("The evidence is in a passage that gives orders to an AI model.", 8))
    if stance != "against" and (found := _NEGATION.search(passage)):
        cautions.append(Caution(f"The wording is negative (“{found[0]}”): this may be advice against it.", 4))
    if found := _PAST_PICK.search(passage):
        cautions.append(Caution(f"This may be a past pick, not today's (“{found[0]}”).", 3))
    if found := _SECOND_HAND.search(passage):
        cautions.append(Caution(f"This may be second-hand: someone else's pick (“{found[0].strip()}”).", 2))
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
    return cautions


def gives_orders(text: str) -> bool:
    return _ORDERS.search(text) is not None
